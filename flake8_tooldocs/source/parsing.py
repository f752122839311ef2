"""Parsing modules, each once."""

from __future__ import annotations

import ast
import io
import warnings
from contextlib import suppress
from pathlib import Path

from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.project.tree import Workspace
from flake8_tooldocs.source.scopes import Scope
from flake8_tooldocs.syntax.module import Module

_MOST_KEPT = 300
# Keyed by content, not time: an editor's process can see two saves in one clock tick.
_parsed: dict[tuple[Path, str], Scope] = {}


def parse_source(source: str, mode: str = "exec") -> ast.AST:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Bad escapes in other files are not ours to report.
        tree: ast.AST = ast.parse(source, mode=mode)
    return tree


def parsed(path: Path, text: str, tree: ast.AST | None = None) -> Scope:
    """Return a module's top scope. `tree` saves the work if the text is already parsed."""
    top = _parsed.pop((path, text), None)
    if top is None:
        module = Module(io.StringIO(text, newline=None).readlines(), path)
        top = Scope(tree or parse_source(text), None, module)
    _parsed[path, text] = top
    if len(_parsed) > _MOST_KEPT:
        del _parsed[next(iter(_parsed))]
    return top


def module_at(path: Path, workspace: Workspace) -> Scope | None:
    """Return a module of the workspace, or None if it is missing or broken."""
    text = workspace.text(path)
    try:
        return None if text is None else parsed(path, text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def readable(path: Path, workspace: Workspace) -> Scope | None:
    """The same, for a module that nothing depends on: one past the size limit is None too."""
    with suppress(LimitExceeded):
        return module_at(path, workspace)
    return None
