"""Taking a type annotation apart."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import NamedTuple

from flake8_tooldocs.model.data import Items, is_known
from flake8_tooldocs.source.classes import classes_named, lineage
from flake8_tooldocs.source.containers import elements
from flake8_tooldocs.source.copies import sdk_package
from flake8_tooldocs.source.expr import Expr, Target
from flake8_tooldocs.source.lookups import alternatives, resolve, symbol_of, symbols, unquoted
from flake8_tooldocs.source.scopes import Scope
from flake8_tooldocs.source.symbols import Library
from flake8_tooldocs.syntax.nodes import last_name

_QUALIFIERS = {"typing.Required", "typing.NotRequired", "typing.ReadOnly", "typing.Final"}
_CONSTRAINED = {f"pydantic.con{kind}" for kind in "int float str bytes list set frozenset".split()}
SKIP_MARKER = "pydantic.SkipJsonSchema"


class Annotation(NamedTuple):
    """A type with its aliases followed and its outer `Annotated` layers peeled off."""

    written: Expr
    head: Target  # `list` in `list[int]`.
    symbol: str = ""  # The head's, if it comes from a library. `A | B` has "typing.Union".
    arguments: Sequence[Expr] = ()
    metadata: Sequence[Expr] = ()
    qualifiers: frozenset[str] = frozenset()
    # The `Annotated` items behind a `type` statement, which only pydantic looks into.
    aliased_metadata: Sequence[Expr] = ()
    alias: str = ""  # That statement's name.
    new_type: str = ""  # The name of a NewType.
    constraining_call: Expr | None = None  # Set for a type such as `conint(ge=1)`.

    @property
    def cls(self) -> Expr | None:
        head = self.head
        return head if isinstance(head, Expr) and isinstance(head.node, ast.ClassDef) else None

    @property
    def is_union(self) -> bool:
        return self.symbol in ("typing.Union", "typing.Optional")

    @property
    def class_names(self) -> set[str]:
        """The names of the library classes that it is or inherits from, None aside."""
        bases = [base for cls in classes_named(self.written) for base in lineage(cls)]
        names = {base.name for base in bases if isinstance(base, Library)}
        copies = (base for base in bases if isinstance(base, Expr) and sdk_package(base))
        names.update(getattr(copy.node, "name", "") for copy in copies)
        return names if bases else {last_name(unquoted(self.written).node)}

    @property
    def marker_names(self) -> set[str]:
        """The names of the library classes that its metadata items are or instantiate."""
        items = (*self.aliased_metadata, *self.metadata)
        makers = [item.sub(getattr(item.node, "func", item.node)) for item in items]
        bases = [base for maker in makers for cls in classes_named(maker) for base in lineage(cls)]
        return {base.name for base in bases if isinstance(base, Library)}


def read_annotation(written: Expr) -> Annotation:
    def circular() -> Annotation:
        return Annotation(written, written.unknown("a recursive type"))

    return written.once("annotation", lambda: _read(written), circular)


def _read(written: Expr) -> Annotation:
    expr = unquoted(written)
    match expr.node:
        case ast.BinOp(op=ast.BitOr()):
            return Annotation(written, expr, "typing.Union", _union_members(expr))
        case ast.Subscript(value=head, slice=inner):
            parts = [expr.sub(part) for part in getattr(inner, "elts", [inner])]
            outer = read_annotation(expr.sub(head))
            if parts and (outer.symbol == "typing.Annotated" or outer.symbol in _QUALIFIERS):
                core = read_annotation(parts[0])
                return core._replace(
                    written=written,
                    metadata=(*core.metadata, *parts[1:]),
                    qualifiers=core.qualifiers | {outer.symbol},
                )
            if parts and outer.symbol == SKIP_MARKER:
                core = read_annotation(parts[0])
                return core._replace(written=written, metadata=(*core.metadata, expr.sub(head)))
            if outer.symbol == "typing.Literal":
                parts = [choice for part in parts for choice in _spread(part)]
            # A generic alias already has its arguments, in terms of its type variables.
            return outer._replace(written=written, arguments=outer.arguments or parts)
        case ast.Name() | ast.Attribute():
            return _named(written, expr)
        case ast.Call(
            func=maker, args=[ast.Constant(value=str(name)), base]
        ) if "typing.NewType" in symbols(expr.sub(maker)):
            return read_annotation(expr.sub(base))._replace(written=written, new_type=name)
        case ast.Call(func=maker, args=given) if found := _CONSTRAINED & {
            *symbols(expr.sub(maker))
        }:
            parts = [expr.sub(part) for part in given[:1]]
            parts += (expr.sub(k.value) for k in expr.node.keywords if k.arg == "item_type")
            return Annotation(written, expr, min(found), parts, constraining_call=expr)
        case ast.Call(func=maker, args=[ast.Constant(value=str(name)), value]):
            if "typing.TypeAliasType" in symbols(expr.sub(maker)):
                aliased = read_annotation(expr.sub(value))._replace(written=written)
                return _behind_alias(aliased, name)
    return Annotation(written, expr)


def _spread(part: Expr) -> list[Expr]:
    """Return the choices in `Literal[*NAMES]` or `Literal[tuple(NAMES)]`, or else the part."""
    source = part.sub(part.node.value) if isinstance(part.node, ast.Starred) else part
    value = part.project.evaluate(source)
    if not isinstance(value, Items):
        return [part]
    if is_known(value) and len(choices := elements(source)) == len(value.values):
        return choices
    return [part.standing_for(part.unknown("choices that are computed"))]


def _named(written: Expr, expr: Expr) -> Annotation:
    target = resolve(expr)
    if isinstance(target, Expr) and not isinstance(target.node, ast.ClassDef) and target != expr:
        named = read_annotation(target)._replace(written=written)
        is_alias = _is_type_statement(expr, target)
        return _behind_alias(named, last_name(expr.node)) if is_alias else named
    # `try: from typing import X` and `except: from typing_extensions import X` agree.
    found = {symbol_of(each, expr) for each in alternatives(expr)}
    return Annotation(written, target, (found.pop() or "") if len(found) == 1 else "")


def _is_type_statement(name: Expr, value: Expr) -> bool:
    """Tell whether a name, or the value that it leads to, is declared by a `type` statement."""
    owner = name.scope.owner_of(last_name(name.node))
    own = owner.bindings(last_name(name.node)) if owner else ()
    is_declared = any(type(binding.node).__name__ == "TypeAlias" for binding in own)
    return is_declared or value.node in value.scope.remembered(_type_statement_values)


def _type_statement_values(scope: Scope) -> set[ast.AST | None]:
    bindings = (binding for each in scope.assigned.values() for binding in each)
    return {binding.value for binding in bindings if type(binding.node).__name__ == "TypeAlias"}


def _behind_alias(annotation: Annotation, name: str) -> Annotation:
    items = (*annotation.aliased_metadata, *annotation.metadata)
    return annotation._replace(metadata=(), aliased_metadata=items, alias=name)


def _union_members(expr: Expr) -> list[Expr]:
    members, node = [], expr.node
    while isinstance(node, ast.BinOp):
        members.append(expr.sub(node.right))
        node = node.left
    return [expr.sub(node), *reversed(members)]
