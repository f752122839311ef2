"""Checking one version of a document, and the result of changing it."""

from __future__ import annotations

import ast
import difflib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from flake8_tooldocs.engine.run import Run
from flake8_tooldocs.fixes.document import Document
from flake8_tooldocs.model.finding import Finding, Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.quoting import printable
from flake8_tooldocs.rules.secrecy import Redactor
from flake8_tooldocs.source.module import Module


class Snapshot(NamedTuple):
    document: Document
    module: Module
    tree: ast.AST
    tools: Sequence[Tool]
    problems: Sequence[Problem]  # All of them.
    reported: Sequence[Problem]  # Those that configuration and noqa leave.


class Linter(NamedTuple):
    path: str
    run: Run
    keep_reported: Callable[[Sequence[str], Iterable[Finding]], list[Finding]]

    def check(self, document: Document) -> Snapshot:
        top = self.run.open(self.path, document.text)
        problems = self.run.problems(top.module.path)
        kept = set(self.keep_reported(document.lines, (problem.finding for problem in problems)))
        tools = [each for tool in self.run.tools(top.module.path) for each in tool.family()]
        reported = [problem for problem in problems if problem.finding in kept]
        return Snapshot(document, top.module, top.node, tools, problems, reported)


class Outcome:
    def __init__(self, before: Snapshot, after: Snapshot, resolved: Sequence[str]) -> None:
        self.resolved = resolved
        self.left = [problem.finding for problem in after.reported]
        self.after = after.document
        self._before = before.document
        self._hide = Redactor(*before.tools)

    def diff(self, path: str) -> Iterator[str]:
        name = printable(path)
        for line in difflib.unified_diff(self._before.lines, self.after.lines, name, name):
            pieces = self._hide(line.rstrip("\n")).split("\t")
            yield "\t".join(map(printable, pieces)) + "\n"
            if not line.endswith("\n"):
                yield "\\ No newline at end of file\n"
