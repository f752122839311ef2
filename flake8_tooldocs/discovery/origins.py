"""Where a value that we could not work out comes from."""

from __future__ import annotations

import ast
import enum
from collections.abc import Hashable, Iterator

from flake8_tooldocs.discovery.vocabulary import CLIENT_CALLS
from flake8_tooldocs.source.classes import enclosing_class
from flake8_tooldocs.source.containers import is_rest
from flake8_tooldocs.source.expr import Expr, Ready
from flake8_tooldocs.source.flow import reaching, returned
from flake8_tooldocs.source.lookups import callee_of, definitions, symbols
from flake8_tooldocs.source.mutations import mutations_of
from flake8_tooldocs.source.reflection import REFLECTING
from flake8_tooldocs.syntax.nodes import COMPREHENSIONS, FunctionNode, holds, last_name

_FILE_READERS = {"json.load", "yaml.load", "yaml.safe_load"}
_MOST_TRACED = 60


class Origin(enum.Enum):
    ANOTHER_SERVER = enum.auto()
    REFLECTION = enum.auto()
    A_CALLER = enum.auto()
    ELSEWHERE = enum.auto()


def origin_of(*values: Expr, call: Expr | None = None) -> Origin:
    """Return the most telling source of some values, going back through names and calls.

    Given the `call` of a helper, only the parameters of the functions around it have callers.
    """
    found, pending, seen = {Origin.ELSEWHERE}, list(values), set[Hashable]()
    while pending and len(seen) < _MOST_TRACED:
        expr = pending.pop(0)
        if (expr.node, expr.frame) not in seen:
            seen.add((expr.node, expr.frame))
            kind = _kind(expr)
            is_inner = call and not (
                expr.scope.top is call.scope.top and holds(expr.scope.node, call.node)
            )
            if kind and not (kind is Origin.A_CALLER and is_inner):
                found.add(kind)
            pending += _sources(expr)
    return min(found, key=lambda origin: origin.value)


def loaded_from_file(value: Expr) -> Expr | None:
    """Return the call that reads a value from a data file. Other text may be a client's."""
    for call in value.briefly(lambda: definitions(value, ast.Call)) or ():
        known, parts = symbols(callee_of(call)), map(last_name, getattr(call.node, "args"))
        if known & _FILE_READERS or "json.loads" in known and "read_text" in parts:
            return call
    return None


def _kind(expr: Expr) -> Origin | None:
    node, name = expr.node, last_name(expr.node)
    if isinstance(node, ast.Call) and name in CLIENT_CALLS:
        return None if definitions(callee_of(expr), FunctionNode) else Origin.ANOTHER_SERVER
    if isinstance(node, (ast.Call, ast.Attribute)) and name in REFLECTING:
        is_fixed = name == "getattr" and any(
            isinstance(a, ast.Constant) for a in getattr(node, "args", ())[1:2]
        )
        return None if is_fixed else Origin.REFLECTION
    return Origin.A_CALLER if isinstance(node, ast.arg) else None


def _sources(expr: Expr) -> Iterator[Expr]:
    node = expr.node
    if isinstance(node, ast.Name):
        yield from _assigned(expr, node.id)
    elif isinstance(node, COMPREHENSIONS):
        yield expr.inside(getattr(node, "elt", None) or getattr(node, "value"))
    elif isinstance(node, (ast.expr, ast.keyword)) and not isinstance(node, (ast.Lambda, Ready)):
        yield from (
            expr.sub(part)
            for part in ast.iter_child_nodes(node)
            if isinstance(part, (ast.expr, ast.keyword))
        )
        for helper in (
            definitions(callee_of(expr), FunctionNode) if isinstance(node, ast.Call) else ()
        ):
            yield from returned(helper)
        if (
            isinstance(node, ast.Attribute)
            and (cls := enclosing_class(expr))
            and last_name(node.value) == expr.scope.own_name
        ):
            for scope in cls.body.methods:
                yield from (
                    expr.reach(b.value, scope)
                    for b in scope.own_attributes.get(node.attr, ())
                    if b.value
                )


def _assigned(use: Expr, name: str) -> Iterator[Expr]:
    owner = use.scope.owner_of(name)
    for binding in reaching(owner.bindings(name), use) if owner else ():
        bound = use.frame.values.get(binding.node) if use.frame else None
        if isinstance(bound, Expr) and not is_rest(bound):
            yield bound
        elif isinstance(binding.value, ast.alias):
            yield from definitions(use, ast.expr)
        else:
            yield use.reach(binding.value or binding.node, binding.scope)
    for mutation in mutations_of(name, owner) if owner else ():
        if mutation.value:
            yield use.reach(mutation.value, mutation.scope)
