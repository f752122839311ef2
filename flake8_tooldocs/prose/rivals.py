"""Tools that a model could take for one another: they do the same to the same thing."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import takewhile

from flake8_tooldocs.prose.sentences import split_sentences
from flake8_tooldocs.prose.spelling import words_of

_LONGEST_TEXT = 200
_SYNONYMS = (
    "get read fetch show describe view retrieve return",
    "list",
    "search query browse find lookup",
    "create",
    "add insert append",  # To something that is there already.
    "update edit modify change patch set",
    "delete remove drop destroy purge erase",
    "run execute trigger",
    "send post",
)
_ACTIONS = {verb: verbs.split()[0] for verbs in _SYNONYMS for verb in verbs.split()}
# Before a plural, all of these say which things there are. `read_files` gives what is in them.
_LISTING = frozenset("list search browse get fetch show find lookup retrieve return".split())
_PREPOSITIONS = frozenset("by for from in of on to with".split())
_EMPTY = frozenset("a an the tool".split())
_DETAILS = frozenset("detail details info information data".split())


class Rivals:
    """Rivals' names, or their summaries, differ by no more than a synonym.

    A qualifier or a plural already tells a model how two tools differ.
    """

    def __init__(self, descriptions: Mapping[str, str]) -> None:
        self._index: dict[Hashable, list[str]] = defaultdict(list)
        self._summaries: dict[Hashable, list[str]] = defaultdict(list)
        for name in sorted(descriptions):
            self._summaries[_summary(descriptions[name])].append(name)
            for key in _keys(name):
                self._index[key].append(name)

    def of(self, name: str, description: str) -> Iterator[str]:
        """Yield a tool's rivals, the likeliest first."""
        found = [self._index.get(key, []) for key in _keys(name)]
        # A summary that many tools share is a template, and their names tell them apart.
        if (summary := _summary(description)) and len(self._summaries.get(summary, ())) < 3:
            alike = self._summaries.get(summary, [])
            found.append(
                [other for other in alike if len({_scope(name), _scope(other)} - {""}) < 2]
            )
        return (other for names in found for other in names if other != name)


def _keys(name: str) -> Iterator[Hashable]:
    words = words_of(name[:_LONGEST_TEXT])
    verb = next((word for word in words if word in _ACTIONS), "")
    if verb and (rest := [word for word in words if word != verb and word not in _EMPTY]):
        if words[-1] != "get":  # `orders_get` gives one of them.
            yield _deed(verb, rest)
        yield _ACTIONS[verb], *rest
        # `get_file_info` may be `get_file` under another name, but is not `read_file`.
        yield verb, tuple(word for word in rest if word not in _DETAILS)


def _scope(name: str) -> str:
    """Return the product that a name starts with, such as "jira" in `jira_get_user`."""
    first, *rest = words_of(name[:_LONGEST_TEXT]) or [""]
    return first if first not in _ACTIONS and not _ACTIONS.keys().isdisjoint(rest) else ""


def _summary(description: str) -> tuple[str, ...]:
    first, *rest = words_of("".join(split_sentences(description[:_LONGEST_TEXT])[:1])) or [""]
    forms = (first, first.removesuffix("s"), first.removesuffix("es"))
    verb = next((form for form in forms if form in _ACTIONS), "")
    rest = [word for word in rest if word not in _EMPTY]
    return _deed(verb, rest) if verb and rest else ()


def _deed(verb: str, rest: Sequence[str]) -> tuple[str, ...]:
    """Return the action and then the other words in order, so that an inverse has other ones."""
    named = [word for word in rest if word != "all"]  # A listing gives all of them anyway.
    thing = "".join(list(takewhile(lambda word: word not in _PREPOSITIONS, named))[-1:])
    is_plural = thing.endswith("s") and not thing.endswith(("ss", "us", "is", "dns", "details"))
    return ("list", *named) if is_plural and verb in _LISTING else (_ACTIONS[verb], *rest)
