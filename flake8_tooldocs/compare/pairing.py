"""Telling which of the old things is which of the new."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


def pair_by(
    old: Sequence[T], new: Sequence[T], keys: Iterable[Callable[[T], Hashable]]
) -> tuple[list[tuple[T, T]], list[T], list[T]]:
    """Pair in order by each key in turn, where it is not None. Return the pairs, then the rest."""
    left = dict(enumerate(old))
    partners: dict[int, T] = {}
    for key in keys:
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for index, each in left.items():
            if (value := key(each)) is not None:
                waiting[value].append(index)
        for index, each in enumerate(new):
            if left and index not in partners and (queue := waiting.get(key(each))):
                partners[index] = left.pop(queue.popleft())
    pairs = [(partners[index], new[index]) for index in sorted(partners)]
    return pairs, list(left.values()), [each for i, each in enumerate(new) if i not in partners]
