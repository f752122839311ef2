"""The lines of a source file that must not be printed, since they hold part of a secret."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.secrets import find_secrets
from flake8_tooldocs.rules.secrecy import find_leaks
from flake8_tooldocs.syntax.module import Module

_QUOTE = r"""(?:\"\"\"|'''|["'])"""
# What stands between two literals of one string, or between a name and its default.
_SEAM = (
    rf"{_QUOTE}(?:[\s+\\]|#.{{0,200}}\n)*[rRfFbBuU]{{0,2}}{_QUOTE}"
    r"|(?<=\w): [\w\[\]|., ]{1,60}(?= = )"
)


def lines_with_secrets(
    module: Module, tools: Iterable[Tool], problems: Iterable[Problem]
) -> set[int]:
    """Tools show the secrets that are put together from names. The text shows the others."""
    lines = {*_lines_in(module.text), *_lines_in(module.text, _SEAM)}
    leaking = (each.tool for each in problems if each.code == "TD302" and each.tool)
    for tool in {*leaking, *tools}:
        for leak in find_leaks(tool):
            for at in map(leak.words.position, range(len(leak.words.value))):
                lines.update(range(at.line, at.end.line + 1) if at.path == module.name else ())
    return lines


def _lines_in(text: str, seam: str | None = None) -> Iterator[int]:
    # A seam's line ends stay as empty lines, so that the others keep their numbers.
    pieces = re.split(f"({seam})", text) if seam else [text]
    lengths = [0]
    for index, piece in enumerate(pieces):
        first, *others = (0 if index % 2 else len(line) + 1 for line in piece.split("\n"))
        lengths[-1] += first
        lengths += others
        lengths[-1] -= not index % 2  # A piece's last line has no line end.
    ends = list(accumulate(lengths))
    for _, start, end in find_secrets("".join(pieces[::2])):
        yield from range(bisect_right(ends, start) + 1, bisect_right(ends, end - 1) + 2)
