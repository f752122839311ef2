"""The text of fields that an SDK drops as it converts or inlines their class."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

from flake8_tooldocs.frameworks.shared.parameters import Published
from flake8_tooldocs.model.data import Origin, Table
from flake8_tooldocs.model.deviations import Lost
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import Text, is_absent
from flake8_tooldocs.model.tool import Parameter, Tool
from flake8_tooldocs.signatures.parameters import FunctionParameter


def with_lost_fields(tool: Tool, params: Iterable[FunctionParameter], remedy: str) -> Tool:
    """Add each field that pydantic would describe, and that the SDK sends with no text."""
    nested = (each for each in tool.all_parameters if each.owner.table is not tool.schema.table)
    if not (bare := [field for field in nested if is_absent(field.description)]):
        return tool
    typed = (Schema.of(param.type_schema, param.at) for param in params)
    fields = (field for whole in typed for part in whole.walk() for _, field in part.named())
    described = {field.at for field in fields if _has_own_text(field.table)}
    return tool.having(*(_lost_field(field, remedy) for field in bare if field.at in described))


def with_lost_siblings(tool: Tool, parameters: Iterable[Published]) -> Tool:
    """Add what `inlined` loses. That cause comes first, as no other remedy would help."""
    tables = ((p, p.schema.updated({"description": p.description})) for p in parameters)
    schemas = (Schema(table, table, p.param.at, p.name) for p, table in tables)
    return tool.altered(lost=[*chain.from_iterable(map(lost_siblings, schemas)), *tool.lost])


def lost_siblings(schema: Schema) -> Iterator[Lost]:
    """Yield each field whose text `without_siblings` drops, and that has no other."""
    for each in schema.walk():
        origin = each.table.origin
        if origin and origin.name and "description" not in origin.entries:
            if _has_own_text(each.table):
                yield _beside_a_class(each, origin)


def _has_own_text(table: Table) -> bool:
    text = table.entries.get("description")
    is_inherited = table.origin and text is table.origin.entries.get("description")
    return isinstance(text, Text) and not text.is_blank and not is_inherited


def _lost_field(field: Parameter, remedy: str) -> Lost:
    if (origin := field.schema.table.origin) and origin.name:
        return _beside_a_class(field.schema, origin)
    cause = f"the fields of {field.owner.table.model} are sent without their text"
    return Lost([field.path], field.at, cause, remedy)


def _beside_a_class(field: Schema, origin: Origin) -> Lost:
    if origin.is_alias:
        kind, remedy = "an alias", f"declare {origin.name} with a plain assignment"
    else:
        kind, remedy = "a class", f"put it in the docstring of {origin.name}"
    cause = f"the text of a field whose type is {kind} is dropped"
    return Lost([field.path], field.at, cause, remedy)
