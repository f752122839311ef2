"""Which adapters a decorator or a called expression belongs to."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import NamedTuple

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.discovery.owners import guess_owner
from flake8_tooldocs.frameworks.shared.registry import (
    FORMS,
    FRAMEWORKS,
    Form,
    Framework,
    Syntax,
    form_for,
)
from flake8_tooldocs.source.calls import Arguments, without_partials
from flake8_tooldocs.source.classes import class_attribute, classes_of, lineage
from flake8_tooldocs.source.expr import Expr, Target
from flake8_tooldocs.source.lookups import alternatives, callee_of, definitions, symbol_of
from flake8_tooldocs.source.symbols import Library
from flake8_tooldocs.syntax.nodes import (
    DEFINITIONS,
    FunctionNode,
    dotted_name,
    identifiers_in,
    last_name,
)


class Callee(NamedTuple):
    """The forms that an expression may stand for, by symbol. A home-made one has no symbol."""

    forms: Sequence[tuple[str, Form]] = ()
    owner: Expr | None = None  # The server, agent or toolset whose method it is.
    is_copy: bool = False  # It belongs to an SDK that is vendored under another package.


def identify(expr: Expr, syntax: Syntax, given: Arguments = Arguments()) -> Callee:
    libraries = [each for target in alternatives(expr) for each in _libraries(target)]
    candidates = {each.symbol(expr.project.libraries) for each in libraries}
    candidates = {symbol.removesuffix("().__init__") for symbol in candidates}
    known = sorted({*candidates, f"*.{last_name(expr.node)}"})
    forms = [(symbol, form) for symbol in known if (form := form_for(symbol, syntax))]
    written = expr.sub(expr.node.value) if isinstance(expr.node, ast.Attribute) else None
    if not forms and written and syntax is Syntax.FUNCTION:
        forms = guess_owner(expr, written, given)
    packages = expr.project.libraries.packages | expr.project.libraries.aliases.keys()
    is_copy = bool(candidates & FORMS.keys()) and all(e.package not in packages for e in libraries)
    unique = list({form.read: (symbol, form) for symbol, form in forms}.values())
    return Callee(unique, written or next((each.owner for each in libraries), None), is_copy)


def names_an_sdk(expr: Expr) -> bool:
    """Tell whether something, or what it calls, makes tools in any way."""
    maker = callee_of(expr) if isinstance(expr.node, ast.Call) else expr
    maker, _ = without_partials(maker, Arguments())
    return any(
        identify(maker, syntax).forms
        for syntax in (Syntax.FUNCTION, Syntax.CONSTRUCTOR, Syntax.LIST)
    )


def overridden(expr: Expr) -> Callee:
    """Recognise a server's subclass with a `tool` method of its own that we could not follow."""
    methods = definitions(expr, FunctionNode)
    if not isinstance(expr.node, ast.Attribute) or not methods:
        return Callee()
    if any("description" in identifiers_in(method.node) for method in methods):
        return Callee()  # It may supply the text itself.
    owner = expr.sub(expr.node.value)
    classes = [cls for target in alternatives(owner) for cls in classes_of(target)]
    bases = {symbol_of(base, expr) for cls in classes for base in lineage(cls)}
    inherited = sorted(f"{base}().{expr.node.attr}" for base in bases)
    return Callee([("", form) for s in inherited if (form := form_for(s, Syntax.FUNCTION))], owner)


def configured(expr: Expr, settings: Settings) -> Framework | None:
    """Return the framework that `tooldocs-decorators` names for a decorator, base or class."""
    if not settings.decorators or not isinstance(expr.node, (ast.Name, ast.Attribute)):
        return None
    spellings = [dotted_name(expr.node), *filter(None, map(full_name, alternatives(expr)))]
    for target in definitions(expr, FunctionNode | ast.ClassDef):  # As its package may export it.
        spellings.append(
            ".".join([*target.scope.module.path.parent.parts, getattr(target.node, "name")])
        )
    for name, framework in settings.decorators.items():
        if any(f".{spelling}".endswith(f".{name}") for spelling in spellings):
            return FRAMEWORKS[framework]
    return None


def full_name(target: Target) -> str | None:
    """Return an object's dotted name. A first-party one starts at the top of the file system."""
    if isinstance(target, Expr) and isinstance(target.node, DEFINITIONS):
        parts = [p for p in target.scope.module.path.with_suffix("").parts if p != "__init__"]
        owner = [getattr(target.scope.node, "name")] if target.scope.is_class else []
        return ".".join([*parts, *owner, target.node.name])
    return target.dotted if isinstance(target, Library) else None


def owner_arguments(owner: Expr | None) -> Arguments:
    calls = definitions(owner, ast.Call) if owner else []
    return Arguments.of(calls[0]) if len(calls) == 1 else Arguments()


def _libraries(target: Target) -> list[Library]:
    """A subclass with no constructor of its own is called as its base is."""
    if isinstance(target, Expr) and isinstance(target.node, ast.ClassDef):
        is_inherited = class_attribute(target, "__init__") is None
        return [base for base in lineage(target) if is_inherited and isinstance(base, Library)]
    return [target] if isinstance(target, Library) else []
