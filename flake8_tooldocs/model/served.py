"""What an MCP server tells its client about a tool, besides what the model is sent."""

from __future__ import annotations

from typing import NamedTuple

from flake8_tooldocs.model.data import Table, Value
from flake8_tooldocs.model.text import MaybeText, Text
from flake8_tooldocs.model.unknown import Unknown

# The Python SDKs take either spelling.
_ON_THE_WIRE = {
    "read_only_hint": "readOnlyHint",
    "destructive_hint": "destructiveHint",
    "idempotent_hint": "idempotentHint",
    "open_world_hint": "openWorldHint",
}


class Served(NamedTuple):
    annotations: Table | Unknown | None = None  # Spelled as on the wire, and with no null in it.
    title: MaybeText = None
    server: str = ""  # The name that its server gives itself. Empty if we do not know it.
    output: Value = None  # Its output schema. One that is derived is here only for `diff`.
    is_modern: bool = False  # It was listed under revision 2026-07-28 or later.

    @classmethod
    def of(cls, annotations: Value, title: Value = None, server: str = "") -> Served:
        text = title if isinstance(title, (Text, Unknown)) else None
        return cls(_as_on_the_wire(annotations), text, server)

    def hint(self, name: str) -> Value:
        given = self.annotations
        return given.get(name) if isinstance(given, Table) else given


def _as_on_the_wire(written: Value) -> Table | Unknown | None:
    if not isinstance(written, Table):
        return written if isinstance(written, Unknown) else None
    keys = {_ON_THE_WIRE.get(k, k): k for k, value in written.entries.items() if value is not None}
    if not keys:
        return written.rest
    entries = {name: written.entries[key] for name, key in keys.items()}
    positions = {name: written.position_of(key) for name, key in keys.items()}
    return Table(written.at, entries, positions, written.rest)


def visibility_in(meta: Value) -> Value:
    ui = meta.get("ui") if isinstance(meta, Table) else None
    return ui.get("visibility") if isinstance(ui, Table) else None
