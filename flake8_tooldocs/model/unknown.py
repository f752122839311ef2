"""The third value, beside "known" and "certainly absent"."""

from __future__ import annotations

from typing import NoReturn


class Unknown:
    """Something that reading the source cannot tell, and why."""

    __slots__ = ("what",)

    def __init__(self, what: str) -> None:
        self.what = what

    @property
    def reason(self) -> str:
        return self.what

    def __bool__(self) -> NoReturn:
        # Either answer would let a rule mistake "cannot tell" for present or absent.
        raise TypeError(f"an unknown value is neither true nor false: {self.reason}")

    def __repr__(self) -> str:
        return f"Unknown({self.reason!r})"
