"""A green run means that the tools were checked. What was not is said, once for each cause."""

import pytest

from flake8_tooldocs.model import limits
from tests.support import (
    GOOD,
    SECRET,
    WEAK_TOOL,
    codes,
    flake8,
    lint,
    lint_file,
    printed_codes,
    tooldocs,
    views,
)

SERVER = "import far\nfrom mcp.server import MCPServer\napp = MCPServer()\n"
NOTED = "def mend_net(size: int):\n    'Mend a net. TODO: ropes.'\n"
REGISTERING = f"{SERVER}from nets import mend_net\napp.add_tool(mend_net)"
NOTE_ONLY = "--select=TD301", "--format=%(path)s"


def unseen(source, **options):
    return [each.message for each in lint(source, **options) if each.code == "TD802"]


@pytest.mark.parametrize(
    "decorators, part",
    [
        ("@app.tool(description=far.text())", "description of 'find'"),
        ("@app.tool(description=f'{far.a()} {far.b()}.')", "description of 'find'"),
        ("@app.tool(name=far.NAME)", "name of a tool"),
        ("@app.tool()\n@far.inject", "parameters of 'find'"),
    ],
)
def test_part_of_which_nothing_is_known_is_named(decorators, part):
    [message] = unseen(f"{SERVER}{decorators}\ndef find(city: str):\n    {GOOD!r}")
    assert message.startswith(f"the {part} could not be checked")


@pytest.mark.parametrize(
    "decorators",
    ["@app.tool(description=f'Find it in {far.place()}.')", "@app.tool()\n@tenacity.retry()"],
)
def test_tool_that_is_mostly_known_is_judged(decorators):
    source = f"{SERVER}import tenacity\n{decorators}\ndef find(city: str):\n    'Find. TODO: x.'"
    assert "TD802" not in codes(source)
    assert {"TD301", "TD201"} & set(codes(source.replace("Find it", "TODO: find it")))


@pytest.mark.parametrize("decorator", ["offer", "app.tool(description=far.text(1))"])
def test_one_cause_gives_one_finding(decorator):
    helper = "def offer(f):\n    return app.tool(description=far.TEXTS[f.__name__])(f)\n"
    tools = "".join(f"@{decorator}\ndef find_{n}(): ...\n" for n in range(30))
    [message] = unseen(SERVER + helper + tools)
    assert "'find_0' and 29 more tools" in message


def test_tools_that_a_client_passes_on_are_counted_and_not_reported(project):
    source = """
        import anthropic
        async def ask(session):
            listed = await session.list_tools()
            anthropic.Anthropic().messages.create(messages=[], tools=listed.tools)
    """
    project({"a.py": source})
    done = tooldocs("check")
    assert done.returncode == 0 and "Others' tools are passed on in 1 place." in done.stderr


def test_nameless_relay_of_another_servers_tools_is_counted_as_passed_on(project):
    source = """
        import mcp
        from langchain_core.tools import StructuredTool
        async def wrap():
            for t in (await mcp.ClientSession().list_tools()).tools:
                StructuredTool(name=f"far_{t.name}", description=f"Far: {t.text}", args_schema=t.s)
    """
    project({"a.py": source})
    summary = tooldocs("check").stderr
    assert "0 unseen" in summary and "passed on in 1 place" in summary


def test_tool_that_is_named_after_another_servers_is_not_reported():
    source = """
        import far, mcp
        from langchain_core.tools import StructuredTool
        async def wrap():
            for each in (await mcp.ClientSession().list_tools()).tools:
                name = f"{open('prefix').read()}_{%s}"
                StructuredTool(name=name, description="Passed on.", args_schema=far.model())
    """
    assert unseen(source % "each.name") == [] != unseen(source % "far.name")


def test_remedy_is_one_that_works_there():
    [wrapped] = unseen(f"{SERVER}@app.tool()\n@far.inject\ndef find(city: str): {GOOD!r}")
    assert "--server" in wrapped and "constant" not in wrapped
    [lost] = unseen("import far\nfar.client.create(tools=[1] * (3 if far.b() else 4))")
    assert "save a request as JSON" in lost and "--server" not in lost


