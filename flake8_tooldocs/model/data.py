"""JSON-like values with positions, any part of which may be unknown."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Union

from flake8_tooldocs.model import limits
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.unknown import Unknown

Value = Union[Text, bool, int, float, None, "Table", "Items", Unknown]


class Origin(NamedTuple):
    """What a schema was derived from: a named type, with its own keywords, or else a signature."""

    name: str = ""
    entries: Mapping[str, Value] = {}
    is_alias: bool = False
    is_flattened: bool = False  # From a union, of whose members only the types are kept.


class Items:
    """A list. It may hold more than `values` if `rest` is set."""

    __slots__ = ("at", "values", "rest", "size")

    def __init__(self, at: Position, values: Sequence[Value], rest: Unknown | None = None) -> None:
        self.at = at
        self.values = values
        self.rest = rest
        self.size = _size(values)


class Table:
    """A dict with string keys. It may hold more than `entries` if `rest` is set.

    `model` names the model that a schema was derived from. `origin` is set for an enum, a
    `type` statement and a signature too.
    """

    __slots__ = ("at", "entries", "key_positions", "rest", "model", "origin", "size")

    def __init__(
        self,
        at: Position,
        entries: Mapping[str, Value],
        key_positions: Mapping[str, Position] | None = None,
        rest: Unknown | None = None,
        model: str = "",
        origin: Origin | None = None,
    ) -> None:
        self.at = at
        self.entries = entries
        self.key_positions = key_positions or {}
        self.rest = rest
        self.model = model
        self.origin = origin
        self.size = _size(list(entries.values()))

    def get(self, key: str) -> Value:
        return self.entries.get(key, self.rest)

    def string(self, key: str) -> str | None:
        value = self.entries.get(key)
        return value.value if isinstance(value, Text) and value.gap is None else None

    def lacks(self, key: str) -> bool:
        return key not in self.entries and self.rest is None

    def position_of(self, key: str) -> Position:
        return self.key_positions.get(key, self.at)

    def updated(self, entries: Mapping[str, Value], at: Position | None = None) -> Table:
        """Return a copy with these entries, whose keys were written at `at` if that is given."""
        positions = {**self.key_positions, **{key: at for key in entries if at}}
        entries = {**self.entries, **entries}
        return Table(self.at, entries, positions, self.rest, self.model, self.origin)

    def without(self, *keys: str) -> Table:
        entries = {key: value for key, value in self.entries.items() if key not in keys}
        return Table(self.at, entries, self.key_positions, self.rest, self.model, self.origin)

    def derived_from(self, name: str, *, is_alias: bool = False) -> Table:
        """Return a copy that remembers its type, whatever a field then adds to it."""
        origin = Origin(name, self.entries, is_alias)
        return Table(self.at, self.entries, self.key_positions, self.rest, self.model, origin)


def _size(values: Sequence[Value]) -> int:
    # Shared parts count each time, so a constant that doubles itself is stopped early.
    total = len(values)
    for value in values:
        if isinstance(value, Text):
            total += len(value.value)
        elif isinstance(value, (Table, Items)):
            total += value.size
    limits.CONSTANT.enforce(total)
    return total


def is_known(value: Value) -> bool:
    """Tell whether all of a value is known."""
    if isinstance(value, Table):
        return value.rest is None and all(map(is_known, value.entries.values()))
    if isinstance(value, Items):
        return value.rest is None and all(map(is_known, value.values))
    return value.gap is None if isinstance(value, Text) else not isinstance(value, Unknown)


def paths_in(values: Iterable[Value]) -> set[str]:
    """Return the files in which any part of some values is written."""
    found, pending, seen = set[str](), list(values), set[int]()
    for value in pending:
        if id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, Text):
            found |= value.paths
        elif isinstance(value, Table):
            found.update([at.path for at in (value.at, *value.key_positions.values())])
            pending += value.entries.values()
        elif isinstance(value, Items):
            found.add(value.at.path)
            pending += value.values
    return found


def plain(value: Value) -> object:
    """Return ordinary Python data. Unknown parts become None."""
    if isinstance(value, Table):
        return {key: plain(entry) for key, entry in value.entries.items()}
    if isinstance(value, Items):
        return [plain(item) for item in value.values]
    if isinstance(value, Text):
        return value.value
    return None if isinstance(value, Unknown) else value


def from_plain(data: object, at: Position, depth: int = 0) -> Value:
    """Wrap ordinary Python data, all at one position. Parts that are wrapped stay as they are."""
    limits.NESTING.enforce(depth)
    if isinstance(data, (Text, Table, Items, Unknown)):
        return data
    if isinstance(data, Mapping):
        return Table(at, {str(key): from_plain(data[key], at, depth + 1) for key in data})
    if isinstance(data, (list, tuple)):
        return Items(at, [from_plain(item, at, depth + 1) for item in data])
    if isinstance(data, str):
        return Text.placed(str.__str__(data), at)
    if data is None or isinstance(data, (bool, int, float)):
        return data
    return Unknown(f"a {type(data).__name__}, which is not JSON")
