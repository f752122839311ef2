"""TD508."""

from __future__ import annotations

import json
from collections.abc import Iterator

from flake8_tooldocs.model.data import Items, Origin, Table, Value
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.headers import invalid_headers
from flake8_tooldocs.model.metaschema import EARLIER_KINDS, KINDS, TYPES, Kind
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.schema import Schema, in_camel_case
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.vendors import GEMINI, Allowed
from flake8_tooldocs.prose.quoting import quote
from flake8_tooldocs.prose.spelling import close_matches
from flake8_tooldocs.rules.clients import output_schema, refused_by_clients
from flake8_tooldocs.rules.registry import LISTED, Context, Noqa, rule

_MEANT = {
    "string": "str text date datetime date-time uuid enum",
    "integer": "int int32 int64 long",
    "number": "float double decimal numeric",
    "boolean": "bool",
    "array": "list tuple set",
    "object": "dict map json",
    "null": "none",
}
_IN_GEMINI = {
    "const": 'use an "enum" of one value',
    "oneOf": 'use "anyOf"',
    "examples": 'use "example"',
    "exclusiveMinimum": 'use "minimum"',
    "exclusiveMaximum": 'use "maximum"',
}


@rule("TD508", "invalid-schema", Noqa.REPORTED, roles=LISTED)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    """A hand-written schema or definition is not valid.

    Anthropic refuses the whole request and Claude Code drops the tool, going by
    copies of its manual, and VS Code's source raises. The usual causes are
    Python's names for types, ``"required": true`` inside a property, and a
    string where a list or a schema belongs. The standard is JSON Schema
    2020-12, or the earlier draft that ``$schema`` names. Keywords that it does
    not define are allowed. A ``required`` beside the schema, and not in it,
    leaves every parameter optional.

    MCP's official clients refuse a whole listing for one tool with a key of the
    wrong type, such as a hint that is a string, with ``true`` for a property's
    schema, or with an ``outputSchema`` that is not a valid schema of an object.
    A server that speaks only revision 2026-07-28 may use any valid schema. From
    that revision, clients drop a tool with an invalid ``x-mcp-header``.

    Gemini's ``parameters`` is not JSON Schema. Its SDK was seen to raise on any
    keyword outside a subset, such as ``const``, ``oneOf`` or ``$ref``, on a
    list of types, and on an enum of anything but strings.
    ``parameters_json_schema`` takes all of these.

    Bad::

        TOOL = {
            "name": "list_orders",
            "description": "List the open orders.",
            "inputSchema": {
                "type": "object",
                "properties": {"limit": {"type": "int", "required": True}},
            },
        }

    Good::

        TOOL = {
            "name": "list_orders",
            "description": "List the open orders. The newest is first. "
            "Do not use it for refunds.",
            "inputSchema": {
                "type": "object",
                "properties": {
                    "limit": {"type": "integer", "description": "Most to list."},
                },
                "required": ["limit"],
            },
        }
    """
    if not tool.vendor.gets_schema:
        return
    yield from _invalid(tool, tool.schema)
    for at, label, remedy in invalid_headers(tool.schema) if tool.served else ():
        flaw = f"{label} has an invalid x-mcp-header, so MCP clients drop the tool; {remedy}"
        yield Problem(at, flaw, unless=("TD507",))
    if not (written := tool.definition):
        return
    required, root = written.entries.get("required"), tool.schema.table
    is_misplaced = "properties" in root.entries and root.lacks("required")
    if isinstance(required, Items) and required.values and is_misplaced:
        message = '"required" stands beside the schema, where it has no effect; move it inside'
        yield Problem(written.position_of("required"), message)
    if tool.served:
        for at, flaw in refused_by_clients(written, tool.served.is_modern):
            yield Problem(at, flaw, unless=("TD507",))
        if output := output_schema(written):
            yield from _invalid(tool, output)


def _invalid(tool: Tool, top: Schema) -> Iterator[Problem]:
    pending, seen = [top], set()
    while pending:
        schema = pending.pop()
        is_derived = schema.table.model or (schema.path and schema.table.origin == Origin())
        if schema.table in seen or is_derived:  # That is not the author's to correct.
            continue
        seen.add(schema.table)
        for keyword, value in schema.table.entries.items():
            at = schema.table.key_positions.get(keyword, schema.at)
            if flaw := _flaw(tool, schema, keyword):
                yield Problem(at, flaw)
                continue
            kind = KINDS.get(in_camel_case(keyword) if tool.vendor.keywords else keyword)
            for inner, inner_at, path in _inside(schema, keyword, kind, at):
                if isinstance(inner, Table):
                    pending.append(Schema(inner, schema.root, inner_at, path))
                elif not Kind.SCHEMA.admits(inner):
                    yield Problem(inner_at, _not_a_schema(inner, keyword, path))


