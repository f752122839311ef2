"""How tools relate to their handlers, requests and servers."""

from textwrap import dedent, indent

import pytest

from flake8_tooldocs.prose.orders import find_listed, find_orders
from tests.support import GOOD, SECRET, codes, lint, lint_file, write_files


def found(code, source, **options):
    return [each.message for each in lint(source, **options) if each.code == code]


def in_project(root, files, code, **options):
    """Check each file alone, as an editor does."""
    write_files(root, {"pyproject.toml": "", **files})
    findings = ((name, f) for name in files for f in lint_file(root / name, **options))
    return [(name, each.message) for name, each in findings if each.code == code]


SCHEMA = f"""
import json
from elsewhere import forward, log
TOOLS = [{{
    "name": "book",
    "description": {GOOD!r},
    "input_schema": {{"type": "object", "properties": {{"serial": {{"type": "string"}}}}}},
}}]
"""
HANDLERS = {
    "table": """
        def book(KEY): ...
        HANDLERS = {"book": book}
        def answer(block):
            return HANDLERS[block.name](**block.input)
    """,
    "table through a variable": """
        def book(user, KEY=None): ...
        def answer(call, user):
            function = {"book": book}.get(call.function.name)
            args = json.loads(call.function.arguments)
            return function(user, **args)
    """,
    "table of readers": """
        HANDLERS = {"book": lambda given: given["KEY"]}
        def answer(name, arguments):
            return HANDLERS[name](arguments)
    """,
    "if": """
        def answer(name, arguments):
            log.info(f"{name} {arguments}")
            arguments = arguments or {}
            if name == "other":
                return forward(arguments)
            elif name == "book":
                return arguments.get("KEY", 1)
    """,
    "match and a method": """
        class Desk:
            def book(self, args):
                return args["KEY"]
            def answer(self, block):
                match block.name:
                    case "book":
                        return self.book(block.input)
    """,
    "guard": """
        def answer(name, arguments):
            if name != "book":
                raise ValueError(name)
            return arguments["KEY"]
    """,
    "direct call": """
        def book(KEY): ...
        def answer(call):
            return book(**json.loads(call["function"]["arguments"]))
    """,
    "another name for the arguments": """
        def book(KEY): ...
        def answer(call):
            given = json.loads(call.arguments)
            if call.name == "book":
                return book(**given)
    """,
    "a request that holds the arguments": """
        def answer(context, params):
            args = params.arguments or {}
            if params.name == "book":
                return args["KEY"]
    """,
    "registration": """
        forward(name="book", schema=TOOLS[0], handler=lambda args, **more: args.get("KEY"))
    """,
}


@pytest.mark.parametrize("form", HANDLERS)
def test_handler_is_held_to_the_schema(form):
    source = SCHEMA + dedent(HANDLERS[form])
    (message,) = found("TD208", source.replace("KEY", "piano"))
    assert "takes 'piano', not 'serial'" in message
    assert not found("TD208", source.replace("KEY", "serial"))


@pytest.mark.parametrize(
    "body",
    [
        "return takes_any(**arguments)",
        "return wrapped(**arguments)",
        "return book(piano=1, **arguments)",
        "arguments['piano'] = arguments.pop('serial'); return book(**arguments)",
        "arguments = forward(arguments); return book(**arguments)",
        "return book(**{'piano': arguments['serial']})",
        "return globals()[name](**arguments)",
        "return arguments['piano'], list(arguments.values())",
        "given = arguments; return arguments['piano'], given['serial']",
        "given = arguments; given = forward(given); return given['piano']",
        "params = {'piano': 1}; return params['piano']",
        "return arguments['piano'] if 'piano' in arguments else 0",
    ],
)
def test_handler_that_may_be_right_is_left_alone(body):
    source = f"""
        def book(piano): ...
        def takes_any(piano=None, **others): ...
        @forward
        def wrapped(piano): ...
        def answer(name, arguments):
            if name == "book":
                {body}
    """
    assert not found("TD208", SCHEMA + dedent(source))


def test_key_that_is_read_before_the_branch_counts():
    source = """
        def answer(name, arguments):
            serial = arguments["serial"]
            if name == "book":
                return serial, arguments["piano"]
    """
    assert not found("TD208", SCHEMA + dedent(source))


def test_parameter_to_think_in_need_not_be_read():
    source = SCHEMA.replace("serial", "reasoning") + dedent(HANDLERS["if"])
    assert not found("TD208", source.replace("KEY", "limit"))
    assert found("TD208", source.replace("KEY", "reason"))


def test_handler_in_another_file(tmp_path):
    agent = "from schemas import TOOLS\n" + dedent(HANDLERS["table"]).replace("KEY", "piano")
    assert in_project(tmp_path, {"schemas.py": SCHEMA, "agent.py": agent}, "TD208") == [
        (
            "schemas.py",
            "the handler on line 3 of agent.py takes 'piano', not 'serial'; give both one name",
        )
    ]


