"""Turning a function's parameters into schema properties."""

from __future__ import annotations

from typing import NamedTuple

from flake8_tooldocs.frameworks.shared.declaration import first
from flake8_tooldocs.interpreter.data import data_of
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import MaybeText, Text
from flake8_tooldocs.signatures.fields import as_description
from flake8_tooldocs.signatures.parameters import FunctionParameter


class Published(NamedTuple):
    """A parameter that the model is asked to supply."""

    param: FunctionParameter
    description: MaybeText
    schema: Table
    name: str
    filler: str = ""  # What the SDK sends when there is no description.
    is_supported: bool = False  # A variadic that the SDK unpacks again, and that is described.
    is_omitted: bool = False  # A marker keeps it out of the schema.
    is_required: bool | None = None  # Set where the SDK does not go by the default alone.


def publish(
    param: FunctionParameter, *texts: MaybeText, reads_fields: bool = True, filler: str = ""
) -> Published:
    """Describe a parameter by the first of `texts` that is given.

    `reads_fields` is false where the SDK takes no limits or alias from `Field`, and no marker.
    """
    schema, name = (param if reads_fields else param.without_markers()).type_schema, param.name
    for field in filter(None, [*param.fields, param.default_field] if reads_fields else []):
        schema = field.with_default(schema) if param.replaced_schema else field.constrain(schema)
        alias = field.arguments.value("validation_alias", "alias")
        name = alias.value if isinstance(alias, Text) else name
    schema, is_omitted = with_default(schema, param), reads_fields and param.is_omitted
    return Published(param, first(*texts), schema, name, filler, is_omitted=is_omitted)


def with_default(schema: Table, param: FunctionParameter) -> Table:
    if not param.default or param.default_field:
        return schema
    return schema.updated({"default": data_of(param.default)}, param.default.at)


def as_pydantic_does(param: FunctionParameter, *fallbacks: MaybeText) -> Published:
    """Prefer a Field default, then a Field in Annotated, then `fallbacks`, then the type's text."""
    return publish(param, param.default_text, param.field_text, *fallbacks, param.type_text)


def as_type_adapter_does(param: FunctionParameter, *fallbacks: MaybeText) -> Published:
    """Like `as_pydantic_does`, where no model is built: `WithJsonSchema` then replaces a Field."""
    if not param.replaced_schema:
        return as_pydantic_does(param, *fallbacks)
    own = as_description(param.replaced_schema.get("description"), param.metadata[0])
    return publish(param, own, *fallbacks, param.type_text)


def typed_by_default(schema: Table, kind: str) -> Table:
    """Return a schema as it is for an SDK that makes up a type where there is none."""
    if not Schema.of(schema, schema.at).is_untyped:
        return schema
    return schema.updated({"type": Text.placed(kind, schema.at)})
