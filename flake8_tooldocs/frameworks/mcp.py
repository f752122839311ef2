"""The official MCP SDK, checked against mcp 1.30.0 and 2.4.1."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY, FIELD
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first_filled
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.parameters import (
    Published,
    as_pydantic_does,
    typed_by_default,
)
from flake8_tooldocs.frameworks.shared.parsing import unparsed
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.schema_tools import constructed_tool
from flake8_tooldocs.frameworks.shared.served import (
    as_served,
    refuse_unreadable,
    with_refused_options,
)
from flake8_tooldocs.frameworks.shared.signatures import refuse_private
from flake8_tooldocs.model.deviations import Advice, Refusal
from flake8_tooldocs.model.headers import invalid_headers
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.vendors import MCP
from flake8_tooldocs.signatures.parameters import FunctionParameter

MCP_SDK = Framework(
    "mcp",
    "the MCP SDK",
    imports=["mcp.server"],
    context_type="Context",
    owner_words=["mcp", "server"],
    owner_options="name title description annotations icons meta structured_output".split(),
    landmarks=["FastMCP", "MCPServer", "ClientSession"],
    aliases={"mcp_types": "mcp"},
    is_server=True,
    generators=["fastapi_mcp.FastApiMCP"],
    client_calls=["list_tools"],
    removers=["remove_tool"],
)
_ADVICE = Advice(f"{FIELD} or {ARGS_ENTRY}")


@MCP_SDK.wraps_function("mcp.Apps().tool", "mcp.MCPServer().tool", "mcp.FastMCP().tool")
def read_decorator(declaration: Declaration) -> Tool:
    tool = read(declaration).visible_to(declaration.arguments.value("visibility"))
    if declaration.symbol == "mcp.Server().tool":
        remedy = "use MCPServer or FastMCP, or else list the tool in a handler"
        return tool.having(Refusal(tool.at, "'.tool' on the low-level Server", remedy))
    if declaration.is_bare and declaration.symbol:
        return tool.having(Refusal(tool.at, "a decorator that is not called", "write '.tool()'"))
    return tool


@MCP_SDK.wraps_function(
    "mcp.MCPServer().add_tool",
    "mcp.FastMCP().add_tool",
    "mcp.Tool.from_function",
    keywords=["fn"],
)
def read(declaration: Declaration) -> Tool:
    declaration = declaration.naming("name", "title", "description", "annotations")
    function, parsed = declaration.function, unparsed(declaration.function)
    published = [param for param in function.params if not _is_injected(param)]
    description = first_filled(declaration.text("description"), parsed.description)
    is_replaced = description is not parsed.description
    tool = function_tool(
        declaration,
        MCP_SDK.name,
        Advice(FIELD) if is_replaced else _ADVICE,
        name=declaration.name("name"),
        description=description,
        parsed=parsed,
        parameters=list(map(_publish, published)),
        vendor=MCP,
    )
    tool = with_refused_options(
        tool, declaration, "tags", "enabled", "output_schema", "exclude_args"
    )
    tool = as_served(tool, declaration).having(
        *refuse_private(published), *refuse_unreadable(declaration)
    )
    if (
        declaration.flag("structured_output") is True
        and function.definition
        and not function.returns
    ):
        tool = tool.having(
            Refusal(tool.at, "structured_output=True without a return type", "add one")
        )
    is_second_major = declaration.symbol.startswith(
        ("mcp.MCPServer", "mcp.Apps", "mcp.ToolBinding")
    )
    return tool.having(*_refuse_headers(tool)) if is_second_major else tool


@MCP_SDK.wraps_function("mcp.ToolBinding", keywords=["fn"])
def read_binding(declaration: Declaration) -> Tool:
    """An extension gives the options of `add_tool` in a dict."""
    given = declaration.arguments.named("meta", "kwargs")
    return read(declaration._replace(arguments=given.spreading("kwargs")))


@MCP_SDK.constructs("mcp.Tool")
def read_low_level(declaration: Declaration) -> Tool | None:
    # The server's internal class of the same name takes `parameters`.
    keywords = (
        ["parameters"] if declaration.arguments.given("fn") else ["inputSchema", "input_schema"]
    )
    tool = constructed_tool(declaration, MCP_SDK.name, *keywords, vendor=MCP)
    return tool and as_served(tool, declaration)


def _refuse_headers(tool: Tool) -> Iterator[Refusal]:
    for at, label, remedy in invalid_headers(tool.schema):
        yield Refusal(at, f"the x-mcp-header of {label}", remedy)


def _publish(param: FunctionParameter) -> Published:
    published = as_pydantic_does(param)
    if param.annotation:
        return published
    return published._replace(schema=typed_by_default(published.schema, "string"))


def _is_injected(param: FunctionParameter) -> bool:
    return param.is_a("Context") or param.is_marked("Resolve")
