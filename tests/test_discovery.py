"""Every way of declaring a tool is found, and what only looks like one is not."""

import pytest

from tests.support import codes, judged_codes, lint, views

FUNCTION = 'def find(city: str):\n    """Find a city."""\n'
METHOD = '    def find(self, city: str):\n        """Find a city."""\n'
NESTED = '    def find(city: str):\n        """Find a city."""\n'
MCP = "from mcp.server.fastmcp import FastMCP\n"
SCHEMA = '{"type": "object", "properties": {"city": {"type": "string"}}}'
PAIR = '"name": "find", "description": "Find a city."'

DECLARATIONS = {
    "import alias": (
        "anthropic",
        f"from anthropic import (beta_tool as offer)  # Short.\n@offer\n{FUNCTION}",
    ),
    "module alias": ("anthropic", f"import anthropic as a\n@a.beta_tool()\n{FUNCTION}"),
    "assigned alias": (
        "anthropic",
        f"import anthropic\nuse = anthropic.beta_tool\n{FUNCTION}use(find)",
    ),
    "star import": ("anthropic", f"from anthropic import *\n@beta_tool\n{FUNCTION}"),
    "guarded import": (
        "mcp",
        f"try:\n    {MCP}except ImportError:\n    FastMCP = None\napp = FastMCP()\n"
        f"@app.tool()\n{FUNCTION}",
    ),
    "stored decorator": (
        "mcp",
        f"{MCP}app = FastMCP()\noffer = app.tool(title='x')\n@offer\n{FUNCTION}",
    ),
    "partial": (
        "mcp",
        f"{MCP}from functools import partial\napp = FastMCP()\n"
        f"offer = partial(app.tool, title='x')\n@offer()\n{FUNCTION}",
    ),
    "loop": (
        "mcp",
        f"{MCP}app = FastMCP()\n{FUNCTION}for each in (find,):\n    app.add_tool(each)",
    ),
    "typed parameter": (
        "mcp",
        f"{MCP}def register(app: 'FastMCP | None'):\n    @app.tool()\n{NESTED}",
    ),
    "untyped parameter": ("mcp", f"def register(server):\n    @server.tool()\n{NESTED}"),
    "factory": (
        "mcp",
        f"{MCP}def make():\n    return FastMCP()\napp = make()\n@app.tool()\n{FUNCTION}",
    ),
    "global": (
        "fastmcp",
        "import fastmcp\napp = None\ndef start():\n    global app\n    app = fastmcp.FastMCP()\n"
        f"def register():\n    @app.tool\n{NESTED}",
    ),
    "held on self": (
        "mcp",
        f"{MCP}class Shop:\n    def __init__(self):\n        self.app = FastMCP()\n"
        f"        self.app.tool()(self.find)\n{METHOD}",
    ),
    "server subclass": (
        "fastmcp",
        "from fastmcp import FastMCP\nclass Own(FastMCP):\n"
        "    def tool(self):\n        return super().tool()\n"
        f"app = Own()\n@app.tool()\n{FUNCTION}",
    ),
    "toolset subclass": (
        "pydantic-ai",
        "from pydantic_ai import FunctionToolset\nclass Own(FunctionToolset[None]):\n"
        f"    def __init__(self):\n        self.add_function(self.find)\n{METHOD}",
    ),
    "toolkit": (
        "agno",
        "from agno.tools import Toolkit\nclass Own(Toolkit):\n    def __init__(self):\n"
        f"        self.register(self.find)\n{METHOD}",
    ),
    "appended": (
        "agno",
        "from agno.tools import Toolkit\nclass Own(Toolkit):\n    def __init__(self):\n"
        "        offered = []\n        offered.append(self.find)\n"
        f"        super().__init__(tools=offered)\n{METHOD}",
    ),
    "bound to a model": ("langchain", f"{FUNCTION}chat.bind_tools([find])"),
    "vendored": (
        "openai-agents",
        f"from app.sdk.agents import function_tool\n@function_tool\n{FUNCTION}",
    ),
    "AutoGen agent": (
        "autogen",
        f"from autogen_agentchat.agents import AssistantAgent\n{FUNCTION}"
        "AssistantAgent('a', tools=[find])",
    ),
    "passed to the base": (
        "langchain",
        "from langchain_core.tools import BaseTool\nclass Own(BaseTool):\n"
        "    def __init__(self):\n"
        "        super().__init__(name='find', description='Find a city.')\n"
        "    def _run(self, city: str): ...",
    ),
    "OpenAI typed dict": (
        "openai",
        "from openai.types import FunctionDefinition\n"
        f"FunctionDefinition(name='find', description='Find a city.', parameters={SCHEMA})",
    ),
    "low level": (
        "mcp",
        f"from mcp import types\ntypes.Tool(name='find', description='Find a city.', "
        f"inputSchema={SCHEMA})",
    ),
    "Anthropic dict": ("anthropic", f'X = {{{PAIR}, "input_schema": {SCHEMA}}}'),
    "dict call": (
        "anthropic",
        f"X = dict(name='find', description='Find a city.', input_schema={SCHEMA})",
    ),
    "nested OpenAI dict": (
        "openai",
        f'X = {{"type": "function", "function": {{{PAIR}, "parameters": {SCHEMA}}}}}',
    ),
    "flat OpenAI dict": ("openai", f'X = {{{PAIR}, "parameters": {SCHEMA}}}'),
    "Bedrock dict": (
        "bedrock",
        f'X = {{"toolSpec": {{{PAIR}, "inputSchema": {{"json": {SCHEMA}}}}}}}',
    ),
    "schema of a model": (
        "anthropic",
        "import pydantic\nclass Query(pydantic.BaseModel):\n    city: str\n"
        f'X = {{{PAIR}, "input_schema": Query.model_json_schema()}}',
    ),
}
LOOK_ALIKES = {
    "plain function": FUNCTION,
    "resource": f"{MCP}app = FastMCP()\n@app.resource('a://b')\n{FUNCTION}",
    "prompt": f"{MCP}app = FastMCP()\n@app.prompt()\n{FUNCTION}",
    "own decorator": f"def tool(function):\n    return function\n@tool\n{FUNCTION}",
    "own registry": (
        f"class Registry:\n    def tool(self): ...\nmcp = Registry()\n" f"@mcp.tool()\n{FUNCTION}"
    ),
    "another library's class": f"import click\ncli = click.Group()\n@cli.tool()\n{FUNCTION}",
    "another library's module": f"import carpentry\n@carpentry.tool\n{FUNCTION}",
    "home-made module called agents": f"from app.agents import tool\n@tool\n{FUNCTION}",
    "shadowed name": (
        f"from anthropic import beta_tool\ndef outer(beta_tool):\n" f"    @beta_tool\n{NESTED}"
    ),
    "inventory": f'tools = [{{{PAIR}, "price": 3}}]',
    "job without settings": f'X = {{{PAIR}, "parameters": {{}}}}',
    "toolbar": f"{FUNCTION}def build(bar):\n    bar.add_tool(find)",
    "name and description": f"PLUGINS = [{{{PAIR}}}]\ntools = [1]",
    "vendor-run": (
        'tools = [{"type": "web_search_20250305", "name": "web_search", ' '"description": "Find."}]'
    ),
    "tool call": 'X = {"type": "function", "function": {"name": "find", "arguments": "{}"}}',
    "tool choice": 'X = {"type": "function", "function": {"name": "find"}}',
    "MCP prompt": f'tools = [{{{PAIR}, "arguments": []}}]',
    "OpenAPI operation": f'X = {{{PAIR}, "parameters": [{{"in": "query"}}]}}',
    "job settings": f'X = {{{PAIR}, "parameters": {{"retries": 3}}}}',
    "converter": (
        'X = [{"name": t.name, "description": t.text, ' '"input_schema": t.schema} for t in Y]'
    ),
    "schema properties": (
        'X = {"properties": {"name": {}, "description": {}, ' '"parameters": {"type": "object"}}}'
    ),
    "base class": (
        "from langchain_core.tools import BaseTool\nclass Own(BaseTool):\n"
        "    def _run(self): ..."
    ),
}


