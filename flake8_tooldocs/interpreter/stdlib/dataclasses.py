"""`dataclasses`. The classes of attrs and of pydantic's `dataclass` are made alike."""

from __future__ import annotations

from functools import partial

from flake8_tooldocs.interpreter.frames import (
    Call,
    NotKnown,
    NotModelled,
    library_call,
    method,
    with_any_arguments,
)
from flake8_tooldocs.interpreter.records import (
    MAKER,
    dumped,
    fill_fields,
    is_made_by,
    record_fields,
)
from flake8_tooldocs.interpreter.stdlib.copy import copy_by_host
from flake8_tooldocs.interpreter.stdlib.pydantic_validation import validate_fields, validate_whole
from flake8_tooldocs.interpreter.values import UNBOUND, Class, Instance, Maybe, Native, Object
from flake8_tooldocs.syntax.nodes import last_name

_DECORATORS = (
    "dataclasses.dataclass pydantic.dataclass attrs.define attrs.frozen attr.define".split()
)


def _dataclass(maker: str, call: Call, cls: Object = None, /, **options: Object) -> Object:
    if cls is None:
        return Native(lambda later, made: _dataclass(maker, later, made, **options))
    if type(cls) is Class:
        cls.record, cls.dataclass = cls.record or "dataclass", {**options, MAKER: maker}
    return cls


for _symbol in _DECORATORS:
    library_call(_symbol)(partial(_dataclass, _symbol.partition(".")[0]))


@method("dataclass", "<fields>")
def _fill(made: Instance, call: Call) -> None:
    given = fill_fields(made, call, by_position=True)
    if is_validated := is_made_by(made.cls, "pydantic"):
        validate_fields(made, call, given)
    passed = [
        f.name for f in record_fields(made.cls) if last_name(f.statement.annotation) == "InitVar"
    ]
    hook = made.cls.find("__attrs_post_init__" if is_made_by(made.cls, "attr") else "__post_init__")
    if hook is not UNBOUND:
        call.frame.call(hook, call.node, made, *(made.slots[name] for name in passed))
    if is_validated:
        validate_whole(made, call)


@library_call("dataclasses.asdict")
def _asdict(call: Call, record: Object, /) -> Object:
    if type(record) is not Instance:
        raise NotKnown
    return dumped(record, call.frame, call.node)


@library_call("dataclasses.replace", "copy.replace", "attrs.evolve", "attr.evolve")
@with_any_arguments
def _replace(call: Call, record: Object, /, **_: Object) -> Object:
    if (copy := copy_by_host(record, "__replace__", call)) is not UNBOUND:
        return copy
    if call.rest is not None or Maybe in map(type, call.kwargs.values()):
        raise NotModelled
    if type(record) is not Instance:
        raise NotKnown
    own = {
        f.name: record.slots[f.name] for f in record_fields(record.cls) if f.name in record.slots
    }
    made = call.with_arguments((), {**own, **call.kwargs}).of(record.cls)
    if type(made) is Instance:
        made.copy_of = (record,)
    return made


@library_call("dataclasses.field")
def _field(call: Call, /, **_: Object) -> Object:
    return call.product("dataclasses.field")
