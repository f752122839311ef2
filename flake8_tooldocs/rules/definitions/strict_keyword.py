"""TD512."""

from __future__ import annotations

import re
from collections.abc import Iterator

from flake8_tooldocs.model.data import Items, Table
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.vendors import ANTHROPIC, Shape
from flake8_tooldocs.rules.registry import Context, Noqa, rule


@rule("TD512", "strict-keyword", Noqa.REPORTED)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A strict tool uses a keyword that its vendor refuses.

    Anthropic refuses numeric and length bounds, most array bounds, ``oneOf``,
    ``not``, recursion, outside references, objects in an enum, rare formats,
    and patterns with look-around, back-references or word boundaries. Its SDK
    sends ``Field(ge=1)`` all the same.

    OpenAI accepts bounds and recursion. It is quoted as refusing ``allOf``,
    ``not``, ``if``, ``then``, ``else``, ``dependentRequired`` and
    ``dependentSchemas``; we have not confirmed that.

    Bad::

        from anthropic import beta_tool
        from pydantic import Field

        @beta_tool(strict=True)
        def list_orders(limit: int = Field(ge=1)) -> str:
            """List the open orders."""

    Good::

        from anthropic import beta_tool
        from pydantic import Field

        @beta_tool(strict=True)
        def list_orders(limit: int = Field(description="At least 1.")) -> str:
            """List the open orders. The newest is first. Do not use it for refunds."""
    '''
    if not tool.strict:
        return
    vendor = tool.vendor
    for schema in tool.schemas:
        refused = [key for key in schema.table.entries if key in vendor.refused_keywords]
        if vendor.strict_refusal(Shape.RECURSION):
            refused += _beyond_simple_grammar(schema)
        if refused:
            message = (
                f"{vendor.name}'s strict mode refuses {' and '.join(refused)} in {schema.label}"
            )
            yield Problem(schema.at, f"{message}; say it in the description instead")
    if vendor.strict_refusal(Shape.RECURSION) and (recursive := tool.schema.recursion()):
        message = f"{vendor.name}'s strict mode refuses the recursion in {recursive.label}"
        yield Problem(recursive.at, f"{message}; flatten it")


def _beyond_simple_grammar(schema: Schema) -> Iterator[str]:
    table = schema.table
    least, listed = table.entries.get("minItems"), table.entries.get("enum")
    if isinstance(least, int) and least > 1:
        yield "minItems above 1"
    if isinstance(listed, Items) and any(isinstance(v, (Table, Items)) for v in listed.values):
        yield "objects or arrays in an enum"
    if "anyOf" in table.entries and table.entries.keys() & {"type", "properties"}:
        yield "anyOf beside type or properties"
    if not (table.string("$ref") or "#").startswith("#"):
        yield "an outside $ref"
    assert ANTHROPIC.strict_formats
    if (table.string("format") or "date") not in ANTHROPIC.strict_formats.words:
        yield f"the format {table.string('format')!r}"
    if re.search(r"\(\?<?[=!]|\\[1-9bB]", (table.string("pattern") or "").replace("\\\\", "")):
        yield "look-around, a back-reference or a word boundary"
