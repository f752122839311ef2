"""Which parts of a named value some statement modifies."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from flake8_tooldocs.source.scopes import Scope, last_name, parameters_of

# The way from a name to a modified part. Keys stand as they are, attributes as ".name".
Route = tuple[str, ...]
ANY = "*"
APPEND = "+"  # The container gains or loses elements; those already there are untouched.

_BY_KEY = ("pop", "setdefault")
_RESIZING = ("append", "extend", "insert", "remove", "add", "clear")
_ALIAS_DEPTH = 4
_Use = tuple[Scope, Route]


class Changes:
    def __init__(self, top: Scope) -> None:
        self._top = top
        self._by_name: dict[str, dict[Scope | None, set[Route]]] = {}

    def to(self, name: str, owner: Scope) -> frozenset[Route]:
        if name not in self._by_name:
            by_owner = self._by_name[name] = defaultdict[Scope | None, set[Route]](set)
            for scope, route in self._uses.get(name, ()):
                by_owner[scope.owner_of(name)].add(route)
        return frozenset(self._by_name[name].get(owner, ()))

    @cached_property
    def _uses(self) -> dict[str, list[_Use]]:
        uses: dict[str, list[_Use]] = defaultdict(list)
        by_helper: dict[str, set[tuple[int, Route]]] = defaultdict(set)
        calls = []
        for scope in self._top.descendants():
            for statement in scope.statements:
                for node, ending in _modified_by(statement):
                    for name, route in _follow_aliases(node, ending, scope):
                        uses[name].append((scope, route))
                        for index, parameter in enumerate(parameters_of(scope.node)):
                            if parameter.arg == name:
                                by_helper[getattr(scope.node, "name")].add((index, route))
                match getattr(statement, "value", None):
                    case ast.Call(func=ast.Name(id=helper), args=arguments):
                        calls.append((scope, helper, arguments))
        for scope, helper, arguments in calls:
            for index, ending in by_helper.get(helper, ()):
                for node in arguments[index : index + 1]:
                    for name, route in _follow_aliases(node, ending, scope):
                        uses[name].append((scope, route))
        return uses


def below(routes: frozenset[Route], step: str) -> frozenset[Route]:
    """Return the routes as they look from one key or attribute further in."""
    wildcard = step if step.startswith(".") else ANY
    return frozenset(route[1:] for route in routes if not route or route[0] in (step, wildcard))


def _modified_by(statement: ast.AST) -> Iterator[tuple[ast.AST, Route]]:
    if isinstance(statement, (ast.Assign, ast.Delete)):
        yield from ((t, ()) for t in statement.targets if not isinstance(t, ast.Name))
    elif isinstance(statement, ast.AugAssign):
        yield statement.target, (APPEND,) if isinstance(statement.op, ast.Add) else ()
    match getattr(statement, "value", None):
        case ast.Call(func=copier, args=[wrapper, *_]) if last_name(copier) == "update_wrapper":
            yield from ((wrapper, (name,)) for name in (".__doc__", ".__name__", ".__signature__"))
        case ast.Call(func=ast.Attribute(value=receiver, attr=method), args=arguments):
            if method in _BY_KEY and arguments:
                yield receiver, (_key(arguments[0]),)
            elif method in _RESIZING:
                yield receiver, (APPEND,)
            elif method in ("update", "popitem"):
                yield receiver, ()
        case ast.Call(func=ast.Name(id="setattr"), args=[receiver, name, _]):
            yield receiver, () if _key(name) == ANY else (f".{_key(name)}",)


def _follow_aliases(node: ast.AST, route: Route, scope: Scope) -> Iterator[tuple[str, Route]]:
    """Yield the name that `node` starts at, then the names that it is a part of."""
    for _ in range(_ALIAS_DEPTH):
        name, way = _split(node)
        if name is None:
            return
        route = way + route
        yield name, route
        bindings = scope.assigned.get(name, ())
        if not bindings or bindings[-1].value is None or not route:
            return
        node = bindings[-1].value
        if bindings[-1].is_element:
            route = (ANY, *route)


def _split(node: ast.AST) -> tuple[str | None, Route]:
    way: Route = ()
    while True:
        match node:
            case ast.Name(id=name):
                return name, way
            case ast.Subscript(value=inner, slice=key):
                node, way = inner, (_key(key), *way)
            case ast.Attribute(value=inner, attr=attribute):
                node, way = inner, (f".{attribute}", *way)
            case ast.Call(
                func=ast.Attribute(value=inner, attr="get" | "setdefault"), args=[key, *_]
            ):
                node, way = inner, (_key(key), *way)
            case ast.Call(func=ast.Attribute(value=inner, attr="values")):
                node = inner
            case _:
                return None, ()


def _key(node: ast.AST) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ANY