@pytest.mark.parametrize("framework, source", DECLARATIONS.values(), ids=DECLARATIONS)
def test_declaration_is_found(framework, source):
    [tool] = views(source)
    assert (tool["framework"], tool["name"]) == (framework, "find")
    assert tool["description"] == "Find a city."
    assert [parameter["name"] for parameter in tool["parameters"]] == ["city"]


@pytest.mark.parametrize("source", LOOK_ALIKES.values(), ids=LOOK_ALIKES)
def test_look_alike_is_left_alone(source):
    assert [each for each in views(source) if each["kind"] != "tool of another SDK"] == []


@pytest.mark.parametrize(
    "source",
    [f"tools = [{{{PAIR}}}]", f"page = {{'tools': [{{{PAIR}}}]}}", f"tools.append({{{PAIR}}})"],
)
def test_name_and_description_suffice_only_once_they_are_sent(source):
    assert codes(source) == []
    assert codes(f"offered = [{{{PAIR}}}]\nask(tools=offered)") == ["TD101", "TD401"]


@pytest.mark.parametrize(
    "source",
    [
        "import langchain_core\nlangchain_core.tools.create_retriever_tool(x, 'find', 'Find.')",
        "import agents\nagents.Agent().as_tool(tool_name='find', tool_description='Find.')",
        "import llama_index\nllama_index.core.ToolMetadata(name='find', description='Find.')",
        "import haystack\nhaystack.tools.ComponentTool(x, name='find', description='Find.')",
    ],
)
def test_wrapped_object_is_judged_by_its_description_alone(source):
    assert judged_codes(source) == ["TD101", "TD401"]


def test_stacked_decorators_make_a_tool_each():
    source = f"{MCP}app = FastMCP()\n@app.tool(name='seek')\n@app.tool()\n{FUNCTION}"
    assert [tool["name"] for tool in views(source)] == ["find", "seek"]


