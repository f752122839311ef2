"""What one run of a project has found, by the files that hold each part of it."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Mapping, Set
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from flake8_tooldocs.discovery.ledger import Registration
from flake8_tooldocs.discovery.observer import Observer
from flake8_tooldocs.discovery.survey import survey
from flake8_tooldocs.engine.declarations import Declarations
from flake8_tooldocs.engine.judging import Judge, Subject, subjects_of
from flake8_tooldocs.engine.uses import files_behind, use_of
from flake8_tooldocs.model.contents import Contents
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.project.text_filter import TextFilter
from flake8_tooldocs.project.tree import is_test
from flake8_tooldocs.rules.secrecy import find_leaks

if TYPE_CHECKING:
    from flake8_tooldocs.engine.edits import KeptRun


def results_of(text_filter: TextFilter, alone: Path | None, focus: Set[Path] | None) -> Results:
    """Follow a project, or one file `alone`. With `focus`, only those files may ask.

    A guess at which calls matter keeps a run short. If that hides tools, a second run is made.
    """
    if not (text_filter.may_declare(alone) if alone else text_filter.active):
        return Results(text_filter, alone, None)
    first = _followed(text_filter, alone, focus, frozenset())
    if not first.missed:
        return first
    second = _followed(text_filter, alone, focus, first.missed)
    return max(second, first, key=lambda each: each.tool_count)  # Those calls take steps too.


def _followed(
    text_filter: TextFilter, alone: Path | None, focus: Set[Path] | None, needed: Set[ast.AST]
) -> Results:
    follow = partial(survey, text_filter, text_filter.settings, alone, needed)
    if text_filter.workspace.is_in_editor and not alone:
        from flake8_tooldocs.engine.edits import KeptRun

        kept_run = KeptRun(follow)
        return Results(text_filter, alone, kept_run.observer, kept_run)
    observer = follow()
    if not focus or alone or text_filter.settings.opted_in:
        return Results(text_filter, alone, observer)
    from flake8_tooldocs.engine.focus import out_of_focus

    return Results(text_filter, alone, observer, None, out_of_focus(observer.ledger, focus))


class Results:
    """What is known of one project, until one of its texts changes."""

    def __init__(
        self,
        text_filter: TextFilter,
        alone: Path | None,
        observer: Observer | None,
        kept_run: KeptRun | None = None,
        abridged: Set[Registration] = frozenset(),
    ) -> None:
        self.text_filter, self.alone, self.kept_run = text_filter, alone, kept_run
        self.files: Mapping[str, Contents] = {}
        if observer:
            self.files = dict(Declarations(observer, text_filter.may_concern_tools, abridged).files)
        self.tool_count = sum(len(each.tools) for each in self.files.values())
        self.is_test = bool(alone and is_test(alone, text_filter.workspace))
        self.missed = observer.ledger.missed if observer and not self.is_test else set()
        self.defined_in: dict[str, list[Tool]] = defaultdict(list)
        self._declared: dict[str, list[_Part]] = {}
        self._held: dict[str, list[_Part]] = defaultdict(list)
        for name, contents in self.files.items():
            judge = Judge(contents, text_filter.settings)
            parts = [_Part(each, name, judge, self.is_test) for each in subjects_of(contents)]
            self._declared[name] = parts
            if alone is None:
                self._link(name, contents)

    def _link(self, name: str, contents: Contents) -> None:
        for part in self._declared[name]:
            for other in files_behind(part.subject) - {name}:
                self._held[other].append(part)
        for tool, *_ in (each for each in contents.tools if each[0].at.path != name):
            self.defined_in[tool.at.path].append(tool)

    def parts_in(self, path: Path) -> list[_Part]:
        """Return what a file declares, and then what others declare with text from it."""
        return [*self._declared.get(str(path), ()), *self._held.get(str(path), ())]


class _Part:
    """A tool or a request. It is judged once, when a file that has some of it first asks."""

    def __init__(self, subject: Subject, declarer: str, judge: Judge, is_in_test: bool) -> None:
        self.subject, self.declarer = subject, declarer
        self._judge, self._is_in_test = judge, is_in_test

    @cached_property
    def tools(self) -> list[Tool]:
        is_tool = isinstance(self.subject, list) and self.subject[0].role is not Role.GUIDANCE
        return list(cast(list[Tool], self.subject)[0].family()) if is_tool else []

    @cached_property
    def leaking(self) -> list[Tool]:
        return [tool for tool in self.tools if any(find_leaks(tool))]

    @cached_property
    def problems(self) -> list[Problem]:
        """Each one in another file has the place in the declaring one that leads there."""
        found, name = self._judge(self.subject), self.declarer
        if self._is_in_test:  # A stub is weak on purpose, and no model reads it.
            found = [each for each in found if each.code == "TD302"]
        return [
            p if p.at.path == name else p._replace(at=replace(p.at, used_at=use_of(p, name)))
            for p in found
        ]

    @cached_property
    def problems_by_file(self) -> dict[str, list[Problem]]:
        found = defaultdict(list)
        for each in self.problems:
            found[each.at.path].append(each)
        return found
