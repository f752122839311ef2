"""What a helper's callers pass, and what is done to a list or an object after it is written."""

from pathlib import Path

import pytest

from tests.support import lint_file, views_of_file

SERVER = "from fastmcp import FastMCP\napp = FastMCP('shop')\n"
FIND = 'def find(city: str):\n    """Find a city."""\n'
BOOK = 'def book():\n    """Book a room."""\n'
ADK = f"from google.adk import Agent\n{FIND}{BOOK}"


def seen(key="name"):
    return sorted(tool[key] for path in Path().glob("*.py") for tool in views_of_file(path))


def reported():
    found = {each.code for path in Path().glob("*.py") for each in lint_file(path)}
    return sorted(found - {"TD101", "TD201", "TD401"})


@pytest.mark.parametrize(
    "calls, names",
    [
        ("register(app, 'x_')", ["x_find"]),
        ("register(app, prefix='x_')", ["x_find"]),
        ("register(app, 'x_')\nregister(app)", ["find", "x_find"]),
        ("", ["find"]),
    ],
)
def test_default_counts_unless_every_call_replaces_it(project, calls, names):
    helper = "def register(mcp: FastMCP, prefix=''):\n    mcp.tool(find, name=prefix + 'find')\n"
    project({"a.py": f"{SERVER}{FIND}{helper}{calls}"})
    assert seen() == names


@pytest.mark.parametrize("given, names", [("False", ["book", "find"]), ("True", ["find"])])
def test_flag_that_a_caller_sets(project, given, names):
    helper = (
        "def register(mcp, read_only=True):\n    held = [find]\n    if not read_only:\n"
        "        held.append(book)\n    for each in held:\n        mcp.tool(each)\n"
    )
    project({"a.py": f"{SERVER}{FIND}{BOOK}{helper}register(app, read_only={given})"})
    assert seen() == names


def test_caller_tells_whose_add_tool_it_is(project):
    helper = f"{FIND}def register(target):\n    target.add_tool(find)"
    project({"a.py": f"{SERVER}import b\nb.register(app)", "b.py": helper})
    assert seen() == ["find"] and lint_file("b.py")
    project({"a.py": "import fastmcp, b, shed\nb.register(shed.Rack())"})
    assert seen("framework") == ["shed"]


def test_mounted_server_that_a_helper_fills(project):
    main = f"{SERVER}import b\npart = FastMCP()\nb.register(part)\napp.mount(part, namespace='x')"
    project({"a.py": main, "b.py": f"import fastmcp\n{FIND}def register(mcp):\n    mcp.tool(find)"})
    assert seen() == ["x_find"]


@pytest.mark.parametrize("growth", ["tools.append(book)", "tools += [book]"])
def test_tool_of_another_configuration_is_checked_and_may_be_named(project, growth):
    listed = f"import os\ntools = [find]\nif os.getenv('BOOKING'):\n    {growth}\n"
    project({"a.py": f"{ADK}{listed}Agent(instruction='Call the book tool.', tools=tools)"})
    assert (seen(), reported()) == (["book", "find"], [])


def test_agent_under_a_key_that_is_no_pattern(project):
    agent = "Agent(instruction='Call the book_room tool.', tools=[find])"
    project({"a.py": f"{ADK}agents = {{'desk (night': {agent}}}"})
    assert reported() == ["TD403"]


def test_tool_appended_to_an_agent(project):
    project({"a.py": f"{ADK}agent = Agent(tools=[find])\nagent.tools.append(book)"})
    assert seen() == ["book", "find"]


@pytest.mark.parametrize("package", ["langchain_core.tools", "crewai.tools"])
def test_subclass_that_its_caller_names(project, package):
    cls = f"from {package} import BaseTool\nclass Any(BaseTool):\n    def _run(self, city): ...\n"
    project({"a.py": f"{cls}Any(name='find', description='Find a city.')"})
    assert (seen(), seen("description")) == (["find"], ["Find a city."])
    assert [parameter["name"] for parameter in seen("parameters")[0]] == ["city"]


def test_schema_that_is_changed_on_the_object(project):
    made = "Tool(name='a', description='A.', inputSchema={'type': 'object', 'required': ['b']})"
    changed = "for each in held:\n    each.inputSchema['properties'] = more"
    project({"a.py": f"from mcp.types import Tool\nheld = [{made}]\n{changed}"})
    assert seen("unknown") == [["parameters: the name 'more' on line 4 of a.py"]]


@pytest.mark.parametrize(
    "listed, codes",
    [
        ("json.load(open('tools.json'))", ["TD802"]),
        ("json.loads(path.read_text())", ["TD802"]),
        ("json.loads(request.body)", []),
    ],
)
def test_definitions_from_a_file_are_unseen(project, listed, codes):
    project({"a.py": f"import json\nclient.messages.create(messages=[], tools={listed})"})
    assert reported() == codes


@pytest.mark.parametrize(
    "more", ["[getattr(far, n) for n in far.NAMES]", "[f for _, f in inspect.getmembers(far)]"]
)
def test_known_tool_does_not_hide_the_reflection_beside_it(project, more):
    project({"a.py": f"{ADK}import far, inspect\nAgent(tools=[find] + {more})"})
    assert (seen(), reported()) == (["find"], ["TD802"])
