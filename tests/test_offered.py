"""What is offered to a model is judged or announced, and nothing else is shown as a tool."""

import pytest

from flake8_tooldocs.model import limits
from tests.support import codes, lint_file, names, notices, views, views_of_file

NOTE = "'Mend a net. TODO: ropes.'"
MEND = f"def mend(size: int):\n    {NOTE}\n"
SCHEMA = "{'type': 'object', 'properties': {}}"
SEND = (
    "import anthropic, far\ndef send(tools): anthropic.Anthropic().messages.create(tools=tools)\n"
)


@pytest.mark.parametrize(
    "body, shown",
    [("raise NotImplementedError", ["mend"]), ("return 1", ["base", "mend"])],
)
def test_base_class_is_a_tool_only_if_it_does_something(body, shown):
    source = f"""
        from crewai.tools import BaseTool
        class Base(BaseTool):
            name: str = "base"
            description: str = "Ours."
            def _run(self): {body}
        class Mend(Base):
            name: str = "mend"
            def _run(self): return 2
    """
    assert names(source) == shown


@pytest.mark.parametrize("name", ["'answer'", "PARAMETER.__name__.lower()"])
@pytest.mark.parametrize("parameter, count", [("response_schema", 0), ("action", 1)])
@pytest.mark.parametrize("maker", ["dict", "anthropic.types.ToolParam"])
def test_schema_of_the_answer_is_no_tool(maker, name, parameter, count):
    source = f"""{SEND}import pydantic
class Verdict(pydantic.BaseModel):
    safe: bool
def ask(PARAMETER):
    schema = PARAMETER.model_json_schema()
    send([{maker}(name={name}, description="Say.", input_schema=schema)])
ask(Verdict)""".replace("PARAMETER", parameter)
    assert len(views(source)) == count and not notices(source)


@pytest.mark.parametrize(
    "meta, is_seen", [("None", False), ("{'ui': {'visibility': ['model']}}", True)]
)
def test_object_that_an_app_adds_is_kept_from_the_model(meta, is_seen):
    source = f"from fastmcp import FastMCPApp\nfrom fastmcp.tools import Tool\n{MEND}"
    source += f"FastMCPApp('a').add_tool(Tool.from_function(mend, meta={meta}))"
    assert ("TD101" in codes(source)) == is_seen


def test_converter_gets_the_copies_and_not_their_template():
    source = f"""{SEND}import dataclasses
@dataclasses.dataclass
class ToolSpec:
    name: str
    description: str
    schema: dict
TABLE = dict(run=ToolSpec("coder", "Run {{n}} scripts.", {SCHEMA}))
def convert(tools: list[ToolSpec]):
    return [dict(name=t.name, description=t.description, input_schema=t.schema) for t in tools]
def ask():
    send(convert(far.get()))
def plan():
    far.put([ToolSpec(key, t.description.format(n=3), t.schema) for key, t in TABLE.items()])"""
    assert [(t["name"], t["description"]) for t in views(source)] == [("run", "Run 3 scripts.")]


def test_method_that_converts_its_object_gets_them_all():
    source = f"""import far
class OwnTool:
    def __init__(self, name, description): self.name, self.description = name, description
    def to_json(self):
        return dict(name=self.name, description=self.description, inputSchema={SCHEMA})
OwnTool("mend", "Mend.")
def register(add): add(OwnTool("tar", "Tar."))"""
    assert names(source) == ["mend", "tar"]


def test_nameless_definition_is_announced_beside_named_ones():
    source = f"""{SEND}
def convert(f): return dict(name=f.__name__, description=f.__doc__, input_schema={SCHEMA})
{MEND}send([convert(mend), convert(globals()[far.name()])])"""
    assert names(source) == ["mend"] and len(notices(source)) == 1


@pytest.mark.parametrize(
    "loop, count",
    [
        (
            "for name in [*'_' * 9, 'mend']:\n    spend()\n    if name != '_': found.append(MADE)",
            1,
        ),
        ("for name in ['mend', *'_' * 40]:\n    spend()\n    found.append(MADE)", 1),
        ("for name in '_' * 20:\n    spend()\n    far.Tool(name)", 0),
        ("name = 'mend'\nfor attempt in range(20):\n    spend()\n    send([MADE])", 0),
        ("for name in 'abcdefghijklmnopqrstuvwxyz':\n    spend()\n    shed.add(tools=name)", 0),
    ],
)
def test_loop_that_the_budget_cuts_is_announced_if_it_may_hide_tools(monkeypatch, loop, count):
    monkeypatch.setattr(limits, "RESERVE", limits.RESERVE._replace(most=0))
    loop = loop.replace("spend()", "[n for n in range(1000)]")
    made = f"dict(name=name, description='Mend.', input_schema={SCHEMA})"
    assert len(notices(f"{SEND}found = []\n{loop.replace('MADE', made)}")) == count


