"""TD207."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.deviations import Advice
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.rules.registry import Context, Noqa, rule


@rule("TD207", "untyped-parameter", Noqa.PARAMETER)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A parameter is published without a type.

    ``Any``, ``object`` and, in most SDKs, a missing annotation give a property
    with no ``type``, ``enum``, ``const``, reference or combinator. The model
    has to guess whether to send ``5`` or ``"5"``, and OpenAI's strict mode is
    reported to refuse the request. If several types are right, name them in a
    union. A type that we cannot resolve is left alone, and so is a parameter
    for which the SDK makes one up.

    Bad::

        from typing import Any
        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool
        def set_option(value: Any) -> str:
            """Set the shop's delivery option."""

    Good::

        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool
        def set_option(value: int | str) -> str:
            """Set the shop's delivery option.

            It holds for new orders. Do not use it for one order.

            Args:
                value: Days to deliver in, or the name of a carrier.
            """
    '''
    if tool.listing or tool.parameter_doubt is not None:
        return
    # What should not be published at all is TD206's, and what the SDK raises on is TD507's.
    explained = {each.at for each in tool.mishandled} | {each.at for each in tool.refusals}
    # A branch may only constrain a property that another one defines.
    typed = {each.path for each in tool.all_parameters if not each.schema.is_untyped}
    for parameter in tool.all_parameters:
        if parameter.path in typed or parameter.path in tool.plumbing or parameter.at in explained:
            continue
        kind = "parameter" if parameter.owner.table is tool.schema.table else "field"
        is_derived = parameter.owner.table.model or tool.advice.parameter != Advice().parameter
        remedy = "annotate it with the types that it takes" if is_derived else 'add a "type"'
        yield Problem(
            parameter.at, f"{kind} {parameter.name!r} is published with no type; {remedy}"
        )
