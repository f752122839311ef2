"""What a check came to, as plain data that every format prints."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from flake8_tooldocs.project.files import absolute
from flake8_tooldocs.prose.quoting import printable
from flake8_tooldocs.render.coverage import Counted
from flake8_tooldocs.rules import all_rules
from flake8_tooldocs.rules.levels import level_of
from flake8_tooldocs.rules.registry import Rule


class Reported(NamedTuple):
    """A finding that is reported. Its numbers count from 1."""

    name: str  # Its file's, or what stands for a tool that has no file.
    line: int  # Within its cell, in a notebook.
    column: int
    code: str
    message: str
    tool: str | None = None
    cell: int | None = None
    saved_line: int | None = None  # The line of the file as it is saved, if there is a file.
    source: str = ""  # For `--show-source`, without secrets.
    end: tuple[int, int] | None = None  # The line and the column after it, if they are known.

    @property
    def has_file(self) -> bool:
        return self.saved_line is not None

    @property
    def level(self) -> str:
        return level_of(self.code)

    @property
    def rule_name(self) -> str | None:
        rule = rule_of(self.code)
        return rule.name if rule else None

    @property
    def holder(self) -> str:
        return printable(self.name) + (f":cell {self.cell}" if self.cell else "")

    def __str__(self) -> str:
        return f"{self.holder}:{self.line}:{self.column}: {self.code} {self.message}"


class Result(NamedTuple):
    """What became of one input."""

    name: str
    entries: Sequence[Reported] = ()
    coverage: Mapping[Hashable, Counted] = {}
    unread: Sequence[str] = ()  # Why it, or a part of it, was not checked.
    notices: Sequence[str] = ()


def merged(results: Iterable[Result]) -> list[Result]:
    """Make one result for each name, and put them and their entries in flake8's order."""
    by_name: dict[str, Result] = {}
    for result in results:
        first = by_name.get(result.name) or result._replace(entries=())
        entries = [*first.entries, *result.entries]
        entries.sort(key=lambda entry: (entry.cell or 0, entry.line, entry.column))
        by_name[result.name] = first._replace(entries=entries)
    return [by_name[name] for name in sorted(by_name)]


@cache
def rule_of(code: str) -> Rule | None:
    return next((rule for rule in all_rules() if rule.code == code), None)


def repository_path(name: str) -> str:
    """Name a file as a code host does, which shows nothing through a link."""
    paths, root = (Path(os.path.realpath(name)), absolute(name)), _repository(Path.cwd())
    inside = (each.relative_to(root) for each in paths if each.is_relative_to(root))
    return next(inside, paths[1]).as_posix()


@cache
def _repository(folder: Path) -> Path:
    return next((each for each in (folder, *folder.parents) if (each / ".git").exists()), folder)
