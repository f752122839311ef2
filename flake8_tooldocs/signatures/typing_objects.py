"""The object that `typing` makes of an annotation, for SDKs that take it apart themselves."""

from __future__ import annotations

import re
import sys
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from flake8_tooldocs.interpreter.data import data_of
from flake8_tooldocs.interpreter.values import Class, Foreign, Generic, Given, TypeAlias
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.data import Items, plain
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.signatures.annotations import Annotation, read_annotation

# pydantic's names for a built-in type inside Annotated.
_CONSTRAINED = r"pydantic\.(?:con|Strict|Finite|(?:Non)?(?:Positive|Negative))(\w+)"
_BUILT_IN = frozenset("str int float bool bytes list set frozenset".split())


class Hint(NamedTuple):
    """A type. Unions are flat and hold no member twice, and so is Annotated.

    `kind` is "union", "literal", "annotated", "none", "...", "class" for one of the project's,
    "named" for a `type` statement or a NewType, or "unknown". For any other type of the standard
    library it is the name in lower case, so that `List` and `list` are one kind.
    """

    written: Given
    kind: str
    name: str = ""  # With its module, if it is a library's. A union made by `|` alone has none.
    arguments: Sequence[Hint] = ()
    items: Sequence[Given] = ()  # The values of a Literal, or the rest of an Annotated.
    cls: Class | None = None
    size: int = 1

    @property
    def is_typings(self) -> bool:
        """Tell `List[int]` from `list[int]`, and `Optional[int]` from `int | None`."""
        return self.name.startswith(("typing.", "typing_extensions."))

    @property
    def bare(self) -> Hint:
        return self.arguments[0] if self.kind == "annotated" else self

    @property
    def members(self) -> list[Hint]:
        """What a value may be, None aside."""
        every = self.arguments if self.kind == "union" else [self]
        return [each for each in every if each.kind != "none"]

    @property
    def is_optional(self) -> bool:
        return self.kind == "union" and len(self.members) < len(self.arguments)

    @property
    def values(self) -> Items:
        return Items(self.written.at, list(map(data_of, self.items)))

    @property
    def doubt(self) -> Unknown:
        head = read_annotation(self.written).head
        return head if isinstance(head, Unknown) else self.written.unknown("a type from elsewhere")

    def without_annotated(self) -> Hint:
        """Return it as `get_type_hints` does."""
        bare = self.bare
        inner = [each.without_annotated() for each in bare.arguments]
        if bare.kind == "union":
            return _union(bare.written, inner, bare.name)
        return bare._replace(arguments=inner)


def read_hint(written: Given) -> Hint:
    return written.once("hint", lambda: _read(written), lambda: Hint(written, "unknown"))


def _read(written: Given) -> Hint:
    annotation = read_annotation(written)
    hint = _bare(annotation)
    if annotation.metadata:
        items = (
            (*hint.items, *annotation.metadata) if hint is not hint.bare else annotation.metadata
        )
        return _holding([hint.bare], Hint(written, "annotated", "typing.Annotated", items=items))
    return hint


def _bare(annotation: Annotation) -> Hint:
    written, head, symbol = annotation.written, annotation.head, annotation.symbol
    if name := annotation.alias or annotation.new_type:
        return Hint(written, "named", name)
    if annotation.cls:
        return Hint(written, "class", annotation.cls.name, cls=annotation.cls)
    if head is None and not symbol or head is ...:
        return Hint(written, "none" if head is None else "...")
    name = head.dotted if type(head) is Foreign else symbol
    if symbol == "typing.Literal":
        return _literal(annotation)
    inner = list(map(read_hint, annotation.arguments))
    if annotation.is_union and inner:
        inner += [Hint(written, "none")] * (symbol == "typing.Optional")
        is_typings = type(head) is Foreign or any(map(_makes_typing_union, inner))
        return _union(written, inner, "typing.Union" if is_typings else "")
    if (found := re.fullmatch(_CONSTRAINED, symbol)) and found[1].lower() in _BUILT_IN:
        core = _holding(inner, Hint(written, found[1].lower(), f"builtins.{found[1].lower()}"))
        return _holding([core], Hint(written, "annotated", "typing.Annotated", items=[written]))
    is_incomplete = annotation.is_union or symbol == "typing.Annotated"
    if is_incomplete or symbol.partition(".")[0] not in sys.stdlib_module_names:
        return Hint(written, "unknown", name)
    return _holding(inner, Hint(written, symbol.partition(".")[2].lower(), name))


def _literal(annotation: Annotation) -> Hint:
    items: list[Given] = []
    for item in annotation.arguments:
        inner = read_hint(item) if isinstance(item.value, (Generic, TypeAlias)) else None
        items += inner.items if inner and inner.kind == "literal" else [item]
    limits.TYPE.enforce(len(items))
    return Hint(annotation.written, "literal", "typing.Literal", items=items, size=len(items))


def _makes_typing_union(member: Hint) -> bool:
    if member.kind == "named":
        return bool(read_annotation(member.written).new_type)
    return member.is_typings and member.kind != "any"


def _union(written: Given, members: Iterable[Hint], name: str) -> Hint:
    distinct: dict[Hashable, Hint] = {}
    for member in members:
        for each in member.arguments if member.kind == "union" else [member]:
            distinct.setdefault(tuple(_identity(each)), each)
    first, *others = distinct.values()
    return _holding([first, *others], Hint(written, "union", name)) if others else first


def _identity(hint: Hint) -> Iterator[Hashable]:
    yield hint.name, hint.kind, len(hint.arguments), hint.cls
    if hint.kind == "unknown" and not hint.name:
        yield hint.written
    for item, value in zip(hint.items, hint.values.values):
        yield (
            repr(plain(value))
            if value is None or isinstance(value, (Text, int))
            else id(item.value)
        )
    for argument in hint.arguments:
        yield from _identity(argument)


def _holding(arguments: Sequence[Hint], hint: Hint) -> Hint:
    # A shared part counts each time, so that walking a hint has a bounded cost.
    size = 1 + sum(each.size for each in arguments)
    limits.TYPE.enforce(size)
    return hint._replace(arguments=arguments, size=size)
