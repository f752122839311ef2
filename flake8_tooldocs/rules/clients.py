"""What MCP's official clients refuse in a tool's entry, apart from its input schema's keywords."""

from __future__ import annotations

import re
from collections.abc import Iterator

from flake8_tooldocs.model.data import Items, Table, Value, from_plain, is_known
from flake8_tooldocs.model.metaschema import TYPES
from flake8_tooldocs.model.position import Position, top_of
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.rules.conformance import misfit

_HINTS = ("readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint")
_STRING, _OBJECT = {"type": "string"}, {"type": "object"}
_ICON = {
    "src": _STRING,
    "mimeType": _STRING,
    "sizes": {"type": "array", "items": _STRING},
    "theme": {"enum": ["light", "dark"]},
}
_KEYS = {
    "title": _STRING,
    "description": {"type": ["string", "array"]},  # TD100 names the comma that makes a list.
    "inputSchema": _OBJECT,
    "outputSchema": _OBJECT,
    "annotations": {
        **_OBJECT,
        "properties": {"title": _STRING, **dict.fromkeys(_HINTS, {"type": "boolean"})},
    },
    "icons": {"type": "array", "items": {**_OBJECT, "required": ["src"], "properties": _ICON}},
    "execution": {
        **_OBJECT,
        "properties": {"taskSupport": {"enum": ["forbidden", "optional", "required"]}},
    },
    "_meta": _OBJECT,
}
_SCHEMAS = dict(Schema.of(from_plain({"properties": _KEYS}, top_of("")), top_of("")).named())
_REFUSED = "so an official MCP client refuses the whole listing"
_OTHER_TYPES = {*TYPES} - {"object"}
Flaws = Iterator[tuple[Position, str]]


def refused_by_clients(entry: Table, is_modern: bool) -> Flaws:
    for key, wanted in _SCHEMAS.items():
        if key in entry.entries and (found := misfit(entry.entries[key], wanted)):
            flaw = f"{found.schema.label} is {found.flaw}, {_REFUSED}"
            remedy = "leave it out" if entry.entries[key] is None else "correct it"
            yield entry.position_of(key), f"{flaw}; {remedy}"
    for key in ("input_schema", "parameters") if entry.lacks("inputSchema") else ():
        if key in entry.entries:
            flaw = f'the schema is under "{key}", {_REFUSED}; use "inputSchema"'
            yield entry.position_of(key), flaw
    if output := output_schema(entry):
        yield from _dangling_references(output)
        is_other = output.table.lacks("type") or output.table.string("type") in _OTHER_TYPES
        if (is_other or isinstance(output.table.get("type"), Items)) and not is_modern:
            remedy = 'give it "type": "object", with the result among its "properties"'
            yield output.at, f"the outputSchema is not that of an object, {_REFUSED}; {remedy}"
    for key in () if is_modern else ("inputSchema", "outputSchema"):
        yield from _bare_properties(entry.entries.get(key))


def output_schema(entry: Table) -> Schema | None:
    table, at = entry.entries.get("outputSchema"), entry.position_of("outputSchema")
    return Schema(table, table, at, "outputSchema") if isinstance(table, Table) else None


def _dangling_references(output: Schema) -> Flaws:
    for each in output.walk() if is_known(output.table) else ():
        target = each.table.string("$ref") or ""
        # Neither an escape nor an index into a list is followed.
        is_plain = re.fullmatch(r"#(?:/[A-Za-z_$][\w$.-]*)+", target)
        if is_plain and not _is_defined(target, output.table):
            yield each.at, f"{target!r} leads nowhere in the outputSchema, {_REFUSED}; define it"


def _is_defined(target: str, root: Value) -> bool:
    for key in target.split("/")[1:]:
        root = root.get(key) if isinstance(root, Table) else None
    return root is not None


def _bare_properties(schema: Value) -> Flaws:
    """JSON Schema takes `true` for a schema, and Rust's and Go's generators write it."""
    properties = schema.get("properties") if isinstance(schema, Table) else None
    if isinstance(properties, Table):
        for name in (name for name, each in properties.entries.items() if isinstance(each, bool)):
            flaw = f"{name!r} has a boolean for its schema, {_REFUSED}"
            yield properties.position_of(name), f"{flaw}; write an object, if only {{}}"
