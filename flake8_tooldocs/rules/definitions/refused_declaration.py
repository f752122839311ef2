"""TD507."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.rules.registry import Context, Noqa, rule


@rule("TD507", "refused-declaration", Noqa.REPORTED)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''The SDK raises on this declaration.

    The server fails at import, or on its first request. The message gives the
    cause and the remedy for that SDK. A refusal that another code explains,
    such as a missing docstring, gets only that code.

    Bad::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool
        def list_orders() -> str:
            """List the open orders."""

    Good::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders() -> str:
            """List the open orders. The newest is first. Do not use it for refunds."""
    '''
    # An unknown wrapper may change the parameters, and with them what the SDK refuses.
    yield from (p for p in tool.refusals if tool.parameter_doubt is None or p.at == tool.at)
