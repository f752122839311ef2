"""From a survey of a project to what each of its files declares."""

from __future__ import annotations

import ast
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from flake8_tooldocs.discovery.converters import rebuilt_parts, sought_types
from flake8_tooldocs.discovery.definitions import WrittenList
from flake8_tooldocs.discovery.handlers import handlers_of
from flake8_tooldocs.discovery.ledger import Registration
from flake8_tooldocs.discovery.observer import Observer
from flake8_tooldocs.discovery.places import definition_position, used_at
from flake8_tooldocs.discovery.requests import Sent
from flake8_tooldocs.discovery.tool_objects import as_edited
from flake8_tooldocs.engine.blindness import unread_tools, unseen_registrations
from flake8_tooldocs.engine.identity import Found, distinct
from flake8_tooldocs.engine.project_tools import ProjectTools
from flake8_tooldocs.engine.unused import in_use
from flake8_tooldocs.frameworks.handwritten import HANDWRITTEN, USUAL_KEYS
from flake8_tooldocs.frameworks.shared.registry import Syntax
from flake8_tooldocs.frameworks.shared.requests import Delivery, as_delivered, read_request
from flake8_tooldocs.frameworks.shared.schema_tools import redescribed
from flake8_tooldocs.interpreter.data import data_of, raw_strings_in
from flake8_tooldocs.interpreter.values import Dict, List, Opaque, Placed
from flake8_tooldocs.model.contents import Contents
from flake8_tooldocs.model.guidance import server_instructions
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.model.metaschema import TYPES
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.request import Toolset
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.model.tool import Place, Role, Tool, Written
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.model.vendors import OPENAI, Vendor


