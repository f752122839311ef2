"""The schema that smolagents makes of a type."""

from __future__ import annotations

from flake8_tooldocs.frameworks.shared.converters import SCALAR_TYPES, flattened, schema
from flake8_tooldocs.model.data import Items, Table, is_known, plain
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.signatures.typing_objects import Hint

_TYPES = {**SCALAR_TYPES, "list": "array", "none": "null", "any": "any"}


def parameter_schema(hint: Hint) -> Table:
    """At the top, a union is flattened to its types, and `any` is sent as a string."""
    converted = Schema.of(_convert(hint.without_annotated()), hint.written.at)
    table, branches = converted.table, list(converted.nested("anyOf"))
    if branches and all(branch.types for branch in branches):
        kinds = [kind for branch in branches for kind in branch.types]
        kinds = ["string" if kind == "any" else kind for kind in kinds]
        choices = [each.table.entries["enum"] for each in branches if not each.table.lacks("enum")]
        enum, nullable = choices[-1] if choices else None, table.get("nullable")
        return flattened(schema(table.at, type=kinds, enum=enum, nullable=nullable))
    is_any = table.string("type") == "any"
    return table.updated(schema(table.at, type="string").entries) if is_any else table


def _convert(hint: Hint) -> Table:
    at, kind = hint.written.at, hint.kind
    if kind == "unknown":
        return schema(at, type=hint.doubt)
    if kind == "union":
        return _union(hint)
    if kind == "literal":
        return _literal(hint.values)
    inner = list(map(_convert, hint.arguments))
    if kind == "list" and inner:
        return schema(at, type="array", items=inner[0])
    if kind == "tuple" and (inner or hint.is_typings):
        return schema(at, type="array", prefixItems=inner or None)
    if kind == "dict" and len(inner) == 2:
        return schema(at, type="object", additionalProperties=inner[1])
    return schema(at, type=_TYPES.get(kind, "object"))


def _union(hint: Hint) -> Table:
    at, members = hint.written.at, list(map(_convert, hint.members))
    kinds = list(filter(None, (member.string("type") for member in members)))
    if len(members) == 1:
        merged = members[0]
    elif len(kinds) == len(members):
        merged = flattened(schema(at, type=sorted(kinds)))
    else:
        merged = schema(at, anyOf=members)
    return merged.updated({"nullable": True}) if hint.is_optional else merged


def _literal(values: Items) -> Table:
    choices = Items(values.at, [value for value in values.values if value is not None])
    if not is_known(values):
        return schema(values.at, enum=choices)
    names = (type(plain(value)).__name__ for value in choices.values)
    kinds = sorted({_TYPES[name] for name in names if name in _TYPES})
    nullable = len(choices.values) < len(values.values) or None
    kind = kinds[0] if len(kinds) == 1 else kinds or None
    return schema(values.at, type=kind, enum=choices, nullable=nullable)
