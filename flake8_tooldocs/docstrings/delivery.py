"""Comparing a docstring as it was written with what arrives."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import groupby

from flake8_tooldocs.docstrings.layout import Block, Kind, Line
from flake8_tooldocs.model.deviations import Dropped
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Written


class Delivered:
    """The words that reach the model, for asking whether a line is among them."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._words = " | ".join(map(_words, texts))
        self._cursor = 0

    def includes(self, text: str) -> bool:
        words = _words(text)
        found = self._words.find(words, self._cursor)  # Lines mostly arrive in order.
        self._cursor = max(found, self._cursor)
        return found >= 0 or words in self._words


def missing_lines(block: Block, delivered: Delivered) -> list[Line]:
    """Return a block's lines that do not arrive. A heading shares the fate of its body."""
    starts = {entry.lines[0]: entry.text_start - entry.lines[0].start for entry in block.entries}
    if block.style and not block.heading and not block.entries:
        starts[block.body[0]] = block.body[0].text.find(":", 1) + 1
    judged = {line: line.text[starts.get(line, 0) :] for line in block.body}
    judged = {line: text for line, text in judged.items() if re.search(r"\w", text)}
    missing = [line for line, text in judged.items() if not delivered.includes(text)]
    return block.lines if missing and len(missing) == len(judged) else missing


def dropped_runs(block: Block, missing: Set[Line]) -> Iterator[tuple[int, int]]:
    for is_missing, run in groupby(block.lines, lambda line: line in missing):
        lines = list(run)
        if is_missing:
            yield lines[0].start, lines[-1].end


def split_by_fate(
    docstring: Text, blocks: Sequence[Block], missing: Set[Line]
) -> tuple[list[Written], list[Dropped]]:
    written: list[Written] = []
    dropped, offset, fences = [], 0, 0
    for block in blocks:
        for start, end in dropped_runs(block, missing):
            text = docstring.cut(start, end)
            written += Written(docstring.cut(offset, start), True), Written(text, False)
            fences += docstring.value.count("```", offset, start)
            is_code = fences % 2 or text.value.startswith(("```", ">>>"))
            fences += text.value.count("```")
            dropped.append(Dropped(text, block.title, block.kind is Kind.PROSE and not is_code))
            offset = end
    return [*written, Written(docstring.cut(offset), True)], dropped


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", re.sub(r"</?\w+>", " ", text)))
