"""Finding tools, running the rules, and containing failures."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from flake8_tooldocs.engine.judging import judge
from flake8_tooldocs.engine.reading import read_source, validate
from flake8_tooldocs.model.finding import Finding
from flake8_tooldocs.settings import Settings

__all__ = ["check_source", "validate"]


def check_source(
    tree: ast.AST, lines: Sequence[str], filename: str, settings: Settings
) -> list[Finding]:
    problems = judge(read_source(tree, lines, filename, settings), settings)
    return [problem.finding for problem in problems]
