"""Fitting a description to a width. Prose is filled again, and what has a layout keeps it."""

from __future__ import annotations

import inspect
import re
import textwrap
from collections.abc import Iterator

from flake8_tooldocs.prose.quoting import printable

_BULLET = re.compile(r"(?:[-*+•]|\d+[.)])\s+")
_ENTRY = re.compile(r"[*`]{0,2}[\w.\[\]-]+[*`]{0,2}(?: \w+)?(?: \([^()]*\))? ?:(?:\s|$)|:\w[^:]*:")
_VERBATIM = re.compile(r"[|#<>{}\[\]$\"]|\.\.\. |[-=~*_]{3}|.*\S {3,}\S")
_FENCES = ("```", "~~~")
# A line that had room for the next word below this column was ended on purpose.
_NARROWEST_SOURCE = 60


def reflowed(text: str, width: int) -> list[str]:
    lines = []
    for line in _logical_lines(inspect.cleandoc(text)):
        words = line.lstrip()
        bullet = _BULLET.match(words)
        hang = bullet.end() if bullet else 2 * bool(words != line and _ENTRY.match(words))
        margin = " " * min(len(line) - len(words) + hang, width // 2)
        # Words stay whole, so that an address or a name can be copied.
        lines += textwrap.wrap(
            line, width, subsequent_indent=margin, break_long_words=False, break_on_hyphens=False
        ) or [""]
    return lines


def _logical_lines(text: str) -> Iterator[str]:
    """Join the lines that were only broken to fit the source."""
    joined: list[str] = []
    is_fenced = False
    for line in (printable(each.rstrip()) for each in text.split("\n")):
        is_fence = line.lstrip().startswith(_FENCES)
        if joined and (is_fenced or is_fence or not _continues(joined, line)):
            yield " ".join([joined[0], *map(str.lstrip, joined[1:])])
            joined = []
        joined.append(line)
        is_fenced ^= is_fence
    yield " ".join([joined[0], *map(str.lstrip, joined[1:])])


def _continues(joined: list[str], line: str) -> bool:
    first, above, words = joined[0].lstrip(), joined[-1], line.lstrip()
    if not words or not first or above.endswith(":") or _BULLET.match(words):
        return False
    if _VERBATIM.match(first) or first.startswith(_FENCES):
        return False
    step = _indent(line) - _indent(joined[0])
    is_item = bool(_BULLET.match(first) or _ENTRY.match(first))
    if step > 0 and is_item:
        return not _ENTRY.match(words)
    if step or _ENTRY.match(words) or _VERBATIM.match(words) and words[0] != '"':
        return False
    return len(above) + 1 + len(words.split()[0]) > _NARROWEST_SOURCE


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
