"""Every shape in which a vendor takes tools is read, in source and in saved JSON."""

import json

import pytest

from flake8_tooldocs import check_tool
from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.engine.judging import judge
from flake8_tooldocs.wire.exports import NotAnExport, decode_export, read_export
from tests.support import GOOD, SECRET, codes

SCHEMA = {"type": "object", "properties": {}}
BARE = {"name": "a b", "description": GOOD}
ANTHROPIC = {**BARE, "input_schema": SCHEMA}
MCP = {**BARE, "inputSchema": SCHEMA}
FUNCTION = {**BARE, "parameters": SCHEMA}
# Each takes more keys for the tool itself, and gives one item of a list of tools.
SHAPES = {
    "anthropic": lambda **more: {**ANTHROPIC, **more},
    "mcp": lambda **more: {**MCP, **more},
    "chat": lambda **more: {"type": "function", "function": {**FUNCTION, **more}},
    "chat, bare": lambda **more: {"type": "function", "function": {**BARE, **more}},
    "chat, custom": lambda **more: {"type": "custom", "custom": {**BARE, **more}},
    "responses": lambda **more: {"type": "function", **FUNCTION, **more},
    "responses, null": lambda **more: {"type": "function", **BARE, "parameters": None, **more},
    "responses, custom": lambda **more: {"type": "custom", **BARE, **more},
    "gemini": lambda **more: {"functionDeclarations": [{**FUNCTION, **more}]},
    "gemini, bare": lambda **more: {"function_declarations": [{**BARE, **more}]},
    "gemini, json": lambda **more: {
        "functionDeclarations": [{**BARE, "parametersJsonSchema": SCHEMA, **more}]
    },
    "bedrock": lambda **more: {"toolSpec": {**BARE, "inputSchema": {"json": SCHEMA}, **more}},
}


def read(saved):
    text = saved if isinstance(saved, str) else json.dumps(saved)
    return read_export(decode_export(text.encode()), "saved.json", Settings())


def found(saved):
    return [(each.code, each.at.line) for each in judge(read(saved), Settings())]


def saved_codes(saved):
    return [code for code, _ in found(saved)]


def reply(**result):
    return json.dumps({"jsonrpc": "2.0", "id": 1, "result": result})


@pytest.mark.parametrize("key", [None, "unheard_of", "config", "endpoint", "body"])
@pytest.mark.parametrize("shape", SHAPES)
def test_no_key_hides_a_listed_tool(shape, key):
    item = SHAPES[shape](**({key: {"on": True}} if key else {}))
    assert codes(f"client.create(messages=[], tools=[{item!r}])") == ["TD501"]
    assert saved_codes([item]) == saved_codes({"tools": [item]}) == ["TD501"]
    if not shape.startswith("gemini"):
        assert [finding.code for finding in check_tool(item)] == ["TD501"]


def test_no_key_hides_a_tool_that_lacks_a_description_or_a_literal_schema():
    source = """
        from elsewhere import SCHEMA
        tools = [
            {"name": "a", "input_schema": {"type": "object"}, "unheard_of": 1},
            {"name": "b", "description": "", "input_schema": SCHEMA, "unheard_of": 1},
            {"name": "c", "description": "", "unheard_of": 1},
        ]
        client.messages.create(tools=tools)
    """
    assert codes(source) == ["TD100", "TD100", "TD802", "TD100"]


@pytest.mark.parametrize(
    "source",
    [
        'tools = [{"name": "a b", "description": "Formats code.", "version": "1"}]',
        'PRESETS = {"custom": {"name": "My own", "description": "Set each tool by hand."}}',
        'node = {"type": "function", "name": "a b", "description": "Adds.", "line": 3}',
        'theme = {"type": "custom", "name": "a b", "description": "Dark.", "format": "css"}',
    ],
)
def test_look_alikes(source):
    assert codes(source) == []


@pytest.mark.parametrize("key", ["session", "body", "config", "params", "setup"])
def test_tools_under_a_wrapper(key):
    assert saved_codes({"type": "any.event", key: {"tools": [ANTHROPIC]}}) == ["TD501"]


