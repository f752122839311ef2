"""STATEK's own reading of a docstring."""

from __future__ import annotations

import inspect
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from flake8_tooldocs.model.text import Text

_HEADINGS = frozenset(
    "Args Arguments Attributes Returns Return Raises Raise Example Examples Note Notes Tags "
    "STATEK-ACL".split()
)


class Item(NamedTuple):
    name: str
    type: str | None
    text: Text


class Sections:
    """Texts are as written, before a variant is chosen."""

    def __init__(self, summary: Text, detail: Text, bodies: Mapping[str, Text]) -> None:
        self.summary = summary
        self.detail = detail
        self.bodies = bodies
        self.items = {name: self._read_items(name) for name in ("Args", "Raises", "Attributes")}

    def _read_items(self, heading: str) -> list[Item]:
        """Read `name (type): text` at four spaces or more, continued at eight or more."""
        found: list[tuple[str, str | None, list[Text]]] = []
        for line in lines_of(self.bodies[heading]) if heading in self.bodies else ():
            head = re.match(r"\s{4,}(\w+)\s*(?:\(([^)]+)\)\s*)?:", line.value)
            if head:
                found.append((head[1], head[2], [line.cut(head.end())]))
            elif found and line.value[:8].isspace():
                found[-1][2].append(line)
        return [Item(name, kind, _joined(lines)) for name, kind, lines in found]

    @property
    def result(self) -> Text | None:
        """The text of `Returns:`, less a leading `type:`."""
        body = self.bodies.get("Returns")
        if body is None or body.is_blank:
            return None
        first, *others = [line for line in lines_of(body) if not line.is_blank]
        kind = re.match(r"\s*\S+\s*:", first.value)
        return _joined([first.cut(kind.end() if kind else 0), *others])

    @property
    def example(self) -> Text | None:
        return self.bodies.get("Example") or self.bodies.get("Examples")


def read_sections(docstring: Text) -> Sections:
    text = docstring.derive(inspect.cleandoc(docstring.value))
    marks = [
        mark
        for mark in re.finditer(r"(?m)^[ \t]*([\w-]+):+[ \t]*$", text.value)
        if mark[1] in _HEADINGS
    ]
    ends = [*(mark.start() for mark in marks), len(text.value)]
    bodies = {mark[1]: text.cut(mark.end(), end) for mark, end in zip(marks, ends[1:])}
    gap = re.search(r"\n[ \t]*\n", text.value[: ends[0]])
    split = gap.start() if gap else ends[0]
    return Sections(_joined(lines_of(text.cut(0, split))), text.cut(split, ends[0]), bodies)


def lines_of(text: Text) -> list[Text]:
    return [text.cut(*line.span()) for line in re.finditer(r".+", text.value)] or [text]


def _joined(lines: Sequence[Text]) -> Text:
    space = lines[0].derive(" ")
    parts = [part for line in lines if not line.is_blank for part in (space, line.stripped())]
    return Text.join(parts[1:]) if parts else lines[0].cut(0, 0)
