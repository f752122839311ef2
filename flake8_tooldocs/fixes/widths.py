"""Who limits the length of a file's lines: flake8, or Ruff and a formatter."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from flake8_tooldocs.project.manifests import folders_above, manifests
from flake8_tooldocs.project.tree import Workspace

_RUFF_FILES = (".ruff.toml", "ruff.toml")
_TOOLING_FILES = (*_RUFF_FILES, "pyproject.toml", ".pre-commit-config.yaml", "*requirements*.txt")
_FORMATTERS_DEFAULT = 88


class Widths(NamedTuple):
    flake8: int | None  # None if the project does not use flake8's E501.
    formatter: int = _FORMATTERS_DEFAULT

    @property
    def limit(self) -> int:
        return self.flake8 or self.formatter


def widths_for(start: Path, workspace: Workspace, flake8: int, *, is_flake8_set_up: bool) -> Widths:
    """Beside Ruff, flake8's defaults are no sign that anyone runs it for more than this plugin."""
    folders = folders_above(start, workspace.root, workspace.files)
    files = [
        each for folder in folders for each in manifests(folder, _TOOLING_FILES, workspace.files)
    ]
    has_ruff = any(
        file.name in _RUFF_FILES or re.search(r"(?m)^[^#\n]*\bruff\b", text) for file, text in files
    )
    set_to = (re.search(r"(?m)^[ \t]*line[-_]length *= *(\d{1,4})", text) for _, text in files)
    formatter = next((int(found[1]) for found in set_to if found), _FORMATTERS_DEFAULT)
    return Widths(flake8 if is_flake8_set_up or not has_ruff else None, formatter)
