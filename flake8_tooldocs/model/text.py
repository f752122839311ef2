"""Strings that remember where each of their characters was written."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from typing import Protocol

from flake8_tooldocs.model import limits
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.unknown import Unknown

GAP = "{…}"


class Located(Protocol):
    @property
    def at(self) -> Position: ...


class Text:
    """A string and a lazy map from its offsets to positions.

    If part of it is only known at run time, `value` holds GAP there and `gap` says why.
    Texts cut or derived from one another share their `root`.
    """

    __slots__ = ("value", "position", "gap", "root", "parts", "source", "__weakref__")

    def __init__(
        self,
        value: str,
        position: Callable[[int], Position],
        gap: Unknown | None = None,
        root: object = None,
    ) -> None:
        limits.TEXT.enforce(len(value))
        self.value = value
        self.position = position
        self.gap = gap
        self.root = root or position
        self.parts: Sequence[Text] = ()  # Set if it was joined from these.
        self.source: Text | None = None  # Set if it was cut or derived from that.

    @classmethod
    def placed(cls, value: str, at: Position) -> Text:
        """Return a text that has one position for all its characters."""
        return cls(value, lambda _: at)

    @classmethod
    def missing(cls, why: Unknown, place: Located) -> Text:
        return cls(GAP, lambda _: place.at, why)

    @classmethod
    def join(cls, parts: Sequence[Text]) -> Text:
        limits.TEXT.enforce(sum(len(part.value) for part in parts))
        # Kept flat, as a text may be added to a thousand times.
        flat = [each for part in parts for each in part.parts or [part] if each.value] or parts[:1]
        starts: list[int] = []

        def position(offset: int) -> Position:
            if not starts:
                starts.extend(accumulate((len(part.value) for part in flat[:-1]), initial=0))
            index = bisect_right(starts, offset) - 1
            return flat[index].position(offset - starts[index])

        gap = next((part.gap for part in parts if part.gap is not None), None)
        root = parts[0].root if all(part.root is parts[0].root for part in parts) else None
        made = cls("".join([part.value for part in parts]), position, gap, root)
        made.parts = flat
        return made

    @property
    def at(self) -> Position:
        """From the first visible character to the last."""
        first = self.position(len(self.value) - len(self.value.lstrip()))
        last = self.position(max(len(self.value.rstrip()) - 1, 0))
        return replace(first, end=max(first.end, last.end)) if last.path == first.path else first

    @property
    def is_blank(self) -> bool:
        return not self.value or self.value.isspace()

    def cut(self, start: int, end: int | None = None) -> Text:
        value = self.value[start:end]
        gap = self.gap if GAP in value else None
        return self._giving(
            Text(value, lambda offset: self.position(start + offset), gap, self.root)
        )

    def stripped(self) -> Text:
        return self.cut(len(self.value) - len(self.value.lstrip()), len(self.value.rstrip()))

    def derive(self, value: str) -> Text:
        """Wrap a string that was made from this one by dropping, reflowing or adding words."""
        if value == self.value:
            return self
        gap = self.gap if GAP in value else None
        return self._giving(Text(value, _Alignment(value, self).position, gap, self.root))

    def _giving(self, made: Text) -> Text:
        made.source = self.source or self
        return made

    @property
    def paths(self) -> set[str]:
        """The files in which some part of it may be written."""
        found, pending, seen = set(), [self], set[Text]()
        while pending:
            text = pending.pop()
            if (whole := text.source or text) not in seen:
                seen.add(whole)
                pending += whole.parts
                if not whole.parts:
                    found.add(getattr(whole.position, "path", None) or whole.position(0).path)
        return found

    def __repr__(self) -> str:
        return f"Text({self.value!r})"


MaybeText = Text | Unknown | None


def whole(text: MaybeText) -> str | None:
    """Return the string if all of it is known, which rules about something missing need."""
    return text.value if isinstance(text, Text) and text.gap is None else None


def is_absent(text: MaybeText) -> bool:
    return text is None or (isinstance(text, Text) and text.is_blank)


class _Alignment:
    def __init__(self, derived: str, source: Text) -> None:
        self._derived = derived
        self._source = source

    def position(self, offset: int) -> Position:
        starts, origins = self._pairs
        index = bisect_right(starts, offset) - 1
        return self._source.position(origins[index] + offset - starts[index])

    @cached_property
    def _pairs(self) -> tuple[list[int], list[int]]:
        """Pair offsets of the two strings: by whole lines where possible, else word by word."""
        source, starts, origins, cursor = self._source.value, [0], [0], 0
        for line in re.finditer(r"\S.*", self._derived):
            for piece in re.finditer(r".+" if line[0] in source else r"\S+", line[0]):
                found = source.find(piece[0], cursor)
                starts.append(line.start() + piece.start())
                origins.append(cursor if found < 0 else found)
                if found >= 0:
                    cursor = found + len(piece[0])
        return starts, origins
