"""The built-in functions that ask about objects and classes."""

from __future__ import annotations

from functools import partial

from flake8_tooldocs.interpreter.attributes import attribute, set_attribute
from flake8_tooldocs.interpreter.classes import make_class
from flake8_tooldocs.interpreter.conditions import (
    Answer,
    class_of,
    is_an_object,
    is_instance,
    is_subclass,
)
from flake8_tooldocs.interpreter.containers import as_python, attribute_dict, primitive, sure
from flake8_tooldocs.interpreter.forgetting import forget_slot
from flake8_tooldocs.interpreter.frames import (
    Call,
    Frame,
    NotKnown,
    NotModelled,
    library_call,
    method,
)
from flake8_tooldocs.interpreter.iteration import elements
from flake8_tooldocs.interpreter.joins import one_of
from flake8_tooldocs.interpreter.modules import ModuleFrame
from flake8_tooldocs.interpreter.stdlib.builtins import answered
from flake8_tooldocs.interpreter.values import (
    DOUBT,
    SCALARS,
    UNBOUND,
    Bound,
    Class,
    Descriptor,
    Dict,
    Foreign,
    ForeignObject,
    FunctionValue,
    Generic,
    Instance,
    Maybe,
    Mutable,
    Native,
    Object,
    Opaque,
    Partial,
    Provenance,
    Super,
    bare,
    options_of,
)
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.syntax.nodes import parameters_of


def _name_in(call: Call, name: Object) -> str:
    if type(name) is Foreign and name.dotted in call.frame.run.marks:
        return name.dotted
    found = as_python(primitive(name), call.frame.run)
    if not isinstance(found, str):
        raise NotKnown
    return found


def _is_there(owner: Object, stored: Object, call: Call) -> Answer:
    run = call.frame.run
    if type(stored) is Foreign and (stored.owner is not None or type(owner) is Foreign):
        # What is someone else's does not carry a mark of the project's.
        return False if stored.name in run.marks else run.host.is_sdks(stored) or None
    return False if run.is_absent(stored) else None if type(stored) is Maybe else True


@library_call("builtins.getattr")
def _getattr(call: Call, owner: Object, name: Object, default: Object = UNBOUND, /) -> Object:
    try:
        stored = attribute(owner, _name_in(call, name), call.frame, call.node)
    except NotKnown:
        return call.unknown("found by reflection", Provenance.REFLECTION).reaching([owner])
    if default is UNBOUND and stored is UNBOUND:
        return call.frame.fail(AttributeError, call.node)
    is_there = default is UNBOUND or _is_there(owner, stored, call)
    if is_there is None and type(stored) is not Foreign:
        return one_of([bare(stored), default], call)
    return default if is_there is False else call.frame.run.opened(stored)


@library_call("builtins.hasattr")
def _hasattr(call: Call, owner: Object, name: Object, /) -> Object:
    return answered(
        _is_there(owner, attribute(owner, _name_in(call, name), call.frame, call.node), call)
    )


@library_call("builtins.setattr", "builtins.delattr")
def _setattr(call: Call, owner: Object, name: Object, value: Object = UNBOUND, /) -> None:
    stored = call.args[2] if call.args[2:] else value
    if type(name) is Foreign and type(owner) is FunctionValue:
        call.frame.run.marks.add(name.dotted)  # A library's constant names the same mark each time.
    try:
        set_attribute(owner, _name_in(call, name), stored, call.frame, call.node)
    except NotKnown:
        why = call.unknown("set by reflection", Provenance.REFLECTION)
        for one in (each for each in options_of(owner) if isinstance(each, Mutable)):
            call.frame.run.steps += len(one.slots) // 4
            for key in [key for key, held in one.slots.items() if type(bare(held)) in SCALARS]:
                forget_slot(one, key, call.frame, why)
            if type(one) is Instance:
                call.frame.run.heap.write(one, DOUBT, why)


@library_call("builtins.__setattr__")
@method(object, "__setattr__")
def _setattr_as_object_does(call: Call, owner: Object, name: Object, value: Object, /) -> None:
    if (
        not isinstance(owner, (Instance, Class))
        or not isinstance(name, Text)
        or name.gap is not None
    ):
        raise NotModelled
    call.frame.run.heap.write(owner, name.value, value)


