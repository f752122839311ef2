"""One file's text, and where its nodes are."""

from __future__ import annotations

import ast
import re
from array import array
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any
from weakref import WeakSet

from flake8_tooldocs.model.position import Point, Position
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.project.imports import imported_names, under


class Module:
    def __init__(self, lines: Sequence[str], path: Path, tree: Any = None) -> None:
        self.lines = lines
        self.tree: ast.Module = tree
        self.source = ""  # The text that it was parsed from.
        self.path = path
        self.name = str(path)
        self.file_name, self.folder = path.name, path.parent
        self.generators: dict[ast.AST, bool] = {}  # Whether each function that was asked is one.
        self.positions: dict[ast.AST, Position] = {}  # Those that were asked for.
        self.words: dict[str, bool] = {}  # Whether it has each that was asked for.
        self.layouts: dict[ast.AST, Any] = {}  # See `literals.py`.
        self.literals: WeakSet[Text] | None = None  # Kept in an editor.
        self.edition = 0  # It grows when what was worked out from the module is out of date.
        self._byte_ends: dict[int, array[int]] = {}

    def take_text(self, edited: Module) -> None:
        """Go on with another text, to which the tree has been fitted."""
        self.lines, self.source, self.text = edited.lines, edited.source, edited.text
        self.positions, self.layouts, self._byte_ends = {}, {}, {}

    def point(self, line: int, byte_offset: int) -> Point:
        """Convert one of `ast`'s offsets, which count UTF-8 bytes."""
        text = self.lines[line - 1] if line <= len(self.lines) else ""
        if text.isascii():
            return Point(line, byte_offset)
        if line not in self._byte_ends:  # Generated code can have one huge line.
            self._byte_ends[line] = array("I", accumulate(len(each.encode()) for each in text))
        return Point(line, bisect_right(self._byte_ends[line], byte_offset))

    def start_of(self, node: ast.AST) -> Point:
        return self.point(getattr(node, "lineno", 1), getattr(node, "col_offset", 0))

    def end_of(self, node: ast.AST) -> Point:
        return self.point(getattr(node, "end_lineno", 1), getattr(node, "end_col_offset", 0))

    def position_of(self, node: ast.AST) -> Position:
        if node not in self.positions:
            self.positions[node] = Position(self.name, self.start_of(node), self.end_of(node))
        return self.positions[node]

    def source_of(self, node: ast.expr | ast.stmt) -> str:
        start, end = self.start_of(node), self.end_of(node)
        lines = list(self.lines[start.line - 1 : end.line])
        lines[-1] = lines[-1][: end.column]
        lines[0] = lines[0][start.column :]
        return "".join(lines)

    @cached_property
    def text(self) -> str:
        return self.source if self.source and "\r" not in self.source else "".join(self.lines)

    @cached_property
    def imported(self) -> set[str]:
        return imported_names(self.text)

    def mentions(self, *words: str) -> bool:
        """Tell whether one is anywhere in its text. A run that asks ends when that changes."""
        self.words.update((word, word in self.source) for word in words if word not in self.words)
        return any(map(self.words.get, words))

    def lines_with(self, word: str) -> list[int]:
        """Return the number of the line of each use of a whole word."""
        return self.lines_matching(rf"{re.escape(word)}\b(?<!\w{re.escape(word)})")

    def lines_matching(self, pattern: str) -> list[int]:
        found, line, offset, text = [], 1, 0, self.text
        for match in re.finditer(pattern, text):
            line, offset = line + text.count("\n", offset, match.start()), match.start()
            found.append(line)
        return found

    def imports(self, *packages: str) -> bool:
        return bool(under(self.imported, packages))

    @cached_property
    def postpones_annotations(self) -> bool:
        return "__future__" in self.text and "__future__.annotations" in self.imported
