"""Reading and writing lists and dicts, parts of which may be unknown or not there."""

from __future__ import annotations

import ast
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from flake8_tooldocs.interpreter.frames import Frame, Machine, NotKnown
from flake8_tooldocs.interpreter.joins import one_of
from flake8_tooldocs.interpreter.values import (
    ITEMS,
    SCALARS,
    STARTED,
    UNBOUND,
    Class,
    Dict,
    Foreign,
    FunctionValue,
    Instance,
    Lazy,
    List,
    Maybe,
    Mutable,
    Object,
    Opaque,
    Placed,
    Provenance,
    bare,
)
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.text import GAP, Text

_MOST_UNKNOWN_KEYS = 16  # Or each merge in a loop would double them.
_LONGEST_KEY = 32  # Looking one up counts as a single step.
_CONSTANT_NAMES = ("builtins.", "typing.", "types.", "inspect.")
_PYTHON_TYPES: dict[str, Any] = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}
SETS = ("set", "frozenset")


def primitive(value: Object) -> Object:
    """Return the string or number that a member of an enum also is, or else the value."""
    if type(value) is Instance and value.cls.record == "enum":
        if value.cls.inherits("builtins.str", "builtins.int", "enum.StrEnum", "enum.IntEnum"):
            return bare(value.slots["value"])
    return value


def key_of(value: Object) -> Hashable:
    """Return what equal values share. Raise NotKnown if we cannot tell what it equals."""
    if type(value) is Text and value.gap is None:
        return value.value
    match value := primitive(value):
        case Text(gap=None):
            return value.value
        case List(kind="tuple", items=items) if len(items) <= _LONGEST_KEY:
            if {List, Maybe}.isdisjoint(map(type, items)):
                return tuple(map(key_of, items))
        case Foreign(owner=None) if value.dotted.startswith(_CONSTANT_NAMES):
            return Foreign(value.symbol)
        case Instance(cls=cls) if cls.record == "enum" or not _has_own_equality(cls):
            return value
        case FunctionValue() | Class() | None | int() | float() | bytes():
            return value
    raise NotKnown


def _has_own_equality(cls: Class) -> bool:
    return bool(cls.record or cls.foreign_bases) or cls.find("__eq__") is not UNBOUND


def contents(value: List, run: Machine) -> list[Object]:
    """Return the items of a list or an iterator, without using them up."""
    if type(value) is not Lazy:
        return value.items
    if value.kind == "view":
        return value.produce()
    if not value.has_started:
        run.heap.write(value, STARTED, True)
        run.heap.write(value, ITEMS, value.produce())
    return value.items


def sure(items: Sequence[Object], run: Machine) -> Sequence[Object]:
    """Return the items of the default configuration. Raise NotKnown if some may not be there."""
    run.steps += len(items) // 16
    if Maybe not in map(type, items):
        return items
    present = [item for item in items if not run.is_absent(item)]
    if Maybe in map(type, present):
        raise NotKnown
    return present


def like(item: Object, value: Object) -> Object:
    """Return a value that is there whenever an item is."""
    return Maybe(value, item.unless) if type(item) is Maybe else value


def entries(table: Dict, frame: Frame) -> list[tuple[Object, Object]]:
    """Return each key with what is stored under it."""
    frame.run.steps += len(table.slots) // 4
    return [
        (table.keys[key] if key in table.keys else frame.text(str(key), table.node), stored)
        for key, stored in table.slots.items()
        if stored is not UNBOUND
    ]


def look_up(table: Dict, key: Object, frame: Frame, node: ast.AST) -> Object:
    """Return what is stored under a key: UNBOUND if nothing is, and a Maybe if it need not be."""
    run = frame.run
    try:
        stored = table.slots.get(key_of(key), UNBOUND)
    except NotKnown:
        slots = table.slots.items()
        others = [each for slot, each in slots if each is not UNBOUND and _may_be(key, slot)]
    else:
        if not run.is_absent(stored):
            return stored
        held = table.slots.items() if table.has_unknown_keys else ()
        others = [each for slot, each in held if type(slot) is Placed and not run.is_absent(each)]
    run.steps += len(others)
    if isinstance(table.node, ast.Module) and (others or type(key) is Text and key.gap is not None):
        others.append(frame.opaque("found by reflection", node, Provenance.REFLECTION))
    if not others:
        return UNBOUND
    return Maybe(one_of(list(map(bare, others)), frame.place(node), "looked up"))


def _may_be(key: Object, slot: Hashable) -> bool:
    """A text with holes, as `"get_" + name`, still has its two ends."""
    if type(key) is not Text or type(slot) is not str:
        return True
    return slot.startswith(key.value.partition(GAP)[0]) and slot.endswith(
        key.value.rpartition(GAP)[2]
    )


