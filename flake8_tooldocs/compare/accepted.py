"""What a schema accepts, however it is spelled."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from flake8_tooldocs.compare.changes import Absent, canonical, known_or_not
from flake8_tooldocs.model.data import Items, Table, is_known, plain
from flake8_tooldocs.model.schema import COMBINATORS, REFERENCES, Schema
from flake8_tooldocs.model.unknown import Unknown

# A type, then the type of what it holds: ("array", "string"). The empty one is any value.
Type = tuple[str, ...]

_DEEPEST = 3
_TYPE_OF: dict[type, str] = {
    str: "string",
    bool: "boolean",
    int: "integer",
    float: "number",
    list: "array",
    dict: "object",
    type(None): "null",
}
_HELD = {"array": ("items", "prefixItems"), "object": ("additionalProperties",)}
_COMPARED_APART = frozenset(
    {*COMBINATORS, *REFERENCES, "items", "prefixItems", "properties", "required"}
    | {"type", "nullable", "enum", "const", "description", "title"}
    | {"$defs", "defs", "definitions", "$schema", "discriminator"}
)
_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
_OTHER_SPELLING = {"minimum": "exclusiveMinimum", "maximum": "exclusiveMaximum"}


def types_of(schema: Schema) -> list[Type] | Unknown:
    doubts: list[Unknown] = []
    found = list(dict.fromkeys(_types(schema, doubts, 0)))
    return doubts[0] if doubts else [()] if () in found else found


def spelled(types: Iterable[Type]) -> str:
    ordered = sorted(types, key=lambda each: (each == ("null",), each))
    return " or ".join(" of ".join(each) or "any type" for each in ordered)


def covers(wider: Iterable[Type], narrower: Type) -> bool:
    return any(
        len(each) <= len(narrower)
        and all(a == b or (a, b) == ("number", "integer") for a, b in zip(each, narrower))
        for each in wider
    )


def choices_of(schema: Schema) -> Any:
    """Return the values that are allowed, Absent if they are not listed, or Unknown."""
    for form in schema.forms(with_items=True):
        for listed in (form.table.get("enum"), form.table.get("const")):
            if not is_known(listed):
                return known_or_not(listed)
    choices = schema.choices() or ()
    return list({canonical(each): each for each in choices if each is not None}.values()) or Absent


class Keywords:
    """A schema's other keywords, and those of its items. Their names are as `items.maxLength`."""

    def __init__(self, schema: Schema) -> None:
        own = {form.table for form in schema.forms()}
        self._found: dict[str, dict[str, object]] = {}
        self._rest: Unknown | None = None
        for form in schema.forms(with_items=True):
            self._rest = self._rest if form.table.rest is None else form.table.rest
            for keyword, value in form.table.entries.items():
                is_type = keyword == "additionalProperties" and value is not False
                if keyword not in _COMPARED_APART and not is_type:
                    name = keyword if form.table in own else f"items.{keyword}"
                    data = known_or_not(value)
                    spelling = "?" if isinstance(data, Unknown) else canonical(data)
                    self._found.setdefault(name, {})[spelling] = data

    def __iter__(self) -> Iterator[str]:
        return iter(self._found)

    def __getitem__(self, name: str) -> Any:
        """The members of a union may each give a keyword, and then there is a list."""
        values = [value for _, value in sorted(self._found.get(name, {}).items())]
        if not values:
            return Absent if self._rest is None else self._rest
        unknown = (each for each in values if isinstance(each, Unknown))
        return next(unknown, values[0] if len(values) == 1 else values)


def is_tighter(name: str, old: Keywords, new: Keywords, *, is_whole: bool) -> bool:
    """Tell whether a keyword now refuses values that it did not. `is_whole` is for integers."""
    prefix, dot, keyword = name.rpartition(".")
    if keyword in ("pattern", "multipleOf", "uniqueItems"):
        return old[name] in (Absent, False) and new[name] not in (Absent, False)
    if keyword not in (*_FLOORS, *_CEILINGS) or not isinstance(new[name], (int, float)):
        return False
    sign = 1 if keyword in _FLOORS else -1
    pair = next((each for each in _OTHER_SPELLING.items() if keyword in each), (keyword,))
    earlier = [(each, old[prefix + dot + each]) for each in pair]
    if any(not isinstance(value, (int, float)) and value is not Absent for _, value in earlier):
        return False

    def strictness(keyword: str, bound: float) -> tuple[float, bool]:
        is_open = keyword.startswith("exclusive")
        return (sign * bound + is_open, False) if is_whole else (sign * bound, is_open)

    bounds = [strictness(*each) for each in earlier if each[1] is not Absent]
    is_count = keyword.startswith("min") and len(pair) == 1
    loosest = (0 if is_count else float("-inf"), False)
    return strictness(keyword, new[name]) > max(bounds, default=loosest)


def _types(schema: Schema, doubts: list[Unknown], depth: int) -> Iterator[Type]:
    forms = list(schema.forms())
    is_all_of = any("allOf" in form.table.entries for form in forms)
    is_typed = bool(schema.types)  # Then its combinators only add constraints.
    for form in forms[:1] if is_typed else forms:
        table = form.table
        if table.entries.get("nullable") is True:
            yield ("null",)
        if form.types:
            for name in form.types:
                inner = form.nested(*_HELD.get(name, ())) if depth < _DEEPEST else ()
                held = [each for item in inner for each in _types(item, doubts, depth + 1)]
                yield from ((name, *each) for each in held or [()])
        elif isinstance(doubt := known_or_not(table.get("type")), Unknown):
            doubts.append(doubt)
        elif form.is_reference and form.referent is None:
            if table.model:  # Where inlining a model that contains itself had to stop.
                yield ("object",)
            else:
                doubts.append(Unknown("a $ref that leads elsewhere"))
        elif table.entries.keys().isdisjoint((*COMBINATORS, *REFERENCES)):
            yield from (each for each in _implied(table) if each or not is_all_of)


def _implied(table: Table) -> list[Type]:
    listed = table.entries.get("enum")
    values = listed.values if isinstance(listed, Items) else ()
    if "const" in table.entries:
        values = [table.entries["const"]]
    implied: list[Type] = [(_TYPE_OF[type(plain(value))],) for value in values if is_known(value)]
    return implied or [("object",) if "properties" in table.entries else ()]
