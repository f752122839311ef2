"""What the SDKs' forms mean beyond the one definition that a recording holds."""

import json
import sys

import pytest

from flake8_tooldocs.interpreter import expressions
from tests.support import GOOD, SECRET, codes, lint, tooldocs, views, write_files

POLLING = """
    from fastmcp import FastMCP

    server = FastMCP("greenhouse")

    @server.tool(app={{"visibility": {visibility}}})
    def poll(since: int, {more}) -> int: ...
"""


@pytest.mark.parametrize(
    ("visibility", "more", "expected"),
    [
        ('["app"]', "", []),
        ('["app"]', "*rest", ["TD507"]),
        ('["app"]', f"key={SECRET!r}", ["TD302"]),
        ('["app", "model"]', "", ["TD100"]),
        ('["app", audience()]', "", ["TD100"]),
    ],
    ids=["hidden", "refused", "secret", "shared", "unknown"],
)
def test_an_apps_tool_is_judged_only_for_what_harms_without_a_model(visibility, more, expected):
    assert codes(POLLING.format(visibility=visibility, more=more)) == expected


def test_an_apps_tool_in_a_listing_is_counted_and_neither_judged_nor_exported(tmp_path):
    schema = {"type": "object", "properties": {}}
    hidden = {"name": "poll", "inputSchema": schema, "_meta": {"ui": {"visibility": ["app"]}}}
    listed = [hidden, {"name": "find_order", "description": GOOD, "inputSchema": schema}]
    write_files(tmp_path, {"tools.json": {"tools": listed}})
    checked = tooldocs("check", "tools.json", cwd=tmp_path)
    assert checked.returncode == 0 and "1 app-only tool" in checked.stderr
    exported = tooldocs("show", "--format", "anthropic", "tools.json", cwd=tmp_path)
    assert [tool["name"] for tool in json.loads(exported.stdout)] == ["find_order"]


def test_any_objects_ui_method_is_no_tool():
    source = """
        from fastmcp import FastMCP
        from shop import app

        @app.ui()
        def tools_page(ward: str): ...
    """
    assert codes(source) == []


def test_the_description_of_a_namespace_is_judged():
    source = """
        from agents import tool_namespace

        tools = tool_namespace(name="apiary", description="TODO: describe.", tools=[])
    """
    assert codes(source) == ["TD301"]


def test_a_handoff_with_no_text_of_the_projects_is_left_alone():
    source = """
        from agents import Agent, handoff

        desk = Agent(name="Desk", handoffs=[Agent(name="Repairs"), handoff(Agent(name="Sales"))])
    """
    assert codes(source) == []


def test_a_note_in_a_handoff_description_is_reported_once_where_it_is_written():
    source = f"""
        from agents import Agent, handoff

        repairs = Agent(
            name="Repairs",
            handoff_description="{GOOD} TODO: prices.",
        )
        desk = Agent(name="Desk", handoffs=[repairs])
        shop = Agent(name="Shop", handoffs=[repairs, desk])
        yard = Agent(name="Yard", handoffs=[handoff(repairs)])
    """
    assert [(each.code, each.line) for each in lint(source)] == [("TD301", 6)]


def test_a_runnable_whose_input_is_unknown_is_judged_and_announced():
    source = f"""
        from langchain_core.prompts import PromptTemplate

        def make(model):
            chain = PromptTemplate.from_template("{{river}}") | model
            return chain.as_tool(name="river_level", description="{GOOD} TODO: units.")
    """
    assert sorted(codes(source)) == ["TD301", "TD802"]


def test_langchain_cannot_pass_a_parameter_called_args():
    source = f"""
        from langchain_core.tools import tool

        @tool
        def play(args: list[str]) -> str:
            "{GOOD}"
    """
    assert codes(source) == ["TD206"]


def test_white_space_on_a_blank_line_is_named_as_the_cause():
    spaces = r"\x20" * 8
    docstring = f"{GOOD}\n\n    Args:\n        bed: Its label.\n{spaces}\n    Returns:\n        It."
    source = (
        "from langchain_core.tools import tool\n@tool(parse_docstring=True)\n"
        f'def water(bed: str):\n    """{docstring}\n    """\n'
    )
    [finding] = (each for each in lint(source) if each.code == "TD507")
    assert "blank line above 'Returns:'" in finding.message and finding.line == 9


