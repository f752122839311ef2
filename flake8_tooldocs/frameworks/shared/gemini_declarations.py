"""Gemini's `FunctionDeclaration` and `Schema` objects, which google-genai and ADK share."""

from __future__ import annotations

from functools import partial

from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.schema_tools import schema_of_model, schema_tool
from flake8_tooldocs.interpreter.containers import dict_of
from flake8_tooldocs.interpreter.data import data_of
from flake8_tooldocs.interpreter.values import Dict, Foreign, ForeignObject, Given, Object
from flake8_tooldocs.model.data import Table, Value
from flake8_tooldocs.model.schema import in_camel_case
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.vendors import GEMINI, GEMINI_SUBSET
from flake8_tooldocs.signatures.arguments import Arguments

FUNCTION_DECLARATION = "google.FunctionDeclaration"
_SCHEMA_KEYWORDS = ("parameters", "parameters_json_schema", "parametersJsonSchema")


def declared_tool(declaration: Declaration, framework: str) -> Tool | None:
    """Read the arguments of `FunctionDeclaration`, unless it converts some other definition."""
    given = declaration.arguments
    name, description = given.value("name"), given.value("description")
    written = given.given(*_SCHEMA_KEYWORDS)
    schema = data_of(written, partial(_as_dict, written)) if written else given.rest
    if not (isinstance(name, Text) or isinstance(description, Text) or _has_properties(schema)):
        return None
    vendor = GEMINI_SUBSET if given.given("parameters") else GEMINI
    injected = declaration.settings.injected
    return schema_tool(framework, declaration.at, name, description, schema, vendor, injected)


def _has_properties(schema: Value) -> bool:
    properties = schema.get("properties") if isinstance(schema, Table) else None
    return isinstance(properties, Table) and bool(properties.entries)


def _as_dict(written: Given, value: Object) -> Object:
    """Dicts and `Schema` objects may hold each other."""
    symbol = value.symbol if isinstance(value, (Foreign, ForeignObject)) else ""
    if symbol.startswith("google.Type."):
        return Text.placed(symbol.rpartition(".")[2], written.at)
    if symbol != "google.Schema" or type(value) is not ForeignObject:
        return schema_of_model(value)

    def convert() -> Dict:
        given = Arguments.of_object(value)
        held = ((k, each) for k, each in given.keywords.items() if each.value is not None)
        pairs = [(Text.placed(in_camel_case(k), each.at), each.stored) for k, each in held]
        return dict_of(
            [*[(given.rest, given.rest)] * (given.rest is not None), *pairs],
            value.scope,
            value.node,
        )

    return value.once("dict", convert, lambda: value)
