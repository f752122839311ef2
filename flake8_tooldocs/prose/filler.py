"""Sentences that are true of any tool, and so tell a model nothing about this one."""

from __future__ import annotations

import re

_NEGATIONS = frozenset("not no never nothing none cannot avoid t".split())
_CONDITIONS = frozenset("for if when whenever where wherever unless except".split())
# These hold a sentence together, or say only that a tool is used and works.
_GRAMMAR = frozenset(
    "a an the this that it its itself you your one is are be been being was s re ll d do does don "
    "doesn isn aren shouldn won have has can may might must should shall will would to of in on at "
    "by with as from about than there what which and or but so also only just simply always "
    "please very really truly actually absolutely strictly clearly explicitly directly important "
    "anything any all tool use invoke sure perform provide".split()
)
# These are empty beside a vague word. Alone, they may be just what a server is about.
_NOUNS = frozenset(
    "call run work note result return output response function task job request query queries "
    "question operation action case context time user support help state design".split()
)
# These stand where a case should, and name none.
_VAGUE = frozenset(
    "otherwise outside beyond instead rather else other another different such certain something "
    "everything thing situation circumstance scenario purpose reason matter way need necessary "
    "unnecessary unnecessarily require want wish appropriate inappropriate suitable unsuitable "
    "unsuited suit fit apply applies applicable inapplicable relevant irrelevant related unrelated "
    "proper improper right wrong correct incorrect good better best more useful helpful handy make "
    "sense intend unintended meant designed expect describe mention above supported unsupported "
    "scope specific particular general normal usual functionality capability capabilities exist "
    "handle".split()
)
_EMPTY = _NEGATIONS | _CONDITIONS | _GRAMMAR | _NOUNS | _VAGUE


def is_filler(sentence: str) -> bool:
    """Tell whether a sentence names no case, no thing and no other tool."""
    words: set[str] = set()
    # A placeholder has a rule of its own, and "no other" makes a tool the last resort.
    for word in re.finditer(r"\.\.\.|[…<]|no other|\w+", sentence.lower()):
        if not (known := _forms(word[0]) & _EMPTY):
            return False
        words |= known
    if not words.isdisjoint(_VAGUE):
        return True
    # "Not for tasks" names a thing, and "Do not use this tool" is not true of every tool.
    return words.isdisjoint(_NEGATIONS if words.isdisjoint(_CONDITIONS) else _NOUNS)


def _forms(word: str) -> set[str]:
    stem = re.sub(r"(?<=\w\w)(?:s|ed|ing|ly)$", "", word)
    return {word, stem, f"{stem}e"} if stem != word else {word}