def names_of(owner: Object, call: Call) -> list[Object]:
    """Return what `dir` does. The members of a base that we do not read are left out."""
    if isinstance(owner, (Class, Instance)):
        cls = owner.cls if isinstance(owner, Instance) else owner
        holders: list[Mutable] = [owner, *cls.lineage]
    elif isinstance(owner, (ModuleFrame, FunctionValue)):
        holders = [owner]
    else:
        return [Maybe(call.unknown("found by reflection", Provenance.REFLECTION).reaching([owner]))]
    held = (pair for each in holders for pair in each.slots.items() if pair[1] is not UNBOUND)
    names = sorted({key for key, _ in held if isinstance(key, str) and key.isidentifier()})
    call.frame.run.steps += len(names)
    return list(map(call.text, names))


@library_call("builtins.dir")
def _dir(call: Call, owner: Object, /) -> Object:
    return call.listing(names_of(owner, call))


@library_call("builtins.vars", "builtins.locals")
def _vars(call: Call, owner: Object = UNBOUND, /) -> Object:
    owner = call.frame if owner is UNBOUND else owner
    if isinstance(owner, (Frame, Class, Instance, FunctionValue)):
        return attribute_dict(owner, call.frame)
    return call.unknown("found by reflection", Provenance.REFLECTION).reaching([owner])


@library_call("builtins.globals")
def _globals(call: Call, /) -> Object:
    return attribute_dict(call.frame.top, call.frame)


@library_call("builtins.isinstance")
def _isinstance(call: Call, value: Object, cls: Object, /) -> Object:
    return answered(is_instance(value, cls, call.frame))


@library_call("builtins.issubclass")
def _issubclass(call: Call, value: Object, cls: Object, /) -> Object:
    return answered(is_subclass(value, cls, call.frame))


@library_call("builtins.callable")
def _callable(call: Call, value: Object, /) -> Object:
    if type(value) is Instance:
        return answered(_is_there(value, attribute(value, "__call__", call.frame, call.node), call))
    if isinstance(value, (Opaque, Foreign, ForeignObject)):
        return answered(type(value) is Foreign and is_an_object(value, call.frame) or None)
    return isinstance(value, (FunctionValue, Bound, Class, Partial, Native, Generic))


@library_call("builtins.type")
def _type(call: Call, value: Object, bases: Object = UNBOUND, members: Object = None, /) -> Object:
    if bases is UNBOUND:
        classes = [class_of(each) for each in options_of(value)]
        if all(each is None for each in classes):
            raise NotKnown
        return one_of([call.result() if each is None else each for each in classes], call)
    if type(members) is not Dict or type(value) is not Text:
        raise NotModelled
    body = call.frame.inner(call.node)
    body.slots.update({"__doc__": None, **members.slots})
    body.annotations = {}
    parents = list(sure(elements(bases, call.frame, call.node), call.frame.run))
    return call.frame.run.host.defined(
        make_class(body, call.node, value.value, parents), call.frame
    )


@library_call("builtins.super")
def _super(call: Call, cls: Object = UNBOUND, receiver: Object = UNBOUND, /) -> Object:
    frame: Frame | None = call.frame
    while cls is UNBOUND and frame and frame.parent:
        if frame.parent.owner and (parameters := parameters_of(frame.node)):
            cls, receiver = frame.parent.owner, bare(frame.slots.get(parameters[0].arg))
        frame = frame.parent
    if type(cls) is not Class:
        raise NotKnown
    return Super(cls, receiver)


def _descriptor(kind: str, call: Call, function: Object, setter: Object = None, /) -> Descriptor:
    return Descriptor(kind, function, setter)


for _symbol in ("builtins.staticmethod", "builtins.classmethod", "builtins.property"):
    library_call(_symbol)(partial(_descriptor, _symbol.partition(".")[2]))
library_call("functools.cached_property")(partial(_descriptor, "cached_property"))
