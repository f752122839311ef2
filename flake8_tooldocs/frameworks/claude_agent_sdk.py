"""The Claude Agent SDK, checked against claude-agent-sdk 0.2.205."""

from __future__ import annotations

import ast

from flake8_tooldocs.assembly.advice import NOTE
from flake8_tooldocs.assembly.declaration import Declaration
from flake8_tooldocs.assembly.parameters import refuse, without_text
from flake8_tooldocs.assembly.registry import Framework
from flake8_tooldocs.assembly.schema_tools import read_schema, schema_tool
from flake8_tooldocs.model.data import Table, Value
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import Position, Text
from flake8_tooldocs.model.tool import Tool, fields_of
from flake8_tooldocs.model.vendors import ANTHROPIC
from flake8_tooldocs.source.annotations import read_annotation
from flake8_tooldocs.source.arguments import inner_notes
from flake8_tooldocs.source.calls import written_entries
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.models import Model, read_model
from flake8_tooldocs.source.names import definitions
from flake8_tooldocs.source.schemas import class_schema, fields_in, object_schema, type_schema
from flake8_tooldocs.source.values import evaluate

CLAUDE_AGENT_SDK = Framework("claude-agent-sdk")
_ARGUMENTS = ("name", "description", "input_schema")


@CLAUDE_AGENT_SDK.wraps_function("claude_agent_sdk.tool")
@CLAUDE_AGENT_SDK.constructs("claude_agent_sdk.SdkMcpTool")
def read(declaration: Declaration) -> Tool:
    declaration = declaration.naming(*_ARGUMENTS)
    given, problems = declaration.arguments, list[Problem]()
    written = given.expr("input_schema")
    schema = _read_schema(written, problems) if written else given.rest
    name, description = declaration.name("name"), given.value("description")
    injected = declaration.settings.injected
    tool = schema_tool(
        CLAUDE_AGENT_SDK.name, declaration.at, name, description, schema, ANTHROPIC, injected
    )
    if description is None or isinstance(description, Text):
        tool.how_to_describe = "pass it as the second argument, as the docstring is not read"
    if isinstance(docstring := declaration.function.docstring, Text):
        tool.replaced = [*tool.replaced, docstring]
    if isinstance(schema, Table) and schema.model:
        tool.how_to_describe_field = NOTE
    tool.undelivered = problems
    positions = {problem.at for problem in problems}
    tool.accounted_for |= {p.name for p in tool.all_parameters if p.at in positions}
    if given.rest is None and not given.keywords.keys() >= {*_ARGUMENTS} and declaration.symbol:
        message = "the Claude Agent SDK needs a name, a description and a schema; pass all three"
        tool.refusals = [refuse(declaration, message, "TD100")]
    if written and _is_pydantic_model(written):
        message = "the Claude Agent SDK publishes no parameters for a model; pass its JSON Schema"
        tool.mispublished = [Problem(written.at, message)]
    return tool


def _is_pydantic_model(written: Expr) -> bool:
    models = map(read_model, definitions(written, ast.ClassDef))
    return any(model and model.kind != "TypedDict" and model.doubt is None for model in models)


def _read_schema(written: Expr, problems: list[Problem]) -> Value:
    if _is_pydantic_model(written):
        return None
    if definitions(written, ast.ClassDef):
        return _property(written, written.at, "", problems)
    schema, types = read_schema(written), written_entries(written)
    if not isinstance(schema, Table) or (schema.string("type") and "properties" in schema.entries):
        return schema
    if types is None:
        return written.unknown("a map with computed keys")
    properties = [
        (name, at := schema.position_of(name), _property(kind, at, name, problems), True)
        for name, kind in types.items()
    ]
    return object_schema(schema.at, properties, model="a map of types")


def _property(written: Expr, at: Position, name: str, problems: list[Problem]) -> Table:
    """Convert a type. Only a string in Annotated describes it, and only a TypedDict has fields."""
    annotation = read_annotation(written)
    model = annotation.cls and read_model(annotation.cls)
    fragment = evaluate(written)
    if model and model.kind == "TypedDict":
        schema = model.cls.once(
            "plain schema", lambda: _typed_dict(model, problems), lambda: Table(at, {})
        )
    elif isinstance(fragment, (Table, Text)):
        schema = Table(at, {"type": Text.placed("string", at)})
    else:
        schema = without_text(type_schema(annotation), keep_doubt=True)
    notes = [text for text in map(evaluate, annotation.metadata) if isinstance(text, Text)]
    notes += inner_notes(annotation)
    if notes:
        return schema.updated({"description": notes[0]})
    if any(isinstance(field.description, Text) for field in fields_in(annotation)):
        problems.append(
            Problem(at, f"the text for {name!r} is lost because Field is ignored; {NOTE}")
        )
    elif isinstance(fragment, Table) and "description" in fragment.entries:
        cause = "a map of names holds types, not schemas"
        remedy = 'wrap it in {"type": "object", "properties": ...}'
        problems.append(Problem(at, f"the text for {name!r} is lost because {cause}; {remedy}"))
    return schema


def _typed_dict(model: Model, problems: list[Problem]) -> Table:
    required = {
        p.name for p in fields_of(Schema.of(class_schema(model.cls), model.cls.at)) if p.required
    }
    properties = [
        (f.name, f.at, _property(f.annotation, f.at, f.name, problems), f.name in required)
        for f in model.fields
    ]
    return object_schema(model.cls.at, properties, model.doubt, getattr(model.cls.node, "name"))