@pytest.mark.parametrize(
    "definition",
    [
        "{'type': 'function', 'name': 'a', 'description': 'TODO: tag', 'parameters': S, 'new': 1}",
        "{'type': 'function', 'function': {'name': 'a', 'description': 'TODO: tag', 'new': 1}}",
    ],
)
def test_no_key_hides_a_tagged_tool_outside_a_list(definition):
    assert "TD301" in codes(f"from elsewhere import S\nTAG = {definition}")


def test_a_tool_among_mcp_tools_needs_a_schema_too():
    bare = {"name": "tag", "description": "Tag it. It is kept. Do not use it for refunds."}
    assert saved_codes({"tools": [bare, {**MCP, "name": "find"}]}) == ["TD505"]
    assert saved_codes({"tools": [bare, {**FUNCTION, "name": "find"}]}) == []


def test_a_dump_with_null_for_the_other_schema():
    dump = {**BARE, "parameters": None, "parameters_json_schema": {"type": "array"}}
    assert saved_codes({"function_declarations": [dump]}) == ["TD501", "TD505"]


def test_a_secret_in_input_examples():
    tool = {**ANTHROPIC, "name": "a", "input_examples": [{"key": SECRET}]}
    assert codes(f"tools = [{tool!r}]") == saved_codes([tool]) == ["TD302"]


def test_a_namespace_has_text_of_its_own():
    space = {"type": "namespace", "name": "crm", "description": f"Use {SECRET}.", "tools": []}
    assert saved_codes([space]) == ["TD302"]
    assert codes(f"tools = [{space!r}]") == ["TD302"]


def test_instructions_of_a_server_but_not_of_a_request():
    greeting = reply(serverInfo={"name": "shop"}, instructions="TODO: write this.")
    listing = reply(tools=[{**MCP, "name": "a"}])
    assert found(f"{greeting}\n{listing}\n") == [("TD301", 1)]
    assert read(f"{greeting}\n{listing}").tools[0][0].served.server == "shop"
    request = {"instructions": "TODO: write this.", "tools": [{**FUNCTION, "name": "a"}]}
    assert found(request) == []


def test_a_listing_that_stops_short_gets_a_notice():
    first, last = reply(tools=[MCP], nextCursor="2"), reply(tools=[], nextCursor=None)
    [notice] = read(first).notices
    assert "nextCursor" in notice
    assert read(f"{first}\n{last}").notices == []


def test_an_empty_listing_is_no_error():
    assert read(reply(tools=[])).notices == ["it lists no tools"]
    with pytest.raises(NotAnExport, match="no tools found"):
        read(reply(prompts=[]))


def test_pages_are_one_list_and_requests_are_not():
    tool = {**MCP, "name": "a"}
    assert found(f"{reply(tools=[tool], nextCursor='2')}\n{reply(tools=[tool])}") == [("TD502", 2)]
    line = json.dumps({"custom_id": "1", "body": {"tools": [{**ANTHROPIC, "name": "a"}]}})
    assert found(f"{line}\n{line}") == []


def test_a_long_message_beside_the_tools_is_no_failure():
    call = json.dumps({"method": "tools/call", "params": {"name": "a", "text": "x" * 60_000}})
    assert found(f"{reply(tools=[MCP])}\n{call}") == [("TD501", 1)]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_server_sent_events_keep_their_lines_and_columns(end):
    head, tail = reply(tools=[MCP]).split("[", 1)
    lines = [
        *("\ufeffHTTP/1.1 200 OK", "content-type: text/event-stream", ""),
        *(": ping", "", "event: endpoint", "data: /messages?id=1", ""),
        *("event: message", f"data: {head}[", f"data:{tail}", ""),
        *("data: [DONE]", ""),
    ]
    [problem] = judge(read(end.join(lines)), Settings())
    assert (problem.code, *problem.at.start) == ("TD501", 11, len("data:"))


@pytest.mark.parametrize("prefix, gap", [("", "\n\n"), ("data: ", "\n\n")])
def test_a_broken_line_is_named(prefix, gap):
    with pytest.raises(NotAnExport, match="not valid JSON: .* at line 3,"):
        read(f"{prefix}{reply(tools=[MCP])}{gap}{prefix}{{oops")
