"""A generator is run to its end at once, though Python would pause it at each `yield`.

So what it overwrites after one had another value while the consumer ran. Under `with`, that value
is put back for the body. Otherwise it is forgotten.
"""

from __future__ import annotations

from collections.abc import Callable

from flake8_tooldocs.interpreter.forgetting import forget, forget_slot
from flake8_tooldocs.interpreter.frames import Call, Frame
from flake8_tooldocs.interpreter.heap import Writes
from flake8_tooldocs.interpreter.joins import is_same
from flake8_tooldocs.interpreter.values import ITEMS, UNBOUND, Lazy, List, Maybe, Object, Opaque


def generator(call: Call, run_body: Callable[[List], Object]) -> Lazy:
    def produce() -> list[Object]:
        heap, yielded = call.frame.run.heap, call.listing([])
        try:
            result = run_body(yielded)
        finally:
            watch = heap.watches.pop(yielded, None)
        earlier = _overwritten(watch.earlier, yielded) if watch else {}
        if made.pending is not None and watch and watch.pauses == 1:
            for (target, key), value in earlier.items():
                made.pending[target, key] = value, target.slots.get(key, UNBOUND)
                heap.write(target, key, value)
            heap.mark()  # Or the body would edit those lists in place.
        else:
            _forget_all(earlier, call.frame, call.unknown("changed by a generator"))
        return [*yielded.items, Maybe(result)] if isinstance(result, Opaque) else yielded.items

    made = Lazy(call.frame, call.node, produce, "generator")
    return made


def resume(manager: Lazy, frame: Frame) -> None:
    """Make the writes that were held back for the body of a `with`, unless that made its own."""
    for (target, key), (paused, final) in (manager.pending or {}).items():
        now = target.slots.get(key, UNBOUND)
        is_equal_list = key is ITEMS and len(now) == len(paused) and _starts_with(now, paused)
        if is_equal_list or is_same(now, paused):
            frame.run.heap.write(target, key, final)
        else:
            _forget_all({(target, key): paused}, frame, manager.unknown("changed by a generator"))


def _overwritten(earlier: Writes, yielded: List) -> Writes:
    """Leave out mere additions, and the generator's own variables."""
    found = {}
    for (target, key), old in earlier.items():
        now = target.slots.get(key, UNBOUND)
        is_kept = _starts_with(now, old) if key is ITEMS else old is UNBOUND or is_same(old, now)
        if not (is_kept or isinstance(target, Frame) and target.yielded is yielded):
            found[target, key] = old
    return found


def _starts_with(items: Object, start: Object) -> bool:
    return len(items) >= len(start) and all(map(is_same, items, start))


def _forget_all(writes: Writes, frame: Frame, why: Opaque) -> None:
    for target, key in writes:
        if key is ITEMS:
            forget([target], frame, why)
        else:
            forget_slot(target, key, frame, why)
