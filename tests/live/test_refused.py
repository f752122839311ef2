"""TD508 on what MCP's clients refuse, by each way in."""

import json
from pathlib import Path

import pytest

from tests.live.listings import DROPPED, REFUSED, TAKEN, holding
from tests.live.support import command, findings, scripted
from tests.support import GOOD, codes

mcp = pytest.importorskip("mcp")
pytestmark = pytest.mark.usefixtures("project")
ENTRIES = {**REFUSED, **DROPPED, **TAKEN}
NAMES = {f"tool_{number}": case for number, case in enumerate(ENTRIES)}
TOOLS = [{**ENTRIES[case], "name": name} for name, case in NAMES.items()]


def reported(*arguments):
    return findings(command("check", "--select=TD508", *arguments))


def test_each_entry_that_a_client_refuses_gets_one_finding():
    target = scripted(*TOOLS)
    live = reported("--server", target)
    assert sorted(NAMES[name] for name, _, _ in live) == sorted([*REFUSED, *DROPPED])
    Path("saved.json").write_text(command("show", "--format=mcp", "--server", target).stdout)
    Path("reply.json").write_text(json.dumps({"jsonrpc": "2.0", "result": {"tools": TOOLS}}))
    assert sorted(row[1] for row in reported("saved.json")) == sorted(row[1] for row in live)
    assert len(reported("reply.json")) == len(live)


@pytest.mark.skipif(not hasattr(mcp.ClientSession, "discover"), reason="needs mcp 2")
def test_newest_revision_takes_any_valid_schema():
    tools = [REFUSED["array output"], {**REFUSED["int in output"], "name": "b"}]
    assert [row[0] for row in reported("--server", scripted(*tools, fault="modern"))] == ["b"]
    Path("a.json").write_text(json.dumps({"resultType": "complete", "tools": tools}))
    assert len(reported("a.json")) == 1


def test_finding_is_kept_when_it_is_placed_in_the_source():
    Path("a.py").write_text(f"import fastmcp\n@fastmcp.FastMCP().tool\ndef a():\n    {GOOD!r}\n")
    assert reported("--server", scripted(REFUSED["quoted hint"]), "a.py") == [("a.py", 3, "TD508")]


@pytest.mark.parametrize(
    "source",
    [
        "mcp.types.Tool(name='a', description={0!r}, inputSchema={1}, outputSchema={2})",
        "mcp.types.Tool(name='a', description={0!r}, input_schema={1}, output_schema={2})",
        "TOOLS = [dict(name='a', description={0!r}, inputSchema={1}, outputSchema={2})]",
        "@fastmcp.FastMCP().tool(output_schema={2})\ndef a():\n    {0!r}",
    ],
)
@pytest.mark.parametrize(
    "output, expected",
    [
        *((REFUSED[case]["outputSchema"], ["TD508"]) for case in ("int in output", "dangling")),
        (TAKEN["references"]["outputSchema"], []),
        ("{**shop.load(), 'title': 'Orders'}", []),
        (None, []),
    ],
)
def test_output_schema_in_source(source, output, expected):
    assert codes("import fastmcp, mcp, shop\n" + source.format(GOOD, holding(), output)) == expected


def test_output_schema_without_a_type_is_refused_unless_the_sdk_adds_one():
    low_level = f"mcp.types.Tool(name='a', description={GOOD!r}, inputSchema={holding()}, %s)"
    decorated = f"@fastmcp.FastMCP().tool(%s)\ndef a():\n    {GOOD!r}"
    for source, expected in ((low_level, ["TD508"]), (decorated, [])):
        assert (
            codes("import fastmcp, mcp\n" + source % "output_schema={'properties': {}}") == expected
        )


@pytest.mark.parametrize(
    "schema, expected", [({"type": "array"}, ["TD505"]), ({**holding(), "anyOf": [{}]}, [])]
)
def test_tool_that_no_model_sees_can_still_spoil_the_listing(schema, expected):
    tool = {"name": "a", "inputSchema": schema, "_meta": {"ui": {"visibility": ["app"]}}}
    assert [row[2] for row in findings(command("check", "--server", scripted(tool)))] == expected
