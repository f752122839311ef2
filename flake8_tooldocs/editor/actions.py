"""Findings as diagnostics, and `tooldocs fix`'s edits and noqa comments as code actions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from lsprotocol import types

from flake8_tooldocs.editor.buffers import Buffer
from flake8_tooldocs.editor.projects import Project
from flake8_tooldocs.fixes.linting import Linter, Outcome
from flake8_tooldocs.fixes.noqa import add_noqa
from flake8_tooldocs.fixes.repair import repair
from flake8_tooldocs.model.finding import Finding, Problem
from flake8_tooldocs.model.position import Point
from flake8_tooldocs.render.results import rule_of
from flake8_tooldocs.rules.levels import level_of

QUICK_FIX, FIX_ALL = "quickfix", "source.fixAll.tooldocs"
_REST_OF_WORD = re.compile(r"(?<=\w)\w+")


def diagnostic_of(problem: Problem, buffer: Buffer) -> types.Diagnostic:
    is_error = level_of(problem.code) == "error"
    return types.Diagnostic(
        buffer.range_of(problem.at.start, _end_of(problem, buffer)),
        problem.message,
        types.DiagnosticSeverity.Error if is_error else types.DiagnosticSeverity.Warning,
        code=problem.code,
        source="tooldocs",
    )


def _end_of(problem: Problem, buffer: Buffer) -> Point:
    """Mark the words of a finding, or else its first line, and never a part of a word."""
    at, words = problem.at, problem.words and problem.words.at
    if words and (words.path, words.start) == (at.path, at.start):
        return words.end
    line, column = min(at.end, buffer.document.end_of_line(at.line))
    rest = _REST_OF_WORD.match(buffer.document.lines[line - 1], column)
    return Point(line, rest.end() if rest else column)


class Actions:
    def __init__(self, buffer: Buffer, project: Project, linter: Linter) -> None:
        self._buffer, self._project, self._linter = buffer, project, linter
        self._widths = project.setup.widths(buffer.path.parent, linter.run.workspace(buffer.path))

    def on_line(self, line: int) -> list[types.CodeAction]:
        """Return the fixes, then the comments. There is one of each for a code."""
        by_code: dict[str, list[Problem]] = {}
        for problem in self._project.problems(self._buffer):
            if problem.at.line <= line <= _end_of(problem, self._buffer).line:
                by_code.setdefault(problem.code, []).append(problem)
        makers = self._commenting, self._fixing  # A comment needs the run that a fix's trial ends.
        comments, fixes = ([a for each in by_code.values() for a in make(each)] for make in makers)
        return fixes + comments

    def for_file(self) -> list[types.CodeAction]:
        outcome = self._repaired(self._linter)
        return list(self._offer("Make all of tooldocs' safe edits", FIX_ALL, outcome))

    def _fixing(self, problems: Sequence[Problem]) -> Iterator[types.CodeAction]:
        wanted, rule = {each.finding for each in problems}, rule_of(problems[0].code)

        def only_these(_: Sequence[str], findings: Iterable[Finding]) -> list[Finding]:
            return [each for each in findings if each in wanted]

        if rule and any(each.words for each in problems):
            outcome = self._repaired(self._linter._replace(keep_reported=only_these))
            yield from self._offer(f"Fix {rule.code} {rule.name}", QUICK_FIX, outcome, problems)

    def _commenting(self, problems: Sequence[Problem]) -> Iterator[types.CodeAction]:
        linter, title = self._linter, f"Silence {problems[0].code} with a noqa comment"
        before = linter.check(self._buffer.document)._replace(reported=problems)
        by_flake8 = partial(self._project.setup.plain_flake8.reported, linter.path)
        outcome = add_noqa(before, linter, self._widths, by_flake8)
        return self._offer(title, QUICK_FIX, outcome, problems)

    def _repaired(self, linter: Linter) -> Outcome:
        try:
            return repair(self._buffer.document, linter, self._widths.limit).outcome
        finally:  # The user may not take it.
            linter.run.open(linter.path, self._buffer.document.text)

    def _offer(
        self, title: str, kind: str, outcome: Outcome, problems: Sequence[Problem] = ()
    ) -> Iterator[types.CodeAction]:
        if outcome.is_changed:
            buffer = self._buffer
            edit = types.WorkspaceEdit({buffer.uri: buffer.edits_to(outcome.after.document)})
            diagnostics = [diagnostic_of(each, buffer) for each in problems]
            yield types.CodeAction(title, kind, diagnostics, edit=edit)
