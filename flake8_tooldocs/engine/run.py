"""Checking files as parts of their projects, so that a finding goes where its text is edited."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.discovery.related import related_to
from flake8_tooldocs.engine.blindness import still_unseen
from flake8_tooldocs.engine.judging import judge, naming_distant_tool, once_each
from flake8_tooldocs.engine.reading import Reader
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.contents import Contents
from flake8_tooldocs.model.finding import Problem, Unseen
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.project.text_filter import MOST_PROJECTS_KEPT, Projects, TextFilter
from flake8_tooldocs.project.tree import Workspace
from flake8_tooldocs.rules.secrecy import find_leaks
from flake8_tooldocs.source.parsing import parsed, readable
from flake8_tooldocs.source.scopes import Scope

# Tells whether the user has silenced a code at a position, given that file's lines.
IsSilenced = Callable[[Position, str, Sequence[str]], bool]
Placed = TypeVar("Placed", Problem, Tool)


class Run:
    """One run over some files. Each module is read and judged once, whichever file asks."""

    def __init__(self, projects: Projects, is_silenced: IsSilenced = lambda *_: False) -> None:
        self.projects = projects
        self._is_silenced = is_silenced
        self._surveys = lru_cache(MOST_PROJECTS_KEPT)(lambda _text_filter: dict[int, _Survey]())

    def open(self, filename: str, text: str, tree: ast.AST | None = None) -> Scope:
        """Take a file's text as it is now. Raise SyntaxError if it does not parse."""
        _, path = self.projects.opened(filename, text)
        return parsed(path, text, tree)

    def workspace(self, path: Path) -> Workspace:
        return self.projects.of(path).workspace

    def contents(self, path: Path) -> Contents:
        return self._survey(path).contents(path)

    def declarers(self, path: Path) -> list[Path]:
        """Return the files, this one included, that declare tools which it may hold a part of."""
        survey = self._survey(path)
        return [each for each in (path, *survey.related(path)) if survey.contents(each).tools]

    def tools(self, path: Path) -> list[Tool]:
        """Return all that those files declare, with the classes and methods that it exposes."""
        return list(chain.from_iterable(map(self._survey(path).families, self.declarers(path))))

    def leaking(self, path: Path) -> list[Tool]:
        """Return those of them that hold a possible secret."""
        return list(chain.from_iterable(map(self._survey(path).leaking, self.declarers(path))))

    def defined_in(self, path: Path) -> list[Tool]:
        """Return the tools that stand in a file, and that other files declare."""
        survey = self._survey(path)
        return [t for each in survey.related(path) for t in survey.tools_by_file(each)[str(path)]]

    def unseen(self, path: Path) -> list[Unseen]:
        return self._survey(path).unseen(path)

    def declared_problems(self, path: Path) -> list[Problem]:
        """Return the problems of the tools that a file declares, wherever their text is."""
        return self._survey(path).problems(path)

    def problems(self, path: Path) -> list[Problem]:
        """Return the problems whose text is in a file, and those that no other file reports."""
        survey, name = self._survey(path), str(path)
        found = []
        for problem in survey.problems(path):
            if problem.at.path == name:
                found.append(problem)
            elif not self._reports(Path(problem.at.path), path):
                found.append(problem._replace(at=problem.at.use))
        for declarer in survey.related(path):
            theirs = survey.problems_by_file(declarer)[name]
            found += (each for each in theirs if not self._is_silenced_at_use(each, survey))
        # Named last, so that tools which share a text still share its findings.
        return list(map(naming_distant_tool, once_each(found)))

    def _survey(self, path: Path) -> _Survey:
        text_filter = self.projects.of(path)
        by_revision, revision = self._surveys(text_filter), text_filter.workspace.revision
        if revision not in by_revision:
            by_revision.clear()
            by_revision[revision] = _Survey(text_filter, self.projects.settings)
        return by_revision[revision]

    def _reports(self, path: Path, declarer: Path) -> bool:
        """Tell whether checking one file alone finds the tools that another declares."""
        is_read = self.projects.of(path).may_concern_tools(path)
        return is_read and declarer in self._survey(path).related(path)

    def _is_silenced_at_use(self, problem: Problem, survey: _Survey) -> bool:
        use = problem.at.use
        top = survey.module(Path(use.path))
        return bool(top and self._is_silenced(use, problem.code, top.module.lines))


class _Survey:
    """What is known of one workspace, until one of its texts changes."""

    def __init__(self, text_filter: TextFilter, settings: Settings) -> None:
        self._text_filter = text_filter
        self._settings = settings
        self._reader = Reader(text_filter, settings)
        self.contents = cache(self._read)
        self.problems = cache(self._judge)
        self.related = cache(lambda path: related_to(path, text_filter))
        # One file may declare the tools of a thousand, and each of those asks for its own.
        self.problems_by_file = cache(lambda path: _by_file(self.problems(path)))
        self.tools_by_file = cache(lambda path: _by_file(self._heads(path)))
        self.families = cache(lambda path: [t for head in self._heads(path) for t in head.family()])
        self.leaking = cache(lambda path: [t for t in self.families(path) if any(find_leaks(t))])

    def module(self, path: Path) -> Scope | None:
        return readable(path, self._text_filter.workspace)

    def unseen(self, path: Path) -> list[Unseen]:
        def others() -> Iterator[Contents]:
            return map(self.contents, islice(self._nearby(path), limits.RELATED_FILES.most))

        return still_unseen(self.contents(path), others, self._settings)

    def _heads(self, path: Path) -> list[Tool]:
        return [candidates[0] for candidates in self.contents(path).tools]

    def _read(self, path: Path) -> Contents:
        return self._reader.read(path) if self._text_filter.may_declare(path) else Contents()

    def _judge(self, path: Path) -> list[Problem]:
        return judge(replace(self.contents(path), unseen=self.unseen(path)), self._settings)

    def _nearby(self, path: Path) -> Iterator[Path]:
        """Yield the other files that may declare tools, by their distance in imports."""
        graph, seen, level = self._text_filter.workspace.graph, {path}, [path]
        while level:
            near = {
                p for each in level for p in (*graph.importers[each], *graph.imports.get(each, ()))
            }
            level = sorted(near - seen)
            seen.update(level)
            yield from (p for p in level if p in graph.names and self._text_filter.may_declare(p))
        # Some are only imported by reflection.
        yield from (
            p
            for p in self._text_filter.workspace.paths
            if p not in seen and self._text_filter.has_sign(p)
        )


def _by_file(placed: Iterable[Placed]) -> dict[str, list[Placed]]:
    found = defaultdict(list)
    for each in placed:
        found[each.at.path].append(each)
    return found
