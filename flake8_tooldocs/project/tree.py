"""One project, read lazily and once."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.project.files import Files
from flake8_tooldocs.project.imports import ImportGraph, imported_names
from flake8_tooldocs.project.layout import python_files

_TEST = re.compile(r"(?m)^(?:async )?def test|^class (?:Test|\w+\([\w.]*TestCase)")


class Workspace:
    def __init__(self, root: Path, files: Files) -> None:
        self.root = root
        self.files = files
        self.revision = 0  # It grows when a text that was already read is replaced.
        self.is_in_editor = False  # Then more is kept, so that an edit costs less.
        self._texts: dict[Path, str | None] = {}
        self.parsed: dict[Path, Any] = {}  # See `syntax/parsing.py`.
        self._names: dict[Path, set[str]] = {}
        self._mentions: dict[str, list[Path]] = {}

    def text(self, path: Path) -> str | None:
        """Return a module's source, or None if it is missing or cannot be decoded."""
        if path not in self._texts:
            content, text = self.files.read(path), None
            with suppress(SyntaxError, ValueError, LookupError):
                text = None if content is None else decode_source(content)
            self._texts[path] = text
        return self._texts[path]

    def open(self, path: Path, text: str) -> None:
        """Let a buffer stand in for a file."""
        is_edit = self._texts.get(path, text) != text
        self._texts[path] = text
        if is_edit:
            self.revision += 1
            self._mentions.clear()
            vars(self).pop("imported", None)
            vars(self).pop("_searched_texts", None)
            self._names.pop(path, None)
            if "graph" in vars(self) and path in self.paths:
                self.graph.update(path, self.names_imported_by(path))
            elif "graph" in vars(self):
                self.graph.imports.pop(path, None)

    @cached_property
    def paths(self) -> list[Path]:
        """Its Python files. There are none if it is too large to search."""
        return self._listed or []

    @property
    def is_too_large(self) -> bool:
        return self._listed is None

    @cached_property
    def _listed(self) -> list[Path] | None:
        return python_files(self.root, self.files)

    @cached_property
    def ignored(self) -> set[Path] | None:
        """What git ignores, from the root. It is None if git cannot tell us."""
        from flake8_tooldocs.project import git

        if not any(".git" in self.files.entries(each) for each in (self.root, *self.root.parents)):
            return set()
        with suppress(git.NoRevision):
            return set(map(Path, git.ignored(self.root)))
        return None

    def searched_text(self, path: Path) -> str:
        with suppress(LimitExceeded):
            return self.text(path) or ""
        return ""

    @cached_property
    def _searched_texts(self) -> dict[Path, str]:
        return {path: self.searched_text(path) for path in self.paths}

    @cached_property
    def graph(self) -> ImportGraph:
        return ImportGraph({path: self.names_imported_by(path) for path in self.paths}, self.files)

    def names_imported_by(self, path: Path) -> set[str]:
        if path not in self._names:
            self._names[path] = imported_names(self.searched_text(path))
        return self._names[path]

    def imported_without_search(self, path: Path) -> set[Path]:
        """Return the same as `imported_by`, at the cost of no other file's text."""
        return self.resolver.resolve(self.names_imported_by(path), path)

    @cached_property
    def resolver(self) -> ImportGraph:
        """It finds the modules that names stand for, and reads none."""
        return ImportGraph({}, self.files)

    def imported_by(self, path: Path) -> set[Path]:
        """Return the modules that a file imports, even if it is not among those searched."""
        graph = self.graph
        if path not in graph.imports:
            graph.imports[path] = graph.resolve(self.names_imported_by(path), path)
        return graph.imports[path]

    def mentioning(self, word: str) -> list[Path]:
        """Return the files that hold a whole word."""
        if word not in self._mentions:
            whole = re.compile(rf"{re.escape(word)}\b(?<!\w{re.escape(word)})")
            texts = self._searched_texts.items()
            self._mentions[word] = [p for p, text in texts if word in text and whole.search(text)]
        return self._mentions[word]

    @cached_property
    def imported(self) -> set[str]:
        """The dotted names that any of its files imports."""
        return {name for path in self.paths for name in self.names_imported_by(path)}

    def upstream(self, path: Path) -> Iterator[list[Path]]:
        """Yield the files that import one, then those that import them, and so on."""
        seen, level = {path}, [path]
        while level := sorted({p for each in level for p in self.graph.importers[each]} - seen):
            seen.update(level)
            yield level


def is_among_tests(path: Path, workspace: Workspace) -> bool:
    *folders, name = "", *path.parts[len(workspace.root.parts) :]
    return "tests" in folders or name.startswith("test_")


def is_test(path: Path, workspace: Workspace) -> bool:
    """Tell whether a module is named as pytest or unittest expect, and holds a test."""
    is_named = path.name.startswith("test") or path.stem.endswith("_test")
    return (
        path.name == "conftest.py" or is_named and bool(_TEST.search(workspace.searched_text(path)))
    )
