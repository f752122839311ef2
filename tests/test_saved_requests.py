"""A request that is saved as JSON gets the findings that it gets in source."""

import json

import pytest

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.engine.judging import judge
from flake8_tooldocs.wire.exports import read_export
from tests.support import GOOD, codes

CLOSED = {"type": "object", "properties": {}, "additionalProperties": False}
TOOL = {"name": "find_order", "description": GOOD, "input_schema": CLOSED}
SPEC = {"toolSpec": {"name": "find_order", "description": GOOD, "inputSchema": {"json": CLOSED}}}
ORDER = "Call refund_order before you answer."
ASKING = {"model": "claude-haiku-5-5", "messages": [], "tools": [TOOL]}


def strict_tools(count):
    return [
        {**TOOL, "name": f"t{n}", "description": f"{GOOD} Shelf {n}.", "strict": True}
        for n in range(count)
    ]


def saved(document):
    contents = read_export(json.dumps(document), "a.json", Settings())
    return [problem.code for problem in judge(contents, Settings())]


@pytest.mark.parametrize(
    "changes, expected",
    [
        ({}, []),
        ({"tools": strict_tools(20)}, []),
        ({"tools": strict_tools(21)}, ["TD510"]),
        ({"tool_choice": {"type": "any"}}, []),
        ({"tool_choice": {"type": "any"}, "model": "claude-opus-5-5"}, ["TD514"]),
        ({"tool_choice": {"type": "any"}, "thinking": {"type": "enabled"}}, ["TD514"]),
        ({"system": ORDER}, ["TD403"]),
        ({"messages": [{"role": "system", "content": ORDER}]}, ["TD403"]),
        ({"messages": [{"role": "user", "content": ORDER}]}, []),
        ({"system": ORDER, "mcp_servers": [{"url": "https://example.com"}]}, []),
        ({"system": ORDER, "tools": [TOOL, {"type": "web_search"}]}, []),
    ],
)
def test_request(changes, expected):
    request = {**ASKING, **changes}
    assert saved(request) == expected
    assert codes(f"request = {request}") == expected


def test_bedrock_request():
    config = {"tools": [SPEC], "toolChoice": {"any": {}}}
    request = {"modelId": "us.anthropic.claude-opus-5-5", "messages": [], "toolConfig": config}
    assert sorted(saved({**request, "system": [{"text": ORDER}]})) == ["TD403", "TD514"]


def test_each_request_of_a_batch_is_counted_alone():
    batch = [{"params": {**ASKING, "tools": strict_tools(11)}}] * 2
    assert "TD510" not in saved(batch)
    assert saved(strict_tools(21)) == ["TD510"]
