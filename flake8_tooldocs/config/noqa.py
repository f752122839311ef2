"""How far a noqa comment reaches.

To flake8 it covers its line. A formatter that splits the line keeps the comment after the same
token, so a TD code also covers all of the parameter, item or statement that this token ends.
"""

from __future__ import annotations

import keyword
import re
import tokenize
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from flake8_tooldocs.model.position import Point

NOQA = re.compile(r"(?i)# noqa(?::\s?(?P<codes>(?:[A-Z]+[0-9]+[,\s]*)+))?")
_LAYOUT = (tokenize.INDENT, tokenize.DEDENT, tokenize.ENDMARKER)


class Ending(NamedTuple):
    """The end of a line that can take a comment."""

    first_line: int  # Earlier than `line` after a string of several lines, or a backslash.
    line: int
    comment_column: int | None
    item_start: Point  # Of the parameter, item or statement that its last token belongs to.
    is_whole_statement: bool

    @property
    def reach(self) -> Point:
        """Where the stretch that a comment here covers begins."""
        return min(self.item_start, Point(self.first_line, 0))

    def noqas(self, lines: Sequence[str]) -> list[re.Match[str]]:
        """There may be several, as black keeps the comments of the lines that it joins."""
        if self.comment_column is None:
            return []
        return list(NOQA.finditer(lines[self.line - 1], self.comment_column))

    def read_by_flake8(self, lines: Sequence[str]) -> re.Match[str] | None:
        """flake8 reads only the first, even if that is inside a string."""
        return NOQA.search("".join(lines[self.first_line - 1 : self.line]))


class Noqas:
    """The TD codes in one file's comments."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._left_to_flake8: dict[int, tuple[str, ...]] = {}
        by_code: dict[str, list[Ending]] = defaultdict(list)
        for ending in endings(lines) if names_our_codes(lines) else ():
            for code in (code for noqa in ending.noqas(lines) for code in codes_of(noqa)):
                by_code[code].append(ending)
            if ending.comment_column is not None and (first := ending.read_by_flake8(lines)):
                rows = range(ending.first_line, ending.line + 1)
                self._left_to_flake8.update(dict.fromkeys(rows, tuple(codes_of(first))))
        # For each comment's line, the earliest place that it or a later one covers.
        self._reaches = {
            code: (
                [ending.line for ending in found],
                list(accumulate((ending.reach for ending in reversed(found)), min))[::-1],
            )
            for code, found in by_code.items()
            if code.startswith("TD")
        }

    def silence_unseen_by_flake8(self, code: str, at: Point) -> bool:
        """Plugins that look for unused comments must still see what flake8 itself silences."""
        return not code.startswith(self._left_to_flake8.get(at.line, ())) and self.name(code, at)

    def name(self, code: str, at: Point) -> bool:
        """Tell whether a comment that covers a place lists a code."""
        for prefix in (code[:length] for length in range(len("TD1"), len(code) + 1)):
            lines, reaches = self._reaches.get(prefix, ((), ()))
            index = bisect_left(lines, at.line)
            if index < len(lines) and reaches[index] <= at:
                return True
        return False


def names_our_codes(lines: Sequence[str]) -> bool:
    return any("TD" in line and NOQA.search(line) for line in lines)


def codes_of(noqa: re.Match[str]) -> list[str]:
    return re.findall(r"[^,\s]+", noqa["codes"] or "")


def endings(lines: Sequence[str]) -> Iterator[Ending]:
    first_line, statement_line, comment, open_strings = 1, 0, None, 0
    starts: list[Point | None] = [None]  # Of the current item, in each open bracket.
    item_start, previous = Point(1, 0), ""
    for token in _tokens(lines):
        kind, text, at = tokenize.tok_name[token.type], token.string, Point(*token.start)
        if kind == "COMMENT":
            comment = at.column
        elif kind in ("NL", "NEWLINE"):
            if not open_strings:  # From Python 3.12, a line can end inside an f-string's braces.
                is_whole = kind == "NEWLINE" and statement_line == first_line
                has_code = lines[at.line - 1][:comment].strip() or first_line < at.line
                start = item_start if has_code else Point(at.line, 0)
                yield Ending(first_line, at.line, comment, start, is_whole)
                first_line = at.line + 1
            comment = None
            if kind == "NEWLINE":
                starts, statement_line, previous = [None], 0, ""
        else:
            is_punctuation = kind == "OP" and not open_strings
            open_strings += kind.endswith("STRING_START") - kind.endswith("STRING_END")
            statement_line = statement_line or at.line
            if is_punctuation and text in ")]}" and len(starts) > 1:
                starts.pop()
            item_start = starts[-1] = starts[-1] or at
            if is_punctuation and text in "([{":
                # Formatters add and remove the parentheses that only group.
                starts.append(item_start if text == "(" and not _is_callee(previous) else None)
            elif is_punctuation and text == "," and len(starts) > 1:
                starts[-1] = None
            previous = text


def _is_callee(token: str) -> bool:
    return token in (")", "]") or (token.isidentifier() and not keyword.iskeyword(token))


def _tokens(lines: Sequence[str]) -> Iterator[tokenize.TokenInfo]:
    with suppress(tokenize.TokenError, SyntaxError):  # flake8 reports these.
        tokens = tokenize.generate_tokens(iter([*lines, ""]).__next__)
        yield from (t for t in tokens if t.type not in _LAYOUT and t.start[0] <= len(lines))