def _inside(
    schema: Schema, keyword: str, kind: Kind | None, at: Position
) -> Iterator[tuple[Value, Position, str]]:
    """Yield what stands where a schema should, with its position and its path."""
    value = schema.table.entries[keyword]
    path = f"{schema.path}[]" if keyword in ("items", "prefixItems") else schema.path
    if kind is Kind.NAMED_SCHEMAS and isinstance(value, Table):
        for name, inner in value.entries.items():
            yield inner, value.position_of(name), f"{path}.{name}" if path else name
    elif kind in (Kind.SCHEMA, Kind.SCHEMAS) and isinstance(value, (Table, Items)):
        yield from ((inner, at, path) for inner in getattr(value, "values", [value]))


def _flaw(tool: Tool, schema: Schema, keyword: str) -> str | None:
    value, subset = schema.table.entries[keyword], tool.vendor.keywords
    if value is None and (subset or schema.table.rest is not None):
        return None  # Gemini's SDK leaves it out. Beside unknown entries, it marks an absent one.
    if subset:
        if refused := _outside_subset(subset, keyword, value):
            where = f"{subset.source.vendor} {subset.source.refuses} {refused[0]} in {schema.label}"
            return f"{where}; {refused[1]}, or pass the schema as parameters_json_schema"
        keyword = in_camel_case(keyword)
    kind = KINDS.get(keyword)
    if kind is None or (subset and kind in (Kind.COUNT, Kind.NUMBER) and isinstance(value, Text)):
        return None
    if kind.admits(value):
        return _unknown_type(tool, schema, value) if kind is Kind.TYPES else None
    is_earlier = "/draft-0" in (schema.root.string("$schema") or "")
    if is_earlier and EARLIER_KINDS.get(keyword, kind).admits(value):
        return None
    found = f'{schema.label} is not valid JSON Schema, as "{keyword}" is {_shown(value)}'
    return f"{found}; {_remedy(keyword, kind, value)}"


def _outside_subset(subset: Allowed, keyword: str, value: Value) -> tuple[str, str] | None:
    if in_camel_case(keyword) not in subset.words:
        return quote(keyword), _IN_GEMINI.get(keyword, "remove it")
    if not isinstance(value, Items):
        return None
    if keyword == "type":
        return "a list of types", 'give one type and "nullable", or use "anyOf"'
    if keyword == "enum" and not all(map(Kind.STRING.admits, value.values)):
        return "an enum that is not all strings", "quote its values"
    return None


def _unknown_type(tool: Tool, schema: Schema, value: Value) -> str | None:
    if schema.table is tool.schema.table and schema.types not in ([], ["object"]):
        return None  # TD505 says so.
    for each in value.values if isinstance(value, Items) else [value]:
        if not isinstance(each, Text) or each.gap is not None:
            continue
        name = each.value.lower() if tool.vendor.name == GEMINI.name else each.value
        if name not in TYPES:
            word = name.lower().partition("[")[0].strip()
            known = (kind for kind, others in _MEANT.items() if word in others.split())
            meant = [*known, *close_matches(word, TYPES)]
            remedy = f'write "{meant[0]}"' if meant else f"use one of {', '.join(TYPES)}"
            return f"{schema.label} has the unknown type {quote(each.value)}; {remedy}"
    return None


def _remedy(keyword: str, kind: Kind, value: Value) -> str:
    if value is None:
        return 'write "null" in quotes' if kind is Kind.TYPES else "leave it out"
    if keyword == "required" and isinstance(value, bool):
        listing = 'list the name in the "required" of the object that holds it'
        return listing if value else "leave it out"
    if isinstance(value, Text) and value.value.lower() in ("true", "false") and kind.admits(True):
        return "write it without quotes"
    if keyword == "items" and isinstance(value, Items):
        return 'give one schema, or use "prefixItems"'
    if kind is Kind.STRING and isinstance(value, Items):
        return "make it one string, with no comma between or after its parts"
    if kind in (Kind.NAMES, Kind.TYPES) and isinstance(value, Items) and value.values:
        return "list only strings, each once"
    return f"make it {_as_schema(value) if kind is Kind.SCHEMA else kind.value}"


def _not_a_schema(value: Value, keyword: str, path: str) -> str:
    name = path.rpartition(".")[2]
    is_type = isinstance(value, Text) and value.value in TYPES and name != "type"
    if keyword == "properties" and name in KINDS and not is_type:
        return f'"{name}" stands among the properties, where a schema belongs; move it a level up'
    label = repr(path) if path else f'a branch of "{keyword}"'
    return f"{label} is {_shown(value)} where a schema belongs; make it {_as_schema(value)}"


def _as_schema(value: Value) -> str:
    kind = value.value if isinstance(value, Text) and value.value in TYPES else "string"
    return f'an object such as {{"type": "{kind}"}}'


def _shown(value: Value) -> str:
    if isinstance(value, Items):
        return "a list" if value.values else "an empty list"
    if isinstance(value, Table):
        return "an object"
    return f"the string {quote(value.value)}" if isinstance(value, Text) else json.dumps(value)
