"""`[tool.tooldocs]`, in the plugin and the commands."""

import subprocess
import sys

import pytest
from flake8.main.cli import main as flake8_main

from flake8_tooldocs.cli import main
from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.plugin import Checker
from tests.support import WEAK_TOOL, printed_codes

ALL = ["TD101", "TD401", "TD201"]
# Projects have this on disk. Never edit it: a later format gets a sample of its own.
VERSION_1 = """\
[tool.tooldocs]
min-sentences = 1
max-length = 900
max-tools = 25
max-tokens = 9000
when-not = "rivals"
injected = ["database", "user_id"]
decorators = { "shop.registry.offer" = "fastmcp" }
functions = ["shop.plugins.*=fastmcp"]
sdk-versions = { fastmcp = "3.2.4" }
extend-select = ["TD903"]
extend-ignore = ["TD401"]
extend-exclude = ["examples"]

[tool.tooldocs.per-file-ignores]
"tests/**" = ["TD2"]
"""


@pytest.fixture(params=["flake8", "tooldocs check"])
def lint(request, capsys):
    """Return a function that gives a run's findings, as `path code`."""

    def run(*arguments):
        if request.param == "flake8":
            flake8_main(["--jobs=1", *arguments])
        else:
            main(["check", *arguments])
        lines = capsys.readouterr().out.splitlines()
        return [f"{line.split(':')[0].removeprefix('./')} {line.split()[1]}" for line in lines]

    return run


def table(text):
    return {"pyproject.toml": f"[tool.tooldocs]\n{text}\n"}


def test_version_1_is_read_whole(project, lint):
    files = dict.fromkeys(("a.py", "tests/unit/a.py", "examples/a.py"), WEAK_TOOL)
    project({"pyproject.toml": VERSION_1, **files})
    assert lint() == ["a.py TD903", "a.py TD201", "tests/unit/a.py TD903"]
    assert Checker.projects.settings == Settings(
        min_sentences=1,
        max_length=900,
        max_tools=25,
        max_tokens=9000,
        when_not="rivals",
        injected=frozenset({"database", "user_id"}),
        decorators={"shop.registry.offer": "fastmcp"},
        functions={"shop.plugins.*": "fastmcp"},
        sdk_versions={"fastmcp": "3.2.4"},
        opted_in=("TD903",),
    )


@pytest.mark.parametrize(
    "ours, flake8s, expected",
    [
        ("min-sentences = 1", "tooldocs-min-sentences = 2", ALL),
        ("min-sentences = 1", "tooldocs-injected = order_id", ["TD401"]),
        ('extend-ignore = ["TD401"]', "extend-ignore = TD101", ["TD201"]),
        ('extend-ignore = ["TD"]', "extend-select = TD", []),
        ('extend-ignore = ["TD401"]', "extend-select = TD401", ALL),
        ('extend-ignore = ["TD"]\nextend-select = ["TD2"]', "", ["TD201"]),
        ('extend-select = ["TD903"]', "extend-ignore = TD9", ALL),
        ('extend-select = ["TD9"]', "per-file-ignores = a.py:TD", []),
        ('per-file-ignores = {"a.py" = ["TD1"]}', "per-file-ignores = *.py:TD4", ["TD201"]),
        ('per-file-ignores = "a.py:TD1,TD4 b.py:TD"', "", ["TD201"]),
        ('per-file-ignores = {a.py = "TD1"}', "", ["TD401", "TD201"]),
    ],
)
def test_beside_flake8s_configuration(project, lint, ours, flake8s, expected):
    project({"a.py": WEAK_TOOL, ".flake8": f"[flake8]\n{flake8s}", **table(ours)})
    assert lint() == [f"a.py {code}" for code in expected]


@pytest.mark.parametrize(
    "setting",
    [
        'extend-ignore = ["TD", "F401"]',
        'extend-exclude = ["a.py"]',
        'per-file-ignores = {"a.py" = ["TD", "F"]}',
    ],
)
def test_other_plugins_are_left_alone(project, capsys, setting):
    project({"a.py": f"import os\n{WEAK_TOOL}", **table(setting)})
    flake8_main([])
    assert [line.split()[1] for line in capsys.readouterr().out.splitlines()] == ["F401"]


