"""The Claude Agent SDK, checked against claude-agent-sdk 0.2.205."""

from __future__ import annotations

import ast
from dataclasses import replace
from functools import partial

from flake8_tooldocs.frameworks.shared.advice import NOTE
from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.parameters import typed_by_default, without_text
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.schema_tools import read_schema, schema_tool
from flake8_tooldocs.frameworks.shared.served import as_served
from flake8_tooldocs.model.data import Table, Value
from flake8_tooldocs.model.mishaps import Advice, Ground, Handling, Lost, Mishandled, Refusal
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool, fields_of
from flake8_tooldocs.model.vendors import ANTHROPIC
from flake8_tooldocs.source.annotations import read_annotation
from flake8_tooldocs.source.containers import written_entries
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.formals import inner_notes
from flake8_tooldocs.source.keys import reading
from flake8_tooldocs.source.lookups import definitions
from flake8_tooldocs.source.models import Model, read_model
from flake8_tooldocs.source.schemas import class_schema, fields_in, object_schema, type_schema
from flake8_tooldocs.source.values import evaluate

CLAUDE_AGENT_SDK = Framework(
    "claude-agent-sdk", "the Claude Agent SDK", imports=["claude_agent_sdk"]
)
_ARGUMENTS = ("name", "description", "input_schema")
_ADVICE = Advice(description="pass it as the second argument, as the docstring is not read")


@CLAUDE_AGENT_SDK.wraps_function("claude_agent_sdk.tool")
@CLAUDE_AGENT_SDK.constructs("claude_agent_sdk.SdkMcpTool")
def read(declaration: Declaration) -> Tool:
    declaration = declaration.naming(*_ARGUMENTS, "annotations")
    given, lost = declaration.arguments, list[Lost]()
    written = given.expr("input_schema")
    schema = _read_schema(written, lost) if written else given.rest
    advice = _ADVICE._replace(field=NOTE) if getattr(schema, "model", "") else _ADVICE
    tool = schema_tool(
        CLAUDE_AGENT_SDK.name,
        declaration.at,
        declaration.name("name"),
        given.value("description"),
        schema,
        ANTHROPIC,
        declaration.settings.injected,
        advice,
    ).having(*lost)
    if isinstance(docstring := declaration.function.docstring, Text):
        tool = replace(tool, replaced=[*tool.replaced, docstring])
    if given.rest is None and not given.keywords.keys() >= {*_ARGUMENTS} and declaration.symbol:
        refused = "a tool that lacks its name, description or schema"
        tool = tool.having(Refusal(tool.at, refused, "pass all three", Ground.NO_DESCRIPTION))
    function = declaration.function
    if function.definition and function.named and function.doubt is None:
        name = function.named[0].name
        handler = function.definition.briefly(partial(reading, function.definition, name))
        tool = replace(tool, handler=handler)
    if written and _is_pydantic_model(written):
        tool = tool.having(Mishandled("input_schema", written.at, Handling.IGNORES_MODEL))
    return as_served(tool, declaration)


def _is_pydantic_model(written: Expr) -> bool:
    models = map(read_model, definitions(written, ast.ClassDef))
    return any(model and model.kind != "TypedDict" and model.doubt is None for model in models)


def _read_schema(written: Expr, lost: list[Lost]) -> Value:
    if _is_pydantic_model(written):
        return None
    if definitions(written, ast.ClassDef):
        return _property(written, written.at, "", lost)
    schema, types = read_schema(written), written_entries(written)
    if not isinstance(schema, Table) or (schema.string("type") and "properties" in schema.entries):
        return schema
    if types is None:
        return written.unknown("a map with computed keys")
    properties = [
        (name, at := schema.position_of(name), _property(kind, at, name, lost), True)
        for name, kind in types.items()
    ]
    return object_schema(schema.at, properties, model="a map of types")


def _property(written: Expr, at: Position, name: str, lost: list[Lost]) -> Table:
    """Convert a type. Only a string in Annotated describes it, and only a TypedDict has fields."""
    annotation = read_annotation(written)
    model = annotation.cls and read_model(annotation.cls)
    fragment = evaluate(written)
    if model and model.kind == "TypedDict":
        schema = model.cls.once(
            "plain schema", lambda: _typed_dict(model, lost), lambda: Table(at, {})
        )
    elif isinstance(fragment, (Table, Text)):
        schema = Table(at, {"type": Text.placed("string", at)})
    else:
        schema = typed_by_default(without_text(type_schema(annotation), keep_doubt=True), "string")
    notes = [text for text in map(evaluate, annotation.metadata) if isinstance(text, Text)]
    notes += inner_notes(annotation)
    if notes:
        return schema.updated({"description": notes[0]})
    if any(isinstance(field.description, Text) for field in fields_in(annotation)):
        lost.append(Lost([name], at, "Field is ignored", NOTE))
    elif isinstance(fragment, Table) and "description" in fragment.entries:
        cause = "a map of names holds types, not schemas"
        remedy = 'wrap it in {"type": "object", "properties": ...}'
        lost.append(Lost([name], at, cause, remedy))
    return schema


def _typed_dict(model: Model, lost: list[Lost]) -> Table:
    required = {
        p.name for p in fields_of(Schema.of(class_schema(model.cls), model.cls.at)) if p.required
    }
    properties = [
        (f.name, f.at, _property(f.annotation, f.at, f.name, lost), f.name in required)
        for f in model.fields
    ]
    return object_schema(model.cls.at, properties, model.doubt, getattr(model.cls.node, "name"))
