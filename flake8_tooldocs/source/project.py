"""Reading one module of a workspace, and the others that it leads to. None is ever imported."""

from __future__ import annotations

import ast
from collections.abc import Hashable
from pathlib import Path
from typing import Any

from flake8_tooldocs.model import limits
from flake8_tooldocs.model.data import Value
from flake8_tooldocs.project.tree import Workspace
from flake8_tooldocs.source.expr import Change, Expr, Target
from flake8_tooldocs.source.names import follow
from flake8_tooldocs.source.parsing import module_at
from flake8_tooldocs.source.scopes import Scope
from flake8_tooldocs.source.symbols import Libraries
from flake8_tooldocs.source.values import evaluate


class SourceProject:
    """The one implementation of `Project`."""

    def __init__(self, checked: Scope, workspace: Workspace, libraries: Libraries) -> None:
        self.checked = checked
        self.workspace = workspace
        self.libraries = libraries
        self.memo: dict[Hashable, Any] = {}
        self.active: set[Hashable] = set()
        self.lookups = 0
        self.patience = limits.LOOKUPS.most + 1
        self.stored: dict[ast.AST, list[Change]] = {}
        self.marked: list[tuple[str, Expr, set[str]]] = []
        self.opened: dict[ast.AST, Scope] = {}
        self._modules: dict[Path, Scope | None] = {checked.module.path: checked}

    def module_at(self, path: Path) -> Scope | None:
        if path not in self._modules:
            self._modules[path] = module_at(path, self.workspace)
        return self._modules[path]

    def follow(self, expr: Expr) -> list[Target]:
        return follow(expr)

    def evaluate(self, expr: Expr) -> Value:
        return evaluate(expr)