@pytest.mark.parametrize(
    "pattern, is_taken",
    [
        *((each, True) for each in ("tests", "tests/", "tests/*", "./tests/**", "**/tests/*")),
        *((each, True) for each in ("unit", "test_*.py", "tests/**/test_a.py", "*/unit")),
        *((each, False) for each in ("unit/*", "test", "src/*", "tmp")),
    ],
)
def test_patterns_start_at_the_project(project, monkeypatch, capsys, pattern, is_taken):
    project({"tests/unit/test_a.py": WEAK_TOOL, **table(f'extend-exclude = ["{pattern}"]')})
    monkeypatch.chdir("tests/unit")
    assert flake8_main(["test_a.py"]) == (0 if is_taken else 1)


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf[tool.tooldocs]\r\nextend-ignore = ['TD']\r\n",
        b"[ tool . 'tooldocs' ]  # Ours.\nextend-ignore = ['TD']",
        b"tool.tooldocs.extend-ignore = ['TD']",
        b"[tool]\nblack = {}\n\ntooldocs = {extend-ignore = ['TD']}",
    ],
)
def test_table_as_people_write_it(project, lint, content):
    project({"a.py": WEAK_TOOL, "pyproject.toml": content})
    assert lint() == []


def test_isolated_ignores_the_table(project, lint):
    project({"a.py": WEAK_TOOL, **table("min-sentences = 1\nnonsense = 1")})
    assert lint("--isolated") == [f"a.py {code}" for code in ALL]


def test_table_is_found_from_the_paths(project, lint, monkeypatch):
    quiet = table('extend-ignore = ["TD"]')["pyproject.toml"]
    project({"shop/pyproject.toml": quiet, "shop/member/pyproject.toml": "", "other/b.py": ""})
    project({"shop/member/a.py": WEAK_TOOL, "shop/clone/.git": "", "shop/clone/a.py": WEAK_TOOL})
    assert lint("shop/member") == []
    assert len(lint("shop/clone")) == len(ALL)
    monkeypatch.chdir("other")
    assert lint("../shop/member/a.py") == []


def test_table_that_is_passed_over_is_named_once(project, capsys):
    project({"shop/pyproject.toml": VERSION_1, "shop/a.py": WEAK_TOOL, "shop/b/c.py": WEAK_TOOL})
    flake8_main(["--jobs=1"])
    [line] = capsys.readouterr().err.splitlines()
    assert "pyproject.toml' is not read" in line


def test_named_file_is_read_in_its_place(project, lint):
    project({"a.py": WEAK_TOOL, "ci.toml": VERSION_1, **table('extend-ignore = ["TD"]')})
    assert lint("--tooldocs-config=ci.toml") == ["a.py TD903", "a.py TD201"]


@pytest.mark.slow
@pytest.mark.parametrize("start_method", ["fork", "spawn"])
def test_table_reaches_parallel_jobs(project, start_method):
    project({"a.py": WEAK_TOOL, "b.py": WEAK_TOOL, "pyproject.toml": VERSION_1})
    program = (
        f"import multiprocessing; multiprocessing.set_start_method({start_method!r}); "
        "from flake8.main.cli import main; main(['--jobs=2']); main(['--jobs=2', '--isolated'])"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert printed_codes(done) == ["TD903", "TD201"] * 2 + ALL * 2


@pytest.mark.parametrize(
    "text, expected",
    [
        ("min-sentence = 1", "'min-sentence' is not a key; did you mean 'min-sentences'?"),
        ("min_sentences = 1", "did you mean 'min-sentences'?"),
        ("tooldocs-when-not = 'all'", "did you mean 'when-not'?"),
        ("ignore = []", "did you mean 'extend-ignore'?"),
        ('"colour\\n" = 1', "'colour\\n' is not a key; the keys are min-sentences, "),
        ("min-sentences = '2'", "did you mean 2, without quotes?"),
        ("min-sentences = true", "min-sentences takes a whole number from 1, not True"),
        ("when-not = 'rival'", "did you mean 'rivals'?"),
        ("when-not = ['all']", "when-not takes all or rivals"),
        ("injected = [1]", "injected takes a list of parameter names"),
        ("sdk-versions = {fastmcp = 2.10}", "did you mean a version in quotes?"),
        ("decorators = {offer = 'nonesuch'}", "in [tool.tooldocs], decorators takes the fram"),
        ("extend-ignore = 401", "extend-ignore takes a list of strings, not 401"),
        ("extend-ignore = ['td401']", "did you mean 'TD401'?"),
        ("per-file-ignores = ['tests']", "per-file-ignores takes a table such as"),
        ("per-file-ignores = {'{a,b}/*' = ['TD']}", "without '!' and braces"),
        ("[tool.flake8-tooldocs]", "did you mean [tool.tooldocs]?"),
        ("min-sentences =", "does not parse: "),
    ],
)
def test_mistake_gets_one_line(project, capsys, text, expected):
    project(table(text))
    with pytest.raises(SystemExit, match="2"):
        flake8_main([])
    [line] = capsys.readouterr().err.splitlines()
    assert "pyproject.toml: " in line and expected in line


def test_utf_16_is_refused(project, capsys):
    project({"pyproject.toml": VERSION_1.encode("utf-16")})
    with pytest.raises(SystemExit, match="2"):
        main(["show"])
    assert "must be saved as UTF-8" in capsys.readouterr().err
