"""Google's Agent Development Kit, checked against google-adk 2.17.1."""

from __future__ import annotations

from flake8_tooldocs.assembly.advice import ARGS_ENTRY, FIELD, Advice
from flake8_tooldocs.assembly.declaration import Declaration
from flake8_tooldocs.assembly.function_tools import function_tool
from flake8_tooldocs.assembly.parameters import (
    Published,
    as_pydantic_does,
    publish,
    refuse,
    refuse_private,
    swallowed,
    swallowed_private,
)
from flake8_tooldocs.assembly.parsed import unparsed
from flake8_tooldocs.assembly.registry import Framework
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.vendors import GEMINI
from flake8_tooldocs.source.annotations import read_annotation
from flake8_tooldocs.source.arguments import Argument

GOOGLE_ADK = Framework("google-adk", imports=["google.adk"])
_ADVICE = Advice(f"{FIELD} or {ARGS_ENTRY}")


@GOOGLE_ADK.wraps_function(
    "google.FunctionTool", "google.LongRunningFunctionTool", keywords=["func"]
)
@GOOGLE_ADK.lists_functions("google.Agent", "google.LlmAgent")
def read(declaration: Declaration) -> Tool:
    function, parsed = declaration.function, unparsed(declaration.function)
    typed = [a.name for a in function.named if a.is_a("ToolContext", "Context", "CallbackContext")]
    reserved = {*(typed[:1] or ["tool_context"]), "input_stream"}
    published = [a for a in function.named if a.name not in reserved and a.name[0] != "_"]
    tool = function_tool(
        declaration,
        GOOGLE_ADK.name,
        _ADVICE,
        name=function.name,
        description=parsed.description,
        parsed=parsed,
        parameters=list(map(_publish, published)),
    )
    tool.vendor = GEMINI
    tool.mispublished = [
        *tool.mispublished,
        *swallowed(function.named, reserved, "Google ADK"),
        *swallowed_private(function.named, "Google ADK"),
    ]
    as_fields = (a for a in function.named if a.default_field or _is_annotated(a))
    tool.refusals = list(refuse_private(as_fields, "Google ADK"))
    if declaration.symbol and declaration.arguments.keywords.keys() & {"name", "description"}:
        message = "Google ADK takes no name= or description=; it uses the function's own"
        tool.refusals.append(refuse(declaration, message))
    return tool


def _is_annotated(argument: Argument) -> bool:
    """The SDK drops an Optional around an Annotated type that is optional already."""
    annotation = argument.annotation
    members = (
        map(read_annotation, annotation.arguments) if annotation and annotation.is_union else ()
    )
    return bool(argument.metadata) or any(member.metadata and member.is_union for member in members)


def _publish(argument: Argument) -> Published:
    if not _is_annotated(argument):
        return as_pydantic_does(argument)
    published = publish(argument, argument.field_text, argument.type_text)
    return published._replace(name=argument.name)