def test_buffer_with_no_file_sees_what_a_package_does_to_its_modules(project):
    texts = {
        "kit/__init__.py": "from . import texts\ntexts.MEND = 'New.'",
        "kit/texts.py": "MEND = 'Old.'",
    }
    project(texts)
    source = "import fastmcp\nfrom kit.texts import MEND\n"
    source += f"@fastmcp.FastMCP().tool(description=MEND)\n{MEND}"
    assert [each["description"] for each in views(source, "new.py")] == ["New."]


@pytest.mark.parametrize(
    "source",
    [
        f"import sailor\nsailor.FunctionSchema(name='mend', description={NOTE}, properties={{}})",
        f"import sailor\nsailor.Tool(name='mend', description={NOTE}, parameters={SCHEMA})",
        f"import browser_use\n@browser_use.Controller().action({NOTE})\ndef mend(): ...",
        f"import browser_use\nclass Own(browser_use.Controller):\n  def __init__(self):\n"
        f"    @self.registry.action({NOTE})\n    def mend(): ...",
        f"from livekit.agents import llm\n@llm.ai_callable()\n{MEND}",
        f"from livekit.agents import llm\ndef main():\n  context = llm.FunctionContext()\n"
        f"  @context.ai_callable(description={NOTE})\n  def mend(): ...",
        f"import sailor\n{MEND}def main(): sailor.Agent(functions=[mend])",
        f"import sailor\n{MEND}crew = sailor.Agent()\ncrew.functions.append(mend)",
        f"import sailor\n{MEND}crew = sailor.Agent()\ncrew.tools = [mend]",
        f"import sailor\n{MEND}tools = [mend]\nsailor.create_tool_agent(tools, 'Be brief.')",
        f"import sailor\n{MEND}sailor.Toolkit().register(mend)",
        f"import sailor\n{MEND}sailor.FunctionDeclaration.from_func(mend)",
        f"import sailor\n{MEND}sailor.ask(messages=[], functions=[sailor.to_dict(mend)])",
        f"import llm\nclass mend(llm.Toolbox):\n    {NOTE}",
        f"import openai\nclass BashTool:\n  name, description = 'mend', {NOTE}\n"
        "  def execute(self): ...\nBashTool()",
        f"import openai\ndef tool(f): return f\n@tool\n{MEND}",
        f"import openai\ndef register_tool(*_): return lambda f: f\n"
        f"@register_tool('mend', {NOTE})\ndef handle(): ...",
    ],
)
def test_tool_that_goes_where_we_cannot_read_is_announced(source):
    assert sorted(codes(source)) == ["TD301", "TD802"] and "'mend'" in notices(source)[0]


@pytest.mark.parametrize(
    "source",
    [
        f"from django.contrib import admin\n@admin.action(description={NOTE})\ndef tool(): ...",
        f"import sailor\nsailor.Job(name='tool', description={NOTE}, parameters={SCHEMA})",
        f"import sailor\n{MEND}sailor.Solver(tool=1, functions=[mend])",
        f"import sailor\n{MEND}sailor.Toolkit().add_hook(mend)",
        f"import deap\n{MEND}deap.Toolbox().register(mend)",
        f"import openai\nclass MenuTool:\n  name, description = 'mend', {NOTE}\nMenuTool()",
        f"def tool(f): return f\n@tool\n{MEND}",
        f"import openai\ndef log_tool(f): return f\n@log_tool\n{MEND}",
        f"{SEND}def register_tool(_): return lambda f: f\n@register_tool('tar')\n{MEND}"
        f"send([dict(name='tar', description='Tar.', input_schema={SCHEMA})])",
    ],
)
def test_look_alike_is_left_alone(source):
    assert {"TD301", "TD802"}.isdisjoint(codes(source))


@pytest.mark.parametrize("agent, count", [("globals()[far.name()]", 1), ("far.agent", 0)])
def test_agent_that_is_not_known_is_announced_unless_it_is_a_librarys(agent, count):
    source = "import far\nfrom google.adk import Agent\nfrom google.adk.tools import AgentTool\n"
    source += f"Agent(name='a', tools=[AgentTool(agent={agent})])"
    assert len(notices(source)) == count and not views(source)


