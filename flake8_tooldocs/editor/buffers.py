"""One version of a text in the editor, and its positions as the editor counts them."""

from __future__ import annotations

import io
import tokenize
from contextlib import suppress
from difflib import SequenceMatcher
from functools import cached_property
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from flake8_tooldocs.fixes.document import Document
from flake8_tooldocs.model.position import Point
from flake8_tooldocs.syntax.parsing import parse_source

_BOM = "\ufeff"


class Buffer:
    def __init__(
        self, uri: str, path: Path, version: int | None, text: str, codec: PositionCodec
    ) -> None:
        self.uri, self.path, self.version = uri, path, version
        self.document = Document(text.removeprefix(_BOM), "utf-8")
        self._mark = _BOM * text.startswith(_BOM)  # Some editors keep it, and count it.
        self._codec = codec

    @cached_property
    def content(self) -> bytes | None:
        """What saving it would write, if Python could read that."""
        text = self.document.text
        with suppress(SyntaxError, ValueError, LookupError, RecursionError, MemoryError):
            parse_source(text)
            encoding, _ = tokenize.detect_encoding(io.BytesIO(text.encode()).readline)
            return text.encode(encoding, "replace")
        return None

    def range_of(self, start: Point, end: Point) -> types.Range:
        return types.Range(self._position(start), self._position(end))

    def edits_to(self, changed: Document) -> list[types.TextEdit]:
        """Replace only the lines that differ, so that the cursor and marks stay."""
        old, new = self.document.raw_lines, changed.raw_lines
        edits = []
        for kind, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
            # Neovim would add a blank line to text that is only appended.
            back = start == len(old)
            span = self.range_of(Point(start + 1 - back, 0), Point(end + 1, 0))
            if kind != "equal":
                edits.append(types.TextEdit(span, "".join(new[new_start - back : new_end])))
        return edits

    def _position(self, at: Point) -> types.Position:
        lines = self._lines
        line, column = min(at, Point(len(lines), len(lines[-1])))
        before = self._mark * (line == 1) + lines[line - 1][:column]
        return types.Position(line - 1, self._codec.client_num_units(before))

    @cached_property
    def _lines(self) -> list[str]:
        """To an editor, a last line break starts another line."""
        return self.document.text.split("\n")
