"""What other decorators, and later assignments, may do to a function."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import NamedTuple

from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.names import definitions, symbols
from flake8_tooldocs.source.scopes import FunctionNode, last_name

_HARMLESS_PACKAGES = ("builtins.", "functools.", "typing.", "abc.", "contextlib.", "pydantic.")
_SIGNATURE_WORDS = {"__signature__", "__annotations__", "__wrapped__", "partial", "makefun"}
_DOCSTRING_WORDS = {"wraps", "doc", "docs", "docstring", "describe", "description"}


class Effect(NamedTuple):
    """Each is set if that side of the function may have been replaced."""

    on_signature: Unknown | None = None
    on_docstring: Unknown | None = None
    on_name: Unknown | None = None


def effect_of(function: Expr, wrappers: Sequence[ast.expr]) -> Effect:
    changed = {route[0] if route else ".__doc__" for route in _changes(function)}
    modified = function.unknown("modified after it is defined")
    on_signature = modified if changed & {".__signature__", ".__annotations__"} else None
    on_docstring = modified if changed & {".__doc__", ".description"} else None
    for node in wrappers:
        decorator = function.sub(node.func if isinstance(node, ast.Call) else node)
        known = symbols(decorator)
        if known and all(_is_harmless(symbol, function) for symbol in known):
            continue
        why = decorator.unknown(f"wrapped by {last_name(node) or 'a decorator'}")
        bodies = definitions(decorator, FunctionNode)
        if not bodies or not all(map(_passes_arguments_through, bodies)):
            on_signature = why
        is_about_docs = _DOCSTRING_WORDS.intersection(last_name(node).lower().split("_"))
        if is_about_docs or any("__doc__" in _attributes_set(body) for body in bodies):
            on_docstring = why
    return Effect(on_signature, on_docstring, modified if ".__name__" in changed else None)


def mentions_word(definition: Expr, word: str) -> bool:
    """Tell whether a function's source holds a word."""
    node = definition.node
    assert isinstance(node, ast.stmt)
    return definition.once(word, lambda: word in definition.scope.module.source_of(node), bool)


def _changes(function: Expr) -> frozenset[tuple[str, ...]]:
    name = getattr(function.node, "name")
    return function.changes | function.scope.module.changes.to(name, function.scope)


def _is_harmless(symbol: str, function: Expr) -> bool:
    if symbol == "functools.wraps":
        return False  # It copies another function's docstring and signature.
    return symbol.startswith(_HARMLESS_PACKAGES) or symbol in function.project.libraries


def _attributes_set(wrapper: Expr) -> set[str]:
    def read() -> set[str]:
        nodes = [node for node in ast.walk(wrapper.node) if isinstance(node, ast.Attribute)]
        return {node.attr for node in nodes if isinstance(node.ctx, ast.Store)}

    return wrapper.once("attributes", read, set)


def _passes_arguments_through(wrapper: Expr) -> bool:
    """Tell whether a decorator is of the usual `@wraps` and `f(*args, **kwargs)` kind."""

    def read() -> bool:
        nodes = list(ast.walk(wrapper.node))
        words = {last_name(node) or getattr(node, "value", "") for node in nodes if _is_word(node)}
        wrapped = {last_name(getattr(node, "args")[0]) for node in nodes if _is_wraps(node)}
        calls = [n for n in nodes if isinstance(n, ast.Call) and last_name(n.func) in wrapped]
        spread = {last_name(keyword.value) for call in calls for keyword in call.keywords}
        adds_keywords = any(
            isinstance(node, (ast.Subscript, ast.Attribute))
            and last_name(node.value) in spread
            and getattr(node, "attr", "") != "get"
            for node in nodes
        )
        is_plain = not words & _SIGNATURE_WORDS and not adds_keywords
        return is_plain and bool(calls) and all(map(_only_spreads, calls))

    return wrapper.once("wrapper", read, bool)


def _is_word(node: ast.AST) -> bool:
    return isinstance(node, (ast.Name, ast.Attribute, ast.Constant))


def _is_wraps(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and last_name(node.func) == "wraps" and bool(node.args)


def _only_spreads(call: ast.Call) -> bool:
    is_starred = all(isinstance(argument, ast.Starred) for argument in call.args)
    return is_starred and all(keyword.arg is None for keyword in call.keywords)
