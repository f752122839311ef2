"""TD203."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.rules.registry import CALLABLES, Context, Noqa, rule


@rule("TD203", "undelivered-parameter-text", Noqa.REPORTED, roles=CALLABLES)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A parameter's text is written, and does not arrive as the framework intends.

    Parsers fail without a sound on bullets, a missing colon, a misplaced blank
    line or a shared entry. Some SDKs ignore ``Annotated[T, "text"]`` or
    ``Field``, and in the MCP SDK ``description=`` hides the whole docstring.
    The message names the cause. An unreadable section is reported once, and
    ``tooldocs fix`` repairs its layout.

    Bad::

        from anthropic import beta_tool

        @beta_tool
        def find_order(order_id: str) -> str:
            """Find one order by its number.

            Args:
                - order_id: Number on the receipt, such as A-1042.
            """

    Good::

        from anthropic import beta_tool

        @beta_tool
        def find_order(order_id: str) -> str:
            """Find one order by its number.

            Use it when the customer asks about a delivery.
            Do not use it for refunds.

            Args:
                order_id: Number on the receipt, such as A-1042.
            """
    '''
    if tool.parameter_doubt is None:
        yield from (problem._replace(unless=("TD100",)) for problem in tool.undelivered)
