"""TD902."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.topics import mentions
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import dropped_section, english_description


@rule("TD902", "no-result", Noqa.TOOL)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''Nothing that is delivered says what the tool returns.

    The model plans its next step around the result. Many SDKs drop a
    ``Returns:`` section, and the message says so when that is the cause.

    Bad::

        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool
        def count_orders() -> int:
            """Count the open orders.

            Returns:
                How many are waiting to ship.
            """

    Good::

        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool
        def count_orders() -> int:
            """Count the open orders.

            Returns how many are waiting to ship. Do not use it for refunds.
            """
    '''
    description = english_description(tool)
    if description and not mentions(description, "result"):
        is_dropped = dropped_section(tool, "return")
        remedy = (
            "its 'Returns:' section is not sent, so say it above"
            if is_dropped
            else "add 'Returns ...'"
        )
        yield Problem(tool.description_at, f"{tool.label} does not say what it returns; {remedy}")
