"""Parts for the SDKs that turn a type into a schema themselves, without pydantic."""

from __future__ import annotations

from flake8_tooldocs.frameworks.shared.declaration import first
from flake8_tooldocs.frameworks.shared.parameters import Published, with_default
from flake8_tooldocs.model.data import Origin, Table, from_plain
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import MaybeText
from flake8_tooldocs.signatures.fields import is_transparent_package
from flake8_tooldocs.signatures.parameters import FunctionParameter
from flake8_tooldocs.signatures.typing_objects import Hint

SCALAR_TYPES = {"str": "string", "int": "integer", "float": "number", "bool": "boolean"}


def schema(at: Position, **keywords: object) -> Table:
    """Return a schema that an SDK makes, which the author cannot correct by hand."""
    entries = {key: from_plain(value, at) for key, value in keywords.items() if value is not None}
    return Table(at, entries, origin=Origin())


def flattened(union: Table) -> Table:
    """Mark what is left of a union, where the SDK keeps nothing of a member but its type."""
    return Table(union.at, union.entries, origin=Origin(is_flattened=True))


def unknown_type(hint: Hint) -> Table:
    """Return the schema of a type that we cannot read, and that may bring text or fields."""
    if is_transparent_package(hint.name):
        return schema(hint.written.at, type=hint.doubt)
    return Table(hint.written.at, {}, rest=hint.doubt)


def publish_as(param: FunctionParameter, converted: Table, *texts: MaybeText) -> Published:
    return Published(param, first(*texts), with_default(converted, param), param.name)
