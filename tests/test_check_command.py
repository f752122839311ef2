"""`tooldocs check`, on Python and on exported JSON."""

import json

import pytest

from tests.support import GOOD, REPOSITORY, WEAK_TOOL, complaints, flake8, printed_codes, tooldocs

EXPORT = (REPOSITORY / "tests" / "exports" / "typescript-sdk.json").read_text(encoding="utf-8")
EXPORT_CODES = ["TD101", "TD201", "TD301", "TD401", "TD100"]
PROJECT = {
    "a.py": WEAK_TOOL + "import os\n",
    "quiet.py": WEAK_TOOL.replace("-> str:", "-> str:  # noqa: TD101"),
    "bare.py": WEAK_TOOL.replace("-> str:", "-> str:  # noqa"),
    "skipped.py": "# flake8: noqa\n" + WEAK_TOOL,
    "broken.py": "(",
    "plain.py": "x=1",
    "sub/b.py": WEAK_TOOL,
}


@pytest.mark.parametrize(
    "configuration, options",
    [
        ("", []),
        ("exclude = sub\nper-file-ignores = a.py:TD2\nselect = E", ["--count", "--statistics"]),
        ("extend-select = F401,TD903", []),
        ("tooldocs-min-sentences = 1", ["--show-source", "--disable-noqa"]),
        ("", ["--format=pylint", "--exit-zero", "quiet.py", "sub"]),
        ("", ["--select=TD2", "-q"]),
        ("", ["plain.py"]),
        ("", ["-"]),
    ],
)
def test_prints_what_flake8_prints(project, configuration, options):
    project({**PROJECT, ".flake8": f"[flake8]\n{configuration}"})
    ours = tooldocs("check", *options, stdin=WEAK_TOOL)
    theirs = flake8("--select=TD", *options, stdin=WEAK_TOOL)
    assert (ours.stdout, complaints(ours.stderr), ours.returncode) == (
        theirs.stdout,
        theirs.stderr,
        theirs.returncode,
    )
    assert bool(ours.stdout) is (options != ["plain.py"])


@pytest.mark.slow
def test_many_files_are_checked_in_parallel(project):
    project({f"m{number}.py": WEAK_TOOL for number in range(120)})
    assert tooldocs("check", "--jobs=2").stdout == flake8("--select=TD").stdout != ""


def test_export_finding_names_the_tool_and_its_line(project):
    project({"tools.json": EXPORT})
    done = tooldocs("check", "tools.json")
    [note] = [line for line in done.stdout.splitlines() if "TD301" in line]
    assert "'tag_order'" in note and "TODO" in EXPORT.splitlines()[int(note.split(":")[1]) - 1]
    assert done.returncode == 1


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(json.loads(EXPORT), separators=(",", ":")).encode(),
        EXPORT.replace("\n", "\r\n").encode("utf-8-sig"),
        EXPORT.encode("utf-16"),
        json.loads(EXPORT)["result"],
        json.loads(EXPORT)["result"]["tools"],
    ],
    ids=["minified", "Windows", "PowerShell", "bare reply", "list"],
)
def test_export_in_any_form(project, content):
    project({"tools.json": content})
    assert sorted(printed_codes(tooldocs("check", "tools.json"))) == sorted(EXPORT_CODES)


def test_tools_without_a_schema(project):
    bare = {"type": "function", "function": {"name": "ping"}}
    project({"tools.json": [bare, {"name": "pong", "description": "Answer."}]})
    assert printed_codes(tooldocs("check", "tools.json")) == ["TD100", "TD101", "TD401"]


@pytest.mark.parametrize("second, expected", [("billing", []), ("crm", ["TD502"])])
def test_name_is_unique_within_its_namespace(project, second, expected):
    tool = {"type": "function", "name": "search", "description": GOOD}
    spaces = [{"type": "namespace", "name": name, "tools": [tool]} for name in ("crm", second)]
    project({"tools.json": spaces})
    assert printed_codes(tooldocs("check", "--select=TD5", "tools.json")) == expected


def test_vendors_lists(project):
    good = {"name": "a.b", "description": GOOD}
    schema = {"type": "object", "properties": {}}
    project(
        {
            "anthropic.json": [
                {**good, "input_schema": schema},
                {"type": "bash_20250124", "name": "bash"},
            ],
            "openai.json": {
                "tools": [{"type": "function", "function": {**good, "parameters": schema}}]
            },
            "mcp.json": {"tools": [{**good, "inputSchema": schema}]},
        }
    )
    done = tooldocs(
        "check", "anthropic.json", "openai.json", "mcp.json", "--format=%(path)s %(code)s"
    )
    assert done.stdout == "anthropic.json TD501\nopenai.json TD501\n"


@pytest.mark.parametrize("command", ["check", "show"])
@pytest.mark.parametrize(
    "content, cause",
    [
        ('{"tools": [}', "not valid JSON: Expecting value at line 1, column 12"),
        ("", "not valid JSON"),
        (b'["\xe9"]', "not valid JSON: byte 2"),
        ('{"name": "shop", "description": "A package."}', "no tools found"),
        ("[" * 200_000, "limit"),
        (None, "No such file"),
    ],
    ids=["broken", "empty", "not UTF-8", "no tools", "deep", "missing"],
)
def test_unusable_export_is_named_with_its_cause(project, command, content, cause):
    project({"a.py": WEAK_TOOL} | ({} if content is None else {"tools.json": content}))
    done = tooldocs(command, "tools.json", "a.py")
    assert done.stderr.startswith("tooldocs: tools.json: ") and cause in done.stderr
    assert "find_order" in done.stdout and done.returncode == 1
