"""The OpenAI Agents SDK, checked against openai-agents 0.28.0."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TypeGuard

from flake8_tooldocs.docstrings.libraries import griffe_entries, griffe_sections
from flake8_tooldocs.docstrings.parsed import Parsed
from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY, NOTE
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first, first_filled
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.parameters import Published, publish
from flake8_tooldocs.frameworks.shared.parsing import ParserOutput, parse
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.schema_tools import (
    constructed_tool,
    described_tool,
    model_tool,
    read_schema,
    schema_tool,
)
from flake8_tooldocs.frameworks.shared.signatures import refuse_private
from flake8_tooldocs.model.data import Items, Table, Value
from flake8_tooldocs.model.mishaps import Advice, Refusal
from flake8_tooldocs.model.text import Text, is_absent, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.model.vendors import OPENAI
from flake8_tooldocs.source.formals import Formal

OPENAI_AGENTS = Framework(
    "openai-agents",
    "OpenAI Agents",
    imports=["agents", "openai"],
    description_keyword="description_override",
    landmarks=["function_tool"],
    namesakes=["livekit"],
)
_ADVICE = Advice(ARGS_ENTRY, "move it above the first section, and indent nothing under a heading")
_CONTEXTS = ("RunContextWrapper", "ToolContext")
# The style with the most kinds of marker wins, and ties go to the earlier style.
_MARKERS = {
    "sphinx": (r":param\s", r":type\s", ":return:", ":rtype:"),
    "numpy": (r"Parameters[ \t]*\n\s*---", r"Returns[ \t]*\n\s*---", r"Yields[ \t]*\n\s*---"),
    "google": ("Args:|Arguments:", "Returns:", "Raises:"),
}


@OPENAI_AGENTS.wraps_function("agents.function_tool", "agents.tool", keywords=["func"])
def read(declaration: Declaration) -> Tool:
    function, style = declaration.function, declaration.text("docstring_style")
    uses_docstring = declaration.flag("use_docstring_info", True)
    advice = _ADVICE
    if uses_docstring is False:
        parsed = Parsed(None, reads_entries=False, why_unread="use_docstring_info is off")
        advice = Advice(NOTE, description="use_docstring_info is off; pass description_override")
    elif isinstance(uses_docstring, Unknown) or isinstance(style, Unknown):
        parsed = Parsed(declaration.site.unknown("it depends on an option"))
    else:
        parsed = parse(function, lambda docstring: _read_docstring(docstring, whole(style)))
    published = [formal for formal in function.formals if not formal.is_a(*_CONTEXTS)]
    description = first_filled(declaration.text("description_override"), parsed.description)
    tool = function_tool(
        declaration,
        OPENAI_AGENTS.name,
        advice,
        name=declaration.name("name_override"),
        description=description,
        parsed=parsed,
        parameters=[_publish(formal, parsed) for formal in published],
        vendor=OPENAI,
    )
    # The SDK itself closes every object and requires every property, so `strict` stays off.
    return tool.having(*_refusals(declaration, tool), *refuse_private(published))


@OPENAI_AGENTS.constructs("agents.FunctionTool")
def read_constructor(declaration: Declaration) -> Tool | None:
    declaration = declaration.naming("name", "description", "params_json_schema")
    tool = constructed_tool(declaration, OPENAI_AGENTS.name, "params_json_schema", vendor=OPENAI)
    if (
        tool is None
        or tool.schema.table.model
        or declaration.flag("strict_json_schema", True) is False
    ):
        return tool
    return tool.with_schema(_repaired(tool.schema.table))


@OPENAI_AGENTS.constructs("agents.Agent().as_tool")
def read_agent(declaration: Declaration) -> Tool | None:
    given = declaration.arguments.named("tool_name", "tool_description")
    if "tool_description" not in given.keywords:
        return None
    name, description = given.value("tool_name"), given.value("tool_description")
    model = given.expr("parameters")
    schema = read_schema(model) if model else given.rest
    tool = schema_tool(OPENAI_AGENTS.name, declaration.at, name, description, schema, OPENAI)
    return tool.with_added_parameter("input", "string") if schema is None else tool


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
        return model_tool(declaration, "openai", name=declaration.text("name"), vendor=OPENAI)
    return described_tool(declaration, "openai")


@OPENAI_AGENTS.constructs("openai.FunctionDefinition", "openai.FunctionToolParam")
def read_typed_dict(declaration: Declaration) -> Tool | None:
    """Read the plain OpenAI SDK's names for a hand-written definition."""
    return constructed_tool(declaration, "openai", "parameters", vendor=OPENAI)


def _repaired(schema: Table) -> Table:
    """Merge an `allOf` of one branch and drop stray names in `required`, as strict mode does."""
    entries, positions, rest = dict(schema.entries), schema.key_positions, schema.rest
    match entries.get("allOf"):
        case Items(values=[Table() as branch]):
            del entries["allOf"]
            entries.update(branch.entries)
            positions = {**positions, **branch.key_positions}
            rest = branch.rest if rest is None else rest
    properties, required = entries.get("properties"), entries.get("required")
    if isinstance(properties, Table) and isinstance(required, Items) and properties.rest is None:
        kept = [
            n for n in required.values if not isinstance(n, Text) or n.value in properties.entries
        ]
        entries["required"] = Items(required.at, kept, required.rest)
    for key in ("properties", "$defs"):
        if isinstance(named := entries.get(key), Table):
            inner = {n: _repaired(s) for n, s in named.entries.items() if _is_written(s)}
            entries[key] = named.updated(inner)
    if _is_written(items := entries.get("items")):
        entries["items"] = _repaired(items)
    return Table(schema.at, entries, positions, rest, schema.model)


def _is_written(schema: Value) -> TypeGuard[Table]:
    return isinstance(schema, Table) and not schema.model


def _publish(formal: Formal, parsed: Parsed) -> Published:
    written = first(parsed.entry(formal.name), formal.note)
    if formal.stars:
        return publish(formal, written)._replace(is_supported=not is_absent(written))
    if formal.default_text is not None and formal.fields:
        written = None  # With both, the SDK's merge lets the default win over everything.
    texts = written, formal.default_text, formal.field_text, formal.type_text
    return publish(formal, first_filled(*texts))


def _refusals(declaration: Declaration, tool: Tool) -> Iterator[Refusal]:
    function = declaration.function
    for formal in function.formals[1:]:
        if formal.is_a(*_CONTEXTS):
            yield Refusal(formal.at, f"{formal.name!r} there", "put it first")
    if declaration.flag("strict_mode", True) is not True:
        return
    remedy = "name the keys, or pass strict_mode=False"
    if keywords := function.starred("**"):
        yield Refusal(keywords.at, f"'**{keywords.name}'", remedy)
        return
    for parameter in tool.parameters:
        extra = (each.table.entries.get("additionalProperties") for each in parameter.schema.walk())
        if any(value is True or isinstance(value, Table) for value in extra):
            yield Refusal(parameter.at, f"the open dict in {parameter.name!r}", remedy)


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
