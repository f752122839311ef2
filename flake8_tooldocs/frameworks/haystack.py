"""Haystack, checked against haystack-ai 3.4.1."""

from __future__ import annotations

from flake8_tooldocs.assembly.advice import ARGS_ENTRY, NOTE, Advice
from flake8_tooldocs.assembly.declaration import Declaration, first
from flake8_tooldocs.assembly.function_tools import function_tool
from flake8_tooldocs.assembly.parameters import (
    publish,
    refuse_other_than_text,
    refuse_private_fields,
    refuse_untyped,
    swallowed_private,
)
from flake8_tooldocs.assembly.parsed import unparsed
from flake8_tooldocs.assembly.registry import Framework
from flake8_tooldocs.assembly.schema_tools import constructed_tool, described_tool
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown

HAYSTACK = Framework("haystack")


@HAYSTACK.wraps_function(
    "haystack.tool", "haystack.create_tool_from_function", keywords=["function"]
)
def read(declaration: Declaration) -> Tool:
    declaration = declaration.naming("name", "description", "inputs_from_state")
    function, parsed = declaration.function, unparsed(declaration.function)
    state, given = declaration.arguments.value("inputs_from_state"), declaration.text("description")
    from_state = {getattr(name, "value", None) for name in getattr(state, "entries", {}).values()}
    offered = [
        argument
        for argument in function.arguments
        if argument.name not in from_state and not argument.is_a("State", "Callable")
    ]
    published = [argument for argument in offered if not argument.name.startswith("_")]
    tool = function_tool(
        declaration,
        HAYSTACK.name,
        Advice(f"{NOTE} or {ARGS_ENTRY}" if given is None else NOTE),
        name=declaration.name("name"),
        description=first(given, parsed.description),
        parsed=parsed,
        parameters=[
            publish(argument, argument.leading_text, argument.default_text, argument.type_text)
            for argument in published
        ],
    )
    if isinstance(state, Unknown):
        tool.parameter_doubt = state
    tool.mispublished = [*tool.mispublished, *swallowed_private(offered, "Haystack")]
    unaliased = {parameter.name for parameter in tool.parameters}
    tool.refusals = [
        *refuse_private_fields(offered, "Haystack"),
        *refuse_untyped(offered, "Haystack"),
        *refuse_other_than_text([a for a in published if a.name in unaliased], "Haystack"),
    ]
    return tool


@HAYSTACK.constructs("haystack.Tool")
def read_constructor(declaration: Declaration) -> Tool | None:
    declaration = declaration.naming("name", "description", "parameters")
    return constructed_tool(declaration, HAYSTACK.name, "parameters")


@HAYSTACK.constructs("haystack.ComponentTool", "haystack.PipelineTool")
def read_component(declaration: Declaration) -> Tool | None:
    return described_tool(declaration, HAYSTACK.name)
