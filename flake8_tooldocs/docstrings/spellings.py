"""The words by which prose may speak of a parameter."""

from __future__ import annotations

import enum
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from flake8_tooldocs.prose.spelling import words_of

_SHORT_FORMS = dict(
    pair.split(":")
    for pair in "addr:address arg:argument cmd:command col:column config:configuration db:database "
    "desc:description dest:destination dir:directory dst:destination env:environment "
    "expr:expression ext:extension fmt:format folder:directory id:identifier idx:index "
    "indice:index lang:language lat:latitude lng:longitude lon:longitude max:maximum min:minimum "
    "msg:message num:number param:parameter q:query qty:quantity repo:repository src:source "
    "statement:query tz:timezone".split()
)
_PLURAL = "+"  # After a word that several names end in, which stands for them all as a plural.
_MOST_MEANINGS = 12  # A word that more names share tells of none of them.
_COORDINATES = frozenset("x y z latitude longitude loc".split())
# What follows one of these is not the parameter: `max_results` holds no results.
_MEASURES = frozenset("max maximum min minimum num number n per".split())


class Fit(enum.IntEnum):
    """How plainly some words stand for a name."""

    PART = enum.auto()  # "project" for project_id.
    SHORT = enum.auto()  # "path" for file_path, or "dates" for start_date.
    WHOLE = enum.auto()


class Spellings:
    """Indexed, so that a text costs the same however many names there are."""

    def __init__(self, names: Iterable[str]) -> None:
        spelled = {name: words_of(name) for name in sorted(names)}
        heads = Counter(base_form(words[-1]) for words in spelled.values() if words)
        self._meanings: dict[str, dict[str, Fit]] = defaultdict(dict)
        for name, words in spelled.items():
            for key, fit in _loose_keys(words, heads):
                self._meanings[key][name] = fit
        for key in [key for key, meant in self._meanings.items() if len(meant) > _MOST_MEANINGS]:
            del self._meanings[key]
        for name in spelled:
            self._meanings[_joined(name)][name] = Fit.WHOLE
        self._openings = {key[:length] for key in self._meanings for length in (1, 2, 3)}

    def may_open(self, word: str) -> bool:
        """Tell quickly whether a spelling may start with this word."""
        return "_" in word or not self._openings.isdisjoint([word[:3].lower(), base_form(word)[:3]])

    def meanings_of(self, written: str) -> dict[str, Fit]:
        base = "".join(map(base_form, re.split(r"[\s_-]+", written)))
        is_plural = written.endswith("s") and not base.endswith("s")
        keys = [base, f"{base}{_PLURAL}"][: 1 + is_plural]
        loose = (each for key in keys for each in self._meanings.get(key, {}).items())
        found = {name: min(fit, Fit.SHORT) for name, fit in loose}
        return {**found, **self._meanings.get(_joined(written), {})}


@lru_cache(4096)
def base_form(word: str) -> str:
    """Return a word in lower case, in the singular and in full."""
    word = re.sub(r"ies$", "y", word.lower())
    word = re.sub(r"(?<=ch|sh|ss|us)es$|(?<=.[^su])s$", "", word)
    return _SHORT_FORMS.get(word, word)


def _loose_keys(written: Sequence[str], heads: Counter[str]) -> Iterator[tuple[str, Fit]]:
    """Yield the plainest last."""
    words, is_measure = [*map(base_form, written)], not _MEASURES.isdisjoint(written[:1])
    if len(words) > 1:
        yield from ((word, Fit.PART) for word in words[is_measure:] if len(word) > 1)
        if not is_measure:
            yield words[-1] if heads[words[-1]] == 1 else f"{words[-1]}{_PLURAL}", Fit.SHORT
    if len(words) > 2:
        yield from ((f"{first}{words[-1]}", Fit.SHORT) for first in words[:-1])
    if words and words[1:] in ([], ["by"]):  # "Sorted" for `sort_by`.
        stem = words[0].removesuffix("e")
        yield from ((f"{stem}{ending}", Fit.SHORT) for ending in ("ed", "ing", "ten") if stem[2:])
    if not _COORDINATES.isdisjoint(words):
        yield from (("coordinate", Fit.SHORT), ("position", Fit.PART))
    if len(words) == 2 and words[0] in ("start", "end") and not heads["range"]:
        yield f"{words[1]}range", Fit.SHORT
    yield "".join(words), Fit.SHORT


def _joined(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())
