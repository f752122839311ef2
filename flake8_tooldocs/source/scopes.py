"""Which statements give a name its value."""

from __future__ import annotations

import ast
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from flake8_tooldocs.syntax.module import Module
from flake8_tooldocs.syntax.nodes import (
    BLOCKS,
    COMPREHENSIONS,
    DEFINITIONS,
    LOOPS,
    FunctionNode,
    dotted_name,
    end_of,
    flatten,
    holds,
    identifiers_in,
    last_name,
    parameters_of,
    start_of,
)

T = TypeVar("T")
# A compound statement, and the name of one of its lists of statements.
Block = tuple[ast.AST, str]


class Binding(NamedTuple):
    """One way in which a name gets a value.

    `node` is the definition, parameter, import or other statement that does it.
    """

    node: ast.AST
    scope: Scope
    value: ast.AST | None = None  # For an import, its alias.
    annotation: ast.expr | None = None
    is_element: bool = False  # The name takes each element of `value` in turn.
    path: tuple[int | None, ...] = ()  # The indexes by which it is unpacked from that.


Bindings = dict[str, list[Binding]]


class Final(ast.Name):
    """A use of a name that we make up, after all the statements of its scope."""


class Scope:
    """A module, class, function, lambda or comprehension. It is read on first use."""

    def __init__(self, node: ast.AST, parent: Scope | None, module: Module) -> None:
        self.node = node
        self.parent = parent
        self.module = module
        self.top: Scope = parent.top if parent else self
        self._children: dict[ast.AST, Scope] = {}
        self._blocks: dict[ast.AST, list[Block]] = {}
        self._memo: dict[Hashable, Any] = {}

    def child(self, node: ast.AST) -> Scope:
        if node not in self._children:
            self._children[node] = Scope(node, self, self.module)
        return self._children[node]

    def remembered(self, compute: Callable[[Scope], T]) -> T:
        """Work something out from this scope's syntax, once."""
        if compute not in self._memo:
            self._memo[compute] = compute(self)
        result: T = self._memo[compute]
        return result

    def final(self, name: str) -> Final:
        if (Final, name) not in self._memo:
            last = self.assigned[name][-1].node
            self._memo[Final, name] = ast.copy_location(Final(name, ast.Load()), last)
        node: Final = self._memo[Final, name]
        return node

    def call_of(self, callee: Any) -> ast.Call:
        """Return a call with no arguments. It is always the same node, so it names one object."""
        made = ast.copy_location(ast.Call(callee, [], []), callee)
        call: ast.Call = self._memo.setdefault((ast.Call, callee), made)
        return call

    @property
    def is_class(self) -> bool:
        return isinstance(self.node, ast.ClassDef)

    @cached_property
    def own_name(self) -> str:
        """For a method, the name of `self` or `cls`."""
        if not (self.parent and self.parent.is_class and isinstance(self.node, FunctionNode)):
            return ""
        if "staticmethod" in map(last_name, self.node.decorator_list):
            return ""
        return next((each.arg for each in (*self.node.args.posonlyargs, *self.node.args.args)), "")

    @property
    def outermost_name(self) -> str:
        """The name by which the function or method around this is called from elsewhere."""
        scope = self
        while scope.parent and scope.parent.parent and not scope.parent.is_class:
            scope = scope.parent
        name: str = getattr(scope.node, "name", "")
        return (
            getattr(scope.parent.node, "name", name)
            if scope.parent and name == "__init__"
            else name
        )

    @cached_property
    def methods(self) -> list[Scope]:
        functions = (self.child(s) for s in self.statements if isinstance(s, FunctionNode))
        return [scope for scope in functions if scope.own_name]

    @cached_property
    def statements(self) -> list[ast.AST]:
        """Its own statements at any depth of `if`, `try` and so on, in source order."""
        body = getattr(self.node, "body", None)
        return list(flatten(body)) if isinstance(body, list) else []

    def descendants(self) -> Iterator[Scope]:
        yield self
        for statement in self.statements:
            if isinstance(statement, DEFINITIONS):
                yield from self.child(statement).descendants()

    def runs_with(self, outer: Scope) -> bool:
        """Tell whether its code runs where it stands in another, and not when it is called."""
        is_deferred = isinstance(self.node, (FunctionNode, ast.Lambda))
        return self is outer or bool(
            self.parent and not is_deferred and self.parent.runs_with(outer)
        )

    def varies_at(self, node: ast.AST) -> bool:
        """Tell whether a node's value may depend on a call or on the turn of a loop."""
        if self.parent and not self.is_class:
            return True
        is_looped = any(isinstance(each, LOOPS) for each, _ in self.blocks_around(node))
        return is_looped or bool(self.parent and self.parent.varies_at(self.node))

    def blocks_around(self, node: ast.AST) -> list[Block]:
        """Return its own compound statements that hold a node, outermost first."""
        if node not in self._blocks:
            self._blocks[node] = self._find_blocks(node)
        return self._blocks[node]

    def _find_blocks(self, node: ast.AST) -> list[Block]:
        found: list[Block] = []
        body, at = getattr(self.node, "body", None), start_of(node)
        while isinstance(body, list) and (index := bisect_right(body, at, key=start_of)):
            statement, body = body[index - 1], None
            for part in BLOCKS if not isinstance(statement, DEFINITIONS) else ():
                inner = getattr(statement, part, None)
                if inner and start_of(inner[0]) <= at < end_of(inner[-1]):
                    found.append((statement, part))
                    body = inner
        return found

    def loops_around(self, node: ast.AST) -> list[tuple[ast.AST, Scope]]:
        """Return the loops that run a node, outermost first, each with the scope of its source."""
        if isinstance(self.node, COMPREHENSIONS) and self.parent:
            loops = (each for each in self.node.generators if not holds(each.iter, node))
            own = [(each, self if index else self.parent) for index, each in enumerate(loops)]
            return [*self.parent.loops_around(self.node), *own]
        blocks = self.blocks_around(node)
        return [(each, self) for each, part in blocks if isinstance(each, LOOPS) and part == "body"]

    @cached_property
    def borrowed(self) -> set[str]:
        """The names that it declares `global` or `nonlocal`."""
        declarations = (s for s in self.statements if isinstance(s, (ast.Global, ast.Nonlocal)))
        return {name for statement in declarations for name in statement.names}

    @cached_property
    def assigned(self) -> Bindings:
        found: Bindings = defaultdict(list)
        for parameter in parameters_of(self.node):
            found[parameter.arg].append(Binding(parameter, self, None, parameter.annotation))
        for node in (*getattr(self.node, "generators", ()), *self.statements):
            for target, binding in self._bindings_by(node):
                if isinstance(target, (str, ast.Name)):
                    found[target if isinstance(target, str) else target.id].append(binding)
        return dict(found)

    @cached_property
    def own_attributes(self) -> Bindings:
        """For a method, what it assigns to `self.name`."""
        found: Bindings = defaultdict(list)
        for statement in self.statements:
            for target, binding in self._bindings_by(statement):
                if isinstance(target, ast.Attribute) and dotted_name(target.value) == self.own_name:
                    found[target.attr].append(binding)
        return dict(found)

    def owner_of(self, name: str) -> Scope | None:
        scope: Scope | None = self
        while scope:
            is_visible = scope is self or not scope.is_class
            if is_visible and name in scope.assigned:
                if scope.parent is None or name not in scope.borrowed:
                    return scope
            scope = scope.parent
        return None

    def bindings(self, name: str) -> Sequence[Binding]:
        return self.assigned.get(name, ())

    def assigned_from_inside(self, name: str) -> Sequence[Binding]:
        """Return the assignments to a name of its own through `global` and `nonlocal`."""
        return self.top.remembered(_borrowed_bindings).get((self, name), ())

    def _bindings_by(self, node: ast.AST) -> Iterator[tuple[str | ast.AST, Binding]]:
        if isinstance(node, DEFINITIONS):
            yield node.name, Binding(node, self, node)
        elif isinstance(node, ast.Assign):
            for target in node.targets:
                yield from _unpack(target, Binding(node, self, node.value))
        elif isinstance(node, ast.AnnAssign):
            yield node.target, Binding(node, self, node.value, node.annotation)
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            for alias in node.names:
                yield alias.asname or alias.name.partition(".")[0], Binding(node, self, alias)
        elif isinstance(node, ast.AugAssign):
            spelled_out = ast.copy_location(ast.BinOp(node.target, node.op, node.value), node)
            yield node.target, Binding(node, self, spelled_out)
        elif isinstance(node, (ast.For, ast.AsyncFor, ast.comprehension)):
            yield from _unpack(node.target, Binding(node, self, node.iter, is_element=True))
        elif isinstance(node, (ast.With, ast.AsyncWith)):
            for item in node.items:
                if item.optional_vars:
                    yield from _unpack(item.optional_vars, Binding(node, self))
        elif type(node).__name__ == "TypeAlias":  # `type X = ...`, from Python 3.12.
            yield getattr(node, "name"), Binding(node, self, getattr(node, "value"))


def identifiers_of(scope: Scope) -> set[str]:
    return identifiers_in(scope.node)


def _unpack(target: ast.AST, whole: Binding) -> Iterator[tuple[ast.AST, Binding]]:
    if not isinstance(target, (ast.Tuple, ast.List)):
        yield target, whole
        return
    offset = 0
    for index, part in enumerate(target.elts):
        if isinstance(part, ast.Starred):
            offset = len(target.elts)
            yield from _unpack(part.value, whole._replace(path=(*whole.path, None)))
        else:
            yield from _unpack(part, whole._replace(path=(*whole.path, index - offset)))


def _borrowed_bindings(top: Scope) -> dict[tuple[Scope | None, str], list[Binding]]:
    found: dict[tuple[Scope | None, str], list[Binding]] = defaultdict(list)
    if "global" in top.module.text or "nonlocal" in top.module.text:
        for scope in top.descendants():
            for name in scope.borrowed if scope.parent else ():
                found[scope.owner_of(name), name] += scope.assigned.get(name, [])
    return found
