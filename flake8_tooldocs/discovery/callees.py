"""Which adapters a decorator or a called expression belongs to."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import NamedTuple

from flake8_tooldocs.frameworks.shared.registry import FORMS, FRAMEWORKS, Form, Syntax, form_for
from flake8_tooldocs.prose.spelling import words_of
from flake8_tooldocs.settings import Settings
from flake8_tooldocs.source.calls import Arguments
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.names import (
    alternatives,
    classes_of,
    definitions,
    lineage,
    symbol_of,
    symbols,
)
from flake8_tooldocs.source.scopes import DEFINITIONS, FunctionNode, dotted_name, last_name
from flake8_tooldocs.source.symbols import Library
from flake8_tooldocs.source.wrappers import mentions_word

# What the SDKs' `.tool(...)` methods take. Anything else suggests a home-made one.
_SERVER_OPTIONS = frozenset(
    "name title description annotations icons meta structured_output tags output_schema version "
    "exclude_args enabled task timeout auth app retries prepare strict docstring_format "
    "requires_approval sequential metadata require_parameter_descriptions".split()
)


class Callee(NamedTuple):
    """The forms that an expression may stand for, by symbol. A home-made one has no symbol."""

    forms: Sequence[tuple[str, Form]] = ()
    owner: Expr | None = None  # The server, agent or toolset whose method it is.
    preset: Arguments = Arguments()  # Those that `functools.partial` has fixed.
    is_copy: bool = False  # It belongs to an SDK that is vendored under another package.


def identify(
    expr: Expr, syntax: Syntax, settings: Settings, given: Arguments = Arguments()
) -> Callee:
    if syntax is Syntax.FUNCTION and (form := _homemade(expr, settings)):
        return Callee([("", form)])
    for partial_call in definitions(expr, ast.Call):
        arguments = Arguments.of(partial_call)
        if last_name(partial_call.node) == "partial" and arguments.positional:
            inner = identify(arguments.positional[0], syntax, settings, given)
            return inner._replace(preset=arguments._replace(positional=arguments.positional[1:]))
    owner = expr.sub(expr.node.value) if isinstance(expr.node, ast.Attribute) else None
    candidates = {*symbols(expr), f"*.{last_name(expr.node)}"}
    if owner and last_name(expr.node) == "__init__":
        candidates = {symbol.removesuffix("().__init__") for symbol in candidates}
    forms = [(s, form) for s in sorted(candidates) if (form := form_for(s, syntax))]
    if not forms and owner and syntax is Syntax.FUNCTION:
        forms = _overridden(expr, owner) or _guess(expr, owner, given)
    packages = {getattr(target, "package", None) for target in alternatives(expr)}
    is_copy = bool(symbols(expr) & FORMS.keys()) and packages.isdisjoint(expr.project.libraries)
    unique = list({form.read: (symbol, form) for symbol, form in forms}.values())
    return Callee(unique, owner, is_copy=is_copy)


def owner_arguments(owner: Expr | None) -> Arguments:
    calls = definitions(owner, ast.Call) if owner else []
    return Arguments.of(calls[0]) if len(calls) == 1 else Arguments()


def _homemade(expr: Expr, settings: Settings) -> Form | None:
    if not settings.decorators or not isinstance(expr.node, (ast.Name, ast.Attribute)):
        return None
    spellings = [dotted_name(expr.node)]
    for target in alternatives(expr):
        if isinstance(target, Library):
            spellings.append(target.dotted)
        elif isinstance(target, Expr) and isinstance(target.node, DEFINITIONS):
            path = target.scope.module.path.with_suffix("")
            spellings += (".".join([*p.parts, target.node.name]) for p in (path, path.parent))
    for name, framework in settings.decorators.items():
        if any(f".{spelling}".endswith(f".{name}") for spelling in spellings):
            return FRAMEWORKS[framework].decorator_form
    return None


def _overridden(expr: Expr, owner: Expr) -> list[tuple[str, Form]]:
    """Recognise a server's subclass that defines its own `tool` method."""
    if any(mentions_word(method, "description") for method in definitions(expr, FunctionNode)):
        return []  # It may supply the text itself.
    classes = [cls for target in alternatives(owner) for cls in classes_of(target)]
    bases = {symbol_of(base, expr) for cls in classes for base in lineage(cls)}
    methods = sorted(f"{base}().{last_name(expr.node)}" for base in bases)
    return [("", form) for symbol in methods if (form := form_for(symbol, Syntax.FUNCTION))]


def _guess(expr: Expr, owner: Expr, given: Arguments) -> list[tuple[str, Form]]:
    """List the frameworks whose method this may be, when its owner's class cannot be found."""
    targets, method = alternatives(expr), last_name(expr.node)
    if any(isinstance(target, Expr) for target in targets):
        return []
    forms = [
        (symbol, form)
        for symbol in FORMS
        if symbol.endswith(f"().{method}") and (form := form_for(symbol, Syntax.FUNCTION))
        if form.framework.owner_words
    ]
    # The first is the one that is shown. A name that is also an owner's word is the likeliest.
    forms.sort(key=lambda entry: entry[1].framework.name not in entry[1].framework.owner_words)
    classes = [
        t.dotted.partition("()")[0] for t in targets if isinstance(t, Library) and "()" in t.dotted
    ]
    if any(dotted.partition(".")[0] in expr.project.libraries for dotted in classes):
        return []  # Another class of an SDK that we know.
    names = [dotted.rpartition(".")[2] for dotted in classes] or [last_name(owner.node)]
    words = {word for name in names for word in words_of(name)}
    named = [entry for entry in forms if words.intersection(entry[1].framework.owner_words)]
    module = expr.scope.module
    imported = [entry for entry in named or forms if module.imports(*entry[1].framework.imports)]
    if "mcp" not in words and not given.keywords.keys() <= _SERVER_OPTIONS:
        return []
    if classes and "mcp" not in words:
        return []
    if method.startswith("add_") and not (named and (imported or "mcp" in words)):
        return []
    return imported or named or ([] if _is_module(owner) else forms)


def _is_module(owner: Expr) -> bool:
    name = last_name(owner.node)
    scope = owner.scope.owner_of(name)
    return any(isinstance(b.node, ast.Import) for b in (scope.bindings(name) if scope else ()))
