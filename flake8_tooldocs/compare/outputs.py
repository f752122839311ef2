"""The differences between two output schemas. Here it is widening that breaks callers."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.compare.accepted import spelled, types_of
from flake8_tooldocs.compare.changes import Absent, Change, value_changes
from flake8_tooldocs.compare.parameters import schema_changes
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.tool import Tool, fields_of
from flake8_tooldocs.model.unknown import Unknown

_WIDENED = {
    "type": "has another type",
    "required": "may now be missing",
    "form": "has a new form",
}


def output_of(tool: Tool) -> Schema | None:
    output = tool.served.output if tool.served else None
    return Schema.of(output, tool.at) if isinstance(output, (Table, Unknown)) else None


def output_changes(old: Tool, new: Tool) -> Iterator[Change]:
    before, after = output_of(old), output_of(new)
    if before and after and _is_open(before) and _outline(after) == "result":
        yield Change(
            "output schema", _outline(before), "result", breaks="is now wrapped in 'result'"
        )
    elif before and after:
        yield from _kept(before, after)
    elif after:
        outline = _outline(after)
        yield Change("output schema", Absent, "?" if isinstance(outline, Unknown) else outline)
    elif before and isinstance(outline := _outline(before), Unknown):
        yield from value_changes("output schema", outline, "none")
    elif before:
        yield Change("output schema", outline, Absent, breaks="has no schema any more")


def _kept(old: Schema, new: Schema) -> Iterator[Change]:
    if not (changes := list(schema_changes(old, new))):
        return
    # What may now come, and what the old schema would not have taken.
    widened = {(each.parameter, each.part) for each in schema_changes(new, old) if each.breaks}
    defaulted = {each.path for each in new.walk() if "default" in each.table.entries}
    for change in changes:
        path, part, breaks = change.parameter, change.part, ""
        if change.kind == "removed" and part == "parameter":
            breaks = "removed"
        elif (path, part) in widened and not (part == "required" and path in defaulted):
            breaks = "" if change.kind == "removed" else _WIDENED.get(part, "")
        yield change._replace(
            part=part if path else f"output {part}", breaks=breaks, is_output=True
        )


def _is_open(schema: Schema) -> bool:
    """Tell whether it is an object whose keys are whatever the function returns."""
    return (
        schema.types == ["object"] and not fields_of(schema) and not schema.has_unknown_properties
    )


def _outline(schema: Schema) -> str | Unknown:
    types = types_of(schema)
    if isinstance(types, Unknown):
        return types
    return ", ".join(each.name for each in fields_of(schema)) or spelled(types)
