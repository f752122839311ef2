"""TD601."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.rules.registry import Context, Noqa, rule


@rule("TD601", "undocumented-result", Noqa.TOOL)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A STATEK tool returns a value and has no ``Returns:``.

    The agent writes code around the result, and the brief listing tells it
    nothing else about it. STATEK reads only the heading ``Returns:``, not
    ``Return:``.

    Bad::

        from statek import tool

        @tool
        def count_orders(**kwargs) -> int:
            """Count the open orders."""

    Good::

        from statek import tool

        @tool
        def count_orders(**kwargs) -> int:
            """Count the open orders.

            Returns:
                int: How many are waiting to ship.
            """
    '''
    if tool.listing and tool.listing.omits_result:
        yield Problem(tool.at, f"{tool.label} does not say what it returns; add 'Returns:'")
