"""Gemini's `FunctionDeclaration` and `Schema` objects, which google-genai and ADK share."""

from __future__ import annotations

import ast
from collections.abc import Mapping

from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.schema_tools import read_schema, schema_tool
from flake8_tooldocs.model.data import Items, Table, Value
from flake8_tooldocs.model.schema import in_camel_case
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.model.vendors import GEMINI, GEMINI_SUBSET
from flake8_tooldocs.source.calls import Arguments
from flake8_tooldocs.source.classes import enclosing_class, lineage
from flake8_tooldocs.source.containers import written_entries
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.lookups import callee_of, resolve, symbol_of, symbols
from flake8_tooldocs.source.mutations import MODIFIED

FUNCTION_DECLARATION = "google.FunctionDeclaration"
ADK_BASE_TOOL = "google.BaseTool"
ADK_DECLARING_METHOD = "_get_declaration"
_SCHEMA_KEYWORDS = ("parameters", "parameters_json_schema", "parametersJsonSchema")


def declared_tool(
    declaration: Declaration, framework: str, call: Expr, given: Arguments
) -> Tool | None:
    """Read a call of `FunctionDeclaration`, unless it converts some other definition."""
    name, description = given.value("name"), given.value("description")
    written = given.expr(*_SCHEMA_KEYWORDS)
    schema = _schema(written) if written else given.rest
    if not (isinstance(name, Text) or isinstance(description, Text) or _has_properties(schema)):
        return None
    changed = {"".join(change.route[:1]).lstrip(".") for change in call.changes}
    why = call.unknown(MODIFIED)
    return schema_tool(
        framework,
        declaration.at,
        why if "name" in changed else name,
        why if "description" in changed else description,
        schema if changed.isdisjoint(_SCHEMA_KEYWORDS) else why,
        GEMINI_SUBSET if given.expr("parameters") else GEMINI,
        declaration.settings.injected,
    )


def is_part_of_adk_tool(call: Expr) -> bool:
    """Tell whether a declaration is written in the class of an ADK tool that is read whole."""
    cls = enclosing_class(call)
    if not cls or ADK_DECLARING_METHOD not in cls.body.assigned:
        return False
    return any(symbol_of(base, cls) == ADK_BASE_TOOL for base in lineage(cls))


def _has_properties(schema: Value) -> bool:
    properties = schema.get("properties") if isinstance(schema, Table) else None
    return isinstance(properties, Table) and bool(properties.entries)


def _schema(written: Expr) -> Value:
    """Read a schema in which dicts and `Schema` objects may hold each other."""

    def circular() -> Value:
        return written.unknown("a circular definition")

    return written.once("gemini schema", lambda: _read(written), circular)


def _read(written: Expr) -> Value:
    target = resolve(written)
    owner, _, member = (symbol_of(target, written) or "").rpartition(".")
    if owner == "google.Type":
        return Text.placed(member, written.at)
    if not isinstance(target, Expr) or target.changes:
        return read_schema(written)
    match target.node:
        case ast.Call() if "google.Schema" in symbols(callee_of(target)):
            given = Arguments.of(target)
            entries = {in_camel_case(key): value for key, value in given.keywords.items()}
            table = _table(target, entries, given.rest)
            kept = {key: value for key, value in table.entries.items() if value is not None}
            return Table(table.at, kept, table.key_positions, table.rest)
        case ast.List(elts=parts) if not any(isinstance(part, ast.Starred) for part in parts):
            return Items(target.at, [_schema(target.sub(part)) for part in parts])
    plain = read_schema(written)
    if isinstance(plain, Table) and (values := written_entries(target)):
        return plain.updated({key: _schema(value) for key, value in values.items()})
    return plain


def _table(call: Expr, entries: Mapping[str, Expr], rest: Unknown | None) -> Table:
    positions = {key: value.at for key, value in entries.items()}
    return Table(call.at, {key: _schema(value) for key, value in entries.items()}, positions, rest)
