"""Taking a type annotation apart."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import NamedTuple

from flake8_tooldocs.interpreter.stdlib.typing import as_type
from flake8_tooldocs.interpreter.values import (
    Class,
    Foreign,
    ForeignObject,
    Generic,
    Given,
    Instance,
    Object,
    Oversized,
    TypeAlias,
)
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.signatures.arguments import Arguments
from flake8_tooldocs.syntax.nodes import last_name

_QUALIFIERS = {"typing.Required", "typing.NotRequired", "typing.ReadOnly", "typing.Final"}
_CONSTRAINED = {f"pydantic.con{kind}" for kind in "int float str bytes list set frozenset".split()}
SKIP_MARKER = "pydantic.SkipJsonSchema"


class Annotation(NamedTuple):
    """A type with its aliases followed and its outer `Annotated` layers peeled off."""

    written: Given
    head: Object  # `list` in `list[int]`.
    symbol: str = ""  # The head's, if it comes from a library. `A | B` has "typing.Union".
    arguments: Sequence[Given] = ()
    metadata: Sequence[Given] = ()
    qualifiers: frozenset[str] = frozenset()
    # The `Annotated` items behind a `type` statement, which only pydantic looks into.
    aliased_metadata: Sequence[Given] = ()
    alias: str = ""  # That statement's name.
    new_type: str = ""  # The name of a NewType.
    constraining_call: ForeignObject | None = None  # Set for a type such as `conint(ge=1)`.

    @property
    def cls(self) -> Class | None:
        return self.head if type(self.head) is Class else None

    @property
    def is_union(self) -> bool:
        return self.symbol in ("typing.Union", "typing.Optional")

    @property
    def class_names(self) -> set[str]:
        """The names of the library classes that it is or inherits from, None aside."""
        if not self.is_union:
            return _library_names(self.head, self.written)
        members = map(read_annotation, self.arguments)
        return self.written.once(
            "classes", lambda: {n for m in members for n in m.class_names}, set
        )

    @property
    def marker_names(self) -> set[str]:
        """The names of the library classes that its metadata items are or instantiate."""
        items = (*self.aliased_metadata, *self.metadata)
        return {name for item in items for name in _library_names(item.value, item)}


def read_annotation(written: Given) -> Annotation:
    def circular() -> Annotation:
        return Annotation(written, written.unknown("a recursive type"))

    return written.once("annotation", lambda: _read(written), circular)


def _read(written: Given) -> Annotation:
    match value := as_type(written).value:
        case Generic(None, _):
            return Annotation(written, None, "typing.Union", _union_members(value))
        case Generic(head, parts):
            outer = read_annotation(written.holding(head))
            if parts and (outer.symbol == "typing.Annotated" or outer.symbol in _QUALIFIERS):
                core = read_annotation(parts[0])
                return core._replace(
                    written=written,
                    metadata=(*core.metadata, *parts[1:]),
                    qualifiers=core.qualifiers | {outer.symbol},
                )
            if parts and outer.symbol == SKIP_MARKER:
                core = read_annotation(parts[0])
                return core._replace(written=written, metadata=(*core.metadata, outer.written))
            # A generic alias already has its arguments, in terms of its type variables.
            return outer._replace(written=written, arguments=outer.arguments or parts)
        case TypeAlias(name, aliased):
            return _behind_alias(read_annotation(aliased)._replace(written=written), name)
        case ForeignObject(symbol=symbol) if symbol in _CONSTRAINED:
            item_type = Arguments.of(value).named("item_type").given("item_type")
            return Annotation(
                written, value, symbol, [*filter(None, [item_type])], constraining_call=value
            )
        case ForeignObject(positional=[name, base]) if isinstance(name.value, Text):
            if value.symbol == "typing.NewType":
                return read_annotation(base)._replace(written=written, new_type=name.value.value)
            if value.symbol == "typing.TypeAliasType":
                return _behind_alias(
                    read_annotation(base)._replace(written=written), name.value.value
                )
        case Oversized():
            raise value.error
    return Annotation(written, value, value.symbol if type(value) is Foreign else "")


def _union_members(union: Generic) -> list[Given]:
    left, *members = union.arguments
    while (
        type(left.value) is Generic and left.value.head is None and isinstance(left.node, ast.BinOp)
    ):
        left, *members = *left.value.arguments, *members
    return [left, *members]


def _library_names(value: Object, written: Given) -> set[str]:
    if type(value) is Class or type(value) is Instance:
        bases = (value.cls if isinstance(value, Instance) else value).foreign_bases
        return {base.name for base in bases if type(base) is Foreign}
    if type(value) is Foreign or type(value) is ForeignObject:
        return {value.dotted.rpartition(".")[2]}
    return {last_name(as_type(written).node)} if isinstance(value, Unknown) else set()


def _behind_alias(annotation: Annotation, name: str) -> Annotation:
    items = (*annotation.aliased_metadata, *annotation.metadata)
    return annotation._replace(metadata=(), aliased_metadata=items, alias=name)
