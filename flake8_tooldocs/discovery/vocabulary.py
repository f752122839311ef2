"""The names by which a tool's declaration can be told without resolving anything."""

from __future__ import annotations

import ast
from collections.abc import Sequence, Set

import flake8_tooldocs.frameworks  # noqa: F401
from flake8_tooldocs.frameworks.shared.registry import FORMS, FRAMEWORKS
from flake8_tooldocs.source.scopes import last_name
from flake8_tooldocs.source.sites import Site

_SYMBOLS = {*FORMS, *(marker for each in FRAMEWORKS.values() for marker in each.markers)}
LIBRARIES = frozenset({*_SYMBOLS, *(symbol.partition(".")[0] for symbol in _SYMBOLS)} - {"*"})
CALLED_NAMES = frozenset(symbol.rpartition(".")[2] for symbol in FORMS)


def local_aliases(sites: Sequence[Site], names: Set[str]) -> set[str]:
    """Return the names under which a file imports or stores one of `names`."""
    known = set(names)
    for site in sites:
        match site.node:
            case ast.ImportFrom(names=aliases):
                known.update(a.asname for a in aliases if a.asname and a.name in known)
            case ast.Assign(targets=[target], value=value) if _is_alias(value, known):
                known.add(last_name(target))
    return known - names


def _is_alias(value: ast.expr, names: Set[str]) -> bool:
    if not isinstance(value, ast.Call):
        return last_name(value) in names
    if last_name(value) == "partial" and value.args:
        return last_name(value.args[0]) in names
    # `read_only = server.tool(...)` is a decorator; `search = tool(fn)` is a finished tool.
    return last_name(value) in names and "tool" in last_name(value) and not value.args
