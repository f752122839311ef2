"""TD907."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.quoting import quote
from flake8_tooldocs.prose.topics import find_implementation_detail
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import about_words, subjects

_OWN_BUSINESS = {"sql", "table", "join", "cache", "database"}


@rule("TD907", "implementation-detail", Noqa.WORDS)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''The description explains how the tool is built.

    Tables, joins, internal classes and caches cost tokens and do not help the
    model to choose or call the tool.

    Bad::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders() -> str:
            """List the open orders from the order_lines table."""

    Good::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders() -> str:
            """List the open orders. The newest is first. Do not use it for refunds."""
    '''
    if isinstance(tool.prose, Text) and not subjects(tool) & _OWN_BUSINESS:
        if detail := find_implementation_detail(tool.prose.value):
            message = f"{quote(detail[0])} is an implementation detail; say what the caller gets"
            yield about_words(tool.prose, *detail.span(), message)