def test_loader_whose_tools_go_to_several_files_is_reported_once(project):
    loader = "import importlib, far\ndef load():\n    return importlib.import_module(far.a).tools"
    user = "import loader, google.adk\ngoogle.adk.Agent(tools=loader.load())"
    project({"loader.py": loader, "a.py": user, "b.py": user})
    assert flake8("--select=TD", "--format=%(path)s:%(row)s").stdout == "./loader.py:3\n"
    assert flake8("--select=TD", "--format=%(path)s:%(row)s", "b.py").stdout == "b.py:2\n"


def test_request_whose_tools_are_lost_is_reported():
    source = "import far\nrows = [1] if far.a() else 2\nfar.client.create(tools=rows * far.b())"
    assert len(unseen(source.replace("far.b()", "(3 if far.b() else 4)"))) == 1


@pytest.mark.parametrize(
    "taking",
    [
        "sailor.Crew(tools=[mend_net, mend_net])",
        "sailor.Crew(extra_tools=[sailor.wrap(mend_net)])",
        "sailor.tool(mend_net)",
        "sailor.Crew().define_tool(name='a')(mend_net)",
        "sailor.Crew().register_for_llm()(mend_net)",
        "client.create(tools=[{'type': 'function', 'function': sailor.to_dict(mend_net)}])",
    ],
)
def test_package_with_no_adapter_gets_the_rules_for_any_sdk(taking):
    source = f"import sailor\n{NOTED}{taking}"
    assert sorted(codes(source)) == ["TD301", "TD802"] and "'sailor'" in unseen(source)[0]


@pytest.mark.parametrize(
    "use",
    [
        "import cherrypy\ncherrypy.Tool('before_handler', mend_net)",
        "import functools, itertools\nfunctools.partial(mend_net)",
        "from mcp.server import Server\nServer('port').call_tool()(mend_net)",
        "import toolz\ntoolz.curry(mend_net)",
        "import bokeh\nbokeh.figure(tools=['pan', bokeh.CustomTool(mend_net)])",
        "import ui\nui.Bar().add_tool_button(mend_net)\nui.set_tooltip(mend_net)",
    ],
)
def test_package_without_models_is_left_alone(use):
    assert codes(NOTED + use) == []


def test_setting_that_finds_nothing_leaves_the_finding():
    source = f"{SERVER}import importlib\napp.add_tool(importlib.import_module(far.a).b)"
    assert unseen(source, functions="absent.*=mcp") == unseen(source) != []


def test_naming_is_not_advised_where_the_sdk_reads_no_docstring():
    source = "import claude_agent_sdk as c, far\nc.tool(far.a, far.b, {})(globals()[far.c])"
    assert unseen(source) and "tooldocs-functions" not in "".join(unseen(source))


@pytest.mark.parametrize("run", [flake8, lambda *a, **k: tooldocs("check", *a, **k)])
def test_finding_goes_to_the_registering_line_if_its_own_file_is_not_given(project, run):
    project({"pyproject.toml": "", "app.py": REGISTERING, "nets.py": NOTED})
    assert run(*NOTE_ONLY, "app.py").stdout == "app.py\n"
    assert run(*NOTE_ONLY, "app.py", "nets.py").stdout == "nets.py\n"
    assert run(*NOTE_ONLY, "--exclude=nets.py").stdout == "./app.py\n"
    assert run(*NOTE_ONLY, "--stdin-display-name=app.py", "-", stdin=REGISTERING).stdout == ""
    project({"nets.py": f"{NOTED.rstrip()}  # noqa: TD301\n"})
    assert run(*NOTE_ONLY, "app.py").stdout == ""


@pytest.mark.parametrize(
    "comment, found",
    [(": E501", ["TD101", "TD201"]), (": E501, TD101", ["TD201"]), ("", [])],
)
def test_comment_for_the_file_silences_only_its_codes(project, comment, found):
    project({"a.py": f"# flake8: noqa{comment}\n{WEAK_TOOL}"})
    done = tooldocs("check", "--extend-ignore=TD401")
    assert printed_codes(done) == found and done.stderr.startswith("1 tool whole")


