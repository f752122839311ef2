"""TD512."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from flake8_tooldocs.model.data import Items, Table
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.vendors import Evidence, Shape, Source
from flake8_tooldocs.rules.registry import Context, Noqa, rule

_REMEDIES: dict[str | Shape, str] = {
    "oneOf": "use anyOf, which a union without a discriminator gives",
    Shape.UNTYPED: "give it one, as in list[str]",
    Shape.CROWDED_REFERENCE: "move them into the schema that it points to",
    Shape.OUTSIDE_REFERENCE: "copy that schema in",
}


@rule("TD512", "strict-keyword", Noqa.REPORTED)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A strict tool uses a keyword that its vendor refuses.

    Anthropic's manual refuses numeric and length bounds, most array bounds,
    ``oneOf``, ``not``, recursion, outside references, objects in an enum, rare
    formats, and patterns with look-around, back-references or word boundaries.
    Its SDK sends ``Field(ge=1)`` all the same, and types such as ``HttpUrl``,
    ``SecretStr``, ``tuple[int, int]`` or a discriminated union expand to these
    keywords. Bedrock's manual refuses the same numeric and length bounds,
    formats, enums, references and recursion, and ``minItems`` above 1.

    OpenAI accepts bounds and recursion. Copies of its guide refuse ``allOf``,
    ``not``, ``if``, ``then``, ``else``, ``dependentRequired``,
    ``dependentSchemas`` and rare formats, ``uri`` among them. Its SDKs rewrite
    ``oneOf``, and keywords beside a ``$ref``, for the same reason. Users report
    that it refuses ``uniqueItems``, which a ``set`` gives, and a value with no
    type, which a bare ``list`` does. OpenAI Agents' tools are strict by default.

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
    # Without a type, the root is TD505's, a property TD207's and a dict's value TD511's.
    elsewhere = {tool.schema.table}
    for schema in tool.schemas:
        elsewhere.update(each.table for _, each in schema.named())
        elsewhere.update(each.table for each in schema.nested("additionalProperties"))
    for schema in tool.schemas:
        traits = list(_traits(schema))
        if schema.is_untyped and schema.table not in elsewhere:
            traits.append(Shape.UNTYPED)
        refused = {each: source for each in traits if (source := vendor.strict_refusal(each))}
        form, formats = schema.table.string("format"), vendor.strict_formats
        if form and formats and form not in formats.words:
            refused["format"] = formats.source
        if refused:
            yield Problem(schema.at, _message(schema, refused))
    if vendor.strict_refusal(Shape.RECURSION) and (recursive := tool.schema.recursion()):
        message = f"{vendor.name}'s strict mode refuses the recursion in {recursive.label}"
        yield Problem(recursive.at, f"{message}; flatten it")


def _traits(schema: Schema) -> Iterator[str | Shape]:
    table = schema.table
    yield from table.entries
    least, listed = table.entries.get("minItems"), table.entries.get("enum")
    if isinstance(least, int) and least > 1:
        yield Shape.LONG_MINIMUM
    if isinstance(listed, Items) and any(isinstance(v, (Table, Items)) for v in listed.values):
        yield Shape.NESTED_ENUM
    if "anyOf" in table.entries and table.entries.keys() & {"type", "properties"}:
        yield Shape.TYPED_UNION
    if not (table.string("$ref") or "#").startswith("#"):
        yield Shape.OUTSIDE_REFERENCE
    if "$ref" in table.entries and table.entries.keys() - {"$ref", "$defs"} and not table.model:
        yield Shape.CROWDED_REFERENCE
    if re.search(r"\(\?<?[=!]|\\[1-9bB]", (table.string("pattern") or "").replace("\\\\", "")):
        yield Shape.COMPLEX_PATTERN


def _message(schema: Schema, refused: Mapping[str | Shape, Source]) -> str:
    named = {"format": f"the format {schema.table.string('format')!r}"}
    what = [each.value if isinstance(each, Shape) else named.get(each, each) for each in refused]
    source = min(refused.values(), key=lambda each: each.evidence is Evidence.REPORTED)
    remedy = next((_REMEDIES[each] for each in refused if each in _REMEDIES), None)
    if not remedy:
        # A keyword that has no position came with the type.
        written = schema.table.key_positions
        is_implied = not written.keys() >= {each for each in refused if isinstance(each, str)}
        remedy = f"{'use a plainer type, and ' * is_implied}say it in the description instead"
    problem = f"{source.vendor}'s strict mode {source.refuses} {' and '.join(what)}"
    return f"{problem} in {schema.label}; {remedy}"
