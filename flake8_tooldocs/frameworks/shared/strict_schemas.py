"""How OpenAI's SDKs rewrite a schema for strict mode. What they do not mend is still refused."""

from __future__ import annotations

from collections.abc import Callable

from flake8_tooldocs.model.data import Items, Table, Value
from flake8_tooldocs.model.schema import NESTED_SCHEMAS, Schema
from flake8_tooldocs.model.text import Text


def made_strict(schema: Schema) -> Table:
    table = schema.table
    if table.entries or table.rest is not None:
        return _rewritten(schema, frozenset())
    empty = table.updated({"properties": Table(table.at, {})})
    return _rewritten(schema._replace(table=empty), frozenset())


def _rewritten(schema: Schema, inlining: frozenset[Table]) -> Table:
    def inner(value: Value) -> Value:
        if isinstance(value, Items):
            return Items(value.at, list(map(inner, value.values)), value.rest)
        if isinstance(value, Table):
            return _rewritten(schema._replace(table=value), inlining)
        return value

    table = schema.table
    match table.entries.get("allOf"):
        case Items(values=[Table() as branch], rest=None):
            return _rewritten(schema._replace(table=_merged(table, "allOf", branch)), inlining)
    if len(table.entries) > 1 and (referent := schema.referent):
        if referent.table in inlining:
            return Table(table.at, {"$ref": table.get("$ref")})
        merged = _merged(table, "$ref", referent.table)
        return _rewritten(schema._replace(table=merged), inlining | {referent.table})
    entries = {k: v for k, v in table.entries.items() if not (k == "default" and v is None)}
    if "oneOf" in entries:
        entries["anyOf"] = entries.pop("oneOf")
    for key in filter(entries.__contains__, ("items", "anyOf", "allOf")):
        entries[key] = inner(entries[key])
    if isinstance(fixed := entries.get("prefixItems"), Items):  # Only its classes are reached.
        classes = [_in_classes(each, inner) for each in fixed.values]
        entries["prefixItems"] = Items(fixed.at, classes, fixed.rest)
    for key in ("properties", "$defs", "definitions"):
        if isinstance(named := entries.get(key), Table):
            entries[key] = named.updated({name: inner(s) for name, s in named.entries.items()})
    if isinstance(properties := entries.get("properties"), Table):
        names = [Text.placed(name, properties.position_of(name)) for name in properties.entries]
        entries["required"] = Items(properties.at, names, properties.rest)
        if table.lacks("type"):
            entries["type"] = Text.placed("object", table.at)
    if "properties" in entries or "object" in schema.types:
        entries.setdefault("additionalProperties", False)
    return Table(table.at, entries, table.key_positions, table.rest, table.model, table.origin)


def _in_classes(value: Value, change: Callable[[Value], Value]) -> Value:
    if isinstance(value, Items):
        return Items(value.at, [_in_classes(each, change) for each in value.values], value.rest)
    if not isinstance(value, Table):
        return value
    if value.model:
        return change(value)
    inner = filter(value.entries.__contains__, NESTED_SCHEMAS)
    return value.updated({key: _in_classes(value.entries[key], change) for key in inner})


def _merged(table: Table, keyword: str, other: Table) -> Table:
    """Put what a keyword leads to in its place."""
    own = {key: value for key, value in table.entries.items() if key != keyword}
    positions = {**other.key_positions, **table.key_positions}
    rest = other.rest if table.rest is None else table.rest
    return Table(table.at, {**other.entries, **own}, positions, rest, table.model, table.origin)
