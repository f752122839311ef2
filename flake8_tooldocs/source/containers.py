"""What lists and dicts hold, and the turns of the loops over them."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping, Sequence

from flake8_tooldocs.model import limits
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.changes import below
from flake8_tooldocs.source.classes import is_enum
from flake8_tooldocs.source.expr import Change, Expr, Instance, Ready, Target, Timing, Unset
from flake8_tooldocs.source.lookups import (
    alternatives,
    resolve,
    string_of,
    symbols,
    text_node,
    with_changes,
)
from flake8_tooldocs.source.mutations import ANY, APPEND, DEFAULT, EXTEND, MODIFIED, REMOVE, UPDATE
from flake8_tooldocs.source.reflection import LISTS_MEMBERS, is_namespace, marked_functions
from flake8_tooldocs.source.scopes import Scope
from flake8_tooldocs.syntax.nodes import last_name

# A key and its value. Both stand for an Unknown where a dict may hold more than we can list.
Item = tuple[Expr, Expr]

_SAME_ELEMENTS = {
    *(f"builtins.{name}" for name in "list tuple set frozenset sorted reversed iter".split()),
    "builtins.filter",
}
_COPIERS = {"builtins.dict", "copy.copy", "copy.deepcopy", "collections.OrderedDict"}


def elements(expr: Expr) -> list[Expr]:
    """Return what a loop over an expression may meet. One may stand for an unknown rest."""

    def collect() -> list[Expr]:
        found = [each for target in _contents(expr) for each in _elements(target, expr)]
        return list(dict.fromkeys(found))

    return expr.once("elements", collect, list)


def items(expr: Expr) -> list[Item]:
    """Return the keys and values that a dict may hold."""

    def collect() -> list[Item]:
        return [each for target in _contents(expr) for each in _items(target, expr)]

    return expr.once("items", collect, list)


def is_rest(element: Expr) -> bool:
    return isinstance(element.node, Ready) and isinstance(element.node.target, Unknown)


def written_entries(expr: Expr) -> dict[str, Expr] | None:
    """Return the unevaluated values of a dict, or None unless all its keys are known."""
    target = resolve(expr)
    target = resolve(target.default) if isinstance(target, Unset) else target
    if not isinstance(target, Expr):
        return None

    def read() -> dict[str, Expr] | None:
        entries = _written(target._replace(changes=()))
        for change in (each for each in target.changes if each.timing is not Timing.LATER):
            entries = None if entries is None else _changed(entries, change, target)
        return entries

    return target.once("entries", read, lambda: None)


def looked_up(container: Expr, key: Expr, default: Expr | None = None) -> list[Target] | None:
    """Return what a key or index leads to, or None if that is no container that we can read."""
    target = resolve(container)
    if isinstance(target, Unset):
        return alternatives(default) if default else None
    if not isinstance(target, Expr) or isinstance(target.node, ast.ClassDef):
        return None
    if isinstance(index := container.project.evaluate(key), int):
        return None if target.changes else unpacked([target], (index,), container)
    name, entries = string_of(key), written_entries(container)
    if entries is not None and name is not None:
        if found := entries.get(name, None if _additions(target) else default):
            return alternatives(found)
    keyed = [(string_of(key), value) for key, value in items(container)]
    possible = [value for key, value in keyed if name is None or key == name]
    # A registry is filled under many names, while what is written out may be replaced.
    is_written = any(string_of(key) == name for key, _ in items(target._replace(changes=())))
    is_sure = name is not None and len(possible) == 1 and (not is_written or _additions(target))
    if all(map(is_rest, possible)):
        return None
    values = [each for value in possible for each in alternatives(value)]
    return values if is_sure else [*values, container.unknown("looked up")]


def unpacked(targets: list[Target], path: Sequence[int | None], user: Expr) -> list[Target]:
    """Return the parts that these indexes lead to."""
    for index in path:
        parts: list[Target] = []
        for target in targets:
            written = _written_parts(target)
            if (
                isinstance(target, Expr)
                and index is not None
                and -len(written) <= index < len(written)
            ):
                before = written[: index + 1] if index >= 0 else written[index:]
                if not any(isinstance(node, ast.Starred) for node in before):
                    parts += alternatives(target.sub(written[index]))
                    continue
            parts.append(target if isinstance(target, Unknown) else user.unknown("unpacked"))
        targets = parts
    return targets


def unrolled(expr: Expr) -> list[Expr]:
    """Return an expression once for each turn of the loops around it that we can list."""
    turns = [expr]
    for loop, scope in expr.scope.loops_around(expr.node):
        turns = [each for turn in turns for each in _turns(turn, loop, scope)]
        if len(turns) > limits.LOOP_TURNS.most:
            return [expr]
    return turns


def literal_entries(node: ast.AST) -> list[tuple[str | None, ast.expr]] | None:
    """Return the keys and values of `{...}` or `dict(...)`. A spread has the key None."""
    if isinstance(node, ast.Dict):
        keys = (key.value if isinstance(key, ast.Constant) else None for key in node.keys)
        return [(k if isinstance(k, str) else None, value) for k, value in zip(keys, node.values)]
    if isinstance(node, ast.Call) and last_name(node.func) == "dict":
        spreads: list[tuple[str | None, ast.expr]] = [(None, value) for value in node.args]
        return spreads + [(keyword.arg, keyword.value) for keyword in node.keywords]
    return None


def _written_parts(target: Target) -> Sequence[ast.expr]:
    """Return the parts of a list or tuple, unless one may have been replaced or moved."""
    match target:
        case Expr(node=ast.Tuple(elts=parts) | ast.List(elts=parts), changes=changes):
            return parts if all(len(each.route) > 1 for each in changes) else ()
    return ()


def _turns(expr: Expr, loop: ast.AST, scope: Scope) -> list[Expr]:
    if expr.frame and loop in expr.frame.values:
        return [expr]
    source = expr.sub(getattr(loop, "iter"))._replace(scope=scope)
    found = expr.briefly(lambda: elements(source), limits.HELPER) or []
    return [expr] if all(map(is_rest, found)) else [expr.binding({loop: each}) for each in found]


def _contents(expr: Expr) -> list[Target]:
    found: list[Target] = []
    for target in alternatives(expr):
        if isinstance(target, Expr):
            found += with_changes([target], _additions(target))
        elif not isinstance(target, Instance):
            found.append(target)
    return found or [expr.unknown("an object")]


def _additions(collection: Expr) -> tuple[Change, ...]:
    """Return what the checked module stores in a collection."""
    collection.project.opened[collection.node] = collection.scope
    return tuple(collection.project.stored.get(collection.node, ()))


def _rest(target: Target, user: Expr) -> Expr:
    return user.standing_for(target if isinstance(target, Unknown) else user.unknown("computed"))


def _pair(left: Expr, right: Expr, user: Expr) -> Expr:
    pair = ast.Tuple([user.ready(left), user.ready(right)], ast.Load())
    return user.sub(ast.copy_location(pair, user.node))


def _elements(target: Target, user: Expr) -> Iterator[Expr]:
    if not isinstance(target, Expr):
        yield _rest(target, user)
        return
    if (
        isinstance(target.node, (ast.Dict, ast.DictComp))
        or literal_entries(target.node) is not None
    ):
        yield from (key for key, _ in _items(target, user))
        return
    inner = below(target.changes, ANY)
    removed = [
        alternatives(value)
        for route, when, value, _ in target.changes
        if route == (REMOVE,) and when is Timing.SURELY and value
    ]
    for element in _written_elements(target, user):
        if not removed or alternatives(element) not in removed:
            yield element._replace(changes=element.changes + inner) if inner else element
    for route, _, value, _ in target.changes:
        if route in ((APPEND,), (EXTEND,), (UPDATE,)):
            for turn in unrolled(value) if value else [_rest(target, user)]:
                yield from [turn] if route == (APPEND,) else elements(turn)


def _written_elements(target: Expr, user: Expr) -> Iterator[Expr]:
    match target.node:
        case ast.List(elts=parts) | ast.Tuple(elts=parts) | ast.Set(elts=parts):
            for part in parts:
                is_spread = isinstance(part, ast.Starred)
                yield from (
                    elements(target.sub(getattr(part, "value")))
                    if is_spread
                    else [target.sub(part)]
                )
        case ast.BinOp(left=left, op=ast.Add() | ast.BitOr(), right=right):
            yield from (*elements(target.sub(left)), *elements(target.sub(right)))
        case ast.ListComp(elt=each) | ast.SetComp(elt=each) | ast.GeneratorExp(elt=each):
            yield from unrolled(target.inside(each))
        case ast.Call(func=ast.Attribute(value=owner, attr="items" | "values" | "keys" as view)):
            for key, value in items(target.sub(owner)):
                is_pair = view == "items" and not is_rest(value)
                yield _pair(key, value, target) if is_pair else key if view == "keys" else value
        case ast.Call(func=ast.Attribute(value=owner, attr="copy"), args=[]):
            yield from elements(target.sub(owner))
        case ast.Call(func=function, args=given):
            yield from _made(target, symbols(target.sub(function)), list(map(target.sub, given)))
        case ast.ClassDef() if is_enum(target):
            members = (n for n, b in target.body.assigned.items() if _is_member(n, b[-1].node))
            yield from (target.inside(target.body.final(name)) for name in members)
        case ast.Constant(value=None):
            pass
        case _:
            yield _rest(target, user)


def _is_member(name: str, statement: ast.AST) -> bool:
    return isinstance(statement, ast.Assign) and not name.startswith("_")


def _made(call: Expr, callees: set[str], given: Sequence[Expr]) -> Iterator[Expr]:
    if callees & _SAME_ELEMENTS:
        yield from elements(given[-1]) if given else ()
    elif "itertools.chain" in callees:
        yield from (element for each in given for element in elements(each))
    elif "builtins.enumerate" in callees and given:
        yield from (_pair(_rest(call, call), each, call) for each in elements(given[0]))
    else:
        for name, function in _marked(call) if callees & LISTS_MEMBERS else ():
            yield name if "builtins.dir" in callees else _pair(name, function, call)
        yield _rest(call, call)


def _marked(user: Expr) -> list[Item]:
    return [(text_node(name, user), function) for name, function in marked_functions(user).items()]


def _items(target: Target, user: Expr) -> Iterator[Item]:
    rest = _rest(target, user)
    if not isinstance(target, Expr):
        yield from _marked(user) if is_namespace(user) else ()
        yield rest, rest
        return
    match target.node:
        case ast.Dict(keys=keys, values=values):
            for key, value in zip(keys, map(target.sub, values)):
                yield from [(target.sub(key), value)] if key else items(value)
        case ast.DictComp(key=key, value=stored):
            yield from ((turn, turn.sub(stored)) for turn in unrolled(target.inside(key)))
        case ast.BinOp(left=left, op=ast.BitOr(), right=right):
            yield from (*items(target.sub(left)), *items(target.sub(right)))
        case ast.Call(func=ast.Attribute(value=owner, attr="copy"), args=[]):
            yield from items(target.sub(owner))
        case ast.Call(func=copier, args=given, keywords=named) if (
            symbols(target.sub(copier)) & _COPIERS
        ):
            yield from (item for node in given for item in items(target.sub(node)))
            for name, value in ((each.arg, target.sub(each.value)) for each in named):
                yield from [(text_node(name, value), value)] if name else items(value)
        case _:
            yield from _marked(target) if is_namespace(target) else ()
            yield rest, rest
    for route, _, added, index in target.changes:
        if len(route) == 1 and added and not route[0].startswith("."):
            for turn in unrolled(added):
                yield from [(index._replace(frame=turn.frame), turn)] if index else items(turn)


def _written(target: Expr) -> dict[str, Expr] | None:
    if literal_entries(target.node) is None:
        found = [(string_of(key), value) for key, value in items(target)]
        return None if any(key is None for key, _ in found) else {str(k): v for k, v in found}
    entries: dict[str, Expr] = {}
    keys = getattr(target.node, "keys", None)
    for index, (name, node) in enumerate(literal_entries(target.node) or ()):
        if name is None and keys and keys[index]:
            name = string_of(target.sub(keys[index]))
            if name is None:
                return None
        inner = written_entries(target.sub(node)) if name is None else {name: target.sub(node)}
        if inner is None:
            return None
        entries.update(inner)
    return entries


def _changed(entries: dict[str, Expr], change: Change, user: Expr) -> dict[str, Expr] | None:
    route, when, value, key = change
    if route[:1] in ((), (ANY,), (REMOVE,)):
        return None
    if len(route) > 1 or route[0].startswith("."):
        if inner := entries.get(route[0]):
            return {
                **entries,
                route[0]: inner._replace(
                    changes=(*inner.changes, change._replace(route=route[1:]))
                ),
            }
        return entries
    stored: Mapping[str, Expr | None] | None = {route[0]: value}
    if route == (UPDATE,):
        stored = written_entries(value) if value else None
    elif route == (DEFAULT,):
        name = string_of(key) if key else None
        stored = None if name is None else {} if name in entries else {name: value}
    if stored is None:
        return None
    if when is not Timing.SURELY:
        stored = dict.fromkeys(stored, user.standing_for(user.unknown(MODIFIED)))
    return {name: each for name, each in {**entries, **stored}.items() if each}
