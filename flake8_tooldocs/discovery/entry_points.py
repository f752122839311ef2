"""Calling the functions that may reach an SDK, and that no code was seen to call."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from flake8_tooldocs.discovery.objects import (
    SCHEMA_NAMES,
    is_only_a_base,
    states_itself,
    subclass_form,
)
from flake8_tooldocs.discovery.observer import Observer
from flake8_tooldocs.discovery.tool_objects import keep_edits
from flake8_tooldocs.discovery.vocabulary import OWNERS, sdk_name
from flake8_tooldocs.frameworks.handwritten import SCHEMA_KEYS
from flake8_tooldocs.interpreter.frames import Call, Frame, Raised
from flake8_tooldocs.interpreter.iteration import elements
from flake8_tooldocs.interpreter.joins import keep_additions
from flake8_tooldocs.interpreter.parameters import POSITIONAL_ONLY, ParameterValue, signature_of
from flake8_tooldocs.interpreter.values import (
    DOUBT,
    UNBOUND,
    Bound,
    Class,
    Foreign,
    ForeignObject,
    FunctionValue,
    Given,
    Instance,
    Lazy,
    List,
    Native,
    Object,
    Opaque,
    Provenance,
)
from flake8_tooldocs.model import limits
from flake8_tooldocs.signatures.annotations import read_annotation
from flake8_tooldocs.signatures.arguments import BASE
from flake8_tooldocs.syntax.module import Module
from flake8_tooldocs.syntax.nodes import last_name, parameters_of

_MOST_OBJECTS = 20  # Of one class, for each of its methods.


class EntryPoints:
    def __init__(self, observer: Observer) -> None:
        self._observer = observer
        self._machine, self._ledger = observer.machine, observer.ledger
        self._entered: set[Hashable] = set()
        self._constructed: set[Class] = set()

    def run(self, frame: Frame, node: ast.AST, action: Callable[[Call], object]) -> None:
        """Run code that may never run. Of its writes only additions stay, which may be tools."""
        machine, ledger = self._machine, self._ledger
        outer = ledger.entry, ledger.program, machine.is_exploring
        ledger.entry = call = Call(frame, node)
        ledger.program = ledger.program if outer[0] else call
        machine.is_exploring = True
        mark, known = machine.heap.mark(), len(self._observer.functions)
        try:
            with suppress(Raised), machine.drawing_on_reserve(limits.STEPS.most, limits.ENTRY.most):
                action(call)
            self._serve()
            self.enter_all(known)  # What it has defined sees its variables.
        except Exception as error:
            self._observer.failed(call, error)
        finally:
            while ledger.touched:
                keep_edits(ledger.touched.pop())
            keep_additions(frame, machine.heap.undo(mark), None)
            ledger.entry, ledger.program, machine.is_exploring = outer

    def enter_all(self, start: int = 0, only: Module | None = None) -> None:
        """Enter the functions that were defined since `start`, callers first."""
        observer = self._observer
        fresh = [
            f
            for f in observer.functions[start:]
            if only in (None, f.module) and observer.is_wanted(f)
        ]
        if self._ledger.entry:
            fresh = [
                each for each in fresh if each.closure.top is not each.closure and _is_local(each)
            ]
        by_node: dict[ast.AST, list[FunctionValue]] = defaultdict(list)
        for function in fresh:
            by_node[function.node].append(function)
        for node in _callers_first(by_node, observer.wanted.callers):
            # Each callback that a loop makes may hold another tool.
            is_callback = isinstance(node, ast.Lambda) and node not in self._machine.called
            for function in by_node[node] if is_callback else by_node[node][-1:]:
                self.enter(function, again=is_callback)
        if not self._ledger.entry:
            self._serve()

    def construct_tools(self, classes: Sequence[Class]) -> None:
        """Make an object of each class that names a tool, and that no code was seen to call."""
        for cls in classes:
            is_named = self._observer.configured.framework_of(cls)
            if cls.record != "enum" and (subclass_form(cls) or is_named or _may_have_schema(cls)):
                if states_itself(cls) and not is_only_a_base(cls):
                    self.objects_of(cls)

    def enter_with(self, function: FunctionValue, name: str, value: Object) -> None:
        callee: Object = function
        if (cls := function.closure.owner) and not _is_decorated(function, "staticmethod"):
            own = _concrete(cls, getattr(function.node, "name"), self._observer.objects)[0]
            is_for_class = _is_decorated(function, "classmethod")
            callee = Bound(function, own if is_for_class else self.objects_of(own)[-1])
        self.run(function.closure, function.node, lambda c: self._call(callee, c, {name: value}))

    def _serve(self) -> None:
        """Ask the low-level servers, and the middleware of others, for their tools."""
        observer = self._observer
        while observer.listing_handlers:
            site = observer.listing_handlers.pop(0)
            self.run(site.frame, site.node, partial(self._list, site.values[0]))
        while observer.servers.middleware and not self._ledger.entry:
            server, made = observer.servers.middleware.pop(0)
            self.run(made.cls.body, made.cls.node, partial(self._intercept, server, made))

    def _list(self, handler: Object, call: Call) -> None:
        listed = self._call(handler, call)
        if isinstance(listed, List) or isinstance(listed, Opaque) and listed.options:
            self._observer.requests.serve(listed, call)

    def _intercept(self, server: Hashable, made: Instance, call: Call) -> None:
        tools = self._observer.servers.listing(server, "list", call)
        if type(hook := made.cls.find("on_list_tools")) is FunctionValue:
            listed = call.frame.call(hook, call.node, made, call.result(), Native(lambda *_: tools))
        elif type(hook := made.cls.find("list_tools")) is FunctionValue:
            listed = call.frame.call(hook, call.node, made, tools)
        else:
            return
        self._observer.requests.serve(listed, call)

    def enter(self, function: FunctionValue, again: bool = False) -> None:
        machine, node, cls = self._machine, function.node, function.closure.owner
        name = getattr(node, "name", "")
        is_method = cls and cls.slots.get(name) is not UNBOUND and parameters_of(node)
        if not is_method or _is_decorated(function, "staticmethod"):
            if again or node not in machine.called and node not in self._entered:
                self._entered.add(node)
                self.run(function.closure, node, partial(self._call, function))
            return
        is_for_class = _is_decorated(function, "classmethod")
        for each in _concrete(cls, name, self._observer.objects):
            if (node, each) in machine.called_on and not again or name == "__init__" and not again:
                self.objects_of(each) if name == "__init__" else None
                continue
            for receiver in [each] if is_for_class else self.objects_of(each)[-_MOST_OBJECTS:]:
                if again or (node, id(receiver)) not in self._entered:
                    self._entered.add((node, id(receiver)))
                    action = (
                        self._list
                        if name == "list_tools" and BASE in receiver.slots
                        else self._call
                    )
                    self.run(function.closure, node, partial(action, Bound(function, receiver)))

    def objects_of(self, cls: Class) -> list[Instance]:
        objects = self._observer.objects[cls]
        if not objects and cls not in self._constructed:
            self._constructed.add(cls)
            self.run(cls.body, cls.node, partial(self._call, cls))
        if not objects:  # Its constructor raises, unless it is given something that we lack.
            objects.append(Instance(cls.body, cls.node, cls))
            objects[0].slots[DOUBT] = cls.unknown("an object that is made elsewhere")
            self._observer.made(objects.pop(), cls.body)
        return objects

    def _call(self, callee: Object, call: Call, given: Mapping[str, Object] = {}) -> Object:
        """Call something with what is given and its defaults, and unknown values for the rest."""
        is_class = type(callee) is Class
        signature = signature_of(Bound(callee.find("__init__"), None) if is_class else callee)
        if (
            signature
            and signature.definition is not getattr(callee, "function", callee)
            and not is_class
        ):
            callee = (
                Bound(signature.definition, callee.receiver) if type(callee) is Bound else callee
            )
        if type(callee) is Bound and type(callee.receiver) is Instance:
            self._expect_attributes(callee.receiver)
        supplied = signature.definition.supplied if signature and signature.definition else {}
        named = [
            p for p in (signature.parameters if signature else ()) if not p.kind.startswith("VAR")
        ]
        named = [parameter for parameter in named if parameter.name not in supplied]
        kwargs = {p.name: self._argument(p, call) for p in named} | dict(given)
        args = [kwargs.pop(p.name) for p in named if p.kind == POSITIONAL_ONLY]
        result = call.with_arguments(args, kwargs).of(callee)
        return (
            call.listing(elements(result, call.frame, call.node))
            if type(result) is Lazy
            else result
        )

    def _expect_attributes(self, made: Instance) -> None:
        """What a constructor leaves at None, as a client, other code may have set by now."""
        for name in [key for key, stored in made.slots.items() if stored is None]:
            if name not in ("name", "description", *SCHEMA_NAMES):
                expected = self._machine.assuming(None, frozenset({made.cls.node}))
                self._machine.heap.write(made, name, expected)

    def _argument(self, parameter: ParameterValue, call: Call) -> Object:
        default, place = parameter.default, parameter.place
        if default and not isinstance(default.value, ForeignObject):
            return self._machine.assuming(default.stored, frozenset({place}))
        for head in _classes_in(parameter.annotation):
            if type(head) is Foreign and sdk_name(head.dotted).symbol in OWNERS:
                made = call.product(head.dotted)
                made.is_sure, made.rest = True, place.unknown(f"the parameter {parameter.name!r}")
                return made
            if type(head) is Class and (self._observer.objects.get(head) or _is_server(head)):
                return self.objects_of(head)[-1]
        return place.unknown(f"the parameter {parameter.name!r}", Provenance.CALLER)


def _is_decorated(function: FunctionValue, name: str) -> bool:
    return name in map(last_name, getattr(function.node, "decorator_list"))


def _is_local(function: FunctionValue) -> bool:
    scope = function.closure
    return bool(scope.parent.parent if scope.annotations is not None else True)


def _is_server(cls: Class) -> bool:
    return any(
        sdk_name(getattr(base, "dotted", "?")).symbol in OWNERS for base in cls.foreign_bases
    )


def _may_have_schema(cls: Class) -> bool:
    return any(each.module.mentions(*SCHEMA_KEYS, "_schema") for each in cls.lineage)


def _classes_in(annotation: Given | None) -> list[Object]:
    if annotation is None:
        return []
    found = read_annotation(annotation)
    return (
        [read_annotation(each).head for each in found.arguments] if found.is_union else [found.head]
    )


def _concrete(cls: Class, name: str, objects: Mapping[Class, Sequence[Instance]]) -> list[Class]:
    """Return the classes that have a method from this one, and that have objects or no heirs."""
    found = [cls]
    for each in found:
        found += (heir for heir in each.subclasses if name not in heir.slots and heir not in found)
    used = [each for each in found if objects.get(each) or not each.subclasses]
    return used or [cls]


def _callers_first(
    nodes: Collection[ast.AST], callers: Mapping[ast.AST, Sequence[ast.AST]]
) -> list[ast.AST]:
    order: list[ast.AST] = []
    seen: set[ast.AST] = set()
    pending = [(node, False) for node in reversed(list(nodes))]
    while pending:
        node, is_ready = pending.pop()
        if is_ready:
            order.append(node)
        elif node not in seen:
            seen.add(node)
            pending += [(node, True), *((each, False) for each in callers.get(node, ()))]
    return [node for node in order if node in nodes]
