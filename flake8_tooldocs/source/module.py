"""One parsed file."""

from __future__ import annotations

import ast
from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from flake8_tooldocs.model.position import Point, Position
from flake8_tooldocs.source.changes import Changes
from flake8_tooldocs.source.scopes import Binding, Scope


class Module:
    def __init__(self, tree: ast.AST, lines: Sequence[str], path: Path) -> None:
        self.lines = lines
        self.path = path
        self.scope = Scope(tree, None, self)
        self._byte_ends: dict[int, array[int]] = {}
        self._mentions: dict[str, bool] = {}
        self.changes = Changes(self.scope)

    def point(self, line: int, byte_offset: int) -> Point:
        """Convert one of `ast`'s offsets, which count UTF-8 bytes."""
        text = self.lines[line - 1]
        if text.isascii():
            return Point(line, byte_offset)
        if line not in self._byte_ends:  # Generated code can have one huge line.
            self._byte_ends[line] = array("I", accumulate(len(each.encode()) for each in text))
        return Point(line, bisect_right(self._byte_ends[line], byte_offset))

    def start_of(self, node: ast.AST) -> Point:
        return self.point(getattr(node, "lineno", 1), getattr(node, "col_offset", 0))

    def end_of(self, node: ast.AST) -> Point:
        return self.point(getattr(node, "end_lineno", 1), getattr(node, "end_col_offset", 0))

    def position_of(self, node: ast.AST, used_at: Position | None = None) -> Position:
        return Position(str(self.path), self.start_of(node), self.end_of(node), used_at)

    def lines_at(self, offsets: Iterable[int]) -> list[int]:
        """Return the sorted numbers of the lines that hold these offsets in the file's text."""
        ends = list(accumulate(map(len, self.lines)))
        return sorted({bisect_right(ends, offset) + 1 for offset in offsets})

    def source_of(self, node: ast.expr | ast.stmt) -> str:
        start, end = self.start_of(node), self.end_of(node)
        lines = list(self.lines[start.line - 1 : end.line])
        lines[-1] = lines[-1][: end.column]
        lines[0] = lines[0][start.column :]
        return "".join(lines)

    @cached_property
    def imported(self) -> set[str]:
        """The dotted names of the modules that its top level imports."""
        found = set()
        for statement in self.scope.statements:
            if isinstance(statement, ast.Import):
                found |= {alias.name for alias in statement.names}
            elif isinstance(statement, ast.ImportFrom) and not statement.level:
                found |= {f"{statement.module}.{alias.name}" for alias in statement.names}
        return found

    @cached_property
    def text(self) -> str:
        return "".join(self.lines)

    def mentions(self, word: str) -> bool:
        if word not in self._mentions:
            self._mentions[word] = word in self.text
        return self._mentions[word]

    def imports(self, *packages: str) -> bool:
        prefixes = tuple(f"{package}." for package in packages)
        return any(f"{name}.".startswith(prefixes) for name in self.imported)

    @cached_property
    def postpones_annotations(self) -> bool:
        return "__future__.annotations" in self.imported

    @cached_property
    def borrowed_bindings(self) -> dict[tuple[Scope | None, str], list[Binding]]:
        """Assignments made through `global` and `nonlocal`, by the scope that owns the name."""
        found: dict[tuple[Scope | None, str], list[Binding]] = defaultdict(list)
        if self.mentions("global ") or self.mentions("nonlocal "):
            for scope in self.scope.descendants():
                for name in scope.borrowed if scope.parent else ():
                    found[scope.owner_of(name), name] += scope.assigned.get(name, [])
        return found
