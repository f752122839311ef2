"""The names by which a tool's declaration can be told without resolving anything."""

from __future__ import annotations

import ast
from collections.abc import Sequence, Set

import flake8_tooldocs.frameworks  # noqa: F401
from flake8_tooldocs.assembly.registry import FORMS, FRAMEWORKS
from flake8_tooldocs.settings import Settings
from flake8_tooldocs.source.scopes import last_name
from flake8_tooldocs.source.sites import Site

_SYMBOLS = {*FORMS, *(marker for each in FRAMEWORKS.values() for marker in each.markers)}
LIBRARIES = frozenset({*_SYMBOLS, *(symbol.partition(".")[0] for symbol in _SYMBOLS)} - {"*"})
_CALLED = frozenset(symbol.rpartition(".")[2] for symbol in FORMS)


def declaring_names(sites: Sequence[Site], settings: Settings) -> set[str]:
    """Return the last names of the calls worth resolving: the SDKs', and this file's aliases."""
    names = {*_CALLED, *(name.rpartition(".")[2] for name in settings.decorators)}
    for site in sites:
        match site.node:
            case ast.ImportFrom(names=aliases):
                names.update(a.asname for a in aliases if a.asname and a.name in names)
            case ast.Assign(targets=[target], value=value) if _is_alias(value, names):
                names.add(last_name(target))
    return names


def _is_alias(value: ast.expr, names: Set[str]) -> bool:
    if isinstance(value, ast.Call) and last_name(value) == "partial" and value.args:
        return last_name(value.args[0]) in names
    return last_name(value) in names
