"""TD903."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.topics import mentions
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import english_description


@rule("TD903", "no-limit", Noqa.TOOL)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''Nothing states a limit of the tool.

    The model assumes that a tool does all that its name suggests, and that its
    result is complete.

    Bad::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders() -> str:
            """List the open orders."""

    Good::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders() -> str:
            """List the open orders. It shows at most 50. Do not use it for refunds."""
    '''
    description = english_description(tool)
    if description and not mentions(description, "limit"):
        yield Problem(
            tool.description_at, f"{tool.label} states no limit; say what it does not do or return"
        )
