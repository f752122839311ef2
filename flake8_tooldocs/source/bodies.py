"""What a function's own body does."""

from __future__ import annotations

import ast

from flake8_tooldocs.source.functions import Function
from flake8_tooldocs.syntax.nodes import flatten, last_name


def returns_value(function: Function) -> bool:
    if not (function.definition and function.node):
        return False
    if function.node.returns:
        declared = getattr(function.node.returns, "value", last_name(function.node.returns))
        return declared not in (None, "None", "NoReturn", "Never")
    statements = function.definition.body.statements
    results = (statement.value for statement in statements if isinstance(statement, ast.Return))
    return any(result and getattr(result, "value", True) is not None for result in results)


def raises_error(function: Function) -> bool:
    """Tell whether it raises something that it does not catch itself."""
    statements = list(flatten(function.node.body if function.node else []))
    guarded = (s.body for s in statements if isinstance(s, ast.Try) and s.handlers)
    caught = {statement for body in guarded for statement in flatten(body)}
    raised = (s for s in statements if isinstance(s, ast.Raise) and s not in caught)
    return any(last_name(statement.exc) != "NotImplementedError" for statement in raised)


def members_used(function: Function, name: str) -> set[str]:
    """Return the attributes that it takes from one of its variables."""
    nodes = ast.walk(function.node) if function.node else ()
    members = (node for node in nodes if isinstance(node, ast.Attribute))
    return {node.attr for node in members if getattr(node.value, "id", "") == name}
