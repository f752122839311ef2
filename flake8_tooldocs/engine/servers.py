"""The tools that other files put on a server. Their text says which are worth reading."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from itertools import islice
from pathlib import Path

from flake8_tooldocs.discovery.loading import Load, Registrar, is_test, loads_of
from flake8_tooldocs.engine.declared import DeclaredBy
from flake8_tooldocs.frameworks.shared.registry import FRAMEWORKS
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.model.neighbours import Neighbours
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.project.tree import Workspace
from flake8_tooldocs.prose.renames import OneWordOff
from flake8_tooldocs.prose.spelling import NearMisses
from flake8_tooldocs.source.parsing import readable
from flake8_tooldocs.source.scopes import Scope

# Each starts with fixed text, which `re` finds fastest.
_REGISTERS = (r"ool\(", r"@[\w.]*tool")
_NAMES = (r"def (\w+)\(", r"""name ?= ?["']([\w.-]+)""", r"""ool\(\s*["']([\w.-]+)""")
_MOST_NAMESAKES = 8


class Servers(Neighbours):
    def __init__(self, workspace: Workspace, declared: DeclaredBy) -> None:
        self._workspace = workspace
        self._declared = declared
        self._loads = cache(self._read_loads)

    def namesake(self, tool: Tool) -> Tool | None:
        home, name = Path(tool.at.use.path), whole(tool.name)
        own = self._declared(home)
        if not (name and own and tool.at in own.registrars and _is_always_there(tool)):
            return None
        # A prefix that mounting adds is not written beside the tool.
        written = (name, own.function_names.get(tool.at, ""))
        paths = sorted({path for each in written for path in self._files.get(each, ())} - {home})
        for other in self._tools_named(name, paths):
            if other.at != tool.at and _is_always_there(other):
                mine, theirs = self._loads_of(tool), self._loads_of(other)
                if any(each.goes_with(load) for each in mine for load in theirs):
                    return None if self._removes_tools else other
        return None

    def may_have_tool(self, name: str) -> bool:
        return name in self._files

    def uses_as_data(self, name: str) -> bool:
        workspace = self._workspace
        paths = (path for path in workspace.mentioning(name) if not is_test(path, workspace))
        tops = (readable(path, workspace) for path in islice(paths, limits.RELATED_FILES.most))
        return any(name in top.remembered(_data_names) for top in tops if top)

    def resembling(self, name: str, beside: Tool, *, by_word: bool) -> Iterator[Tool]:
        names = self._one_word_off.all_of(name) if by_word else self._near_misses.all_of(name)
        for meant in islice(names, _MOST_NAMESAKES):
            for other in self._tools_named(meant, self._files[meant]):
                if other.served and len({beside.place.server, other.place.server} - {None}) < 2:
                    yield other

    def members(self, tool: Tool) -> tuple[Position, list[Tool]] | None:
        """Return where a tool's server is made, and all its tools. This reads every file."""
        server = self._server_of(tool)
        return (server, self._members[server]) if server and self._members.get(server) else None

    @cached_property
    def _registering(self) -> list[Path]:
        workspace = self._workspace
        paths = (path for path in workspace.paths if not is_test(path, workspace))
        texts = ((path, workspace.searched_text(path)) for path in paths)
        return [path for path, text in texts if any(re.search(each, text) for each in _REGISTERS)]

    @cached_property
    def _files(self) -> dict[str, list[Path]]:
        """The files in which each name may be that of a tool."""
        found = defaultdict(list)
        for path in self._registering:
            text = self._workspace.searched_text(path)
            for name in {name for pattern in _NAMES for name in re.findall(pattern, text)}:
                found[name].append(path)
        return dict(found)

    @cached_property
    def _near_misses(self) -> NearMisses:
        return NearMisses(sorted(name for name in self._files if name[0] != "_"))

    @cached_property
    def _one_word_off(self) -> OneWordOff:
        return OneWordOff(sorted(name for name in self._files if name[0] != "_"))

    @cached_property
    def _members(self) -> dict[Hashable, list[Tool]]:
        found: dict[Hashable, dict[Hashable, Tool]] = defaultdict(dict)
        for declared in filter(None, map(self._declared, sorted(self._registering))):
            for tool in (each for each in declared.tools if each.role is Role.TOOL):
                found[self._server_of(tool)].setdefault(whole(tool.name) or tool.at, tool)
        return {server: list(tools.values()) for server, tools in found.items()}

    @cached_property
    def _removes_tools(self) -> bool:
        words = {word for framework in FRAMEWORKS.values() for word in framework.removers}
        paths = (path for word in words for path in self._workspace.mentioning(word))
        return not all(is_test(path, self._workspace) for path in paths)

    def _tools_named(self, name: str, paths: list[Path]) -> Iterator[Tool]:
        for declared in filter(None, map(self._declared, paths[:_MOST_NAMESAKES])):
            yield from declared.named.get(name, ())

    def _server_of(self, tool: Tool) -> Position | None:
        if tool.place.server:
            return tool.place.server
        servers = (load.server for load in self._loads_of(tool))
        return min((each for each in servers if isinstance(each, Position)), default=None)

    def _loads_of(self, tool: Tool) -> list[Load]:
        declared = self._declared(Path(tool.at.use.path))
        registrar = declared and declared.registrars.get(tool.at)
        return self._loads(registrar) if registrar else []

    def _read_loads(self, registrar: Registrar) -> list[Load]:
        with suppress(LimitExceeded, RecursionError):
            return loads_of(registrar, self._workspace)
        return []


def _is_always_there(tool: Tool) -> bool:
    return bool(tool.place.groups) and not tool.place.branch


def _data_names(top: Scope) -> set[object]:
    found: set[object] = set()
    for node in ast.walk(top.node):
        match node:
            case ast.Constant(value=str(name)) | ast.Name(id=name, ctx=ast.Store()):
                found.add(name)
            case ast.arg(arg=name) | ast.keyword(arg=str(name)):
                found.add(name)
    return found
