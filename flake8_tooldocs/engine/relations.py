"""What surrounds a module's tools: their handlers, servers, lists and requests."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.discovery.handlers import handlers_of
from flake8_tooldocs.discovery.origins import loaded_from_file
from flake8_tooldocs.discovery.requests import Server, is_fixed, request_at, server_at
from flake8_tooldocs.discovery.vocabulary import LIBRARIES
from flake8_tooldocs.engine.declared import Declared, DeclaredBy
from flake8_tooldocs.engine.offers import offer_of
from flake8_tooldocs.engine.remains import raw_strings_of_source
from flake8_tooldocs.engine.servers import Servers
from flake8_tooldocs.frameworks.shared.requests import read_request
from flake8_tooldocs.model.contents import Contents
from flake8_tooldocs.model.finding import Blindness, Unseen
from flake8_tooldocs.model.guidance import server_instructions
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.model.position import top_of
from flake8_tooldocs.model.request import Toolset, by_group
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.model.tool import Place, Tool
from flake8_tooldocs.project.tree import Workspace
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.project import SourceProject
from flake8_tooldocs.source.scopes import Scope
from flake8_tooldocs.source.sites import Site, all_sites
from flake8_tooldocs.source.values import evaluate


class Relations:
    def __init__(self, workspace: Workspace, settings: Settings, declared: DeclaredBy) -> None:
        self._workspace = workspace
        self._declared = declared
        self._servers = Servers(workspace, declared)
        self._counts_servers = "TD912".startswith(settings.opted_in)

    def complete(self, top: Scope, own: Declared) -> Contents:
        read = own.contents
        contents = replace(read, neighbours=self._servers, requests=[], toolsets=[])
        contents.guidance, contents.failures = [*read.guidance], [*read.failures]
        contents.unseen = [*read.unseen]
        module = Expr(top.node, top, SourceProject(top, self._workspace, LIBRARIES))
        with contents.containing(top_of(top.module.name), "this file"):
            servers = []
            for site in all_sites(top):
                module.project.lookups = 0
                # Any call may be a request, so one that is past a limit is no failure.
                with suppress(LimitExceeded, RecursionError):
                    if server := server_at(site, module):
                        servers.append(server)
                        _read_instructions(server, contents)
                    else:
                        self._read_request(site, module, own, contents)
            contents.tools = _with_handlers(own, module)
            if len(named := [each for each in servers if each.name]) == 1:
                contents.tools = [
                    [_on_server(t, named[0]) for t in each] for each in contents.tools
                ]
            contents.toolsets += self._toolsets(own, top)
        return contents

    def _read_request(self, site: Site, module: Expr, own: Declared, contents: Contents) -> None:
        if not (sent := request_at(site, module)):
            return
        if loading := sent.listed and loaded_from_file(sent.listed):
            contents.unseen.append(Unseen(loading.at.use, Blindness.LOADED, ""))
        offer = offer_of(sent, module, own, self._declared)
        contents.requests += filter(None, [read_request(sent.given, offer)])
        if offer and sent.listed and is_fixed(sent.listed):
            # A list that holds them all is judged where it is written.
            if not frozenset.intersection(*(tool.place.groups for tool in offer.tools)):
                contents.toolsets.append(offer)

    def _toolsets(self, own: Declared, top: Scope) -> Iterator[Toolset]:
        for tool in own.tools:
            if self._counts_servers and (found := self._servers.members(tool)):
                if found[1][-1] is tool:  # So that one of a server's files speaks for it.
                    is_here = found[0].path == top.module.name
                    at = replace(found[0], used_at=None if is_here else tool.at.use)
                    yield Toolset(at, "server", found[1])
        for group, tools in by_group(own.tools).items():
            if isinstance(group, (ast.List, ast.Tuple)) and all(
                t.at.used_at is None for t in tools
            ):
                yield Toolset(top.module.position_of(group), "list", tools)


def _read_instructions(server: Server, contents: Contents) -> None:
    if written := server.instructions:
        with contents.containing(
            server.at, "the server's instructions", raw_strings_of_source([written])
        ):
            if isinstance(text := evaluate(written), Text):
                guidance = server_instructions(text, server.at, server.name)
                contents.guidance.append(replace(guidance, place=Place(server=server.at)))


def _with_handlers(own: Declared, module: Expr) -> list[Sequence[Tool]]:
    """Pair each hand-written schema with the code that serves it."""
    apart = (tool for tool in own.tools if tool.at in own.handwritten and tool.parameters)
    scopes = {
        name: own.handwritten[tool.at]
        for tool in apart
        if (name := whole(tool.name)) and len(own.named[name]) == 1 and not tool.handler
    }
    handlers = handlers_of(scopes, module) if scopes else {}
    return [
        (
            [replace(t, handler=found) for t in each]
            if (found := handlers.get(whole(each[0].name) or ""))
            else each
        )
        for each in own.contents.tools
    ]


def _on_server(tool: Tool, server: Server) -> Tool:
    """A low-level server is not told of its tools, so those in its module are taken for them."""
    if not tool.served or tool.served.server or tool.place.server:
        return tool
    return replace(tool, served=tool.served._replace(server=server.name))
