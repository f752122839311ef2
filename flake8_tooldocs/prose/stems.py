"""The only use of pydocstyle, which is archived and slow to import."""

from __future__ import annotations


def stem(word: str) -> str:
    from pydocstyle.wordlists import stem as english_stem

    return str(english_stem(word))