@pytest.mark.parametrize("call, count", [("far.rename(mend, 'b')", 1), ("far.retrying(mend)", 0)])
def test_tool_that_a_library_may_rewrite_is_announced(call, count):
    source = f"import agents, far\n@agents.function_tool\n{MEND}agents.Agent('a', tools=[{call}])"
    assert len(notices(source)) == count and ("mend" in names(source)) != count


def test_app_that_serves_its_functions_is_announced():
    source = f"import gradio\n{MEND}def main(): gradio.Interface(mend).launch(mcp_server=%s)"
    assert len(notices(source % True)) == 1 and not notices(source % False)


@pytest.mark.parametrize("messages, count", [("saved['messages']", 0), ("[]", 1)])
def test_record_of_a_saved_request_offers_nothing(messages, count):
    source = "import json, far\nsaved = json.load(open(far.path))\n"
    source += f"far.put({{'model': 'm', 'messages': {messages}, 'tools': saved['tools']}})"
    assert len(notices(source)) == count


def test_entry_points_of_the_project_are_followed(project):
    app = """
        from importlib.metadata import entry_points
        from pydantic_ai import Agent
        Agent("m", tools=[each.load() for each in entry_points(group="kit.tools")])
    """
    declared = '[project.entry-points."kit.tools"]\nfirst = "nets:mend"'
    project({"pyproject.toml": declared, "nets.py": MEND, "app.py": app})
    assert [each["name"] for each in views_of_file("app.py")] == ["mend"]
    assert "TD802" not in [each.code for each in lint_file("app.py")]


def test_nested_project_imports_the_one_around_it(project):
    app = f"import fastmcp, texts\n@fastmcp.FastMCP().tool(description=texts.MEND)\n{MEND}"
    project({"src/texts.py": "MEND = 'Far.'", "a/b/pyproject.toml": "", "a/b/app.py": app})
    assert [each["description"] for each in views_of_file("a/b/app.py")] == ["Far."]


@pytest.mark.parametrize(
    "base, member, use",
    [
        ("fastmcp.tools.FunctionTool", "to_mcp_tool", "Ours.from_function(mend)"),
        ("llama_index.core.tools.FunctionTool", "metadata", "Ours.from_defaults(mend)"),
        ("pydantic_ai.Tool", "prepare_tool_def", "Ours(mend)"),
        ("autogen_core.tools.FunctionTool", "schema", "Ours(mend, 'Mend.')"),
        (
            "langchain_core.tools.BaseTool",
            "tool_call_schema",
            "Ours(name='mend', description='Mend.')",
        ),
    ],
)
@pytest.mark.parametrize(
    "body, is_known",
    [
        ("return far.describe(self)", False),
        ("made = super().MEMBER(); made.description = far.text(); return made", False),
        ("far.log(); return super().MEMBER()", True),
    ],
)
def test_override_of_how_a_tool_is_described_is_not_ignored(base, member, use, body, is_known):
    source = f"import far, {base.rpartition('.')[0]}\n{MEND}class Ours({base}):\n"
    source += f"    def _run(self): pass\n    def MEMBER(self): {body}\n{use}"
    source = source.replace("MEMBER", member)
    (tool,) = views(source)
    assert (tool["description"] is not None) == is_known
    assert [member in each for each in notices(source)] == [True] * (not is_known)


@pytest.mark.parametrize("body, count", [("tools[0].description = 'Net.'", 1), ("pass", 0)])
def test_agents_hook_may_rewrite_its_tools(body, count):
    source = f"import pydantic_ai\n{MEND}def prepare(context, tools): {body}\n"
    assert len(notices(source + "pydantic_ai.Agent(tools=[mend], prepare_tools=prepare)")) == count


def test_early_wrapper_of_a_managed_agent_takes_a_request():
    (tool,) = views("import smolagents\nsmolagents.ManagedAgent(crew, 'netter', 'Mends nets.')")
    assert [each["name"] for each in tool["parameters"]] == ["request"]


@pytest.mark.parametrize("shim, is_refused", [("", True), ("server.tool = far.shim\n", False)])
def test_low_level_server_has_no_decorator_for_a_tool(shim, is_refused):
    source = f"import far, mcp.server\nserver = mcp.server.Server('nets')\n{shim}"
    assert ("TD507" in codes(f"{source}@server.tool()\n{MEND}")) == is_refused


