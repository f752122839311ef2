"""Checking one version of a document, and the result of changing it."""

from __future__ import annotations

import difflib
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from flake8_tooldocs.engine.judging import judge
from flake8_tooldocs.engine.reading import read_source
from flake8_tooldocs.fixes.document import Document
from flake8_tooldocs.model.finding import Finding, Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.quoting import printable
from flake8_tooldocs.rules.secrecy import Redactor
from flake8_tooldocs.settings import Settings
from flake8_tooldocs.source.module import Module
from flake8_tooldocs.source.project import parse_source


class Snapshot(NamedTuple):
    document: Document
    module: Module
    tools: Sequence[Tool]
    problems: Sequence[Problem]  # All of them.
    reported: Sequence[Problem]  # Those that configuration and noqa leave.


class Linter(NamedTuple):
    path: str
    settings: Settings
    keep_reported: Callable[[Sequence[str], Iterable[Finding]], list[Finding]]

    def check(self, document: Document) -> Snapshot:
        tree = parse_source(document.text)
        contents = read_source(tree, document.lines, self.path, self.settings)
        problems = judge(contents, self.settings)
        kept = set(self.keep_reported(document.lines, (problem.finding for problem in problems)))
        tools = [each for first, *_ in contents.tools for each in first.family()]
        module = Module(tree, document.lines, Path(self.path))
        return Snapshot(
            document, module, tools, problems, [p for p in problems if p.finding in kept]
        )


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
