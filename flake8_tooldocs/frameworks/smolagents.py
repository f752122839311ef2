"""smolagents, checked against smolagents 1.26.0."""

from __future__ import annotations

import ast
import keyword
import re
from collections.abc import Iterator

from flake8_tooldocs.assembly.advice import ARGS_ENTRY, Advice
from flake8_tooldocs.assembly.class_tools import HOW_TO_DESCRIBE, as_call
from flake8_tooldocs.assembly.declaration import Declaration
from flake8_tooldocs.assembly.function_tools import function_tool
from flake8_tooldocs.assembly.parameters import (
    Published,
    publish,
    refuse,
    refuse_untyped,
    without_text,
)
from flake8_tooldocs.assembly.parsed import Parsed, Reading, parse
from flake8_tooldocs.assembly.registry import Framework
from flake8_tooldocs.assembly.schema_tools import schema_tool
from flake8_tooldocs.docstrings.libraries import refuse_costly
from flake8_tooldocs.model.data import Table, from_plain
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.source.arguments import Argument

SMOLAGENTS = Framework("smolagents")
_ADVICE = Advice(ARGS_ENTRY, "move it above 'Args:', 'Returns:' and 'Raises:'")
_ENTRY = r"(?m)^[ \t]*(\w+)[ \t]*(?:\([^)]{0,500}\))?:"


@SMOLAGENTS.wraps_function("smolagents.tool", keywords=["tool_function"])
def read(declaration: Declaration) -> Tool:
    function, parsed = declaration.function, parse(declaration.function, _read_docstring)
    tool = function_tool(
        declaration,
        SMOLAGENTS.name,
        _ADVICE,
        name=function.name,
        description=parsed.description,
        parsed=parsed,
        parameters=[_publish(argument, parsed) for argument in function.arguments],
    )
    tool.refusals = list(_refusals(declaration, parsed))
    return tool


@SMOLAGENTS.subclasses("smolagents.Tool")
def read_subclass(declaration: Declaration) -> Tool | None:
    call = as_call(declaration, "forward")
    if not call:
        return None
    name, inputs = call.arguments.value("name"), call.arguments.value("inputs")
    schema = None if inputs is None else Table(call.at, {"properties": inputs})
    tool = schema_tool(SMOLAGENTS.name, call.at, name, call.arguments.value("description"), schema)
    tool.how_to_describe = HOW_TO_DESCRIBE
    written = whole(call.text("name"))
    if written and (not written.isidentifier() or keyword.iskeyword(written)):
        message = "smolagents refuses a name that is not a Python identifier; rename it"
        tool.refusals = [refuse(call, message, "TD501")]
    return tool


def _publish(argument: Argument, parsed: Parsed) -> Published:
    text = parsed.entry(argument)
    published = publish(argument, text, reads_fields=False)
    schema = without_text(published.schema)
    if isinstance(text, Text) and text.value.endswith(")"):
        start = text.value.lower().find("(choices:")
        if start >= 0:
            listed = re.findall(r'"([^"]*)"', text.value[start:])
            schema = schema.updated({"enum": from_plain(listed, argument.at)})
            text = text.cut(0, len(text.value[:start].rstrip()))
    return published._replace(description=text, schema=schema)


def _refusals(declaration: Declaration, parsed: Parsed) -> Iterator[Problem]:
    if not declaration.is_bare and declaration.symbol:
        yield refuse(declaration, "smolagents raises if its decorator is called; write '@tool'")
    function = declaration.function
    yield from refuse_untyped(function.arguments, "smolagents")
    for argument in function.arguments:
        if parsed.entry(argument) is None:
            message = f"smolagents finds no entry for {argument.name!r}; {ARGS_ENTRY}"
            yield refuse(argument, message, "TD100", "TD2")
    if isinstance(function.node, ast.AsyncFunctionDef):
        yield refuse(declaration, "smolagents refuses an async function; make it an ordinary one")
    for argument in (argument for argument in function.named if argument.is_positional_only):
        yield refuse(
            argument, f"smolagents refuses the positional-only {argument.name!r}; drop '/'"
        )
    if function.node and function.arguments and not function.node.returns:
        yield refuse(declaration, "smolagents refuses a tool without a return type; add one")


def _read_docstring(docstring: str) -> Reading:
    refuse_costly(docstring)
    docstring = docstring.strip()
    description = re.split(r"\n[ \t]*(?:Args|Returns|Raises):", docstring)[0].strip()
    _, *after = re.split(r"\n[ \t]*Args:\n", docstring, maxsplit=1)
    section = re.split("Returns:|Raises:", "".join(after))[0]
    _, *parts = re.split(_ENTRY, section)
    heads = re.finditer(_ENTRY, section)
    entries: dict[str, str] = {}
    empty = None
    for head, name, text in zip(heads, parts[::2], parts[1::2]):
        if empty:  # An entry with no text swallows the next one.
            name, text, empty = empty, head[0] + text, None
        elif not text.strip():
            empty = name
        entries[name] = re.sub(r"[ \t]*\n\s*", " ", text.strip())
    choices = [text for text in entries.values() if "(choices:" in text.lower()]
    return Reading(description, entries, choices)
