"""The official MCP SDK, checked against mcp 1.30.0 and 2.4.1."""

from __future__ import annotations

from flake8_tooldocs.assembly.advice import ARGS_ENTRY, FIELD, Advice
from flake8_tooldocs.assembly.declaration import Declaration, first_filled
from flake8_tooldocs.assembly.function_tools import function_tool
from flake8_tooldocs.assembly.parameters import as_pydantic_does, refuse, refuse_private
from flake8_tooldocs.assembly.parsed import unparsed
from flake8_tooldocs.assembly.registry import Framework
from flake8_tooldocs.assembly.schema_tools import constructed_tool
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.vendors import MCP
from flake8_tooldocs.source.arguments import Argument

MCP_SDK = Framework("mcp", imports=["mcp.server"], owner_words=["mcp", "server"])
_ADVICE = Advice(f"{FIELD} or {ARGS_ENTRY}")


@MCP_SDK.wraps_function("mcp.MCPServer().tool", "mcp.FastMCP().tool")
def read_decorator(declaration: Declaration) -> Tool:
    tool = read(declaration)
    if declaration.is_bare and declaration.symbol:
        message = "the MCP SDK raises unless the decorator is called; write '.tool()'"
        tool.refusals = [*tool.refusals, refuse(declaration, message)]
    return tool


@MCP_SDK.wraps_function(
    "mcp.MCPServer().add_tool",
    "mcp.FastMCP().add_tool",
    "mcp.Tool.from_function",
    keywords=["fn"],
)
def read(declaration: Declaration) -> Tool:
    declaration = declaration.naming("name", "title", "description")
    function, parsed = declaration.function, unparsed(declaration.function)
    published = [argument for argument in function.arguments if not _is_injected(argument)]
    description = first_filled(declaration.text("description"), parsed.description)
    is_replaced = description is not parsed.description
    tool = function_tool(
        declaration,
        MCP_SDK.name,
        Advice(FIELD) if is_replaced else _ADVICE,
        name=declaration.name("name"),
        description=description,
        parsed=parsed,
        parameters=[as_pydantic_does(argument) for argument in published],
    )
    tool.vendor = MCP
    tool.refusals = list(refuse_private(published, "the MCP SDK"))
    return tool


@MCP_SDK.constructs("mcp.Tool")
def read_low_level(declaration: Declaration) -> Tool | None:
    if declaration.arguments.expr("fn"):
        return None  # The server's internal class of the same name.
    return constructed_tool(declaration, MCP_SDK.name, "inputSchema", "input_schema", vendor=MCP)


def _is_injected(argument: Argument) -> bool:
    return argument.is_a("Context") or argument.is_marked("Resolve")
