"""What becomes of a tool depends on who takes it, and on whether anyone does."""

from pathlib import Path

import pytest

from tests.support import codes, lint_file, tooldocs, views

LOOSE = """
from crewai import Agent
from langchain.agents import AgentExecutor, AgentType, Tool, initialize_agent
from langchain.agents import create_react_agent, create_tool_calling_agent
from langchain.tools import tool

@tool("Tide table")
def tides(port):
    "Look up the tides. They are a week ahead. Do not use it for rivers."
"""
ALL = ["TD501", "TD201", "TD207"]


@pytest.mark.parametrize(
    "taker, expected",
    [
        ("", ALL),
        ("initialize_agent([tides], llm)", []),
        ("initialize_agent([tides], llm, agent=AgentType.ZERO_SHOT_REACT_DESCRIPTION)", []),
        ("initialize_agent([tides], llm, AgentType.OPENAI_FUNCTIONS)", ALL),
        ("initialize_agent(tools=[tides], llm=llm, agent='openai-functions')", ALL),
        ("initialize_agent([tides], llm, 'structured-chat-zero-shot-react-description')", ALL[1:]),
        ("AgentExecutor(agent=create_react_agent(llm, [tides], prompt), tools=[tides])", []),
        ("create_react_agent(llm, [tides], prompt); llm.bind_tools([tides])", ALL),
        ("create_tool_calling_agent(llm, [tides], prompt)", ALL),
        ("Agent(role='Pilot', tools=[tides])", ALL[1:]),
        ("def ask(llm): llm.invoke(f'{tides.name}: {tides.description}')", ALL[1:]),
        ("print(tides.description); llm.bind_tools([tides])", ALL),
        ("from langchain_core.tools import render_text_description as r; r([tides])", ALL[1:]),
    ],
)
def test_a_text_agent_sends_no_name_to_a_vendor_and_no_schema_to_a_model(taker, expected):
    assert codes(LOOSE + taker) == expected


@pytest.mark.parametrize(
    "listed, names",
    [
        ("Tool(name='sea', func=tides, description='Ask.')", ["sea"]),
        ("Tool('sea', tides.run, 'Ask.')", ["sea"]),
        ("Tool(name='sea', func=tides.invoke, description='Ask.'), tides", ["Tide table", "sea"]),
    ],
)
def test_a_tool_that_only_does_the_work_of_another_is_none(listed, names):
    assert [each["name"] for each in views(f"{LOOSE}initialize_agent([{listed}], llm)")] == names


WRITTEN = "[{'name': 'tides', 'description': 'Tides.', 'input_schema': {'type': 'object'}}]"
SENDING = f"import anthropic\nanthropic.Anthropic().messages.create(model='m', tools={WRITTEN})\n"
COPY = f"TOOLS = {WRITTEN}\n"


@pytest.mark.parametrize(
    "files, is_judged",
    [
        ({"old.py": COPY}, False),
        ({"old.py": COPY, "test_old.py": "import old\ndef test(): pass"}, False),
        ({"old.py": COPY, "app.py": "import anthropic"}, True),
        ({"old.py": COPY, "__init__.py": "from .old import TOOLS"}, True),
        ({"old.py": f"{COPY}__all__ = ['TOOLS']"}, True),
        ({"old.py": f"{COPY}post(TOOLS)"}, True),
        ({"old.py": COPY.replace("'tides'", "'winds'")}, True),
        ({"old.py": COPY.replace("input_schema", "inputSchema")}, True),
    ],
)
def test_only_an_abandoned_copy_of_what_is_sent_is_left_alone(project, files, is_judged):
    project({"app.py": SENDING, **files})
    assert bool(lint_file(Path("old.py"))) is is_judged


@pytest.mark.parametrize(
    "taking",
    [
        "from langchain.agents import create_agent\ncreate_agent('m', tools=[Search(depth=2)])",
        "from langchain.agents import initialize_agent\ntools = [Search(), Search()]\n"
        "initialize_agent(tools, m)",
        "from langchain.agents import initialize_agent, load_tools\n"
        "tools = load_tools(['search'])\ninitialize_agent(tools, m)",
        "from langchain_openai import ChatOpenAI\nChatOpenAI().bind_tools([Search()])",
        "from crewai import Agent\ndef make():\n    return Agent(role='r', tools=[Search()])",
        "from google.adk import Agent\nAgent(name='a', tools=[Search])",
    ],
)
def test_a_librarys_tools_are_counted(project, taking):
    project({"app.py": f"from searching import Search\n{taking}\n"})
    done = tooldocs("check", ".")
    assert (done.returncode, done.stdout) == (0, "")
    assert "Others' tools are passed on in 1 place." in done.stderr


def test_a_plots_tools_are_not_counted(project):
    project({"app.py": "from bokeh import Zoom, figure\nfigure(tools=[Zoom()])\n"})
    assert "No tools found." in tooldocs("check", ".").stderr


def test_a_catalogue_of_messages_is_no_request(project):
    source = """
        import json, sys, anthropic
        with open(sys.argv[1]) as file:
            raw = json.load(file)
        tools = {}
        for name, text in raw["tools"].items():
            tools[name] = text
        CATALOGUE = {"messages": {}, "tools": tools}
    """
    project({"app.py": source})
    assert lint_file(Path("app.py")) == []


def test_a_clients_wrapper_for_another_sdk_hides_nothing(project):
    source = """
        from hearth import llm
        from mcp import ClientSession
        class Remote(llm.Tool):
            def __init__(self, name, description):
                self.name, self.description = name, description
        async def offer(session: ClientSession):
            listed = await session.list_tools()
            return llm.Agent(tools=[Remote(each.name, each.description) for each in listed.tools])
    """
    project({"app.py": source})
    assert lint_file(Path("app.py")) == []


def test_the_remedy_for_functions_of_another_sdk_has_them_judged(project):
    source = """
        import hive
        def tides(port: str):
            "Look up the tides."
        hive.Agent(tools=[tides])
    """
    project({"app.py": source})
    assert "tooldocs-functions as MODULE.NAME=langchain" in tooldocs("check", ".").stdout
    judged = tooldocs("check", "--tooldocs-functions=app.tides=langchain", ".").stdout
    assert "TD201" in judged and "TD802" not in judged


def test_what_a_tool_demonstrates_is_no_order():
    source = """
        from langchain.agents import create_agent
        def tides():
            "Look up the tides. It demonstrates how to use get_writer to stream."
        create_agent("m", tools=[tides])
    """
    assert "TD403" not in codes(source)
    assert "TD403" in codes(source.replace("It demonstrates how to", "First"))
