"""What a rule reports."""

from __future__ import annotations

from typing import NamedTuple

from flake8_tooldocs.model.text import Position, Text


class Problem(NamedTuple):
    """A rule's verdict, before it has a code.

    `unless` lists prefixes of codes that name the cause better if the same tool gets one.
    `words` and `replacement` are for `tooldocs fix`.
    """

    at: Position
    message: str
    unless: tuple[str, ...] = ()
    words: Text | None = None
    replacement: str | None = None


class Finding(NamedTuple):
    code: str
    message: str
    line: int
    column: int

    def __repr__(self) -> str:
        return f"<{self.code} {self.message}>"


class Failure(NamedTuple):
    """A tool that could not be analysed."""

    at: Position
    label: str
    reason: str
