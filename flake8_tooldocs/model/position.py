"""Places in a project's files. Lines count from 1, and columns are characters from 0."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from typing import NamedTuple


class Point(NamedTuple):
    line: int
    column: int


@dataclass(frozen=True, order=True, slots=True)
class Position:
    """A stretch of one file."""

    path: str
    start: Point
    end: Point
    # Where the file that declares the tool refers to this, if that is another file.
    used_at: Position | None = field(default=None, compare=False)

    @classmethod
    def of_character(cls, path: str, start: Point, used_at: Position | None = None) -> Position:
        return cls(path, start, Point(start.line, start.column + 1), used_at)

    @property
    def line(self) -> int:
        return self.start.line

    @property
    def column(self) -> int:
        return self.start.column

    @property
    def use(self) -> Position:
        """The place in the declaring file that leads here."""
        return self.used_at or self

    def holds(self, inner: Position) -> bool:
        return self.path == inner.path and self.start <= inner.start < self.end

    def seen_from(self, other: Position) -> str:
        """Name this line for a message that stands at `other`."""
        file = "" if self.path == other.path else f" of {os.path.basename(self.path)}"
        return f"line {self.line}{file}"


def top_of(path: str) -> Position:
    return Position.of_character(path, Point(1, 0))
