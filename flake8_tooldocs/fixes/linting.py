"""Checking one version of a document, and the result of changing it."""

from __future__ import annotations

import ast
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from flake8_tooldocs.engine.run import Run
from flake8_tooldocs.engine.secret_lines import lines_with_secrets
from flake8_tooldocs.fixes.diffs import Diff, unified_diff
from flake8_tooldocs.fixes.document import Document
from flake8_tooldocs.model.finding import Finding, Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.syntax.module import Module

KeepReported = Callable[[Sequence[str], Iterable[Finding]], list[Finding]]


class Snapshot(NamedTuple):
    document: Document
    module: Module
    tree: ast.AST
    tools: Sequence[Tool]
    leaking: Sequence[Tool]
    problems: Sequence[Problem]  # All of them.
    reported: Sequence[Problem]  # Those that configuration and noqa leave.

    def secret_lines(self) -> set[bytes]:
        rows = lines_with_secrets(self.module, self.leaking, self.problems)
        return {line for row, line in enumerate(self.document.encoded_lines, 1) if row in rows}


class Linter(NamedTuple):
    path: str
    run: Run
    keep_reported: KeepReported

    def check(self, document: Document) -> Snapshot:
        module = self.run.open(self.path, document.text)
        run, path = self.run, module.path
        tools, leaking, problems = run.tools(path), run.leaking(path), run.problems(path)
        reported = self.reported(document, problems)
        return Snapshot(document, module, module.tree, tools, leaking, problems, reported)

    def commented(self, before: Snapshot, document: Document) -> Snapshot:
        """Check a version that differs in comments alone, without reading the project again."""
        if len(document.lines) != len(before.document.lines):
            return self.check(document)
        module = Module(document.lines, before.module.path)
        reported = self.reported(document, before.problems)
        return before._replace(document=document, module=module, reported=reported)

    def reported(self, document: Document, problems: Sequence[Problem]) -> list[Problem]:
        kept = set(self.keep_reported(document.lines, (problem.finding for problem in problems)))
        return [problem for problem in problems if problem.finding in kept]


T = TypeVar("T")
# Work on one file. It yields each version to be checked, and is thrown the error of a broken one.
Steps = Generator[Document, Snapshot, T]


def in_step(work: Mapping[Linter, tuple[Document, Steps[T]]]) -> dict[Linter, T]:
    """Work on the files of one project. Each round of their edits has it followed just once."""
    done: dict[Linter, T] = {}
    for wave in list(_waves({linter: document for linter, (document, _) in work.items()})):
        pending = {linter: next(work[linter][1]) for linter in wave}
        while pending:
            for linter, document in pending.items():
                with suppress(SyntaxError, ValueError):
                    linter.run.open(linter.path, document.text)
            for linter, document in list(pending.items()):
                try:
                    pending[linter] = _advance(work[linter][1], linter, document)
                except StopIteration as stop:
                    done[linter] = stop.value
                    del pending[linter]
    return done


def _advance(steps: Steps[T], linter: Linter, document: Document) -> Document:
    try:
        snapshot = linter.check(document)
    except (SyntaxError, ValueError) as error:
        return steps.throw(error)
    return steps.send(snapshot)


def _waves(documents: Mapping[Linter, Document]) -> Iterator[list[Linter]]:
    """Part the files that share a tool, so that the blame for a change to it is clear."""
    waiting = {
        linter: set(linter.run.tools(linter.run.open(linter.path, document.text).path))
        for linter, document in documents.items()
    }
    while waiting:
        wave, taken = [], set[Tool]()
        for linter in list(waiting):
            if taken.isdisjoint(waiting[linter]):
                wave.append(linter)
                taken |= waiting.pop(linter)
        yield wave


class Outcome(NamedTuple):
    before: Snapshot
    after: Snapshot
    resolved: Sequence[str]
    removed: Sequence[str] = ()  # Codes that were taken out of noqa comments.

    @property
    def is_changed(self) -> bool:
        return bool(self.resolved or self.removed)

    @property
    def left(self) -> list[Finding]:
        return [problem.finding for problem in self.after.reported]

    def diff(self, path: str) -> Diff:
        old, new = self.before.document.encoded_lines, self.after.document.encoded_lines
        return unified_diff(path, old, new, self.before.secret_lines() | self.after.secret_lines())
