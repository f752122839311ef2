"""`enum`."""

from __future__ import annotations

import ast
import re
from contextlib import suppress

from flake8_tooldocs.interpreter.conditions import equal
from flake8_tooldocs.interpreter.containers import as_python, dict_of, key_of
from flake8_tooldocs.interpreter.frames import Call, Frame, NotKnown, method
from flake8_tooldocs.interpreter.values import (
    UNBOUND,
    Class,
    Descriptor,
    ForeignObject,
    FunctionValue,
    Instance,
    List,
    Object,
    Opaque,
    bare,
)
from flake8_tooldocs.model.text import Text

_MIXINS = {"builtins.str": Text, "enum.StrEnum": Text, "builtins.int": int, "enum.IntEnum": int}


@method("enum", "<class>")
def _make_members(cls: Class, frame: Frame) -> None:
    kinds = {kind for symbol, kind in _MIXINS.items() if cls.inherits(symbol)}
    hooks = (cls.find(each) for each in ("__new__", "__init__"))
    is_custom = cls.find("_generate_next_value_") is not UNBOUND or any(
        "_value_" in ast.unparse(each.node) for each in hooks if type(each) is FunctionValue
    )
    why, last = cls.unknown("an enum that makes its own values"), 0
    members: dict[object, Instance] = {}
    with suppress(NotKnown):
        ignored = as_python(cls.slots.get("_ignore_"), frame.run) or ()
        for name in re.findall(r"\w+", str(ignored)):
            cls.slots.pop(name, None)
    for name, stored in list(cls.slots.items()):
        value = bare(stored)
        if (
            not isinstance(name, str)
            or name[0] == "_"
            or isinstance(value, (FunctionValue, Descriptor, Class))
        ):
            continue
        if type(value) is ForeignObject and value.symbol == "enum.auto":
            is_named = cls.inherits("enum.StrEnum")
            value = cls.body.text(name.lower(), value.node) if is_named else last + 1
            value = why if cls.inherits("enum.Flag", "enum.IntFlag") else value
        last = value if type(value) is int else last
        if is_custom or kinds - {type(value)} and not isinstance(value, Opaque):
            value = why
        made = Instance(cls.body, cls.node, cls)
        made.slots.update(name=cls.body.text(name, cls.node), value=value)
        try:
            made = members.setdefault(key_of(value), made)
        except NotKnown:
            members[made] = made
        cls.slots[name] = made
    cls.members = list(members.values())
    named = ((name, each) for name, each in cls.slots.items() if each in cls.members)
    cls.slots["__members__"] = dict_of(list(named), frame, cls.node)
    if type(hook := cls.find("__init__")) is FunctionValue:
        for made in cls.members:
            value = made.slots["value"]
            frame.call(hook, cls.node, made, *(value.items if type(value) is List else [value]))


@method("enum", "<call>")
def _by_value(call: Call, cls: Class, value: Object, /) -> Object:
    if type(value) is Instance and value.cls is cls:
        return value
    call.frame.run.steps += len(cls.members) // 2
    for member in cls.members:
        if equal(member.slots["value"], value, call.frame):
            return member
    raise NotKnown
