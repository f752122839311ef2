"""A registration whose tools cannot be seen says so, until they are found or named."""

from pathlib import Path

import pytest

from tests.support import flake8, lint_file, tooldocs, views_of_file

SERVER = "from mcp.server import MCPServer\napp = MCPServer()\n"
FIND = 'def find(city: str):\n    """Find a city."""\n'
REFLECTING = f"""{SERVER}import importlib, inspect, sys
for _, each in inspect.getmembers(importlib.import_module(sys.argv[1])):
    app.add_tool(each)
"""
HELPER = "def add(server, f):\n    server.tool()(f)\n"
PATCHING = """
from sentry_sdk import trace as log
def patch(server: MCPServer):
    original = server.tool
    def logged(*args, **kwargs):
        return lambda f: original(*args, **kwargs)(log(f))
    server.tool = logged
"""
MARKS = """
def offer(name):
    def mark(f):
        setattr(f, "offered", Offer(name))
        return f
    return mark
class Offer:
    def __init__(self, name):
        self.name = name
def register(server, module):
    by_name = {}
    for f in vars(module).values():
        if isinstance(mark := getattr(f, "offered", None), Offer):
            by_name[f.offered.name] = f
    for name in sorted(by_name):
        server.tool(name)(by_name[name])
"""
LOW_LEVEL = """
from mcp.server import Server
from mcp.types import Tool
server = Server("shop")
@server.list_tools()
async def listing():
    return [Tool(name=x.name, description=x.text, inputSchema=x.schema) for x in %s]
"""


def unseen():
    paths = sorted(Path().rglob("*.py"))
    return [f"{p}:{f.line}" for p in paths for f in lint_file(p) if f.code == "TD802"]


@pytest.mark.parametrize(
    "files, places",
    [
        ({"a.py": REFLECTING}, ["a.py:5"]),
        ({"a.py": "import fastmcp\nfastmcp.FastMCP.from_fastapi(web)"}, ["a.py:2"]),
        ({"a.py": f"{SERVER}{HELPER}", "b.py": "import a\nrun(a.add)"}, ["a.py:4"]),
        (
            {"a.py": f"{SERVER}{HELPER}{FIND}import far\nadd(app, find)\nadd(app, far.x)"},
            ["a.py:9"],
        ),
        ({"a.py": f"{SERVER}PENDING = []\nfor f in PENDING:\n    app.add_tool(f)"}, ["a.py:5"]),
        ({"a.py": LOW_LEVEL % "load()"}, ["a.py:7"]),
        ({"a.py": "from google.adk import tools\ntools.FunctionTool(globals()[x])"}, ["a.py:2"]),
    ],
)
def test_broken_chain_is_reported(project, files, places):
    project(files)
    assert unseen() == places


def test_helper_with_no_sign_is_followed_once_its_result_is_offered(project):
    kit = f"{FIND}async def open_kit():\n    return [find], None\n"
    agent = (
        "import google.adk, kit\nasync def start():\n"
        "    parts, _ = await kit.open_kit()\n    google.adk.Agent(name='desk', tools=parts)\n"
    )
    project({"pyproject.toml": "", "kit.py": kit, "a.py": agent})
    assert unseen() == []
    assert "TD201" in [each.code for each in lint_file(Path("kit.py"))]


def test_script_with_no_sign_may_register_through_an_alias(project):
    script = f"from lib import expose\n{FIND}if __name__ == '__main__':\n    expose(find)\n"
    project({"pyproject.toml": "", "lib.py": f"{SERVER}expose = app.add_tool\n", "a.py": script})
    assert "TD201" in [each.code for each in lint_file(Path("a.py"))]


def test_filter_still_tells_after_many_members_that_it_cannot(project):
    unknown = "".join(f"n{number} = far.make()\n" for number in range(20))
    kit = f"import far\n{unknown}{FIND.replace('find', 'seek')}class zone:\n    'A zone.'\n"
    server = """import functools, inspect, kit
def is_offered(member):
    return inspect.isfunction(member) and member.__module__ == kit.__name__
def serve():
    for _, each in inspect.getmembers(kit, is_offered):
        app.add_tool(functools.wraps(each)(lambda **given: each(**given)))
"""
    project({"pyproject.toml": "", "kit.py": kit, "a.py": SERVER + server})
    assert [each["name"] for each in views_of_file("a.py")] == ["seek"]


