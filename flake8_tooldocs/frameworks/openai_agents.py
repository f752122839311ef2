"""The OpenAI Agents SDK, checked against openai-agents 0.28.0."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from flake8_tooldocs.docstrings.libraries import griffe_entries, griffe_sections
from flake8_tooldocs.docstrings.parsed import Parsed
from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY, NOTE
from flake8_tooldocs.frameworks.shared.agents import text_of
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first, first_filled
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.parameters import Published, publish
from flake8_tooldocs.frameworks.shared.parsing import ParserOutput, parse, parse_text
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.schema_tools import (
    constructed_tool,
    described_tool,
    model_tool,
    read_schema,
    schema_tool,
)
from flake8_tooldocs.frameworks.shared.signatures import refuse_private
from flake8_tooldocs.frameworks.shared.strict_schemas import made_strict
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.deviations import Advice, Refusal
from flake8_tooldocs.model.guidance import namespace_description
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import GAP, MaybeText, Text, is_absent, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.model.vendors import OPENAI, OPENAI_RESPONSES
from flake8_tooldocs.signatures.functions import Function
from flake8_tooldocs.signatures.models import own_docstring
from flake8_tooldocs.signatures.parameters import FunctionParameter

OPENAI_AGENTS = Framework(
    "openai-agents",
    "OpenAI Agents",
    imports=["agents", "openai"],
    description_keyword="description_override",
    context_type="RunContextWrapper",
    landmarks=["function_tool"],
)
_ADVICE = Advice(ARGS_ENTRY, "move it above the first section, and indent nothing under a heading")
_AGENTS = {"agents.Agent", "agents.RealtimeAgent"}
_CONTEXTS = ("RunContextWrapper", "ToolContext")
# The style with the most kinds of marker wins, and ties go to the earlier style.
_MARKERS = {
    "sphinx": (r":param\s", r":type\s", ":return:", ":rtype:"),
    "numpy": (r"Parameters[ \t]*\n\s*---", r"Returns[ \t]*\n\s*---", r"Yields[ \t]*\n\s*---"),
    "google": ("Args:|Arguments:", "Returns:", "Raises:"),
}


@OPENAI_AGENTS.wraps_function(
    "agents.function_tool",
    "agents.tool",
    keywords=["func"],
    takes_objects=True,
    makes=["agents.FunctionTool"],
)
def read(declaration: Declaration) -> Tool:
    if cls := declaration.model:
        declaration = declaration._replace(function=declaration.function.called_as(cls))
    function, style = declaration.function, declaration.text("docstring_style")
    uses_docstring = declaration.flag("use_docstring_info", True)
    advice, read_docstring = _ADVICE, partial(_read_docstring, style=whole(style))
    if uses_docstring is False:
        parsed = Parsed(None, reads_entries=False, why_unread="use_docstring_info is off")
        advice = Advice(NOTE, description="use_docstring_info is off; pass description_override")
    elif isinstance(uses_docstring, Unknown) or isinstance(style, Unknown):
        parsed = Parsed(declaration.site.unknown("it depends on an option"))
    else:
        parsed = parse(function, read_docstring)
    published = [param for param in function.params if not param.is_a(*_CONTEXTS)]
    of_class = None
    if cls and uses_docstring is True and function.docstring is not own_docstring(cls):
        of_class = parse_text(own_docstring(cls), read_docstring).description
    description = first_filled(
        declaration.text("description_override"), of_class, parsed.description
    )
    tool = function_tool(
        declaration,
        OPENAI_AGENTS.name,
        advice,
        name=declaration.name("name_override"),
        description=description,
        parsed=parsed,
        parameters=[_publish(param, parsed) for param in published],
        vendor=OPENAI,
    )
    tool = tool.having(*_misplaced_contexts(function), *refuse_private(published))
    if declaration.flag("strict_mode", True) is not True:
        return tool
    if keywords := function.starred("**"):
        remedy = "name the keys, or pass strict_mode=False"
        return tool.having(Refusal(keywords.at, f"'**{keywords.name}'", remedy))
    return _strict_unless_open(tool, "strict_mode")


@OPENAI_AGENTS.constructs("agents.FunctionTool")
def read_constructor(declaration: Declaration) -> Tool | None:
    declaration = declaration.naming("name", "description", "params_json_schema")
    tool = constructed_tool(declaration, OPENAI_AGENTS.name, "params_json_schema", vendor=OPENAI)
    is_strict = declaration.flag("strict_json_schema", True)
    if tool is None or is_strict is False:
        return tool
    if is_strict is True:
        return _strict_unless_open(tool, "strict_json_schema")
    return tool.with_schema(made_strict(tool.schema))


@OPENAI_AGENTS.constructs("agents.Agent().as_tool", keywords=["tool_description"])
def read_agent(declaration: Declaration) -> Tool | None:
    given = declaration.arguments.named("tool_name", "tool_description")
    if "tool_description" not in given.keywords:
        return None
    name, description = given.value("tool_name"), given.value("tool_description")
    if name is None:
        title = declaration._replace(arguments=declaration.owner.named("name")).text("name")
        name = _as_identifier(title) if isinstance(title, Text) else title
    model = given.given("parameters")
    schema = read_schema(model) if model else given.rest
    tool = schema_tool(OPENAI_AGENTS.name, declaration.at, name, description, schema, OPENAI)
    if schema is None:
        text = Text.placed("Default input schema for agent-as-tool calls.", tool.at)
        tool = tool.with_added_parameter("input", "string")
        tool = tool.with_schema(tool.schema.table.updated({"description": text}))
    return _strict(tool)


@OPENAI_AGENTS.constructs("agents.CustomTool")
def read_custom(declaration: Declaration) -> Tool | None:
    """Its input is free text, so it has no schema."""
    declaration = declaration.naming("name", "description")
    return constructed_tool(declaration, OPENAI_AGENTS.name, vendor=OPENAI_RESPONSES)


@OPENAI_AGENTS.constructs("agents.tool_namespace")
def read_namespace(declaration: Declaration) -> Tool | None:
    text, name = declaration.text("description"), whole(declaration.text("name")) or ""
    return namespace_description(text, declaration.at, name) if isinstance(text, Text) else None


@OPENAI_AGENTS.constructs("agents.handoff", "agents.realtime_handoff")
def read_handoff(declaration: Declaration) -> Tool | None:
    """Read a handoff, unless the project gives it nothing but its agent's name."""
    declaration = declaration.naming("agent", "tool_name_override", "tool_description_override")
    agent, at = declaration.arguments.given("agent"), declaration.at
    if not agent:
        return None
    name, text = map(declaration.text, ("tool_name_override", "tool_description_override"))
    title, purpose = (text_of(agent, each, _AGENTS) for each in ("name", "handoff_description"))
    model = declaration.arguments.given("input_type")
    if not (model or any(isinstance(each, Text) for each in (name, text, purpose))):
        return None
    title = _with_holes(title, at)
    if is_absent(name):
        name = _as_identifier(title.derive(f"transfer_to_{title.value}"))
    if is_absent(text):
        opening = title.derive(f"Handoff to the {title.value} agent to handle the request. ")
        text = Text.join([opening, _with_holes(purpose, at)])
    schema = read_schema(model) if model else None
    return _strict(schema_tool(OPENAI_AGENTS.name, at, name, text, schema, OPENAI))


