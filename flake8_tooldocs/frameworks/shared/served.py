"""Reading what an MCP SDK is told of a tool for its client's sake."""

from __future__ import annotations

from dataclasses import replace

from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.interpreter.data import data_of
from flake8_tooldocs.interpreter.values import ForeignObject, Given
from flake8_tooldocs.model.data import Table, Value
from flake8_tooldocs.model.served import Served
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.signatures.arguments import Arguments


def as_served(tool: Tool, declaration: Declaration) -> Tool:
    given = declaration.arguments
    output = given.given("outputSchema", "output_schema")
    if output and isinstance(schema := data_of(output), Table) and not schema.model:
        if declaration.function.definition and schema.lacks("type"):  # FastMCP 4 adds it.
            schema = schema.updated({"type": Text.placed("object", output.at)})
        tool = replace(tool, definition=Table(output.at, {"outputSchema": schema}))
    written = given.given("annotations")
    annotations = _annotations(written) if written else given.rest
    if annotations is None and not declaration.symbol:
        annotations = declaration.site.unknown("left to the decorator")
    server = server_name(declaration.owner)
    return replace(tool, served=Served.of(annotations, given.value("title"), server))


def server_name(made_with: Arguments) -> str:
    name = made_with.named("name").value("name")
    return (isinstance(name, Text) and whole(name)) or ""


def _annotations(written: Given) -> Value:
    made = written.value
    if type(made) is not ForeignObject or not made.symbol.endswith(".ToolAnnotations"):
        return data_of(written)
    given = Arguments.of_object(made)
    entries = {name: data_of(value) for name, value in given.keywords.items()}
    positions = {name: value.at for name, value in given.keywords.items()}
    return Table(made.at, entries, positions, given.rest)
