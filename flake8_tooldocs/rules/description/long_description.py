"""TD102."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.quoting import count
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import description_length


@rule("TD102", "long-description", Noqa.TOOL)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''The description is too long.

    It is sent with every request, and some clients cut it without warning:
    Claude Code did so at 2,048 characters, and from 2.1.296 does at 4,096, or
    at 16,384 under tool search, going by copies of its manual. Source
    indentation is not counted. The threshold is ``tooldocs-max-length``.

    Bad::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")
        MANUAL = "Orders pass through many stages. " * 50

        @mcp.tool(description=MANUAL)
        def find_order() -> str: ...

    Good::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def find_order(order_id: str) -> str:
            """Find one order by its number.

            Use it when the customer asks about a delivery.
            Do not use it for refunds.

            Args:
                order_id: Number on the receipt, such as A-1042.
            """
    '''
    most = context.settings.max_length
    if (length := description_length(tool)) > most:
        message = f"{tool.label} is described in {count(length, 'character')}"
        yield Problem(tool.description_at, f"{message}; cut it to {most:,} or fewer")
