"""The plugin inside real flake8."""

import subprocess
import sys

import pytest

from flake8_tooldocs.frameworks.shared.registry import FRAMEWORKS
from tests.support import GOOD, SECRET, WEAK_TOOL, flake8, printed_codes

ALL = ["TD101", "TD401", "TD201"]
NOTED = f'''\
from anthropic import beta_tool


@beta_tool
def find(city: str):
    """{GOOD}

    Déjà vu. TODO: check.

    Args:
        cty: Its name.
    """
'''


@pytest.mark.parametrize(
    "configuration, expected",
    [
        ("", ALL),
        ("select = TD2", ["TD201"]),
        ("select = E,F,W", []),
        ("extend-ignore = TD401", ["TD101", "TD201"]),
        ("per-file-ignores = a.py:TD1,TD4", ["TD201"]),
        ("tooldocs-min-sentences = 1\ntooldocs-injected =\n  user,\n  order_id", ["TD401"]),
        ("tooldocs-max-length = 5\nselect = TD102", ["TD102"]),
        ("select = TD", ALL),
        ("ignore = E501", ALL),
        ("extend-select = TD", ALL),
        ("extend-select = TD903", ["TD101", "TD401", "TD903", "TD201"]),
        ("select = TD9", ["TD901", "TD902", "TD903"]),
    ],
)
def test_configuration(project, configuration, expected):
    project({"a.py": WEAK_TOOL, ".flake8": f"[flake8]\n{configuration}\n"})
    done = flake8()
    assert (printed_codes(done), done.returncode) == (expected, int(bool(expected)))


@pytest.mark.slow
@pytest.mark.parametrize("start_method", ["fork", "spawn"])
def test_options_reach_parallel_jobs(project, start_method):
    project({f"{name}.py": WEAK_TOOL for name in "abc"})
    program = (
        f"import multiprocessing; multiprocessing.set_start_method({start_method!r}); "
        "from flake8.main.cli import main; main()"
    )
    command = [sys.executable, "-c", program, "--jobs=2", "--tooldocs-min-sentences=1"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert printed_codes(done) == ["TD401", "TD201"] * 3


def test_standard_input_is_checked_and_not_the_file(project):
    project({"a.py": WEAK_TOOL})
    assert flake8("--stdin-display-name=a.py", "-", stdin=NOTED).stdout == (
        "a.py:8:14: TD301 'TODO' is sent to the model; move it to a comment\n"
        "a.py:11:9: TD202 'cty' is not a parameter; did you mean 'city'?\n"
    )


@pytest.mark.parametrize(
    "content",
    [
        NOTED.replace("\n", "\r\n").encode(),
        NOTED.replace("\n", "\r").encode(),
        NOTED.encode("utf-8-sig"),
        NOTED.replace("    ", "\t").encode(),
        NOTED.replace("\n\n\n", "\n\f\n\n").encode(),
        f"# coding: latin-1\n{NOTED}".replace("\n\n\n", "\n\n").encode("latin-1"),
    ],
    ids=["CRLF", "CR", "BOM", "tabs", "form feed", "coding line"],
)
def test_file_as_people_save_it(project, content):
    project({"a.py": content})
    assert flake8("--select=TD", "--format=%(row)d %(code)s").stdout == "8 TD301\n11 TD202\n"


@pytest.mark.parametrize(
    "option",
    [
        "tooldocs-min-sentences=many",
        "tooldocs-max-length=0",
        "tooldocs-decorators=offer",
        "tooldocs-decorators=offer=nonesuch",
        "tooldocs-injected=a-b",
        "tooldocs-sdk-versions=fastmcp",
        "tooldocs-sdk-versions=fastmcp=9",
    ],
)
def test_bad_option_gets_one_line(project, option):
    project({".flake8": f"[flake8]\n{option}"})
    done = flake8()
    [line] = done.stderr.splitlines()
    assert f"{option.partition('=')[0]} takes " in line and done.returncode == 2


def test_show_source_does_not_print_a_secret(project):
    project({"a.py": NOTED.replace("Déjà vu.", f"Use {SECRET}.")})
    done = flake8("--select=TD", "--show-source")
    assert "TD302" in done.stdout and SECRET not in done.stdout


def loaded_by_checking(name):
    program = f"import sys; from flake8.main.cli import main; main([{name!r}]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    return done.stdout.split()


def test_only_the_adapter_of_the_projects_sdk_is_loaded(project):
    project({"a.py": f"{WEAK_TOOL}client.run(tools=[find_order])\n"})
    adapters = {f"flake8_tooldocs.frameworks.{each.replace('-', '_')}" for each in FRAMEWORKS}
    assert adapters & {*loaded_by_checking("a.py")} == {"flake8_tooldocs.frameworks.anthropic"}


def test_file_without_tools_loads_no_engine(project):
    project({"a.py": "import functools\n\ncached = functools.cache\n"})
    project({"pyproject.toml": '[dependency-groups]\ntooldocs = ["flake8-tooldocs"]\n'})
    loaded = loaded_by_checking("a.py")
    ours = {name.split(".")[1] for name in loaded if name.startswith("flake8_tooldocs.")}
    assert ours == {"plugin", "config", "project", "model"}
    assert not {"griffe", "docstring_parser", "tomllib", "tomli"} & set(loaded)


def test_forked_workers_share_one_run_of_the_project(project):
    project({f"shop/{name}.py": WEAK_TOOL for name in ("__init__", "a", "b", "c")})
    program = """if True:
        import multiprocessing, sys
        from flake8.main.cli import main
        from flake8_tooldocs.engine import results
        survey = results.survey
        results.survey = lambda *given: print("followed", file=sys.stderr) or survey(*given)
        multiprocessing.set_start_method("fork")
        main(["--jobs=4", "--select=TD1"])
    """
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert printed_codes(done) == ["TD101"] * 4 and done.stderr.count("followed") == 1
