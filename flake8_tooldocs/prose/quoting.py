"""Putting a user's words into a one-line message."""

from __future__ import annotations

import re

_LONGEST = 48


def quote(text: str) -> str:
    """Quote the start of a text. Words stay whole, so that a secret can be found and removed."""
    words: list[str] = []
    length = 0
    for word in re.finditer(r"\S+", text):
        length += len(word[0]) + 1
        if length > _LONGEST and words:
            return repr(" ".join(words) + " ...")
        words.append(word[0])
    return repr(" ".join(words))


def printable(text: str) -> str:
    """Escape control, format and surrogate characters, so that text stays text."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
