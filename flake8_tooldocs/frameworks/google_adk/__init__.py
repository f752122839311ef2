"""Google's Agent Development Kit, checked against google-adk 2.17.1."""

from __future__ import annotations

from copy import copy

from flake8_tooldocs.frameworks.google_adk import releases
from flake8_tooldocs.frameworks.google_adk.agents import LLM_AGENTS, PLAIN_AGENTS, input_schema
from flake8_tooldocs.frameworks.shared.agents import text_of
from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.gemini_declarations import declared_tool
from flake8_tooldocs.frameworks.shared.lost_fields import with_lost_fields
from flake8_tooldocs.frameworks.shared.parameters import Published, as_pydantic_does, publish
from flake8_tooldocs.frameworks.shared.parsing import unparsed
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.schema_tools import schema_tool
from flake8_tooldocs.frameworks.shared.signatures import (
    refuse_private,
    swallowed,
    swallowed_private,
)
from flake8_tooldocs.interpreter.values import UNBOUND
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.deviations import Advice, Refusal
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.vendors import GEMINI
from flake8_tooldocs.project.versions import Release
from flake8_tooldocs.signatures.annotations import read_annotation
from flake8_tooldocs.signatures.fields import is_null
from flake8_tooldocs.signatures.parameters import FunctionParameter

GOOGLE_ADK = Framework(
    "google-adk",
    "Google ADK",
    imports=["google.adk"],
    landmarks=["adk"],
    generators=["google.OpenAPIToolset"],
    releases=releases.RELEASES,
)
_DECLARING_METHOD = "_get_declaration"
# As the SDK was recorded to send it.
_LONG_RUNNING = (
    "NOTE: This is a long-running operation. Do not call this tool again if it has already "
    "returned some intermediate or pending status."
)


@GOOGLE_ADK.wraps_function(
    "google.FunctionTool", "google.LongRunningFunctionTool", keywords=["func"], takes_objects=True
)
@GOOGLE_ADK.lists_functions(*LLM_AGENTS, takes_objects=True)
def read(declaration: Declaration) -> Tool:
    if cls := declaration.model:
        called = declaration.function.called_as(cls, prefers_object=True)
        declaration = declaration._replace(function=called)
    function, release = declaration.function, declaration.release
    parsed = unparsed(function)
    typed = [a.name for a in function.named if a.is_a("ToolContext", "Context", "CallbackContext")]
    reserved = {*(typed[:1] or ["tool_context"]), "input_stream"}
    published = [a for a in function.named if a.name not in reserved and a.name[0] != "_"]
    tool = function_tool(
        declaration,
        GOOGLE_ADK.name,
        releases.advice_for(release),
        name=function.name,
        description=parsed.description,
        parsed=parsed,
        parameters=[_publish(each, release) for each in published],
        vendor=GEMINI,
    )
    tool = tool.having(
        *swallowed(function.named, reserved),
        *swallowed_private(function.named),
        *refuse_private(a for a in function.named if a.default_field or _is_annotated(a)),
        *releases.early_refusals(published, release),
    )
    if release < releases.READS_MODELS:
        tool = with_lost_fields(tool, published, tool.advice.field)
    if declaration.symbol == "google.LongRunningFunctionTool":
        tool = tool.altered(postscript=_LONG_RUNNING)
    if declaration.symbol and declaration.arguments.keywords.keys() & {"name", "description"}:
        return tool.having(Refusal(tool.at, "name= and description=", "it uses the function's own"))
    return tool


@GOOGLE_ADK.constructs("google.AgentTool")
def read_agent(declaration: Declaration) -> Tool | None:
    agent = declaration.naming("agent").arguments.given("agent")
    if not agent or declaration.model and declaration.model.find(_DECLARING_METHOD) is not UNBOUND:
        return None
    name, description = (text_of(agent, each, PLAIN_AGENTS) for each in ("name", "description"))
    schema, injected = input_schema(agent), declaration.settings.injected
    remedy = "give the agent a description, as its instruction is not sent"
    advice = Advice(description=remedy, field=releases.advice_for(declaration.release).field)
    if declaration.release < releases.READS_MODELS and isinstance(schema, Table):
        schema = releases.untold(schema)
    tool = schema_tool(
        GOOGLE_ADK.name, declaration.at, name, description, schema, GEMINI, injected, advice
    )
    return tool.with_added_parameter("request", "string") if schema is None else tool


@GOOGLE_ADK.subclasses("google.BaseTool", declaring_method=_DECLARING_METHOD)
def read_subclass(declaration: Declaration) -> Tool | None:
    """Read what `_get_declaration` returns. Without that method, the model is sent nothing."""
    return declared_tool(declaration, GOOGLE_ADK.name)


def _is_annotated(param: FunctionParameter) -> bool:
    """The SDK drops an Optional around an Annotated type that is optional already."""
    annotation = param.annotation
    members = (
        map(read_annotation, annotation.arguments) if annotation and annotation.is_union else ()
    )
    return bool(param.metadata) or any(member.metadata and member.is_union for member in members)


def _publish(param: FunctionParameter, release: Release) -> Published:
    if release < releases.KEEPS_ANNOTATED:
        return releases.published_early(param, release)
    if not _is_annotated(param):
        return as_pydantic_does(param)
    unread = copy(param).without_default() if param.default_field else param
    published = publish(unread, param.field_text, param.type_text)
    branches = [*Schema.of(published.schema, param.at).nested("anyOf")]
    if len(branches) == 2 and any(is_null(each.table) for each in branches[0].nested("anyOf")):
        published = published._replace(schema=published.schema.updated(branches[0].table.entries))
    is_required = param.is_required and not param.default
    return published._replace(param=param, name=param.name, is_required=is_required)