@pytest.mark.parametrize(
    "declaration",
    [
        "from langchain_core.tools import tool\n@tool(args_schema=Model)\ndef book(KEY): 'Book.'",
        "from anthropic import beta_tool\n@beta_tool(input_schema=Model)\ndef book(KEY): 'Book.'",
        "from haystack.tools import Tool\ndef book(KEY): ...\n"
        "Tool('book', 'Book.', Model.model_json_schema(), book)",
        "import agents, json\ndef book(context, args):\n    given = json.loads(args)\n"
        "    return given['KEY']\nagents.FunctionTool(name='book', description='Book.', "
        "params_json_schema=Model.model_json_schema(), on_invoke_tool=book)",
        "from claude_agent_sdk import tool\n@tool('book', 'Book.', {'serial': str})\n"
        "def book(args): args['KEY']",
    ],
)
def test_function_is_held_to_the_schema_beside_it(declaration):
    source = (
        f"from pydantic import BaseModel\nclass Model(BaseModel):\n    serial: str\n{declaration}"
    )
    assert len(found("TD208", source.replace("KEY", "piano"))) == 1
    assert not found("TD208", source.replace("KEY", "serial"))


FUNCTION = f"def list_orders() -> str:\n    {GOOD!r}\n"
DEFINITION = {"name": "list_orders", "description": GOOD, "parameters": {"type": "object"}}
REQUESTS = {
    "anthropic": f"client.messages.create(system=[{{'text': P}}], tools=[{DEFINITION}])",
    "openai": "messages = [{'role': 'system', 'content': P}]\nmessages.append(client.ask())\n"
    f"client.chat.completions.create(messages=messages, tools=[{{'function': {DEFINITION}}}])",
    "body": f"client.post(json={{'messages': [], 'system': P, 'tools': [{DEFINITION}]}})",
    "bedrock": f"client.converse(system=[{{'text': P}}], "
    f"toolConfig={{'tools': [{{'toolSpec': {DEFINITION}}}]}})",
    "gemini": "from google.genai import types\ntypes.GenerateContentConfig(system_instruction=P, "
    f"tools=[types.Tool(function_declarations=[{DEFINITION}])])",
    "openai-agents": "from agents import Agent, function_tool\n"
    "Agent[int](name='a', instructions=P, tools=[function_tool(list_orders)])",
    "pydantic-ai": "from pydantic_ai import Agent\nagent = Agent('m', system_prompt=P)\n"
    "agent.tool_plain(list_orders)",
    "langchain": "from langchain.agents import create_agent\n"
    "create_agent('m', [list_orders], system_prompt=P)",
    "adk": "from google.adk.agents import LlmAgent as A\nA(instruction=P, tools=[list_orders])",
    "agno": "from agno.agent import Agent\n"
    "Agent(instructions=['Be brief.', P], tools=[list_orders])",
    "strands": "from strands import Agent, tool\nAgent(system_prompt=P, tools=[tool(list_orders)])",
}


@pytest.mark.parametrize("form", REQUESTS)
def test_prompt_is_held_to_the_tools(form):
    source = f"from elsewhere import client\nP = 'Call NAME first.'\n{FUNCTION}{REQUESTS[form]}"
    (message,) = found("TD403", source.replace("NAME", "find_orders"))
    assert message.endswith("has no tool 'find_orders'; did you mean 'list_orders'?")
    assert not found("TD403", source.replace("NAME", "list_orders"))


@pytest.mark.parametrize(
    "arguments, later",
    [
        ("tools=[list_orders, *more]", ""),
        ("tools=[list_orders], **more", ""),
        ("tools=[list_orders], toolsets=more", ""),
        ("tools=[list_orders]", "agent.run_sync('Hello', toolsets=more)"),
        ("tools=[list_orders]", "agent.tool_plain(more)"),
        ("tools=[list_orders]", "@agent.tool_plain\ndef draw_map(): 'Draw.'"),
        ("tools=[list_orders]", "more(agent)"),
        ("", ""),
    ],
)
def test_agent_that_may_have_the_tool_is_left_alone(arguments, later):
    source = f"from elsewhere import more\nfrom pydantic_ai import Agent\n{FUNCTION}"
    source += f"agent = Agent(instructions='Call draw_map.', {arguments})\n{later}"
    assert not found("TD403", source)


def test_agent_that_another_file_adds_to_is_left_alone(tmp_path):
    agent = f"from pydantic_ai import Agent\n{FUNCTION}"
    agent += "agent = Agent(instructions='Call draw_map.', tools=[list_orders])"
    assert len(in_project(tmp_path, {"desk.py": agent}, "TD403")) == 1
    maps = "from desk import agent\n@agent.tool_plain\ndef draw_map(): 'Draw.'"
    assert not in_project(tmp_path, {"desk.py": agent, "maps.py": maps}, "TD403")


