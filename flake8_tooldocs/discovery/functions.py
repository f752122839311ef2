"""Functions that become tools: by a decorator, by a call, or by standing in a list."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import NamedTuple, TypeGuard

from flake8_tooldocs.discovery.ledger import Draft, Ledger, Registration, UnknownTool
from flake8_tooldocs.discovery.places import function_position, passed_in_at, used_at
from flake8_tooldocs.discovery.vocabulary import PACKAGES, sdk_name
from flake8_tooldocs.frameworks.index import IMPORTS
from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.registry import FORMS, FRAMEWORKS, Form, Syntax, form_for
from flake8_tooldocs.interpreter.calls import doubted
from flake8_tooldocs.interpreter.containers import primitive
from flake8_tooldocs.interpreter.frames import Arm, Call, Frame
from flake8_tooldocs.interpreter.iteration import as_unknown
from flake8_tooldocs.interpreter.joins import one_of
from flake8_tooldocs.interpreter.parameters import is_function
from flake8_tooldocs.interpreter.values import (
    SCALARS,
    UNBOUND,
    Bound,
    Class,
    Dict,
    Foreign,
    ForeignObject,
    FunctionValue,
    Given,
    Instance,
    List,
    Mutable,
    Native,
    Object,
    Opaque,
    Provenance,
    bare,
    options_of,
)
from flake8_tooldocs.model.served import visibility_in
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.signatures.arguments import Arguments, class_in
from flake8_tooldocs.signatures.functions import Function
from flake8_tooldocs.signatures.models import read_model
from flake8_tooldocs.syntax.nodes import last_name


class Callee(NamedTuple):
    """The forms that something may stand for, by symbol. A home-made one has no symbol."""

    forms: Sequence[tuple[str, Form]]
    holder: Hashable = None  # The server, agent or toolset whose method it is.
    is_copy: bool = False

    @property
    def form(self) -> Form:
        return self.forms[0][1]


def wrap_function(ledger: Ledger, callee: Callee, call: Call) -> Object:
    """Carry out `tool(fn, ...)`, or return the decorator that `tool(...)` does."""
    given = Arguments.of(call)
    subject, others = given.given(*callee.form.keywords), given
    if not subject and given.positional:
        subject, others = given.positional[0], given._replace(positional=given.positional[1:])
    spots = len(ledger.unknown_tools), len(ledger.registrations)

    def decorate(later: Call, function: Object) -> Object:
        ledger.reach(later)
        place = Given(later.frame, later.node, function)
        return _wrap(ledger, callee, later, place, given, is_bare=False)

    if not subject or subject.value is None or isinstance(primitive(subject.value), Text):
        return Native(decorate)
    made = _wrap(ledger, callee, call, subject, others, is_bare=True)
    if not _is_unread(subject.value) or last_name(call.node).startswith("add_"):
        return made
    # What we took for a function was a name, if the result is then given one.
    blind, registered = ledger.unknown_tools[spots[0] :], ledger.registrations[spots[1] :]

    def decorate_after_all(later: Call, function: Object) -> Object:
        ledger.unknown_tools[:] = [each for each in ledger.unknown_tools if each not in blind]
        for each in registered:
            each.is_removed = True
        return decorate(later, function)

    if type(made) is ForeignObject:
        made.slots["__call__"] = Native(decorate_after_all)
    return made


def _is_unread(value: Object) -> bool:
    return (
        isinstance(value, (Foreign, ForeignObject))
        or isinstance(value, Opaque)
        and not value.options
    )


def _wrap(
    ledger: Ledger, callee: Callee, call: Call, subject: Given, given: Arguments, *, is_bare: bool
) -> Object:
    subject = subject.holding(_through_wrapper(subject.value, ledger, call))
    frozen, options, made = given.frozen(), options_of(subject.value), list[Object]()
    for option in options:
        found = register_function(ledger, callee, call, subject.holding(option), frozen, is_bare)
        if found and len(options) > 1:
            found.branch += (Arm(subject, len(made)),)
        made.append(found and found.made)
    symbol = callee.forms[0][0]
    is_decorator = not symbol or symbol.endswith(("().tool", "().tool_plain", "().ui"))
    if is_decorator and not (is_bare and _is_unread(subject.value)):
        return subject.value
    if any(made):
        return one_of(list(filter(None, made)), call)
    product = call.product(symbol or "?.tool")
    product.origin = as_unknown(subject.value, call.frame, call.node).origin
    return product


def _through_wrapper(value: Object, ledger: Ledger, call: Call) -> Object:
    """Take a library's `wrap(function)` as we take it when it is written as a decorator."""
    if type(value) is not ForeignObject or value in ledger.by_object or len(value.positional) != 1:
        return value
    inner = _through_wrapper(value.positional[0].value, ledger, call)
    is_wrapper = type(inner) is FunctionValue and sdk_name(value.dotted).package not in PACKAGES
    return doubted(inner, value, Call(value.scope, value.node)) if is_wrapper else value


