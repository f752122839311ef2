"""TD913."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.schema import COMBINATORS, Schema
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.vendors import Shape
from flake8_tooldocs.rules.registry import Context, Noqa, rule


@rule("TD913", "null-default", Noqa.PARAMETER)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A parameter's default is ``None``, and its type does not allow that.

    The schema then says ``"type": "string", "default": null``. A model or a
    client that fills in the default has its call refused. SDKs that do not send
    the default are left alone.

    Bad::

        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool
        def list_orders(town: str = None) -> str:
            """List the open orders."""

    Good::

        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool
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
        entries = parameter.schema.table.entries
        if "default" in entries and entries["default"] is None and _excludes_null(parameter.schema):
            message = f"{parameter.name!r} defaults to null, which its type excludes"
            yield Problem(parameter.at, f"{message}; allow None in the type, or change the default")


def _excludes_null(schema: Schema) -> bool:
    for form in schema.forms():
        table = form.table
        leads_on = form.referent or not table.entries.keys().isdisjoint(COMBINATORS)
        is_open = table.rest is not None or table.get("nullable") not in (None, False)
        choices = form.choices()
        is_closed = form.types or leads_on or choices and None not in choices
        if is_open or "null" in form.types or not is_closed:
            return False
    return True
