"""Whether a change helped: an exact two-sided sign test over questions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple

LEVEL = Fraction(5, 100)


class Comparison(NamedTuple):
    mended: int
    broken: int
    unchanged: int
    uncompared: int = 0

    @classmethod
    def of(cls, changes: Iterable[str | None]) -> Comparison:
        counts = Counter(changes)
        return cls(counts["better"], counts["worse"], counts["same"], counts[None])

    @property
    def p(self) -> Fraction:
        """The chance of a split this uneven, if each change were the toss of a coin."""
        changed, fewer = self.mended + self.broken, min(self.mended, self.broken)
        ways = sum(comb(changed, heads) for heads in range(fewer + 1))
        return min(Fraction(2 * ways, 2**changed), Fraction(1))

    @property
    def verdict(self) -> str:
        if self.p > LEVEL:
            return "cannot tell"
        return "better" if self.mended > self.broken else "worse"


def change(pairs: Sequence[tuple[bool, bool]]) -> str | None:
    """Take whether replies passed, before and after. In unequal numbers they would be biased."""
    if not pairs:
        return None
    gain = sum(new - old for old, new in pairs)
    return "better" if gain > 0 else "worse" if gain < 0 else "same"
