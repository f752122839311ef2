"""TD204."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.data import is_known, plain
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.defaults import find_wrong_default
from flake8_tooldocs.rules.registry import CALLABLES, Context, Noqa, rule
from flake8_tooldocs.rules.texts import about_words, parameter_texts


@rule("TD204", "wrong-default", Noqa.WORDS, roles=CALLABLES)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''The text states a default that differs from the real one.

    The model leaves the argument out and gets something other than it was told.
    A default of ``None``, zero, -1 or the empty string usually stands for a
    value that is chosen later, and is left alone. So is the same amount in
    other units.

    Bad::

        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool
        def list_orders(days: int = 14) -> str:
            """List recent orders.

            Args:
                days: How far to look back. Defaults to 7.
            """

    Good::

        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool
        def list_orders(days: int = 14) -> str:
            """List recent orders. The newest is first. Do not use it for refunds.

            Args:
                days: How far to look back. Defaults to 14.
            """
    '''
    for parameter, text in parameter_texts(tool):
        default = parameter.schema.table.entries.get("default")
        actual = plain(default) if is_known(default) else None
        if not isinstance(actual, bool) and actual in (None, 0, -1, ""):
            continue
        if span := find_wrong_default(text.value, actual, parameter.schema.choices() or ()):
            stated = text.value[slice(*span)]
            message = f"{parameter.name!r} defaults to {actual!r}, not {stated}; correct the text"
            yield about_words(text, *span, message)
