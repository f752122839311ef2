"""The strings of a tool that could not be read. A secret among them is still sent."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from flake8_tooldocs.model import limits
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.model.unknown import Unknown

_LONGEST_SECRET = 5_000


class RawString(NamedTuple):
    """A string of any length."""

    name: str  # The key, keyword or parameter that it stands under.
    value: str
    position: Callable[[int], Position]

    def text_from(self, start: int) -> Text:
        value = self.value[start : start + limits.TEXT.most]
        return Text(value, lambda offset: self.position(start + offset))


def stand_in_for(at: Position, raw_strings: Iterable[RawString]) -> Tool:
    """Return a stand-in that holds nothing but the strings, in overlapping pieces."""
    step, why = limits.TEXT.most - _LONGEST_SECRET, Unknown("the tool could not be read")
    values = [
        ("the definition", Table(at, {raw.name: raw.text_from(start)}))
        for raw in raw_strings
        for start in range(0, len(raw.value), step)
    ]
    return Tool("", at, why, why, Schema.of(why, at), Role.POSSIBLE, other_values=values)


def raw_strings_of_data(root: object, at: Position) -> Iterator[RawString]:
    pending, seen = [("", root)], set()
    while pending:
        name, data = pending.pop()
        if isinstance(data, str):
            yield RawString(name, data, all_at(at))
        elif isinstance(data, (Mapping, list, tuple)) and id(data) not in seen:
            seen.add(id(data))
            pairs = data.items() if isinstance(data, Mapping) else ((name, each) for each in data)
            pending += ((str(key), each) for key, each in pairs)


def all_at(at: Position) -> Callable[[int], Position]:
    return lambda _: at
