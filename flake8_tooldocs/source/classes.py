"""Which classes an annotation names or an object has, and what they inherit."""

from __future__ import annotations

import ast
import re

from flake8_tooldocs.source.expr import Class, Expr, Instance, Target
from flake8_tooldocs.source.lookups import alternatives, unquoted, variable
from flake8_tooldocs.source.scopes import Scope
from flake8_tooldocs.source.symbols import Library
from flake8_tooldocs.syntax.nodes import last_name


def classes_named(annotation: Expr) -> list[Class]:
    """Return the classes that a base or an annotation names, `X[T]` and `X | None` included."""

    def collect() -> list[Class]:
        found: list[Class] = []
        for target in alternatives(unquoted(annotation)):
            if isinstance(target, Library):
                found.append(target)
            elif isinstance(target, Expr):
                found += _classes_in(target)
        return found

    return annotation.once("classes", collect, list)


def lineage(cls: Class) -> list[Class]:
    """Return a class and its ancestors, nearest first. SDK classes end the search."""
    if isinstance(cls, Library):
        return [cls]
    if cls.changes or cls.peeled:
        return lineage(cls._replace(changes=(), peeled=0))

    def collect() -> list[Class]:
        found: list[Class] = [cls]
        for base in getattr(cls.node, "bases", ()):
            parents = classes_named(cls.sub(base)) or [Library(f"?.{last_name(base)}")]
            found += (ancestor for parent in parents for ancestor in lineage(parent))
        # Keeping the last mention puts a shared base after all its children.
        return list(reversed(dict.fromkeys(reversed(found))))

    return cls.once("lineage", collect, list)


def own_lineage(cls: Class) -> list[Expr]:
    """Return the part of `lineage` whose source we read."""
    return [ancestor for ancestor in lineage(cls) if isinstance(ancestor, Expr)]


def classes_of(target: Target) -> list[Class]:
    """Return the classes that an object may be an instance of."""
    if isinstance(target, Instance):
        return classes_named(target.of)
    if not (isinstance(target, Expr) and isinstance(target.node, ast.Call)):
        return []
    callee = target.sub(target.node.func)

    def collect() -> list[Class]:
        return [cls for maker in alternatives(callee) for cls in _made_by(maker, callee)]

    return target.once("instance", collect, list)


def class_attribute(cls: Expr, name: str) -> list[Target] | None:
    """Return what a class body, or the nearest first-party ancestor's, assigns to a name."""
    for ancestor in own_lineage(cls):
        if any(binding.value for binding in ancestor.body.bindings(name)):
            return variable(ancestor, ancestor.body, name)
    return None


def is_enum(cls: Expr) -> bool:
    return any(isinstance(base, Library) and base.package == "enum" for base in lineage(cls))


def is_subclassed(cls: Expr) -> bool:
    """Tell whether a class statement in the project names this class as a base."""
    name, workspace = getattr(cls.node, "name"), cls.project.workspace

    def search() -> bool:
        header = re.compile(rf"class \w+(?:\[[^]]*\])?\([^)]{{0,500}}\b{re.escape(name)}\b")
        texts = map(workspace.searched_text, workspace.mentioning(name))
        return any(map(header.search, (cls.scope.module.text, *texts)))

    return cls.once("subclassed", search, bool)


def enclosing_class(expr: Expr) -> Expr | None:
    scope: Scope | None = expr.scope
    while scope and not scope.is_class:
        scope = scope.parent
    return expr.reach(scope.node, scope.parent) if scope and scope.parent else None


def _classes_in(expr: Expr) -> list[Class]:
    match expr.node:
        case ast.ClassDef():
            return [expr]
        case ast.BinOp(left=left, op=ast.BitOr(), right=right):
            parts = [left, right]
        case ast.Subscript(value=head, slice=inner):
            arguments = inner.elts if isinstance(inner, ast.Tuple) else [inner]
            if last_name(head) in ("Optional", "Union"):
                parts = arguments
            else:
                parts = arguments[:1] if last_name(head) in ("Annotated", "Final") else [head]
        case _:
            return []
    return [cls for part in parts for cls in classes_named(expr.sub(part))]


def _made_by(maker: Target, callee: Expr) -> list[Class]:
    if isinstance(maker, Library):
        if maker.dotted == "builtins.super" and (cls := enclosing_class(callee)):
            bases = map(cls.sub, getattr(cls.node, "bases"))
            return [parent for base in bases for parent in classes_named(base)]
        return list(filter(None, [maker.constructed]))
    if isinstance(maker, Instance):  # As in `cls(...)`.
        return classes_named(maker.of) if last_name(callee.node) == "cls" else []
    return _classes_in(maker) if isinstance(maker, Expr) else []
