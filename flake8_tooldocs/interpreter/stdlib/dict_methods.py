"""The methods of `dict`."""

from __future__ import annotations

from functools import partial

from flake8_tooldocs.interpreter.containers import copy_of, dict_of, entries, like, look_up, put
from flake8_tooldocs.interpreter.frames import Call, library_call, method, with_any_arguments
from flake8_tooldocs.interpreter.iteration import elements
from flake8_tooldocs.interpreter.joins import one_of
from flake8_tooldocs.interpreter.operators import update
from flake8_tooldocs.interpreter.values import (
    UNBOUND,
    Dict,
    Lazy,
    List,
    Maybe,
    Object,
    Opaque,
    bare,
)


def _or_default(call: Call, stored: Object, default: Object) -> Object:
    if type(stored) is Maybe:
        return one_of([stored.value, default], call, "looked up")
    return default if stored is UNBOUND else call.frame.run.opened(stored)


@method(dict, "get")
def _get(call: Call, table: Dict, key: Object, default: Object = None, /) -> Object:
    return _or_default(call, look_up(table, key, call.frame, call.node), default)


@method(dict, "pop")
def _pop(call: Call, table: Dict, key: Object, default: Object = UNBOUND, /) -> Object:
    stored = look_up(table, key, call.frame, call.node)
    if stored is UNBOUND and default is UNBOUND:
        return call.frame.fail(KeyError, call.node)
    if stored is not UNBOUND:
        put(table, key, UNBOUND, call.frame)
    return _or_default(call, stored, bare(stored) if default is UNBOUND else default)


@method(dict, "move_to_end")
def _move_to_end(call: Call, table: Dict, key: Object, /) -> None:
    put(table, key, _pop(call, table, key), call.frame)


@method(dict, "setdefault")
def _setdefault(call: Call, table: Dict, key: Object, default: Object = None, /) -> Object:
    stored = look_up(table, key, call.frame, call.node)
    value = _or_default(call, stored, default)
    if stored is UNBOUND or type(stored) is Maybe:
        is_known = not isinstance(key, Opaque)
        put(table, key, value if is_known else default, call.frame)
    return value


@method(dict, "update")
@with_any_arguments
def update_from(call: Call, table: Dict, source: Object = UNBOUND, /, **_: Object) -> None:
    if source is not UNBOUND:
        update(table, source, call.frame, call.node)
    if call.rest is not None:
        put(table, call.rest, call.rest, call.frame)
    places = {each.arg: each for each in getattr(call.node, "keywords", ())}
    for name, stored in call.kwargs.items():
        put(table, call.frame.text(name, places.get(name, call.node)), stored, call.frame)


@library_call("builtins.dict", "collections.OrderedDict")
@with_any_arguments
def _dict(call: Call, source: Object = UNBOUND, /, **_: Object) -> Dict:
    made = Dict(call.frame, call.node)
    update_from(call, made, source)
    made.schema = getattr(source, "schema", None) if type(source) is Dict else None
    return made


@library_call("builtins.dict.fromkeys", "builtins.fromkeys")
def _fromkeys(call: Call, keys: Object, value: Object = None, /) -> Dict:
    pairs = ((bare(each), like(each, value)) for each in elements(keys, call.frame, call.node))
    return dict_of(pairs, call.frame, call.node)


@library_call("collections.defaultdict")
def _defaultdict(call: Call, factory: Object = None, source: Object = UNBOUND, /) -> Dict:
    made = _dict(call, source)
    made.factory = factory
    return made


@method(dict, "copy")
def _copy(call: Call, table: Dict, /) -> Dict:
    return copy_of(table, call.frame, call.node)


@method(dict, "clear")
def _clear(call: Call, table: Dict, /) -> None:
    call.frame.run.steps += len(table.slots) // 4
    for slot in list(table.slots):
        call.frame.run.heap.write(table, slot, UNBOUND)


def _view(name: str, call: Call, table: Dict, /) -> Lazy:
    frame = call.frame

    def part(key: Object, stored: Object) -> Object:
        value = key if name == "keys" else frame.run.opened(stored)
        return List(frame, call.node, [key, value], "tuple") if name == "items" else value

    def produce() -> list[Object]:
        return [like(stored, part(key, stored)) for key, stored in entries(table, frame)]

    return Lazy(frame, call.node, produce, "view")


for _name in ("keys", "values", "items"):
    method(dict, _name)(partial(_view, _name))
