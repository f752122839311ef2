"""Names that are one word apart, as when a tool is renamed and a mention of it is not."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from flake8_tooldocs.prose.effects import is_verb, may_mean_the_same
from flake8_tooldocs.prose.spelling import words_of

_MOST_ALIKE = 20


class OneWordOff:
    def __init__(self, names: Iterable[str]) -> None:
        self._by_key: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for name in (each for each in names if len(each) <= 128):
            for key in _keys(_words(name)):
                self._by_key[key].append(name)

    def all_of(self, identifier: str) -> Iterator[str]:
        words = _words(identifier)
        found = (name for key in _keys(words) for name in self._by_key.get(key, [])[:_MOST_ALIKE])
        return (name for name in dict.fromkeys(found) if _is_alike(words, _words(name)))


def _words(name: str) -> list[str]:
    return [word.removesuffix("s") for word in words_of(name)]


def _keys(words: Sequence[str]) -> list[tuple[str, ...]]:
    shortened = ((*words[:index], *words[index + 1 :]) for index in range(len(words)))
    return [tuple(words), *filter(None, shortened)]


def _is_alike(mine: Sequence[str], theirs: Sequence[str]) -> bool:
    added, lost = set(mine) - set(theirs), set(theirs) - set(mine)
    if not (added or lost) or any(word[-1:].isdigit() for word in added | lost):
        return False
    if any(map(is_verb, added)) and any(map(is_verb, lost)):
        return may_mean_the_same(*added, *lost)
    return len(set(mine) & set(theirs)) > 1
