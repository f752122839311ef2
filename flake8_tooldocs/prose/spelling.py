"""Near misses between identifiers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator


def words_of(identifier: str) -> list[str]:
    """Split snake_case, kebab-case or camelCase into lower-case words."""
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W_A-Z]+", identifier)]


def close_matches(name: str, candidates: Iterable[str]) -> list[str]:
    """Return the candidates that `name` may be a slip for, likeliest first."""
    scores = {candidate: _similarity(name[:100], candidate[:100]) for candidate in candidates}
    return sorted((c for c in scores if scores[c] >= 0.7), key=lambda c: -scores[c])


def is_misspelling(name: str, meant: str) -> bool:
    """Tell a slip of the pen from another word, such as `encode` for `decode`."""
    mine, theirs = words_of(name), words_of(meant)
    if "".join(mine) == "".join(theirs):
        return True
    differing = [sorted(pair, key=len) for pair in zip(mine, theirs) if pair[0] != pair[1]]
    if len(mine) != len(theirs) or len(differing) != 1:
        return False
    shorter, longer = differing[0]
    if len(shorter) < 3 or not longer.isalpha():
        return False  # Units and versions differ by a letter on purpose.
    # So do words, at either end: `sync` and `async`, `date` and `data`.
    inner = range(1, len(longer) - 1)
    slips = {longer[:i] + longer[i + 1 :] for i in inner}
    slips |= {longer[:i] + longer[i + 1] + longer[i] + longer[i + 2 :] for i in inner}
    if len(longer) > 6:
        slips |= {longer[:i] + vowel + longer[i + 1 :] for i in inner for vowel in "aeiou"}
    return shorter in slips or longer == f"{shorter}s"


def _similarity(name: str, candidate: str) -> float:
    from difflib import SequenceMatcher  # Most runs have no misspelling to look up.

    mine, theirs = words_of(name), words_of(candidate)
    left, right = "".join(mine), "".join(theirs)
    if sorted(left) == sorted(right):
        return 0.99
    shorter, longer = sorted((left, right), key=len)
    is_part = bool(mine and theirs) and (set(mine) <= set(theirs) or set(theirs) <= set(mine))
    is_abbreviation = len(shorter) >= 3 and longer.startswith(shorter)
    matcher = SequenceMatcher(None, left, right)
    ratio = matcher.ratio() if matcher.real_quick_ratio() >= 0.7 else 0
    return max(ratio, 0.7 if is_part or is_abbreviation else 0)


class NearMisses:
    """Finds the name that an identifier is one slip away from, without comparing it to each."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_key = {key: name for name in names if len(name) <= 128 for key in _keys(name)}

    def of(self, identifier: str) -> str | None:
        return next(self.all_of(identifier), None)

    def all_of(self, identifier: str) -> Iterator[str]:
        found = (self._by_key[key] for key in _keys(identifier) if key in self._by_key)
        return (name for name in dict.fromkeys(found) if _is_slip(identifier, name))


def _keys(name: str) -> list[str]:
    """Two names share a key if they differ by a letter, their word order or their separators."""
    words = words_of(name)
    joined = "".join(words)
    shortened = (joined[:index] + joined[index + 1 :] for index in range(len(joined)))
    return [joined, " ".join(sorted(words)), *shortened]


def _is_slip(written: str, name: str) -> bool:
    mine, theirs = set(words_of(written)), set(words_of(name))
    if {"to", "from"} & mine and mine == theirs:
        return words_of(written) == words_of(name)  # csv_to_json is no slip for json_to_csv.
    # `get` and `set`, or `v1` and `v2`, differ by one letter on purpose.
    differing = mine ^ theirs
    is_short = len({len(word) for word in differing}) == 1 and all(len(w) <= 4 for w in differing)
    is_swap = len({"".join(sorted(word)) for word in differing}) == 1
    return not (is_short and not is_swap) and not any(re.search(r"\d", word) for word in differing)
