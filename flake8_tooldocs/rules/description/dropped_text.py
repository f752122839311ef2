"""TD103."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.notes import is_for_developers
from flake8_tooldocs.prose.quoting import quote
from flake8_tooldocs.rules.registry import Context, Noqa, rule


@rule("TD103", "dropped-text", Noqa.WORDS)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''Prose is written, and this framework never sends it.

    Most SDKs that parse a docstring keep only the text above its first section.
    Some also stop at a note or at any indented block. ``Returns:``,
    ``Raises:``, ``Yields:`` and examples are not reported, nor is a passage
    that is addressed to developers, or a docstring that ``description=``
    replaces. ``tooldocs show`` prints all that is dropped.

    Bad::

        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool
        def find_order(order_id: str) -> str:
            """Find one order by its number.

            Args:
                order_id: Number on the receipt, such as A-1042.

            Do not use it for refunds.
            """

    Good::

        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool
        def find_order(order_id: str) -> str:
            """Find one order by its number.

            Use it when the customer asks about a delivery.
            Do not use it for refunds.

            Args:
                order_id: Number on the receipt, such as A-1042.
            """
    '''
    is_reported = False
    for text, _, is_prose in tool.dropped:
        if not is_prose or is_for_developers(text.value):
            is_reported = False
        elif not is_reported:  # Neighbouring blocks are dropped for one reason.
            is_reported = True
            message = f"{quote(text.value)} is never sent to the model; {tool.advice.prose}"
            yield Problem(text.at, message, words=text)
