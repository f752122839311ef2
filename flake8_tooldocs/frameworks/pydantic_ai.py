"""Pydantic AI, checked against pydantic-ai-slim 2.82.0."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

from flake8_tooldocs.docstrings.libraries import griffe_entries, griffe_sections, refuse_costly
from flake8_tooldocs.docstrings.parsed import Parsed
from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first, first_filled
from flake8_tooldocs.frameworks.shared.function_tools import function_tool, with_other_keys
from flake8_tooldocs.frameworks.shared.handlers import handled_by_argument
from flake8_tooldocs.frameworks.shared.parameters import Published, as_pydantic_does
from flake8_tooldocs.frameworks.shared.parsing import ParserOutput, first_entry_wins, parse
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.schema_tools import constructed_tool
from flake8_tooldocs.frameworks.shared.signatures import mishandled
from flake8_tooldocs.interpreter.data import data_of
from flake8_tooldocs.interpreter.values import Given
from flake8_tooldocs.model.data import Table, Value
from flake8_tooldocs.model.deviations import Advice, Ground, Handling, Refusal
from flake8_tooldocs.model.text import Text, is_absent, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.signatures.bodies import code_mentions
from flake8_tooldocs.signatures.fields import as_description
from flake8_tooldocs.signatures.functions import Function
from flake8_tooldocs.signatures.models import read_model
from flake8_tooldocs.signatures.parameters import FunctionParameter
from flake8_tooldocs.signatures.schemas import class_schema

PYDANTIC_AI = Framework(
    "pydantic-ai",
    "Pydantic AI",
    imports=["pydantic_ai"],
    context_type="RunContext",
    describers=["tool_def", "prepare_tool_def"],
    owner_words=["agent", "toolset"],
    owner_options="name description retries prepare strict docstring_format "
    "requires_approval sequential metadata require_parameter_descriptions timeout".split(),
    reads_field_defaults=False,
)
_ADVICE = Advice(ARGS_ENTRY)
_OWNERS = ("pydantic_ai.Agent", "pydantic_ai.FunctionToolset")
# The first style with a marker wins.
_MARKERS = {
    "sphinx": r"\n[ \t]*:(?:param|parameter|arg|argument|key|keyword|type|var|ivar|cvar|vartype"
    r"|returns?|rtype|raises?|except|exception)(?:[ \t]+\w+)*:(?:[ \t].+)?\n",
    "google": r"\n[ \t]*(?:(?:keyword |other )?(?:args|arguments)|(?:other )?(?:params|parameters)"
    r"|raises|exceptions|returns|yields|receives|examples|attributes|functions|methods|classes"
    r"|modules|warns|warnings):(?:[ \t].+)?\n[ \t].",
    "numpy": r"\n[ \t]*(?:deprecated|(?:other )?parameters|returns|yields|receives|raises|warns"
    r"|attributes|functions|methods|classes|modules)\n[ \t]*---+\n",
}
# The SDK keeps a `Warnings:` block as prose. griffe does so for a title that it does not know.
_WARNINGS = "Warnings-as-prose"


@PYDANTIC_AI.wraps_function(*(f"{owner}().tool_plain" for owner in _OWNERS))
def read_plain(declaration: Declaration) -> Tool:
    return _read(declaration, takes_context=False if declaration.symbol else None)


@PYDANTIC_AI.wraps_function(*(f"{owner}().tool" for owner in _OWNERS))
def read_with_context(declaration: Declaration) -> Tool:
    return _read(declaration, takes_context=True)


@PYDANTIC_AI.wraps_function(
    "pydantic_ai.Tool", "pydantic_ai.FunctionToolset().add_function", keywords=["function", "func"]
)
@PYDANTIC_AI.lists_functions("pydantic_ai.Agent")
@PYDANTIC_AI.lists_functions("pydantic_ai.FunctionToolset", position=0)
def read(declaration: Declaration) -> Tool:
    declaration = declaration.naming("takes_ctx", "name", "description")
    takes_context = declaration.arguments.value("takes_ctx")
    return _read(declaration, takes_context if isinstance(takes_context, bool) else None)


@PYDANTIC_AI.constructs("pydantic_ai.Tool.from_schema")
def read_from_schema(declaration: Declaration) -> Tool | None:
    declaration = declaration.naming("function", "name", "description", "json_schema")
    tool = constructed_tool(declaration, PYDANTIC_AI.name, "json_schema")
    return handled_by_argument(tool, declaration.arguments.given("function"))


def _read(declaration: Declaration, takes_context: bool | None) -> Tool:
    function = declaration.function
    style = whole(as_description(_option(declaration, "docstring_format"), declaration.site))
    has_result_type = bool(function.returns)
    parsed = parse(function, lambda text: _read_docstring(text, style, has_result_type), raw=True)
    leading = function.params[:1]
    context = [a for a in leading if takes_context and not a.annotation]
    params = [a for a in function.params if a not in context and not a.is_a("RunContext")]
    model = _lone_model(params)
    own = first_filled(
        parsed.description, as_description(model and model.get("description"), declaration.site)
    )
    tool = function_tool(
        declaration,
        PYDANTIC_AI.name,
        _ADVICE,
        name=declaration.name("name"),
        description=first(declaration.text("description"), own),
        parsed=parsed._replace(entries={}) if model else parsed,
        parameters=[_publish(a, parsed) for a in params if a.stars != "**"],
        schema=model,
    )
    if function.starred("**") and not model:
        tool = with_other_keys(tool, function)
    if model and is_absent(parsed.description) and not is_absent(own):
        tool = tool.with_schema(tool.schema.table.without("description"))
    if isinstance(tool.prose, Text):
        untagged = re.sub(r"<type>.*|</?(summary|returns|description)>", "\n", tool.prose.value)
        tool = tool.altered(prose=tool.prose.derive(untagged))
    if len(params) == 1 and params[0].type_schema.rest is not None and not model:
        # If it is a model, it is flattened.
        tool = tool.altered(parameter_doubt=params[0].type_schema.rest)
    hooks = declaration.arguments.given("prepare"), declaration.owner.given("prepare_tools")
    for prepare in filter(None, hooks):
        tool = _allowing_for(prepare, tool)
    taken = (a for a in context if not re.search("ctx|context|^_|^self$", a.name))
    return tool.having(
        *(mishandled(param, Handling.TAKES_FOR_CONTEXT) for param in taken),
        *_refusals(declaration, takes_context, params, parsed),
    )


def _allowing_for(prepare: Given, tool: Tool) -> Tool:
    """A `prepare` function may rewrite the definition, and does if it uses a description."""
    if not code_mentions(Function(prepare), "description"):
        return tool
    why = prepare.unknown("it may be rewritten by prepare")
    description = first_filled(tool.description, why)
    return tool.altered(description=description, prose=why, parameter_doubt=why)


def _option(declaration: Declaration, name: str) -> Value:
    written = declaration.arguments.given(name) or declaration.owner.given(name)
    return data_of(written) if written else None


def _publish(param: FunctionParameter, parsed: Parsed) -> Published:
    entry = parsed.entry(param.name)
    published = as_pydantic_does(param.with_attribute_docs(), entry)
    if not param.stars:
        return published
    return published._replace(is_supported=not is_absent(entry), is_required=True)


def _lone_model(params: Sequence[FunctionParameter]) -> Table | None:
    annotation = params[0].annotation if len(params) == 1 and not params[0].stars else None
    if annotation and annotation.cls and not annotation.metadata and read_model(annotation.cls):
        return class_schema(annotation.cls, attribute_docs=True)
    return None


def _refusals(
    declaration: Declaration,
    takes_context: bool | None,
    published: Sequence[FunctionParameter],
    parsed: Parsed,
) -> Iterator[Refusal]:
    for index, param in enumerate(declaration.function.params):
        is_context = param.is_a("RunContext")
        if is_context and index:
            yield Refusal(param.at, f"{param.name!r} there", "put it first")
        elif is_context and takes_context is False:
            yield Refusal(param.at, "a RunContext in a plain tool", "use '.tool'")
        elif takes_context and not index and not is_context and param.annotation:
            if param.type_schema.rest is None:
                yield Refusal(param.at, "'.tool' with no RunContext first", "use '.tool_plain'")
    if _option(declaration, "require_parameter_descriptions") is True:
        for param in published:
            if parsed.entry(param.name) is None:
                refused = f"{param.name!r} without an entry under require_parameter_descriptions"
                yield Refusal(param.at, refused, ARGS_ENTRY, Ground.MISSING_ENTRY)


def _read_docstring(docstring: str, style: str | None, has_result_type: bool) -> ParserOutput:
    if style not in _MARKERS:
        refuse_costly(docstring)
        found = (name for name, marker in _MARKERS.items() if re.search(marker, docstring, re.I))
        style = next(found, "google")
    options = {}
    if style == "google":
        options = {"returns_named_value": False, "returns_multiple_items": False}
        docstring = re.sub(r"(?i)(\n[ \t]*\n[ \t]*)warnings:", rf"\1{_WARNINGS}:", docstring)
    sections = griffe_sections(docstring, str(style), **options)
    kept = [section for section in sections if section.kind.value in ("text", "admonition")]
    prose = "\n\n".join(_render(section, str(style)) for section in kept)
    prose = prose.replace(_WARNINGS, "Warnings").replace("Warnings as prose", "Warnings")
    results = [s.value[0] for s in sections if s.kind.value == "returns" and s.value]
    if results:
        prose = _with_result(prose, results[0], inline_type=style == "google" and has_result_type)
    kinds = ("parameters", "other parameters")
    entries = ((name.lstrip("*"), text) for name, text in griffe_entries(sections, *kinds))
    return ParserOutput(prose, first_entry_wins(entries))


def _render(section: Any, style: str) -> str:
    if section.kind.value == "text":
        return str(section.value)
    title, kind = section.title or "", str(section.value.kind)
    is_own_title = style == "numpy" or title.lower().replace(" ", "-") == kind
    heading = f"{title}:" if is_own_title else f"{kind.replace('-', ' ').capitalize()}: {title}"
    return f"{heading}\n{section.value.contents}"


def _with_result(prose: str, result: Any, *, inline_type: bool) -> str:
    kind, text = result.annotation, result.description
    if kind and inline_type:
        kind, text = None, f"{kind}: {text}"
    lines = [
        f"<summary>{prose}</summary>" if prose else "",
        "<returns>",
        f"<type>{kind}</type>" if kind else "",
        f"<description>{text}</description>",
        "</returns>",
    ]
    return "\n".join(filter(None, lines))