@pytest.mark.parametrize(
    "source",
    [
        f"{MCP}import functools\ndef find(*args): ...\nfunctools.update_wrapper(find, other)\n"
        "FastMCP().add_tool(find, name='find')",
        "from fastmcp import FastMCP\nclass Own(FastMCP):\n"
        "    def tool(self): return super().tool(description=self.text)\n"
        f"app = Own()\n@app.tool()\n{FUNCTION}",
        "import pydantic_ai\ndef fill(context, tool):\n    tool.description = text\n"
        "@pydantic_ai.Agent().tool_plain(prepare=fill)\ndef find(city: str): ...",
    ],
)
def test_definition_that_is_rewritten_at_run_time_is_unknown(source):
    assert views(source)[0]["unknown"] and judged_codes(source) == []


@pytest.mark.parametrize("between", ["app = FastMCP()", "app.remove_tool('find')"])
def test_name_is_free_again(between):
    tool = f"@app.tool()\n{FUNCTION}"
    assert "TD502" in codes(f"{MCP}app = FastMCP()\n{tool}{tool}")
    assert "TD502" not in codes(f"{MCP}app = FastMCP()\n{tool}{between}\n{tool}")


def test_list_that_no_sdk_takes_is_shown_but_not_judged():
    source = f"{FUNCTION}tools = [find]"
    assert views(source)[0]["kind"] == "possible tool"
    assert codes(source) == []
    assert "TD101" in codes(f"import google.adk\n{source}")


def test_function_registered_twice_is_one_tool():
    source = f"from agno.agent import Agent\n{FUNCTION}Agent(tools=[find])\nAgent(tools=[find])"
    assert len(views(source)) == 1


def test_function_under_two_names_is_two_tools():
    calls = "app.add_tool(find, name='seek')\napp.add_tool(find, name='look')"
    source = f"{MCP}app = FastMCP()\n{FUNCTION}{calls}"
    assert [tool["name"] for tool in views(source)] == ["seek", "look"]


@pytest.mark.parametrize("owner", ["Shop()", "Shop"])
@pytest.mark.parametrize("kind, first", [("staticmethod", ""), ("classmethod", "cls, ")])
def test_static_and_class_methods_keep_their_parameters(owner, kind, first):
    method = f"class Shop:\n    @{kind}\n    def find({first}city, days): ...\n"
    [tool] = views(f"{MCP}{method}FastMCP().add_tool({owner}.find)")
    assert [parameter["name"] for parameter in tool["parameters"]] == ["city", "days"]


def test_unknown_server_gets_only_what_holds_under_every_sdk():
    source = '''
        from typing import Annotated
        from elsewhere import mcp
        @mcp.tool()
        def find(city: Annotated[str, "Only FastMCP reads this."], days: int):
            """Find a city."""
    '''
    assert [f.message[:16] for f in lint(source) if f.code.startswith("TD2")] == [
        "parameter 'days'"
    ]
    assert "mcp" in views(source)[0]["unknown"][0]
    assert "TD203" in codes("if 1:\n        from mcp.server.fastmcp import Context" + source)


def test_copy_of_an_sdk_is_not_held_to_the_newest_refusals():
    tool = '@function_tool\ndef find(**options):\n    """Find a city."""'
    assert "TD507" in codes(f"from agents import function_tool\n{tool}")
    assert "TD507" not in codes(f"from app.vendor.agents import function_tool\n{tool}")


@pytest.mark.parametrize("name", ["offer", "registry.offer", "app.registry.offer"])
def test_home_made_decorator_follows_its_framework(name):
    source = f"from app.registry import offer\n@offer\n{FUNCTION}"
    assert codes(source) == []
    assert codes(source, decorators={name: "mcp"}) == ["TD101", "TD401", "TD201"]


def test_injected_parameters_are_not_the_models():
    source = f"from anthropic import beta_tool\n@beta_tool\n{FUNCTION}"
    assert views(source, injected="city")[0]["parameters"] == []


@pytest.mark.parametrize("call", ["function(*args, **kwargs)", "function(*args, city=1, **kwargs)"])
def test_wrapped_signature_is_sent_whatever_the_wrapper_passes_on(call):
    wrapper = (
        "from functools import wraps\nfrom anthropic import beta_tool\ndef logged(function):\n"
        f"    @wraps(function)\n    def inner(*args, **kwargs):\n        return {call}\n"
        f"    return inner\n"
    )
    assert "TD201" in codes(f"{wrapper}@beta_tool\n@logged\n{FUNCTION}")


def test_subclass_of_a_ready_made_crewai_tool_is_a_tool():
    source = """
        from crewai_tools import RagTool
        class Filings(RagTool):
            name: str = "Search filings"
            description: str = "Search the filings. TODO: limit it."
    """
    assert [(tool["name"], bool(tool["unknown"])) for tool in views(source)] == [
        ("search_filings", True)
    ]
    assert "TD301" in codes(source)
