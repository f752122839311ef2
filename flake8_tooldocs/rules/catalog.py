"""Indexes over a file's tools, so that rules which compare them stay linear."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence, Set
from functools import cached_property

from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.prose.spelling import NearMisses

_MOST_COMPARED = 8


class Catalog:
    def __init__(self, tools: Sequence[Tool], other_names: Set[str]) -> None:
        self._tools = [tool for tool in tools if tool.role is Role.TOOL]
        self.other_names = other_names

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(filter(None, (whole(tool.name) for tool in self._tools)))

    @cached_property
    def has_unknown_names(self) -> bool:
        return any(whole(tool.name) is None for tool in self._tools)

    @cached_property
    def near_misses(self) -> NearMisses:
        return NearMisses(sorted(self.names))

    @cached_property
    def parameter_names(self) -> frozenset[str]:
        return frozenset(p.name for tool in self._tools for p in tool.all_parameters)

    def earlier_namesakes(self, tool: Tool) -> Iterator[Tool]:
        """Yield the tools above this one that have its name and are in one of its groups."""
        for group in tool.place.groups:
            yield from _earlier(self._by_name.get((group, whole(tool.name)), ()), tool)

    def earlier_with_description(self, tool: Tool) -> Iterator[Tool]:
        return _earlier(self._by_description.get(_wording(tool), ()), tool)

    @cached_property
    def _by_name(self) -> dict[tuple[Hashable, str | None], list[Tool]]:
        index = defaultdict(list)
        for tool in self._tools:
            for group in tool.place.groups if whole(tool.name) else ():
                index[group, whole(tool.name)].append(tool)
        return index

    @cached_property
    def _by_description(self) -> dict[str, list[Tool]]:
        index = defaultdict(list)
        for tool in self._tools:
            if wording := _wording(tool):
                index[wording].append(tool)
        return index


def _wording(tool: Tool) -> str:
    return " ".join((whole(tool.description) or "").split())


def _earlier(tools: Sequence[Tool], tool: Tool) -> Iterator[Tool]:
    nearest = tools[:_MOST_COMPARED]
    above = (other for other in nearest if (other.at.use, other.at) < (tool.at.use, tool.at))
    return (other for other in above if other.place.coexists_with(tool.place))
