"""What discovery hands to the engine."""

from __future__ import annotations

import ast
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.registry import Form
from flake8_tooldocs.source.sites import Site


class Found(NamedTuple):
    """A declaration, with one candidate for each framework that it may belong to."""

    candidates: Sequence[tuple[Form, Declaration]]
    site: Site
    groups: frozenset[Hashable] = frozenset()
    is_possible: bool = False
    is_copy: bool = False

    @property
    def declaration(self) -> Declaration:
        return self.candidates[0][1]

    @property
    def function_node(self) -> ast.AST | None:
        return self.declaration.function.node


def is_tool_list(label: str) -> bool:
    return label.strip("_").lower() == "tools"
