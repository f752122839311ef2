"""Following an expression to the things that it may stand for."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.calls import Arguments, results
from flake8_tooldocs.source.containers import looked_up
from flake8_tooldocs.source.expr import Expr, Instance, Ready, Target
from flake8_tooldocs.source.flow import truth
from flake8_tooldocs.source.lookups import (
    alternatives,
    by_default,
    callee_of,
    definitions,
    string_of,
    symbols,
)
from flake8_tooldocs.source.objects import attribute
from flake8_tooldocs.source.reflection import marked_functions
from flake8_tooldocs.source.variables import named
from flake8_tooldocs.syntax.nodes import FunctionNode

_ENVIRONMENT = {"os.getenv", "os.get"}  # The second is `os.environ.get`.
# These have values, but no expression that they could be followed to.
_COMPUTED = ("__doc__", "__name__")


def follow(expr: Expr) -> list[Target]:
    match expr.node:
        case Ready(target=target):
            return [target]
        case ast.Name(id=name):
            return named(expr, name)
        case ast.Attribute(value=value, attr=name) if name not in _COMPUTED:
            return _attributes(expr, expr.sub(value), name)
        case ast.IfExp(test=test, body=body, orelse=orelse):
            holds = truth(expr.sub(test))
            parts = [body, orelse] if holds is None else [body if holds else orelse]
            return [found for part in parts for found in alternatives(expr.sub(part))]
        case ast.BoolOp():
            return list(_operands(expr, expr.node))
        case ast.Await(value=value) | ast.NamedExpr(value=value):
            return alternatives(expr.sub(value))
        case ast.Subscript(value=container, slice=key) if not isinstance(key, ast.Slice):
            return looked_up(expr.sub(container), expr.sub(key)) or [expr]
        case ast.Call():
            return _call(expr, expr.node) or [expr]
    return [expr]


def _attributes(use: Expr, owner: Expr, name: str) -> list[Target]:
    owners = alternatives(owner)
    if any(isinstance(each, Instance) for each in owners):
        # Its annotation speaks for a value that is otherwise unknown.
        owners = [each for each in owners if not isinstance(each, Unknown)]
    return [found for each in owners for found in attribute(use, each, name)]


def _operands(expr: Expr, node: ast.BoolOp) -> Iterator[Target]:
    *parts, last = map(expr.sub, node.values)
    for part in parts:
        holds = truth(part)
        if holds is None or holds is isinstance(node.op, ast.Or):
            yield from alternatives(part)
            if holds is not None:
                return
    yield from alternatives(last)


def _call(call: Expr, node: ast.Call) -> list[Target] | None:
    callee, given = callee_of(call), [call.sub(each) for each in node.args]
    if isinstance(node.func, ast.Attribute) and isinstance(node.func.value, ast.Constant):
        return None
    known = symbols(callee)
    if "typing.cast" in known and len(given) == 2:
        cast = alternatives(given[1])
        return cast if any(isinstance(t, Expr) for t in cast) else [*cast, Instance(given[0])]
    if "builtins.getattr" in known and len(given) > 1:
        return _got(call, *given[:3])
    if known & _ENVIRONMENT and given:
        default = Arguments.of(call).named("key", "default").keywords.get("default")
        nothing = call.sub(ast.copy_location(ast.Constant(None), node))
        return by_default(default or nothing, call.unknown("read from the environment"))
    if isinstance(node.func, ast.Attribute) and node.func.attr in ("get", "pop") and given:
        default = given[1] if given[1:] else call.sub(ast.copy_location(ast.Constant(None), node))
        if found := looked_up(call.sub(node.func.value), given[0], default):
            return found
    if definitions(callee, FunctionNode | ast.Lambda | ast.Call):
        return results(callee, Arguments.of(call), call)
    return None


def _got(call: Expr, owner: Expr, key: Expr, default: Expr | None = None) -> list[Target] | None:
    name = string_of(key)
    if name is None or name in _COMPUTED:
        return None
    if function := marked_functions(call).get(name):
        return alternatives(function)
    return _attributes(call, owner, name)
