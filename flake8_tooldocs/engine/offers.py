"""Which tools each server, agent and request has. A tool that leaves one is still declared."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from flake8_tooldocs.discovery.definitions import definitions_in, label_of
from flake8_tooldocs.discovery.ledger import Registration
from flake8_tooldocs.discovery.observer import Observer
from flake8_tooldocs.discovery.places import path_to
from flake8_tooldocs.discovery.requests import Sent
from flake8_tooldocs.engine.programs import Programs
from flake8_tooldocs.interpreter.values import (
    Dict,
    List,
    Maybe,
    Mutable,
    Object,
    Opaque,
    Placed,
    Provenance,
    bare,
    options_of,
)
from flake8_tooldocs.model.offer import Default, Offer
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.signatures.arguments import Arguments
from flake8_tooldocs.syntax.nodes import DEFINITIONS, FunctionNode, last_name, nodes_in


def offers_of(tools: Mapping[Registration, Tool], observer: Observer) -> list[Offer]:
    """A place that is run several times is one offer, with all that it was seen to have."""
    merged: dict[Hashable, Offer] = {}
    for each in _Offers(tools, observer).all():
        first = merged.setdefault((each.at, each.name, each.scope), each)
        merged[each.at, each.name, each.scope] = first._replace(
            tools=_highest([*first.tools.items(), *each.tools.items()]),
            doubts=max(first.doubts, each.doubts),
            borrowed=first.borrowed | each.borrowed,
        )
    return sorted(merged.values(), key=lambda each: each.at)


def _highest(ways: Iterable[tuple[Tool, Default]]) -> dict[Tool, Default]:
    found: dict[Tool, Default] = {}
    for tool, default in ways:
        found[tool] = max(default, found.get(tool, default))
    return found


class _Offers:
    def __init__(self, tools: Mapping[Registration, Tool], observer: Observer) -> None:
        self._tools, self._observer, self._ledger = tools, observer, observer.ledger
        holding = {Path(tool.at.path) for tool in tools.values()}
        self._programs = Programs(observer.machine, holding)

    def all(self) -> Iterator[Offer]:
        observer = self._observer
        yield from self._servers()
        for sent in (*observer.requests.sent, *observer.requests.served):
            if sent.kind != "server":
                yield self._of_sent(sent)
        for place, items, is_named in self._lists():
            tools = dict.fromkeys(self._tools_of(self._members(items)), Default.ON)
            if tools or is_named:
                yield Offer(place.at, "list", "", _scope(place), tools, _unknown_items(items))

    def _lists(self) -> Iterator[tuple[Placed, Sequence[Object], bool]]:
        """Yield those that a project may hand to its users, and whether their names say so."""
        observer = self._observer
        yield from ((each, each.items, True) for each in observer.named_lists)
        for frame in observer.machine.modules.values():
            for name, stored in frame.slots.items():
                if type(listed := bare(stored)) is List and listed.module is frame.module:
                    yield listed, listed.items, "tool" in str(name).lower()
        for function in observer.functions:
            if isinstance(function.node, FunctionNode) and "tool" in function.node.name:
                match function.node.body[-1]:
                    case ast.Return(ast.List(elts) | ast.Tuple(elts)):
                        names = (each.id for each in elts if isinstance(each, ast.Name))
                        yield function, list(map(function.closure.find, names)), True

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
                tools = _highest(self._defaults(members, made))
                yield Offer(at, "server", outer.name, _scope(outer.made), tools, doubts)

    def _defaults(
        self, members: Sequence[Registration], server: Hashable
    ) -> Iterator[tuple[Tool, Default]]:
        """A setting that all need is the server's, and they come with it."""
        needs = {each: each.needed_settings - self._observer.machine.required for each in members}
        shared = frozenset.intersection(*needs.values()) if needs else frozenset()
        for made in filter(self._tools.__contains__, members):
            if needs[made] - shared or not self._is_enabled(made, server):
                yield self._tools[made], Default.OFF
            elif shared:
                yield self._tools[made], Default.AS_ALL
            else:
                yield self._tools[made], Default.UNDECIDED if made.is_undecided else Default.ON

    def _is_enabled(self, made: Registration, server: Hashable) -> bool:
        """Apply FastMCP's `enabled=`, `exclude_tags=`, `enable()` and `disable()`."""
        given, tool = made.declaration.arguments, self._tools.get(made)
        names: set[object] = {tool and whole(tool.name)}
        marks = {"names": names, "tags": _strings(given, "tags")}
        excluded = _strings(Arguments.of_object(server), "exclude_tags")
        is_enabled = given.value("enabled") is not False and marks["tags"].isdisjoint(excluded)
        for holder in (*made.holders, server):
            for method, chosen in self._observer.servers.switches.get(holder, ()):
                if any(own & _strings(chosen, key) for key, own in marks.items()):
                    is_enabled = method == "enable"
        return is_enabled

    def _of_sent(self, sent: Sent) -> Offer:
        listed = sent.listed.value if sent.listed else None
        # A list is read as it ends up, since an agent's may grow after it is made.
        items = listed.items if isinstance(listed, List) else [listed]
        optional = _highest(
            (tool, Default.OFF if each.unless else Default.UNDECIDED)
            for each in items
            if type(each) is Maybe
            for tool in self._tools_of(self._members([each]))
        )
        members = [*sent.members, *self._members(items)]
        members += self._loaded(self._ledger.by_holder.get(sent.holder, ()), sent.site)
        scope, kind = _scope(sent.site), sent.kind
        if kind == "list":
            members, kind = self._loaded(members, sent.site), "listing"
        elif type(listed) is List and not _is_beside(listed, sent.site):
            scope += f" with {_scope(listed)}"  # A helper may send several callers' lists.
        named = getattr(sent.site, "keywords", {}).get("name")
        name = getattr(named.value, "value", "") if named else ""
        doubts = _unknown_items(items) + (not sent.is_closed)
        others = (e for e in items if not self._tools_of(self._members([e])))
        borrowed = set(filter(None, map(_borrowed_name, map(bare, others))))
        tools = {tool: optional.get(tool, Default.ON) for tool in self._tools_of(members)}
        return Offer(sent.site.at, kind, str(name), scope, tools, doubts, borrowed)

    def _members(self, items: Iterable[Object]) -> list[Registration]:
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
            return (
                origin in loaded and written in loaded and not (is_global and self._is_idle(made))
            )

        return list(filter(is_loaded, members))

    def _is_idle(self, made: Registration) -> bool:
        """Tell whether it is made by a function that nothing calls, and that starts no server."""
        entry = getattr(made.branch[0], "node", None)
        if not isinstance(entry, FunctionNode) or entry.decorator_list or not made.holders:
            return False
        starts = any(last_name(node).startswith("run") for node in nodes_in(entry))
        return not (starts or entry.name.startswith("__") or self._programs.is_used(entry.name))

    def _tools_of(self, members: Iterable[Registration]) -> list[Tool]:
        return list(dict.fromkeys(filter(None, map(self._tools.get, members))))


