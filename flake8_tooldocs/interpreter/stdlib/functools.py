"""`functools`."""

from __future__ import annotations

from functools import partial

from flake8_tooldocs.interpreter.attributes import attribute, set_attribute
from flake8_tooldocs.interpreter.containers import as_python
from flake8_tooldocs.interpreter.frames import Call, NotModelled, library_call, with_any_arguments
from flake8_tooldocs.interpreter.iteration import elements
from flake8_tooldocs.interpreter.values import (
    UNBOUND,
    Bound,
    Dict,
    Foreign,
    FunctionValue,
    Maybe,
    Native,
    Object,
    Partial,
)

_COPIED = ("__name__", "__qualname__", "__doc__", "__module__")


@library_call("functools.partial")
@with_any_arguments
def _partial(call: Call, function: Object, /, *_: Object, **__: Object) -> Object:
    if call.rest is not None:
        return call.result("made by partial")
    made = Partial(call.frame, call.node, {})
    made.function, made.args, made.kwargs = function, call.args[1:], dict(call.kwargs)
    return made


@library_call("functools.update_wrapper")
def _update_wrapper(call: Call, wrapper: Object, wrapped: Object, /, **options: Object) -> Object:
    frame, node = call.frame, call.node
    names = as_python(options["assigned"], frame.run) if "assigned" in options else _COPIED
    inner = wrapped.function if type(wrapped) is Bound else wrapped
    own = inner.slots.copy() if type(inner) is FunctionValue and "updated" not in options else {}
    own.pop("__annotations__", None)
    if type(wrapped) is Bound:
        own.pop("__signature__", None)
    for name in (each for each in _COPIED if each in names):
        stored = attribute(wrapped, name, frame, node)
        is_foreign = isinstance(stored, (Foreign, Maybe))
        own[name] = call.unknown("copied by wraps") if is_foreign else stored
    for name, stored in {**own, "__wrapped__": wrapped}.items():
        if stored is not UNBOUND:
            set_attribute(wrapper, str(name), stored, frame, node)
    return wrapper


@library_call("functools.wraps")
def _wraps(call: Call, wrapped: Object, /, **options: Object) -> Object:
    return Native(lambda later, wrapper: _update_wrapper(later, wrapper, wrapped, **options))


@library_call("functools.cache", "functools.lru_cache")
def _cache(call: Call, function: Object = None, /, maxsize: Object = None, **_: Object) -> Object:
    if function is None or type(function) is int:
        return Native(partial(_cache, maxsize=maxsize if function is None else function))
    if type(function) is not FunctionValue:
        return function
    made = function.copy()
    made.results = Dict(call.frame, call.node)
    made.most_results = maxsize if type(maxsize) is int else made.most_results
    return made


@library_call("functools.singledispatch", "functools.singledispatchmethod")
def _dispatching(call: Call, function: Object, /) -> Object:
    if type(function) is not FunctionValue:
        raise NotModelled
    return call.unknown("chosen by the type of an argument").among([function])


@library_call("functools.reduce")
def _reduce(call: Call, function: Object, source: Object, /, *first: Object) -> Object:
    items = [*first, *elements(source, call.frame, call.node)]
    if not items or Maybe in map(type, items):
        raise NotModelled
    value, *others = items
    for item in others:
        value = call.frame.call(function, call.node, value, item)
    return value
