"""Checking files as parts of their projects, so that a finding goes where its text is edited."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.discovery.survey import survey
from flake8_tooldocs.engine.declarations import Declarations
from flake8_tooldocs.engine.judging import judge, naming_distant_tool, once_each
from flake8_tooldocs.engine.uses import files_behind, use_of
from flake8_tooldocs.model.contents import Contents
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.project.text_filter import MOST_PROJECTS_KEPT, Projects, TextFilter
from flake8_tooldocs.project.tree import Workspace, is_test
from flake8_tooldocs.rules.secrecy import find_leaks
from flake8_tooldocs.syntax.module import Module
from flake8_tooldocs.syntax.parsing import parsed, readable


class Selection(NamedTuple):
    """Which files a run reports on, and what the user has silenced."""

    is_given: Callable[[Path], bool] = lambda _: True
    is_excluded: Callable[[str], bool] = lambda _: False
    # A code at a position, given that file's lines.
    is_silenced: Callable[[Position, str, Sequence[str]], bool] = lambda *_: False


class Run:
    """One run over some files. A project is followed and judged once, whichever file asks."""

    def __init__(self, projects: Projects, selection: Selection = Selection()) -> None:
        self.projects = projects
        self._selection = selection
        self._results = lru_cache(MOST_PROJECTS_KEPT)(lambda _: dict[Hashable, _Results]())

    def open(self, filename: str, text: str, tree: ast.AST | None = None) -> Module:
        """Take a file's text as it is now. Raise SyntaxError if it does not parse."""
        text_filter, path = self.projects.opened(filename, text)
        return parsed(path, text, text_filter.workspace, tree)

    def workspace(self, path: Path) -> Workspace:
        return self.projects.of(path).workspace

    def contents(self, path: Path) -> Contents:
        results = self._of(path)
        return Contents() if results.is_test else results.files.get(str(path)) or Contents()

    def declarers(self, path: Path) -> list[Path]:
        """Return the files, this one included, that declare tools which it holds a part of."""
        results = self._of(path)
        names = dict.fromkeys([str(path), *results.declarers.get(str(path), ())])
        return [Path(name) for name in names if name in results.files and results.files[name].tools]

    def tools(self, path: Path) -> list[Tool]:
        """Return all that those files declare, with the classes and methods that it exposes."""
        families = self._of(path).families
        return [tool for each in self.declarers(path) for tool in families(str(each))]

    def leaking(self, path: Path) -> list[Tool]:
        """Return those of them that hold a possible secret."""
        leaking = self._of(path).leaking
        return [tool for each in self.declarers(path) for tool in leaking(str(each))]

    def defined_in(self, path: Path) -> list[Tool]:
        """Return the tools that stand in a file, and that other files declare."""
        return self._of(path).defined_in.get(str(path), [])

    def declared_problems(self, path: Path) -> list[Problem]:
        """Return the problems of the tools that a file declares, wherever their text is."""
        results = self._of(path)
        return results.problems(str(path)) if str(path) in results.files else []

    def problems(self, path: Path) -> list[Problem]:
        """Return the problems whose text is in a file, and those that no other file reports."""
        results, name, found = self._of(path), str(path), []
        for problem in self.declared_problems(path):
            if problem.at.path == name:
                found.append(problem)
            elif not self._reports(Path(problem.at.path), results):
                if not self._is_silenced(problem.at, problem.code, path):
                    found.append(problem._replace(at=problem.at.use))
        for declarer in results.declarers.get(name, ()):
            theirs = results.problems_by_file(declarer).get(name, ())
            found += (each for each in theirs if not self._is_silenced_at_use(each, path))
        # Named last, so that tools which share a text still share its findings.
        return list(map(naming_distant_tool, once_each(found)))

    def _of(self, path: Path) -> _Results:
        """A test, or a file that is no part of its project, is followed by itself."""
        text_filter = self.projects.of(path)
        kept, workspace = self._results(text_filter), text_filter.workspace
        alone = None if text_filter.is_searched(path) else path
        if (workspace.revision, alone) not in kept:
            for key in [key for key in kept if key != (workspace.revision, None)]:
                del kept[key]
            kept[workspace.revision, alone] = _Results(text_filter, self.projects.settings, alone)
        return kept[workspace.revision, alone]

    def _reports(self, path: Path, results: _Results) -> bool:
        """Tell whether this run checks a file, and so finds what some results have in it."""
        text_filter = self.projects.of(path)
        is_shared = text_filter is results.text_filter and results.alone is None
        is_followed = is_shared and text_filter.is_searched(path)
        return (
            is_followed and text_filter.may_concern_tools(path) and self._selection.is_given(path)
        )

    def _is_silenced_at_use(self, problem: Problem, path: Path) -> bool:
        uses = (problem.at.use, *(problem.tool.place.other_uses if problem.tool else ()))
        is_excluded = self._selection.is_excluded
        return all(is_excluded(at.path) or self._is_silenced(at, problem.code, path) for at in uses)

    def _is_silenced(self, at: Position, code: str, asking: Path) -> bool:
        is_python = at.path.endswith((".py", ".pyi"))
        module = readable(Path(at.path), self.workspace(asking)) if is_python else None
        return bool(module and self._selection.is_silenced(at, code, module.lines))


class _Results:
    """What is known of one project, until one of its texts changes."""

    def __init__(self, text_filter: TextFilter, settings: Settings, alone: Path | None) -> None:
        self.text_filter, self.alone = text_filter, alone
        is_idle = not (text_filter.may_declare(alone) if alone else text_filter.active)
        self.files = (
            {} if is_idle else dict(Declarations(survey(text_filter, settings, alone)).files)
        )
        self.is_test = bool(alone and is_test(alone, text_filter.workspace))
        self.problems = cache(lambda name: _with_uses(self._judged(name, settings), name))
        # One file may declare the tools of a thousand, and each of those asks for its own.
        self.problems_by_file = cache(lambda name: _by_file(self.problems(name)))
        self.families = cache(
            lambda name: [t for head, *_ in self.files[name].tools for t in head.family()]
        )
        self.leaking = cache(lambda name: [t for t in self.families(name) if any(find_leaks(t))])
        self.declarers: dict[str, list[str]] = defaultdict(list)
        self.defined_in: dict[str, list[Tool]] = defaultdict(list)
        for name, contents in self.files.items() if alone is None else ():
            for other in sorted(files_behind(contents) - {name}):
                self.declarers[other].append(name)
            for tool, *_ in (each for each in contents.tools if each[0].at.path != name):
                self.defined_in[tool.at.path].append(tool)

    def _judged(self, name: str, settings: Settings) -> list[Problem]:
        """A stub in a test is weak on purpose, and no model reads it."""
        found = judge(self.files[name], settings)
        return [each for each in found if each.code == "TD302"] if self.is_test else found


def _with_uses(problems: Iterable[Problem], name: str) -> list[Problem]:
    """Give each problem in another file the place in the declaring one that leads there."""
    return [
        p if p.at.path == name else p._replace(at=replace(p.at, used_at=use_of(p, name)))
        for p in problems
    ]


def _by_file(problems: Iterable[Problem]) -> dict[str, list[Problem]]:
    found = defaultdict(list)
    for each in problems:
        found[each.at.path].append(each)
    return found
