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
