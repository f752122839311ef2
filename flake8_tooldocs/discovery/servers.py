"""What a server or a toolset does to its tools once it has them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from typing import NamedTuple

from flake8_tooldocs.discovery.copies import settle_copies
from flake8_tooldocs.discovery.ledger import Ledger, Registration
from flake8_tooldocs.frameworks.shared.registry import Framework, Mounting
from flake8_tooldocs.frameworks.shared.requests import SERVERS
from flake8_tooldocs.frameworks.shared.served import server_name
from flake8_tooldocs.interpreter.conditions import truth
from flake8_tooldocs.interpreter.containers import dict_of, look_up, primitive
from flake8_tooldocs.interpreter.data import data_of
from flake8_tooldocs.interpreter.formatting import as_text
from flake8_tooldocs.interpreter.frames import Call
from flake8_tooldocs.interpreter.values import (
    UNBOUND,
    Dict,
    ForeignObject,
    Given,
    Instance,
    List,
    Mutable,
    Object,
    Opaque,
    Provenance,
    bare,
    options_of,
)
from flake8_tooldocs.model.data import Table, Value, is_known
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.signatures.arguments import Arguments

_LISTINGS = {"list_tools": "list", "_list_tools": "list", "get_tools": "dict", "get_tool": "one"}
_Renaming = Callable[[Text], Text | Unknown]


class Server(NamedTuple):
    made: Mutable
    name: str
    instructions: Given | None


class _Mount(NamedTuple):
    parent: Hashable
    rename: _Renaming
    key: Hashable  # Equal for mounts that give the same names.


class Servers:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self.made: dict[Hashable, Server] = {}
        self.middleware: list[tuple[Hashable, Instance]] = []
        self.escapes: Counter[Hashable] = Counter()  # How often code that we do not follow got it.
        self.switches: dict[Hashable, list[tuple[str, Arguments]]] = defaultdict(list)
        self._mounts: dict[Hashable, list[_Mount]] = defaultdict(list)
        self._renamings: dict[Hashable, list[_Renaming]] = defaultdict(list)
        self._tables: list[tuple[Dict, dict[str, Registration]]] = []

    def note(self, made: Mutable, symbol: str, call: Call) -> None:
        given = Arguments.of(call).named(*SERVERS[symbol])
        self.made[made] = Server(made, server_name(given), given.given("instructions"))
        for keyword in ("middleware", "transforms"):
            listed = getattr(given.given(keyword), "value", None)
            for each in listed.items if type(listed) is List else ():
                self._add_transform(made, bare(each), call)

    def call(self, holder: Mutable, framework: Framework, name: str, call: Call) -> Object:
        """Carry out a method. Return UNBOUND if it is none that bears on tools."""
        given = Arguments.of(call)
        if name in framework.removers:
            self._remove(holder, given.named("name").value("name"))
        elif (mounting := framework.mounting) and name in mounting.methods:
            release = self._ledger.release(framework, call.module.path).release
            self._mount(holder, mounting, given, call, release >= mounting.prefixes_renamed_since)
        elif name in ("add_transform", "add_middleware") and call.args:
            self._add_transform(holder, bare(call.args[0]), call)
        elif name == "add_tool_transformation" and len(call.values) == 2:
            self._transform_tools(holder, dict_of([(*call.values,)], call.frame, call.node), call)
        elif name in ("enable", "disable"):
            self.switches[holder].append((name, given.frozen()))
            return holder
        elif name in ("prefixed", "renamed") and call.values:
            own = call.values[0]
            rename = (
                _prefixing(own, "_", call) if name == "prefixed" else _by_table(own, True, call)
            )
            self._renamings[holder].append(rename)
            return holder
        elif name in _LISTINGS and self._ledger.by_holder.get(holder):
            return self.listing(holder, _LISTINGS[name], call)
        else:
            return UNBOUND
        return None

    def listing(self, holder: Hashable, kind: str, call: Call) -> Object:
        held = [
            each for each in self._ledger.by_holder[holder] if each.made and not each.is_removed
        ]
        call.frame.run.steps += len(held)
        if kind == "list":
            return call.listing([each.made for each in held])
        named = {name: each for each in held if (name := self._name_of(each))}
        table = dict_of(((name, each.made) for name, each in named.items()), call.frame, call.node)
        if kind == "dict":
            self._tables.append((table, named))
            return table
        found = look_up(table, next(iter(call.values), None), call.frame, call.node)
        return (
            call.unknown("looked up", Provenance.OTHER_TOOLS) if found is UNBOUND else bare(found)
        )

    def finish(self) -> None:
        settle_copies(self._ledger)
        for table, named in self._tables:
            for name, registration in named.items():
                registration.is_removed |= table.slots.get(name, UNBOUND) is UNBOUND

    def final_name(self, name: Text | Unknown, registration: Registration) -> Text | Unknown:
        """Return a tool's name as the outermost server lists it."""
        holder, seen = next(iter(registration.holders), None), set()
        while holder not in seen:
            seen.add(holder)
            mounts = self._mounts.get(holder) or self._found_by_reflection(holder)
            is_one = len({each.key for each in mounts}) == 1  # Else it has several names.
            for rename in (*self._renamings.get(holder, ()), *(m.rename for m in mounts[:is_one])):
                name = rename(name) if isinstance(name, Text) else name
            holder = mounts[0].parent if is_one else holder
        return name

    def outermost(self, holder: Hashable) -> list[Hashable]:
        """Return the servers that a client reaches this one through, which may be itself."""
        chain, found = [holder], []
        for each in chain:
            mounts = self._mounts.get(each) or self._found_by_reflection(each)
            found += [each] * (not mounts)
            chain += {mount.parent for mount in mounts}.difference(chain)
        return found

    def _found_by_reflection(self, holder: Hashable) -> list[_Mount]:
        mounts = self._mounts.get(None, ()) if holder in self.made else ()
        module = getattr(holder, "module", None)
        return [each for each in mounts if getattr(each.parent, "module", None) is not module]

    def _name_of(self, registration: Registration) -> str | None:
        return whole(self._ledger.read_name(registration))

    def _remove(self, holder: Hashable, name: Value) -> None:
        """It is gone if that is as sure as its registration. Otherwise its name is only free."""
        branch, wanted = (self._ledger.program, *self._ledger.machine.arms), getattr(
            name, "value", None
        )
        for each in self._ledger.by_holder[holder]:
            is_sure = each.branch[1 : len(branch)] == branch[1:] and (
                each.branch[0] is branch[0] or not self._ledger.entry
            )
            if wanted is None or self._name_of(each) == wanted:
                each.is_removed |= is_sure and wanted is not None and len(each.holders) == 1
                each.groups.discard(holder)

    def _mount(
        self, parent: Hashable, mounting: Mounting, given: Arguments, call: Call, prefixes_all: bool
    ) -> None:
        names = [mounting.server, mounting.prefixes[0]]
        if given.positional and isinstance(given.positional[0].value, Text):
            names.reverse()  # As early releases take them.
        given = given.named(*names)
        child, prefix = (
            getattr(each, "value", None)
            for each in (given.given(mounting.server), given.given(*mounting.prefixes))
        )
        prefixing = _prefixing(prefix, mounting.separator, call)
        table = getattr(given.given("tool_names"), "value", None)
        renaming = _by_table(table, False, call)

        def rename(name: Text) -> Text | Unknown:
            new = renaming(name)
            return _then(new, prefixing) if prefixes_all or new is name else new

        key = prefix.value if isinstance(prefix, Text) else type(prefix).__name__
        mount = _Mount(parent, rename, key)
        for each in options_of(child):
            is_reflected = isinstance(each, Opaque) and each.origin is Provenance.REFLECTION
            if is_reflected or isinstance(each, Mutable):
                self._mounts[None if is_reflected else each].append(mount)

    def _add_transform(self, holder: Hashable, transform: Object, call: Call) -> None:
        symbol = transform.symbol if type(transform) is ForeignObject else ""
        first = (
            next(
                (each.value for each in (*transform.positional, *transform.keywords.values())), None
            )
            if symbol
            else None
        )
        if symbol == "fastmcp.Namespace":
            self._renamings[holder].append(_prefixing(first, "_", call))
        elif symbol == "fastmcp.ToolTransform":
            self._transform_tools(holder, first, call)
        elif type(transform) is Instance:
            self.middleware.append((holder, transform))

    def _transform_tools(self, holder: Hashable, configs: Object, call: Call) -> None:
        why = call.unknown("changed by a transform")
        for each in (r for r in self._ledger.by_holder[holder] if r.made):
            name = call.text(self._name_of(each) or "")
            config = look_up(configs, name, call.frame, call.node) if type(configs) is Dict else why
            given = Arguments.of_object(config).keywords if type(config) is ForeignObject else None
            if config is not UNBOUND and given is None:
                each.edits.update(description=why, parameters=why)
            for key, value in (given or {}).items():
                if key in ("name", "description", "arguments") and value.value is not None:
                    each.edits.update(
                        {"parameters": why} if key == "arguments" else {key: value.stored}
                    )


def _then(name: Text | Unknown, rename: _Renaming) -> Text | Unknown:
    return rename(name) if isinstance(name, Text) else name


def _prefixing(prefix: Object, separator: str, call: Call) -> _Renaming:
    if truth(prefix, call.frame, call.node) is False:
        return lambda name: name
    start = as_text(primitive(prefix), call.frame, call.node)
    return lambda name: Text.join([start, Text.placed(separator, name.at), name])


def _by_table(table: Object, is_inverse: bool, call: Call) -> _Renaming:
    """`table` maps old names to new ones, or the other way round."""
    if table is None:
        return lambda name: name
    data = data_of(Given(call.frame, call.node, table))
    if not isinstance(data, Table) or not is_known(data):
        return lambda _: call.unknown("renamed")
    pairs = [
        (Text.placed(k, data.position_of(k)), v)
        for k, v in data.entries.items()
        if isinstance(v, Text)
    ]
    new = {b.value: a for a, b in pairs} if is_inverse else {a.value: b for a, b in pairs}
    return lambda name: new.get(name.value, name)
