"""`copy`."""

from __future__ import annotations

from flake8_tooldocs.interpreter.containers import copy_of
from flake8_tooldocs.interpreter.data import snapshot
from flake8_tooldocs.interpreter.frames import Call, NotModelled, library_call
from flake8_tooldocs.interpreter.records import copied
from flake8_tooldocs.interpreter.values import UNBOUND, Dict, Instance, List, Object, Opaque


@library_call("copy.copy")
def _copy(call: Call, value: Object, /) -> Object:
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
    copies: dict[int, Object] = {}
    made = snapshot(value, call.frame, copies, with_objects=True)
    for each in copies.values():
        if type(each) is Instance or not call.frame.run.watched_keys.isdisjoint(each.slots):
            call.frame.run.host.made(each, call.frame)
    return made
