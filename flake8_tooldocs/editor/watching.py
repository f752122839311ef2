"""The disk with the editor's buffers laid over it, and whether what was read of it has changed.

Editors may watch files for a server, but several do not, and Neovim on Linux is one of them.
"""

from __future__ import annotations

import os
from collections.abc import Hashable, Mapping
from contextlib import suppress
from pathlib import Path

from flake8_tooldocs.editor.buffers import Buffer
from flake8_tooldocs.project.files import Disk


class WatchedFiles(Disk):
    def __init__(self, root: Path, buffers: Mapping[Path, Buffer]) -> None:
        """`buffers` is the server's own mapping, which changes as the user types."""
        super().__init__()
        self._root, self._buffers = root, buffers
        self._stamps: dict[Path, Hashable] = {}
        self._overlaid: set[Path] = set()

    def watch(self, path: Path) -> None:
        if path not in self._stamps:
            self._stamps[path] = _stamp(path)

    def entries(self, folder: Path) -> Mapping[str, bool]:
        # Those above the project, such as the temporary folder, change all the time.
        if folder not in self._entries and folder.is_relative_to(self._root):
            self.watch(folder)
        return super().entries(folder)

    def read(self, path: Path) -> bytes | None:
        if path in self._buffers:
            self._overlaid.add(path)
            return self._buffers[path].content
        self.watch(path)
        return super().read(path)

    def overlay(self) -> list[Buffer]:
        """Return the buffers that stand in, from now on, for files that were read."""
        self._overlaid.update(path for path in self._buffers if path in self._stamps)
        return [self._buffers[path] for path in self._overlaid]

    def is_outdated(self) -> bool:
        """Tell whether the disk has changed, or a buffer has given way to it again."""
        is_closed = not self._overlaid.issubset(self._buffers)
        return is_closed or any(_stamp(path) != stamp for path, stamp in self._stamps.items())


def _stamp(path: Path) -> Hashable:
    with suppress(OSError, ValueError):
        status = os.stat(path)
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return None