def test_missing_tool_is_reported_where_the_text_is(tmp_path):
    files = {
        "prompts.py": "DESK = 'Call draw_map first.'",
        "orders.py": "from agents import function_tool\n@function_tool\n"
        "def refund(): 'Refund. Call check_stock first.'",
        "desk.py": "from agents import Agent\nfrom orders import refund\nfrom prompts import DESK\n"
        "Agent('desk', instructions=DESK, tools=[refund])",
    }
    prompt, description = in_project(tmp_path, files, "TD403")
    assert prompt[0] == "prompts.py" and "line 4 of desk.py has no tool 'draw_map'" in prompt[1]
    assert description[0] == "orders.py" and "has no tool 'check_stock'" in description[1]


def test_field_of_a_result_is_no_tool(tmp_path):
    def reported(prompt, result):
        source = f"from google.adk import Agent\n{FUNCTION}    return {result}\n"
        source += f"Agent(instruction={prompt!r}, tools=[list_orders])"
        return len(in_project(tmp_path, {"desk.py": source}, "TD403"))

    assert reported("Use refund_window to answer.", "{}") == 1
    assert reported("Use refund_window to answer.", "{'refund_window': 7}") == 0
    assert reported("Call refund_window to answer.", "{'refund_window': 7}") == 1


def test_slip_in_a_description_gets_one_code():
    source = f"from google.adk import Agent\n{FUNCTION}def refund(): 'Refund. Call list_order.'\n"
    reported = codes(source + "Agent(tools=[list_orders, refund])")
    assert [code for code in reported if code in ("TD402", "TD403")] == ["TD402"]


@pytest.mark.parametrize(
    "text, names",
    [
        ("Always call `get_map` first.", ["get_map"]),
        ("You must use the weather_report tool.", ["weather_report"]),
        ("Use the `search` tool, then call send_mail(to).", ["search", "send_mail"]),
        ("Do not use it to rebook; use find_trains instead.", ["find_trains"]),
        ("When users ask about trains use the find_trains tool.", ["find_trains"]),
        ("Use get_time, then use search_text(words).", ["get_time", "search_text"]),
        ("Use start_date to filter, then use `search_results` to answer.", []),
        ("Do not call get_map.", []),
        ("Ask the user to run update_db.", []),
        ("The billing agent will call get_invoice.", []),
        ("Use order_id to find it, and use the search tool.", []),
        ("Use the search_results field, or use list_mode=all.", []),
        ("Call client.get_map, or call get_{…} now.", []),
        ("```\ncall get_map\n```", []),
        ("Use get_map if it is available.", []),
    ],
)
def test_orders(text, names):
    assert [order.name for order in find_orders(text)] == names


def test_list_of_tools():
    text = "Tools:\n- get_map: maps\n- **find_train**: trains\n\nFields:\n- send_time: when\n"
    assert [each.name for each in find_listed(text, {"get_map"})] == ["get_map", "find_train"]


APP = "from fastmcp import FastMCP\nmcp = FastMCP('dairy')\n"


def served(name, text=GOOD):
    return f"@mcp.tool()\ndef {name}():\n    {text!r}\n"


def imported(*arguments):
    return "from app import mcp\n" + served(*arguments)


def registered(*arguments):
    return "def register(mcp):\n" + indent(served(*arguments), "    ")


@pytest.mark.parametrize(
    "module, server, is_clash",
    [
        (imported, "import herd, tanks", True),
        (imported, "def main():\n    import herd\n    import tanks", True),
        (imported, "for each in 'herd', 'tanks':\n    __import__(each)", True),
        (imported, "import herd", False),
        (imported, "import sys\nif sys.argv:\n    import herd\nelse:\n    import tanks", False),
        (imported, "def a():\n    import herd\ndef b():\n    import tanks", False),
        (imported, "import herd\nmcp.remove_tool('read')\nimport tanks", False),
        (registered, "import herd, tanks\nherd.register(mcp)\ntanks.register(mcp)", True),
        (registered, "import herd, tanks\nfor each in herd, tanks:\n    each.register(mcp)", True),
        (
            registered,
            "from herd import register as a\nfrom tanks import register as b\n"
            "def setup(s):\n    a(s)\n    b(s)",
            True,
        ),
        (
            registered,
            "import fastmcp, herd, tanks\nherd.register(mcp)\n"
            "other = fastmcp.FastMCP()\ntanks.register(other)",
            False,
        ),
    ],
)
def test_name_on_one_server_in_two_modules(tmp_path, module, server, is_clash):
    files = {"app.py": APP, "herd.py": module("read"), "tanks.py": module("read")}
    files["server.py"] = f"from app import mcp\n{server}"
    reported = [name for name, _ in in_project(tmp_path, files, "TD502")]
    assert reported == (["herd.py", "tanks.py"] if is_clash else [])


