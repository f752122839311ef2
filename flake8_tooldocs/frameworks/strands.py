"""Strands Agents, checked against strands-agents 1.70.0."""

from __future__ import annotations

from flake8_tooldocs.assembly.advice import ARGS_ENTRY, NOTE, Advice
from flake8_tooldocs.assembly.declaration import Declaration, first, first_filled
from flake8_tooldocs.assembly.function_tools import function_tool
from flake8_tooldocs.assembly.parameters import (
    Published,
    publish,
    refuse,
    refuse_private,
    swallowed,
)
from flake8_tooldocs.assembly.parsed import Parsed, Reading, parse, read_any_style
from flake8_tooldocs.assembly.registry import Framework
from flake8_tooldocs.assembly.schema_tools import read_schema
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import MaybeText, Text
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.arguments import Argument

STRANDS = Framework("strands")
_ADVICE = Advice(ARGS_ENTRY, "move it above 'Args:'")
_OPENS_ENTRIES = ("args:", "arguments:", "parameters:", "param:", "params:")
_CLOSES_ENTRIES = tuple(
    "returns:,return:,yields:,yield:,raises:,raise:,except:,exceptions:,examples:,example:,"
    "note:,notes:,see also:,seealso:,references:,ref:".split(",")
)


@STRANDS.wraps_function("strands.tool", keywords=["func"])
def read(declaration: Declaration) -> Tool:
    declaration = declaration.naming("description", "inputSchema", "name", "context")
    function, parsed = declaration.function, parse(declaration.function, _read_docstring)
    context = declaration.arguments.value("context")
    context_name = "tool_context" if context is True else getattr(context, "value", None)
    hidden = ("self", "cls", "agent", context_name)
    published = [a for a in function.named if a.name not in hidden and not a.is_a("ToolContext")]
    given_schema = declaration.arguments.expr("inputSchema")
    schema = read_schema(given_schema) if given_schema else None
    tool = function_tool(
        declaration,
        STRANDS.name,
        _ADVICE,
        name=declaration.name("name"),
        description=first(declaration.text("description"), parsed.description),
        parsed=parsed,
        parameters=[_publish(argument, parsed) for argument in published],
        schema=schema.entries.get("json", schema) if isinstance(schema, Table) else schema,
    )
    tool.mispublished = [*tool.mispublished, *swallowed(function.named, ["agent"], "Strands")]
    tool.refusals = list(refuse_private(published, "Strands"))
    for argument in function.named:
        if argument in published and any(not field.is_constraint for field in argument.fields):
            message = f"Strands refuses a Field in Annotated; {NOTE}"
            tool.refusals.append(refuse(argument, message))
        if argument.is_a("ToolContext") and argument.name != context_name:
            if not isinstance(context, Unknown):
                message = f"Strands refuses a ToolContext here; pass context={argument.name!r}"
                tool.refusals.append(refuse(argument, message))
    return tool


def _publish(argument: Argument, parsed: Parsed) -> Published:
    # A Field in Annotated is refused; counting its text keeps that mistake to one code.
    entry = first_filled(parsed.entry(argument), argument.field_text)
    texts = (
        _inside_optional(argument),
        argument.default_text,
        *argument.notes[-1:],
        entry,
        argument.hidden_text,
    )
    return publish(argument, *texts, filler=f"Parameter {argument.name}")


def _inside_optional(argument: Argument) -> MaybeText:
    """Strands lifts the keys of an optional parameter's type over the parameter's own."""
    branches = list(Schema.of(argument.type_schema, argument.at).nested("anyOf"))
    if len(branches) != 2 or argument.is_required or argument.class_text is not None:
        return None
    texts = (branch.table.entries.get("description") for branch in branches)
    return next((text for text in texts if isinstance(text, Text)), None)


def _read_docstring(docstring: str) -> Reading:
    kept, is_inside_entries = [], False
    for line in docstring.strip().split("\n"):
        if line.strip().lower().startswith((*_OPENS_ENTRIES, *_CLOSES_ENTRIES)):
            is_inside_entries = line.strip().lower().startswith(_OPENS_ENTRIES)
        if not is_inside_entries:
            kept.append(line)
    entries = {name: text for name, _, text in read_any_style(docstring, "")[1]}
    return Reading("\n".join(kept).strip(), entries)
