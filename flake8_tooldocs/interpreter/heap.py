"""Writing to objects in a way that can be undone, so that both arms of a branch can run."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from flake8_tooldocs.interpreter.values import UNBOUND, Epoch, Mutable, Object

Writes = dict[tuple[Mutable, Hashable], Object]


class Mark(NamedTuple):
    length: int
    epoch: Epoch


class Watch:
    """What objects held at a pause, of those that were written to afterwards."""

    def __init__(self) -> None:
        self.pauses = 0
        self.epoch = Epoch(0, None)  # The one that the latest pause began.
        self.earlier: Writes = {}


class Heap:
    def __init__(self, is_dated: bool) -> None:
        self.now = Epoch(0, object())
        self.date, self.is_dated = 0, is_dated
        self._dates: dict[tuple[int, Hashable], int] = {}  # An object and its `__dict__` are one.
        self._log: list[tuple[Mutable, Hashable, Object]] = []
        self.watches: dict[object, Watch] = {}  # By the generator or the like that is running.

    def write(self, target: Mutable, key: Hashable, value: Object) -> None:
        if target.born is not self.now:
            self._log.append((target, key, old := target.slots.get(key, UNBOUND)))
            for watch in self.watches.values():
                if target.born.number < watch.epoch.number and self.now.era is watch.epoch.era:
                    watch.earlier.setdefault((target, key), old)
        target.slots[key] = value
        if self.is_dated:
            self._note_date(target, key)

    def _note_date(self, target: Mutable, key: Hashable) -> None:
        self.date = self._dates[id(target.slots), key] = self.date + 1

    def has_changed(self, target: Mutable, key: Hashable, since: int) -> bool:
        return self._dates.get((id(target.slots), key), 0) > since

    def mark(self) -> Mark:
        self.now = Epoch(self.now.number + 1, self.now.era)
        return Mark(len(self._log), self.now)

    def pause(self, runner: object) -> None:
        """Note a `yield`, or another point from which Python may not go on at once."""
        watch = self.watches.setdefault(runner, Watch())
        watch.pauses, watch.epoch = watch.pauses + 1, self.mark().epoch

    def undo(self, mark: Mark) -> Writes:
        """Take back and return the writes since a mark. Objects made since then keep theirs."""
        number, era = mark.epoch
        entries = [
            entry
            for entry in self._log[mark.length :]
            if entry[0].born.number < number or entry[0].born.era is not era
        ]
        del self._log[mark.length :]
        writes = {(target, key): target.slots.get(key, UNBOUND) for target, key, _ in entries}
        for target, key, old in reversed(entries):
            if old is UNBOUND:
                target.slots.pop(key, None)
            else:
                target.slots[key] = old
            if self.is_dated:
                self._note_date(target, key)
        self.mark()
        return writes

    @contextmanager
    def for_good(self) -> Iterator[None]:
        """Let no open mark undo what is written meanwhile. A module is imported only once."""
        log, era = self._log, self.now.era
        self._log, self.now = [], Epoch(self.now.number + 1, object())
        try:
            yield
        finally:
            self._log, self.now = log, Epoch(self.now.number + 1, era)
