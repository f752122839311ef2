"""The fields of pydantic models, dataclasses and TypedDicts."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.calls import Arguments
from flake8_tooldocs.source.classes import class_attribute, lineage, own_lineage
from flake8_tooldocs.source.containers import written_entries
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.fields import is_transparent_package
from flake8_tooldocs.source.lookups import resolve, symbols
from flake8_tooldocs.source.strings import literal
from flake8_tooldocs.source.symbols import Library
from flake8_tooldocs.source.values import evaluate
from flake8_tooldocs.syntax.nodes import last_name

_CUSTOM_SCHEMA = (
    "__get_pydantic_json_schema__",
    "__get_pydantic_core_schema__",
    "model_json_schema",
)


class ModelField(NamedTuple):
    name: str
    at: Position
    annotation: Expr
    default: Expr | None
    docstring: Text | None
    owner: Expr


class Model(NamedTuple):
    cls: Expr
    kind: str  # "BaseModel", "TypedDict" or "dataclass".
    doubt: Unknown | None  # Set if something that we cannot read may add fields or text.

    @property
    def is_custom(self) -> bool:
        return _shapes_its_schema(self.cls)

    @property
    def fields(self) -> list[ModelField]:
        classes = own_lineage(self.cls)
        found = {field.name: field for cls in reversed(classes) for field in _own_fields(cls)}
        hides_private = self.kind == "BaseModel"
        return [field for field in found.values() if not (hides_private and field.name[0] == "_")]

    def setting(self, name: str) -> Expr | None:
        """Return an option from `model_config`, `class Config` or the class's keywords."""
        for ancestor in own_lineage(self.cls):
            for keyword in getattr(ancestor.node, "keywords"):
                if keyword.arg == name:
                    return ancestor.sub(keyword.value)
            if found := _settings(ancestor).get(name):
                return found
        return None

    def is_set(self, name: str, value: object) -> bool:
        written = self.setting(name)
        given = evaluate(written) if written else None
        return bool(getattr(given, "value", given) == value)


def read_model(cls: Expr) -> Model | None:
    libraries = cls.project.libraries
    bases = {base.symbol(libraries) for base in lineage(cls) if isinstance(base, Library)}
    is_opaque = not all(map(is_transparent_package, bases))
    is_custom = _shapes_its_schema(cls)
    doubt = cls.unknown("a class that shapes its own schema") if is_opaque or is_custom else None
    if "typing.TypedDict" in bases:
        return Model(cls, "TypedDict", doubt)
    if "pydantic.BaseModel" in bases or is_opaque:
        return Model(cls, "BaseModel", doubt)
    return Model(cls, "dataclass", doubt) if is_dataclass(cls) else None


def _shapes_its_schema(cls: Expr) -> bool:
    return any(class_attribute(cls, name) for name in _CUSTOM_SCHEMA)


def is_dataclass(cls: Expr) -> bool:
    ancestors = own_lineage(cls)
    decorators = (node for each in ancestors for node in getattr(each.node, "decorator_list"))
    return any(last_name(node) == "dataclass" for node in decorators)


def dataclass_field(default: Expr | None) -> Arguments | None:
    """Return the arguments of `dataclasses.field(...)`."""
    if default and isinstance(default.node, ast.Call):
        if "dataclasses.field" in symbols(default.sub(default.node.func)):
            return Arguments.of(default)
    return None


def _own_fields(cls: Expr) -> Iterator[ModelField]:
    body = getattr(cls.node, "body")
    for statement, following in zip_longest(body, body[1:]):
        match statement:
            case ast.AnnAssign(target=ast.Name(id=name), annotation=annotation, value=value):
                if last_name(annotation) in ("ClassVar", "KW_ONLY") or name == "model_config":
                    continue
                docstring = None
                match following:
                    case ast.Expr(value=ast.Constant(value=str(text)) as node):
                        docstring = literal(cls.sub(node), text)
                default = cls.inside(value) if value else None
                at = cls.sub(statement).at
                yield ModelField(name, at, cls.inside(annotation), default, docstring, cls)


def _settings(cls: Expr) -> dict[str, Expr]:
    body = cls.body
    for binding in (*body.bindings("model_config"), *body.bindings("Config")):
        config = resolve(cls.inside(binding.value or binding.node))
        if not isinstance(config, Expr):
            continue
        if isinstance(config.node, ast.ClassDef):
            options = config.body.assigned.items()
            return {name: config.inside(last.value) for name, [*_, last] in options if last.value}
        if isinstance(config.node, ast.Call):
            return dict(Arguments.of(config).keywords)
        return written_entries(config) or {}
    return {}
