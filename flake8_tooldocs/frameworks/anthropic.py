"""Anthropic's SDK, checked against anthropic 2.25.0."""

from __future__ import annotations

import ast

from flake8_tooldocs.assembly.advice import ARGS_ENTRY, Advice
from flake8_tooldocs.assembly.declaration import Declaration, first_filled
from flake8_tooldocs.assembly.function_tools import function_tool
from flake8_tooldocs.assembly.parameters import (
    as_pydantic_does,
    made_an_array,
    refuse_required_after_optional,
)
from flake8_tooldocs.assembly.parsed import Reading, first_entry_wins, parse, read_any_style
from flake8_tooldocs.assembly.registry import Framework
from flake8_tooldocs.assembly.schema_tools import constructed_tool, read_schema
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.vendors import ANTHROPIC
from flake8_tooldocs.source.functions import Function
from flake8_tooldocs.source.names import definitions
from flake8_tooldocs.source.scopes import FunctionNode

ANTHROPIC_SDK = Framework("anthropic")
_ADVICE = Advice(ARGS_ENTRY)


@ANTHROPIC_SDK.wraps_function(
    "anthropic.beta_tool",
    "anthropic.beta_async_tool",
    "anthropic.BetaFunctionTool",
    "anthropic.BetaAsyncFunctionTool",
    keywords=["func"],
)
def read(declaration: Declaration) -> Tool:
    function = _yielded(declaration.function)
    declaration = declaration._replace(function=function)
    parsed = parse(function, _read_docstring, raw=True)
    given_schema = declaration.arguments.expr("input_schema")
    positional = made_an_array(function.arguments)
    published = [] if positional else function.named
    tool = function_tool(
        declaration,
        ANTHROPIC_SDK.name,
        _ADVICE,
        name=declaration.name("name"),
        description=first_filled(declaration.text("description"), parsed.description),
        parsed=parsed,
        parameters=[as_pydantic_does(argument, parsed.entry(argument)) for argument in published],
        schema=read_schema(given_schema) if given_schema else declaration.arguments.rest,
    )
    tool.vendor, tool.strict = ANTHROPIC, declaration.flag("strict") is True
    if not given_schema and not function.starred("**"):
        tool.set_schema(tool.schema.table.updated({"additionalProperties": False}))
    if positional and not given_schema:
        tool.mispublished = positional
    tool.refusals = list(refuse_required_after_optional(function.named))
    return tool


@ANTHROPIC_SDK.constructs("anthropic.ToolParam", "anthropic.BetaToolParam")
def read_typed_dict(declaration: Declaration) -> Tool | None:
    tool = constructed_tool(declaration, ANTHROPIC_SDK.name, "input_schema", vendor=ANTHROPIC)
    if tool:
        tool.strict = declaration.flag("strict") is True
    return tool


def _read_docstring(docstring: str) -> Reading:
    description, entries = read_any_style(docstring, "\n\n")
    return Reading(description, first_entry_wins((name, text) for name, _, text in entries if text))


def _yielded(function: Function) -> Function:
    """Over a context manager, the tool is the function that it yields."""
    if not (
        function.definition and function.has_decorator("contextmanager", "asynccontextmanager")
    ):
        return function
    factory = function.definition
    for statement in factory.scope.child(factory.node).statements:
        match statement:
            case ast.Expr(value=ast.Yield(value=ast.expr() as value)):
                for inner in definitions(factory.inside(value), FunctionNode):
                    return Function(inner)
    return Function(factory.unknown("yielded by the context manager"))
