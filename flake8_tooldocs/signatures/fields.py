"""What `Field(...)` and other `Annotated` items say about a value."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import NamedTuple

from flake8_tooldocs.interpreter.data import data_of
from flake8_tooldocs.interpreter.iteration import as_unknown
from flake8_tooldocs.interpreter.values import Foreign, ForeignObject, Given, Placed
from flake8_tooldocs.model.data import Items, Table, Value
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import MaybeText, Text
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.signatures.arguments import Arguments

_FIELD = {"pydantic.Field", "pydantic.FieldInfo", "sqlmodel.Field"}
_KEYWORDS = {
    "ge": "minimum",
    "gt": "exclusiveMinimum",
    "le": "maximum",
    "lt": "exclusiveMaximum",
    "multiple_of": "multipleOf",
    "pattern": "pattern",
    "examples": "examples",
}
_LENGTHS = {"string": "Length", "array": "Items", "object": "Properties"}
_CONSTRAINTS = {
    "annotated_types.Ge": ("ge",),
    "annotated_types.Gt": ("gt",),
    "annotated_types.Le": ("le",),
    "annotated_types.Lt": ("lt",),
    "annotated_types.MinLen": ("min_length",),
    "annotated_types.MaxLen": ("max_length",),
    "annotated_types.Len": ("min_length", "max_length"),
    "annotated_types.MultipleOf": ("multiple_of",),
    "annotated_types.Interval": (),
    "pydantic.StringConstraints": (),
    "pydantic.Discriminator": ("discriminator",),
}


class Field(NamedTuple):
    call: Placed
    arguments: Arguments
    is_constraint: bool = False  # Such as `Ge(1)`, which is not a pydantic Field.

    @property
    def description(self) -> MaybeText:
        text = self.arguments.value("description")
        extra = self.arguments.value("json_schema_extra")
        if isinstance(extra, Table) and "description" in extra.entries:
            text = extra.entries["description"]
        return as_description(text, self.call)

    @property
    def has_default(self) -> bool:
        default = self.arguments.keywords.get("default")
        return default is not None and default.value is not ...

    def constrain(self, schema: Table) -> Table:
        """Return a type's schema with this field's limits, choices and default."""
        added: dict[str, Value] = {}
        kind = _LENGTHS.get(_main_type(schema), "Length")
        keywords = {**_KEYWORDS, "min_length": f"min{kind}", "max_length": f"max{kind}"}
        for argument, keyword in keywords.items():
            if (given := self.arguments.given(argument)) and (value := data_of(given)) is not None:
                schema = schema.updated({keyword: value}, given.at)
        if self.arguments.given("discriminator"):
            schema = _discriminated(schema)
        schema = self.with_default(schema)
        if isinstance(extra := self.arguments.value("json_schema_extra"), Table):
            added.update((k, v) for k, v in extra.entries.items() if k != "description")
        if isinstance(unread := getattr(extra, "rest", extra), Unknown) and _is_untyped(schema):
            added["type"] = unread
        return schema.updated(added, self.call.at) if added else schema

    def with_default(self, schema: Table) -> Table:
        if not self.has_default:
            return schema
        default = data_of(self.arguments.keywords["default"])
        return schema.updated({"default": default}, self.call.at)


def read_field(given: Given) -> Field | None:
    if type(made := given.value) is not ForeignObject:
        return None
    if made.symbol in _FIELD:
        return Field(made, Arguments.of(made).named("default"))
    if made.symbol in _CONSTRAINTS:
        return Field(made, Arguments.of(made).named(*_CONSTRAINTS[made.symbol]), True)
    return None


def hidden_field(metadata: Sequence[Given], default: Given | None) -> Unknown | None:
    """Say so if an `Annotated` item or the default may be a Field that we cannot read."""
    doubts = map(_doubt_about, [*metadata, *filter(None, [default])])
    return next((doubt for doubt in doubts if doubt is not None), None)


def _doubt_about(given: Given) -> Unknown | None:
    value = given.value
    if isinstance(value, (Foreign, ForeignObject)):
        is_plain = read_field(given) or is_transparent_package(value.symbol)
        return None if is_plain else as_unknown(value, given.scope, given.node)
    return value if isinstance(value, Unknown) else None


def as_description(value: Value, written: Placed) -> MaybeText:
    if value is None or isinstance(value, (Text, Unknown)):
        return value
    return written.unknown("not a string")


def is_transparent_package(symbol: str) -> bool:
    """Tell whether a package's types and values are known to carry no description."""
    package = symbol.partition(".")[0]
    return package in sys.stdlib_module_names or package in ("pydantic", "annotated_types")


def is_null(schema: Value) -> bool:
    return isinstance(schema, Table) and schema.string("type") == "null"


def _is_untyped(schema: Table) -> bool:
    return Schema.of(schema, schema.at).is_untyped


def _discriminated(union: Table) -> Table:
    """Turn a union's `anyOf` into `oneOf`. None stays outside it."""
    branches = union.entries.get("anyOf")
    if not isinstance(branches, Items):
        return union
    nulls = list(filter(is_null, branches.values))
    tagged = Items(branches.at, [each for each in branches.values if each not in nulls])
    if len(tagged.values) < 2:
        return union
    if nulls:
        optional = [Table(union.at, {"oneOf": tagged}), *nulls]
        return union.updated({"anyOf": Items(branches.at, optional)})
    others = {key: value for key, value in union.entries.items() if key != "anyOf"}
    return Table(union.at, {"oneOf": tagged, **others}, union.key_positions, union.rest)


def _main_type(schema: Table) -> str:
    branches = schema.entries.get("anyOf")
    first = branches.values[0] if isinstance(branches, Items) and branches.values else schema
    return (first.string("type") if isinstance(first, Table) else None) or ""