def test_a_name_that_is_also_imported_at_run_time_is_not_refused():
    source = f"""
        from typing import TYPE_CHECKING
        from fastmcp import Context, FastMCP

        if TYPE_CHECKING:
            from fastmcp import Context

        @FastMCP("shop").tool
        def find_order(ctx: "Context"):
            "{GOOD}"
    """
    assert codes(source) == []


@pytest.mark.skipif(sys.version_info < (3, 14), reason="t-strings came with 3.14")
def test_a_template_string_is_refused_as_a_description():
    source = f"""
        from fastmcp import FastMCP

        @FastMCP("shop").tool(description=t"{GOOD}")
        def find_order(): ...
    """
    assert codes(source) == ["TD507"]


@pytest.mark.parametrize(("defers", "expected"), [(False, "Early."), (True, "In time.")])
def test_an_annotation_has_the_value_of_when_python_reads_it(defers, expected, monkeypatch):
    monkeypatch.setattr(expressions, "DEFERS_ANNOTATIONS", defers)
    source = """
        from typing import Annotated
        from fastmcp import FastMCP

        TEXT = "Early."
        def water(bed: Annotated[str, TEXT]): ...
        TEXT = "In time."
        FastMCP("greenhouse").add_tool(water)
        TEXT = "Late."
    """
    assert views(source)[0]["parameters"][0]["description"] == expected


@pytest.mark.parametrize(
    ("imports", "call", "framework"),
    [
        ("import ollama", "ollama.chat('m', tools=[water])", "ollama"),
        ("import ollama", "client.chat('m', tools=[water])", "ollama"),
        ("import agent_framework", "client.as_agent(tools=water)", "agent-framework"),
        ("import agent_framework_x as x", "x.Client().as_agent(tools=water)", "agent-framework"),
        (
            "from agent_framework.openai import OpenAIChatClient",
            "OpenAIChatClient().as_agent().run('Hello', tools=[water])",
            "agent-framework",
        ),
    ],
)
def test_a_function_is_read_whichever_call_of_its_sdk_takes_it(imports, call, framework):
    source = f"{imports}\ndef water(): {GOOD!r}\ndef ask(client): return {call}"
    assert [(each["framework"], each["unknown"]) for each in views(source)] == [(framework, [])]


def test_an_agent_that_a_client_makes_lends_its_description_to_its_tool():
    source = """
        from agent_framework.openai import OpenAIChatClient

        tool = OpenAIChatClient().as_agent(name="Head Gardener", description="Waters.").as_tool()
    """
    [view] = views(source)
    assert (view["name"], view["description"]) == ("Head_Gardener", "Waters.")


def test_another_objects_as_tool_is_not_langchains():
    assert codes("import langchain_core\ndef make(skill): return skill.as_tool(name='x')") == []


@pytest.mark.parametrize(("entry", "expected"), [("Unit.", ["TD206"]), ("Litre or gallon.", [])])
def test_choices_that_ollama_drops_must_be_in_the_text(entry, expected):
    source = f"""
        import ollama
        from typing import Literal

        def water(unit: Literal["litre", "gallon"]):
            '''{GOOD}

            Args:
                unit: {entry}
            '''

        ollama.chat("gardener", tools=[water])
    """
    assert codes(source) == expected


@pytest.mark.skipif(sys.version_info >= (3, 13), reason="the compiler strips the indentation")
def test_indentation_counts_towards_llama_indexs_limit():
    source = (
        "from llama_index.core.tools import FunctionTool\n"
        f'def water():\n    """{GOOD}\n' + "    Dry.\n" * 120 + '    """\n'
        "tool = FunctionTool.from_defaults(water)"
    )
    assert "TD507" in codes(source)


def test_openais_limits_do_not_hold_for_a_dict_that_goes_to_ollama():
    source = f"""
        import ollama

        function = {{"name": "browser.open", "description": "{GOOD}"}}
        ollama.chat("gardener", tools=[{{"type": "function", "function": function}}])
    """
    assert views(source) and codes(source) == []


def test_a_factory_in_the_place_of_a_list_is_no_tool():
    assert not views("from agno.agent import Agent\ndef choose(): ...\nAgent(tools=choose)")
