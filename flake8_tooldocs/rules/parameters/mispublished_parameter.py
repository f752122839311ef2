"""TD206."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.rules.registry import CALLABLES, Context, Noqa, rule


@rule("TD206", "mispublished-parameter", Noqa.PARAMETER, roles=CALLABLES)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''The model is shown a parameter that is not one, or is not shown one that is.

    Several SDKs publish ``self``, ``*args`` or ``**kwargs`` as an ordinary
    argument. Others keep certain names for themselves, so that a parameter such
    as ``files`` in Agno disappears. ``*args`` is left alone where the SDK
    supports it and it is described.

    Bad::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def find_order(**filters: str) -> str:
            """Find one order."""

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
    if tool.parameter_doubt is None:
        yield from tool.mispublished
