"""Whose method a call such as `server.tool()` may be, when the server cannot be followed."""

from __future__ import annotations

import ast
from collections import defaultdict
from functools import cache

from flake8_tooldocs.frameworks.shared.registry import FORMS, Form, Syntax, form_for
from flake8_tooldocs.project.imports import under
from flake8_tooldocs.prose.spelling import words_of
from flake8_tooldocs.source.calls import Arguments
from flake8_tooldocs.source.classes import classes_of, lineage
from flake8_tooldocs.source.expr import Class, Expr
from flake8_tooldocs.source.lookups import alternatives, definitions, symbol_of
from flake8_tooldocs.source.symbols import Library
from flake8_tooldocs.syntax.nodes import last_name

_ANY_CLASS = ("typing.Any", "builtins.object", "typing.Protocol")
_Candidates = list[tuple[str, Form]]


def guess_owner(method: Expr, owner: Expr, given: Arguments) -> _Candidates:
    name = last_name(method.node)
    forms = _by_method_name().get(name, [])
    classes = _possible_classes(method, owner) if forms else None
    if classes is None:
        return []
    words = {word for each in classes or [last_name(owner.node)] for word in words_of(each)}
    named = [entry for entry in forms if words.intersection(entry[1].framework.owner_words)]
    is_named_for_sdk = any(form.framework.name in words for _, form in named)
    options = {option for _, form in forms for option in form.framework.owner_options}
    if not is_named_for_sdk and (classes or not given.keywords.keys() <= options):
        return []
    if _is_module(owner) and not named:
        return [
            entry for entry in forms if method.scope.module.imports(*entry[1].framework.imports)
        ]
    imported = _imported(named or forms, method)
    # Many things have an `add_tool`, so it takes more than a method's name.
    if name.startswith("add_") and not (named and (imported or is_named_for_sdk)):
        return []
    return imported or named or forms


@cache
def _by_method_name() -> dict[str, _Candidates]:
    found = defaultdict(list)
    for symbol in FORMS:
        form = form_for(symbol, Syntax.FUNCTION)
        if form and form.framework.owner_words and "()." in symbol:
            found[symbol.partition("().")[2]].append((symbol, form))
    for forms in found.values():
        # The first is the one that is shown. A name that is also an owner's word is the likeliest.
        forms.sort(key=lambda entry: entry[1].framework.name not in entry[1].framework.owner_words)
    return found


def _possible_classes(method: Expr, owner: Expr) -> list[str] | None:
    """Return the names of an owner's classes, or None if it is known to be no SDK's server."""
    made = [cls for target in alternatives(owner) for cls in classes_of(target)]
    classes = [cls for cls in made if not _says_nothing(cls, method)]
    foreign = [cls for cls in classes if isinstance(cls, Library)]
    is_known = any(cls.package in method.project.libraries.packages for cls in foreign)
    if is_known or len(foreign) < len(classes) or not made and definitions(method, ast.AST):
        return None
    return [cls.name for cls in foreign]


def _imported(forms: _Candidates, method: Expr) -> _Candidates:
    """Narrow by the imports of the file, or else the project. A server's class says the most."""
    sources = (method.scope.module.imported, method.project.workspace.imported)
    by_source = [[(e, under(names, e[1].framework.imports)) for e in forms] for names in sources]
    for pairs in by_source:
        classes = [
            e for e, names in pairs if any(f".{n.rpartition('.')[2]}()" in e[0] for n in names)
        ]
        if classes:
            return classes
    narrowed = ([entry for entry, names in pairs if names] for pairs in by_source)
    return next(filter(None, narrowed), [])


def _says_nothing(cls: Class, user: Expr) -> bool:
    return any(symbol_of(base, user) in _ANY_CLASS for base in lineage(cls)[:2])


def _is_module(owner: Expr) -> bool:
    name = last_name(owner.node)
    scope = owner.scope.owner_of(name)
    return any(isinstance(b.node, ast.Import) for b in (scope.bindings(name) if scope else ()))
