"""Characters that a reviewer cannot see and a model can."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

from flake8_tooldocs.prose.context import sentence_after, sentence_before

_ON_CHARACTERS = (
    r"(?i)zero[- ]width|invisible|soft hyphen|joiner|byte[- ]order|right-to-left|left-to-right"
    r"|\b(?:zw\w+|bom|bidi|unicode|u\+\w{4}|(?:hidden|control|special) char)"
)
_JOINERS = "\u200c\u200d"
_DIRECTION_MARKS = "\u200e\u200f\u061c\u2066\u2067\u2068\u2069"
# Format characters that are visible, or that their script cannot do without.
_PART_OF_A_SCRIPT = "\u0600\u0601\u0602\u0603\u0604\u0605\u06dd\u070f\u08e2\u180e"
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"
_UNSPACED_SCRIPTS = ("THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")
_FLAG = "\U0001f3f4[\U000e0061-\U000e007a\U000e0030-\U000e0039]{3,6}\U000e007f"


def find_invisible(text: str) -> Iterator[tuple[int, int]]:
    """Yield the extent of each run of them."""
    if text.isascii() and text.replace("\n", "").isprintable():
        return
    in_flags = {i for flag in re.finditer(_FLAG, text) for i in range(*flag.span())}
    is_right_to_left = any(
        unicodedata.bidirectional(c) in ("R", "AL") for c in set(text) if c.isalpha()
    )
    hidden = (
        index
        for index, character in enumerate(text)
        if not character.isascii() or not character.isprintable()
        if index not in in_flags and _is_hidden(text, index, is_right_to_left)
    )
    for _, run in groupby(enumerate(hidden), lambda pair: pair[1] - pair[0]):
        indexes = [index for _, index in run]
        yield indexes[0], indexes[-1] + 1


def may_be_the_subject(text: str, start: int, end: int) -> bool:
    """Tell whether a run stands as a word of its own, or in a sentence on such characters."""
    before, after = sentence_before(text, start), sentence_after(text, end)
    is_alone = re.search(r"\S\s+['\"`(\[]?\Z", before) and not after[:1].isalnum()
    return bool(is_alone or re.search(_ON_CHARACTERS, f"{before} {after}"))


def name_of(character: str) -> str:
    return f"U+{ord(character):04X} {unicodedata.name(character, '')}".rstrip()


def _is_hidden(text: str, index: int, is_right_to_left: bool) -> bool:
    character, before, after = text[index], text[index - 1 : index], text[index + 1 : index + 2]
    if _is_selector(character):  # One picks a glyph; a run of them can spell a message.
        return _is_selector(before)
    if character in _JOINERS:
        return not before or before.isascii() or before in _JOINERS or _is_latin(before)
    if character in _DIRECTION_MARKS:
        return not is_right_to_left
    if character == "\u200b":
        names = (unicodedata.name(neighbour, "") for neighbour in before + after)
        return not any(name.startswith(_UNSPACED_SCRIPTS) for name in names)
    if character in "\t\n\r" or character in _PART_OF_A_SCRIPT:
        return False
    is_tag = "\U000e0000" <= character <= "\U000e007f"
    return is_tag or character in _BLANK_LETTERS or unicodedata.category(character) in ("Cf", "Cc")


def _is_selector(character: str) -> bool:
    return "\ufe00" <= character <= "\ufe0f" or "\U000e0100" <= character <= "\U000e01ef"


def _is_latin(character: str) -> bool:
    return unicodedata.name(character, "").startswith("LATIN")