class Declarations:
    """A tool belongs to the file that registers it, wherever its text is."""

    def __init__(
        self, observer: Observer, is_checked: Callable[[Path], bool], abridged: Set[Registration]
    ) -> None:
        self._observer, self._ledger, self._abridged = observer, observer.ledger, abridged
        self._files: dict[str, Contents] = defaultdict(Contents)
        for made in self._ledger.registrations:
            made.other_uses.clear()  # An edit may have moved them since they were last found.
        self._found = distinct(in_use(list(self._read_all(is_checked)), observer))
        self._unique = list({id(each): each for each in self._found.values()}.values())
        self._merged: dict[int, list[Registration]] = defaultdict(list)
        for made, found in self._found.items():
            self._merged[id(found)].append(made)
        self._tools = {id(each): self._finished(each) for each in self._unique}
        self._add_tools()
        for sent in {
            (each.site.node, *map(self._key, each.members)): each for each in observer.requests.sent
        }.values():
            self._add_request(sent)
        self._add_instructions()
        kept = (each._replace(tools=self._tools[id(each)]) for each in self._unique)
        for unseen in unseen_registrations(list(self._found), observer):
            self._files[unseen.at.use.path].unseen.append(unseen)
        for unseen in unread_tools(kept, observer):
            self._files[unseen.at.use.path].unseen.append(unseen)
        failed = self._ledger.failed
        for failure, stand_in in dict(zip(failed.failures, failed.stand_ins)).items():
            self._files[failure.at.use.path].failures.append(failure)
            self._files[failure.at.use.path].stand_ins.append(stand_in)
        neighbours = ProjectTools([tools[0] for tools in self._tools.values()], observer)
        for name, contents in self._files.items():
            frame = observer.machine.modules.get(Path(name))
            contents.neighbours, contents.names = neighbours, set(
                map(str, frame.slots if frame else ())
            )
        for toolset in neighbours.toolsets(self._ledger.settings):
            self._files[toolset.at.use.path].toolsets.append(toolset)
        if self._ledger.settings.is_comparing:
            self._add_offers()

    @property
    def files(self) -> Mapping[str, Contents]:
        return self._files

    def _key(self, registration: Registration) -> int:
        return id(self._found.get(registration))

    def _read_all(self, is_checked: Callable[[Path], bool]) -> Iterator[Found]:
        ledger = self._ledger
        uses = Counter(each.declaration.site.node for each in ledger.registrations)
        senders = {made: sent for sent in self._observer.requests.sent for made in sent.members}
        for made in ledger.registrations:
            read = ledger.read_abridged if made in self._abridged else ledger.read
            if made.is_removed or not (tools := read(made)):
                continue
            with ledger.failed.containing(made.declaration.at):
                if made.definition is None and made.form.syntax is Syntax.CONSTRUCTOR:
                    is_reused = uses[made.declaration.site.node] > 1
                    at = definition_position(tools[0], made.calls, ledger.machine, is_reused)
                    if made in senders and not is_checked(Path(at.use.path)):
                        at = used_at(at, senders[made].site.at)
                    tools = [tool.altered(at=at) for tool in tools]
                ways = {Delivery.REWRITTEN} if self._is_prompted(made) else made.deliveries
                tools = [as_delivered(as_edited(tool, made), ways) for tool in tools]
                tools = [self._as_rebuilt(one, made) for tool in tools for one in _versions(tool)]
                rename = self._observer.servers.final_name
                tools = [tool.altered(name=rename(tool.name, made)) for tool in tools]
                if not _is_blank(tools[0]):
                    yield Found(made, tools)

    def _is_prompted(self, made: Registration) -> bool:
        """A project that sends no tools, and reads their descriptions, writes its own prompt."""
        if made.is_sent or self._observer.requests.sent or made.form.framework.is_server:
            return False
        machine, path = self._ledger.machine, made.declaration.site.module.path
        frames = map(machine.modules.get, (path, *machine.workspace.graph.importers[path]))
        return any(each.module.mentions(".description") for each in frames if each)

    def _as_rebuilt(self, tool: Tool, made: Registration) -> Tool:
        """No vendor gets a record in the project's own form, if a converter makes it anew."""
        if made.is_sent or made.form.framework is not HANDWRITTEN:
            return tool
        is_in_vendors_form = tool.vendor is not OPENAI and type(made.subject) is Dict
        strange = {each.table.string("type") for each in tool.schemas} - {*TYPES, None}
        is_translated = bool(strange) and strange <= self._sought_types
        if is_in_vendors_form and made.subject.slots.keys() <= USUAL_KEYS and not is_translated:
            return tool
        names = None if "name" in self._rebuilt else tool.vendor.tool_names
        if "schema" in self._rebuilt or is_translated:
            return tool.altered(vendor=Vendor(tool.vendor.name, names, gets_schema=False))
        return tool.altered(vendor=tool.vendor._replace(tool_names=names))

    @cached_property
    def _sought_types(self) -> set[str]:
        return sought_types(self._ledger.machine.workspace)

    @cached_property
    def _rebuilt(self) -> set[str]:
        return rebuilt_parts(self._ledger)

    def _finished(self, found: Found) -> list[Tool]:
        made, tools = found
        server = next(
            (self._observer.servers.made.get(each) or each for each in made.holders), None
        )
        frameworks = list(dict.fromkeys(tool.framework for tool in tools))
        doubt = found.tool.framework_doubt if found.tool.role is Role.UNREAD else None
        if made.is_possible:
            doubt = Unknown("nothing gives the list to a known SDK")
        elif len(frameworks) > 1:
            doubt = Unknown(f"it may be {' or '.join(frameworks)}")
        elif len(tools) > 1 and found.tool.description_doubt is None:
            doubt = Unknown("this file does not show how the SDK is given it")
        described = made.declaration.arguments.given(made.form.framework.description_keyword)
        place = found.tool.place._replace(
            groups=frozenset(() if found.tool.place.is_versioned else made.groups),
            branch=made.branch,
            server=getattr(getattr(server, "made", server), "at", None),
            other_uses=frozenset(made.other_uses),
            repeated_at=made.repeated_at,
            parts_at=_parts_at(found, self._merged[id(found)]),
            described_at=described.at if described else None,
        )
        changes: dict[str, Any] = {"place": place, "framework_doubt": doubt}
        if made.is_copy:
            why = Unknown("a vendored SDK has a version of its own, and may be patched")
            changes.update(refusals=(), parameter_doubt=why)
        if made.is_possible or made.is_hidden:
            changes.update(role=Role.APP_ONLY if made.is_hidden else Role.POSSIBLE)
        return [self._on_its_server(tool.altered(**changes)) for tool in tools]

    def _on_its_server(self, tool: Tool) -> Tool:
        """A low-level server is not told of its tools, so those in its module count as its own."""
        if not tool.served or tool.served.server or tool.place.server:
            return tool
        names = self._server_names.get(tool.at.use.path, set())
        return (
            tool.altered(served=tool.served._replace(server=min(names)))
            if len(names) == 1
            else tool
        )

    @cached_property
    def _server_names(self) -> dict[str, set[str]]:
        found = defaultdict(set)
        for server in (each for each in self._observer.servers.made.values() if each.name):
            found[server.made.module.name].add(server.name)
        return found

    def _add_tools(self) -> None:
        apart = [
            f for f in self._unique if f.registration.definition is None and not f.tool.handler
        ]
        handlers = handlers_of({f.registration: f.tool for f in apart}, self._observer)
        for found in sorted(self._unique, key=lambda each: (each.tool.at.use, each.tool.at)):
            tools, made = self._tools[id(found)], found.registration
            if handler := handlers.get(made):
                tools[:] = [tool.altered(handler=handler) for tool in tools]
            contents = self._files[tools[0].at.use.path]
            if tools[0].role is Role.GUIDANCE:
                contents.guidance.append(tools[0])
            else:
                contents.tools.append(tools)
        for made in self._found:
            for place in (made.declaration.site, *made.calls):
                self._files[place.module.name].reached.add(place.at)

    def _add_request(self, sent: Sent) -> None:
        contents = self._files[sent.site.module.name]
        members = [*sent.members, *self._ledger.by_holder.get(sent.holder, ())]
        tools = list(
            {
                self._key(each): self._tools.get(self._key(each), [None])[0] for each in members
            }.values()
        )
        offered = [tool for tool in tools if tool and whole(tool.name)]
        offer = None
        if sent.is_closed and offered and len(offered) == len(tools):
            offer = Toolset((sent.listed or sent.site).at, sent.kind, offered)
        if not offer and sent.given.keys().isdisjoint(("tool_choice", "toolChoice")):
            return
        # Any call may be a request, so one that is past a limit is no failure.
        with suppress(LimitExceeded, RecursionError):
            contents.requests += filter(None, [read_request(sent.table(), offer)])
        is_written = any(isinstance(g, WrittenList) for tool in offered for g in tool.place.groups)
        if offer and sent.listed and sent.is_fixed and not is_written:
            listed = sent.listed.value
            is_own = (
                type(listed) is List
                and listed.module is sent.site.module
                and isinstance(listed.node, (ast.List, ast.Tuple))
            )
            is_own = is_own and all(listed.at.holds(tool.at) for tool in offered)
            contents.toolsets.append(Toolset(listed.at, "list", offered) if is_own else offer)

    def _add_offers(self) -> None:
        from flake8_tooldocs.engine.offers import offers_of

        tools = {made: self._tools[id(found)][0] for made, found in self._found.items()}
        offers = offers_of(tools, self._observer)
        for contents in self._files.values():
            contents.offers = offers

    def _add_instructions(self) -> None:
        servers = {
            each.made.at: each for each in self._observer.servers.made.values() if each.instructions
        }
        for at, server in servers.items():
            assert server.instructions
            contents, strings = self._files[at.path], raw_strings_in([("", server.instructions)])
            with contents.containing(at, "the server's instructions", strings):
                if isinstance(text := data_of(server.instructions), Text):
                    place = Place(server=at, described_at=server.instructions.at)
                    contents.guidance.append(
                        server_instructions(text, at, server.name).altered(place=place)
                    )


def _versions(tool: Tool) -> list[Tool]:
    """A description that a condition picks is judged as each, with the notes of both."""
    why = getattr(tool.description, "gap", tool.description)
    if not (isinstance(why, Opaque) and why.texts):
        return [tool]
    written = [*(Written(text, True) for text in why.texts), *tool.written]
    if why is not tool.description or not all(map(whole, why.texts)):
        return [tool.altered(written=written)]
    return [redescribed(tool, t).altered(written=written, description_doubt=why) for t in why.texts]


def _parts_at(found: Found, merged: Sequence[Registration]) -> list[Position]:
    if found.registration.definition:
        return []
    parts = [e for made in merged for e in (made.declaration.site, made.subject, *made.calls[-1:])]
    return [*{e.at for e in (*parts, found.tool.description) if isinstance(e, (Placed, Text))}]


def _is_blank(tool: Tool) -> bool:
    has_data = any(parameter.name not in tool.plumbing for parameter in tool.parameters)
    return isinstance(tool.description, Unknown) and whole(tool.name) is None and not has_data
