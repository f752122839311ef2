"""Near misses between identifiers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

_UNIT = (
    r"(?:[kmgtnuc]i?|milli|micro|nano|kilo|mega|giga|centi)?"
    r"(?:s|secs?|seconds?|b|bps|bits?|bytes?|m|met(?:er|re)s?|g|grams?|hz)"
    r"|millis|micros|nanos|mins?|minutes?|h|hrs?|hours?|px|pct|percent|cents?|deg|rad"
)


def words_of(identifier: str) -> list[str]:
    """Split snake_case, kebab-case or camelCase into lower-case words."""
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W_A-Z]+", identifier)]


def close_matches(name: str, candidates: Iterable[str]) -> list[str]:
    """Return the candidates that `name` may be a slip for, likeliest first."""
    scores = {candidate: _similarity(name[:100], candidate[:100]) for candidate in candidates}
    return sorted((c for c in scores if scores[c] >= 0.7), key=lambda c: -scores[c])


def is_misspelling(name: str, meant: str) -> bool:
    """Tell a slip or a shortening from another word, such as `min_price` for `max_price`."""
    mine, theirs = words_of(name), words_of(meant)
    left = "".join(word for word in mine if word not in theirs)
    right = "".join(word for word in theirs if word not in mine)
    if not (left and right):
        return left == right  # One more word, as in `timeout_ms`, may change the meaning.
    shorter, longer = sorted((left, right), key=len)
    is_plural = longer == f"{shorter}s" and len(shorter) > 2
    ending = "" if is_plural else longer.removeprefix(shorter)
    if all(re.fullmatch(_UNIT, each) for each in (left, right)) and not is_plural:
        return False
    if ending != longer and len(ending) > 1 and re.fullmatch(_UNIT, ending):
        return False
    if re.search(r"\d", left + right) or longer in (
        f"{no}{shorter}" for no in ("un", "non", "dis", "in")
    ):
        return False
    return longer.startswith(shorter) or _similarity(left, right) >= 0.75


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
