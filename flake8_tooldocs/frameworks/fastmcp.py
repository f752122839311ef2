"""FastMCP, checked against fastmcp 2.14.7, 3.4.16 and 4.2.10."""

from __future__ import annotations

import ast
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Any

from flake8_tooldocs.docstrings.libraries import griffe_entries, griffe_sections
from flake8_tooldocs.docstrings.parsed import Parsed
from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY, FIELD
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first, first_filled
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.parameters import Published, as_pydantic_does
from flake8_tooldocs.frameworks.shared.parsing import ParserOutput, parse, unparsed
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.signatures import (
    made_an_array,
    refuse_required_after_optional,
)
from flake8_tooldocs.model.mishaps import Advice, Refusal
from flake8_tooldocs.model.text import is_absent
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.model.vendors import MCP
from flake8_tooldocs.source.formals import Formal
from flake8_tooldocs.source.scopes import last_name

FASTMCP = Framework(
    "fastmcp", "FastMCP", imports=["fastmcp"], owner_words=["mcp", "server"], versions=[2, 3, 4]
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
    if version == 2 and any(formal.note and len(formal.metadata) == 1 for formal in published):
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
        parameters=[] if positional else [_publish(formal, parsed) for formal in published],
        vendor=MCP,
        doubt=excluded if isinstance(excluded, Unknown) else None,
    )
    is_refused = version > 2 and function.is_unbound_method
    return replace(
        tool,
        place=tool.place._replace(is_versioned=declaration.arguments.expr("version") is not None),
        mishandled=() if is_refused else positional or tool.mishandled,
        refusals=[*_refusals(declaration, version), *refuse_required_after_optional(published)],
    )


@FASTMCP.wraps_function("fastmcp.tool", "fastmcp.mcp_tool")
def read_standalone(declaration: Declaration) -> Tool:
    # It only marks the function, so a method is bound by the time that it is added.
    return read(declaration._replace(function=declaration.function.bound()))


def _publish(formal: Formal, parsed: Parsed) -> Published:
    note = formal.note if len(formal.metadata) == 1 else None
    filler = Unknown("written by FastMCP") if formal.is_a("SessionId") else None
    return as_pydantic_does(formal, note, parsed.entry(formal.name), filler)


def _is_injected(formal: Formal) -> bool:
    default = formal.default and last_name(formal.default.node)
    if default and isinstance(getattr(formal.default, "node"), ast.Call):
        if default in ("Depends", "Progress", "TokenClaim") or default.startswith("Current"):
            return True
    return formal.is_a("Context", "UserSession") or formal.is_marked("Depends")


def _refusals(declaration: Declaration, version: int) -> Iterator[Refusal]:
    function, at = declaration.function, declaration.at
    for formal in function.formals:
        if formal.stars or (formal.is_positional_only and version > 3):
            yield Refusal(formal.at, repr(formal.stars + formal.name), "use plain named parameters")
    if not declaration.symbol:
        return
    if version > 3 and (excluded := declaration.arguments.keywords.get("exclude_args")):
        yield Refusal(excluded.at, "exclude_args", "use Depends(), or set tooldocs-sdk-versions")
    if version > 2 and function.is_unbound_method:
        yield Refusal(at, "a method in its class body", "register the bound method")
    if version == 2 and declaration.symbol.endswith(".add_tool"):
        yield Refusal(at, "a plain function in add_tool", "wrap it in Tool.from_function")


def _read_as_3(docstring: str) -> ParserOutput:
    for style in _STYLES:
        sections = griffe_sections(docstring, style)
        if entries := dict(griffe_entries(sections, "parameters")):
            texts = (section.value for section in sections if section.kind.value == "text")
            return ParserOutput(next(texts, None), entries)
    return ParserOutput(docstring)


def _read_as_4(docstring: str) -> ParserOutput:
    for style in _STYLES:
        sections = griffe_sections(docstring, style)
        kept = list(takewhile(_is_description, sections))
        if len(kept) < len(sections):
            description = "\n\n".join(filter(None, map(_render, kept))).strip()
            entries = griffe_entries(sections, "parameters", "other parameters")
            return ParserOutput(description or None, dict(entries))
    return ParserOutput(docstring)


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
