"""The files in which a project names what it depends on."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.project.files import Files

LOCKS = (
    *("uv.lock", "poetry.lock", "pdm.lock", "pylock.toml", "pylock.*.toml", "Pipfile.lock"),
    *("pixi.lock", "requirements.lock", "requirements*.lock"),
)
REQUIREMENTS = (
    *("requirements.txt", "pyproject.toml", "setup.cfg", "setup.py", "Pipfile", "pixi.toml"),
    *("*requirements*.txt", "*requirements*.in", "requirements/*.txt", "requirements/*.in"),
    *("constraints*.txt", "environment.y*ml", "fastmcp.json", "Dockerfile"),
)
# By pip's options, by setuptools' dynamic dependencies, or by fastmcp.json.
_INCLUDED = re.compile(
    r"""(?:(?<!\S)(?:-[rc] *|--(?:requirement|constraint)[ =]+)["']?"""
    r"""|(?:dependencies *= *\{ *file *=[ \[]*|"requirements": *)["'])"""
    r"""([\w./-]+\.(?:txt|in|pip|lock))"""
)


def folders_above(folder: Path, root: Path, files: Files) -> list[Path]:
    """Return the folders from one up to its project's root, or its repository's if it has one.

    The members of a monorepo share a lock file above them.
    """
    above = [folder, *folder.parents]
    top = next((each for each in above if ".git" in files.entries(each)), None)
    if top is None and files.entries(root).keys() & {"pyproject.toml"}:
        owners = (each for each in root.parents if "pyproject.toml" in files.entries(each))
        top = next((each for each in owners if "uv.lock" in files.entries(each)), None)
    top = top or root  # A module that the project imports may lie outside it.
    return above[: above.index(top) + 1] if top in above else [folder]


def manifests(folder: Path, patterns: tuple[str, ...], files: Files) -> Iterator[tuple[Path, str]]:
    """Yield the path and text of each file that matches, in order, then of those they include."""
    paths = [path for pattern in patterns for path in _matching(folder / pattern, files)]
    seen: set[Path] = set()
    for path in paths:
        with suppress(LimitExceeded):
            if path not in seen and (content := files.read(path)) is not None:
                seen.add(path)
                text = content.decode(json.detect_encoding(content), "replace").replace("\r", "")
                paths += () if path.suffix == ".lock" else _included(path, text)
                yield path, text


def _included(path: Path, text: str) -> list[Path]:
    names = _INCLUDED.findall(re.sub(r"(?m)^[ \t]*#.*", "", text))
    return [Path(os.path.normpath(path.parent / name)) for name in names if name[0] != "/"]


def _matching(pattern: Path, files: Files) -> list[Path]:
    fixed = max(pattern.name.split("*"), key=len)  # This spares most patterns their compiling.
    names = sorted(name for name in files.entries(pattern.parent) if fixed in name)
    return [pattern.parent / name for name in names if fnmatchcase(name, pattern.name)]
