"""TD510."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from flake8_tooldocs.model.data import Items, Table, Value
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.request import Toolset
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Parameter, Tool, fields_of
from flake8_tooldocs.model.vendors import LONG_ENUM, Count, Counted
from flake8_tooldocs.rules.registry import Context, Noqa, rule


@rule("TD510", "past-a-count", Noqa.REPORTED, subject=Tool | Toolset)
def check(subject: Tool | Toolset, context: Context) -> Iterator[Problem]:
    """A request, a list of tools or a strict schema is past a count that its vendor states.

    The vendor refuses the whole request.

    - Anthropic takes 20 strict tools in a request, which together may have 24
      optional parameters and 16 with a union type.
    - OpenAI takes 5,000 properties, 10 levels of nesting, 1,000 enum values and
      120,000 characters of names and values in a strict schema. An enum of over
      250 values may have 15,000 characters.
    - OpenAI's chat API takes 128 tools, and Gemini 512.

    Gemini's figure is from its SDK, and OpenAI's 128 from bug reports. The
    others were read in copies of the vendors' guides. A list that is built up
    on conditions is left alone.

    Bad::

        SHELF = {"type": "integer", "description": "How many are on this shelf."}
        tools = [{
            "name": "record_stock",
            "description": "Record the stock.",
            "strict": True,
            "input_schema": {
                "type": "object",
                "properties": {
                    "a": SHELF, "b": SHELF, "c": SHELF, "d": SHELF, "e": SHELF,
                    "f": SHELF, "g": SHELF, "h": SHELF, "i": SHELF, "j": SHELF,
                    "k": SHELF, "l": SHELF, "m": SHELF, "n": SHELF, "o": SHELF,
                    "p": SHELF, "q": SHELF, "r": SHELF, "s": SHELF, "t": SHELF,
                    "u": SHELF, "v": SHELF, "w": SHELF, "x": SHELF, "y": SHELF,
                },
                "additionalProperties": False,
            },
        }]

    Good::

        tools = [{
            "name": "record_stock",
            "description": "Record one shelf's stock. It replaces the last count. "
            "Do not use it for orders.",
            "strict": True,
            "input_schema": {
                "type": "object",
                "properties": {
                    "shelf": {"type": "string", "description": "Its letter."},
                    "count": {"type": "integer", "description": "How many are on it."},
                },
                "required": ["shelf", "count"],
                "additionalProperties": False,
            },
        }]
    """
    if isinstance(subject, Tool):
        for count in subject.vendor.counts if subject.strict else ():
            if (measure := _IN_A_SCHEMA.get(count.counted)) and (
                n := measure(subject)
            ) > count.most:
                yield _past(subject.at, subject.label, n, count, "simplify it, or drop strict")
        return
    for count in dict.fromkeys(count for tool in subject.tools for count in tool.vendor.counts):
        tools = [tool for tool in subject.tools if count in tool.vendor.counts]
        if count.counted in _IN_A_REQUEST:
            measure, remedy = _IN_A_REQUEST[count.counted]
            if (n := sum(map(measure, tools))) > count.most:
                yield _past(subject.at, f"this {subject.kind}", n, count, remedy)


def _past(at: Position, label: str, amount: int, count: Count, remedy: str) -> Problem:
    limit = f"{count.source.vendor} {count.source.refuses} more than {count.most:,}"
    return Problem(at, f"{label} has {amount:,} {count.counted.value}, and {limit}; {remedy}")


def _strict_parameters(tool: Tool) -> list[Parameter]:
    return tool.all_parameters if tool.strict and tool.parameter_doubt is None else []


def _is_union(schema: Schema) -> bool:
    return len(schema.types) > 1 or "anyOf" in schema.table.entries


def _depth(tool: Tool) -> int:
    """Count the objects inside one another. One that is met twice counts where it is first."""
    depth, level, seen = 0, [tool.schema], set[Table]()
    while fields := [
        field.schema
        for schema in level
        for field in fields_of(schema)
        if field.schema.table not in seen
    ]:
        seen.update(schema.table for schema in fields)
        depth, level = depth + 1, fields
    return depth


def _enums(tool: Tool) -> list[Sequence[Value]]:
    listed = (schema.table.entries.get("enum") for schema in tool.schemas)
    return [each.values for each in listed if isinstance(each, Items)]


def _length(values: Iterable[Value]) -> int:
    return sum(len(each.value) for each in values if isinstance(each, Text))


def _characters(tool: Tool) -> int:
    names = (
        name for s in tool.schemas for key in ("properties", "$defs") for name, _ in s.named(key)
    )
    constants = (schema.table.entries.get("const") for schema in tool.schemas)
    return sum(map(len, names)) + _length(constants) + sum(map(_length, _enums(tool)))


_Measure = Callable[[Tool], int]
_IN_A_SCHEMA: dict[Counted, _Measure] = {
    Counted.PROPERTIES: lambda tool: len(tool.all_parameters),
    Counted.DEPTH: _depth,
    Counted.ENUM_VALUES: lambda tool: sum(map(len, _enums(tool))),
    Counted.CHARACTERS: _characters,
    Counted.LONG_ENUM_CHARACTERS: lambda tool: max(
        (_length(each) for each in _enums(tool) if len(each) > LONG_ENUM), default=0
    ),
}
_IN_A_REQUEST: dict[Counted, tuple[_Measure, str]] = {
    Counted.TOOLS: (lambda tool: 1, "offer fewer at a time"),
    Counted.STRICT_TOOLS: (lambda tool: tool.strict, "keep strict for those that need it"),
    Counted.OPTIONAL_PARAMETERS: (
        lambda tool: sum(each.required is False for each in _strict_parameters(tool)),
        "require some, or make fewer tools strict",
    ),
    Counted.UNION_PARAMETERS: (
        lambda tool: sum(_is_union(each.schema) for each in _strict_parameters(tool)),
        "give some one type, or make fewer tools strict",
    ),
}
