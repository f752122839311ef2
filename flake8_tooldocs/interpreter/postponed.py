"""Code that we run at once, though Python runs it later, piece by piece, or never.

Until it has surely ended, each of its writes may or may not have been made.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from flake8_tooldocs.interpreter.containers import contents
from flake8_tooldocs.interpreter.frames import Frame
from flake8_tooldocs.interpreter.heap import Writes
from flake8_tooldocs.interpreter.joins import is_same, join
from flake8_tooldocs.interpreter.values import ITEMS, UNBOUND, Lazy, Maybe, Mutable, Object, Placed

# For each slot, what it holds for now, and what it will once the code has ended.
Pending = dict[tuple[Mutable, Hashable], tuple[Object, Object]]


@contextmanager
def at_some_time(frame: Frame, place: Placed) -> Iterator[Pending]:
    heap, token, pending = frame.run.heap, object(), Pending()
    heap.pause(token)
    try:
        yield pending
    finally:
        earlier = heap.watches.pop(token).earlier
    for target, key in [slot for slot in earlier if type(slot[0]) is Lazy]:
        if target is place or key is not ITEMS:
            del earlier[target, key]
        elif not earlier[target, key]:  # Another iterator, of which any part may be left.
            earlier[target, key] = [Maybe(place.unknown("left in an iterator"))]
    if final := _held_now(earlier):
        join(frame, place, [earlier, final], ())
        pending.update((slot, (now, final[slot])) for slot, now in _held_now(final).items())
        heap.mark()  # Or those lists would be edited in place.


def begin(iterator: Object, frame: Frame) -> Pending:
    """Run an iterator for code that acts between its items, or that may stop early."""
    if type(iterator) is not Lazy or iterator.kind == "view" or iterator.has_started:
        return {}
    with at_some_time(frame, iterator) as pending:
        contents(iterator, frame.run)
    return pending


def finish(pending: Pending, frame: Frame, place: Placed) -> None:
    """Make the writes that were held back. Where others came between, either may be the last."""
    for slot, now in _held_now(pending).items():
        meanwhile, final = pending[slot]
        is_equal = slot[1] is ITEMS and len(now) == len(meanwhile) and starts_with(now, meanwhile)
        others = [] if is_equal or is_same(now, meanwhile) else [{slot: now}]
        join(frame, place, [*others, {slot: final}], ())


def starts_with(items: Object, start: Object) -> bool:
    return len(items) >= len(start) and all(map(is_same, items, start))


def _held_now(slots: Writes) -> Writes:
    return {(target, key): target.slots.get(key, UNBOUND) for target, key in slots}
