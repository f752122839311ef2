"""Haystack, checked against haystack-ai 3.4.1."""

from __future__ import annotations

import re
from collections.abc import Sequence

from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY, NOTE
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first, first_filled
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.handlers import handled_by_argument
from flake8_tooldocs.frameworks.shared.parameters import publish
from flake8_tooldocs.frameworks.shared.parsing import ParserOutput, parse, read_any_style, unparsed
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.schema_tools import (
    constructed_tool,
    described_tool,
    read_schema,
)
from flake8_tooldocs.frameworks.shared.signatures import (
    refuse_other_than_text,
    refuse_private_fields,
    refuse_untyped,
    swallowed_private,
)
from flake8_tooldocs.interpreter.values import Bound, Instance
from flake8_tooldocs.model.data import Value
from flake8_tooldocs.model.deviations import Advice
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.signatures.functions import Function
from flake8_tooldocs.signatures.models import own_docstring
from flake8_tooldocs.signatures.parameters import FunctionParameter

HAYSTACK = Framework(
    "haystack",
    "Haystack",
    imports=["haystack"],
    describers=["tool_spec"],
    markers=["haystack.component", "haystack.output_types"],
)


@HAYSTACK.wraps_function(
    "haystack.tool", "haystack.create_tool_from_function", keywords=["function"]
)
def read(declaration: Declaration) -> Tool:
    declaration = declaration.naming("name", "description", "inputs_from_state")
    function, parsed = declaration.function, unparsed(declaration.function)
    state, given = declaration.arguments.value("inputs_from_state"), declaration.text("description")
    offered = _offered(function.params, state)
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
    component = declaration.arguments.given("component")
    if not component or type(made := component.value) is not Instance:
        return described_tool(declaration, HAYSTACK.name, "parameters")
    function = Function(component.holding(Bound(made.cls.find("run"), made)))
    declaration = declaration._replace(function=function)
    entries, given = parse(function, _read_entries), declaration.arguments.given("parameters")
    snake = re.sub(r"(?<=[^A-Z])(?=[A-Z])", "_", made.cls.name).lower().lstrip("_")
    name = first_filled(declaration.text("name"), Text.placed(snake, made.cls.at))
    assert name is not None
    state = declaration.arguments.value("inputs_from_state")
    return function_tool(
        declaration,
        HAYSTACK.name,
        Advice(
            "add ':param name:' to the docstring of run()", description="give its class a docstring"
        ),
        name=name,
        description=first_filled(declaration.text("description"), own_docstring(made.cls)),
        parsed=entries,
        parameters=[
            publish(
                p.without_annotated(),
                entries.entry(p.name),
                filler=f"Input {p.name!r} for the component.",
            )
            for p in _offered(function.named, state)
        ],
        schema=read_schema(given) if given else None,
        doubt=made.unknown("its inputs are set as it is made") if function.starred("**") else None,
    )


def _offered(params: Sequence[FunctionParameter], state: Value) -> list[FunctionParameter]:
    from_state = {getattr(name, "value", None) for name in getattr(state, "entries", {}).values()}
    return [p for p in params if p.name not in from_state and not p.is_a("State", "Callable")]


def _read_entries(docstring: str) -> ParserOutput:
    return ParserOutput(None, {name: text for name, _, text in read_any_style(docstring, "")[1]})
