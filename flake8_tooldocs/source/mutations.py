"""The statements that modify a part of a named value."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, TypeGuard

from flake8_tooldocs.source.scopes import Binding, Scope
from flake8_tooldocs.syntax.nodes import last_name, parameters_of

# The way from a name to a modified part. Keys stand as they are, attributes as ".name".
Route = tuple[str, ...]
ANY = "*"
ANY_ATTRIBUTE = ".*"
# A route that ends in one of these leaves what the container already holds untouched.
APPEND = "\0append"
EXTEND = "\0extend"
REMOVE = "\0remove"
UPDATE = "\0update"
DEFAULT = "\0default"
RESIZING = (APPEND, EXTEND, REMOVE)
MODIFIED = "modified after it is defined"

_METHODS = {
    **dict.fromkeys(("append", "add", "insert"), APPEND),
    **dict.fromkeys(("remove", "discard", "clear", "sort", "reverse"), REMOVE),
    "extend": EXTEND,
    "update": UPDATE,
}
_ALIAS_DEPTH = 4


class Mutation(NamedTuple):
    scope: Scope
    statement: ast.AST
    subject: ast.AST  # The route starts here.
    route: Route
    value: ast.AST | None = None
    key: ast.AST | None = None  # For the route's last step.
    is_direct: bool = (
        True  # False through an alias or a helper, or at a place that we do not track.
    )


def mutations_of(name: str, owner: Scope) -> list[Mutation]:
    """Return what the statements of a module do to a name that one of its scopes owns."""
    return owner.top.remembered(_by_variable).get((owner, name), [])


def mutations_by(statement: ast.AST, scope: Scope) -> Iterator[Mutation]:
    """Yield a statement's mutations, each with its innermost container as the subject."""
    made = partial(Mutation, scope, statement)
    value = getattr(statement, "value", None)
    if isinstance(statement, ast.AugAssign):
        is_sum = isinstance(statement.op, ast.Add)
        if not isinstance(statement.target, ast.Name):
            yield made(statement.target, (EXTEND,), value) if is_sum else made(statement.target, ())
    elif isinstance(statement, (ast.Assign, ast.AnnAssign, ast.Delete)):
        for target, stored in _stores(statement):
            if isinstance(target, ast.Attribute):
                yield made(target.value, (f".{target.attr}",), stored)
            elif isinstance(target, ast.Subscript):
                yield made(target.value, (_key(target.slice),), stored, target.slice)
    for decorator in filter(is_appending, getattr(statement, "decorator_list", ())):
        yield made(decorator.value, (APPEND,), statement)
    match value:
        case ast.Call(func=copier, args=[wrapper, wrapped]) if (
            last_name(copier) == "update_wrapper"
        ):
            yield made(wrapper, (".__wrapped__",), wrapped)
        case ast.Call(func=ast.Attribute(value=receiver, attr=method), args=given) as call:
            if method == "update":
                keywords = ast.Call(ast.Name("dict", ast.Load()), given, call.keywords)
                yield made(receiver, (UPDATE,), _placed(keywords, call))
            elif method in _METHODS:
                yield made(receiver, (_METHODS[method],), given[-1] if given else None)._replace(
                    is_direct=method != "insert"
                )
            elif method == "setdefault" and len(given) == 2:
                yield made(receiver, (DEFAULT,), given[1], given[0])
            elif method in ("pop", "popitem"):
                yield made(receiver, (_key(given[0]) if given else ANY,))
        case ast.Call(func=ast.Name(id="setattr"), args=[receiver, name, given_value]):
            yield made(receiver, (f".{_key(name)}",), given_value, name)


def is_appending(decorator: ast.AST) -> TypeGuard[ast.Attribute]:
    return isinstance(decorator, ast.Attribute) and decorator.attr == "append"


def _stores(statement: ast.AST) -> Iterator[tuple[ast.AST, ast.AST | None]]:
    for target in getattr(statement, "targets", None) or [getattr(statement, "target")]:
        if isinstance(target, (ast.Tuple, ast.List)):
            yield from ((part, None) for part in target.elts)
        else:
            yield target, getattr(statement, "value", None)


def _placed(call: ast.Call, written: ast.Call) -> ast.Call:
    ast.copy_location(call.func, written)
    return ast.copy_location(call, written)


def _by_variable(top: Scope) -> dict[tuple[Scope | None, str], list[Mutation]]:
    found: dict[tuple[Scope | None, str], list[Mutation]] = defaultdict(list)
    by_helper: dict[str, set[tuple[int, str, Route]]] = defaultdict(set)
    calls = []
    for scope in top.descendants():
        names = [each.arg for each in parameters_of(scope.node) if each.arg != scope.own_name]
        for statement in scope.statements:
            for mutation in mutations_by(statement, scope):
                for name, each in _through_aliases(mutation):
                    found[scope.owner_of(name), name].append(each)
                    if name in names:
                        helper = getattr(scope.node, "name")
                        by_helper[helper].add((names.index(name), name, each.route))
            if isinstance(call := getattr(statement, "value", None), ast.Call):
                calls.append((scope, statement, call))
    for scope, statement, call in calls:
        for index, keyword, route in sorted(by_helper.get(last_name(call.func), ())):
            named = (each.value for each in call.keywords if each.arg == keyword)
            for node in (*call.args[index : index + 1], *named):
                for name, each in _through_aliases(Mutation(scope, statement, node, route)):
                    found[scope.owner_of(name), name].append(each._replace(is_direct=False))
    return found


def _through_aliases(mutation: Mutation) -> Iterator[tuple[str, Mutation]]:
    """Yield it from the name that its subject starts at, then from those that this is a part of."""
    for _ in range(_ALIAS_DEPTH):
        name, way = _split(mutation.subject)
        if name is None:
            return
        mutation = mutation._replace(route=way + mutation.route)
        yield name, mutation
        bindings = mutation.scope.assigned.get(name, ())
        if not bindings or bindings[-1].value is None or not mutation.route:
            return
        source, depth = _taken_from(bindings[-1])
        route = (*[ANY] * depth, *mutation.route)
        mutation = mutation._replace(subject=source, route=route, is_direct=False)


def _taken_from(binding: Binding) -> tuple[ast.AST, int]:
    """Return the value that a name is bound to a part of, and how far down that part is."""
    source, depth = binding.value or binding.node, binding.is_element + len(binding.path)
    while binding.is_element:
        match source:
            case ast.Call(func=ast.Attribute(value=inner, attr="items")) | ast.Call(
                func=ast.Name(id="enumerate"), args=[inner, *_]
            ):
                source, depth = inner, depth - 1  # Its pairs are made for the loop.
            case ast.Call(func=ast.Name(id="list" | "tuple" | "sorted" | "reversed"), args=[inner]):
                source = inner
            case _:
                break
    return source, max(depth, binding.is_element)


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
