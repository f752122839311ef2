"""The one interface through which a project is read."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

from flake8_tooldocs.model import limits


class Files(Protocol):
    """A tree of files: the disk, or anything else that can list a folder and give a file."""

    def entries(self, folder: Path) -> Mapping[str, bool]:
        """Map each name in a folder to whether it is a folder. A missing one is empty."""

    def read(self, path: Path) -> bytes | None:
        """Return a file's content, or None if it cannot be had."""


class Disk:
    """Each folder is listed once, so one of these serves one run."""

    def __init__(self) -> None:
        self._entries: dict[Path, dict[str, bool]] = {}

    def entries(self, folder: Path) -> Mapping[str, bool]:
        if folder not in self._entries:
            try:
                with os.scandir(folder) as found:
                    # A link to a folder may lead in a circle, and reading a pipe may block.
                    usable = (each for each in found if each.is_file() or _is_plain_folder(each))
                    self._entries[folder] = {each.name: each.is_dir() for each in usable}
            except (OSError, ValueError):
                self._entries[folder] = {}
        return self._entries[folder]

    def read(self, path: Path) -> bytes | None:
        if self.entries(path.parent).get(path.name, True):
            return None
        try:
            limits.MODULE.enforce(path.stat().st_size)
            return path.read_bytes()
        except OSError:
            return None


def absolute(path: str | Path) -> Path:
    """Unlike `Path.resolve`, it follows no link."""
    return Path(os.path.abspath(path))


def _is_plain_folder(entry: os.DirEntry[str]) -> bool:
    if not entry.is_symlink():
        return entry.is_dir()
    link = Path(entry.path)
    return entry.is_dir() and not link.parent.resolve().is_relative_to(link.resolve())
