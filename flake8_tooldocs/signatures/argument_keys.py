"""Which keys some code takes from a dict of arguments."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from flake8_tooldocs.interpreter.values import Bound, Descriptor, FunctionValue, Object, Partial
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Handler
from flake8_tooldocs.signatures.variables import assigned_in, peek
from flake8_tooldocs.syntax.nodes import default_of, last_name

_DEEPEST = 3
_ONLY_LOOKING = frozenset("isinstance len print debug info warning error exception log".split())
# A node and those around it, nearest first.
Trail = tuple[ast.AST, "Trail | None"]
Children = Callable[[ast.AST], Iterable[ast.AST]]


class _Whole(Exception):
    """The dict is used in some way that may read any key."""


class KeyReader:
    """Follows one dict through a function. `callees` says what some of its calls run."""

    def __init__(
        self,
        within: FunctionValue,
        is_dict: Callable[[ast.AST], bool],
        callees: Mapping[ast.AST, Object] = {},
        depth: int = 0,
    ) -> None:
        self._within = within
        self._is_given = is_dict
        self._callees = callees
        self._depth = depth
        self._taken: set[str] = set()
        self._spare: set[str] = set()  # It does without these, or puts them in itself.
        self._wanted: list[Text] = []

    def read(self, trails: Iterable[Trail], *, is_own: bool = True) -> bool:
        """Return False if any key may be read. Code that is shared with others wants nothing."""
        wanted = len(self._wanted)
        for trail in (each for each in trails if self._is_dict(each[0])):
            try:
                self._use(*_as_a_value(trail))
            except _Whole:
                if not _is_only_shown(trail):
                    return False
        if not is_own:
            del self._wanted[wanted:]
        return True

    @property
    def handler(self) -> Handler:
        wanted = [name for name in self._wanted if name.value not in self._spare]
        return Handler(frozenset(self._taken), wanted)

    def _is_dict(self, node: ast.AST) -> bool:
        """A variable that is only ever given the dict is the dict too."""
        if self._is_given(node):
            return True
        values = assigned_in(self._within).get(node.id, ()) if isinstance(node, ast.Name) else ()
        return bool(values) and all(each and self._is_given(_core(each)) for each in values)

    def _use(self, node: ast.AST, outer: Trail | None) -> None:
        parent, above = outer or (None, None)
        match parent:
            case ast.Subscript(slice=key, ctx=ast.Load()) if key is not node:
                self._want(key)
            case ast.Subscript(slice=key) if key is not node:
                self._spare.add(self._take(key))
            case ast.Attribute(attr="get" | "pop") if above and getattr(above[0], "args", None):
                name = self._want(getattr(above[0], "args")[0])
                self._spare.update([name] if _has_fallback(above) else [])
            case ast.Attribute(attr="name" | "arguments"):
                pass  # It is the call that holds the dict, as MCP's `params` is.
            case ast.Compare(left=key, ops=[ast.In() | ast.NotIn() as op]) if key is not node:
                name = self._take(key)
                self._spare.update([name] if isinstance(op, ast.In) else [])
            case ast.Compare() | ast.UnaryOp(op=ast.Not()) | ast.If() | ast.While():
                pass
            case ast.Assign(targets=[target], value=value) | ast.AnnAssign(target, _, value):
                if not (self._is_dict(target) and (value is node or self._is_handed_over(value))):
                    raise _Whole
            case ast.keyword(arg=None) if above:
                self._add(self._spread(above[0]))
            case ast.keyword() if above:
                self._add(self._passed(above[0], node))
            case ast.Call():
                self._add(self._passed(parent, node))
            case _:
                raise _Whole

    def _is_handed_over(self, value: ast.AST | None) -> bool:
        """Tell whether a value is the model's arguments as they came."""
        match value:
            case ast.BoolOp(values=[first, *_]) | ast.IfExp(body=first):
                return self._is_handed_over(first)
            case ast.Call(func=ast.Attribute(attr="loads" | "get")) | ast.Dict(keys=[]):
                return True
        return isinstance(value, (ast.Name, ast.Attribute, ast.Subscript))

    def _take(self, key: ast.AST) -> str:
        if not (isinstance(key, ast.Constant) and isinstance(key.value, str)):
            raise _Whole
        self._taken.add(key.value)
        return key.value

    def _want(self, key: ast.AST) -> str:
        self._wanted.append(Text.placed(self._take(key), self._within.module.position_of(key)))
        return self._wanted[-1].value

    def _add(self, handler: Handler | None) -> None:
        if handler is None:
            raise _Whole
        self._taken |= handler.taken
        self._wanted += handler.wanted

    def _called(self, node: ast.AST) -> tuple[FunctionValue, Mapping[str, ast.AST | None]]:
        """Return the function that a call runs, and what each of its parameters is given."""
        if not isinstance(node, ast.Call) or any(isinstance(a, ast.Starred) for a in node.args):
            raise _Whole
        callee = self._callees[node] if node in self._callees else peek(node.func, self._within)
        positional: list[ast.AST | None] = [*node.args]
        named: dict[str, ast.AST | None] = {k.arg: k.value for k in node.keywords if k.arg}
        if type(callee) is Partial:
            positional[:0], named = [None] * len(callee.args), dict.fromkeys(callee.kwargs) | named
        while isinstance(callee, (Partial, Bound, Descriptor)):
            callee = callee.function
        if type(callee) is not FunctionValue:
            raise _Whole
        return callee, dict(zip(_parameters(callee), positional)) | named

    def _spread(self, call: ast.AST) -> Handler | None:
        function, given = self._called(call)
        if sum(each.arg is None for each in getattr(call, "keywords")) > 1:
            return None
        return called_by_name(function, given)

    def _passed(self, call: ast.AST, argument: ast.AST) -> Handler | None:
        function, given = self._called(call)
        name = next((name for name, value in given.items() if value is argument), "")
        is_followed = self._depth < _DEEPEST and not _is_wrapped(function)
        return reading(function, name, self._depth + 1) if is_followed else None


