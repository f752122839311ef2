"""Which statements give a name its value."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from flake8_tooldocs.source.module import Module

FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_BLOCKS = ("body", "handlers", "cases", "orelse", "finalbody")


class Binding(NamedTuple):
    """One way in which a name gets a value.

    `node` is the definition, parameter, import or other statement that does it.
    """

    node: ast.AST
    scope: Scope
    value: ast.AST | None = None  # For an import, its alias.
    annotation: ast.expr | None = None
    is_element: bool = False  # The name takes each element of `value` in turn.


Bindings = dict[str, list[Binding]]


class Scope:
    """A module, class, function, lambda or comprehension. It is read on first use."""

    def __init__(self, node: ast.AST, parent: Scope | None, module: Module) -> None:
        self.node = node
        self.parent = parent
        self.module = module
        self._children: dict[ast.AST, Scope] = {}

    def child(self, node: ast.AST) -> Scope:
        if node not in self._children:
            self._children[node] = Scope(node, self, self.module)
        return self._children[node]

    @property
    def is_class(self) -> bool:
        return isinstance(self.node, ast.ClassDef)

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
    def instance_attributes(self) -> Bindings:
        """For a class, what its methods assign to `self.name`."""
        found: Bindings = defaultdict(list)
        for scope in self.descendants():
            for statement in scope.statements:
                for target, binding in scope._bindings_by(statement):
                    match target:
                        case ast.Attribute(value=ast.Name(id="self"), attr=name):
                            found[name].append(binding)
        return dict(found)

    @cached_property
    def appended(self) -> dict[str, list[ast.expr]]:
        """What its statements append to or extend each list with."""
        found = defaultdict(list)
        for statement in self.statements:
            match statement:
                case ast.Expr(ast.Call(ast.Attribute(owner, "append"), [value])):
                    found[dotted_name(owner)].append(value)
                case ast.Expr(ast.Call(ast.Attribute(owner, "extend"), [ast.List(values)])):
                    found[dotted_name(owner)] += values
        return found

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
        """Return the bindings of a name that this scope owns."""
        own = self.assigned.get(name, [])
        from_inside = self.module.borrowed_bindings.get((self, name))
        return [*own, *from_inside] if from_inside else own

    def _bindings_by(self, node: ast.AST) -> Iterator[tuple[str | ast.AST, Binding]]:
        if isinstance(node, DEFINITIONS):
            yield node.name, Binding(node, self, node)
        elif isinstance(node, ast.Assign):
            for target in node.targets:
                yield from self._unpack(target, Binding(node, self, node.value))
        elif isinstance(node, ast.AnnAssign):
            yield node.target, Binding(node, self, node.value, node.annotation)
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            for alias in node.names:
                yield alias.asname or alias.name.partition(".")[0], Binding(node, self, alias)
        elif isinstance(node, ast.AugAssign):
            yield node.target, Binding(node, self)
        elif isinstance(node, (ast.For, ast.AsyncFor, ast.comprehension)):
            yield from self._unpack(node.target, Binding(node, self, node.iter, is_element=True))
        elif isinstance(node, (ast.With, ast.AsyncWith)):
            for item in node.items:
                if item.optional_vars:
                    yield from self._unpack(item.optional_vars, Binding(node, self))
        elif type(node).__name__ == "TypeAlias":  # `type X = ...`, from Python 3.12.
            yield getattr(node, "name"), Binding(node, self, getattr(node, "value"))

    def _unpack(self, target: ast.AST, whole: Binding) -> Iterator[tuple[ast.AST, Binding]]:
        if isinstance(target, (ast.Tuple, ast.List)):
            for part in target.elts:
                yield from self._unpack(getattr(part, "value", part), Binding(whole.node, self))
        else:
            yield target, whole


def flatten(body: Sequence[ast.AST]) -> Iterator[ast.AST]:
    pending = list(reversed(body))
    while pending:
        statement = pending.pop()
        yield statement
        if not isinstance(statement, (*DEFINITIONS, ast.Expr, ast.Assign, ast.Return)):
            for block in reversed(_BLOCKS):
                pending += reversed(getattr(statement, block, ()))


def parameters_of(node: ast.AST) -> list[ast.arg]:
    if not isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)):
        return []
    args = node.args
    listed = (*args.posonlyargs, *args.args, args.vararg, *args.kwonlyargs, args.kwarg)
    return [parameter for parameter in listed if parameter]


def dotted_name(node: ast.AST) -> str:
    """Return `a.b.c` as it is written. Whatever else it starts with is left blank."""
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    return ".".join([getattr(node, "id", ""), *reversed(parts)])


def last_name(node: ast.AST | None) -> str:
    """Return `c` for `a.b.c`, `a.c[T]` or `c(x)`, as it is written."""
    while isinstance(node, (ast.Call, ast.Subscript)):
        node = node.func if isinstance(node, ast.Call) else node.value
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def identifiers_in(tree: ast.AST) -> set[str]:
    """Return the names, attributes, keywords and string keys in a piece of code."""
    nodes = ast.walk(tree)
    words = (getattr(node, part, None) for node in nodes for part in ("id", "attr", "arg", "value"))
    return {word for word in words if isinstance(word, str)}
