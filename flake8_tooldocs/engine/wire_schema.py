"""A tool's input schema as plain JSON Schema."""

from __future__ import annotations

from typing import Any

from flake8_tooldocs.model.data import Items, Table, Value, plain
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown


def input_schema(tool: Tool) -> dict[str, Any]:
    """Return what is known of the schema. A keyword whose value is unknown is left out."""
    schema: dict[str, Any] = _known(tool.schema.table) or {"type": "object", "properties": {}}
    # A model is inlined until it meets itself, and there it is referred to.
    tables = [each.table for each in tool.schemas if each.table.model]
    recursive = {table.model for table in tables if "$ref" in table.entries}
    for table in tables:
        if table.model in recursive and "$ref" not in table.entries:
            schema.setdefault("$defs", {}).setdefault(table.model, _known(table))
    return schema


def _known(value: Value) -> Any:
    if isinstance(value, Table):
        entries = value.entries.items()
        return {key: _known(each) for key, each in entries if not isinstance(each, Unknown)}
    if isinstance(value, Items):
        return [_known(each) for each in value.values if not isinstance(each, Unknown)]
    return plain(value)
