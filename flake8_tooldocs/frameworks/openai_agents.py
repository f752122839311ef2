"""The OpenAI Agents SDK, checked against openai-agents 0.28.0."""

from __future__ import annotations

import re
from collections.abc import Iterator

from flake8_tooldocs.assembly.advice import ARGS_ENTRY, NOTE, Advice
from flake8_tooldocs.assembly.declaration import Declaration, first, first_filled
from flake8_tooldocs.assembly.function_tools import function_tool
from flake8_tooldocs.assembly.parameters import Published, publish, refuse, refuse_private
from flake8_tooldocs.assembly.parsed import Parsed, Reading, parse
from flake8_tooldocs.assembly.registry import Framework
from flake8_tooldocs.assembly.schema_tools import constructed_tool, described_tool
from flake8_tooldocs.docstrings.libraries import griffe_entries, griffe_sections
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import is_absent, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.model.vendors import OPENAI
from flake8_tooldocs.source.arguments import Argument

OPENAI_AGENTS = Framework("openai-agents")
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
    published = [argument for argument in function.arguments if not argument.is_a(*_CONTEXTS)]
    description = first_filled(declaration.text("description_override"), parsed.description)
    tool = function_tool(
        declaration,
        OPENAI_AGENTS.name,
        advice,
        name=declaration.name("name_override"),
        description=description,
        parsed=parsed,
        parameters=[_publish(argument, parsed) for argument in published],
    )
    # The SDK itself closes every object and requires every property, so `strict` stays off.
    tool.vendor = OPENAI
    tool.refusals = [*_refusals(declaration, tool), *refuse_private(published, "OpenAI Agents")]
    return tool


@OPENAI_AGENTS.constructs("agents.FunctionTool")
def read_constructor(declaration: Declaration) -> Tool | None:
    declaration = declaration.naming("name", "description", "params_json_schema")
    return constructed_tool(declaration, OPENAI_AGENTS.name, "params_json_schema", vendor=OPENAI)


@OPENAI_AGENTS.constructs("agents.Agent().as_tool")
def read_agent(declaration: Declaration) -> Tool | None:
    declaration = declaration.naming("tool_name", "tool_description")
    return described_tool(declaration, OPENAI_AGENTS.name, prefix="tool_")


@OPENAI_AGENTS.constructs("openai.FunctionDefinition", "openai.FunctionToolParam")
def read_typed_dict(declaration: Declaration) -> Tool | None:
    """Read the plain OpenAI SDK's names for a hand-written definition."""
    tool = constructed_tool(declaration, "openai", "parameters", vendor=OPENAI)
    if tool:
        tool.strict = declaration.flag("strict") is True
    return tool


def _publish(argument: Argument, parsed: Parsed) -> Published:
    written = first(parsed.entry(argument), argument.note)
    if argument.stars:
        return publish(argument, written)._replace(is_supported=not is_absent(written))
    if argument.default_text is not None and argument.fields:
        written = None  # With both, the SDK's merge lets the default win over everything.
    texts = written, argument.default_text, argument.field_text, argument.type_text
    return publish(argument, first_filled(*texts))


def _refusals(declaration: Declaration, tool: Tool) -> Iterator[Problem]:
    function = declaration.function
    for argument in function.arguments[1:]:
        if argument.is_a(*_CONTEXTS):
            yield refuse(argument, f"OpenAI Agents refuses {argument.name!r} there; put it first")
    if declaration.flag("strict_mode", True) is not True:
        return
    remedy = "name the keys, or pass strict_mode=False"
    if keywords := function.starred("**"):
        tool.mispublished = [p for p in tool.mispublished if p.at != keywords.at]
        yield refuse(keywords, f"OpenAI Agents refuses '**{keywords.name}'; {remedy}")
        return
    for parameter in tool.parameters:
        extra = (each.table.entries.get("additionalProperties") for each in parameter.schema.walk())
        if any(value is True or isinstance(value, Table) for value in extra):
            message = f"OpenAI Agents refuses the open dict in {parameter.name!r}; {remedy}"
            yield Problem(parameter.at, message)


def _read_docstring(docstring: str, style: str | None) -> Reading:
    style = style if style in _MARKERS else _guess_style(docstring)
    if style == "google":  # The SDK supplies the blank line that griffe needs above the heading.
        heading = r"(?im)(?<=\S)[ \t]*\n((?:args|arguments|params|parameters):[ \t]*\n[ \t])"
        docstring = re.sub(heading, r"\n\n\1", docstring)
    sections = griffe_sections(f"\n{docstring}", str(style))
    texts = (section.value for section in sections if section.kind.value == "text")
    entries = {name.lstrip("*"): text for name, text in griffe_entries(sections, "parameters")}
    return Reading(next(texts, None), entries)


def _guess_style(docstring: str) -> str:
    def score(style: str) -> int:
        return sum(bool(re.search(f"(?m)^(?:{marker})", docstring)) for marker in _MARKERS[style])

    best = max(_MARKERS, key=score)
    return best if score(best) else "google"
