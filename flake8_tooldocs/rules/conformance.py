"""Holding a value to a schema. What is unknown in either is taken to fit."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from typing import NamedTuple

from flake8_tooldocs.model.data import Items, Table, Value, is_known, plain
from flake8_tooldocs.model.metaschema import TYPES
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.unknown import Unknown

_BOUNDS = {
    "number": ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"),
    "string": ("minLength", "maxLength"),
    "array": ("minItems", "maxItems"),
}
_BREAKS = (operator.lt, operator.gt, operator.le, operator.ge)
_TYPE_OF: dict[type, str] = {
    Text: "string",
    Items: "array",
    Table: "object",
    bool: "boolean",
    type(None): "null",
}


class Misfit(NamedTuple):
    schema: Schema
    flaw: str  # It follows "the value is".
    is_of_type: bool = False


_Check = Callable[[Value, Schema], Misfit | None]


def misfit(value: Value, schema: Schema) -> Misfit | None:
    """Return the first reason for which a schema certainly refuses a value."""
    # A schema may refer to itself, or to the same branches at every level.
    verdicts: dict[tuple[int, Table], Misfit | None] = {}

    def check(part: Value, inner: Schema) -> Misfit | None:
        if (key := (id(part), inner.table)) not in verdicts:
            verdicts[key] = None
            verdicts[key] = next(filter(None, _misfits(part, inner, check)), None)
        return verdicts[key]

    return check(value, schema)


def broken_bound(amount: float, kind: str, schema: Schema) -> str | None:
    """`amount` is a number itself, or the length of a string or an array."""
    for keyword, breaks in zip(_BOUNDS.get("number" if kind == "integer" else kind, ()), _BREAKS):
        if (bound := number_at(schema, keyword)) is not None and breaks(amount, bound):
            return f"outside its {keyword} of {bound}"
    return None


def number_at(schema: Schema, keyword: str) -> float | None:
    value = schema.table.entries.get(keyword)
    return value if isinstance(value, (int, float)) and not isinstance(value, bool) else None


def _misfits(value: Value, schema: Schema, check: _Check) -> Iterator[Misfit | None]:
    table, doubt = schema.table, getattr(value, "rest", getattr(value, "gap", value))
    if isinstance(doubt, Unknown) or (value is None and table.get("nullable") is not None):
        return
    types, kinds = schema.types, _types_of(value)
    if types and {*types} <= {*TYPES} and {*kinds}.isdisjoint(types):
        yield Misfit(schema, f"not of its type, {' or '.join(types)}", is_of_type=True)
    listed = table.entries.get("enum")
    if "const" in table.entries:
        listed = Items(table.at, [table.entries["const"]])
    if isinstance(listed, Items) and is_known(listed) and is_known(value):
        if plain(value) not in map(plain, listed.values):
            yield Misfit(schema, "not one of its choices")
    amount = len(value.value) if isinstance(value, Text) else value
    amount = len(value.values) if isinstance(value, Items) else amount
    if isinstance(amount, (int, float)) and (flaw := broken_bound(amount, kinds[0], schema)):
        yield Misfit(schema, flaw)
    for part in filter(None, [schema.referent, *schema.nested("allOf")]):
        yield check(value, part)
    for keyword in ("anyOf", "oneOf"):
        found = [check(value, branch) for branch in schema.nested(keyword)]
        if found and all(found):
            yield min(filter(None, found), key=lambda each: each.is_of_type)
    if isinstance(value, Items) and table.lacks("prefixItems"):
        for items in schema.nested("items") if isinstance(table.get("items"), Table) else ():
            yield from (check(each, items) for each in value.values)
    elif isinstance(value, Table):
        yield from _misfits_of_object(value, schema, check)


def _misfits_of_object(value: Table, schema: Schema, check: _Check) -> Iterator[Misfit | None]:
    required, fields = schema.table.get("required"), dict(schema.named())
    for name in required.values if isinstance(required, Items) else ():
        if isinstance(name, Text) and name.gap is None and name.value not in value.entries:
            yield Misfit(schema, f"without the required {name.value!r}")
    is_closed = schema.table.get("additionalProperties") is False
    is_closed &= schema.table.lacks("patternProperties") and not schema.has_unknown_properties
    for key, entry in value.entries.items():
        if key in fields:
            yield check(entry, fields[key])
        elif is_closed:
            yield Misfit(schema, f"given the unknown property {key!r}")


def _types_of(value: Value) -> list[str]:
    if isinstance(value, (int, float)) and not isinstance(value, bool):
        return ["number", "integer"] if value % 1 == 0 else ["number"]
    return [_TYPE_OF[type(value)]]