def test_counts_are_given_without_a_terminal(project):
    tools = f"@app.tool()\ndef a(): {GOOD!r}\n@app.tool(description=far.a())\ndef b(): ...\n"
    project({"a.py": f"{SERVER}{tools}@app.tool(description=f'Go {{far.b()}}')\ndef c(): ..."})
    assert tooldocs("check").stderr.startswith("1 tool whole, 1 with run-time holes, 1 unseen; ")
    assert tooldocs("check", "-q").stderr == ""


@pytest.mark.parametrize(
    "name, test, is_test",
    [
        ("tests/test_a.py", "def test_a(): ...", True),
        ("conftest.py", "", True),
        ("test_tools.py", "", False),
        ("tests/tools.py", "def test_a(): ...", False),
    ],
)
def test_module_of_tests_is_searched_only_for_secrets(project, name, test, is_test):
    project({name: WEAK_TOOL.replace("an order", SECRET) + test})
    found = printed_codes(flake8("--select=TD"))
    assert "TD302" in found and (found == ["TD302"]) == is_test


def test_helper_is_followed_in_a_project_that_is_too_large_to_search(project, monkeypatch):
    helper = f"{SERVER}def offer(f):\n    return app.tool()(f)"
    project({"pyproject.toml": "", "core.py": helper})
    monkeypatch.setattr(limits, "PROJECT_FILES", limits.PROJECT_FILES._replace(most=0))
    assert "TD301" in codes(f"from core import offer\n@offer\n{NOTED}", "nets.py")


def test_shared_system_prompt_is_reported_where_a_server_is_given_it():
    source = "from pydantic_ai import Agent\nfrom fastmcp import FastMCP\n"
    source += "TEXT = 'You are an expert on nets.'\nFastMCP('a', instructions=TEXT)\n"
    assert [(f.code, f.line) for f in lint(source)] == [("TD305", 3)]
    assert [(f.code, f.line) for f in lint(f"{source}Agent(system_prompt=TEXT)")] == [("TD305", 4)]


OWN_TOOLS = """
    import dataclasses, importlib, anthropic

    @dataclasses.dataclass
    class ToolSpec:
        label: str
        summary: str

    NET = ToolSpec("mend_net", "Mend a net. TODO: ropes.")

    class Tool:
        @property
        def label(self): return self.get_label()

    class Tar(Tool):
        summary = "Tar a hull. TODO: pitch."
        def get_label(self): return "tar_hull"

    def ask(tools: ANNOTATION = None):
        listed = [
            {"name": t.label, "description": t.summary, "input_schema": {"type": "object"}}
            for t in tools or ()
        ]
        anthropic.Anthropic().messages.create(messages=[], tools=listed)

    ask([getattr(importlib.import_module(name), name) for name in open("plugins")])
"""


@pytest.mark.parametrize(
    "annotation, names",
    [
        ("list[ToolSpec] | None", ["mend_net"]),
        ("'list[Tool]'", ["tar_hull"]),
        ("list[Tool | ToolSpec]", ["mend_net", "tar_hull"]),
    ],
)
def test_converter_is_given_the_objects_that_its_annotation_names(annotation, names):
    source = OWN_TOOLS.replace("ANNOTATION", annotation)
    assert sorted(each["name"] for each in views(source)) == names
    assert codes(source).count("TD301") == len(names) and not unseen(source)


def test_converter_that_says_nothing_of_its_objects_is_announced():
    assert len(unseen(OWN_TOOLS.replace("ANNOTATION", "list"))) == 1


def test_tool_that_is_named_after_a_callers_model_is_not_the_projects():
    source = """
        import anthropic
        def ask(model=None):
            if model is not None:
                tool = {"name": f"give_{model.__name__}", "input_schema": model.schema()}
                anthropic.Anthropic().messages.create(messages=[], tools=[tool])
    """
    assert not unseen(source)


def test_program_that_runs_for_ever_after_its_set_up_hides_no_tool(monkeypatch):
    monkeypatch.setattr(limits, "RESERVE", limits.RESERVE._replace(most=0))
    source = f"""{SERVER}{NOTED}app.add_tool(mend_net)
def step(text):
    far.send(tools=None)
    step(text + far.read())
    step(text + far.read())
step("Go.")
"""
    assert "TD301" in codes(source) and not unseen(source)


