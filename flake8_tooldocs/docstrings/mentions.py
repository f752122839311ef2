"""Places where a text speaks of a parameter, and does not just use its name in passing."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from flake8_tooldocs.docstrings import passing
from flake8_tooldocs.docstrings.passing import Use
from flake8_tooldocs.docstrings.spellings import Fit, Spellings, base_form
from flake8_tooldocs.prose.language import is_english
from flake8_tooldocs.prose.spelling import words_of

_REACH = 120
_MOST_WORDS = 4
_MOST_LISTED = 30
# Some scripts have no spaces, and adjacent literals may lack one: "the webInput is".
_JOINED_WORD = r"(?<=[a-z])[A-Z][a-z]+$|(?<=[^ -~])[ -~]+|^[ -~]+(?=[^ -~])"
_BREAK = re.compile(
    r"(?<!e\.g)(?<!i\.e)[.;!?](?:\s+|(?=[A-Z][a-z]))"
    r"|\n[ \t]{0,80}(?:\n\s*|(?:[-*•]|\d+\.) |(?=[A-Z][a-z]|\w+:))"
)
_SEPARATOR = re.compile(
    r"[*'\"`]{0,2}(?: ?\([^\n()]{0,80}\))?\*{0,2}(?: ?[:：]| [-–—]+ | +\| )(?!\s*\Z)"
)
_JOINT = re.compile(r"['\"`]?(?:,?\s+(?:and|or|&)\s+(?:an? |the )?|,\s*|\s?[/|]\s?)['\"`]?")
# These stand in any text, so they are names only where they are marked as such.
_EVERYDAY = passing.FUNCTION_WORDS.union(
    "is it not where before after example examples return returns".split()
)
_OPENERS = frozenset({"note", "notes", "warning", "usage"})


class Mention(NamedTuple):
    name: str
    is_marked: bool  # Its form shows that the name is meant, whatever the text is about.
    start: int  # The extent of its own text, which is empty unless it is an entry.
    end: int


class _Phrase(NamedTuple):
    start: int
    end: int
    meanings: dict[str, Fit]


class Names:
    """The parameters of one tool."""

    def __init__(self, names: Iterable[str], tool_name: str = "") -> None:
        self._spellings = Spellings(names)
        self._tool_words = {base_form(word) for word in words_of(tool_name) if len(word) > 2}

    def mentions_in(self, text: str) -> Iterator[Mention]:
        phrases = list(self._phrases(text))
        is_foreign = cache(lambda: not is_english(text))
        summary_end = found.start() if (found := _BREAK.search(text, 1)) else len(text)
        for index, (start, end, meanings) in enumerate(phrases):
            written = text[start:end]
            first, last, is_cut = _list_around(index, phrases, text)
            before, after = _sentence_around(first, last, text)
            is_quoted = text.endswith(("`", "**"), 0, start) or _is_in_quotes(text, first, last)
            looks_like_code = is_quoted or re.search(r"_|[a-z][A-Z]", written)
            is_topic = base_form(written) in self._tool_words
            for name, fit in meanings.items():
                is_code = written == name and bool(looks_like_code)
                rest = "" if is_cut else after
                use = Use(before, rest, start < summary_end, is_code, is_topic)
                if written.replace("-", "_") == name and (own := _own_text(text, end)):
                    yield Mention(name, True, *own)
                elif self._tells(name, fit, written, use, is_foreign()):
                    yield Mention(name, is_code, end, end)

    def _tells(self, name: str, fit: Fit, written: str, use: Use, is_foreign: bool) -> bool:
        if fit is Fit.WHOLE and re.fullmatch(r"(?:\w+_)?[a-zA-Z]", name) and not use.is_identifier:
            # A letter says nothing by itself, so any use gives its role: "Subtract b from a".
            is_article = name == "a" and re.match(r" (?!(?:and|by|from|to|is)\b)", use.after)
            return not is_article and not use.before.endswith(".")
        if passing.is_on_the_result(use.before):
            return use.is_identifier and bool(re.match(r" (?!and |or |to |of |for )\w", use.after))
        is_everyday = written.lower() in _EVERYDAY or written.lower() in _OPENERS and not use.before
        if is_everyday and not use.is_identifier:
            return written == name and not use.before and use.after.startswith(" is ")
        if fit is Fit.PART and not passing.is_handed(use):
            return passing.has_detail_nearby(use) and (not use.is_topic or passing.is_subject(use))
        if is_foreign:  # We cannot tell what it says, unless it ends there.
            return use.after not in ("", ".") or not use.before.rstrip()[-1:].isascii()
        return not passing.is_passing(use, {*self._tool_words, *words_of(name)})

    def _phrases(self, text: str) -> Iterator[_Phrase]:
        """Yield each longest run of words that stands for some name."""
        words, covered = list(re.finditer(r"\w+", text)), 0
        for index, word in enumerate(words):
            lasts = words[index : index + _MOST_WORDS] if self._spellings.may_open(word[0]) else ()
            spans = [(word.start(), last.end()) for last in lasts]
            if not word[0].isascii() or "_" not in word[0] and not word[0][1:].islower():
                parts = [part.span() for part in re.finditer(_JOINED_WORD, word[0])]
                spans[:0] = [(word.start() + a, word.start() + b) for a, b in reversed(parts)]
            for start, end in reversed(spans):
                if start >= covered and (meanings := self._spellings.meanings_of(text[start:end])):
                    covered = end
                    yield _Phrase(start, end, meanings)


def _own_text(text: str, end: int) -> tuple[int, int] | None:
    """Return the rest of an entry's line, or nothing of a name that is given a value."""
    if entry := _SEPARATOR.match(text, end):
        line_end = text.find("\n", entry.end())
        return entry.end(), len(text) if line_end < 0 else line_end
    return (end, end) if re.match(r" ?= ?\S", text[end : end + 4]) else None


def _list_around(index: int, phrases: Sequence[_Phrase], text: str) -> tuple[int, int, bool]:
    """Return the extent of the names that share their words, as in "x and y are in pixels".

    Also tell whether what follows is only another item's, as in "x, y, unit (mm)".
    """

    def joint_after(left: int) -> re.Match[str] | None:
        if not 0 <= left < len(phrases) - 1 or abs(left - index) > _MOST_LISTED:
            return None
        return _JOINT.fullmatch(text, phrases[left].end, phrases[left + 1].start)

    first, last, is_apart = index, index, False
    while joint_after(first - 1):
        first -= 1
    while joint := joint_after(last):
        last, is_apart = last + 1, joint[0].strip() == ","
    end = phrases[last].end
    is_own_note = is_apart and text.startswith(" (", end) and not _SEPARATOR.match(text, end)
    return phrases[first].start, end, is_own_note


def _is_in_quotes(text: str, start: int, end: int) -> bool:
    is_quoted = text[start - 1 : start] in ("'", '"') and text[end : end + 1] == text[start - 1]
    return is_quoted and text[start:end].isidentifier()


def _sentence_around(start: int, end: int, text: str) -> tuple[str, str]:
    opening = max(start - _REACH, 0)
    breaks = (each.end() for each in _BREAK.finditer(text, opening, end + 1))
    opening = max((each for each in breaks if each <= start), default=opening)
    closing = found.start() if (found := _BREAK.search(text, end, end + _REACH)) else end + _REACH
    before = re.sub(r"\s+", " ", text[opening:start].rstrip("*`'\"")).lstrip(" -*•")
    after = re.sub(r"\A(?:[*`\"]+|'(?!s\b))", "", text[end:closing])
    return before, re.sub(r"\s+", " ", after).rstrip()
