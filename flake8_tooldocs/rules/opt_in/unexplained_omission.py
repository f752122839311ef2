"""TD906."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.topics import mentions
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import english_parameter_texts


@rule("TD906", "unexplained-omission", Noqa.PARAMETER)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''An optional parameter does not say what happens when it is left out.

    The model then fills it in to be safe. A default other than ``None`` is in
    the schema, and says enough.

    Bad::

        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool
        def list_orders(country: str | None = None) -> str:
            """List the open orders.

            Args:
                country: Where they ship to.
            """

    Good::

        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool
        def list_orders(country: str | None = None) -> str:
            """List the open orders. The newest is first. Do not use it for refunds.

            Args:
                country: Where they ship to. If omitted, every country.
            """
    '''
    for parameter, text in english_parameter_texts(tool):
        is_silent = parameter.schema.table.get("default") is None
        if parameter.required is False and is_silent and not mentions(text.value, "omission"):
            message = f"{parameter.name!r} is optional; say what happens when it is left out"
            yield Problem(parameter.at, message)
