"""Haystack, checked against haystack-ai 3.4.1."""

from __future__ import annotations

from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY, NOTE
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.handlers import handled_by_argument
from flake8_tooldocs.frameworks.shared.parameters import publish
from flake8_tooldocs.frameworks.shared.parsing import unparsed
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.schema_tools import constructed_tool, described_tool
from flake8_tooldocs.frameworks.shared.signatures import (
    refuse_other_than_text,
    refuse_private_fields,
    refuse_untyped,
    swallowed_private,
)
from flake8_tooldocs.model.deviations import Advice
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown

HAYSTACK = Framework("haystack", "Haystack", imports=["haystack"])


@HAYSTACK.wraps_function(
    "haystack.tool", "haystack.create_tool_from_function", keywords=["function"]
)
def read(declaration: Declaration) -> Tool:
    declaration = declaration.naming("name", "description", "inputs_from_state")
    function, parsed = declaration.function, unparsed(declaration.function)
    state, given = declaration.arguments.value("inputs_from_state"), declaration.text("description")
    from_state = {getattr(name, "value", None) for name in getattr(state, "entries", {}).values()}
    offered = [
        param
        for param in function.params
        if param.name not in from_state and not param.is_a("State", "Callable")
    ]
    published = [param for param in offered if not param.name.startswith("_")]
    tool = function_tool(
        declaration,
        HAYSTACK.name,
        Advice(f"{NOTE} or {ARGS_ENTRY}" if given is None else NOTE),
        name=declaration.name("name"),
        description=first(given, parsed.description),
        parsed=parsed,
        parameters=[
            publish(param, param.leading_text, param.default_text, param.type_text)
            for param in published
        ],
        doubt=state if isinstance(state, Unknown) else None,
    )
    unaliased = {parameter.name for parameter in tool.parameters}
    return tool.having(
        *swallowed_private(offered),
        *refuse_private_fields(offered),
        *refuse_untyped(offered),
        *refuse_other_than_text([a for a in published if a.name in unaliased]),
    )


@HAYSTACK.constructs("haystack.Tool")
def read_constructor(declaration: Declaration) -> Tool | None:
    declaration = declaration.naming("name", "description", "parameters", "function")
    tool = constructed_tool(declaration, HAYSTACK.name, "parameters")
    return handled_by_argument(tool, declaration.arguments.given("function"))


@HAYSTACK.constructs("haystack.ComponentTool", "haystack.PipelineTool")
def read_component(declaration: Declaration) -> Tool | None:
    declaration = declaration.naming("component", "name", "description", "parameters")
    return described_tool(declaration, HAYSTACK.name, "parameters")
