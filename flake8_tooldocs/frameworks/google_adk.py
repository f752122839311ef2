"""Google's Agent Development Kit, checked against google-adk 2.17.1."""

from __future__ import annotations

from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY, FIELD
from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.parameters import Published, as_pydantic_does, publish
from flake8_tooldocs.frameworks.shared.parsing import unparsed
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.signatures import (
    refuse_private,
    swallowed,
    swallowed_private,
)
from flake8_tooldocs.model.mishaps import Advice, Refusal
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.vendors import GEMINI
from flake8_tooldocs.source.annotations import read_annotation
from flake8_tooldocs.source.formals import Formal

GOOGLE_ADK = Framework(
    "google-adk",
    "Google ADK",
    imports=["google.adk"],
    landmarks=["adk"],
    generators=["google.OpenAPIToolset"],
)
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
        vendor=GEMINI,
    )
    tool = tool.having(
        *swallowed(function.named, reserved),
        *swallowed_private(function.named),
        *refuse_private(a for a in function.named if a.default_field or _is_annotated(a)),
    )
    if declaration.symbol and declaration.arguments.keywords.keys() & {"name", "description"}:
        return tool.having(Refusal(tool.at, "name= and description=", "it uses the function's own"))
    return tool


def _is_annotated(formal: Formal) -> bool:
    """The SDK drops an Optional around an Annotated type that is optional already."""
    annotation = formal.annotation
    members = (
        map(read_annotation, annotation.arguments) if annotation and annotation.is_union else ()
    )
    return bool(formal.metadata) or any(member.metadata and member.is_union for member in members)


def _publish(formal: Formal) -> Published:
    if not _is_annotated(formal):
        return as_pydantic_does(formal)
    published = publish(formal, formal.field_text, formal.type_text)
    return published._replace(name=formal.name)
