"""TD507."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.deviations import Ground
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.rules.registry import LISTED, Context, Noqa, rule

_SAID_BETTER_BY: dict[Ground | None, tuple[str, ...]] = {
    Ground.NO_DESCRIPTION: ("TD100",),
    Ground.LONG_DESCRIPTION: ("TD102",),
    Ground.MISSING_ENTRY: ("TD100", "TD2"),
    Ground.STRAY_ENTRY: ("TD202", "TD203"),
    Ground.IGNORED_TEXT: ("TD203",),
    Ground.UNTYPED_PARAMETER: ("TD206",),
    Ground.NAME: ("TD501",),
}


@rule("TD507", "refused-declaration", Noqa.REPORTED, roles=LISTED)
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
    sdk = f"{tool.sdk.title} {tool.sdk.version}".rstrip()
    for at, refused, remedy, ground in tool.refusals:
        # An unknown wrapper may change the parameters, and with them what the SDK refuses.
        if tool.parameter_doubt is None or at == tool.at:
            yield Problem(at, f"{sdk} refuses {refused}; {remedy}", _SAID_BETTER_BY.get(ground, ()))
