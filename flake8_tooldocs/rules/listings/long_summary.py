"""TD602."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.rules.registry import Context, Noqa, rule

_LONGEST = 200


@rule("TD602", "long-summary", Noqa.TOOL)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A STATEK tool's first paragraph is too long for the brief listing.

    That paragraph goes into every prompt, for every tool. More than 200
    characters are reported; STATEK's own tools use under 90. Later paragraphs
    are still shown in the detailed listing.

    Bad::

        from statek import tool

        @tool
        def close_day(**kwargs) -> None:
            """Close the till for the day, which counts the cash, compares it with
            the receipts, writes any difference to the ledger, prints a summary for
            the manager and locks the drawer until the next morning's shift begins.
            """

    Good::

        from statek import tool

        @tool
        def close_day(**kwargs) -> None:
            """Close the till for the day.

            It counts the cash, writes any difference to the ledger and locks the
            drawer until the next morning.
            """
    '''
    if tool.listing and (length := len(tool.listing.summary)) > _LONGEST:
        message = f"the first paragraph of {tool.label} has {length} characters"
        yield Problem(
            tool.at, f"{message}; keep it to {_LONGEST} and move the rest below a blank line"
        )
