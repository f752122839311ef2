"""The objects of pydantic's models. It is no part of the standard library, but is as common."""

from __future__ import annotations

import ast
from typing import cast

from flake8_tooldocs.interpreter.classes import make_class
from flake8_tooldocs.interpreter.containers import entries, put
from flake8_tooldocs.interpreter.forgetting import forget_slot
from flake8_tooldocs.interpreter.frames import (
    Call,
    NotKnown,
    library_call,
    method,
    with_any_arguments,
)
from flake8_tooldocs.interpreter.records import copied, dumped, fill_fields, record_fields
from flake8_tooldocs.interpreter.stdlib.pydantic_validation import (
    configuration_of,
    validate_fields,
    validate_whole,
    words_of_type,
)
from flake8_tooldocs.interpreter.values import (
    UNBOUND,
    Class,
    Dict,
    Foreign,
    Given,
    Instance,
    List,
    Maybe,
    Object,
    bare,
)
from flake8_tooldocs.model.text import Text, whole

_SETTINGS = ("pydantic_settings.BaseSettings", "pydantic.BaseSettings")


@method("BaseModel", "<fields>")
def fill_model(made: Instance, call: Call) -> None:
    frame, cls = call.frame, made.cls
    given = fill_fields(made, call, by_position=False, copies=True)
    if cls.inherits(*_SETTINGS):  # Each may come from the environment.
        for name in made.slots.keys() - call.kwargs.keys():
            settings = frozenset({(cls.node, name)})
            frame.run.heap.write(made, name, frame.run.assuming(made.slots[name], settings))
            given.add(name)  # Its default is validated too.
    others = [name for name in call.kwargs if name not in made.slots]
    if others and {"extra", "allow"} <= configuration_of(cls):
        for name in others:
            frame.run.heap.write(made, name, call.kwargs[name])
    elif others and _may_have_other_names(cls):
        for name in [each for each in made.slots if each not in given]:
            forget_slot(made, name, frame, cls.unknown("set under another name"))
    validate_fields(made, call, given)
    if (hook := cls.find("model_post_init")) is not UNBOUND:
        frame.call(hook, call.node, made, None)
    validate_whole(made, call)


def _may_have_other_names(cls: Class) -> bool:
    if any("alias" in words_of_type(field) for field in record_fields(cls)):
        return True
    return any(each.module.mentions("alias_generator", "validation_alias") for each in cls.lineage)


@library_call("pydantic.create_model")
@with_any_arguments
def _create_model(call: Call, /, *names: Object, **given: Object) -> Object:
    if (base := given.pop("__base__", None)) is None:
        base = Foreign("pydantic.BaseModel")
    body = call.frame.inner(call.node)
    body.slots["__doc__"], body.annotations = given.pop("__doc__", None), {}
    is_sure = call.rest is None and Maybe not in map(type, call.kwargs.values())
    is_plain = type(base) in (Class, Foreign) and not any(key[:1] in ("", "_") for key in given)
    if not (is_sure and is_plain and all(map(_is_pair, given.values())) and len(names) == 1):
        return call.product("pydantic.create_model")
    for name, pair in given.items():
        annotation, default = pair.items
        node = cast(ast.expr, pair.node if pair.module is call.module else call.node)
        written = ast.AnnAssign(ast.Name(name), node, node, 1)
        body.annotations[name] = Given(body, node, annotation), written
        if default is not ...:
            body.slots[name] = default
    return make_class(body, call.node, whole(names[0]) or "Model", [base])


def _is_pair(value: Object) -> bool:
    is_pair = type(value) is List and value.kind == "tuple" and len(value.items) == 2
    return is_pair and Maybe not in map(type, value.items) and type(value.items[0]) is not Text


@method("BaseModel", "model_dump", "dict")
def _dump(
    call: Call, record: Object, /, *, exclude_none: Object = False, mode: Object = None
) -> Object:
    made = dumped(record, call.frame, call.node)
    if type(made) is not Dict or type(exclude_none) is not bool:
        raise NotKnown
    for key, stored in entries(made, call.frame) if exclude_none else ():
        if bare(stored) is None:
            put(made, key, UNBOUND, call.frame)
    return made


@method("BaseModel", "model_copy")
def _copy(call: Call, record: Instance, /, *, update: Object = None) -> Object:
    changes = Dict(call.frame, call.node) if update is None else update
    if type(changes) is not Dict:
        raise NotKnown
    return copied(record, changes, call)


@method("BaseModel", "model_validate")
def _validate(call: Call, cls: Object, table: Object, /) -> Object:
    if type(table) is not Dict or table.has_unknown_keys:
        raise NotKnown
    given = {key: stored for key, stored in table.slots.items() if stored is not UNBOUND}
    return call.with_arguments((), {str(key): each for key, each in given.items()}).of(cls)
