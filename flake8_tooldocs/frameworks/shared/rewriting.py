"""What SDKs do to a schema once pydantic has made it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache

from flake8_tooldocs.frameworks.shared.parameters import Published
from flake8_tooldocs.model.data import Items, Table, Value
from flake8_tooldocs.model.schema import NESTED_SCHEMAS, Schema
from flake8_tooldocs.model.text import Text


def rewritten(schema: Table, change: Callable[[Table], Table]) -> Table:
    """Change a schema, and then each one inside the result."""

    def inner(value: Value) -> Value:
        if isinstance(value, Items):
            values = list(map(inner, value.values))
            return value if values == value.values else Items(value.at, values, value.rest)
        return whole(value) if isinstance(value, Table) else value

    @cache  # A class that stands in many places keeps one set of fields.
    def named(fields: Table) -> Table:
        return _with(fields, {name: inner(each) for name, each in fields.entries.items()})

    def whole(table: Table) -> Table:
        table = change(table)
        parts = {key: inner(table.entries[key]) for key in NESTED_SCHEMAS if key in table.entries}
        if isinstance(fields := table.entries.get("properties"), Table):
            parts["properties"] = named(fields)
        return _with(table, parts)

    return whole(schema)


def _with(table: Table, parts: Mapping[str, Value]) -> Table:
    is_same = all(part is table.entries[key] for key, part in parts.items())
    return table if is_same else table.updated(parts)


def without_siblings(schema: Table) -> Table:
    """Put each class in the place of its `$ref`, and drop what a field wrote beside that."""

    def bare(table: Table) -> Table:
        if not (origin := table.origin) or not origin.name:
            return table
        return Table(table.at, origin.entries, {}, table.rest, table.model, origin)

    return rewritten(schema, bare)


def inlined(parameter: Published) -> Published:
    """Apply `without_siblings` to a parameter, whose own text and default may be lost too."""
    schema = without_siblings(parameter.schema)
    text = Schema.of(schema, schema.at).description()
    if schema.origin and schema.origin.name:
        return parameter._replace(schema=schema, description=text, filler="")
    own = parameter.description
    if isinstance(own, Text) and own is Schema.of(parameter.schema, schema.at).description():
        return parameter._replace(schema=schema, description=text)
    return parameter._replace(schema=schema)
