"""What rules may ask about the tools of a project's other files."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import islice

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.discovery.definitions import WrittenList
from flake8_tooldocs.discovery.observer import Observer
from flake8_tooldocs.frameworks.shared.requests import prompts_of
from flake8_tooldocs.interpreter.values import List
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.model.neighbours import Neighbours
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.request import Toolset, by_group
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.project.tree import is_test
from flake8_tooldocs.prose.renames import OneWordOff
from flake8_tooldocs.prose.spelling import NearMisses
from flake8_tooldocs.syntax.module import Module
from flake8_tooldocs.syntax.nodes import nodes_in
from flake8_tooldocs.syntax.parsing import readable

_MOST_NAMESAKES = 8


class ProjectTools(Neighbours):
    def __init__(self, tools: Sequence[Tool], observer: Observer) -> None:
        self._tools = [tool for tool in tools if tool.role is Role.TOOL]
        self._observer = observer
        self._workspace = observer.machine.workspace
        self._groups = by_group(self._tools)
        self._named: dict[str, list[Tool]] = defaultdict(list)
        for tool in self._tools:
            self._named[whole(tool.name) or ""].append(tool)
        self._data_names = cache(_data_names)

    def beside(self, tool: Tool) -> Sequence[Tool]:
        groups = (self._groups.get(group, []) for group in tool.place.groups)
        return max(groups, key=lambda tools: (len(tools), min(t.at for t in tools[:1])), default=())

    def namesake(self, tool: Tool) -> Tool | None:
        for other in self._named.get(whole(tool.name) or "?", ())[:_MOST_NAMESAKES]:
            shared = other.place.groups & tool.place.groups
            is_listed = any(isinstance(group, List) for group in shared)
            if shared and other.at.use.path != tool.at.use.path and other.at != tool.at:
                if is_listed or other.place.coexists_with(tool.place):
                    return other
        return None

    def is_system_prompt(self, text: Text) -> bool:
        return text.at in self._prompts

    @cached_property
    def _prompts(self) -> set[Position]:
        found: set[Position] = set()
        for sent in (each for each in self._observer.requests.sent if each.kind != "server"):
            with suppress(LimitExceeded, RecursionError):
                found.update(text.at for text in prompts_of(sent.table()))
        return found

    def may_have_tool(self, name: str) -> bool:
        return name in self._named

    def uses_as_data(self, name: str) -> bool:
        workspace = self._workspace
        paths = (path for path in workspace.mentioning(name) if not is_test(path, workspace))
        modules = (readable(path, workspace) for path in paths)
        return any(name in self._data_names(module) for module in modules if module)

    def resembling(self, name: str, beside: Tool, *, by_word: bool) -> Iterator[Tool]:
        names = self._one_word_off.all_of(name) if by_word else self._near_misses.all_of(name)
        for other in (
            tool for meant in islice(names, _MOST_NAMESAKES) for tool in self._named[meant]
        ):
            is_elsewhere = len({beside.place.server, other.place.server} - {None}) > 1
            if (other.served and not is_elsewhere) or other.place.groups & beside.place.groups:
                yield other

    def toolsets(self, settings: Settings) -> Iterator[Toolset]:
        """Yield each server's tools, and each list that is written out and was not seen sent."""
        for group, tools in self._groups.items():
            if isinstance(group, WrittenList):
                yield Toolset(group.module.position_of(group.node), "list", tools)
            elif "TD912".startswith(settings.opted_in) and group in self._observer.servers.made:
                yield Toolset(self._observer.servers.made[group].made.at, "server", tools)

    @cached_property
    def _near_misses(self) -> NearMisses:
        return NearMisses(sorted(filter(None, self._named)))

    @cached_property
    def _one_word_off(self) -> OneWordOff:
        return OneWordOff(sorted(filter(None, self._named)))


def _data_names(module: Module) -> set[object]:
    found: set[object] = set()
    for node in nodes_in(module.tree):
        match node:
            case ast.Constant(value=str(name)) | ast.Name(id=name, ctx=ast.Store()):
                found.add(name)
            case ast.arg(arg=name) | ast.keyword(arg=str(name)):
                found.add(name)
    return found
