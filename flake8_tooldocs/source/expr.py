"""An expression together with all that is needed to understand it."""

from __future__ import annotations

import ast
from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVar

from flake8_tooldocs.model import limits
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.changes import Route
from flake8_tooldocs.source.project import Project
from flake8_tooldocs.source.scopes import Scope

T = TypeVar("T")


class Expr(NamedTuple):
    node: ast.AST
    scope: Scope  # Where its names are looked up.
    project: Project
    # In another file, where that file uses it. In its own, a stand-in for an untrue position.
    anchor: Position | None = None
    imports_crossed: int = 0
    changes: frozenset[Route] = frozenset()
    is_bound: bool = False  # A method that was reached through an instance.

    @property
    def at(self) -> Position:
        if self.anchor and self.is_pinned:
            return self.anchor
        return self.scope.module.position_of(self.node, self.anchor)

    @property
    def is_pinned(self) -> bool:
        return self.anchor is not None and self.anchor.path == str(self.scope.module.path)

    @property
    def is_local(self) -> bool:
        return self.scope.module is self.project.checked

    def sub(self, node: ast.AST) -> Expr:
        """Return a part of this expression."""
        return Expr(node, self.scope, self.project, self.anchor, self.imports_crossed)

    def reach(self, node: ast.AST, scope: Scope) -> Expr:
        """Return what this expression refers to, which may be in another file."""
        if scope.module is self.project.checked:
            return Expr(node, scope, self.project)
        crossed = self.imports_crossed + (scope.module is not self.scope.module)
        limits.IMPORT_DEPTH.enforce(crossed)
        return Expr(node, scope, self.project, self.at.use, crossed)

    def inside(self, node: ast.AST) -> Expr:
        """Return something in the body of this class or function."""
        return self.sub(node)._replace(scope=self.scope.child(self.node))

    def unknown(self, what: str) -> Unknown:
        if self.is_local:
            return Unknown(f"{what} on line {self.at.line}")
        line = getattr(self.node, "lineno", 1)
        return Unknown(f"{what} on line {line} of {self.scope.module.path.name}")

    def once(self, purpose: Hashable, compute: Callable[[], T], if_circular: Callable[[], T]) -> T:
        """Work something out about this expression, with a memo and guards against runaways."""
        project, key, step = self.project, (purpose, self), (purpose, self.node)
        project.spend()
        result: T
        if key in project.memo:
            result = project.memo[key]
        elif step in project.active:
            result = if_circular()
        else:
            limits.NESTING.enforce(len(project.active))
            project.active.add(step)
            try:
                result = project.memo[key] = compute()
            finally:
                project.active.remove(step)
        return result