def _borrowed_name(value: Object) -> str:
    if isinstance(value, Opaque):
        is_borrowed = value.origin in (Provenance.LIBRARY, Provenance.OTHER_TOOLS)
        return last_name(value.cause.node) if is_borrowed else ""
    if type(value) is Dict:
        kind = getattr(bare(value.slots.get("type")), "value", "function")
        return "" if kind in ("function", "custom") else str(kind)
    return str(getattr(value, "dotted", "")).rpartition(".")[2]


def _strings(given: Arguments, keyword: str) -> set[object]:
    listed = getattr(given.given(keyword), "value", None)
    items = map(bare, listed.items) if isinstance(listed, List) else ()
    return {each.value for each in items if isinstance(each, Text)}


def _unknown_items(items: Sequence[Object]) -> int:
    return sum(isinstance(bare(each), Opaque) for each in items)


def _is_beside(listed: Placed, site: Placed) -> bool:
    homes = [
        [node for node in path_to(each.module, each.at) if isinstance(node, DEFINITIONS)]
        for each in (listed, site)
    ]
    return listed.module is site.module and homes[0] == homes[1] or not homes[0]


def _scope(place: Placed) -> str:
    nodes = path_to(place.module, place.at)
    outer = nodes[: nodes.index(place.node) + 1] if place.node in nodes else nodes
    innermost = [node for node in outer[-1:] if isinstance(node, DEFINITIONS)]
    labels = map(label_of, outer, [*outer[1:], *innermost])
    return ".".join(filter(None, labels))
