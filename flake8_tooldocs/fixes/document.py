"""A source file that keeps its encoding, line ends and identity through edits."""

from __future__ import annotations

import codecs
import errno
import io
import os
import re
import tokenize
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from flake8_tooldocs.model.position import Point


class Edit(NamedTuple):
    start: Point
    end: Point
    text: str


class Proposal(NamedTuple):
    """Edits that belong together."""

    edits: Sequence[Edit]
    may_drop: str = ""  # The words that they are meant to take out of the file.
    may_withhold: str = ""  # Others that stay in the file, and are meant to be sent no more.


class Document:
    def __init__(self, raw_text: str, encoding: str, loaded: bytes = b"") -> None:
        self.raw_lines = io.StringIO(raw_text, newline="").readlines()
        self.lines = io.StringIO(raw_text, newline=None).readlines()
        self.text = "".join(self.lines)
        self.encoding = encoding.removesuffix("-sig")
        self._loaded = loaded

    @classmethod
    def of(cls, content: bytes) -> Document:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(content).readline)
        return cls(content.decode(encoding), encoding, content)

    @cached_property
    def encoded_lines(self) -> list[bytes]:
        """Unedited lines keep their bytes, as cp932 and others have two for some characters."""
        mark = codecs.BOM_UTF8 if self._loaded.startswith(codecs.BOM_UTF8) else b""
        known: dict[str, deque[bytes]] = defaultdict(deque)
        for line in self._loaded.removeprefix(mark).splitlines(keepends=True):
            known[line.decode(self.encoding)].append(line)
        lines = [
            known[line].popleft() if known[line] else line.encode(self.encoding)
            for line in self.raw_lines
        ]
        return [mark + b"".join(lines[:1]), *lines[1:]]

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
        return Document("".join(parts) + raw[offset:], self.encoding, self._loaded)

    def save(self, path: str) -> None:
        """Write into the file itself, since a new one would lose its owner and its links."""
        if not os.stat(path).st_mode & 0o222:  # The system would not stop root.
            raise PermissionError(errno.EACCES, "it is read-only")
        content = b"".join(self.encoded_lines)
        try:
            _overwrite(path, content)
        except BaseException:  # As on a full disk, where the old content still has its room.
            _overwrite(path, self._loaded)
            raise

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(map(len, self.lines))]

    @staticmethod
    def _offset(at: Point, starts: Sequence[int]) -> int:
        return starts[at.line - 1] + at.column


def _overwrite(path: str, content: bytes) -> None:
    with open(path, "r+b") as file:
        file.write(content)
        file.truncate()
