"""The interpreter's host: what happens when the project's code reaches an SDK."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.discovery import other_sdks
from flake8_tooldocs.discovery.configured import Configured
from flake8_tooldocs.discovery.copies import (
    MIXIN_METHODS,
    MODEL_COPIERS,
    TRANSFORMERS,
    copy_object,
    register_mixin,
    transformed,
)
from flake8_tooldocs.discovery.definitions import WATCHED_KEYS, Unsent, construct
from flake8_tooldocs.discovery.functions import Callee, wrap_function
from flake8_tooldocs.discovery.ledger import Draft, Ledger
from flake8_tooldocs.discovery.objects import (
    doubt_overrides,
    may_be_tool,
    redeclare,
    register_marked_class,
    register_object,
    run_methods,
    subclass_form,
)
from flake8_tooldocs.discovery.owners import decorator_call, guess_agent, guess_client, guess_owner
from flake8_tooldocs.discovery.requests import Requests
from flake8_tooldocs.discovery.servers import Servers
from flake8_tooldocs.discovery.sites import OF_TOOLS, is_tool_list, surely_makes_tools
from flake8_tooldocs.discovery.tool_objects import (
    call_library,
    call_method,
    member_of,
    note_inner_edit,
)
from flake8_tooldocs.discovery.vocabulary import (
    OWNERS,
    PACKAGES,
    SDK_SYMBOLS,
    own_source_of,
    sdk_name,
)
from flake8_tooldocs.discovery.wanted import WantedFunctions
from flake8_tooldocs.frameworks.handwritten import GEMINI_LISTS, SCHEMA_KEYS
from flake8_tooldocs.frameworks.index import CLIENT_CALLS, GENERATORS, IMPORTS, MARKERS
from flake8_tooldocs.frameworks.shared.registry import (
    FORMS,
    FRAMEWORKS,
    Framework,
    Syntax,
    form_for,
)
from flake8_tooldocs.frameworks.shared.requests import ADDS_LATER, AGENTS, SERVERS
from flake8_tooldocs.interpreter.data import snapshot
from flake8_tooldocs.interpreter.frames import Call, Frame, Machine
from flake8_tooldocs.interpreter.parameters import is_function
from flake8_tooldocs.interpreter.stdlib.pydantic import fill_model
from flake8_tooldocs.interpreter.values import (
    UNBOUND,
    Class,
    Dict,
    Foreign,
    ForeignObject,
    FunctionValue,
    Instance,
    List,
    Mutable,
    Native,
    Object,
    Opaque,
    Placed,
    Provenance,
    bare,
)
from flake8_tooldocs.model.finding import Blindness, Unseen
from flake8_tooldocs.model.limits import NotAnalysable
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.project.tree import Workspace
from flake8_tooldocs.project.versions import depends_on
from flake8_tooldocs.signatures.arguments import BASE, Arguments
from flake8_tooldocs.syntax.nodes import last_name

_REGISTERING = frozenset(symbol.partition("().")[2] for symbol in FORMS if "()." in symbol)
_RUNS_WITH_MORE = frozenset({"toolsets", "capabilities", "builtin_tools", "tools"})


class Observer:
    def __init__(self, workspace: Workspace, settings: Settings) -> None:
        self.machine = machine = Machine(workspace, self)
        machine.watched_keys, machine.watched_names = WATCHED_KEYS, bool(settings.decorators)
        self.ledger = ledger = Ledger(machine, settings)
        self.servers, self.requests = Servers(ledger), Requests(ledger)
        self.configured, self.unsent = Configured(ledger), Unsent(ledger)
        self.wanted = WantedFunctions(workspace, settings)
        self.functions: list[FunctionValue] = []  # As they are made. Any may be an entry point.
        self.classes, self.objects = ledger.classes, ledger.objects
        self.unforgotten: dict[Instance, Instance] = {}  # Described ones, as a library got them.
        self.derived: set[Instance] = set()  # By a method of their class that nothing calls.
        self.named_lists: dict[List, Draft] = {}
        self.registries: dict[List | Dict, Frame] = {}  # Those under a name such as `TOOL_MAP`.
        self.naming_calls: dict[str, dict[ast.AST, Call]] = defaultdict(dict)  # By their `name=`.
        self.listing_handlers: list[Call] = []

    @property
    def progress(self) -> int:
        return len(self.ledger.found)

    def call(self, callee: Object, call: Call) -> Object:
        if type(callee) is ForeignObject:
            if (own := callee.slots.get("__call__")) is not None:
                return call.of(own)
            if callee in self.ledger.by_object:
                return call.unknown("built by a call")
            other_sdks.note_call(self.ledger, callee, call)
            return UNBOUND
        if type(callee) is not Foreign and not isinstance(callee, Opaque):
            return UNBOUND
        self.ledger.reach(call)
        if type(callee) is Foreign and (result := self._call_sdk(callee, call)) is not UNBOUND:
            return result
        name = last_name(call.node)
        if type(given := bare(call.kwargs.get("name"))) is Text:
            self.naming_calls[given.value][call.node] = call
        if not call.kwargs.keys().isdisjoint(GEMINI_LISTS):
            self.unsent.note(call.product("?"))
        if found := guess_owner(callee, call):
            written = decorator_call(found, call)
            made = wrap_function(self.ledger, found, written or call)
            return call.of(made) if written else made
        if found := guess_agent(callee, call):
            return construct(self.ledger, found, call)
        if not (client := guess_client(callee, call)):
            other_sdks.note_call(self.ledger, callee, call)
        if client:
            self.requests.note_call(call, client)
        elif form := form_for(f"*.{name}", Syntax.LIST):
            self.requests.note_agent(call.product("?"), "", Callee([(f"*.{name}", form)]), call)
        elif name in CLIENT_CALLS:
            return call.unknown("another server's tools", Provenance.OTHER_TOOLS)
        elif not self.requests.note_call(call):
            is_sdks = type(callee) is Foreign and sdk_name(callee.dotted).package in PACKAGES
            if not is_sdks:
                return call_library(self.ledger, name, call)
        self.machine.risks += 1
        return call.product(callee.dotted) if type(callee) is Foreign else call.unknown("a reply")

    def _call_sdk(self, callee: Foreign, call: Call) -> Object:
        ledger, owner = self.ledger, callee.owner
        symbol, is_copy = sdk_name(callee.dotted)
        if isinstance(owner, ForeignObject) and (tool := ledger.by_object.get(owner)):
            return call_method(ledger, tool, callee, call)
        if symbol.endswith("().__init__") and type(owner) is Instance:
            return self._construct(symbol.removesuffix("().__init__"), is_copy, call, owner)
        if callee.name in MODEL_COPIERS and type(owner) is Instance and subclass_form(owner.cls):
            return copy_object(owner, call)
        if symbol in TRANSFORMERS:
            return transformed(ledger, call)
        if symbol in MIXIN_METHODS and type(owner) is Instance:
            register_mixin(ledger, owner, MIXIN_METHODS[symbol], call)
            return None
        if "()." not in symbol:
            known, made = len(ledger.registrations), self._construct(symbol, is_copy, call, None)
            if type(owner) is Class:  # As in `OurTool.from_function(...)`.
                doubt_overrides(ledger.registrations[known:], owner)
            return made
        if (sent := self.requests.agents.get(owner)) and call.kwargs.keys() & _RUNS_WITH_MORE:
            sent.is_closed = False
        for syntax, carry_out in (
            (Syntax.FUNCTION, wrap_function),
            (Syntax.CONSTRUCTOR, construct),
        ):
            if form := form_for(symbol, syntax):
                known = len(ledger.unknown_tools)
                made = carry_out(ledger, Callee([(symbol, form)], owner, is_copy), call)
                if sent and len(ledger.unknown_tools) > known:
                    sent.is_closed = False
                return made
        if symbol == "mcp.Server().list_tools":
            return Native(self._note_listing_handler)
        if symbol.partition("().")[0] in OWNERS and (framework := _framework_of(symbol)):
            return self.servers.call(owner, framework, callee.name, call)
        return UNBOUND

    def _construct(self, symbol: str, is_copy: bool, call: Call, own: Instance | None) -> Object:
        """Call an SDK's function or class, or the constructor of a base for the object `own`."""
        ledger, forms = self.ledger, FORMS[symbol] if symbol in FORMS else {}
        callees = {syntax: Callee([(symbol, f)], None, is_copy) for syntax, f in forms.items()}
        if own and (
            symbol in SDK_SYMBOLS or subclass_form(own.cls) or symbol.partition(".")[0] in PACKAGES
        ):
            self.machine.heap.write(own, BASE, call.product(symbol))
            if found := subclass_form(own.cls):
                fill_model(own, call) if found[1].takes_fields else None
                for name, stored in call.kwargs.items():
                    self.machine.heap.write(own, name, stored)
                return None
        if symbol in MARKERS:
            return self._marker(call, symbol)
        if symbol in GENERATORS:
            ledger.unseen.append(Unseen(call.at, Blindness.GENERATED, GENERATORS[symbol]))
            symbol = symbol.rpartition(".from_")[0] or symbol
        elif callee := callees.get(Syntax.FUNCTION) or callees.get(Syntax.CONSTRUCTOR):
            made = (
                wrap_function(ledger, callee, call)
                if callee.form.syntax is Syntax.FUNCTION
                else construct(ledger, callee, call, own.cls if own else None)
            )
            if own and isinstance(made, ForeignObject) and made in ledger.by_object:
                ledger.by_object[own] = ledger.by_object[made]
            return made
        elif symbol not in SDK_SYMBOLS and symbol not in OWNERS:
            return None if own and BASE in own.slots else UNBOUND
        product = call.product(f"app.vendor.{symbol}" if is_copy else symbol)
        product.is_sure = True
        holder: Mutable = own or product
        if symbol in SERVERS:
            self.servers.note(holder, symbol, call)
            if (handler := call.kwargs.get("on_list_tools")) is not None:
                self._note_listing_handler(call, bare(handler))
        if symbol in AGENTS or Syntax.LIST in forms:
            listing = callees.get(Syntax.LIST)
            self.requests.note_agent(
                holder, symbol, listing and listing._replace(holder=holder), call
            )
        return product

    def _marker(self, call: Call, symbol: str) -> Object:
        if call.values and (is_function(call.values[0]) or type(call.values[0]) is Class):
            return call.values[0]
        made = call.product(symbol)
        made.slots["__call__"] = Native(lambda _, function: function)
        return made

    def _note_listing_handler(self, call: Call, handler: Object) -> Object:
        self.listing_handlers.append(call.with_arguments([handler], {}))
        return handler

    def calling(self, callee: Object, call: Call) -> None:
        if self.machine.watched_names:
            self.configured.note_call(callee, call)

    def member(self, foreign: Foreign, frame: Frame, node: ast.AST) -> Object:
        owner, (made, _, name) = foreign.owner, sdk_name(foreign.dotted).symbol.partition("().")
        if type(owner) is ForeignObject and (tool := self.ledger.by_object.get(owner)):
            return member_of(self.ledger, tool, foreign, frame)
        if made not in OWNERS:
            return foreign
        if (sent := self.requests.agents.get(owner)) and re.match(ADDS_LATER, name):
            sent.is_closed = False
        if sent and sent.team and name == sent.team.keyword:
            return self.requests.team_of(owner, sent, frame, node)
        if name.endswith("._tools") and self.ledger.by_holder.get(owner):
            return self.servers.listing(owner, "dict", Call(frame, node))
        if name in _REGISTERING and f"{made}().{name}" not in FORMS and made in SERVERS:
            return UNBOUND  # Code that asks may have a shim for it, which it does not use.
        given = Arguments.of_object(owner).keywords
        return given[name].stored if name in given else foreign

    def is_sdks(self, foreign: Foreign) -> bool:
        if "." not in foreign.dotted:
            return foreign.dotted in PACKAGES
        return sdk_name(foreign.dotted).symbol in SDK_SYMBOLS

    def is_missing(self, dotted: str, others: Sequence[str], path: Path) -> bool | None:
        first, *rivals = (_framework_of(each) for each in (dotted, *others))
        rival = next((each for each in rivals if each and each is not first), None)
        if not (first and rival):
            return False
        named = [f for f in (first, rival) if depends_on(f.name, path, self.machine.workspace)]
        if named == [rival] and self.ledger.release(rival, path).release < rival.brings.get(
            first.name, ()
        ):
            return False
        return named == [rival] if named else None

    def defined(self, definition: Mutable, frame: Frame) -> Object:
        name = getattr(definition.node, "name", "")
        if (
            not frame.parent
            and name[:1] != "_"
            and (sdks := own_source_of(frame.module.path, name, self.machine.workspace))
        ):
            return sdks
        if self.ledger.settings.functions or self.machine.watched_names:
            self.configured.note_definition(definition, frame)
        if isinstance(definition, Class):
            self.classes.append(definition)
            register_marked_class(self.ledger, definition, frame)
        elif isinstance(definition, FunctionValue):
            self.functions.append(definition)
        return definition

    def made(self, value: Mutable, frame: Frame) -> None:
        ledger = self.ledger
        if type(value) is ForeignObject:
            ledger.touched.update(filter(None, [ledger.by_object.get(value)]))
            other_sdks.note_attributes(ledger, value, frame)
        elif type(value) is Dict:
            self.unsent.note(value)
            if type(listed := bare(value.slots.get("tools"))) is List:
                self.named("tools", listed, frame)
            ledger.drafts.setdefault(value, ledger.draft(frame))
            if "name" in value.slots and not value.slots.keys().isdisjoint(SCHEMA_KEYS):
                ledger.note_found(value.node, None, value.slots.get("name"))
        elif type(value) is Instance:
            self.objects[value.cls].append(value)
            entry = ledger.entry
            if entry and entry.frame.owner is value.cls and entry.node is not value.cls.node:
                self.derived.add(value)
            if wrapped := ledger.by_object.get(value):
                redeclare(ledger, value, wrapped, frame)
            if may_be_tool(value):
                ledger.drafts[value] = ledger.draft(frame)
                is_named = "name" in value.cls.slots and run_methods(value.cls)
                written = value.cls.node if is_named else None
                ledger.note_found(value.cls.node, written, value.slots.get("name"))

    def named(self, name: str, value: List | Dict, frame: Frame) -> None:
        if "tool" in name.lower() and OF_TOOLS.fullmatch(name):
            self.registries.setdefault(value, frame)
        if is_tool_list(name) and type(value) is List and value.module is frame.module:
            self.named_lists.setdefault(value, self.ledger.draft(frame))

    def escapes(self, value: Mutable) -> None:
        if value in self.servers.made:
            self.servers.escapes[value] += 1
        if sent := self.requests.agents.get(value):
            sent.is_closed = False
        elif draft := self.ledger.drafts.get(value):
            self.settle(value, draft)
            if type(value) is Instance and value not in self.unforgotten:
                if "tool" in value.cls.name.lower():
                    self.unforgotten[value] = snapshot(value, draft.frame, with_objects=True)

    def changed(self, owner: ForeignObject, member: str, why: Opaque) -> None:
        if tool := self.ledger.by_object.get(owner):
            note_inner_edit(tool, member, why)

    def settle(self, value: Mutable, draft: Draft) -> None:
        """Read a dict or an object that no request was seen to get."""
        if type(value) is Dict:
            self.requests.note_dict(value, draft.frame)
            self.unsent.read(value)
        elif type(value) is Instance:
            register_object(self.ledger, value, self.configured.framework_of(value.cls))

    def is_wanted(self, function: FunctionValue) -> bool:
        return self.wanted.has(function.module, function.node)

    def ran_out(self, function: FunctionValue, call: Call) -> None:
        """A function that is given nothing for a tool is entered later, by itself."""
        given = (type(each) in (Text, List, Dict) or is_function(each) for each in call.values)
        if self.is_wanted(function) and any(given):
            self.ledger.unfollowed[call.at] = function.node

    def looped(self, loop: Placed, fruitful: int, left: Sequence[Object]) -> None:
        """One that counts retries, or goes through prompts, offers the same tools in each turn."""
        is_counting = any(type(each) is int for each in left)
        is_counting |= any(map(_is_prose, left)) and not surely_makes_tools(loop.node)
        if any(type(each) is ForeignObject and each in self.ledger.by_object for each in left):
            self.ledger.filters.add(loop.node)
        is_cut = any(not isinstance(each, Opaque) or each.options for each in left)
        if is_counting and last_name(getattr(loop.node, "target", None)) == "_":
            return
        if fruitful > is_counting:
            self.ledger.cut_loops[loop.node] = loop if is_cut else None
        elif is_cut and not is_counting and surely_makes_tools(loop.node):
            self.ledger.cut_loops.setdefault(loop.node, loop)

    def failed(self, place: Placed, error: Exception) -> None:
        if not isinstance(error, (RecursionError, NotAnalysable)) or self.wanted.has(
            place.module, place.node
        ):
            self.ledger.failed.fail(place.at, error, "this statement")


def _is_prose(item: Object) -> bool:
    """It may be the last of a pair, as from `enumerate`."""
    last = bare(item.items[-1]) if type(item) is List and item.items else item
    return type(last) is Text and " " in last.value


@lru_cache(1024)
def _framework_of(dotted: str) -> Framework | None:
    package = dotted.partition(".")[0]
    names = (name for name in IMPORTS for each in IMPORTS[name] if each.split(".")[0] == package)
    return next(map(FRAMEWORKS.__getitem__, names), None)
