"""What MCP's official clients refuse in a tool's entry, apart from its input schema's keywords."""

from __future__ import annotations

import re
from collections.abc import Iterator

from flake8_tooldocs.model.data import Table, from_plain, is_known
from flake8_tooldocs.model.position import Position, top_of
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.rules.conformance import misfit

_HINTS = ("readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint")
_STRING, _OBJECT = {"type": "string"}, {"type": "object"}
_KEYS = {
    "title": _STRING,
    "description": {"type": ["string", "array"]},  # TD100 names the comma that makes a list.
    "inputSchema": _OBJECT,
    "outputSchema": {**_OBJECT, "required": ["type"], "properties": {"type": {"const": "object"}}},
    "annotations": {**_OBJECT, "properties": dict.fromkeys(_HINTS, {"type": "boolean"})},
    "icons": {"type": "array", "items": {**_OBJECT, "required": ["src"]}},
    "execution": {
        **_OBJECT,
        "properties": {"taskSupport": {"enum": ["forbidden", "optional", "required"]}},
    },
}
_SCHEMAS = dict(Schema.of(from_plain({"properties": _KEYS}, top_of("")), top_of("")).named())
_REFUSED = "so an official MCP client refuses the whole listing"


def refused_by_clients(entry: Table) -> Iterator[tuple[Position, str]]:
    for key, wanted in _SCHEMAS.items():
        if key in entry.entries and (found := misfit(entry.entries[key], wanted)):
            flaw = f"{found.schema.label} is {found.flaw}, {_REFUSED}; correct it"
            yield entry.position_of(key), flaw
    for key in ("input_schema", "parameters") if entry.lacks("inputSchema") else ():
        if key in entry.entries:
            flaw = f'the schema is under "{key}", {_REFUSED}; use "inputSchema"'
            yield entry.position_of(key), flaw
    output = entry.entries.get("outputSchema")
    if not (isinstance(output, Table) and is_known(output)):
        return
    for each in Schema.of(output, entry.position_of("outputSchema")).walk():
        target = each.table.string("$ref") or ""
        if re.fullmatch(r"#/(?:\$defs|definitions)/\w+", target) and not each.referent:
            yield each.at, f"{target!r} leads nowhere in the outputSchema, {_REFUSED}; define it"
