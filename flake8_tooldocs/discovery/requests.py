"""The requests that a project sends and the agents that it makes, with the tools they get."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field

from flake8_tooldocs.discovery import other_sdks
from flake8_tooldocs.discovery.definitions import construct, definitions_in, register_dict
from flake8_tooldocs.discovery.functions import Callee, is_called, register_function
from flake8_tooldocs.discovery.ledger import Ledger, Registration, UnknownTool
from flake8_tooldocs.discovery.objects import register_object
from flake8_tooldocs.discovery.other_definitions import speaks_of_models, take_described
from flake8_tooldocs.discovery.tool_objects import (
    doubt_edits,
    keep_edits,
    rewritten_by_library,
)
from flake8_tooldocs.frameworks.handwritten import HANDWRITTEN, UNAMBIGUOUS_KEYS, Surroundings
from flake8_tooldocs.frameworks.shared.registry import Form, Syntax, form_for
from flake8_tooldocs.frameworks.shared.requests import (
    AGENTS,
    MESSAGE_KEYS,
    REQUEST_CALLS,
    REQUEST_KEYS,
    REQUEST_MARKS,
    SERVERS,
    Delivery,
    Team,
    delivery_by,
    may_bring_tools,
)
from flake8_tooldocs.interpreter.data import data_of
from flake8_tooldocs.interpreter.frames import Call, Frame
from flake8_tooldocs.interpreter.iteration import elements
from flake8_tooldocs.interpreter.parameters import is_function
from flake8_tooldocs.interpreter.values import (
    UNBOUND,
    Class,
    Dict,
    Foreign,
    ForeignObject,
    Given,
    Instance,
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
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.finding import Blindness, Unseen
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.signatures.arguments import Arguments, foreign_part
from flake8_tooldocs.syntax.nodes import last_name

_LOGGING = frozenset("critical debug error exception info log trace warn warning".split())
_CHOICE_KEYS = frozenset({"tool_choice", "toolConfig"})


@dataclass(eq=False, repr=False)
class Sent:
    """A request or an agent."""

    site: Placed
    kind: str
    given: Mapping[str, Given]
    listed: Given | None = None  # Its `tools`.
    members: list[Registration] = field(default_factory=list)
    is_closed: bool = False  # It has no other tools than those.
    is_fixed: bool = True  # It surely has all of them.
    holder: Hashable = None  # An agent whose methods register more.
    team: Team | None = None

    def table(self) -> Table:
        """Raise LimitExceeded if it is past a limit."""
        values = {key: data_of(each) for key, each in self.given.items()}
        return Table(self.site.at, values, {key: each.at for key, each in self.given.items()})


class Requests:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self.sent: list[Sent] = []
        self.served: list[Sent] = []
        self.agents: dict[Hashable, Sent] = {}
        self._lists: set[List] = set()
        self._fellows: set[Mutable] = set()
        self._growing: list[tuple[Callee, Call, Given, set[int]]] = []

    def note_agent(self, made: Mutable, symbol: str, callee: Callee | None, call: Call) -> None:
        """Carry out `Agent(tools=[...])`, or any call that takes plain functions in a list."""
        agent, given = AGENTS.get(symbol), Arguments.of(call)
        position = callee.form.position if callee else -1
        if position > 0 and given.positional and type(given.positional[0].value) is List:
            position = 0  # Early releases of Deep Agents took the tools first.
        names = agent.positional if agent else [*[""] * position, "tools"] * (position >= 0)
        keyword = callee.form.keywords[0] if callee else "tools"
        named = {"tools" if k == keyword else k: v for k, v in given.named(*names).keywords.items()}
        delivery = delivery_by(agent, _spelling(named.get("agent"))) if agent else None
        is_whole = len(given.positional) <= max(len(names), 1) and given.rest is None
        is_whole &= delivery is Delivery.DEFINITION
        kind = "server" if symbol in SERVERS else "agent"
        sent = self._send(call, kind, named, is_whole, callee, delivery)
        for subagent in other_sdks.subagents_in(call) if callee else ():
            self._send(call, kind, _entries(subagent, call), False, callee)
        if agent:
            self.agents[made], sent.holder = sent, made if agent.takes_more else None
            sent.team = agent.team
            self._offer_team(made, sent)
        if callee and sent.listed and type(listed := sent.listed.value) is List:
            self._growing.append(
                (callee, call, sent.listed, {id(bare(each)) for each in listed.items})
            )

    def team_of(self, agent: Mutable, sent: Sent, frame: Frame, node: ast.AST) -> Object:
        """Return the list of an agent's fellows, to which the project may add."""
        assert sent.team
        if given := Arguments.of_object(agent).given(sent.team.keyword):
            return given.stored
        frame.run.heap.write(agent, sent.team.keyword, fellows := List(frame, node, []))
        return fellows

    def _offer_team(self, agent: Object, sent: Sent) -> None:
        """Each fellow is a tool, at the place where it is made."""
        team = sent.team and Arguments.of_object(agent).given(sent.team.keyword)
        if not (team and sent.team and (form := form_for(sent.team.symbol, Syntax.CONSTRUCTOR))):
            return
        items = elements(team.value, team.scope, team.node)
        for each in (option for item in items for option in options_of(bare(item))):
            made = foreign_part(each)
            if made and each not in self._ledger.by_object and each not in self._fellows:
                self._fellows.add(each)
                call = Call(made.scope, each.node, [each])
                construct(self._ledger, Callee([(sent.team.symbol, form)]), call)

    def note_call(self, call: Call, callee: Callee | None = None) -> bool:
        """Tell whether a call of something foreign or unknown is a request, and if so read it."""
        keywords, name = call.kwargs.keys(), last_name(call.node)
        given: Mapping[str, Given]
        if {"modelId", "body"} <= keywords:  # Bedrock names the model outside the body.
            body = getattr(getattr(bare(call.kwargs["body"]), "root", None), "data", None)
            given = {**_entries(body, call), "modelId": call.keywords["modelId"]}
            self._send(call, "request", given, False)
        elif name in _LOGGING:
            return False
        elif "tools" in keywords or not keywords.isdisjoint(_CHOICE_KEYS):
            given = Arguments.of(call).keywords
            self._send(call, "request", given, name in REQUEST_CALLS and call.rest is None, callee)
        else:
            return False
        return _is_request(call)

    def note_dict(self, table: Dict, frame: Frame) -> None:
        """Read a request that is written as a dict, unless a call was seen to get its tools."""
        keys = {key for key, stored in table.slots.items() if stored is not UNBOUND}
        listed = bare(table.slots.get("tools"))
        if keys.isdisjoint(REQUEST_MARKS) or keys.isdisjoint((*_CHOICE_KEYS, "tools")):
            return
        if isinstance(table.node, ast.DictComp):
            return  # A copy of a request, as for a log.
        parts = [bare(table.slots.get(key)) for key in ("messages", "tools")]
        if any({*map(type, options_of(each))} == {Dict} for each in parts):
            return  # No request keys its tools or its messages, though a translation may.
        if all(getattr(each, "origin", None) is Provenance.FILE for each in parts):
            return  # A record of a request that was saved.
        if type(listed) is not List or listed not in self._lists:
            # Without messages it is as likely a configuration, or a record of a request.
            is_whole = not table.has_unknown_keys and not keys.isdisjoint(MESSAGE_KEYS)
            call = Call(frame, table.node)
            self._send(call, "request", _entries(table, call), is_whole)

    def serve(self, listed: Object, call: Call) -> None:
        """Take what a low-level server's handler lists."""
        self.served.append(Sent(call, "list", {}, Given(call.frame, call.node, listed)))
        self._offer(self.served[-1], call, None, True)

    def finish(self) -> None:
        """Read the functions and fellows that were added to an agent's lists after it was made."""
        for agent, sent in list(self.agents.items()):
            self._offer_team(agent, sent)
        for callee, call, listed, known in self._growing:
            for value in map(bare, listed.value.items):
                if id(value) not in known and is_function(value):
                    register_function(self._ledger, callee, call, listed.holding(value))

    def _send(
        self,
        call: Call,
        kind: str,
        given: Mapping[str, Given],
        is_whole: bool,
        callee: Callee | None = None,
        delivery: Delivery | None = None,
    ) -> Sent:
        if config := given.get("toolConfig"):
            given = {**given, **_entries(config.value, call)}
            is_whole = is_whole and type(config.value) is Dict
        wanted = Arguments((), {key: given[key] for key in REQUEST_KEYS if key in given})
        sent = Sent(call, kind, wanted.frozen().keywords, given.get("tools"))
        sent.is_closed = is_whole and not any(map(may_bring_tools, given))
        self.sent.append(sent)
        if sent.listed and sent.listed.value is not None:
            self._offer(sent, call, callee, last_name(call.node) == "ListToolsResult")
        if delivery or callee or _is_request(call):
            for made in sent.members:
                made.deliveries.add(delivery or Delivery.DEFINITION)
        return sent

    def _offer(self, sent: Sent, call: Call, callee: Callee | None, is_served: bool) -> None:
        assert sent.listed
        listed, frame = sent.listed.value, call.frame
        if type(listed) is List:
            self._lists.add(listed)
        is_tool = isinstance(listed, Mutable) and listed in self._ledger.by_object
        is_lone = callee and callee.form.takes_one and (is_tool or is_function(listed))
        items = [listed] if is_lone else elements(listed, frame, sent.listed.node)
        self._ledger.machine.steps += len(items)
        is_vouched = any(
            type(v := bare(e)) is Dict and v.slots.keys() & UNAMBIGUOUS_KEYS for e in items
        )
        nodes = getattr(sent.listed.node, "elts", ())
        vendor = callee.form.framework.vendor if callee else None
        group, alike = object(), defaultdict[ast.AST, dict[int, Registration]](dict)
        for index, item in enumerate(items):
            options = options_of(bare(item))
            is_sure = type(item) is not Maybe and len(options) == 1
            sent.is_fixed &= is_sure
            place = nodes[index] if len(nodes) == len(items) else sent.listed.node
            for value, outer, key in (
                each for option in options for each in definitions_in(option)
            ):
                around = Surroundings(True, key, is_vouched, is_served, vendor=vendor)
                known = len(self._ledger.registrations)
                made = self._take(Given(frame, place, value), outer, around, callee, call)
                if made is None:
                    if len(self._ledger.registrations) == known and (
                        callee or sent.kind == "agent"
                    ):
                        take_described(self._ledger, value, call)
                    is_new = len(self._ledger.registrations) > known
                    if not is_new and _is_of_a_library(value) and _is_for_a_model(call, callee):
                        self._ledger.unseen.append(Unseen(sent.listed.at, Blindness.BORROWED, ""))
                    sent.is_closed = False
                    continue
                made.is_sent = True
                if made.copy_of and not is_sure:
                    doubt_edits(made)
                sent.members.append(made)
                made.groups.update([listed if type(listed) is List else group] * is_sure)
                if is_sure and made.definition:
                    alike[made.definition].setdefault(id(value), made)
        for twins in (each.values() for each in alike.values() if len(each) > 1):
            self._note_repeats(twins, sent.listed)

    def _note_repeats(self, twins: Iterable[Registration], listed: Given) -> None:
        """Tools that one factory makes are one in the results, unless it names them apart."""
        seen: set[str] = set()
        for made in twins:
            if name := whole(bare(made.edits.get("name", self._ledger.read_name(made)))):
                made.repeated_at = listed.at if name in seen else made.repeated_at
                seen.add(name)

    def _take(
        self, given: Given, outer: Object, around: Surroundings, callee: Callee | None, call: Call
    ) -> Registration | None:
        ledger, value = self._ledger, given.value
        if type(value) is Dict:
            return register_dict(ledger, value, outer, around, call.frame)
        if type(value) is Instance:
            register_object(ledger, value)
        if isinstance(value, Mutable) and (earlier := ledger.by_object.get(value)):
            keep_edits(earlier)
            return earlier
        if isinstance(value, Opaque):
            form = callee.form if callee else Form(Syntax.LIST, HANDWRITTEN, lambda _: None)
            is_offered = bool(callee) or around.is_served or _is_request(call)
            is_offered |= value.origin is Provenance.LIBRARY and _is_for_a_model(call, callee)
            unknown = UnknownTool(call, given.at, value, form, is_offered, around.is_served)
            ledger.unknown_tools.append(unknown)
        elif callee and (is_function(value) or type(value) is Class or is_called(value, callee)):
            return register_function(ledger, callee, call, given)
        elif type(value) is ForeignObject:
            if copy := rewritten_by_library(ledger, value):
                return copy
            other_sdks.take(ledger, value, call, given)
        return None


