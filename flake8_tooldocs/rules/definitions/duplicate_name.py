"""TD502."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.rules.registry import Context, Noqa, rule


@rule("TD502", "duplicate-name", Noqa.TOOL)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A name is used twice on one server or in one list.

    A vendor refuses the request, or the server keeps only one of the two.
    Alternatives in ``if``/``else`` and FastMCP's versioned tools are left
    alone. Where two modules register a name on one server, each gets a finding,
    if the same code loads both.

    Bad::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def tag_order() -> str:
            """Tag an order."""

        @mcp.tool(name="tag_order")
        def untag_order() -> str:
            """Remove an order's tag."""

    Good::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def tag_order() -> str:
            """Tag an order. Use it to sort the queue. Do not use it for refunds."""

        @mcp.tool()
        def untag_order() -> str:
            """Remove an order's tag. It is requeued. Do not use it for refunds."""
    '''
    if other := next(context.catalog.earlier_namesakes(tool), None):
        message = f"{tool.label} is already the name of the tool on {other.at.seen_from(tool.at)}"
        yield Problem(tool.at, f"{message}; rename one")
    elif other := context.catalog.neighbours.namesake(tool):
        message = f"{tool.label} is also the name of the tool on {other.at.seen_from(tool.at)}"
        holder = "on the same server" if tool.served else "in the same list"
        yield Problem(tool.at, f"{message}, {holder}; rename one")
    elif at := tool.place.repeated_at:
        yield Problem(at, f"this list holds two tools called {tool.label}; give each its own name")