def register_function(
    ledger: Ledger,
    callee: Callee,
    call: Call,
    subject: Given,
    given: Arguments = Arguments(),
    is_bare: bool = True,
) -> Registration | None:
    """Return the registration of what stands in a function's place, which may be an earlier one."""
    value, form, calls = subject.value, callee.form, tuple(ledger.machine.calls)
    earlier = ledger.by_object.get(value) if isinstance(value, Mutable) else None
    is_renamed = given.positional or given.given("name", form.framework.description_keyword)
    if earlier and not (earlier.definition and (is_renamed or not is_bare)):
        return _held(ledger, earlier, callee)
    model = class_in(subject) if form.takes_models else None
    if model and not ((found := read_model(model)) and found.doubt is None):
        return None
    called = earlier.subject if earlier else value
    if is_called(value, callee):
        called, model = Bound(value.cls.find("__call__"), value), value.cls
    function = Function(subject.holding(called), is_renewed=True)
    function.read_annotations()
    origin = (passed_in_at(value, calls) or (subject if form.syntax is Syntax.LIST else call)).at
    if function.definition:
        text = getattr(given.given(form.framework.description_keyword), "value", None)
        at = function_position(
            function, subject if form.syntax is Syntax.LIST else call, calls, text
        )
    elif model:
        at = used_at(model.at, origin)
    elif isinstance(value, (Dict, Class, List)) or type(value) in SCALARS:
        return None
    else:
        at, why = origin, as_unknown(value, call.frame, subject.node)
        text = getattr(given.given(form.framework.description_keyword), "value", None)
        is_callable = type(value) is not Instance or value.cls.find("__call__") is not UNBOUND
        if is_callable and not isinstance(text, Text):
            ledger.unknown_tools.append(
                UnknownTool(call, origin, why, form, form.syntax is Syntax.LIST)
            )
        if not is_renamed:
            return None
    owner = Arguments.of_object(callee.holder)
    declaration = Declaration(
        call, at, ledger.settings, "", given, function, is_bare, owner, model=model
    )
    candidates = [(form, declaration._replace(symbol=symbol)) for symbol, form in callee.forms]
    made = ledger.register(candidates, function.value, ledger.draft(call.frame))
    made.is_copy = callee.is_copy
    made.made = tool_object(ledger, made, call, callee.forms[0][0])
    return _held(ledger, made, callee)


def is_called(value: Object, callee: Callee) -> TypeGuard[Instance]:
    """Tell whether an SDK takes an object for its `__call__`."""
    is_taken = callee.form.takes_objects and type(value) is Instance
    if not is_taken or not all(map(_is_plain, value.cls.foreign_bases)):
        return False
    return is_function(value.cls.find("__call__"))


def _is_plain(base: Object) -> bool:
    return type(base) is Foreign and sdk_name(base.dotted).package not in PACKAGES


def _held(ledger: Ledger, registration: Registration, callee: Callee) -> Registration:
    if callee.holder is not None:
        ledger.hold(registration, callee.holder)
        registration.is_sent = True
    if callee.forms[0][0] in callee.form.framework.hiders:
        given = registration.declaration.arguments
        registration.is_hidden = visibility_in(given.value("meta")) is None
    return registration


def tool_object(
    ledger: Ledger, registration: Registration, call: Call, symbol: str
) -> ForeignObject:
    made = ForeignObject(call.frame, call.node, symbol.replace("()", "") or "?.Tool")
    made.is_sure, made.origin = True, Provenance.OTHER_TOOLS
    made.classes = registration.form.makes
    ledger.by_object[made] = registration
    return made


def guess_from_name(ledger: Ledger, listed: List, frame: Frame, draft: Draft) -> None:
    """Read `tools = [fn, ...]`, guessing the SDK from the file's imports."""
    if not listed.items:
        return
    used = (FRAMEWORKS[name] for name in IMPORTS if frame.module.imports(*IMPORTS[name]))
    takers = {f.read: f for each in used for f in each.forms if f.syntax is Syntax.LIST}
    # A server's own tools are registered on it, so an import of its SDK says nothing of a list.
    imported = [form for form in takers.values() if not form.framework.is_server]
    for_any_owner = (f for s in FORMS if s.startswith("*.") and (f := form_for(s, Syntax.LIST)))
    callee = Callee([("", form._replace(takes_models=False)) for form in imported or for_any_owner])
    call = Call(frame, listed.node)
    for value in map(bare, listed.items):
        if type(value) is ForeignObject and value in ledger.by_object:
            ledger.by_object[value].groups.update([listed] * (value in listed.items))
        elif is_function(value) and (
            found := register_function(ledger, callee, call, Given(frame, listed.node, value))
        ):
            found.is_guess, found.is_possible, found.branch = True, not imported, draft.branch
            found.groups.add(listed)
