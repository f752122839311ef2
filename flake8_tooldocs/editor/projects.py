"""A project with open files. Each edit is a new run, and only what was read and parsed is kept."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Protocol
from weakref import WeakKeyDictionary

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.config.silencing import Silencer
from flake8_tooldocs.editor.buffers import Buffer
from flake8_tooldocs.editor.watching import WatchedFiles
from flake8_tooldocs.engine.run import Run
from flake8_tooldocs.fixes.linting import Linter
from flake8_tooldocs.fixes.widths import Widths
from flake8_tooldocs.model.finding import Finding, Problem
from flake8_tooldocs.project.files import Files
from flake8_tooldocs.project.tree import Workspace
from flake8_tooldocs.render.terminal import CannotRun


class Setup(Protocol):
    """The configuration with which `tooldocs check` would read a project."""

    folder: Path  # Its patterns start there.
    settings: Settings
    run: Run

    @property
    def reported(self) -> Callable[[str, Sequence[str], Iterable[Finding]], list[Finding]]: ...

    @property
    def plain_flake8(self) -> Silencer: ...

    def start(self, settings: Settings, files: Files) -> None: ...

    def is_checked(self, path: Path) -> bool: ...

    def widths(self, folder: Path, workspace: Workspace) -> Widths: ...


# It takes a project's root, and a function to call with each file that may hold settings.
Configure = Callable[[Path, Callable[[Path], None]], Setup]


class Project:
    def __init__(self, root: Path, configure: Configure, unsaved: Mapping[Path, bytes]) -> None:
        self._root, self._configure, self._unsaved = root, configure, unsaved
        self._parsed: dict[Path, Any] = {}
        self._problems: WeakKeyDictionary[Buffer, list[Problem]] = WeakKeyDictionary()
        self._load()

    def refresh(self) -> bool:
        """Start again if anything that was read has changed, and tell whether it has."""
        if is_changed := self._files.has_disk_changed():
            self._load()
        elif is_changed := self._files.take_edits():
            self._start()
        return is_changed

    def linter(self, buffer: Buffer) -> Linter | None:
        """Return None if a buffer is broken, excluded, or has nothing to do with tools."""
        if self.fault or not buffer.content:
            return None
        os.chdir(self.setup.folder)  # flake8 reads its patterns from the working folder.
        if not self.setup.is_checked(buffer.path):
            return None
        name, run = str(buffer.path), self.setup.run
        self._files.read(buffer.path)
        run.workspace(buffer.path).parsed = self._parsed
        run.open(name, buffer.document.text, buffer.tree)
        is_concerned = run.projects.of(buffer.path).may_concern_tools(buffer.path)
        return Linter(name, run, partial(self.setup.reported, name)) if is_concerned else None

    def problems(self, buffer: Buffer) -> list[Problem]:
        if buffer not in self._problems:
            self._problems[buffer] = []  # A failure is not repeated until something changes.
            if linter := self.linter(buffer):
                found = linter.run.problems(buffer.path)
                self._problems[buffer] = linter.reported(buffer.document, found)
        return self._problems[buffer]

    def _load(self) -> None:
        self._files, self.fault = WatchedFiles(self._root, self._unsaved), ""
        try:
            self.setup = self._configure(self._root, self._files.watch)
        except CannotRun as error:
            self.fault = str(error)
            self._problems.clear()
        else:
            self._start()

    def _start(self) -> None:
        self._problems.clear()
        self.setup.start(self.setup.settings, self._files)
