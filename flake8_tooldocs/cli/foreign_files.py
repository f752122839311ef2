"""Leaving out the files that are not the user's own, unless the user names them."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Callable
from functools import cache
from pathlib import Path

from flake8_tooldocs.project.files import Disk
from flake8_tooldocs.project.layout import is_environment

_LIST_IGNORED = "ls-files -z --others --ignored --exclude-standard --directory".split()


def foreign_below(named: Path) -> Callable[[Path], bool]:
    """Return a test for virtual environments, checkpoints and what git ignores in a folder."""
    disk, ignored = Disk(), _ignored_in(named)

    @cache
    def is_foreign_folder(folder: Path) -> bool:
        if folder == named:
            return False
        if is_foreign_folder(folder.parent) or folder in ignored:
            return True
        if folder.name == ".ipynb_checkpoints" or is_environment(folder, disk):
            return True
        if ".git" in disk.entries(folder):  # A repository inside has its own rules.
            ignored.update(_ignored_in(folder))
        return False

    return lambda file: is_foreign_folder(file.parent) or file in ignored


def _ignored_in(folder: Path) -> set[Path]:
    try:
        listed = subprocess.run(["git", *_LIST_IGNORED], cwd=folder, capture_output=True).stdout
    except OSError:  # There is no git.
        return set()
    return {folder / name for name in os.fsdecode(listed).split("\0") if name}
