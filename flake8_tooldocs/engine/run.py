"""Checking files as parts of their projects, so that a finding goes where its text is edited."""

from __future__ import annotations

import ast
from collections.abc import Callable, Hashable, Sequence, Set
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, cast

from flake8_tooldocs.engine.judging import naming_distant_tool, once_each
from flake8_tooldocs.engine.results import Results, results_of
from flake8_tooldocs.engine.uses import parts_at
from flake8_tooldocs.model.contents import Contents
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.project.text_filter import MOST_PROJECTS_KEPT, Projects, TextFilter
from flake8_tooldocs.project.tree import Workspace
from flake8_tooldocs.syntax.module import Module
from flake8_tooldocs.syntax.parsing import parsed, readable


class Selection(NamedTuple):
    """Which files a run reports on, and what the user has silenced."""

    is_given: Callable[[Path], bool] = lambda _: True
    is_excluded: Callable[[str], bool] = lambda _: False
    # A code at a position, given that file's lines.
    is_silenced: Callable[[Position, str, Sequence[str]], bool] = lambda *_: False
    is_named: Callable[[Position, str, Sequence[str]], bool] = lambda *_: False


class Run:
    """One run over some files. A project is followed and judged once, whichever file asks."""

    def __init__(self, projects: Projects, selection: Selection = Selection()) -> None:
        self.projects = projects
        self.focus: Set[Path] | None = None  # Set if no other files are likely to ask.
        self._selection = selection
        self._results = lru_cache(MOST_PROJECTS_KEPT)(lambda _: dict[Hashable, Results]())

    def open(self, filename: str, text: str, tree: ast.AST | None = None) -> Module:
        """Take a file's text as it is now. Raise SyntaxError if it does not parse."""
        text_filter, path = self.projects.opened(filename, text)
        return parsed(path, text, text_filter.workspace, tree)

    def edit(self, text_filter: TextFilter, path: Path, text: str) -> None:
        """Give a project a text that parses. What was returned before is void, as nodes move."""
        kept, workspace = self._results(text_filter), text_filter.workspace
        results = kept.get((workspace.revision, None))
        outline = results and text_filter.outline
        workspace.open(path, text)
        if not (results and results.kept_run) or (workspace.revision, None) in kept:
            return
        run, edited = results.kept_run, parsed(path, text, workspace)
        with suppress(RecursionError):
            if text_filter.outline == outline and (module := run.absorb(edited)):
                workspace.parsed[path] = module
                results = Results(text_filter, None, run.observer, run)
                kept.clear()
                if not run.is_spoilt():
                    kept[workspace.revision, None] = results

    def workspace(self, path: Path) -> Workspace:
        return self.projects.of(path).workspace

    def contents(self, path: Path) -> Contents:
        results = self._of(path)
        return Contents() if results.is_test else results.files.get(str(path)) or Contents()

    def declarers(self, path: Path) -> list[Path]:
        """Return the files, this one included, that declare tools which it holds a part of."""
        parts = self._of(path).parts_in(path)
        return list(dict.fromkeys(Path(part.declarer) for part in parts if part.tools))

    def tools(self, path: Path) -> list[Tool]:
        """Return those tools, with the classes and methods that they expose."""
        return [tool for part in self._of(path).parts_in(path) for tool in part.tools]

    def leaking(self, path: Path) -> list[Tool]:
        """Return those of them that hold a possible secret."""
        return [tool for part in self._of(path).parts_in(path) for tool in part.leaking]

    def defined_in(self, path: Path) -> list[Tool]:
        """Return the tools that stand in a file, and that other files declare."""
        return self._of(path).defined_in.get(str(path), [])

    def declared_problems(self, path: Path) -> list[Problem]:
        """Return the problems of the tools that a file declares, wherever their text is."""
        own = (part for part in self._of(path).parts_in(path) if part.declarer == str(path))
        return [problem for part in own for problem in part.problems]

    def problems(self, path: Path) -> list[Problem]:
        """Return the problems whose text is in a file, and those that no other file reports."""
        results, name, found = self._of(path), str(path), []
        for problem in self.declared_problems(path):
            if problem.at.path == name:
                found.append(problem)
            elif not self._reports(Path(problem.at.path), results):
                if not self._is_silenced(problem.at, problem.code, path):
                    found.append(problem._replace(at=problem.at.use))
        for part in (each for each in results.parts_in(path) if each.declarer != name):
            theirs = part.problems_by_file.get(name, ())
            found += (each for each in theirs if not self._is_silenced_at_use(each, path))
        found = [each for each in found if not self._is_silenced_at_a_part(each, path)]
        # Named last, so that tools which share a text still share its findings.
        return list(map(naming_distant_tool, once_each(found)))

    def _of(self, path: Path) -> Results:
        """A test, or a file that is no part of its project, is followed by itself."""
        text_filter = self.projects.of(path)
        kept, workspace = self._results(text_filter), text_filter.workspace
        alone = None if text_filter.is_searched(path) else path
        if self.focus and path not in self.focus:
            self.focus = None
            self._results.cache_clear()
            return self._of(path)
        if (workspace.revision, alone) not in kept:
            for key in [key for key in kept if key != (workspace.revision, None)]:
                if (past := kept.pop(key)).is_test and not workspace.is_in_editor:
                    workspace.parsed.pop(cast(Path, past.alone), None)  # Most code may be tests.
            kept[workspace.revision, alone] = results_of(text_filter, alone, self.focus)
        return kept[workspace.revision, alone]

    def _reports(self, path: Path, results: Results) -> bool:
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

    def _is_silenced_at_a_part(self, problem: Problem, path: Path) -> bool:
        modules = ((at, readable(Path(at.path), self.workspace(path))) for at in parts_at(problem))
        commented = ((at, each.lines) for at, each in modules if each and "noqa" in each.source)
        return any(self._selection.is_named(at, problem.code, lines) for at, lines in commented)

    def _is_silenced(self, at: Position, code: str, asking: Path) -> bool:
        is_python = at.path.endswith((".py", ".pyi"))
        module = readable(Path(at.path), self.workspace(asking)) if is_python else None
        return bool(module and self._selection.is_silenced(at, code, module.lines))