def _entries(table: Object, call: Call) -> dict[str, Given]:
    held = table.slots.items() if type(table) is Dict else ()
    known = (
        (key, stored) for key, stored in held if isinstance(key, str) and stored is not UNBOUND
    )
    nodes = (
        dict(zip(getattr(table.node, "keys", ()), getattr(table.node, "values", ())))
        if held
        else {}
    )
    places = {
        getattr(key, "value", None): node
        for key, node in nodes.items()
        if table.module is call.module
    }
    return {key: Given(call.frame, places.get(key, call.node), stored) for key, stored in known}


def _is_of_a_library(value: Object) -> bool:
    """Tell whether a library made it, with no text of the project's."""
    if type(value) is ForeignObject and "description" in value.keywords:
        return False
    return type(value) in (Foreign, ForeignObject)


def _is_for_a_model(call: Call, callee: Callee | None) -> bool:
    return bool(callee) or _is_request(call) or speaks_of_models(last_name(call.node))


def _spelling(given: Given | None) -> str:
    """Return a string, or the name of a library's constant."""
    value = given and given.value
    return str(getattr(value, "dotted", None) or getattr(value, "value", ""))


def _is_request(call: Call) -> bool:
    name = last_name(call.node)
    return name in REQUEST_CALLS or name.startswith("invoke_model")
