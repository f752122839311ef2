"""What the names in a function's body stand for, as far as that shows without running it."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Mapping, Sequence

from flake8_tooldocs.interpreter.attributes import attribute
from flake8_tooldocs.interpreter.frames import Frame
from flake8_tooldocs.interpreter.values import UNBOUND, Class, FunctionValue, Instance, Object, bare
from flake8_tooldocs.syntax.nodes import nodes_in, parameters_of


def assigned_in(function: FunctionValue) -> Mapping[str, Sequence[ast.AST | None]]:
    """Return what each variable is given. None stands for anything but a plain assignment."""

    def collect() -> dict[str, list[ast.AST | None]]:
        plain: dict[ast.AST, ast.AST | None] = {}
        found: dict[str, list[ast.AST | None]] = defaultdict(list)
        for node in nodes_in(function.node):
            if isinstance(node, (ast.Assign, ast.AnnAssign, ast.NamedExpr)):
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                plain.update(dict.fromkeys(targets, node.value))
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                found[node.id].append(plain.get(node))
            elif isinstance(node, ast.arg):
                found[node.arg].append(None)
        return dict(found)

    return function.once("assigned", collect, dict)


def peek(node: ast.AST, function: FunctionValue, depth: int = 0) -> Object:
    """Return what a name, an attribute or a display in a function is, or else UNBOUND."""
    scope, own = function.closure, assigned_in(function)
    if isinstance(node, ast.Attribute):
        owner = peek(node.value, function, depth)
        if type(owner) is Class:
            return bare(owner.find(node.attr))
        is_readable = isinstance(owner, (Frame, Instance))
        return bare(attribute(owner, node.attr, scope, node)) if is_readable else UNBOUND
    if isinstance(node, ast.Name) and node.id in own:
        if scope.owner and [node.id] == [each.arg for each in parameters_of(function.node)[:1]]:
            return scope.owner
        value, *others = own[node.id]
        return UNBOUND if others or not value or depth else peek(value, function, depth + 1)
    if isinstance(node, (ast.Name, ast.Constant, ast.Dict, ast.Lambda)):
        inner = scope.inner(function.node)
        unknown = {name: inner.opaque("a variable", node) for name in own}
        inner.slots.update(unknown)
        return inner.evaluate_late(node)
    return UNBOUND
