"""The Claude Agent SDK, checked against claude-agent-sdk 0.2.205."""

from __future__ import annotations


from flake8_tooldocs.frameworks.shared.advice import NOTE
from flake8_tooldocs.frameworks.shared.converters import SCALAR_TYPES, schema, unknown_type
from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.schema_tools import read_schema, schema_tool
from flake8_tooldocs.frameworks.shared.served import as_served
from flake8_tooldocs.interpreter.data import data_of
from flake8_tooldocs.interpreter.values import Given
from flake8_tooldocs.model.data import Table, Value
from flake8_tooldocs.model.deviations import Advice, Ground, Handling, Lost, Mishandled, Refusal
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool, fields_of
from flake8_tooldocs.model.vendors import ANTHROPIC
from flake8_tooldocs.signatures.annotations import read_annotation
from flake8_tooldocs.signatures.argument_keys import reading
from flake8_tooldocs.signatures.arguments import class_in
from flake8_tooldocs.signatures.models import Model, read_model
from flake8_tooldocs.signatures.schemas import class_schema, fields_in, object_schema
from flake8_tooldocs.signatures.typing_objects import Hint, read_hint

CLAUDE_AGENT_SDK = Framework(
    "claude-agent-sdk", "the Claude Agent SDK", imports=["claude_agent_sdk"], reads_docstrings=False
)
_ARGUMENTS = ("name", "description", "input_schema")
_ADVICE = Advice(description="pass it as the second argument, as the docstring is not read")


@CLAUDE_AGENT_SDK.wraps_function("claude_agent_sdk.tool")
@CLAUDE_AGENT_SDK.constructs("claude_agent_sdk.SdkMcpTool")
def read(declaration: Declaration) -> Tool:
    declaration = declaration.naming(*_ARGUMENTS, "annotations")
    given, lost = declaration.arguments, list[Lost]()
    written = given.given("input_schema")
    inputs = _read_schema(written, lost) if written else given.rest
    advice = _ADVICE._replace(field=NOTE) if getattr(inputs, "model", "") else _ADVICE
    tool = schema_tool(
        CLAUDE_AGENT_SDK.name,
        declaration.at,
        declaration.name("name"),
        given.value("description"),
        inputs,
        ANTHROPIC,
        declaration.settings.injected,
        advice,
    ).having(*lost)
    if isinstance(docstring := declaration.function.docstring, Text):
        tool = tool.altered(replaced=[*tool.replaced, docstring])
    if given.rest is None and not given.keywords.keys() >= {*_ARGUMENTS} and declaration.symbol:
        refused = "a tool that lacks its name, description or schema"
        tool = tool.having(Refusal(tool.at, refused, "pass all three", Ground.NO_DESCRIPTION))
    function = declaration.function
    if function.definition and function.named and function.doubt is None:
        tool = tool.altered(handler=reading(function.definition, function.named[0].name))
    if written and _is_pydantic_model(written):
        tool = tool.having(Mishandled("input_schema", written.at, Handling.IGNORES_MODEL))
    return as_served(tool, declaration)


def _is_pydantic_model(written: Given) -> bool:
    model = read_model(cls) if (cls := class_in(written)) else None
    return bool(model and model.kind != "TypedDict" and model.doubt is None)


def _read_schema(written: Given, lost: list[Lost]) -> Value:
    if _is_pydantic_model(written):
        return None
    if class_in(written):
        return _property(written, written.at, "", lost)
    given = read_schema(written)
    if not isinstance(given, Table) or (given.string("type") and "properties" in given.entries):
        return given
    if given.rest is not None:
        return written.unknown("a map with computed keys")
    types = {name: written.holding(written.value.slots[name]) for name in given.entries}
    properties = [
        (name, at := given.position_of(name), _property(kind, at, name, lost), True)
        for name, kind in types.items()
    ]
    return object_schema(given.at, properties, model="a map of types")


def _property(written: Given, at: Position, name: str, lost: list[Lost]) -> Table:
    """Convert a type. Only a string in Annotated describes it, and only a TypedDict has fields."""
    fragment = data_of(written)
    is_value = isinstance(fragment, (Table, Text))
    converted = schema(at, type="string") if is_value else _convert(read_hint(written), lost)
    if isinstance(Schema.of(converted, at).description(), Text):
        return converted
    if any(isinstance(field.description, Text) for field in fields_in(read_annotation(written))):
        lost.append(Lost([name], at, "Field is ignored", NOTE))
    elif isinstance(fragment, Table) and "description" in fragment.entries:
        cause = "a map of names holds types, not schemas"
        remedy = 'wrap it in {"type": "object", "properties": ...}'
        lost.append(Lost([name], at, cause, remedy))
    return converted


def _convert(hint: Hint, lost: list[Lost]) -> Table:
    at = hint.written.at
    if hint.kind == "annotated":
        converted = _convert(hint.bare, lost)
        note = next((text for text in map(data_of, hint.items) if isinstance(text, Text)), None)
        return converted.updated({"description": note}) if note else converted
    if hint.kind == "union":
        members = [_convert(member, lost) for member in hint.members]
        return members[0] if len(members) == 1 else schema(at, anyOf=members)
    if hint.kind == "list":
        items = _convert(hint.arguments[0], lost) if hint.arguments else None
        return schema(at, type="array", items=items)
    model = read_model(hint.cls) if hint.cls else None
    if model and model.kind == "TypedDict":
        return model.cls.once("claude", lambda: _typed_dict(model, lost), lambda: Table(at, {}))
    if hint.kind == "unknown":
        return unknown_type(hint)
    return schema(at, type={**SCALAR_TYPES, "dict": "object"}.get(hint.kind, "string"))


def _typed_dict(model: Model, lost: list[Lost]) -> Table:
    required = {
        p.name for p in fields_of(Schema.of(class_schema(model.cls), model.cls.at)) if p.required
    }
    properties = [
        (f.name, f.at, _property(f.annotation, f.at, f.name, lost), f.name in required)
        for f in model.fields
    ]
    whole = object_schema(model.cls.at, properties, model.doubt, model.cls.name)
    return whole.updated(schema(model.cls.at, required=sorted(required)).entries)
