"""The source between a string's quotes, which is what a repair rewrites."""

from __future__ import annotations

import ast
import re
import textwrap
from collections.abc import Callable, Iterable, Set
from itertools import accumulate
from typing import Any, NamedTuple

from flake8_tooldocs.docstrings.layout import Line
from flake8_tooldocs.fixes.document import Document, Edit
from flake8_tooldocs.model.position import Point
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.syntax.literals import ESCAPE
from flake8_tooldocs.syntax.module import Module


class Body(NamedTuple):
    """A triple-quoted string as it is written, with its escapes unread."""

    text: str
    start: Point
    end: Point
    margin: str  # The indentation of the line on which it opens.

    @classmethod
    def of(cls, words: Text, module: Module) -> Body | None:
        """Find the string that holds some words, if it is one literal."""
        node = words.root
        if not isinstance(node, ast.Constant):
            return None
        start, end = module.start_of(node), module.end_of(node)
        quoted = re.fullmatch(r"""(?s)([rRuU]?('''|\"\"\"))(.*)\2""", module.source_of(node))
        if not quoted or quoted[2] in quoted[3]:
            return None
        opening = module.lines[start.line - 1]
        margin = opening[: len(opening) - len(opening.lstrip())]
        inner_start = Point(start.line, start.column + len(quoted[1]))
        return cls(quoted[3], inner_start, Point(end.line, end.column - 3), margin)

    @property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @property
    def fenced_rows(self) -> set[int]:
        """The rows of code examples, which no repair touches."""
        fences = accumulate(line.lstrip().startswith("```") for line in self.lines)
        return {row for row, count in enumerate(map(int, fences)) if count % 2}

    def fitted(self, lines: Iterable[str], width: int, hanging: Callable[[str], str]) -> list[str]:
        """Wrap new lines, so that a repair does not make flake8 report their length."""
        if any(len(line) > width for line in self.lines):
            return list(lines)  # Their author does not mind.
        options: dict[str, Any] = {
            "break_long_words": False,
            "break_on_hyphens": False,
            "expand_tabs": False,
            "replace_whitespace": False,
        }
        wrapped = (
            textwrap.wrap(line, width, subsequent_indent=hanging(line), **options) or [""]
            for line in lines
        )
        return [line for group in wrapped for line in group]

    def index_of(self, at: Point) -> tuple[int, int]:
        """Return a position's line and column in `lines`."""
        row = at.line - self.start.line
        return row, at.column - (0 if row else self.start.column)

    def row_of(self, line: Line) -> int:
        return self.text.count("\n", 0, line.start)

    def without_rows(self, rows: Set[int]) -> list[str]:
        """Return the lines less some, and less the blank lines that would then pile up."""
        kept: list[str] = []
        *lines, last = self.lines
        for row, line in enumerate(lines):
            is_spare = not line.strip() and row - 1 in rows and not (kept and kept[-1].strip())
            if row not in rows and not is_spare:
                kept.append(line)
        closes_alone = not last.strip() or len(lines) in rows
        while closes_alone and kept and not kept[-1].strip():
            kept.pop()
        kept.append(self.margin if len(lines) in rows else last)
        return [kept[0].lstrip(), *kept[1:]] if 0 in rows else kept

    def replaced_by(self, lines: Iterable[str]) -> Edit:
        return Edit(self.start, self.end, "\n".join(lines))


def replacing(words: Text, replacement: str, document: Document) -> list[Edit]:
    """Return the edits that replace some words, or none if they do not stand there as such."""
    edits: list[Edit] = []
    for offset, character in enumerate(words.value):
        at = words.position(offset).start
        source = document.lines[at.line - 1]
        escape = ESCAPE.match(source, at.column)
        if not escape and not source.startswith(character, at.column):
            return []
        end = Point(at.line, escape.end() if escape else at.column + 1)
        edits.append(Edit(at, end, "" if edits else replacement))
    return edits
