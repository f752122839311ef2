"""The schema of what a function returns, once pydantic has serialised it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from flake8_tooldocs.interpreter.values import Class, Given
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.signatures import schemas
from flake8_tooldocs.signatures.annotations import read_annotation
from flake8_tooldocs.signatures.fields import is_transparent_package
from flake8_tooldocs.signatures.models import Model, read_model
from flake8_tooldocs.syntax.nodes import FunctionNode, last_name

_SERIALISERS = ("model_serializer", "field_serializer")


def result_schema(written: Given, by_alias: bool) -> Table:
    annotation = read_annotation(written)
    if (cls := annotation.cls) and (model := record_of(cls)):
        derive = partial(_record_schema, model, by_alias)
        return cls.once(("result", by_alias), derive, partial(schemas.recursion, cls))
    if annotation.arguments and is_transparent_package(annotation.symbol):
        inner = partial(result_schema, by_alias=by_alias)
        derive = partial(schemas.library_schema, annotation, inner)
        return written.once(("result", by_alias), derive, partial(schemas.recursion, written))
    return schemas.type_schema(annotation)


def record_of(cls: Class) -> Model | None:
    """The MCP SDK makes a model of any class with annotations."""
    if cls.record in ("enum", "NamedTuple"):
        return None
    plain = Model(cls, "class", None)
    return read_model(cls) or (plain if plain.fields else None)


def _record_schema(model: Model, by_alias: bool) -> Table:
    cls, doubt, properties = model.cls, model.doubt, []
    is_aliased = by_alias or model.is_set("serialize_by_alias", True)
    is_open = any(getattr(base, "name", "") == "RootModel" for base in cls.foreign_bases)
    if is_open or any(_methods(cls, *_SERIALISERS)):
        why = cls.unknown("a class that serialises itself")
        return Table(cls.at, {"type": why}, rest=why)
    if is_aliased and model.setting("alias_generator"):
        doubt = cls.unknown("a class that generates aliases")
    for field in model.fields:
        given = [each.arguments for each in schemas.fields_of_model_field(field)]
        if any(each.value("exclude") is True for each in given):
            continue
        aliases = [each.value("serialization_alias", "alias") for each in given if is_aliased]
        name = next((each.value for each in aliases if isinstance(each, Text)), field.name)
        schema = result_schema(field.annotation, by_alias)
        for text in (each.value("description") for each in given):
            schema = schema.updated({"description": text}) if isinstance(text, Text) else schema
        # A default is filled in, so only a TypedDict's key can be missing.
        is_sure = model.kind != "TypedDict" or schemas.is_required_field(field, model)
        properties.append((name, field.at, schema, is_sure))
    for owner, method in _methods(cls, "computed_field"):
        returned = Given(owner.body, method.returns) if method.returns else None
        schema = result_schema(returned, by_alias) if returned else Table(cls.at, {})
        properties.append((method.name, owner.module.position_of(method), schema, True))
    return schemas.object_schema(cls.at, properties, doubt, cls.name)


def _methods(cls: Class, *decorators: str) -> Iterator[tuple[Class, FunctionNode]]:
    for owner in reversed(cls.lineage):
        for node in getattr(owner.node, "body", ()):
            if isinstance(node, FunctionNode):
                if any(last_name(each) in decorators for each in node.decorator_list):
                    yield owner, node
