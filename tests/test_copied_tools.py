"""A tool that is made out of another has its own name and text, or is said to be unknown."""

from textwrap import dedent

import pytest

from tests.support import codes, lint, views

AGENTS = '''
import copy, dataclasses
from agents import Agent, function_tool
from elsewhere import load
@function_tool
def a(q: str):
    """Old."""
'''
LANGCHAIN = '''
from langchain.agents import create_agent
from langchain_core.tools import BaseTool, tool
@tool
def a(q: str):
    """Old."""
class Own(BaseTool):
    name: str = "a"
    description: str = "Old."
    def _run(self, q: str): ...
'''
FASTMCP = '''
from fastmcp import FastMCP
from fastmcp.tools import Tool
from fastmcp.tools.tool_transform import ArgTransform, TransformedTool
from elsewhere import load
mcp = FastMCP("x")
def a(q: str):
    """Old."""
made = Tool.from_function(a)
'''
MIXIN = '''
from fastmcp import FastMCP
from fastmcp.contrib.mcp_mixin import MCPMixin, mcp_tool
from elsewhere import load
class Base(MCPMixin):
    @mcp_tool(name="go", description="Old.")
    def walk(self, x: int): ...
class Own(Base):
    @mcp_tool()
    def stop(self):
        """Old."""
mcp = FastMCP("x")
'''
OLD, NEW = ("a", "Old."), ("b", "New.")
CHANGES = 'name="b", description="New."'


def texts(source):
    return sorted(((each["name"], each["description"]) for each in views(source)), key=str)


@pytest.mark.parametrize(
    ("made", "expected"),
    [
        (f"b = dataclasses.replace(a, {CHANGES})", NEW),
        (f"b = copy.replace(a, {CHANGES})", NEW),
        ('b = dataclasses.replace(a, **{"name": "b"})', ("b", "Old.")),
        ('b = copy.replace(copy.replace(a, name="b"), description="New.")', NEW),
        ('b = copy.replace(a, description=a.description + " New.")', ("a", "Old. New.")),
        ('b = copy.copy(a); b.name = "b"; b.description = "New."', NEW),
        ('b = copy.deepcopy(a); b.description = "New."', ("a", "New.")),
        ('[b] = copy.deepcopy([a]); b.description = "New."', ("a", "New.")),
    ],
)
def test_a_copy_has_its_own_texts_and_its_original_counts_if_it_is_sent(made, expected):
    source = f"{AGENTS}{made}\nAgent(name='x', tools=[b])\n"
    assert texts(source) == [expected]
    assert texts(source + "Agent(name='y', tools=[a])") == sorted([OLD, expected], key=str)


def test_a_copy_that_changes_no_text_is_the_same_tool():
    source = AGENTS + dedent("""
        Agent(name="x", tools=[a])
        Agent(name="y", tools=[dataclasses.replace(a, needs_approval=True)])
    """)
    assert texts(source) == [OLD]


def test_a_renamed_copy_may_stand_beside_its_original():
    source = AGENTS + 'Agent(name="x", tools=[a, dataclasses.replace(a, name="b")])'
    assert texts(source) == [OLD, ("b", "Old.")]
    assert "TD502" not in codes(source)


@pytest.mark.parametrize("changes", ["description=load()", "**load()"])
@pytest.mark.parametrize("parameters", ["q: str", ""])
@pytest.mark.parametrize("more", ["", "Agent(name='y', tools=[a])"])
def test_a_copy_that_cannot_be_read_is_reported(changes, parameters, more):
    source = AGENTS.replace("q: str", parameters)
    source += f"Agent(name='x', tools=[dataclasses.replace(a, {changes})])\n{more}"
    assert "TD802" in codes(source)
    assert [text for _, text in texts(source) if text] == ["Old."] * bool(more)


@pytest.mark.parametrize("made", ["load(a, description='New.')", "a.with_options(name='b')"])
def test_a_copy_that_a_library_makes_in_its_own_way_is_reported(made):
    source = f"{AGENTS}Agent(name='x', tools=[{made}])"
    assert "TD802" in codes(source) and texts(source) == [(None, None)]


@pytest.mark.parametrize(("original", "unused"), [("a", "(BaseTool)"), ("Own()", "@tool")])
def test_a_models_copy_has_its_own_texts(original, unused):
    source = f"{LANGCHAIN}create_agent('m', tools=[{original}.model_copy(update=dict({CHANGES}))])"
    assert texts(source.replace(unused, "")) == [NEW]


@pytest.mark.parametrize(
    ("made", "expected"),
    [
        (f"Tool.from_tool(made, {CHANGES})", [NEW]),
        ("Tool.from_tool(tool=made, name='b')", [("b", "Old.")]),
        ("TransformedTool.from_tool(made, 'b', description='New.')", [NEW]),
        (f"Tool.from_tool(a, {CHANGES})", [NEW]),
        (f"Tool.from_tool(mcp.tool(a), {CHANGES})", [OLD, NEW]),
    ],
)
def test_a_transformed_tool_has_its_own_texts(made, expected):
    source = FASTMCP if "made" in made else FASTMCP.replace("made = Tool.from_function(a)", "")
    assert texts(f"{source}mcp.add_tool({made})") == expected