def reading(function: FunctionValue, parameter: str, depth: int = 0) -> Handler | None:
    """Return what a function takes from the dict that it is given as one parameter."""
    if parameter not in _parameters(function):
        return None
    body = getattr(function.node, "body")
    reader = KeyReader(function, lambda node: getattr(node, "id", "") == parameter, depth=depth)
    return (
        reader.handler if reader.read(trails(body if isinstance(body, list) else [body])) else None
    )


def called_by_name(function: FunctionValue, supplied: Iterable[str] = ()) -> Handler | None:
    """Return what a function takes when it is called with `**arguments`."""
    args: ast.arguments = getattr(function.node, "args")
    if args.kwarg or _is_wrapped(function):
        return None
    left = set(_parameters(function)).difference(supplied)
    named = [each for each in (*args.args, *args.kwonlyargs) if each.arg in left]
    named.sort(key=lambda each: default_of(each, args) is not None)
    wanted = [Text.placed(each.arg, function.module.position_of(each)) for each in named]
    return Handler(frozenset(each.arg for each in named), wanted)


def trails(roots: Sequence[ast.AST], children: Children = ast.iter_child_nodes) -> Iterator[Trail]:
    pending: list[Trail] = [(root, None) for root in reversed(roots)]
    while pending:
        yield (trail := pending.pop())
        pending += ((child, trail) for child in reversed(list(children(trail[0]))))


def _as_a_value(trail: Trail) -> Trail:
    """Step out of `json.loads(x)`, `dict(x)` and `x or {}`, which hold the same keys."""
    while (outer := trail[1]) and _same_keys(outer[0]):
        trail = outer
    return trail


def _core(node: ast.AST) -> ast.AST:
    """Step into what `_as_a_value` steps out of."""
    return _core(inner) if (inner := _same_keys(node)) else node


def _same_keys(node: ast.AST) -> ast.AST | None:
    match node:
        case ast.BoolOp(values=[inner, *_]):
            return inner
        case ast.Call(args=[inner], keywords=[]) if last_name(node) in ("loads", "dict"):
            return inner
    return None


def _is_only_shown(trail: Trail | None) -> bool:
    """Tell whether a value goes no further than a log, an error's text or a test of its type."""
    while trail and not isinstance(trail[0], ast.stmt):
        if isinstance(trail[0], ast.Call) and last_name(trail[0]) in _ONLY_LOOKING:
            return True
        trail = trail[1]
    return bool(trail and isinstance(trail[0], ast.Raise))


def _has_fallback(call: Trail) -> bool:
    """One of several spellings, as in `x.get("path") or x.get("file")`, need not be there."""
    around = call[1][0] if call[1] else call[0]
    is_chain = isinstance(around, ast.BoolOp) or last_name(around) in ("get", "pop")
    nodes = ast.walk(around if is_chain else call[0])
    return sum(isinstance(n, ast.Call) and last_name(n) in ("get", "pop") for n in nodes) > 1


def _parameters(function: FunctionValue) -> list[str]:
    args: ast.arguments = getattr(function.node, "args")
    names = [each.arg for each in (*args.posonlyargs, *args.args, *args.kwonlyargs)]
    is_static = "staticmethod" in map(last_name, getattr(function.node, "decorator_list", ()))
    return names[function.closure.annotations is not None and not is_static :]


def _is_wrapped(function: FunctionValue) -> bool:
    decorators = map(last_name, getattr(function.node, "decorator_list", ()))
    return "__wrapped__" in function.slots or not set(decorators) <= {"staticmethod", "classmethod"}