def test_one_name_on_two_servers(tmp_path):
    files = {"a.py": APP + served("read"), "b.py": APP + served("read"), "run.py": "import a, b"}
    assert not in_project(tmp_path, files, "TD502")


@pytest.mark.parametrize(
    "text, meant",
    [
        ("Call list_tnaks first.", "list_tanks"),
        ("Call get_tanks first.", "list_tanks"),
        ("Call list_full_tanks first.", "list_tanks"),
        ("Call list_tanks first.", None),
        ("Call dairy_list_tanks first.", None),
        ("Call delete_tanks first.", None),
        ("Call list_cows first.", None),
        ("Use list_tanks_cursor to go on.", None),
    ],
)
def test_pointer_to_a_tool_in_another_file(tmp_path, text, meant):
    tanks = imported("list_tanks") + "    return {'list_tanks_cursor': 1}"
    files = {"app.py": APP, "herd.py": imported("milk", text), "tanks.py": tanks}
    messages = [message.rpartition(" ")[2] for _, message in in_project(tmp_path, files, "TD402")]
    assert messages == ([f"{meant!r}?"] if meant else [])


@pytest.mark.parametrize("module", [imported, registered])
def test_server_is_counted_across_its_files(tmp_path, module):
    files = {"app.py": APP, "herd.py": module("milk"), "tanks.py": module("stir")}
    files["server.py"] = (
        "import herd, tanks\nfrom app import mcp\nherd.register(mcp)\ntanks.register(mcp)"
    )
    ((_, message),) = in_project(tmp_path, files, "TD912", select=["TD912"], max_tools=1)
    assert "has 2 tools, over 1" in message
    assert not in_project(tmp_path, files, "TD912", select=["TD912"], max_tools=2)


@pytest.mark.parametrize(
    "server",
    [
        "from fastmcp import FastMCP\nFastMCP('dairy', instructions=TEXT)",
        "from mcp.server.lowlevel import Server\nServer('dairy', instructions=TEXT)",
        "import fastmcp\nclass Dairy(fastmcp.FastMCP): ...\nDairy(instructions=TEXT)",
    ],
)
def test_instructions_get_the_content_rules(tmp_path, server):
    text = f"TEXT = 'TODO: log in at db.corp.internal with {SECRET}'"
    files = {"texts.py": text, "app.py": f"from texts import TEXT\n{server}"}
    write_files(tmp_path, {"pyproject.toml": "", **files})
    findings = lint_file(tmp_path / "texts.py")
    assert sorted(each.code for each in findings) == ["TD301", "TD302", "TD303"]
    assert SECRET not in str(findings) and not lint_file(tmp_path / "app.py")


def strict_tools(count, annotation="int"):
    each = "@beta_tool(strict=True)\ndef t{}(a: {}): 'Tag.'\n"
    return "from anthropic import beta_tool\n" + "".join(
        each.format(n, annotation) for n in range(count)
    )


@pytest.mark.parametrize(
    "most, annotation, counted",
    [(20, "int", "21 strict tools"), (16, "int | None", "17 parameters with a union type")],
)
def test_count_of_imported_tools(tmp_path, most, annotation, counted):
    def messages(count):
        listed = ", ".join(f"tags.t{n}" for n in range(count))
        request = f"import tags\ndef ask(client):\n    client.messages.create(tools=[{listed}])"
        files = {"tags.py": strict_tools(count, annotation), "ask.py": request}
        return in_project(tmp_path, files, "TD510")

    ((name, message),) = messages(most + 1)
    assert name == "ask.py" and counted in message
    assert not messages(most)


def nested(levels):
    schema = {"type": "string"}
    for _ in range(levels):
        schema = closed(schema)
    return schema


def closed(inner):
    fields = {"properties": {"a": inner}, "required": ["a"], "additionalProperties": False}
    return {"type": "object", **fields}


def choices(count, width=1):
    return closed({"type": "string", "enum": [str(n).zfill(width) for n in range(count)]})


@pytest.mark.parametrize(
    "within, past, counted",
    [
        (nested(10), nested(11), "11 levels"),
        (choices(1000), choices(1001), "1,001 enum values"),
        (choices(250, 61), choices(251, 60), "15,060 characters in one enum"),
    ],
)
def test_counts_in_a_strict_schema(within, past, counted):
    def messages(schema, strict=True):
        function = {"name": "tag", "description": GOOD, "strict": strict, "parameters": schema}
        return found("TD510", f"tools = [{{'type': 'function', 'function': {function}}}]")

    assert counted in messages(past)[0]
    assert not messages(within) and not messages(past, strict=False)
