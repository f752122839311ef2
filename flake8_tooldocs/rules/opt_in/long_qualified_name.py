"""TD914."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.vendors import BEDROCK_NAMES
from flake8_tooldocs.rules.registry import Context, Noqa, rule

_LONGEST = BEDROCK_NAMES.length


@rule("TD914", "long-qualified-name", Noqa.TOOL)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''An MCP tool's name passes 64 characters once a client adds its server's.

    Claude Code sends it as ``mcp__SERVER__NAME``, and Bedrock and OpenAI refuse
    a request with a longer name. The user chooses ``SERVER``, most often after
    the server's own name, which is what we count. Where that is unknown, only a
    name that is too long beside any server's is reported.

    Bad::

        from fastmcp import FastMCP

        mcp = FastMCP("shop-and-warehouse")

        @mcp.tool
        def list_open_orders_that_are_waiting_for_delivery() -> str:
            """List the open orders. The newest is first. Do not use it for refunds."""

    Good::

        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool
        def list_open_orders() -> str:
            """List the open orders. The newest is first. Do not use it for refunds."""
    '''
    if not tool.served or not (name := whole(tool.name)):
        return
    server = tool.served.server
    length = len(f"mcp__{server or '?'}__{name}")
    if length > _LONGEST:
        size = f"{length}" if server else f"at least {length}"
        message = f"{tool.label} has {size} characters as mcp__{server or 'SERVER'}__NAME"
        remedy = f"shorten it or the server's name, as some vendors refuse over {_LONGEST}"
        yield Problem(tool.at, f"{message}; {remedy}", unless=("TD501",))
