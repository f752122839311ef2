"""The notation of `table`. A pattern is a series of steps, found anywhere in a clause.

==========  ==============================================================================
``a|b+c``   The word "a", or "b" and then "c". ``@name`` is any phrase of that class
``!a|b``    Any other word
``a?``      Perhaps; ``a*`` is any number of times
``~``       Up to four words of the same phrase
``...``     Any words
``^ $``     The ends of the clause
``x // y``  ``y``, in a clause that has ``x`` in the heading above it or the clause before
==========  ==============================================================================
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from flake8_tooldocs.prose.when_not.clauses import Clause
from flake8_tooldocs.prose.when_not.vocabulary import CLASSES

_COMMON = frozenset("^ $ , : ( the to for of is with".split())
_SHORTHANDS = {"...": "!$*", "~": "!@break? " * 4}


class _Step(NamedTuple):
    phrases: frozenset[tuple[str, ...]]
    first_words: frozenset[str]
    is_negated: bool
    is_optional: bool
    repeats: bool


def matches_any(patterns: Iterable[str], clause: Clause) -> bool:
    lacks = clause.vocabulary.isdisjoint
    for context, steps, needed in map(_parse, patterns):
        if lacks(needed[0]) or any(map(lacks, needed)):  # The first test is nearly always enough.
            continue
        if _occurs(steps, clause.words) and _occurs(context, clause.context):
            return True
    return False


def _occurs(steps: Sequence[_Step], words: tuple[str, ...]) -> bool:
    """Follow every possible match at once, so that nothing is tried twice."""
    places = set(range(len(words)))
    for step in steps:
        reached = set(places) if step.is_optional else set()
        while places:
            fresh = {end for place in places for end in _ends(step, words, place)} - reached
            reached |= fresh
            places = fresh if step.repeats else set()
        if not (places := reached):
            return False
    return True


def _ends(step: _Step, words: tuple[str, ...], start: int) -> list[int]:
    if start == len(words):
        return []
    if words[start] not in step.first_words:
        return [start + 1] if step.is_negated else []
    ends = range(start + 1, min(start + 4, len(words)) + 1)
    found = [end for end in ends if words[start:end] in step.phrases]
    return ([] if found else [start + 1]) if step.is_negated else found


@cache
def _parse(pattern: str) -> tuple[list[_Step], list[_Step], list[frozenset[str]]]:
    """Return the steps for the context and for the clause, and the words that the clause needs."""
    context, steps = (
        [_step(step) for part in half.split() for step in _SHORTHANDS.get(part, part).split()]
        for half in pattern.rpartition(" // ")[::2]
    )
    needed = [step.first_words for step in steps if not (step.is_optional or step.is_negated)]
    return context, steps, sorted(needed, key=lambda words: (len(words & _COMMON), len(words)))


@cache
def _step(step: str) -> _Step:
    options = step.lstrip("!").rstrip("?*").split("|")
    spelled = (CLASSES[option[1:]] if option[0] == "@" else option for option in options)
    phrases = frozenset(tuple(phrase.split("+")) for phrase in " ".join(spelled).split())
    first_words = frozenset(phrase[0] for phrase in phrases)
    return _Step(phrases, first_words, step[0] == "!", step[-1] in "?*", step[-1] == "*")
