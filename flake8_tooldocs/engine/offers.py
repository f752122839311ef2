"""Which tools each server, agent and request has. A tool that leaves one is still declared."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from pathlib import Path

from flake8_tooldocs.discovery.definitions import definitions_in, label_of
from flake8_tooldocs.discovery.ledger import Registration
from flake8_tooldocs.discovery.observer import Observer
from flake8_tooldocs.discovery.places import path_to
from flake8_tooldocs.discovery.requests import Sent
from flake8_tooldocs.interpreter.values import List, Mutable, Opaque, Placed, bare, options_of
from flake8_tooldocs.model.offer import Offer
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.project.programs import Programs
from flake8_tooldocs.syntax.nodes import DEFINITIONS, FunctionNode


def offers_of(tools: Mapping[Registration, Tool], observer: Observer) -> list[Offer]:
    """A place that is run several times is one offer, with all that it was seen to have."""
    merged: dict[Hashable, Offer] = {}
    for each in _Offers(tools, observer).all():
        first = merged.setdefault((each.at, each.name, each.scope), each)
        merged[each.at, each.name, each.scope] = first._replace(
            tools=list(dict.fromkeys([*first.tools, *each.tools])),
            doubts=max(first.doubts, each.doubts),
        )
    return sorted(merged.values(), key=lambda each: each.at)


class _Offers:
    def __init__(self, tools: Mapping[Registration, Tool], observer: Observer) -> None:
        self._tools, self._observer, self._ledger = tools, observer, observer.ledger
        holding = {Path(tool.at.path) for tool in tools.values()}
        self._programs = Programs(observer.machine.workspace, holding)

    def all(self) -> Iterator[Offer]:
        observer = self._observer
        yield from self._servers()
        for sent in (*observer.requests.sent, *observer.requests.served):
            if sent.kind != "server":
                yield self._of_sent(sent)
        for listed in observer.named_lists:
            tools = self._tools_of(self._members(listed))
            yield Offer(listed.at, "list", "", _scope(listed), tools, _unknown_items(listed))

    def _servers(self) -> Iterator[Offer]:
        """One that is mounted offers its tools through the outermost."""
        servers = self._observer.servers
        held: dict[Hashable, list[Registration]] = defaultdict(list)
        given = {each.site.at: each.members for each in self._observer.requests.sent}
        for server in servers.made.values():
            own = [*self._ledger.by_holder.get(server.made, ()), *given.get(server.made.at, ())]
            for outermost in servers.outermost(server.made):
                held[outermost] += self._loaded(own, server.made)
        for made, members in held.items():
            if outer := servers.made.get(made):
                at, home = outer.made.at, outer.made.module.path
                by_name = self._programs.importing_by_name(self._programs.loaded_with(home))
                doubts = servers.escapes[made] + len(by_name)
                tools = self._tools_of(members)
                yield Offer(at, "server", outer.name, _scope(outer.made), tools, doubts)

    def _of_sent(self, sent: Sent) -> Offer:
        listed = sent.listed.value if sent.listed else None
        members = [*sent.members, *self._members(listed)]
        members += self._loaded(self._ledger.by_holder.get(sent.holder, ()), sent.site)
        scope, kind = _scope(sent.site), sent.kind
        if kind == "list":
            members, kind = self._loaded(members, sent.site), "listing"
        elif type(listed) is List and not _is_beside(listed, sent.site):
            scope += f" with {_scope(listed)}"  # A helper may send several callers' lists.
        named = getattr(sent.site, "keywords", {}).get("name")
        name = getattr(named.value, "value", "") if named else ""
        doubts = _unknown_items(listed) + (not sent.is_closed)
        return Offer(sent.site.at, kind, str(name), scope, self._tools_of(members), doubts)

    def _members(self, listed: object) -> list[Registration]:
        """Read a list as it ends up, since an agent's may grow after it is made."""
        items = listed.items if isinstance(listed, List) else ()
        values = (
            v for item in items for o in options_of(bare(item)) for v, *_ in definitions_in(o)
        )
        found = (self._ledger.by_object.get(each) for each in values if isinstance(each, Mutable))
        return list(filter(None, found))

    def _loaded(self, members: Iterable[Registration], holder: Placed) -> list[Registration]:
        """Leave out those whose module no program imports along with their holder."""
        is_global = not any(isinstance(n, FunctionNode) for n in path_to(holder.module, holder.at))

        def is_loaded(made: Registration) -> bool:
            loaded = self._programs.loaded_with(holder.module.path)
            origin = (*made.calls, made.declaration.site)[0].module.path
            written = (made.declaration.function.definition or made.declaration.site).module.path
            if origin not in loaded and not is_global and made.holders:
                return True  # It calls the function that makes the holder.
            return origin in loaded and written in loaded

        return list(filter(is_loaded, members))

    def _tools_of(self, members: Iterable[Registration]) -> list[Tool]:
        return list(dict.fromkeys(filter(None, map(self._tools.get, members))))


def _unknown_items(listed: object) -> int:
    items = map(bare, listed.items) if isinstance(listed, List) else [listed]
    return sum(isinstance(each, Opaque) for each in items)


def _is_beside(listed: Placed, site: Placed) -> bool:
    homes = [
        [node for node in path_to(each.module, each.at) if isinstance(node, DEFINITIONS)]
        for each in (listed, site)
    ]
    return listed.module is site.module and homes[0] == homes[1] or not homes[0]


def _scope(place: Placed) -> str:
    nodes = path_to(place.module, place.at)
    outer = nodes[: nodes.index(place.node) + 1] if place.node in nodes else nodes
    labels = map(
        label_of, outer, [*outer[1:], *(n for n in outer[-1:] if isinstance(n, DEFINITIONS))]
    )
    return ".".join(filter(None, labels))
