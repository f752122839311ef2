"""A source file that keeps its encoding, line ends and permissions through edits."""

from __future__ import annotations

import io
import re
import shutil
import tempfile
import tokenize
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from flake8_tooldocs.model.position import Point


class Edit(NamedTuple):
    start: Point
    end: Point
    text: str


class Proposal(NamedTuple):
    """Edits that belong together."""

    edits: Sequence[Edit]
    may_drop: str = ""  # The words that they are meant to take away.


class Document:
    def __init__(self, raw_text: str, encoding: str) -> None:
        self.raw_lines = io.StringIO(raw_text, newline="").readlines()
        self.lines = io.StringIO(raw_text, newline=None).readlines()
        self.text = "".join(self.lines)
        self._encoding = encoding

    @classmethod
    def load(cls, path: str) -> Document:
        content = Path(path).read_bytes()
        encoding, _ = tokenize.detect_encoding(io.BytesIO(content).readline)
        return cls(content.decode(encoding), encoding)

    def between(self, start: Point, end: Point) -> str:
        return self.text[self._offset(start, self._starts) : self._offset(end, self._starts)]

    def end_of_line(self, line: int) -> Point:
        return Point(line, len(self.lines[line - 1].rstrip("\n")))

    def edited(self, edits: Iterable[Edit]) -> Document:
        """Apply edits that do not overlap. New lines end as the line of their edit does."""
        raw = "".join(self.raw_lines)
        starts = [0, *accumulate(map(len, self.raw_lines))]
        parts: list[str] = []
        offset = 0
        for start, end, text in sorted(edits):
            nearby = "".join(self.raw_lines[max(start.line - 2, 0) : start.line])
            ending = (re.findall(r"\r\n|\r|\n", nearby) or ["\n"])[-1]
            parts += raw[offset : self._offset(start, starts)], text.replace("\n", ending)
            offset = self._offset(end, starts)
        return Document("".join(parts) + raw[offset:], self._encoding)

    def save(self, path: str) -> None:
        """Replace the file in one step, so that a crash leaves the old one or the new."""
        target = Path(path).resolve()
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            draft = Path(scratch, target.name)
            draft.write_bytes("".join(self.raw_lines).encode(self._encoding))
            shutil.copymode(target, draft)
            draft.replace(target)

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(map(len, self.lines))]

    @staticmethod
    def _offset(at: Point, starts: Sequence[int]) -> int:
        return starts[at.line - 1] + at.column
