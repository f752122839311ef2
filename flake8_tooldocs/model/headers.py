"""From MCP's revision 2026-07-28, a parameter may ask to be repeated in an HTTP header."""

from __future__ import annotations

import re
from collections.abc import Iterator

from flake8_tooldocs.model.data import is_known
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.schema import Schema

_HEADER = "x-mcp-header"


def invalid_headers(root: Schema) -> Iterator[tuple[Position, str, str]]:
    """Yield the place, the label and the remedy of each."""
    if not (marked := [each for each in root.walk() if _HEADER in each.table.entries]):
        return
    direct, taken = [each for _, each in root.named()], set()
    for schema in direct:
        direct += (each for _, each in schema.named())
    tables = {each.table for each in direct}
    for schema in marked:
        table, name = schema.table, schema.table.string(_HEADER) or ""
        if not (is_known(table.get(_HEADER)) and is_known(table.get("type"))):
            continue
        remedy = ""
        if not re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name, re.ASCII):
            remedy = "make it a header's name, such as 'Region-Code'"
        elif table not in tables or table.string("type") not in ("string", "integer", "boolean"):
            remedy = "put it on a plain string, integer or boolean, outside any list, union or $ref"
        elif name.lower() in taken:
            remedy = "give each parameter a header of its own"
        taken.add(name.lower())
        if remedy:
            yield table.key_positions.get(_HEADER, schema.at), schema.label, remedy