@pytest.mark.parametrize(
    "changes",
    ["description=load()", "**load()", "transform_args={'q': ArgTransform(name='query')}"],
)
def test_a_transform_that_cannot_be_read_is_reported(changes):
    assert "TD802" in codes(f"{FASTMCP}mcp.add_tool(Tool.from_tool(made, {changes}))")


@pytest.mark.parametrize(
    ("registration", "starts"),
    [
        ("Own().register_all(mcp)", [""]),
        ("Own().register_all(mcp, prefix='a')", ["a_"]),
        ("Own().register_all(mcp, 'a', tool_separator='-')", ["a-"]),
        ("Own().register_tools(mcp, 'a', '.')", ["a."]),
        ("for each in 'a', 'b': Own().register_all(mcp, prefix=each)", ["a_", "b_"]),
        ("Own().register_all(mcp, 'a'); FastMCP('y').mount(mcp, namespace='b')", ["b_a_"]),
    ],
)
def test_a_mixins_tools_get_its_prefix(registration, starts):
    expected = [(start + name, "Old.") for start in starts for name in ("go", "stop")]
    assert texts(MIXIN + registration) == expected


@pytest.mark.parametrize("arguments", ["prefix=load()", "**load()"])
def test_a_prefix_that_cannot_be_read_leaves_the_names_unknown(arguments):
    found = views(f"{MIXIN}Own().register_all(mcp, {arguments})")
    assert [each["unknown"][0].partition(":")[0] for each in found] == ["name", "name"]


@pytest.mark.parametrize(("name", "is_own"), [("mcp_{each.name}", False), ("mcp_{load()}", True)])
def test_another_servers_tools_are_not_reported_under_a_prefix(name, is_own):
    source = f"""
        from langchain_core.tools import BaseTool
        from mcp import ClientSession
        from pydantic import create_model
        from elsewhere import load
        class Adapter(BaseTool):
            def _run(self, **kwargs): ...
        def arguments(schema):
            fields = {{key: (str, ...) for key in schema.get("properties", {{}})}}
            return create_model("Args", **fields) if fields else create_model("Args")
        async def main(read, write):
            listed = await ClientSession(read, write).list_tools()
            return [
                Adapter(name=f"{name}", description="A.", args_schema=arguments(each.inputSchema))
                for each in listed.tools
            ]
    """
    assert ("TD802" in codes(source)) is is_own


@pytest.mark.parametrize(
    "declared, expected",
    [
        ("types.FunctionDeclaration(name=self.label, description='Sent.')", ("b", "Sent.")),
        ("trimmed(super()._get_declaration())", ("a", None)),
    ],
)
def test_a_wrapper_that_declares_itself_is_not_judged_by_its_function(declared, expected):
    source = f"""
        from google.adk.agents import Agent
        from google.adk.tools import FunctionTool
        from google.genai import types
        from elsewhere import trimmed
        def a(q: str):
            "Never sent."
        class Declared(FunctionTool):
            def __init__(self, function):
                super().__init__(function)
                self.label = "b"
            def _get_declaration(self):
                return {declared}
        Agent(name="shop", tools=[Declared(a)])
    """
    assert [(each["name"], each["description"]) for each in views(source)] == [expected]
    assert ("TD802" in codes(source)) is (expected[1] is None)


@pytest.mark.parametrize("more", ["", "It opens the valve."])
def test_a_converter_beside_an_sdk_neither_hides_nor_faults_its_tool(more):
    source = f"""
        import anthropic, fastmcp, inspect
        def water(plot: str, litres: int):
            '''Water a bed.

            {more}

            Args:
                plot: Label on the stake.

            Never in a frost.
            '''
        def convert(function):
            names = inspect.signature(function).parameters
            properties = {{name: {{"type": "string"}} for name in names}}
            return {{
                "name": function.__name__,
                "description": inspect.getdoc(function).splitlines()[0],
                "input_schema": {{"type": "object", "properties": properties}},
            }}
        anthropic.Anthropic().messages.create(tools=[convert(water)])
        fastmcp.FastMCP().tool(water)
    """
    findings = [each for each in lint(source) if each.code in ("TD103", "TD201")]
    assert {each.code for each in findings} == {"TD103", "TD201"}
    assert not any("'plot'" in each.message for each in findings)


@pytest.mark.parametrize(
    "binding, expected",
    [("model.bind_tools([a])", "Sent."), ("", "Sent.\n\nArgs:\n    q: What.")],
)
def test_a_node_that_runs_a_function_counts_only_if_nothing_else_offers_it(binding, expected):
    source = f"""
        from langgraph.prebuilt import ToolNode
        from elsewhere import model
        def a(q: str):
            "Sent.\\n\\nArgs:\\n    q: What."
        ToolNode([a])
        {binding}
    """
    assert [each["description"] for each in views(source)] == [expected]
