"""`copy`."""

from __future__ import annotations

from functools import partial

from flake8_tooldocs.interpreter.attributes import attribute
from flake8_tooldocs.interpreter.branches import choose
from flake8_tooldocs.interpreter.containers import copy_of
from flake8_tooldocs.interpreter.data import snapshot
from flake8_tooldocs.interpreter.frames import Call, NotModelled, library_call
from flake8_tooldocs.interpreter.records import copied
from flake8_tooldocs.interpreter.values import (
    UNBOUND,
    Dict,
    ForeignObject,
    Instance,
    List,
    Native,
    Object,
    Opaque,
    options_of,
)


def copy_by_host(value: Object, hook: str, call: Call) -> Object:
    """Copy an SDK's object, with the call's keywords set. Return UNBOUND if it is no tool."""

    def copier(option: Object) -> Object:
        is_foreign = type(option) is ForeignObject
        found = attribute(option, hook, call.frame, call.node) if is_foreign else None
        return found if type(found) is Native else None

    copiers = list(map(copier, options := options_of(value)))
    if not any(copiers):
        return UNBOUND
    keywords = call.with_arguments((), call.kwargs)

    def copy(option: Object, copier: Object) -> Object:
        if copier:
            return keywords.of(copier)
        return call.with_arguments([option], call.kwargs).result() if call.kwargs else option

    return choose(call.frame, call.node, [partial(copy, *each) for each in zip(options, copiers)])


@library_call("copy.copy")
def _copy(call: Call, value: Object, /) -> Object:
    if (made := copy_by_host(value, "__replace__", call)) is not UNBOUND:
        return made
    if type(value) is Dict:
        return copy_of(value, call.frame, call.node)
    if type(value) is List:
        return call.listing(list(value.items), value.kind)
    if type(value) is Instance and value.cls.record != "enum":
        if value.cls.find("__copy__") is not UNBOUND:
            raise NotModelled
        return copied(value, Dict(call.frame, call.node), call)
    return value.among(()).reaching(value.options) if isinstance(value, Opaque) else value


@library_call("copy.deepcopy")
def deepcopy(call: Call, value: Object, /) -> Object:
    def copy_of_tool(part: Object) -> Object:
        is_own = type(part) is ForeignObject or part is value
        made = copy_by_host(part, "__deepcopy__", call) if is_own else UNBOUND
        return part if made is UNBOUND else made

    copies: dict[int, Object] = {}
    made = snapshot(value, call.frame, copies, with_objects=True)
    for each in copies.values():
        if type(each) is Instance and each.cls.find("__deepcopy__") is not UNBOUND:
            raise NotModelled
        if type(each) is List:
            each.items[:] = map(copy_of_tool, each.items)
        elif type(each) is Dict:
            each.slots.update({key: copy_of_tool(part) for key, part in each.slots.items()})
        if type(each) is Instance or not call.frame.run.watched_keys.isdisjoint(each.slots):
            call.frame.run.host.made(each, call.frame)
    return copy_of_tool(made)
