"""A project with open files. What was parsed is kept, whatever changes."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Protocol
from weakref import WeakKeyDictionary

from flake8_tooldocs.config.silencing import Silencer
from flake8_tooldocs.editor.buffers import Buffer
from flake8_tooldocs.editor.watching import WatchedFiles
from flake8_tooldocs.engine.run import Run
from flake8_tooldocs.fixes.linting import Linter
from flake8_tooldocs.fixes.widths import Widths
from flake8_tooldocs.model.finding import Finding, Problem
from flake8_tooldocs.project.tree import Workspace
from flake8_tooldocs.render.terminal import CannotRun


class Setup(Protocol):
    """The configuration with which `tooldocs check` would read a project."""

    folder: Path  # Its patterns start there.
    run: Run

    @property
    def reported(self) -> Callable[[str, Sequence[str], Iterable[Finding]], list[Finding]]: ...

    @property
    def plain_flake8(self) -> Silencer: ...

    def is_checked(self, path: Path) -> bool: ...

    def widths(self, folder: Path, workspace: Workspace) -> Widths: ...


Configure = Callable[[Path, WatchedFiles], Setup]  # It takes the project's root.


class Project:
    def __init__(self, root: Path, configure: Configure, buffers: Mapping[Path, Buffer]) -> None:
        self._root, self._configure, self._buffers = root, configure, buffers
        self._parsed: dict[Path, Any] = {}
        self._load()

    def refresh(self) -> bool:
        """Catch up with the disk and the buffers, and tell whether that changes anything."""
        if self._files.is_outdated():
            self._load()
            return True
        if self.fault:
            return False
        revision = self._workspace.revision
        for buffer in self._files.overlay():
            self.setup.run.edit(self._filter, buffer.path, buffer.document.text)
        if is_edited := self._workspace.revision != revision:
            self._problems.clear()
        return is_edited

    def linter(self, buffer: Buffer) -> Linter | None:
        """Return None if a buffer is broken, excluded, or has nothing to do with tools."""
        if self.fault or not buffer.content:
            return None
        os.chdir(self.setup.folder)  # flake8 reads its patterns from the working folder.
        if not self.setup.is_checked(buffer.path):
            return None
        name, run = str(buffer.path), self.setup.run
        self._files.read(buffer.path)  # So that it is known to stand in for its file.
        run.open(name, buffer.document.text)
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
        self._files, self.fault = WatchedFiles(self._root, self._buffers), ""
        self._problems: WeakKeyDictionary[Buffer, list[Problem]] = WeakKeyDictionary()
        try:
            self.setup = self._configure(self._root, self._files)
        except CannotRun as error:
            self.fault = str(error)
        else:
            self._filter = self.setup.run.projects.of(self._root / "any.py")
            self._workspace = self._filter.workspace
            self._workspace.parsed, self._workspace.is_in_editor = self._parsed, True
