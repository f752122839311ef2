"""TD911."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.rules.registry import Context, Noqa, rule

_HINTS = ("readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint")


@rule("TD911", "no-annotations", Noqa.TOOL)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''An MCP tool has no annotations, so clients take it to be destructive.

    Some then ask the user before every call, even of a tool that only reads. A
    title alone says nothing of what the tool does.

    Bad::

        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool
        def list_orders() -> str:
            """List the open orders. The newest is first. Do not use it for refunds."""

    Good::

        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool(annotations={"readOnlyHint": True})
        def list_orders() -> str:
            """List the open orders. The newest is first. Do not use it for refunds."""
    '''
    if tool.served and all(tool.served.hint(name) is None for name in _HINTS):
        message = f"{tool.label} has no hints, so clients take it to be destructive"
        yield Problem(
            tool.at, f"{message}; give it annotations with readOnlyHint or destructiveHint"
        )
