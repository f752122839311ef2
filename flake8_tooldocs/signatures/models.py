"""The fields of pydantic models, dataclasses and TypedDicts."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from typing import NamedTuple

from flake8_tooldocs.interpreter.data import data_of
from flake8_tooldocs.interpreter.records import RecordField, record_fields
from flake8_tooldocs.interpreter.values import (
    DOUBT,
    UNBOUND,
    Class,
    Dict,
    ForeignObject,
    Given,
    bare,
)
from flake8_tooldocs.model.data import Items
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.signatures.arguments import Arguments, made_by
from flake8_tooldocs.signatures.fields import is_transparent_package

_CUSTOM_SCHEMA = (
    "__get_pydantic_json_schema__",
    "__get_pydantic_core_schema__",
    "model_json_schema",
)


class ModelField(NamedTuple):
    name: str
    at: Position
    annotation: Given
    default: Given | None
    docstring: Text | None
    owner: Class


class Model(NamedTuple):
    cls: Class
    kind: str  # "BaseModel", "TypedDict" or "dataclass".
    doubt: Unknown | None  # Set if something that we cannot read may add fields or text.

    @property
    def is_custom(self) -> bool:
        return _shapes_its_schema(self.cls)

    @property
    def fields(self) -> list[ModelField]:
        fields, hides_private = record_fields(self.cls), self.kind == "BaseModel"
        return [_model_field(f) for f in fields if not (hides_private and f.name[0] == "_")]

    def setting(self, name: str) -> Given | None:
        """Return an option from `model_config`, `class Config` or the class's keywords."""
        for ancestor in self.cls.lineage:
            if found := ancestor.keywords.get(name) or _settings(ancestor).get(name):
                return found
        return None

    def is_set(self, name: str, value: object) -> bool:
        written = self.setting(name)
        given = data_of(written) if written else None
        return bool(getattr(given, "value", given) == value)


def read_model(cls: Class) -> Model | None:
    bases = {getattr(base, "symbol", "?") for base in cls.foreign_bases}
    is_opaque = not all(map(is_transparent_package, bases))
    is_custom = _shapes_its_schema(cls)
    doubt = cls.unknown("a class that shapes its own schema") if is_opaque or is_custom else None
    if cls.has(DOUBT):
        doubt = bare(cls.find(DOUBT))
    if "typing.TypedDict" in bases:
        return Model(cls, "TypedDict", doubt)
    if "pydantic.BaseModel" in bases or is_opaque:
        return Model(cls, "BaseModel", doubt)
    return Model(cls, "dataclass", doubt) if cls.record == "dataclass" else None


def _shapes_its_schema(cls: Class) -> bool:
    return any(map(cls.has, (*_CUSTOM_SCHEMA, DOUBT)))


def dataclass_field(default: Given | None) -> Arguments | None:
    """Return the arguments of `dataclasses.field(...)`."""
    return made_by(default, "dataclasses.field") if default else None


def enum_values(cls: Class) -> Items:
    return Items(cls.at, [data_of(Given(cls.body, cls.node, each)) for each in cls.members])


def own_docstring(cls: Class) -> Text | None:
    text = data_of(Given(cls.body, cls.node, cls.slots.get("__doc__")))
    return text if isinstance(text, Text) else None


def _model_field(field: RecordField) -> ModelField:
    cls, statement, docstring = field.owner, field.statement, None
    match cls.once("following", lambda: _following(cls), lambda: {}).get(statement):
        case ast.Expr(value=ast.Constant(value=str()) as node):
            docstring = data_of(Given(cls.body, node))
    # A field of `create_model` has no statement in the source.
    at = cls.module.position_of(statement if hasattr(statement, "lineno") else statement.annotation)
    text = docstring if isinstance(docstring, Text) else None
    return ModelField(field.name, at, field.annotation, field.default, text, cls)


def _following(cls: Class) -> dict[ast.AST, ast.AST]:
    body = getattr(cls.node, "body", ())
    return dict(zip(body, body[1:]))


def _settings(cls: Class) -> Mapping[str, Given]:
    config = bare(cls.slots.get("model_config", cls.slots.get("Config")))
    if type(config) is ForeignObject:
        return config.keywords
    held = config.slots.items() if isinstance(config, (Class, Dict)) else ()
    return {str(k): Given(cls.body, config.node, v) for k, v in held if v is not UNBOUND}
