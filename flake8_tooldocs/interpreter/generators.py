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
from flake8_tooldocs.interpreter.postponed import starts_with
from flake8_tooldocs.interpreter.values import ITEMS, UNBOUND, Lazy, List, Maybe, Object, Opaque


def generator(call: Call, run_body: Callable[[List], Object]) -> Lazy:
    def produce() -> list[Object]:
        heap, yielded = call.frame.run.heap, call.listing([])
        try:
            result = run_body(yielded)
        finally:
            watch = heap.watches.pop(yielded, None)
        written = watch.earlier.items() if watch else ()
        earlier = {slot: old for slot, old in written if not _is_its_frame(slot[0], yielded)}
        if made.pending is not None and watch and watch.pauses == 1:
            for (target, key), value in earlier.items():
                made.pending[target, key] = value, target.slots.get(key, UNBOUND)
                heap.write(target, key, value)
            heap.mark()  # Or the body would edit those lists in place.
        else:
            _forget_overwritten(earlier, call.frame, call.unknown("changed by a generator"))
        return [*yielded.items, Maybe(result)] if isinstance(result, Opaque) else yielded.items

    made = Lazy(call.frame, call.node, produce, "generator")
    return made


def _is_its_frame(target: Object, yielded: List) -> bool:
    return isinstance(target, Frame) and target.yielded is yielded


def _forget_overwritten(earlier: Writes, frame: Frame, why: Opaque) -> None:
    """Mere additions are left to the consumer, which knows how far it goes."""
    for (target, key), old in earlier.items():
        now = target.slots.get(key, UNBOUND)
        if key is ITEMS:
            forget([] if starts_with(now, old) else [target], frame, why)
        elif old is not UNBOUND and not is_same(old, now):
            forget_slot(target, key, frame, why)
