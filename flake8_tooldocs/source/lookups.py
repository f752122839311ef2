"""The questions that are asked of any expression. `names.py` answers them."""

from __future__ import annotations

import ast
from types import UnionType

from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.expr import Change, Expr, Instance, Ready, Target, Unset
from flake8_tooldocs.source.parsing import parse_source
from flake8_tooldocs.source.scopes import Scope
from flake8_tooldocs.source.symbols import Library

_INDIRECT = (
    *(ast.Name, ast.Attribute, ast.IfExp, ast.BoolOp, ast.Call, ast.Subscript),
    *(ast.Await, ast.NamedExpr, Ready),
)


def alternatives(expr: Expr) -> list[Target]:
    """Return all that an expression may be: definitions, values and other people's objects."""
    if not isinstance(expr.node, _INDIRECT):
        return [expr]
    bare = expr._replace(changes=()) if expr.changes else expr

    def follow() -> list[Target]:
        found = expr.project.follow(bare)
        return list({(type(t), t): t for t in found}.values()) if len(found) > 1 else found

    def circular() -> list[Target]:
        return [expr.unknown("a circular definition")]

    found = bare.once("name", follow, circular)
    return with_changes(found, expr.changes)


def resolve(expr: Expr) -> Target:
    """Return the one thing that an expression is."""
    found = alternatives(expr)
    found = [target for target in found if not isinstance(target, Instance)] or found
    if len(found) == 1:
        return found[0]
    reasons = [target.reason for target in found if isinstance(target, Unknown)]
    return Unknown(reasons[0]) if reasons else expr.unknown("one of several values")


def symbols(expr: Expr) -> set[str]:
    """Return the symbols of the library objects that an expression may be."""
    return {symbol for target in alternatives(expr) if (symbol := symbol_of(target, expr))}


def symbol_of(target: Target, user: Expr) -> str | None:
    return target.symbol(user.project.libraries) if isinstance(target, Library) else None


def callee_of(call: Expr) -> Expr:
    return call.sub(getattr(call.node, "func"))


def definitions(expr: Expr, kind: type[ast.AST] | UnionType) -> list[Expr]:
    """Return the pieces of source of one kind that an expression may be."""
    return [t for t in alternatives(expr) if isinstance(t, Expr) and isinstance(t.node, kind)]


def variable(user: Expr, scope: Scope, name: str) -> list[Target]:
    """Return what a name holds once its scope has run."""
    return alternatives(user.reach(scope.final(name), scope))


def string_of(expr: Expr) -> str | None:
    """Return the string that an expression is, if all of it is known."""
    value = expr.project.evaluate(expr)
    return whole(value) if isinstance(value, Text) else None


def text_node(text: str, user: Expr) -> Expr:
    """Return a string that we make up, at an expression's position."""
    node = ast.copy_location(ast.Constant(text), user.node)
    return user.sub(node)._replace(anchor=user.at)


def is_none(expr: Expr) -> bool:
    target = resolve(expr) if isinstance(expr.node, (ast.Name, ast.IfExp, ast.Attribute)) else expr
    return isinstance(target, Expr) and getattr(target.node, "value", 0) is None


def by_default(default: Expr, why: Unknown) -> list[Target]:
    """Return what an option is when nobody sets it."""
    target = resolve(default)
    match getattr(target, "node", None):
        case ast.Constant(value=None | "") | ast.List([]) | ast.Tuple([]) | ast.Dict([]):
            if not getattr(target, "changes"):
                return [Unset(why, default)]
    return alternatives(default)


def with_changes(found: list[Target], changes: tuple[Change, ...]) -> list[Target]:
    if not changes:
        return found
    return [t._replace(changes=t.changes + changes) if isinstance(t, Expr) else t for t in found]


def unquoted(annotation: Expr) -> Expr:
    """Return the expression inside a quoted annotation."""
    node = annotation.node
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        try:
            inner = getattr(parse_source(node.value.strip(), "eval"), "body")
        except (SyntaxError, ValueError):
            return annotation
        for part in ast.walk(inner):
            ast.copy_location(part, node)
        return annotation._replace(node=inner, anchor=annotation.at)
    return annotation
