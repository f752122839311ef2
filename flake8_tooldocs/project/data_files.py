"""The text files that set-up code may be followed into. What they hold is printed, and sent."""

from __future__ import annotations

import io
import os
from contextlib import suppress
from pathlib import Path

from flake8_tooldocs.model import limits
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.project.tree import Workspace


def is_public(path: Path, workspace: Workspace) -> bool:
    """Tell whether a path and what it links to are in the project, not hidden and not ignored."""
    root = workspace.root
    pairs = (path, root), (Path(os.path.realpath(path)), Path(os.path.realpath(root)))
    if not all(inner.is_relative_to(outer) for inner, outer in pairs):
        return False
    names = [inner.relative_to(outer) for inner, outer in pairs]
    if any(part.startswith(".") for name in names for part in name.parts):
        return False
    ignored = workspace.ignored
    return ignored is not None and all(ignored.isdisjoint((n, *n.parents)) for n in names)


def read_text(path: Path, workspace: Workspace) -> str | None:
    with suppress(LimitExceeded, ValueError):
        if is_public(path, workspace) and (content := workspace.files.read(path)) is not None:
            limits.DATA_FILE.enforce(len(content))
            return io.TextIOWrapper(io.BytesIO(content), "utf-8-sig").read()
    return None
