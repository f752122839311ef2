"""Parsing modules, each once."""

from __future__ import annotations

import ast
import io
import warnings
from contextlib import suppress
from pathlib import Path
from weakref import WeakSet

from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.project.tree import Workspace
from flake8_tooldocs.syntax.module import Module


def parse_source(source: str, mode: str = "exec") -> ast.AST:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Bad escapes in other files are not ours to report.
        tree: ast.AST = ast.parse(source, mode=mode)
    return tree


def parsed(path: Path, text: str, workspace: Workspace, tree: ast.AST | None = None) -> Module:
    """`tree` saves the work if the text is already parsed."""
    module: Module | None = workspace.parsed.get(path)
    if module is None or module.source != text:
        lines = io.StringIO(text, newline=None).readlines()
        module = workspace.parsed[path] = Module(lines, path, tree or parse_source(text))
        module.source, module.literals = text, WeakSet() if workspace.is_in_editor else None
    return module


def module_at(path: Path, workspace: Workspace) -> Module | None:
    """Return a module of the workspace, or None if it is missing or broken."""
    text = workspace.text(path)
    try:
        return None if text is None else parsed(path, text, workspace)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def readable(path: Path, workspace: Workspace) -> Module | None:
    """The same, for a module that nothing depends on: one past the size limit is None too."""
    with suppress(LimitExceeded):
        return module_at(path, workspace)
    return None
