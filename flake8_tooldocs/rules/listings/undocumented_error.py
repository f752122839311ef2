"""TD606."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.rules.registry import Context, Noqa, rule


@rule("TD606", "undocumented-error", Noqa.TOOL)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A STATEK tool raises and has no ``Raises:``.

    The agent's code cannot handle an error that it was not told of. Only the
    tool's own ``raise`` statements count, and not those inside a ``try`` that
    has handlers.

    Bad::

        from statek import tool

        @tool
        def close_day(**kwargs) -> None:
            """Close the till for the day."""
            raise ValueError("the drawer is open")

    Good::

        from statek import tool

        @tool
        def close_day(**kwargs) -> None:
            """Close the till for the day.

            Raises:
                ValueError: The drawer is open.
            """
            raise ValueError("the drawer is open")
    '''
    if tool.listing and tool.listing.omits_errors:
        yield Problem(tool.at, f"{tool.label} raises and does not say so; add 'Raises:'")
