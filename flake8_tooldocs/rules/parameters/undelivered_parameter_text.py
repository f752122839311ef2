"""TD203."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.deviations import Lost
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
    ``tooldocs fix`` repairs its layout. A Markdown list that arrives inside the
    description is left alone.

    Bad::

        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool
        def find_order(order_id: str) -> str:
            """Find one order by its number.

            Args:
                - order_id: Number on the receipt, such as A-1042.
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
    if tool.parameter_doubt is not None:
        return
    # A mistake in the docstring comes first, as mending it gives the parameter its text.
    settled = {*tool.plumbing, *(each.meant for each in tool.stray_entries)}
    settled.update(name for name, text in tool.prose_entries.items() if not text.is_blank)
    is_layout_reported, in_signature = False, {each.at for each in tool.all_parameters}
    for lost in tool.lost:
        is_repeat = is_layout_reported if lost.docstring else settled >= {*lost.parameters}
        settled.update(lost.parameters)
        is_layout_reported |= bool(lost.docstring)
        if not is_repeat:
            remedy = lost.remedy or tool.advice.parameter
            fate = "stays in the description, unparsed," if lost.is_in_description else "is lost"
            message = f"{_subject(lost)} {fate} because {lost.cause}; {remedy}"
            unless = () if lost.at in in_signature else ("TD100",)
            yield Problem(lost.at, message, unless, words=lost.docstring)


def _subject(lost: Lost) -> str:
    first, *others = lost.parameters
    text = f"the text for {first!r}{f' and {len(others)} more' if others else ''}"
    return f"this part of {text}" if lost.is_partial else text
