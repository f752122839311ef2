"""Wrappers that supply some of a function's arguments, and the signatures that hide those."""

from __future__ import annotations

import ast
from typing import NamedTuple

from flake8_tooldocs.source.calls import Arguments
from flake8_tooldocs.source.containers import elements
from flake8_tooldocs.source.expr import Expr, Target
from flake8_tooldocs.source.lookups import callee_of, resolve, string_of, symbols
from flake8_tooldocs.source.mutations import mutations_of
from flake8_tooldocs.syntax.nodes import dotted_name, last_name, parameters_of


class Narrowed(NamedTuple):
    """A function's signature, less its first few parameters and some others."""

    function: Expr
    leading: int = 0
    names: frozenset[str] = frozenset()


def injects_arguments(wrapper: Expr, wrapped: str) -> bool:
    """Tell whether a wrapper gives the function of that name more than it was given itself."""
    own = {parameter.arg for parameter in parameters_of(wrapper.node)}
    calls = (n for n in ast.walk(wrapper.node) if isinstance(n, ast.Call))
    for call in (each for each in calls if dotted_name(each.func) == wrapped):
        passed = [*call.args, *(keyword.value for keyword in call.keywords if keyword.arg)]
        spreads = [keyword.value for keyword in call.keywords if not keyword.arg]
        if any(isinstance(each, ast.Starred) for each in call.args) or spreads:
            if any(not isinstance(n, ast.Starred) and last_name(n) not in own for n in passed):
                return True
        if any(m.value for node in spreads for m in mutations_of(last_name(node), wrapper.body)):
            return True
    return False


def read_signature(expr: Expr) -> Narrowed | None:
    """Read `inspect.signature(f)`, or such a signature with some parameters left out."""
    call = resolve(expr)
    if not (isinstance(call, Expr) and isinstance(call.node, ast.Call)):
        return None
    given, known = Arguments.of(call), symbols(callee_of(call))
    if "inspect.signature" in known and given.positional:
        return Narrowed(given.positional[0])
    if last_name(call.node) != "replace" and "inspect.Signature" not in known:
        return None
    if parameters := given.named("parameters").expr("parameters"):
        return _parameters(parameters)
    owner = getattr(call.node.func, "value", None)
    return read_signature(call.sub(owner)) if owner else None


def _parameters(expr: Expr) -> Narrowed | None:
    return expr.once("parameters", lambda: _read_parameters(resolve(expr)), lambda: None)


def _read_parameters(target: Target) -> Narrowed | None:
    if not isinstance(target, Expr) or target.changes:
        return None
    match target.node:
        case ast.Call(func=ast.Attribute(ast.Attribute(owner, "parameters"), "values" | "items")):
            return read_signature(target.sub(owner))
        case ast.Call(func=ast.Name(id="list" | "tuple"), args=[inner]):
            return _parameters(target.sub(inner))
        case ast.Subscript(inner, ast.Slice(ast.Constant(int(start)), None, None)):
            whole = _parameters(target.sub(inner))
            return (
                whole._replace(leading=whole.leading + start) if whole and not whole.names else None
            )
        case ast.ListComp(ast.Name(), [loop]) | ast.GeneratorExp(ast.Name(), [loop]):
            whole = _parameters(target.sub(loop.iter))
            left_out = [_left_out(target.sub(test)) for test in loop.ifs]
            if whole and all(names is not None for names in left_out):
                return whole._replace(names=whole.names.union(*filter(None, left_out)))
    return None


def _left_out(test: Expr) -> set[str] | None:
    """Return the names that `p.name != "x"` or `name not in NAMES` rules out."""
    match test.node:
        case ast.Compare(ast.Name() | ast.Attribute(attr="name"), [operator], [right]):
            if isinstance(operator, (ast.NotEq, ast.NotIn)):
                is_one = isinstance(operator, ast.NotEq)
                given = [test.sub(right)] if is_one else elements(test.sub(right))
                names = list(map(string_of, given))
                return None if None in names else set(filter(None, names))
    return None
