"""What a function's own body does."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from flake8_tooldocs.interpreter.iteration import elements
from flake8_tooldocs.interpreter.values import Class, Given
from flake8_tooldocs.signatures.annotations import read_annotation
from flake8_tooldocs.signatures.functions import Function
from flake8_tooldocs.syntax.nodes import flatten, identifiers_in, last_name, nodes_in


def returns_value(function: Function) -> bool:
    if returns := function.returns:
        annotation = read_annotation(returns)
        is_none = annotation.head is None and not annotation.is_union
        return not is_none and annotation.symbol not in ("typing.NoReturn", "typing.Never")
    results = (each.value for each in flatten(_body(function)) if isinstance(each, ast.Return))
    return any(result and getattr(result, "value", True) is not None for result in results)


def raises_error(function: Function) -> bool:
    """Tell whether it raises something that it does not catch itself."""
    statements = list(flatten(_body(function)))
    guarded = (s.body for s in statements if isinstance(s, ast.Try) and s.handlers)
    caught = {statement for body in guarded for statement in flatten(body)}
    raised = (s for s in statements if isinstance(s, ast.Raise) and s not in caught)
    return any(last_name(statement.exc) != "NotImplementedError" for statement in raised)


def members_used(function: Function, name: str) -> set[str]:
    """Return the attributes that it takes from one of its variables."""
    nodes = ast.walk(function.definition.node) if function.definition else ()
    members = (node for node in nodes if isinstance(node, ast.Attribute))
    return {node.attr for node in members if getattr(node.value, "id", "") == name}


def calls(function: Function, name: str) -> bool:
    """Tell whether it calls one of its parameters, and never gives that name another value."""
    nodes = nodes_in(function.definition.node) if function.definition else ()
    uses = {each for each in nodes if isinstance(each, ast.Name) and each.id == name}
    is_called = any(isinstance(each, ast.Call) and each.func in uses for each in nodes)
    is_shadowed = sum(isinstance(each, ast.arg) and each.arg == name for each in nodes) > 1
    return is_called and not is_shadowed and all(type(each.ctx) is ast.Load for each in uses)


def code_mentions(function: Function, word: str) -> bool:
    """Tell whether its code has a word as a name or a key. One that we cannot read may."""
    return not function.definition or word in identifiers_in(function.definition.node)


def yielded(function: Function) -> Given | None:
    """Return what a generator that takes nothing yields first."""
    if not (definition := function.definition):
        return None
    frame, node = definition.closure, definition.node
    with frame.run.apart():
        items = elements(frame.call(definition, node), frame, node)
    return Given(frame, node, items[0]) if items else None


def _body(function: Function) -> Sequence[ast.stmt]:
    body = function.definition.node.body if function.definition else []
    return body if isinstance(body, list) else []


def attributes_set_in(cls: Class) -> set[str]:
    stores = (node for node in nodes_in(cls.node) if isinstance(node, ast.Attribute))
    return {node.attr for node in stores if isinstance(node.ctx, ast.Store)}


def as_written(given: Given) -> str:
    return ast.unparse(given.node)
