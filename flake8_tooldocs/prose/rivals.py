"""Tools that a model could take for one another."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice
from math import fsum, log
from typing import NamedTuple

from flake8_tooldocs.prose.sentences import split_sentences
from flake8_tooldocs.prose.spelling import words_of

_LEAST_SHARE = 0.6
# Among a few tools, a word that two of them share is not yet a common one.
_SMALLEST_SAMPLE = 30
# These keep the cost of each tool constant.
_MOST_COMPARISONS = 64
_LONGEST_TEXT = 400

_FILLER = frozenset(
    "a an the of for to in on at by from with and or as is are be it its this that these into "
    "use tool given specific specified using via your you s new existing detail details "
    "detailed information info about optional".split()
)
_VERBS = {
    "reads": "get list search find read fetch query show describe view lookup look retrieve return "
    "check count inspect browse download analyze analyse compare validate preview explain",
    "writes": "create add insert register update edit set modify change patch replace rename move "
    "write save put append send post publish upload import run execute trigger start restart "
    "resume enable apply merge copy assign link manage submit restore",
    "undoes": "delete remove drop clear cancel close archive stop pause disable unlink reset",
}
_EFFECTS = {verb: effect for effect, verbs in _VERBS.items() for verb in verbs.split()}


class _Profile(NamedTuple):
    name: str
    effect: str  # Empty if no verb tells.
    words: frozenset[str]


def find_rivals(descriptions: Mapping[str, str]) -> dict[str, str]:
    """Map each tool that has a rival to the likeliest one, given descriptions by tool name.

    Rivals both read, both write or both undo, and their names and first sentences share most of
    their words.
    """
    profiles = [_profile(name, descriptions[name]) for name in sorted(descriptions)]
    holders: dict[str, list[int]] = defaultdict(list)
    for index, profile in enumerate(profiles):
        for word in profile.words:
            holders[word].append(index)
    size = max(len(profiles), _SMALLEST_SAMPLE)
    # A product's name, or a phrase that every description has, says little about likeness.
    weights = {word: log(1 + size / len(held)) for word, held in holders.items()}
    rivals = {}
    for index, profile in enumerate(profiles):
        nearby = set(islice(_candidates(index, profile, holders), _MOST_COMPARISONS)) - {index}
        others = (profiles[each] for each in sorted(nearby))
        shares = {other.name: _share(profile, other, weights) for other in others}
        best = max(shares, key=shares.__getitem__, default=None)
        if best is not None and shares[best] >= _LEAST_SHARE:
            rivals[profile.name] = best
    return rivals


def _profile(name: str, description: str) -> _Profile:
    opening = " ".join(split_sentences(description[:_LONGEST_TEXT])[:1])
    named, said = ([*map(_singular, words_of(text))] for text in (name[:_LONGEST_TEXT], opening))
    effects = (_EFFECTS[word] for word in (*named, *said[:1]) if word in _EFFECTS)
    return _Profile(name, next(effects, ""), frozenset(named + said) - _FILLER)


def _singular(word: str) -> str:
    if word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("ches", "shes", "sses", "xes")):
        return word[:-2]
    return word if word in _FILLER or word.endswith("ss") else word.removesuffix("s")


def _candidates(index: int, profile: _Profile, holders: Mapping[str, list[int]]) -> Iterator[int]:
    """Yield tools that share a word: the rarest words first, and for each the nearest names."""
    reach = _MOST_COMPARISONS // 8
    for word in sorted(profile.words, key=lambda word: (len(holders[word]), word)):
        place = bisect_left(holders[word], index)
        yield from holders[word][max(place - reach, 0) : place + reach + 1]


def _share(one: _Profile, other: _Profile, weights: Mapping[str, float]) -> float:
    if one.effect and other.effect and one.effect != other.effect:
        return 0
    shared, mine, theirs = (
        fsum(map(weights.__getitem__, words))
        for words in (one.words & other.words, one.words, other.words)
    )
    return 2 * shared / (mine + theirs)
