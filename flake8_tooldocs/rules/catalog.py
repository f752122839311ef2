"""Indexes over a file's tools, so that rules which compare them stay linear."""

from __future__ import annotations

from collections import ChainMap, defaultdict
from collections.abc import Container, Hashable, Iterator, Sequence, Set
from functools import cached_property
from itertools import islice
from weakref import WeakKeyDictionary

from flake8_tooldocs.model.neighbours import Neighbours
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.request import by_group
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.model.tool import Parameter, Role, Tool
from flake8_tooldocs.prose.renames import OneWordOff
from flake8_tooldocs.prose.rivals import Rivals
from flake8_tooldocs.prose.spelling import NearMisses

_MOST_COMPARED = 8


class _Group:
    """Tools that are offered together."""

    def __init__(self, tools: Sequence[Tool]) -> None:
        self._tools = tools  # While this holds the list, no other can take its `id`.
        self.by_name = {name: tool for tool in tools if (name := whole(tool.name))}
        self.order = tuple(self.by_name)

    @cached_property
    def _rivals(self) -> Rivals:
        return Rivals({name: _known_prose(tool) for name, tool in self.by_name.items()})

    def rivals_of(self, tool: Tool) -> Iterator[Tool]:
        names = self._rivals.of(whole(tool.name) or "", _known_prose(tool))
        return map(self.by_name.__getitem__, islice(names, _MOST_COMPARED))


# A server's tools are indexed once, however many files they are in.
_GROUPS_BY_ID: WeakKeyDictionary[Neighbours, dict[int, _Group]] = WeakKeyDictionary()


class Catalog:
    def __init__(
        self, tools: Sequence[Tool], other_names: Set[str], neighbours: Neighbours = Neighbours()
    ) -> None:
        self.tools = [tool for tool in tools if tool.role is Role.TOOL]
        self.other_names = other_names
        self.neighbours = neighbours

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(filter(None, (whole(tool.name) for tool in self.tools)))

    @cached_property
    def has_unknown_names(self) -> bool:
        return any(whole(tool.name) is None for tool in self.tools)

    @cached_property
    def near_misses(self) -> NearMisses:
        return NearMisses(sorted(self.names))

    @cached_property
    def one_word_off(self) -> OneWordOff:
        return OneWordOff(sorted(self.names))

    @cached_property
    def _parameters(self) -> list[Parameter]:
        """This is costly, so a rule asks for names and choices last."""
        tools = (each for t in self.tools for each in (t.unabridged() if t.unabridged else [t]))
        return [parameter for tool in tools for parameter in tool.all_parameters]

    @cached_property
    def choices(self) -> frozenset[str]:
        listed = (parameter.schema.choices() or () for parameter in self._parameters)
        return frozenset(each for choices in listed for each in choices if isinstance(each, str))

    @cached_property
    def parameter_names(self) -> frozenset[str]:
        return frozenset(parameter.name for parameter in self._parameters)

    def meant_by(self, name: str) -> str | None:
        """Return the tool whose name is one letter or one word away."""
        return self.near_misses.of(name) or next(self.one_word_off.all_of(name), None)

    def rival_of(self, tool: Tool) -> Tool | None:
        """Return a tool that is offered beside this one, and that a model could take for it."""
        rivals = (rival for group in self._groups_of(tool) for rival in group.rivals_of(tool))
        others = (rival for rival in rivals if not _is_alias(rival, tool))
        return next((rival for rival in others if not rival.place.excludes(tool.place)), None)

    def names_near(self, tool: Tool) -> Container[str]:
        """Return the names of the tools in this file, and of those beside this one in any other."""
        return ChainMap(self._all.by_name, *(group.by_name for group in self._groups_of(tool)))

    def earlier_namesakes(self, tool: Tool) -> Iterator[Tool]:
        """Yield the tools above this one that have its name and are in one of its groups."""
        for group in tool.place.groups:
            yield from _earlier(self._by_name.get((group, whole(tool.name)), ()), tool)

    def earlier_with_description(self, tool: Tool) -> Iterator[Tool]:
        return _earlier(self._by_description.get(_wording(tool), ()), tool)

    def described_with(self, tool: Tool) -> Sequence[Tool]:
        """Return the tools, with this one, whose description is the same and is edited there."""
        return self._by_source.get((_wording(tool), _source(tool)), [tool])

    def _groups_of(self, tool: Tool) -> list[_Group]:
        if not (beside := self.neighbours.beside(tool)):
            groups = (self._groups.get(key, _Group(())) for key in tool.place.groups or [None])
            return sorted(groups, key=lambda group: group.order)
        known = _GROUPS_BY_ID.setdefault(self.neighbours, {})
        if id(beside) not in known:
            known[id(beside)] = _Group(beside)
        return [known[id(beside)]]

    @cached_property
    def _all(self) -> _Group:
        return _Group(self.tools)

    @cached_property
    def _groups(self) -> dict[Hashable, _Group]:
        # Those that no server or list is seen to hold are taken to be offered together.
        members = {None: [t for t in self.tools if not t.place.groups], **by_group(self.tools)}
        return {key: _Group(tools) for key, tools in members.items()}

    @cached_property
    def _by_name(self) -> dict[tuple[Hashable, str | None], list[Tool]]:
        index = defaultdict(list)
        for tool in self.tools:
            for group in tool.place.groups if whole(tool.name) else ():
                index[group, whole(tool.name)].append(tool)
        return index

    @cached_property
    def _by_description(self) -> dict[str, list[Tool]]:
        index = defaultdict(list)
        for tool in self.tools:
            if wording := _wording(tool):
                index[wording].append(tool)
        return index

    @cached_property
    def _by_source(self) -> dict[tuple[str, Position], list[Tool]]:
        index = defaultdict(list)
        for tool in self.tools:
            index[_wording(tool), _source(tool)].append(tool)
        return index


def _is_alias(one: Tool, other: Tool) -> bool:
    """One function under two names has one docstring, in which no sentence can tell them apart."""
    return one.docstring is not None and one.at == other.at and _wording(one) == _wording(other)


def _known_prose(tool: Tool) -> str:
    return tool.prose.value if isinstance(tool.prose, Text) else ""


def _wording(tool: Tool) -> str:
    text = whole(tool.description) if tool.description_doubt is None else None
    return " ".join((text or "").split())


def _earlier(tools: Sequence[Tool], tool: Tool) -> Iterator[Tool]:
    nearest = tools[:_MOST_COMPARED]
    above = (other for other in nearest if (other.at.use, other.at) < (tool.at.use, tool.at))
    return (other for other in above if other.place.coexists_with(tool.place))


def _source(tool: Tool) -> Position:
    return tool.description.at if isinstance(tool.description, Text) else tool.at
