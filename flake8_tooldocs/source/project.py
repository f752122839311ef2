"""Finding and parsing first-party modules, which are never imported."""

from __future__ import annotations

import ast
import os
import warnings
from collections.abc import Hashable, Set
from functools import cached_property, lru_cache
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from flake8_tooldocs.model import limits
from flake8_tooldocs.source.module import Module

_PROJECT_MARKERS = ("pyproject.toml", "setup.cfg", ".git")


class Project:
    """What one check of one file has read. It is not kept, so the next check sees any edit.

    `libraries` holds the SDK packages and symbols that we know by name and need not read.
    """

    def __init__(self, checked: Module, libraries: Set[str]) -> None:
        self.checked = checked
        self.libraries = libraries
        self.memo: dict[Hashable, Any] = {}
        self.active: set[Hashable] = set()
        self.lookups = 0
        self._modules: dict[Path, Module | None] = {checked.path: checked}
        self._listings: dict[Path, set[str]] = {}
        self._locations: dict[tuple[Path, str], list[Path]] = {}

    def spend(self) -> None:
        self.lookups += 1
        limits.LOOKUPS.enforce(self.lookups)

    def locations(self, package: str, importer: Module) -> list[Path]:
        """Return the places, without `.py`, where a top-level name may be first-party."""
        key = (importer.path.parent, package)
        if key not in self._locations:
            roots = self._roots if importer is self.checked else (key[0], *self._roots)
            if package in self.libraries:
                # A folder such as `app/mcp/` must not shadow the SDK of the same name.
                roots = tuple(root for root in roots if self._is_import_root(root))
            holding = (root for root in roots if package in self._names_in(root))
            self._locations[key] = [root / package for root in holding]
        return self._locations[key]

    def module_at(self, location: Path) -> Module | None:
        """Return the module at a place. One that is missing or broken is None."""
        path = location / "__init__.py"
        if not os.path.isfile(path):
            path = Path(f"{location}.py")
        if path not in self._modules:
            self._modules[path] = _read(path)
        return self._modules[path]

    def _names_in(self, folder: Path) -> set[str]:
        if folder not in self._listings:
            try:
                self._listings[folder] = {name.removesuffix(".py") for name in os.listdir(folder)}
            except (OSError, ValueError):
                self._listings[folder] = set()
        return self._listings[folder]

    @cached_property
    def _roots(self) -> tuple[Path, ...]:
        roots: list[Path] = []
        for folder in self.checked.path.parents:
            names = self._names_in(folder)
            roots += [folder, folder / "src"] if "src" in names else [folder]
            if not names.isdisjoint(_PROJECT_MARKERS):
                roots.append(folder.parent)  # The checkout may itself be the package.
                break
        return tuple(sorted(roots, key=lambda root: "__init__" in self._names_in(root)))

    def _is_import_root(self, folder: Path) -> bool:
        is_installed = folder.name in ("site-packages", "dist-packages")
        return not is_installed and "__init__" not in self._names_in(folder)


def exists(location: Path) -> bool:
    return os.path.isdir(location) or os.path.isfile(f"{location}.py")


def parse_source(source: str, mode: str = "exec") -> ast.AST:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Bad escapes in other files are not ours to report.
        tree: ast.AST = ast.parse(source, mode=mode)
    return tree


def _read(path: Path) -> Module | None:
    try:
        if not path.is_file():
            return None
        limits.MODULE.enforce(path.stat().st_size)
        return _parsed(path, path.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return None


# Keyed by content, not time: an editor's process can see two saves in one clock tick.
@lru_cache(maxsize=16)
def _parsed(path: Path, content: bytes) -> Module:
    source = decode_source(content)
    return Module(parse_source(source), [f"{line}\n" for line in source.split("\n")], path)
