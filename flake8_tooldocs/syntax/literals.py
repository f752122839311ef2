"""Where each character of a string literal stands in the source."""

from __future__ import annotations

import ast
import re
from array import array
from bisect import bisect_right
from collections.abc import Iterator

from flake8_tooldocs.model.position import Point, Position
from flake8_tooldocs.syntax.module import Module

_OPENING = re.compile(r"""#.*|([A-Za-z]{0,2})('''|\"\"\"|'|")""")
ESCAPE = re.compile(
    r"""\\(?:\r?\n|N\{[^}\n]{1,100}\}|x..|u....|U........|[0-7]{1,3}|[\\'"abfnrtv])"""
)
_Layout = tuple[Point, "array[int]", list[int]]  # Its start, its characters, and its lines.


class Locator:
    """Maps offsets in a literal's `length` constant characters to points in its file.

    The literal may be an f-string or several adjacent strings. Nothing is read until asked.
    """

    def __init__(self, node: ast.expr, length: int, module: Module) -> None:
        self._node = node
        self._length = length
        self._module = module
        self.path = module.name

    def __call__(self, offset: int) -> Position:
        return Position.of_character(self._module.name, self.point(offset))

    @property
    def whole(self) -> Position:
        """Where the literal stands, with its quotes."""
        return self._module.position_of(self._node)

    def point(self, offset: int) -> Point:
        layouts = self._module.layouts
        if self._node not in layouts:
            layouts[self._node] = self._layout()
        layout: _Layout = layouts[self._node]
        start, offsets, line_starts = layout
        if len(offsets) != self._length or not offsets:
            return start  # `{name=}` adds characters that stand nowhere.
        index = offsets[min(offset, self._length - 1)]
        line = bisect_right(line_starts, index) - 1
        return Point(start.line + line, index - line_starts[line] + start.column * (not line))

    def _layout(self) -> _Layout:
        source = self._module.source_of(self._node)
        line_starts = [0, *(match.end() for match in re.finditer("\n", source))]
        offsets = array("I", _character_offsets(source))
        return self._module.start_of(self._node), offsets, line_starts


def _character_offsets(source: str) -> Iterator[int]:
    index = 0
    while opening := _OPENING.search(source, index):
        index = opening.end()
        if not opening[2]:
            continue
        prefix, quote = opening[1].lower(), opening[2]
        special = re.compile(rf"[\\\r{'{}' if 'f' in prefix else ''}]|{quote}")
        while (mark := special.search(source, index)) and mark[0] != quote:
            yield from range(index, mark.start())
            index, characters = _read_special(source, mark.start(), is_raw="r" in prefix)
            yield from range(mark.start(), mark.start() + characters)
        if mark:
            yield from range(index, mark.start())
            index = mark.end()


def _read_special(source: str, index: int, *, is_raw: bool) -> tuple[int, int]:
    """Return where the construct at `index` ends, and how many characters it stands for."""
    pair = source[index : index + 2]
    if pair in ("{{", "}}", "\r\n"):
        return index + 2, 1
    if pair[0] == "{":
        depth = 0
        for brace in re.compile("[{}]").finditer(source, index):
            depth += 1 if brace[0] == "{" else -1
            if not depth:
                return brace.end(), 0
    if not is_raw and (escape := ESCAPE.match(source, index)):
        return escape.end(), int(not escape[0].endswith("\n"))
    if pair in ("\\\\", "\\'", '\\"'):
        return index + 2, 2
    return index + 1, 1
