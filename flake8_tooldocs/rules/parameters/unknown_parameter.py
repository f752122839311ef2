"""TD202."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.rules.registry import CALLABLES, Context, Noqa, rule


@rule("TD202", "unknown-parameter", Noqa.WORDS, roles=(*CALLABLES, Role.POSSIBLE, Role.UNREAD))
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A docstring entry names no parameter.

    The SDK drops its text, raises, or tells the model of an argument that does
    not exist. Entries for injected and variadic parameters are left alone, as
    are keys that ``**kwargs`` may take, and labels such as ``example:`` in
    another entry's text. ``tooldocs fix`` renames an entry that is only a slip
    of the pen.

    Bad::

        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool
        def find_order(order_id: str) -> str:
            """Find one order by its number.

            Args:
                order: Number on the receipt, such as A-1042.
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
    if tool.parameter_doubt is not None or tool.schema.has_unknown_properties:
        return
    for name, meant, is_certain in tool.stray_entries:
        if name.value in context.settings.injected:
            continue
        remedy = f"did you mean {meant!r}?" if meant else "remove its entry or rename it"
        message = f"{name.value!r} is not a parameter; {remedy}"
        yield Problem(name.at, message, words=name, replacement=meant if is_certain else None)
