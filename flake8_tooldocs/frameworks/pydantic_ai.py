"""Pydantic AI, checked against pydantic-ai-slim 2.82.0."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

from flake8_tooldocs.assembly.advice import ARGS_ENTRY, Advice
from flake8_tooldocs.assembly.declaration import Declaration, first, first_filled
from flake8_tooldocs.assembly.function_tools import function_tool
from flake8_tooldocs.assembly.parameters import Published, as_pydantic_does, refuse
from flake8_tooldocs.assembly.parsed import Parsed, Reading, first_entry_wins, parse
from flake8_tooldocs.assembly.registry import Framework
from flake8_tooldocs.assembly.schema_tools import constructed_tool
from flake8_tooldocs.docstrings.libraries import griffe_entries, griffe_sections, refuse_costly
from flake8_tooldocs.model.data import Table, Value
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import Text, is_absent, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.source.arguments import Argument
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.fields import as_description
from flake8_tooldocs.source.models import read_model
from flake8_tooldocs.source.names import definitions
from flake8_tooldocs.source.schemas import class_schema
from flake8_tooldocs.source.scopes import FunctionNode
from flake8_tooldocs.source.values import evaluate
from flake8_tooldocs.source.wrappers import mentions_word

PYDANTIC_AI = Framework("pydantic-ai", imports=["pydantic_ai"], owner_words=["agent", "toolset"])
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
    return constructed_tool(declaration, PYDANTIC_AI.name, "json_schema")


def _read(declaration: Declaration, takes_context: bool | None) -> Tool:
    function = declaration.function
    style = whole(as_description(_option(declaration, "docstring_format"), declaration.site))
    has_result_type = bool(function.node and function.node.returns)
    parsed = parse(function, lambda text: _read_docstring(text, style, has_result_type), raw=True)
    leading = function.arguments[:1]
    context = [a for a in leading if takes_context and not a.annotation]
    arguments = [a for a in function.arguments if a not in context and not a.is_a("RunContext")]
    model = _lone_model(arguments)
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
        parameters=[_publish(a, parsed) for a in arguments if a.stars != "**"],
        schema=model,
    )
    if isinstance(tool.prose, Text):
        tool.prose = tool.prose.derive(
            re.sub(r"<type>.*|</?(summary|returns|description)>", "\n", tool.prose.value)
        )
    for argument in context:
        if not re.search("ctx|context|^_|^self$", argument.name):
            message = f"'.tool' takes {argument.name!r} for the context; use '.tool_plain'"
            tool.mispublished = [*tool.mispublished, Problem(argument.at, message)]
    if len(arguments) == 1 and arguments[0].type_schema.rest is not None and not model:
        tool.parameter_doubt = arguments[0].type_schema.rest  # If it is a model, it is flattened.
    if prepare := declaration.arguments.expr("prepare"):
        _allow_for(prepare, tool)
    tool.refusals = list(_refusals(declaration, takes_context, arguments, parsed))
    return tool


def _allow_for(prepare: Expr, tool: Tool) -> None:
    """A `prepare` function may rewrite the definition, and does if it mentions a description."""
    bodies = definitions(prepare, FunctionNode)
    if not bodies or any(mentions_word(body, "description") for body in bodies):
        tool.prose = tool.parameter_doubt = prepare.unknown("it may be rewritten by prepare")
        tool.description = first_filled(tool.description, tool.prose)


def _option(declaration: Declaration, name: str) -> Value:
    written = declaration.arguments.expr(name) or declaration.owner.expr(name)
    return evaluate(written) if written else None


def _publish(argument: Argument, parsed: Parsed) -> Published:
    entry = parsed.entry(argument)
    published = as_pydantic_does(argument.with_attribute_docs(), entry)
    return published._replace(is_supported=bool(argument.stars) and not is_absent(entry))


def _lone_model(arguments: Sequence[Argument]) -> Table | None:
    annotation = arguments[0].annotation if len(arguments) == 1 and not arguments[0].stars else None
    if annotation and annotation.cls and not annotation.metadata and read_model(annotation.cls):
        return class_schema(annotation.cls, attribute_docs=True)
    return None


def _refusals(
    declaration: Declaration,
    takes_context: bool | None,
    published: Sequence[Argument],
    parsed: Parsed,
) -> Iterator[Problem]:
    for index, argument in enumerate(declaration.function.arguments):
        is_context = argument.is_a("RunContext")
        if is_context and index:
            yield refuse(argument, f"Pydantic AI refuses {argument.name!r} there; put it first")
        elif is_context and takes_context is False:
            yield refuse(argument, "a plain tool cannot take a RunContext; use '.tool'")
        elif takes_context and not index and not is_context and argument.annotation:
            if argument.type_schema.rest is None:
                yield refuse(argument, "'.tool' needs a RunContext first; use '.tool_plain'")
    if _option(declaration, "require_parameter_descriptions") is True:
        for argument in published:
            if parsed.entry(argument) is None:
                message = f"require_parameter_descriptions needs an entry for {argument.name!r}"
                yield refuse(argument, f"{message}; {ARGS_ENTRY}", "TD201", "TD202", "TD203")


def _read_docstring(docstring: str, style: str | None, has_result_type: bool) -> Reading:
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
    return Reading(prose, first_entry_wins(entries))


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
