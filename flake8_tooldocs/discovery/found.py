"""What discovery looks at, and what it hands to the engine."""

from __future__ import annotations

import ast
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.registry import Form
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.sites import Site


class Step(NamedTuple):
    """A site, as one call and one turn of its loops run it."""

    site: Site
    expr: Expr
    origin: Expr  # What leads to it in the checked module: itself, or the call of a helper.
    branch: tuple[Hashable, ...] = ()
    is_looped: bool = False

    @property
    def is_followed(self) -> bool:
        return self.origin is not self.expr


class Found(NamedTuple):
    """A declaration, with one candidate for each framework that it may belong to."""

    candidates: Sequence[tuple[Form, Declaration]]
    step: Step
    groups: frozenset[Hashable] = frozenset()
    server: Expr | None = None  # What it is registered on, as that is written.
    subject: Expr | None = None  # What stands in the function's place.
    is_possible: bool = False
    is_copy: bool = False
    is_collected: bool = False  # Its function was stored or marked, and a loop picks it up.
    factory: Expr | None = None  # The call that made its decorator, as `tool(name)` does.

    @property
    def form(self) -> Form:
        return self.candidates[0][0]

    @property
    def declaration(self) -> Declaration:
        return self.candidates[0][1]

    @property
    def function_node(self) -> ast.AST | None:
        return self.declaration.function.node

    def amended(self, change: Callable[[Declaration], Declaration]) -> Found:
        return self._replace(candidates=[(form, change(each)) for form, each in self.candidates])


def is_tool_list(label: str) -> bool:
    return label.strip("_").lower() == "tools"
