"""Reading what an MCP SDK is told of a tool for its client's sake."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.interpreter.data import data_of
from flake8_tooldocs.interpreter.values import ForeignObject, Given
from flake8_tooldocs.model.data import Table, Value
from flake8_tooldocs.model.deviations import Refusal
from flake8_tooldocs.model.served import Served, visibility_in
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.signatures.arguments import Arguments, is_template_string

_SCHEMA_KEYWORDS = ("input_schema", "inputSchema", "parameters", "args_schema", "schema")


def as_served(tool: Tool, declaration: Declaration) -> Tool:
    given = declaration.arguments
    output = given.given("outputSchema", "output_schema")
    if output and isinstance(schema := data_of(output), Table) and not schema.model:
        if declaration.function.definition and schema.lacks("type"):  # FastMCP 4 adds it.
            schema = schema.updated({"type": Text.placed("object", output.at)})
        tool = tool.altered(definition=Table(output.at, {"outputSchema": schema}))
    written = given.given("annotations")
    annotations = as_data(written, "ToolAnnotations") if written else given.rest
    if annotations is None and not declaration.symbol:
        annotations = declaration.site.unknown("left to the decorator")
    server = server_name(declaration.owner)
    tool = tool.altered(served=Served.of(annotations, given.value("title"), server))
    return tool.visible_to(visibility_in(given.value("meta", "_meta")))


def refuse_unreadable(declaration: Declaration) -> Iterator[Refusal]:
    """Both SDKs evaluate the annotations as a tool is made, and take only a `str` for its text."""
    for name, written in declaration.function.names_for_type_checkers[:1]:
        refused = f"{name!r}, which is imported only under TYPE_CHECKING"
        yield Refusal(written.at, refused, "import it at run time")
    if (text := declaration.arguments.given("description")) and is_template_string(text):
        yield Refusal(text.at, "a t-string as the description", "write an f-string")


def with_refused_options(tool: Tool, declaration: Declaration, *others: str) -> Tool:
    """Refuse a schema, and `others`. A server that we did not see made may take anything."""
    owner, given = declaration.owner, declaration.arguments.keywords
    if not (owner.positional or owner.keywords or owner.rest is not None):
        return tool
    if keyword := next(filter(given.__contains__, _SCHEMA_KEYWORDS), None):
        # The texts of its parameters are most likely in there.
        tool = tool.altered(documented=frozenset(each.name for each in tool.parameters))
        remedy = "it derives the schema, so describe each parameter in the signature"
        return tool.having(Refusal(tool.at, f"{keyword}=", remedy))
    refused = (each for each in others if each in given)
    return tool.having(
        *(Refusal(tool.at, f"{each}=", "remove it, or use the fastmcp package") for each in refused)
    )


def server_name(made_with: Arguments) -> str:
    name = made_with.named("name").value("name")
    return (isinstance(name, Text) and whole(name)) or ""


def as_data(written: Given, model: str) -> Value:
    """Read a dict, or an object of the SDK's class `model`."""
    made = written.value
    if type(made) is not ForeignObject or not made.symbol.endswith(f".{model}"):
        return data_of(written)
    given = Arguments.of_object(made)
    entries = {name: data_of(value) for name, value in given.keywords.items()}
    positions = {name: value.at for name, value in given.keywords.items()}
    return Table(made.at, entries, positions, given.rest)
