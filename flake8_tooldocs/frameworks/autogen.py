"""AutoGen, checked against autogen-core 0.7.5."""

from __future__ import annotations

from flake8_tooldocs.assembly.advice import ARGS_ENTRY, NOTE, Advice
from flake8_tooldocs.assembly.declaration import Declaration, first
from flake8_tooldocs.assembly.function_tools import function_tool
from flake8_tooldocs.assembly.parameters import (
    Published,
    publish,
    refuse_other_than_text,
    refuse_private,
    refuse_untyped,
)
from flake8_tooldocs.assembly.parsed import Parsed, unparsed
from flake8_tooldocs.assembly.registry import Framework
from flake8_tooldocs.model.text import MaybeText
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.source.arguments import Argument

AUTOGEN = Framework("autogen", imports=["autogen_agentchat"])
_ADVICE = Advice(NOTE, description="pass description=, as the docstring is not read")


@AUTOGEN.wraps_function("autogen_core.FunctionTool", keywords=["func"])
def read(declaration: Declaration) -> Tool:
    declaration = declaration.naming("description", "name")
    unread = Parsed(None, reads_entries=False, why_unread="AutoGen does not read the docstring")
    return _build(declaration, unread, declaration.text("description"), _ADVICE)


@AUTOGEN.lists_functions("autogen_agentchat.AssistantAgent")
def read_plain_function(declaration: Declaration) -> Tool:
    """An agent wraps a plain function itself, with the docstring as its description."""
    parsed = unparsed(declaration.function)
    return _build(declaration, parsed, parsed.description, Advice(f"{NOTE} or {ARGS_ENTRY}"))


def _build(
    declaration: Declaration, parsed: Parsed, description: MaybeText, advice: Advice
) -> Tool:
    function = declaration.function
    published = [
        argument for argument in function.arguments if argument.name != "cancellation_token"
    ]
    tool = function_tool(
        declaration,
        AUTOGEN.name,
        advice,
        name=declaration.name("name"),
        description=description,
        parsed=parsed,
        parameters=list(map(_publish, published)),
    )
    tool.refusals = [
        *refuse_untyped(function.arguments, "AutoGen"),
        *refuse_other_than_text(published, "AutoGen"),
        *refuse_private(published, "AutoGen"),
    ]
    return tool


def _publish(argument: Argument) -> Published:
    if argument.annotation and argument.annotation.cls:  # Inlining its $ref drops all else.
        return publish(argument, argument.class_text, reads_fields=False)
    doubt = first(argument.hidden_text, argument.type_schema.rest)
    return publish(argument, argument.leading_text, doubt, reads_fields=False, filler=argument.name)
