"""From values on the heap to the data of the model, as they are at this moment."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from flake8_tooldocs.interpreter.frames import Frame
from flake8_tooldocs.interpreter.values import (
    ITEMS,
    UNBOUND,
    Assumed,
    Class,
    Dict,
    ForeignObject,
    FunctionValue,
    Generic,
    Given,
    Instance,
    List,
    Maybe,
    Mutable,
    Object,
    Opaque,
    Oversized,
    Placed,
    Provenance,
    bare,
)
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.data import Items, Table, Value
from flake8_tooldocs.model.raw_strings import RawString
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.unknown import Unknown

# Turns an object into something that is data, or returns it as it is.
Reinterpret = Callable[[Object], Object]


def data_of(given: Given, reinterpret: Reinterpret = lambda value: value) -> Value:
    """Raise LimitExceeded if some part is past a limit."""
    done: dict[int, Value] = {}

    def convert(stored: Object, place: Placed, depth: int) -> Value:
        value = reinterpret(bare(stored))
        if type(value) is Instance and value.cls.record == "enum":
            value = bare(value.slots["value"])
        why = value.gap if type(value) is Text else value
        if type(why) is Oversized:
            raise why.error
        if type(stored) is Assumed and type(value) is Text and not value.value:
            return place.unknown("a setting that is empty by default")
        if value is None or isinstance(value, (Text, bool, int, float, Unknown, Table)):
            return value
        if type(value) is not List and type(value) is not Dict:
            is_built = isinstance(value, (ForeignObject, Instance, List))
            return (
                value.unknown("built by a call")
                if is_built
                else place.unknown("a value from elsewhere")
            )
        if id(value) not in done:
            limits.NESTING.enforce(depth)
            container: Callable[..., Any] = _items if type(value) is List else _table
            done[id(value)] = container(value, lambda part: convert(part, value, depth + 1))
        return done[id(value)]

    return convert(given.stored, given, 0)


def _doubt(item: Maybe, container: Placed) -> Unknown:
    value = bare(item)
    return value if isinstance(value, Opaque) else container.unknown("it depends on a condition")


def _items(value: List, convert: Callable[[Object], Value]) -> Value:
    if value.kind in ("set", "frozenset"):
        return value.unknown("a set")
    doubts = (_doubt(e, value) for e in value.items if type(e) is Maybe and not e.unless)
    present = [convert(each) for each in value.items if type(each) is not Maybe]
    return Items(value.at, present, next(doubts, None))


def _table(value: Dict, convert: Callable[[Object], Value]) -> Value:
    entries, positions, rest = {}, {}, None
    for slot, stored in value.slots.items():
        key = value.keys.get(slot)
        if stored is UNBOUND or type(stored) is Maybe and stored.unless:
            continue
        if type(stored) is Maybe or not isinstance(slot, (str, int)):
            rest = _doubt(Maybe(key if isinstance(key, Opaque) else stored), value)
            continue
        entries[str(slot)] = convert(stored)
        if slot == "enum" and type(stored) is List and not stored.items:
            entries[slot] = stored.unknown("an enum that is left to be filled in")
        if type(key) is Text:
            positions[str(slot)] = getattr(key.position, "whole", None) or key.at
    if derived := value.schema:
        rest = derived.rest if rest is None else rest
        return Table(
            derived.at, entries, derived.key_positions, rest, derived.model, derived.origin
        )
    return Table(value.at, entries, positions, rest)


def thawed(data: Value, frame: Frame, place: Placed) -> Object:
    """Return a schema that a library derives as dicts and lists, which the project may edit."""
    frame.run.steps += 1
    if isinstance(data, Items):
        rest = [] if data.rest is None else [Maybe(thawed(data.rest, frame, place))]
        return List(frame, place.node, [*(thawed(e, frame, place) for e in data.values), *rest])
    if isinstance(data, Table):
        made = Dict(frame, place.node)
        made.slots.update((key, thawed(each, frame, place)) for key, each in data.entries.items())
        made.keys.update((key, Text.placed(key, data.position_of(key))) for key in data.entries)
        made.schema = data
        return made
    if type(data) is Unknown:
        return Opaque(data.reason, place, Provenance.ELSEWHERE, names_line=False)
    return data


def snapshot(
    stored: Object,
    frame: Frame,
    copies: dict[int, Object] | None = None,
    with_objects: bool = False,
) -> Object:
    """Copy the lists and dicts in a value, so that later changes do not reach the copy."""
    copies = {} if copies is None else copies
    pending, made = [bare(stored)], []
    for each in pending:
        is_object = with_objects and type(each) is Instance and each.cls.record != "enum"
        if id(each) not in copies and (type(each) is List or type(each) is Dict or is_object):
            made.append(copies.setdefault(id(each), _shallow_copy(each, frame)))
            pending += map(bare, each.items if type(each) is List else each.slots.values())
    frame.run.steps += len(pending) // 2
    for each in made:
        if type(each) is List:
            each.slots[ITEMS] = [_copied(part, copies) for part in each.items]
        else:
            each.slots.update({key: _copied(part, copies) for key, part in each.slots.items()})
    return _copied(stored, copies)


def _shallow_copy(value: List | Dict | Instance, frame: Frame) -> Mutable:
    made: Mutable
    if isinstance(value, List):
        made = List(frame, value.node, [], value.kind)
    elif isinstance(value, Instance):
        made = Instance(frame, value.node, value.cls)
        made.copy_of = (value,)
    else:
        made = Dict(frame, value.node)
        made.keys.update(value.keys)
        made.has_unknown_keys, made.factory = value.has_unknown_keys, value.factory
        made.copy_of, made.schema = (value,), value.schema
    made.slots.update(value.slots)
    made.module = value.module
    return made


def _copied(stored: Object, copies: dict[int, Object]) -> Object:
    if type(stored) is Maybe or type(stored) is Assumed:
        return stored._replace(value=_copied(stored.value, copies))
    return copies.get(id(stored), stored)


def raw_strings_in(named: Iterable[tuple[str, Object]]) -> Iterator[RawString]:
    """Yield every string in some values, whatever its size, with the key that it stands under."""
    pending, seen = list(named), set[int]()
    while pending:
        name, value = pending.pop()
        if id(value := bare(value)) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, RawString):
            yield value._replace(name=name)
        elif type(value) is Text:
            yield RawString(name, value.value, value.position)
            pending += [(name, each.gap) for each in value.parts or [value]]
        elif isinstance(value, (Dict, Class, Instance)):
            pending += ((str(k), v) for k, v in value.slots.items() if type(v) is not FunctionValue)
        else:
            pending += ((name, each) for each in _parts_of(value))
            pending += (
                getattr(value, "keywords", {}).items() if type(value) is ForeignObject else ()
            )


def _parts_of(value: Object) -> Iterable[Object]:
    if isinstance(value, Given):
        return [value.value]
    if isinstance(value, (List, Oversized)):
        return value.items if isinstance(value, List) else value.parts
    if type(value) is Generic:
        return value.arguments
    return value.positional if type(value) is ForeignObject else ()
