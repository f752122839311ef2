"""TD913."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.vendors import Shape
from flake8_tooldocs.rules.registry import Context, Noqa, rule


@rule("TD913", "null-default", Noqa.PARAMETER)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A parameter's default is ``None``, and its type does not allow that.

    The schema then says ``"type": "string", "default": null``. A model or a
    client that fills in the default has its call refused. SDKs that do not send
    the default are left alone, as is FastMCP from 4.2.10.

    Bad::

        from mcp.server.fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool()
        def list_orders(town: str = None) -> str:
            """List the open orders."""

    Good::

        from mcp.server.fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool()
        def list_orders(town: str | None = None) -> str:
            """List the open orders. The newest is first. Do not use it for refunds.

            Args:
                town: Where they go. Leave it out for all towns.
            """
    '''
    # Where every property is required, the SDK takes these defaults out.
    is_required = tool.strict and tool.vendor.strict_refusal(Shape.OPTIONAL_PROPERTY)
    if is_required or not tool.sdk.sends_defaults or tool.parameter_doubt is not None:
        return
    for parameter in tool.all_parameters:
        if parameter.schema.has_refused_null_default:
            message = f"{parameter.name!r} defaults to null, which its type excludes"
            yield Problem(parameter.at, f"{message}; allow None in the type, or change the default")
