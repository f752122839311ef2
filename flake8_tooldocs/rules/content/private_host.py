"""TD303."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.hosts import find_private_hosts
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import SENT, about_words


@rule("TD303", "private-host", Noqa.WORDS, roles=SENT)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A tool's text names an internal host or a private address.

    The model cannot reach it and may pass it on. ``example.com``, loopback,
    network ranges, examples and sample arguments are left alone. So is a numeric
    address in a tool that takes one, unless it is a default or a server in use.

    Bad::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders() -> str:
            """List the open orders from orders-db.internal."""

    Good::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders() -> str:
            """List the open orders. The newest is first. Do not use it for refunds."""
    '''
    parameters = {parameter.name for parameter in tool.all_parameters}
    for text, is_sent in tool.written:
        for start, end in find_private_hosts(text.value, parameters):
            message = f"{text.value[start:end]!r} is an internal address; remove it"
            yield about_words(text, start, end, message, is_sent=is_sent)