@OPENAI_AGENTS.constructs("agents.Handoff")
def read_handoff_object(declaration: Declaration) -> Tool | None:
    given = declaration.arguments.named("tool_name", "tool_description", "input_json_schema")
    name, text, schema = map(given.value, ("tool_name", "tool_description", "input_json_schema"))
    tool = schema_tool(OPENAI_AGENTS.name, declaration.at, name, text, schema, OPENAI)
    return tool.altered(strict=declaration.flag("strict_json_schema", True) is True)


def _as_identifier(name: Text) -> Text:
    pieces = (re.sub(r"\W", "_", each, flags=re.A).lower() for each in name.value.split(GAP))
    return name.derive(GAP.join(pieces))


def _with_holes(text: MaybeText, at: Position) -> Text:
    if isinstance(text, Unknown):
        return Text(GAP, lambda _: at, text)
    return text or Text.placed("", at)


@OPENAI_AGENTS.wraps_function(
    "openai.pydantic_function_tool",
    "openai.pydantic_responses_function_tool",
    keywords=["model"],
    takes_models=True,
)
def read_model_class(declaration: Declaration) -> Tool | None:
    """Read the plain OpenAI SDK's helper. It makes the schema strict itself."""
    declaration = declaration._replace(description_keyword="description")
    if declaration.model:
        name = declaration.text("name")
        return _strict(model_tool(declaration, "openai", name=name, vendor=OPENAI))
    return described_tool(declaration, "openai")


