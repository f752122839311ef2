"""Tools that a model could take for one another: they do the same to the same kind of thing."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from itertools import takewhile

from flake8_tooldocs.prose.sentences import split_sentences
from flake8_tooldocs.prose.spelling import words_of

_LONGEST_TEXT = 200
_SYNONYMS = (
    "get list search find read fetch query show describe view lookup retrieve return browse load",
    "create add insert append",
    "update edit modify change patch replace set",
    "delete remove drop destroy purge erase",
    "run execute trigger",
    "send post",
)
_ACTIONS = {verb: verbs.split()[0] for verbs in _SYNONYMS for verb in verbs.split()}
_FINDING_MANY = frozenset("list search query browse".split())
_PREPOSITIONS = frozenset("by for from in of on to with".split())
_EMPTY = frozenset("a an the all tool detail details info information data".split())
_VARIANTS = frozenset("advanced batch bulk latest".split())


class Rivals:
    """Rivals have one summary, or names that differ by a synonym, a plural or one qualifier."""

    def __init__(self, descriptions: Mapping[str, str]) -> None:
        self._index: dict[Hashable, list[str]] = defaultdict(list)
        self._summaries: dict[Hashable, list[str]] = defaultdict(list)
        for name in sorted(descriptions):
            self._summaries[_summary(descriptions[name])].append(name)
            for own, _ in _links(name):
                self._index[own].append(name)

    def of(self, name: str, description: str) -> Iterator[str]:
        """Yield a tool's rivals, the likeliest first."""
        found = [self._index.get(sought, []) for _, sought in _links(name)]
        # A summary that many tools share is a template, and their names tell them apart.
        if (summary := _summary(description)) and len(self._summaries.get(summary, ())) < 3:
            found.append(self._summaries.get(summary, []))
        return (other for names in found for other in names if other != name)


def _links(name: str) -> Iterator[tuple[Hashable, Hashable]]:
    """Yield the keys that a name is filed under, each with the key of its rivals."""
    words = words_of(name[:_LONGEST_TEXT])
    if not (verb := next((word for word in words if word in _ACTIONS), "".join(words[:1]))):
        return
    rest = [word for word in words if word != verb and word not in _EMPTY]
    # In `list_open_orders_by_day`, the thing is "orders". "open" and "by day" qualify it.
    head = list(takewhile(lambda word: word not in _PREPOSITIONS, rest))
    if not (thing := next((word for word in reversed(head) if not _is_modifier(word)), "")):
        return
    qualifiers = frozenset([*head, " ".join(rest[len(head) :])]) - {thing, ""}
    # `get_order` takes the number that `list_orders` finds, so it is the next step and no rival.
    is_many = verb in _FINDING_MANY or _singular(thing) != thing
    synonym = _ACTIONS.get(verb, verb), _singular(thing), is_many, qualifiers
    yield synonym, synonym
    in_any_number = tuple(_singular(word) for word in words if word not in _VARIANTS)
    yield in_any_number, in_any_number
    for each in sorted(qualifiers):
        wider = verb, thing, qualifiers - {each}
        yield ("narrower", wider), ("plain", wider)
    yield ("plain", (verb, thing, qualifiers)), ("narrower", (verb, thing, qualifiers))


def _is_modifier(word: str) -> bool:
    return word in _VARIANTS or word[-1].isdigit() or (word.endswith("ed") and len(word) > 5)


def _summary(description: str) -> tuple[str, ...]:
    """Return the first sentence's words in order, so that an inverse has other ones."""
    verb, *rest = words_of("".join(split_sentences(description[:_LONGEST_TEXT])[:1])) or [""]
    action, rest = _ACTIONS.get(_singular(verb)), [word for word in rest if word not in _EMPTY]
    return (action, *rest) if action and rest else ()


def _singular(word: str) -> str:
    if word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("ches", "shes", "sses", "xes")):
        return word[:-2]
    return word if word.endswith(("ss", "us")) else word.removesuffix("s")
