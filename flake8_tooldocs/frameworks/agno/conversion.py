"""The schema that Agno makes of a type."""

from __future__ import annotations

from flake8_tooldocs.frameworks.shared.converters import (
    SCALAR_TYPES,
    flattened,
    schema,
    unknown_type,
)
from flake8_tooldocs.frameworks.shared.rewriting import without_siblings
from flake8_tooldocs.interpreter.values import Class
from flake8_tooldocs.model.data import Items, Table, is_known, plain
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.signatures.annotations import read_annotation
from flake8_tooldocs.signatures.models import Model, enum_values, read_model
from flake8_tooldocs.signatures.schemas import class_schema, object_schema
from flake8_tooldocs.signatures.typing_objects import Hint, read_hint

_ARRAYS = ("list", "tuple", "set", "frozenset")
_TYPES = {**SCALAR_TYPES, "complex": "number", "decimal": "number", "none": "null"}
_LITERAL_TYPES = (
    ({str}, "string"),
    ({bool}, "boolean"),
    ({int}, "integer"),
    ({int, float}, "number"),
)


def parameter_schema(hint: Hint) -> Table:
    is_unwrapped = hint.is_optional and hint.is_typings and len(hint.members) == 1
    return _convert(hint.members[0] if is_unwrapped else hint)


def _convert(hint: Hint) -> Table:
    at, kind = (hint := hint.bare).written.at, hint.kind
    if hint.cls:
        return _of_class(hint.cls, hint)
    if kind == "unknown":
        return unknown_type(hint)
    if kind == "literal":
        return schema(at, type=_literal_type(hint.values), enum=hint.values)
    if kind == "union":
        return schema(at, anyOf=list(map(_convert, hint.arguments)))
    if kind not in (*_ARRAYS, "dict"):
        return schema(at, type=_TYPES[kind]) if kind in _TYPES else _empty_object(at)
    # A bare `List` or `Dict` is taken to hold strings.
    inner = [*map(_convert, hint.arguments), *[schema(at, type="string")] * 2 * hint.is_typings]
    if kind in _ARRAYS:
        return schema(at, type="array", items=inner[0] if inner else None)
    keys, values = inner[:2] if len(inner) > 1 else (None, True)
    return schema(at, type="object", propertyNames=keys, additionalProperties=values)


def _literal_type(values: Items) -> object:
    kinds = {type(plain(value)) for value in values.values}
    fitting = (name for allowed, name in _LITERAL_TYPES if kinds <= allowed)
    return next(fitting, None) if is_known(values) else None


def _empty_object(at: Position) -> Table:
    return schema(at, type="object", properties={}, additionalProperties=False)


def _of_class(cls: Class, hint: Hint) -> Table:
    if cls.record == "enum":
        return schema(hint.written.at, type="string", enum=enum_values(cls))
    if "RootModel" in read_annotation(hint.written).class_names:
        return class_schema(cls)
    model = read_model(cls)
    if model is None or (model.kind == "TypedDict" and model.doubt is None):
        return _empty_object(hint.written.at)
    if model.kind != "dataclass":
        return without_siblings(class_schema(cls))
    return cls.once("agno", lambda: _of_dataclass(model), lambda: unknown_type(hint))


def _of_dataclass(model: Model) -> Table:
    properties = []
    for field in model.fields:
        if field.owner.module.postpones_annotations:
            why = field.annotation.unknown("a postponed field, for which Agno drops the parameter")
            return Table(model.cls.at, {}, rest=why)
        converted = _convert(read_hint(field.annotation))
        branches = Schema.of(converted, field.at).nested("anyOf")
        kinds = [kind for branch in branches for kind in branch.types]
        if is_optional := "null" in kinds:
            kept = next((kind for kind in kinds if kind != "null"), None)
            converted = flattened(schema(field.at, type=kept)) if kept else converted
        properties.append((field.name, field.at, converted, not is_optional))
    whole = object_schema(model.cls.at, properties, model.doubt, model.cls.name)
    return whole.updated({"additionalProperties": False})