@pytest.mark.parametrize("named", ["name='sea_mend'", "'sea_mend'"])
def test_options_of_a_decorator_that_a_library_wraps_are_read(named):
    source = (
        "import far, fastmcp\nserver = fastmcp.FastMCP()\nserver.tool = far.wrap(server.tool)\n"
    )
    source += f"@server.tool({named}, description='Knot.', right='mate')\n{MEND}"
    assert [(t["name"], t["description"]) for t in views(source)] == [("sea_mend", "Knot.")]
    assert "TD507" not in codes(source)


@pytest.mark.parametrize(
    "listed, count",
    [
        (f"crewai_tools.PDFSearchTool(name='mend', description={NOTE})", 1),
        (f"far.hand_over('netter', description={NOTE})", 1),
        (f"far.AgentTool(agent=far.Agent(description={NOTE}))", 1),
        ("Ours()", 1),
        ("edited", 1),
        ("crewai_tools.PDFSearchTool(pdf='nets.pdf')", 0),
        (f"far.MCPHttpTool(name='sea', description={NOTE})", 0),
    ],
)
def test_librarys_tool_with_the_projects_description_is_searched_for_notes(listed, count):
    source = f"""import far, crewai_tools, smolagents
class Ours(smolagents.WebSearchTool):
    description = {NOTE if listed == "Ours()" else None}
edited = far.Search()
edited.description = {NOTE}
smolagents.CodeAgent([{listed}], far.model)"""
    judged = ["TD101", "TD401", "TD802"] * (listed == "Ours()")  # Its name is the library's.
    assert sorted(codes(source)) == sorted(["TD301"] * count + judged)


@pytest.mark.parametrize(
    "source",
    [
        f"import agno\nagno.Function(name='mend', description={NOTE}, parameters={SCHEMA})",
        f"import far.agents\n{MEND}far.agents.FunctionTool({{mend}})",
        f"TOOLS = [{{'name': 'mend', 'description': {NOTE}, 'func': lambda: 1}}]",
        f"TOOLS = {{'mend': {{'description': {NOTE}, 'parameters': {{'size': 'In metres'}}}}}}",
        f"class MendTool:\n    name = 'mend'\n    description = {NOTE}\n    def run(self): ...",
        f"""class Tool:
    def __init__(self, name, description): self.name, self.description = name, description
class Mend(Tool):
    def __init__(self, rope): super().__init__('mend', {NOTE})
    def execute(self): ...""",
        f"""class MendTool:
    name = property(lambda self: 'mend')
    @property
    def description(self): return {NOTE}
    def run(self): ...
MendTool()""",
        f"""class MendTool:
    def get_name(self): return 'mend'
    def get_description(self): return {NOTE}
    def run(self): ...
MendTool()""",
        f"""import far.agents
class Mend(far.agents.BaseTool):
    name, description = 'mend', {NOTE}
    def get_description(self): raise NotImplementedError
    def run(self): ...
Mend()""",
        f"""class ToolDescriptor:
    def __init__(self, name, description, takes):
        self.name, self.description, self.takes = name, description, takes
ToolDescriptor('mend', {NOTE}, {SCHEMA})""",
    ],
)
def test_tool_in_a_form_that_no_adapter_reads_is_announced(source):
    source = f"import openai\n{source}"
    assert names(source) == ["mend"] and sorted(codes(source)) == ["TD301", "TD802"]


@pytest.mark.parametrize(
    "source",
    [
        f"TOOLS = [{{'name': 'mend', 'description': {NOTE}, 'icon': 'net'}}]",
        f"LINT_TOOLS = [{{'name': 'mend', 'description': {NOTE}, 'args': ['--strict']}}]",
        f"tools_menu = [{{'name': 'Mend', 'description': {NOTE}, 'handler': lambda: 1}}]",
        f"class PenTool:\n    description = {NOTE}\n    def execute(self): ...",
        f"COMMANDS = [{{'name': 'mend', 'description': {NOTE}, 'func': lambda: 1}}]",
        """class RemoteTool:
    def __init__(self, name): self.name, self.description = name, f'Remote tool {name}'
    def run(self): ...""",
        """import abc
class BaseTool(abc.ABC):
    description = 'Heirs say more.'
    def invoke(self): far.request(tools=[])
    @abc.abstractmethod
    def run(self): ...
class Mend(BaseTool):
    description = None
    def run(self): ...""",
        f"""class Template:
    def __init__(self, name, description, input_schema):
        self.name, self.description, self.input_schema = name, description, input_schema
Template('Net repair', {NOTE}, {SCHEMA})""",
        """import sqlalchemy.orm
class Row(sqlalchemy.orm.DeclarativeBase): ...
Row(tools=[Row()], agent_id=1)""",
        "import json\ndef start(log): log.info('Started', tools=json.load(open(far.path)))",
    ],
)
def test_what_only_looks_like_a_tool_is_left_alone(source):
    assert codes(f"import far, openai\n{source}") == []