@OPENAI_AGENTS.constructs("openai.FunctionDefinition", "openai.FunctionToolParam")
def read_typed_dict(declaration: Declaration) -> Tool | None:
    """Read the plain OpenAI SDK's names for a hand-written definition."""
    return constructed_tool(declaration, "openai", "parameters", vendor=OPENAI)


def _strict(tool: Tool) -> Tool:
    return tool.with_schema(made_strict(tool.schema)).altered(strict=True)


def _strict_unless_open(tool: Tool, option: str) -> Tool:
    """The SDK closes an object that says nothing of other keys, and raises if it allows them."""
    remedy = f"name the keys, or pass {option}=False"
    refusals = [
        Refusal(parameter.at, f"the open dict in {parameter.name!r}", remedy)
        for parameter in tool.parameters
        if any(map(_is_open, parameter.schema.walk()))
    ]
    if _is_open(tool.schema):
        refusals.append(Refusal(tool.at, "a schema that allows other properties", remedy))
    strict = _strict(tool)
    return strict.altered(strict=False).having(*refusals) if refusals else strict


def _is_open(schema: Schema) -> bool:
    extra = schema.table.entries.get("additionalProperties")
    return extra is True or isinstance(extra, Table)


def _publish(param: FunctionParameter, parsed: Parsed) -> Published:
    written = first(parsed.entry(param.name), param.note)
    if param.stars:
        return publish(param, written)._replace(is_supported=not is_absent(written))
    if param.default_text is not None and param.fields:
        written = None  # With both, the SDK's merge lets the default win over everything.
    if param.fields or param.default_field:  # Here an empty entry counts as none.
        written = None if is_absent(written) else written
    texts = written, param.default_text, param.field_text
    return publish(param, first(first_filled(*texts), param.type_text))


def _misplaced_contexts(function: Function) -> Iterator[Refusal]:
    for param in function.params[1:]:
        if param.is_a(*_CONTEXTS):
            yield Refusal(param.at, f"{param.name!r} there", "put it first")


def _read_docstring(docstring: str, style: str | None) -> ParserOutput:
    style = style if style in _MARKERS else _guess_style(docstring)
    if style == "google":  # The SDK supplies the blank line that griffe needs above the heading.
        heading = r"(?im)(?<=\S)[ \t]*\n((?:args|arguments|params|parameters):[ \t]*\n[ \t])"
        docstring = re.sub(heading, r"\n\n\1", docstring)
    sections = griffe_sections(f"\n{docstring}", str(style))
    texts = (section.value for section in sections if section.kind.value == "text")
    entries = {name.lstrip("*"): text for name, text in griffe_entries(sections, "parameters")}
    return ParserOutput(next(texts, None), entries)


def _guess_style(docstring: str) -> str:
    def score(style: str) -> int:
        return sum(bool(re.search(f"(?m)^(?:{marker})", docstring)) for marker in _MARKERS[style])

    best = max(_MARKERS, key=score)
    return best if score(best) else "google"
