"""A finding goes where its text is edited, once, whichever file registers the tool."""

from pathlib import Path

import pytest

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.engine.run import Run
from flake8_tooldocs.model import limits
from flake8_tooldocs.project.text_filter import Projects
from tests.support import GOOD, SECRET, flake8, lint_file, tooldocs

NOTED = f'def book():\n    """{GOOD}\n\n    TODO: add cabins.\n    """\n'
AGENT = "from google.adk import Agent\nfrom .jobs import book\nAgent(tools=[book])"
FERRY = {"ferry/__init__.py": "", "ferry/jobs.py": NOTED, "ferry/agent.py": AGENT}
AT_TEXT, AT_REGISTRATION = ["ferry/jobs.py:4 TD301"], ["ferry/agent.py:3 TD301"]
FORMAT = "--format=%(path)s:%(row)d %(code)s"


def each_alone():
    paths = sorted(Path().rglob("*.py"))
    return [f"{path}:{f.line} {f.code}" for path in paths for f in lint_file(path)]


@pytest.mark.parametrize(
    "others",
    [
        {},
        {"ferry/agent.py": AGENT.replace(".jobs import book", ". import jobs\nbook = jobs.book")},
        {"ferry/agent.py": AGENT.replace(".jobs", "."), "ferry/__init__.py": "from .jobs import *"},
        {
            "ferry/agent.py": "import agno, ferry\nagno.Agent(tools=ferry.every())",
            "ferry/__init__.py": "from .jobs import (  # A\n book as b)\ndef every(): return [b]",
        },
        {"ferry/other.py": AGENT},
        {"ferry/other.py": AGENT.replace("google.adk", "agno.agent")},
        {"pyproject.toml": '[project]\ndependencies = ["google-adk"]'},
    ],
)
def test_function_of_another_file(project, others):
    project(FERRY | others)
    assert each_alone() == AT_TEXT


@pytest.mark.parametrize(
    "command", [flake8, lambda *args, **more: tooldocs("check", *args, **more)]
)
def test_buffer_is_checked_and_not_the_file(project, command):
    project(FERRY | {"ferry/jobs.py": NOTED.replace("TODO: add", "It has")})
    done = command("--select=TD", FORMAT, "--stdin-display-name=ferry/jobs.py", "-", stdin=NOTED)
    assert done.stdout.splitlines() == AT_TEXT


@pytest.mark.parametrize(
    "changes, is_silenced",
    [
        ({"ferry/agent.py": f"{AGENT}  # noqa: TD301\n"}, True),
        ({"ferry/agent.py": f"{AGENT}  # noqa\n"}, True),
        ({"ferry/agent.py": f"# flake8: noqa\n{AGENT}"}, True),
        ({".flake8": "[flake8]\nper-file-ignores = ferry/agent.py:TD3"}, True),
        ({".flake8": "[flake8]\nexclude = agent.py"}, True),
        ({"ferry/jobs.py": f"{NOTED.rstrip()}  # noqa: TD301\n"}, True),
        ({"ferry/agent.py": f"{AGENT}  # noqa: TD101\n"}, False),
        ({"ferry/agent.py": f"{AGENT}  # noqa: TD301\n", "ferry/other.py": AGENT}, False),
    ],
)
def test_what_silenced_the_registering_line_still_does(project, changes, is_silenced):
    project(FERRY | changes)
    assert flake8("--select=TD", FORMAT).stdout.split() == (
        [] if is_silenced else ["./ferry/jobs.py:4", "TD301"]
    )


def test_comments_of_the_first_release_silence_models_and_constants(project):
    server = """\
        from mcp.server import MCPServer
        from parts import TEXT, Plot
        app = MCPServer()
        @app.tool(
            description=TEXT,  # noqa: TD301
        )
        def dig(  # noqa: TD101, TD401
            plot: Plot,  # noqa: TD201
        ): ...
    """
    parts = "import pydantic\nTEXT = 'Dig. TODO: x'\nclass Plot(pydantic.BaseModel):\n    side: int"
    project({"server.py": server, "parts.py": parts})
    assert flake8("--select=TD").stdout == ""
    assert flake8("--select=TD", "--disable-noqa", FORMAT).stdout.splitlines() == [
        *("./parts.py:2 TD101", "./parts.py:2 TD401", "./parts.py:2 TD301", "./parts.py:4 TD201"),
        "./server.py:8 TD201",
    ]


