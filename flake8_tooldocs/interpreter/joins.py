"""Making one state of the heap out of those that the arms of a fork leave."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from operator import is_

from flake8_tooldocs.interpreter.frames import Frame, Machine
from flake8_tooldocs.interpreter.heap import Writes
from flake8_tooldocs.interpreter.values import (
    ITEMS,
    NO_ASSUMPTIONS,
    SCALARS,
    UNBOUND,
    Assumed,
    Assumptions,
    Dict,
    Foreign,
    ForeignObject,
    List,
    Maybe,
    Object,
    Opaque,
    Placed,
    bare,
)
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.text import GAP, Text

_DEPENDS = "it depends on a condition"


def one_of(values: Sequence[Object], place: Placed, what: str = _DEPENDS) -> Object:
    """Return a value that may be any of these. It is known only if they are all the same."""
    if _are_same(values):
        return values[0]
    kinds = set(map(type, values))
    if Assumed in kinds or Maybe in kinds:
        settings = NO_ASSUMPTIONS.union(*(v.settings for v in values if type(v) is Assumed))
        if _are_same(values := list(map(bare, values))):
            return Assumed(values[0], settings) if settings else values[0]
        kinds = set(map(type, values))
    if kinds == {Text}:
        why = place.unknown(what)
        why.texts = values if what is _DEPENDS and len(values) == 2 else ()
        return _common_part(values, why)
    telling, groups, reaches = None, dict[int, Sequence[Object]](), dict[int, Sequence[Object]]()
    for each in values:
        if isinstance(each, Opaque):
            if each.is_open and (telling is None or each.origin > telling.origin):
                telling = each
            if each.options:
                groups[id(each.options)] = each.options
            if each.reach:
                reaches[id(each.reach)] = each.reach
        elif type(each) not in SCALARS:
            groups[id(each)] = (each,)
    options = groups.popitem()[1] if len(groups) == 1 else _union(groups.values())
    is_open = telling is not None or not 0 < len(options) <= limits.OPTIONS.most
    why = place.unknown(what) if telling is None else telling
    made = why.among(options[: limits.OPTIONS.most], is_open)
    # They are nested and not merged, or each join in a row would copy all that came before.
    made.reach = reaches.popitem()[1] if len(reaches) == 1 else tuple(reaches.values())
    return made


def _union(groups: Iterable[Sequence[Object]]) -> list[Object]:
    every = [*chain.from_iterable(groups)]
    return [*dict(zip(map(id, every), every)).values()]


def _are_same(values: Sequence[Object]) -> bool:
    if len(values) == 2:
        return is_same(*values)
    return all(map(is_same, repeat(values[0]), values[1:]))


def is_same(a: Object, b: Object) -> bool:
    if a is b:
        return True
    if type(a) is not type(b):
        return False
    if type(a) is Text:
        return bool(a.value == b.value and (a.gap is None) == (b.gap is None))
    if type(a) is Foreign:
        return a.owner is b.owner and a.symbol == b.symbol
    return type(a) in SCALARS and a == b


def _common_part(texts: Sequence[Text], why: Opaque) -> Object:
    """A text that some arms only add to, at one end, is known as far as the shortest goes."""
    first, gap = texts[0], Text.missing(why, why.cause)
    start = min((text.value.removesuffix(GAP) for text in texts), key=len)
    if start.strip() and all(text.value.startswith(start) for text in texts):
        return Text.join([first.cut(0, len(start)), gap])
    end = min((text.value.removeprefix(GAP) for text in texts), key=len)
    if end.strip() and all(text.value.endswith(end) for text in texts):
        return Text.join([gap, first.cut(len(first.value) - len(end))])
    return why


def beside(default: Object, other: Object, settings: Assumptions | None, frame: Frame) -> Object:
    """Return a value of the default configuration, with the tools that another one has."""
    value, other = bare(default), bare(other)
    if type(value) is List and type(other) is List and value is not other:
        added = _added(value.items, other.items, settings)
        objects = (each for each in added if type(bare(each)) not in SCALARS)
        if more := [each for each in objects if not _is_mere_unknown(bare(each))]:
            return List(frame, value.node, [*value.items, *more], value.kind)
    elif value is None and other is not UNBOUND and not _is_mere_unknown(other):
        if type(other) not in (*SCALARS, List, Dict):
            return one_of([None, other], frame)
    return frame.run.assuming(default, settings or NO_ASSUMPTIONS)


def join(frame: Frame, place: Placed, arms: Sequence[Writes], silent: Sequence[Writes]) -> None:
    """Write what holds whichever arm ran. `silent` ones have no say on the frame's variables."""
    run, every = frame.run, [*arms, *silent]
    for slot in every[0] if len(every) == 1 else {slot: 0 for arm in every for slot in arm}:
        target, key = slot
        before: Object = target.slots.get(key, UNBOUND)
        values: list[Object] = [
            arm.get(slot, before) for arm in (arms if target is frame else every)
        ]
        if len(values) == 1:
            value = values[0]
        elif isinstance(target, List) and key is ITEMS:
            value = _items(values, run)
        else:
            present = [each for each in values if each is not UNBOUND]
            unwrapped = [each.value if type(each) is Maybe else each for each in present]
            value = one_of(unwrapped, place) if present else UNBOUND
            is_sure = len(present) == len(values) and all(map(is_, present, unwrapped))
            if present and not is_sure and not isinstance(target, Frame):
                unless = [each.unless if type(each) is Maybe else None for each in present]
                value = Maybe(
                    value, NO_ASSUMPTIONS.union(*filter(None, unless)) if all(unless) else None
                )
        run.steps += 1 + (len(values) + len(getattr(value, "options", ()))) // 8
        if value is not before:
            run.heap.write(target, key, value)


