"""TD910."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.data import is_known
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.topics import mentions
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import english_description


@rule("TD910", "unstated-no-input", Noqa.TOOL)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A tool with no parameters does not say that it needs no input.

    Some models make up arguments for it.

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
            """List the open orders. It takes no input. Do not use it for refunds."""
    '''
    description, properties = english_description(tool), tool.schema.table.get("properties")
    is_complete = is_known(properties) and tool.parameter_doubt is None and not tool.mishandled
    if (
        description
        and is_complete
        and not tool.parameters
        and not mentions(description, "no input")
    ):
        yield Problem(
            tool.description_at, f"{tool.label} has no parameters; say that it takes no input"
        )