def test_description_on_the_registering_line_is_reported_there(project):
    agent = "import haystack\nfrom .jobs import book\nhaystack.tool(book, description='A.')"
    project(FERRY | {"ferry/agent.py": agent})
    assert each_alone() == ["ferry/agent.py:3 TD101", "ferry/agent.py:3 TD401"]


@pytest.mark.parametrize(
    "definition, read",
    [
        ("ROW = dict(name='a', description='A.', inputSchema=%s)\nROWS = [ROW]", "r['%s']"),
        ("class A:\n    name, description, inputSchema = 'a', 'A.', %s\nROWS = [A()]", "r.%s"),
    ],
)
def test_definition_that_another_file_converts_is_one_tool(project, definition, read):
    parts = ", ".join(f"{key}={read % key}" for key in ("name", "description", "inputSchema"))
    server = f"import mcp\nfrom rows import ROWS\n[mcp.Tool({parts}) for r in ROWS]"
    project({"rows.py": definition % {"type": "object"}, "server.py": server})
    assert each_alone() == ["rows.py:1 TD101", "rows.py:1 TD401"]
    assert "Total: 1 tool," in tooldocs("show", "--summary").stdout


def test_secret_in_a_constant_is_reported_there_and_never_printed(project):
    server = (
        "import anthropic\nfrom texts import T\n@anthropic.beta_tool(description=T)\ndef f(): ..."
    )
    project({"a.py": server, "texts.py": f"T = 'Use {SECRET}.'"})
    assert "texts.py:1 TD302" in each_alone()
    shown = flake8("--select=TD", "--show-source").stdout
    assert "TD302" in shown and SECRET not in shown


@pytest.mark.parametrize("name", ["PROJECT_FILES", "PROJECT_FOLDERS"])
def test_past_a_limit_it_falls_back_to_the_registering_line(project, monkeypatch, name):
    project(FERRY)
    monkeypatch.setattr(limits, name, getattr(limits, name)._replace(most=0))
    assert each_alone() == AT_REGISTRATION


def test_project_that_depends_on_no_sdk_is_not_searched(project, monkeypatch):
    project(FERRY | {"requirements.txt": "django"})
    assert each_alone() == AT_REGISTRATION
    opened, read_bytes = [], Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: opened.append(path) or read_bytes(path))
    assert lint_file("ferry/jobs.py") == [] and not any(path.suffix == ".py" for path in opened)


@pytest.mark.parametrize("folder", [".venv", "env", "nested", "build", "node_modules"])
def test_other_peoples_folders_register_nothing(project, folder):
    agent = {f"{folder}/agent.py": AGENT.replace(".jobs", "jobs")}
    project({"jobs.py": NOTED, "env/pyvenv.cfg": "", "nested/pyproject.toml": "", **agent})
    assert lint_file("jobs.py") == []


def test_show_lists_the_tool_once_from_either_file(project):
    project(FERRY)
    for paths in (["ferry"], ["ferry/jobs.py"], ["ferry/agent.py"]):
        summary = tooldocs("show", "--summary", *paths).stdout
        assert summary.splitlines()[1].split()[:2] == ["book", "ferry/jobs.py:1"]
        assert "\nTotal: 1 tool," in summary


def test_fix_edits_the_defining_file(project):
    project(FERRY)
    assert tooldocs("fix", "ferry/jobs.py").returncode == 0
    assert "# TODO: add cabins." in Path("ferry/jobs.py").read_text() and each_alone() == []


def test_files_need_not_be_on_disk():
    class Revision:
        def entries(self, folder):
            inside = (Path("/at", name) for name in FERRY)
            parts = (path.relative_to(folder).parts for path in inside if folder in path.parents)
            return {each[0]: len(each) > 1 for each in parts}

        def read(self, path):
            return FERRY[path.relative_to("/at").as_posix()].encode()

    [problem] = Run(Projects(Settings(), Revision())).problems(Path("/at/ferry/jobs.py"))
    assert (problem.code, problem.at.start, problem.at.use.path) == (
        "TD301",
        (4, 4),
        "/at/ferry/agent.py",
    )
