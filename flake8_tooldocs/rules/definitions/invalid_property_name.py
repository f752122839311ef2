"""TD509."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.rules.names import refusal_of
from flake8_tooldocs.rules.registry import Context, Noqa, rule


@rule("TD509", "invalid-property-name", Noqa.PARAMETER)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A parameter has a name, or an alias, that a vendor refuses.

    One such name fails the whole request. Anthropic allows 64 ASCII letters,
    digits, ``_``, ``-`` and ``.``, also through Bedrock, going by copies of its
    manual and by bug reports. That applies wherever any model may get the tool.
    Gemini's SDK says that ``parameters`` allows only letters, digits and ``_``,
    with no digit first. Fields of nested objects are left alone, and so are
    tools for OpenAI, for which we know of no limit.

    Bad::

        from fastmcp import FastMCP
        from pydantic import Field

        mcp = FastMCP("shop")

        @mcp.tool
        def list_orders(where: str = Field(alias="$filter")) -> str:
            """List the open orders."""

    Good::

        from fastmcp import FastMCP
        from pydantic import Field

        mcp = FastMCP("shop")

        @mcp.tool
        def list_orders(where: str = Field(description="An OData filter.")) -> str:
            """List the open orders. The newest is first. Do not use it for refunds."""
    '''
    names = tool.vendor.property_names
    if not names or tool.listing or tool.parameter_doubt is not None:
        return
    for parameter in tool.parameters:
        if refusal := refusal_of(parameter.name, names):
            yield Problem(parameter.at, f"the parameter name {parameter.name!r} {refusal}")