def test_tools_that_one_line_registers_are_one_finding_whatever_hides_each():
    texts = "".join(f"({n!r}, far.text_of_{n}()), " for n in ("tar", "mend", "rig"))
    loop = f"for name, text in [{texts}]:\n    app.add_tool(lambda: 0, name, description=text)"
    [message] = unseen(SERVER + loop)
    assert "and 2 more tools" in message


def test_guard_holds_back_a_class_that_its_last_test_refuses():
    source = """
        import anthropic, inspect, pathlib
        class Base: ...
        class Tar(Base):
            name = "tar_hull"
        found = [c() for c in (pathlib.Path, Tar) if inspect.isclass(c) and issubclass(c, Base)]
        tools = [{"name": t.name, "description": "Tar.", "input_schema": {}} for t in found]
        anthropic.Anthropic().messages.create(messages=[], tools=tools)
    """
    assert [each["name"] for each in views(source)] == ["tar_hull"]


LISTING = """
import sys, yaml
from mcp.server import Server
from mcp.types import Tool
TABLE = {"ping": {"name": "ping", "description": "Ping.", "in": {"type": "object"}}}
%s
@Server("x").list_tools()
def listed():
    rows = [*TABLE.values(), %s]
    return [Tool(name=r["name"], description=r["description"], inputSchema=r["in"]) for r in rows]
"""


@pytest.mark.parametrize(
    "source",
    [
        LISTING % ("", "*yaml.safe_load(open('more.yaml'))"),
        LISTING % ("TABLE['ping'][sys.stdin.read()] = sys.stdin.read()", ""),
        f"{SERVER}def run(): ...\napp.add_tool(run, 'ping')\napp.add_tool(run, far.slug('A b'))",
    ],
    ids=["a file beside a literal", "a computed key", "one function under two names"],
)
def test_known_tool_does_not_hide_an_unknown_one(source):
    assert len(unseen(source)) == 1


def test_own_decorator_that_is_named_tool_runs_once():
    source = f"""{SERVER}PREFIX = ["a_"]
def tool(f):
    app.add_tool(f, PREFIX[0] + f.__name__)
@tool
def find(): ...
PREFIX[0] = "b_"
"""
    assert [each["name"] for each in views(source)] == ["a_find"]


def test_bare_folder_does_not_hide_the_sdk_of_its_name(project):
    project({"dspy/app.py": f"import dspy\n{NOTED}dspy.ReAct('q -> a', [mend_net])"})
    assert printed_codes(tooldocs("check", "--select=TD3")) == ["TD301"]


def test_class_whose_docstring_a_metaclass_may_replace_is_no_failure():
    source = f"""{SERVER}
class Meta(type):
    def __new__(cls, name, bases, namespace):
        del namespace[far.key()]
        return super().__new__(cls, name, bases, namespace)
class Shape(metaclass=Meta):
    "A shape."
"""
    assert codes(source + "app.add_tool(lambda: 0, 'ping')") == ["TD100"]


HOME_MADE = """
FUNCTIONS = []
def listed():
    found = []
    for function in FUNCTIONS:
        spent = [n for n in range(STEPS)]
        found.append({"name": function.__name__, "description": "Mend.", "inputSchema": {}})
    return found
""" + "".join(f"@FUNCTIONS.append\ndef mend_{n}(): ...\n" for n in range(30))


def test_each_tool_of_a_long_listing_earns_its_steps():
    source = HOME_MADE.replace("STEPS", "1000")
    assert len(views(source)) == 30 and not unseen(source)


def test_base_constructor_is_followed_for_each_of_many_classes():
    base = """
import far, openai
class Base:
    def __init__(self, folder):
        self.folder = folder
        self.name = "_".join([each.lower() for each in type(self).__name__])
"""
    heirs = [f"MendNumber{number}" for number in range(40)]
    asking = f"""
def ask():
    made = [{", ".join(f"{each}(far.folder())" for each in heirs)}]
    listed = [{{"type": "function", "function": {{"name": each.name}}}} for each in made]
    openai.OpenAI().chat.completions.create(tools=listed)
"""
    source = base + "".join(f"class {each}(Base): ...\n" for each in heirs) + asking
    assert len({each["name"] for each in views(source)}) == 40