def test_record_that_runs_is_a_tool_whatever_its_name():
    source = f"""import dataclasses, openai
@dataclasses.dataclass
class Skill:
    name: str
    description: str
    input_schema: dict
    def run(self): ...
Skill("mend net", {NOTE}, {SCHEMA})"""
    assert "TD301" in codes(source)


@pytest.mark.parametrize("more", ["", "'model': 'm'"])
def test_function_of_a_subagent_that_is_a_dict_is_announced(more):
    helper = f"{{'description': 'Mends.', 'system_prompt': 'Mend.', 'tools': [mend], {more}}}"
    source = f"import sailor\n{MEND}sailor.create_agent(subagents=[{helper}])"
    assert [each["framework"] for each in views(source)] == ["sailor"]
    assert "TD802" in codes(source)


@pytest.mark.parametrize(
    "arguments",
    [
        "'m', [mend]",
        "[mend], 'Be brief.'",
        "subagents=[{'name': 'mender', 'tools': [mend]}]",
        "subagents=[deepagents.SubAgent(name='mender', tools=[mend])]",
        "middleware=[deepagents.SubAgentMiddleware(subagents=[{'tools': [mend]}])]",
        "tools=[mend], subagents=[{'name': 'mender', 'tools': ['mend']}]",
    ],
)
def test_function_of_a_deep_agent_is_read_as_langchain_reads_it(arguments):
    source = f"import deepagents\n{MEND}deepagents.create_deep_agent({arguments})"
    assert [each["framework"] for each in views(source)] == ["langchain"]
    assert "TD101" in codes(source) and not notices(source)


def test_listing_of_known_tools_adds_none():
    source = f"import fastmcp\n@fastmcp.FastMCP().tool\n{MEND}"
    source += "TOOLS = [{'name': 'mend', 'description': 'For the help page.', 'args': ['size']}]"
    assert names(source) == ["mend"] and not notices(source)


def test_function_that_comes_with_a_definition_is_one_tool():
    source = f"from llama_index.core.tools import FunctionTool, ToolMetadata\n{MEND}"
    source += "FunctionTool(fn=mend, metadata=ToolMetadata(name='knot', description='Knot.'))"
    assert names(source) == ["knot"]


@pytest.mark.parametrize("use", ["", "Mend()"])
def test_subclass_of_autogens_tool_is_judged(use):
    (tool,) = views(f"""import pydantic, autogen_core.tools
class Net(pydantic.BaseModel):
    size: int
class Mend(autogen_core.tools.BaseTool[Net, Net]):
    def __init__(self): super().__init__(Net, Net, "mend", description="Knot.")
    async def run(self, args, token): ...
{use}""")
    assert (tool["name"], tool["description"], tool["unknown"]) == ("mend", "Knot.", [])
    assert [each["name"] for each in tool["parameters"]] == ["size"]


@pytest.mark.parametrize(
    "name, schema, expected",
    [
        ("t['name']", "t['parameters']", ["TD501", "TD508"]),
        ("far.clean(t['name'])", "t.get('parameters')", ["TD508"]),
        ("t['name']", "far.clean(t)", ["TD501"]),
    ],
)
def test_record_that_a_converter_makes_anew_meets_no_vendor(name, schema, expected):
    source = f"""{SEND}
ACTIONS = [{{"name": "net.mend", "description": "Knot.", "parameters": {{
    "type": "object", "properties": {{"size": {{"type": "integer", "required": True}}}}}}}}]
def ask():
    t = far.stored()
    send([{{"name": {name}, "description": t["description"], "input_schema": {schema}}}])"""
    assert [code for code in codes(source) if code.startswith("TD5")] == expected


@pytest.mark.parametrize("cls, is_refused", [("Capability", False), ("ToolSpec", True)])
def test_name_of_a_record_that_serves_other_ends_meets_no_vendor(cls, is_refused):
    source = f"""import dataclasses
@dataclasses.dataclass
class {cls}:
    name: str
    description: str
    input_schema: dict
{cls}("net.mend", "Knot.", {SCHEMA})"""
    assert names(source) == ["net.mend"] and ("TD501" in codes(source)) == is_refused
