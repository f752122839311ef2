"""TD801."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Failure, Problem
from flake8_tooldocs.rules.registry import Context, Noqa, rule


@rule("TD801", "not-analysed", Noqa.TOOL, subject=Failure)
def check(failure: Failure, context: Context) -> Iterator[Problem]:
    '''A tool could not be analysed.

    It is past one of the documented limits, its docstring crashes the parser
    that its SDK uses, or the plugin failed on it. The message names the limit
    or the line, and a remedy. The tool can still get TD302, and the rest of the
    file is still checked.

    Bad::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool(description="List the open orders. " * 10_000)
        def list_orders() -> str: ...

    Good::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders() -> str:
            """List the open orders. The newest is first. Do not use it for refunds."""
    '''
    yield Problem(failure.at, f"{failure.label} was not checked: {failure.reason}")