def test_listing_that_the_budget_cuts_short_is_announced(monkeypatch):
    monkeypatch.setattr(limits, "STEPS_PER_TOOL", limits.STEPS_PER_TOOL._replace(most=0))
    source = HOME_MADE.replace("STEPS", "1000")
    assert len(views(source)) < 30 and "too long" in unseen(source)[0]


def test_cut_listing_is_not_sent_to_a_server_that_is_elsewhere(monkeypatch, project):
    monkeypatch.setattr(limits, "STEPS_PER_TOOL", limits.STEPS_PER_TOOL._replace(most=0))
    listing = HOME_MADE.replace("STEPS", "1000").replace("inputSchema", "input_schema")
    project({"a.py": listing, "server.py": f"{SERVER}import a\n{NOTED}app.add_tool(mend_net)"})
    [message] = [each.message for each in lint_file("a.py") if each.code == "TD802"]
    assert "too long" in message and "--server" not in message


CLIENT = """import openai
def ask(tools):
    openai.OpenAI().chat.completions.create(model="m", messages=[], tools=tools)
"""


@pytest.mark.parametrize("caller, expected", [("test_ask.py", []), ("main.py", ["TD802"])])
def test_what_a_test_supplies_is_not_the_projects(project, caller, expected):
    calling = "from client import ask\ndef test_it(): ...\nask(tools=eval(input()))\n"
    project({"client.py": CLIENT, caller: calling, "run.py": f"import {caller[:-3]}, openai"})
    assert [each.code for each in lint_file("client.py")] == expected


def test_call_that_gave_its_tools_once_hides_none_when_it_is_passed_over():
    source = f"""from pydantic_ai import Agent
{NOTED}KEPT = [mend_net]
def chosen(names):
    return [each for each in KEPT if each.__name__ in names], [n for n in range(300)]
def build(names):
    picked, _ = chosen(names)
    return Agent("m", tools=picked)
def main():
    for _ in range(20):
        build(input())
"""
    assert len(views(source)) == 1 and not unseen(source)


def test_name_with_a_prefix_that_may_be_given_is_known_but_for_that():
    naming = "prefix = far.prefix()\nname = f'{prefix}_mend' if prefix else 'mend'\n"
    source = f"{SERVER}{NOTED}{naming}app.add_tool(mend_net, name=name)"
    assert [each["name"] for each in views(source)] == ["{…}mend"] and not unseen(source)


def test_tool_behind_a_setting_that_is_cleared_by_default_is_found():
    source = f"""{SERVER}import os
STORE = os.getenv("STORE")
if STORE != "disk":
    STORE = None
{NOTED}if STORE is not None:
    app.add_tool(mend_net)
"""
    assert "TD301" in codes(source)


def test_function_that_is_registered_with_a_description_is_announced():
    source = f"import autogen\n{NOTED}def main():\n    autogen.register_function(mend_net, %s)"
    assert len(unseen(source % "description='Mend.'")) == 1 and not codes(source % "name='a'")


def test_middleware_that_passes_the_tools_on_through_a_helper_hides_none():
    source = f"""import fastmcp
from fastmcp.server.middleware import Middleware
class Retry(Middleware):
    async def again(self, context, call_next):
        return await call_next(context)
    async def on_list_tools(self, context, call_next):
        return await self.again(context, call_next)
app = fastmcp.FastMCP()
app.add_middleware(Retry())
{NOTED}app.tool(mend_net)"""
    assert not unseen(source)


def test_copy_that_is_not_sent_is_no_tool_beside_its_original():
    source = """
        import anthropic
        SENT = {"name": "tar", "description": "Tar a hull.", "input_schema": {"type": "object"}}
        IDLE = {**SENT, "description": "TODO: shorter."}
        anthropic.Anthropic().messages.create(messages=[], tools=[SENT])
    """
    assert [each["description"] for each in views(source)] == ["Tar a hull."]