def test_listing_that_is_only_sent_as_a_response_stays_known(project):
    route = """from starlette.responses import JSONResponse
async def route():
    return JSONResponse([each.inputSchema for each in await app.list_tools()])
app.custom_route("/tools")(route)
"""
    project({"a.py": f"{SERVER}@app.tool()\n{FIND}{route}"})
    assert [each["unknown"] for each in views_of_file("a.py")] == [[]]


def test_budget_that_hides_many_tools_behind_one_helper_is_one_finding(project):
    idle = (
        "def slow(f):\n    for _ in range(999):\n        for _ in range(999): ...\n    return f\n"
    )
    project({"a.py": f"{SERVER}{HELPER}{FIND}{idle}" + "add(app, slow(find))\n" * 9})
    assert len(unseen()) == 1


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": f"{SERVER}{HELPER}"},
        {"a.py": f"{SERVER}{HELPER}", "b.py": f"from a import add, app\n{FIND}add(app, find)"},
        {"a.py": LOW_LEVEL % "(await session.list_tools()).tools"},
        {
            "a.py": LOW_LEVEL % "load()",
            "b.py": "X = dict(name='a', description='', input_schema={})",
            "__init__.py": "",
        },
        {"a.py": "from google.adk import Agent\ndef make(some):\n    Agent(tools=some)\nmake(x)"},
        {
            "a.py": f"{SERVER}from store import PENDING\nfor f in PENDING:\n    app.add_tool(f)",
            "store.py": "PENDING = []\ndef keep(f):\n    PENDING.append(f)\n    return f",
            "b.py": f"from store import keep\n@keep\n{FIND}",
        },
        {"a.py": f"{SERVER}import far\n{FIND}app.tool(f'a_{{far.NAME}}')(find)"},
        {"a.py": f"{SERVER}import far\n{FIND}offer = app.tool(f'a_{{far.NAME}}')\noffer(find)"},
        {"a.py": f"{SERVER}{PATCHING}patch(app)\n@app.tool()\n{FIND}"},
    ],
    ids=[
        *("unused", "called", "proxy", "converted", "agent", "collected elsewhere"),
        *("named elsewhere", "decorator in a variable", "patched method"),
    ],
)
def test_nothing_is_hidden(project, files):
    project(files)
    assert unseen() == []


def test_marked_function_is_one_tool(project):
    main = f"{SERVER}import marks, b\nmarks.register(app, b)"
    project({"a.py": main, "marks.py": MARKS, "b.py": f"import marks\n@marks.offer('x')\n{FIND}"})
    assert tooldocs("show").stdout.splitlines()[-1] == (
        "1 tool whole, 0 partly unknown, 0 registrations unseen"
    )


def test_naming_the_functions_is_the_remedy(project):
    plugins = f"{FIND}def _private(): ...\nclass Helper:\n    def method(self): ..."
    project({"a.py": REFLECTING, "shop/plugins.py": plugins, "shop/other.py": FIND})
    assert "tooldocs-functions as MODULE.*=mcp" in flake8("--select=TD").stdout
    done = flake8("--select=TD", "--tooldocs-functions=shop.plugins.*=mcp", "--format=%(path)s")
    assert done.stdout == "./shop/plugins.py\n" * 3


@pytest.mark.parametrize(
    "source",
    [
        "class Find(far.Base):\n    name, description = 'find', 'Find a city.'",
        "far.Base(name='find', description='Find a city.')",
    ],
)
def test_base_class_or_constructor_can_be_named(project, source):
    project({"a.py": f"import far\n{source}"})
    assert lint_file("a.py") == []
    assert [f.code for f in lint_file("a.py", decorators="far.Base=mcp")] == ["TD101", "TD401"]


def test_show_counts_what_it_cannot_see(project):
    partial = "@app.tool(description=load())\ndef other(): ...\n"
    project({"a.py": f"{REFLECTING}@app.tool()\n{FIND}{partial}"})
    last = tooldocs("show", "a.py").stdout.splitlines()[-1]
    assert last.startswith("1 tool whole, 1 partly unknown, 1 registration unseen (a.py:5; ")


def test_show_says_what_to_try(project):
    project({"a.py": FIND})
    first, *advice = tooldocs("show").stdout.splitlines()
    assert first == "No tools found." and "tooldocs-functions" in "".join(advice)
