"""TD909."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.spelling import words_of
from flake8_tooldocs.prose.topics import mentions
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import english_parameter_texts

_FORMATTED = {"id", "identifier", "date", "time", "datetime", "timestamp", "code", "sku"}
_SHAPES = ("format", "pattern", "enum", "const", "examples")


@rule("TD909", "no-format", Noqa.PARAMETER)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''An identifier, date or code has no format or example.

    The model invents a plausible one. A ``format``, ``pattern``, ``enum`` or
    ``examples`` in the schema is enough.

    Bad::

        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool
        def find_order(order_id: str) -> str:
            """Find one order by its number.

            Args:
                order_id: Number on the receipt.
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
    for parameter, text in english_parameter_texts(tool):
        words, forms = words_of(parameter.name), list(parameter.schema.forms())
        if words == ["code"] or not _FORMATTED.intersection(words[-1:]):
            continue  # By itself, `code` is usually source code.
        is_free_text = any("string" in form.types for form in forms) and all(
            form.table.lacks(key) for form in forms for key in _SHAPES
        )
        if is_free_text and not mentions(text.value, "format"):
            yield Problem(parameter.at, f"{parameter.name!r} has no format or example; add one")
