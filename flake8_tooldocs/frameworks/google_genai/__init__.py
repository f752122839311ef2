"""Google's Gen AI SDK, checked against google-genai 3.12.0."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.frameworks.google_genai.conversion import schema_objects
from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY, FIELD
from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.gemini_declarations import (
    FUNCTION_DECLARATION,
    declared_tool,
)
from flake8_tooldocs.frameworks.shared.lost_fields import with_lost_fields
from flake8_tooldocs.frameworks.shared.parameters import Published, as_type_adapter_does
from flake8_tooldocs.frameworks.shared.parsing import unparsed
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.signatures import refuse_omitted, refuse_untyped
from flake8_tooldocs.model.deviations import Advice, Ground, Refusal
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.vendors import GEMINI
from flake8_tooldocs.signatures.functions import Function
from flake8_tooldocs.signatures.models import read_model
from flake8_tooldocs.signatures.parameters import FunctionParameter

GOOGLE_GENAI = Framework("google-genai", "Google's Gen AI SDK", imports=["google.genai"])


@GOOGLE_GENAI.wraps_function(
    f"{FUNCTION_DECLARATION}.from_callable",
    f"{FUNCTION_DECLARATION}.from_callable_with_api_option",
    keywords=["callable"],
)
def read_converted(declaration: Declaration) -> Tool:
    if not declaration.symbol or declaration.flag("use_json_schema") is not False:
        return read(declaration)
    params, remedy = declaration.function.named, "pass use_json_schema=True"
    advice = Advice(ARGS_ENTRY, field=f"{remedy} and {FIELD}")
    return with_lost_fields(_build(declaration, schema_objects(params), advice), params, remedy)


@GOOGLE_GENAI.lists_functions(
    "google.GenerateContentConfig", "google.GenerateContentConfigDict", "google.LiveConnectConfig"
)
def read(declaration: Declaration) -> Tool:
    parameters = list(map(_publish, declaration.function.named))
    return _build(declaration, parameters, Advice(f"{FIELD} or {ARGS_ENTRY}"))


@GOOGLE_GENAI.constructs(FUNCTION_DECLARATION, f"{FUNCTION_DECLARATION}Dict")
def read_declaration(declaration: Declaration) -> Tool | None:
    return declared_tool(declaration, GOOGLE_GENAI.name)


def _build(declaration: Declaration, parameters: list[Published], advice: Advice) -> Tool:
    function, parsed = declaration.function, unparsed(declaration.function)
    tool = function_tool(
        declaration,
        GOOGLE_GENAI.name,
        advice,
        name=function.name,
        description=parsed.description,
        parsed=parsed,
        parameters=parameters,
        vendor=GEMINI,
    )
    params = function.named
    if not params and function.definition:
        tool = tool.with_schema(tool.schema.table.without("required"))
    return tool.having(*refuse_untyped(params), *refuse_omitted(params), *_refusals(function))


def _publish(param: FunctionParameter) -> Published:
    published = as_type_adapter_does(param)._replace(name=param.name)
    schema = published.schema
    if "prefixItems" in schema.entries:
        return published._replace(schema=schema.updated({"unevaluatedItems": False}))
    is_empty = not schema.entries and schema.rest is None and published.description is None
    return published._replace(is_required=False) if is_empty else published


def _refusals(function: Function) -> Iterator[Refusal]:
    for param in function.named:
        if param.default_field:
            yield Refusal(param.at, "a Field default", FIELD, Ground.IGNORED_TEXT)
        cls = param.annotation and param.annotation.cls
        model = read_model(cls) if cls else None
        if model and model.kind != "BaseModel":
            yield Refusal(param.at, f"a {model.kind} as a parameter", "use a pydantic model")
        elif model and model.doubt is None and param.metadata:
            yield Refusal(param.at, "a model inside Annotated", "describe it in its docstring")
