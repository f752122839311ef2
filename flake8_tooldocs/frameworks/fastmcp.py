"""FastMCP, checked against fastmcp 2.14.7, 3.4.16 and 4.2.10."""

from __future__ import annotations

import ast
import textwrap
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from flake8_tooldocs.assembly.advice import ARGS_ENTRY, FIELD, Advice
from flake8_tooldocs.assembly.declaration import Declaration, first, first_filled
from flake8_tooldocs.assembly.function_tools import function_tool
from flake8_tooldocs.assembly.parameters import (
    Published,
    as_pydantic_does,
    made_an_array,
    refuse,
    refuse_required_after_optional,
)
from flake8_tooldocs.assembly.parsed import Parsed, Reading, parse, unparsed
from flake8_tooldocs.assembly.registry import Framework
from flake8_tooldocs.docstrings.libraries import griffe_entries, griffe_sections
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import is_absent
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.model.vendors import MCP
from flake8_tooldocs.source.arguments import Argument
from flake8_tooldocs.source.scopes import last_name

FASTMCP = Framework(
    "fastmcp", imports=["fastmcp"], owner_words=["mcp", "server"], versions=[2, 3, 4]
)
_STYLES = ("google", "numpy", "sphinx")
# In version 4, a block with one of these titles ends the description.
_CLOSING_TITLES = frozenset(
    "attention caution danger error example hint important note notes raise references return "
    "see-also tip todo warning yield".split()
)
_PROSE = {
    3: "move it above the first indented block, with no heading",
    4: "move it above the first section, with no heading such as 'Note:'",
}


@FASTMCP.wraps_function(
    "fastmcp.FastMCP().tool",
    "fastmcp.FastMCP().add_tool",
    "fastmcp.LocalProvider().tool",
    "fastmcp.Tool.from_function",
    "fastmcp.FunctionTool.from_function",
    keywords=["fn", "name_or_fn", "tool"],
)
@FASTMCP.lists_functions("fastmcp.FastMCP")
def read(declaration: Declaration) -> Tool:
    declaration = declaration.naming("name")
    function, version = declaration.function, declaration.settings.sdk_versions.get("fastmcp", 4)
    given = declaration.text("description")
    if version == 2:
        parsed = unparsed(function)
        description = first_filled(given, parsed.description)
        advice = Advice(f"{FIELD} or {ARGS_ENTRY}" if is_absent(given) else FIELD)
    else:
        parsed = parse(function, _read_as_3 if version == 3 else _read_as_4)
        description = first(given, parsed.description)
        advice = Advice(ARGS_ENTRY, _PROSE[version])
    excluded = declaration.arguments.value("exclude_args")
    hidden = {getattr(name, "value", None) for name in getattr(excluded, "values", ())}
    published = [a for a in function.named if not _is_injected(a) and a.name not in hidden]
    if version == 2 and any(
        argument.note and len(argument.metadata) == 1 for argument in published
    ):
        # To read the string, version 2 copies the function and forgets its keyword defaults.
        published = [a.without_default() if a.is_keyword_only else a for a in published]
    positional = made_an_array(published) if version < 4 else []
    tool = function_tool(
        declaration,
        FASTMCP.name,
        advice,
        name=declaration.name("name"),
        description=description,
        parsed=parsed,
        parameters=[] if positional else [_publish(argument, parsed) for argument in published],
    )
    tool.vendor = MCP
    tool.mispublished = positional or tool.mispublished
    tool.refusals = [*_refusals(declaration, version), *refuse_required_after_optional(published)]
    if isinstance(excluded, Unknown):
        tool.parameter_doubt = excluded
    if version > 2 and function.is_unbound_method:
        tool.mispublished = ()  # It is refused instead.
    tool.is_versioned = declaration.arguments.expr("version") is not None
    return tool


@FASTMCP.wraps_function("fastmcp.tool", "fastmcp.mcp_tool")
def read_standalone(declaration: Declaration) -> Tool:
    # It only marks the function, so a method is bound by the time that it is added.
    return read(declaration._replace(function=declaration.function.bound()))


def _publish(argument: Argument, parsed: Parsed) -> Published:
    note = argument.note if len(argument.metadata) == 1 else None
    filler = Unknown("written by FastMCP") if argument.is_a("SessionId") else None
    return as_pydantic_does(argument, note, parsed.entry(argument), filler)


def _is_injected(argument: Argument) -> bool:
    default = argument.default and last_name(argument.default.node)
    if default and isinstance(getattr(argument.default, "node"), ast.Call):
        if default in ("Depends", "Progress", "TokenClaim") or default.startswith("Current"):
            return True
    return argument.is_a("Context", "UserSession") or argument.is_marked("Depends")


def _refusals(declaration: Declaration, version: int) -> Iterator[Problem]:
    function = declaration.function
    for argument in function.arguments:
        if argument.stars or (argument.is_positional_only and version > 3):
            name = argument.stars + argument.name
            yield refuse(argument, f"FastMCP refuses {name!r}; use plain named parameters")
    if not declaration.symbol:
        return
    if version > 3 and (excluded := declaration.arguments.keywords.get("exclude_args")):
        message = "FastMCP 4 has no exclude_args; use Depends(), or set tooldocs-sdk-versions"
        yield Problem(excluded.at, message)
    if version > 2 and function.is_unbound_method:
        message = "FastMCP refuses a method in its class body; register the bound method"
        yield refuse(declaration, message)
    if version == 2 and declaration.symbol.endswith(".add_tool"):
        message = "FastMCP 2's add_tool takes no plain function; wrap it in Tool.from_function"
        yield refuse(declaration, message)


def _read_as_3(docstring: str) -> Reading:
    for style in _STYLES:
        sections = griffe_sections(docstring, style)
        if entries := dict(griffe_entries(sections, "parameters")):
            texts = (section.value for section in sections if section.kind.value == "text")
            return Reading(next(texts, None), entries)
    return Reading(docstring)


def _read_as_4(docstring: str) -> Reading:
    for style in _STYLES:
        sections = griffe_sections(docstring, style)
        kept = list(takewhile(_is_description, sections))
        if len(kept) < len(sections):
            description = "\n\n".join(filter(None, map(_render, kept))).strip()
            entries = griffe_entries(sections, "parameters", "other parameters")
            return Reading(description or None, dict(entries))
    return Reading(docstring)


def _is_description(section: Any) -> bool:
    kind = section.kind.value
    return bool(
        kind == "text" or kind == "admonition" and section.value.kind not in _CLOSING_TITLES
    )


def _render(section: Any) -> str:
    if section.kind.value == "text":
        return str(section.value)
    body = textwrap.indent(section.value.contents.strip(), "    ")
    return f"{section.title or section.value.kind}:\n{body}".rstrip()
