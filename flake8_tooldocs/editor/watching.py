"""The disk with the editor's buffers laid over it, and whether what was read of it has changed.

Editors may watch files for a server, but several do not, and Neovim on Linux is one of them.
"""

from __future__ import annotations

import os
from collections.abc import Hashable, Mapping
from pathlib import Path

from flake8_tooldocs.project.files import Disk


class WatchedFiles(Disk):
    def __init__(self, root: Path, unsaved: Mapping[Path, bytes]) -> None:
        """`unsaved` is the server's own mapping, which changes as the user types."""
        super().__init__()
        self._root, self._unsaved = root, unsaved
        self._stamps: dict[Path, Hashable] = {}
        self._saved: dict[Path, bytes | None] = {}
        self._given: dict[Path, bytes | None] = {}  # Since the last edit.

    def watch(self, path: Path) -> None:
        if path not in self._stamps:
            self._stamps[path] = _stamp(path)

    def entries(self, folder: Path) -> Mapping[str, bool]:
        # Those above the project, such as the temporary folder, change all the time.
        if folder not in self._entries and folder.is_relative_to(self._root):
            self.watch(folder)
        return super().entries(folder)

    def read(self, path: Path) -> bytes | None:
        content = self._given[path] = self._content(path)
        return content

    def _content(self, path: Path) -> bytes | None:
        if path in self._unsaved:
            return self._unsaved[path]
        if path not in self._saved:
            self.watch(path)
            self._saved[path] = super().read(path)
        return self._saved[path]

    def has_disk_changed(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in self._stamps.items())

    def take_edits(self) -> bool:
        """Tell whether a buffer has changed since it was read, and begin to count afresh if so."""
        is_edited = any(self._content(path) != given for path, given in self._given.items())
        if is_edited:
            self._given.clear()
        return is_edited


def _stamp(path: Path) -> Hashable:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