def keep_additions(frame: Frame, writes: Writes, settings: Assumptions | None) -> None:
    """Of an arm that is off by default, keep only what it adds, which may be tools."""
    run = frame.run
    for (target, key), value in writes.items():
        now: Object = target.slots.get(key, UNBOUND)
        run.steps += 1
        if (
            value is UNBOUND
            or value is now
            or type(target) is ForeignObject
            or settings is None
            and _is_mere_unknown(bare(value))
        ):
            continue
        kept: Object
        if isinstance(target, List) and key is ITEMS:
            kept = [*now, *_added(now, value, settings)]
        elif now is UNBOUND:
            kept = value if isinstance(target, Frame) else _perhaps(value, settings)
        else:
            kept = now if type(now) is Maybe else beside(now, value, settings, frame)
        if kept is not now:
            run.heap.write(target, key, kept)


def _perhaps(item: Object, settings: Assumptions | None) -> Maybe:
    return (
        Maybe(item.value, settings or item.unless) if type(item) is Maybe else Maybe(item, settings)
    )


def _present(item: Object) -> Object:
    return item.value if type(item) is Maybe else item


def _is_mere_unknown(value: Object) -> bool:
    return isinstance(value, Opaque) and not value.options


def _added(
    own: Sequence[Object], other: Sequence[Object], settings: Assumptions | None
) -> list[Object]:
    is_extended = all(map(is_, own, other))
    held = set() if is_extended else {id(_present(each)) for each in own}
    new = (each for each in other[len(own) * is_extended :] if id(_present(each)) not in held)
    # What one entry point has forgotten, the next may still know.
    return [
        _perhaps(each, settings) for each in new if settings or not _is_mere_unknown(bare(each))
    ]


def _items(versions: Sequence[list[Object]], run: Machine) -> list[Object]:
    """What the versions of a list start with is sure, and the rest may be there."""
    shortest = min(versions, key=len)
    shared = len(shortest)
    run.steps += shared // 64
    for items in versions:
        if not all(map(is_, shortest, items)):
            alike = list(map(is_same, shortest, items))
            shared = min(shared, alike.index(False)) if False in alike else shared
    rest: dict[int, Object] = {}
    for items in versions:
        run.steps += len(items) - shared
        for item in items[shared:]:
            rest.setdefault(id(_present(item)), item if type(item) is Maybe else Maybe(item))
    return [*shortest[:shared], *rest.values()]