def put(table: Dict, key: Object, stored: Object, frame: Frame) -> None:
    """Store a value, or delete one with UNBOUND. A Maybe may leave the old one in place."""
    heap = frame.run.heap
    try:
        slot = key_of(key)
    except NotKnown:
        _put_anywhere(table, key, stored, frame)
        return
    old = table.slots.get(slot, UNBOUND)
    if old is UNBOUND:
        table.slots.pop(slot, None)  # A deleted key goes to the end when it comes back.
        table.keys[slot] = key
    elif type(stored) is Maybe:
        stored = old if stored.unless else like(old, one_of([bare(old), bare(stored)], table))
    heap.write(table, slot, stored)
    if old is UNBOUND and slot in frame.run.watched_keys:
        frame.run.host.made(table, frame)


def put_all(table: Dict, pairs: Sequence[tuple[Object, Object]], frame: Frame) -> None:
    """Store another dict's entries. Those under unknown keys go in first, and many as one."""
    unknown = [(key, bare(stored)) for key, stored in pairs if isinstance(key, Opaque)]
    if len(unknown) > _MOST_UNKNOWN_KEYS:
        keys, values = zip(*unknown)
        unknown = [(keys[0].among(()), one_of(values, table))]
    for key, stored in (*unknown, *(pair for pair in pairs if not isinstance(pair[0], Opaque))):
        put(table, key, stored, frame)


def _put_anywhere(table: Dict, key: Object, stored: Object, frame: Frame) -> None:
    # What the table held stays the project's own, though a library may have made the key.
    heap, why = frame.run.heap, table.unknown("perhaps replaced under a computed key")
    frame.run.steps += len(table.slots)
    for slot, old in list(table.slots.items()):
        if stored is UNBOUND and old is not UNBOUND:
            heap.write(table, slot, Maybe(bare(old)))
        elif type(bare(old)) in SCALARS:  # An object stays, as this is how registries are filled.
            heap.write(table, slot, like(old, why.among(())))
    if stored is not UNBOUND:
        slot = Placed(table.module, table.node)
        table.keys[slot], table.has_unknown_keys = key, True
        heap.write(table, slot, Maybe(bare(stored)))


def dict_of(pairs: Iterable[tuple[Object, Object]], frame: Frame, node: ast.AST) -> Dict:
    table = Dict(frame, node)
    for key, stored in pairs:
        put(table, frame.text(key, node) if type(key) is str else key, stored, frame)
    return table


def copy_of(table: Dict, frame: Frame, node: ast.AST) -> Dict:
    made = Dict(frame, node)
    made.slots.update(table.slots)
    made.keys.update(table.keys)
    made.has_unknown_keys, made.factory = table.has_unknown_keys, table.factory
    made.copy_of, made.schema = (table,), table.schema
    frame.run.steps += len(table.slots) // 8
    if not frame.run.watched_keys.isdisjoint(made.slots):
        frame.run.host.made(made, frame)
    return made


def attribute_dict(owner: Mutable, frame: Frame) -> Dict:
    """Return an object's `__dict__`, which shares its slots."""
    table = Dict(frame, owner.node)
    table.module, table.slots, table.born = owner.module, owner.slots, owner.born
    return table


def as_python(value: Object, run: Machine, depth: int = 0) -> Any:
    """Return ordinary Python data. Raise NotKnown unless all of it is known."""
    kind = type(value := run.opened(value))
    if kind is Text:
        if value.gap is not None:
            raise NotKnown
        run.steps += len(value.value) // 256
        return value.value
    if kind in SCALARS:
        return value
    run.steps += 1
    if depth > limits.NESTING.most or run.is_spent:
        raise NotKnown
    try:
        if kind is List:
            parts = sure(value.items, run)
            run.steps += len(parts)
            return _PYTHON_TYPES[value.kind](as_python(each, run, depth + 1) for each in parts)
        if kind is Dict:
            held = [like(v, (k, v)) for k, v in value.slots.items() if v is not UNBOUND]
            run.steps += len(held)
            return {
                _python_key(value, key, run, depth + 1): as_python(stored, run, depth + 1)
                for key, stored in sure(held, run)
            }
    except TypeError:  # A part that cannot be hashed.
        pass
    raise NotKnown


def _python_key(table: Dict, slot: Hashable, run: Machine, depth: int) -> Any:
    """The keys of an object's `__dict__` were never written as values."""
    key = table.keys.get(slot, slot)
    return key if type(key) is str else as_python(key, run, depth)


def lifted(data: Any, frame: Frame, node: ast.AST, source: Text | None = None) -> Object:
    """Wrap ordinary Python data. Its strings were made from `source`, if that is given."""
    if isinstance(data, str):
        frame.run.steps += len(data) // 64
        return source.derive(data) if source else frame.text(data, node)
    if isinstance(data, (list, tuple)):
        frame.run.steps += len(data)
        items = [lifted(each, frame, node, source) for each in data]
        return List(frame, node, items, type(data).__name__)
    if isinstance(data, dict):
        return dict_of(((k, lifted(v, frame, node, source)) for k, v in data.items()), frame, node)
    if type(data) in SCALARS and not (type(data) is int and data.bit_length() > limits.NUMBER.most):
        return data
    raise NotKnown
