"""TD506."""

from __future__ import annotations

import re
from collections.abc import Iterator

from flake8_tooldocs.model.data import Items, Origin, Value, is_known, plain
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.vendors import GEMINI
from flake8_tooldocs.rules.conformance import misfit, number_at
from flake8_tooldocs.rules.registry import Context, Noqa, rule

_SIZES = (("minLength", "maxLength"), ("minItems", "maxItems"), ("minProperties", "maxProperties"))
_NO_VALUE_OF_TYPE = "its enum has no value of its type"
_UNCONSTRAINED = {"type", "description", "properties", "required"}
_KINDS: dict[str, type | tuple[type, ...]] = {
    "string": str,
    "integer": (int, float),
    "number": (int, float),
    "boolean": bool,
}


@rule("TD506", "unsatisfiable", Noqa.PARAMETER)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''No value meets a parameter's constraints, or its own default or example does not.

    Every call that uses the parameter fails validation, or the model copies a
    default that is not allowed. Some SDKs publish a parameter with no annotation
    as a string, whatever its default is. Anthropic refuses a request if one of
    ``input_examples`` does not fit the schema, going by copies of its manual.
    That finding, and so its noqa, is on the tool's own line.

    A default of ``None`` is left alone, as are the quoted numbers of a Gemini
    enum, which holds only strings, and an empty enum in source, which code may
    fill. Patterns and formats are not tried.

    Bad::

        from pydantic import Field
        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders(limit: int = Field(100, le=50)) -> str:
            """List the open orders."""

    Good::

        from pydantic import Field
        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders(
            limit: int = Field(20, le=50, description="Most orders to list."),
        ) -> str:
            """List the open orders. The newest is first. Do not use it for refunds."""
    '''
    for schema in tool.schemas:
        if schema.table.entries.keys() <= _UNCONSTRAINED:
            continue
        if tool.vendor.name == GEMINI.name or schema.table.string("format") == "enum":
            schema = _with_enum_unquoted(schema)
        if flaw := _contradiction(schema):
            is_sdks_type = flaw == _NO_VALUE_OF_TYPE and schema.table.origin == Origin()
            remedy = "use Literal, or strings as values" if is_sdks_type else "correct one of them"
            yield Problem(schema.at, f"no value fits {schema.label}: {flaw}; {remedy}")
        elif (default := schema.table.entries.get("default")) is not None:
            found = misfit(default, schema)
            if found and (tool.sdk.sends_defaults or not found.is_of_type):
                remedy = "change one of them"
                if found.is_of_type and not misfit(_unquoted(default), schema):
                    remedy = "write it without quotes"
                elif _is_wrapped(default, schema):
                    remedy = "write it without brackets"
                elif found.is_of_type and tool.advice.description is None:
                    remedy = "annotate it with the default's type"
                yield Problem(schema.at, f"the default of {schema.label} is {found.flaw}; {remedy}")
    yield from _bad_examples(tool) if tool.parameter_doubt is None else ()


def _is_wrapped(default: Value, schema: Schema) -> bool:
    values = default.values if isinstance(default, Items) else []
    return len(values) == 1 and not misfit(values[0], schema)


def _bad_examples(tool: Tool) -> Iterator[Problem]:
    examples = dict(tool.other_values).get("input_examples")
    for number, example in enumerate(examples.values if isinstance(examples, Items) else (), 1):
        if found := misfit(example, tool.schema):
            where = f"entry {number} of input_examples"
            subject = f"{found.schema.label} in {where}" if found.schema.path else where
            # Not on the example's line, which `--show-source` would print with any secret in it.
            yield Problem(tool.at, f"{subject} is {found.flaw}; correct the example")


def _with_enum_unquoted(schema: Schema) -> Schema:
    listed = schema.table.entries.get("enum")
    if not isinstance(listed, Items) or _KINDS.get("".join(schema.types), str) is str:
        return schema
    unquoted = Items(listed.at, [*map(_unquoted, listed.values)], listed.rest)
    default = _unquoted(schema.table.entries.get("default"))
    return schema._replace(table=schema.table.updated({"enum": unquoted, "default": default}))


def _unquoted(value: Value) -> Value:
    if not isinstance(value, Text):
        return value
    if re.fullmatch(r"-?\d+(?:\.\d+)?", value.value):
        return float(value.value)
    return {"true": True, "false": False}.get(value.value.lower(), value)


def _contradiction(schema: Schema) -> str | None:
    ranges = [
        (low, high)
        for low in ("minimum", "exclusiveMinimum")
        for high in ("maximum", "exclusiveMaximum")
    ]
    for lower, upper in (*ranges, *_SIZES):
        low, high = number_at(schema, lower), number_at(schema, upper)
        if low is not None and high is not None:
            if low > high or (low == high and "exclusive" in lower + upper):
                return f"{lower} is {low} and {upper} is {high}"
    listed = schema.table.entries.get("enum")
    if isinstance(listed, Items) and is_known(listed):
        kind = _KINDS.get(schema.types[0], object) if len(schema.types) == 1 else object
        if not any(isinstance(plain(value), kind) for value in listed.values):
            return _NO_VALUE_OF_TYPE
    return None
