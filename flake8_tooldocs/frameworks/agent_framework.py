"""Microsoft Agent Framework, checked against agent-framework-core 1.26.0."""

from __future__ import annotations

import re

from flake8_tooldocs.docstrings.parsed import Parsed
from flake8_tooldocs.frameworks.shared import converters
from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY, NOTE
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first_filled
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.handlers import handled_by
from flake8_tooldocs.frameworks.shared.parameters import Published, publish, typed_by_default
from flake8_tooldocs.frameworks.shared.parsing import unparsed
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.schema_tools import (
    constructed_tool,
    read_schema,
    schema_tool,
)
from flake8_tooldocs.frameworks.shared.signatures import refuse_private_fields, swallowed_private
from flake8_tooldocs.model.data import from_plain
from flake8_tooldocs.model.deviations import Advice
from flake8_tooldocs.model.text import MaybeText, Text, is_absent, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.signatures.functions import Function
from flake8_tooldocs.signatures.parameters import FunctionParameter

AGENT_FRAMEWORK = Framework(
    "agent-framework",
    "Agent Framework",
    imports=["agent_framework"],
    describers=["parameters", "to_json_schema_spec"],
    context_type="FunctionInvocationContext",
)


@AGENT_FRAMEWORK.wraps_function(
    "agent_framework.tool", "agent_framework.ai_function", keywords=["func"]
)
@AGENT_FRAMEWORK.lists_functions(
    "agent_framework.*",
    "agent_framework.Agent",
    "agent_framework.ChatAgent",
    "agent_framework.BaseChatClient().as_agent",
    takes_one=True,
)
def read(declaration: Declaration) -> Tool:
    parsed, given = unparsed(declaration.function), declaration.text("description")
    advice = Advice(f"{NOTE} or {ARGS_ENTRY}" if is_absent(given) else NOTE)
    return _build(declaration, parsed, first_filled(given, parsed.description), advice)


@AGENT_FRAMEWORK.constructs("agent_framework.FunctionTool")
def read_constructor(declaration: Declaration) -> Tool | None:
    if not (function := declaration.arguments.given("func")):
        return constructed_tool(declaration, AGENT_FRAMEWORK.name, "input_model")
    declaration = declaration._replace(function=Function(function))
    unread = Parsed(None, reads_entries=False, why_unread="FunctionTool reads no docstring")
    advice = Advice(NOTE, description="pass description=, as the docstring is not read")
    return _build(declaration, unread, declaration.text("description"), advice)


@AGENT_FRAMEWORK.constructs("agent_framework.Agent().as_tool", keywords=["description", "arg_name"])
def read_agent(declaration: Declaration) -> Tool | None:
    agent, at = declaration._replace(arguments=declaration.owner), declaration.at
    unread = None if agent.arguments.keywords else declaration.site.unknown("the agent's own")
    name = first_filled(declaration.text("name"), _sanitised(agent.text("name")), unread)
    text = first_filled(declaration.text("description"), agent.text("description"), unread)
    key = whole(declaration.text("arg_name")) or "task"
    task = converters.schema(at, type="string", description=declaration.text("arg_description"))
    schema = {"type": "object", "properties": {key: task}, "required": [key]}
    written = from_plain({**schema, "additionalProperties": False}, at)
    advice = Advice("pass arg_description=", description="give the agent a description")
    tool = schema_tool(AGENT_FRAMEWORK.name, at, name, text, written, advice=advice)
    filler = f"Task for {whole(name)}"
    return tool.altered(fillers={key: filler}, plumbing=frozenset({key}))


def _sanitised(name: MaybeText) -> MaybeText:
    if not isinstance(name, Text) or name.gap is not None:
        return name
    joined = "_".join(re.findall("[a-zA-Z0-9]+", name.value)) or "agent"
    return name.derive(f"_{joined}" if joined[0].isdigit() else joined)


def _build(
    declaration: Declaration, parsed: Parsed, description: MaybeText, advice: Advice
) -> Tool:
    function, model = declaration.function, declaration.arguments.given("schema", "input_model")
    offered = [
        param
        for param in function.named
        if param.name not in ("self", "cls") and not param.is_a(AGENT_FRAMEWORK.context_type)
    ]
    published = [param for param in offered if not param.name.startswith("_")]
    tool = function_tool(
        declaration,
        AGENT_FRAMEWORK.name,
        advice,
        name=declaration.name("name"),
        description=description,
        parsed=parsed,
        parameters=list(map(_publish, published)),
        schema=read_schema(model) if model else declaration.arguments.rest,
    )
    if model:
        return handled_by(tool, function, [param for param in published if param.name != "ctx"])
    return tool.having(*refuse_private_fields(offered), *swallowed_private(offered))


def _publish(param: FunctionParameter) -> Published:
    """A note counts only as the first item in Annotated, and then the others do not."""
    if param.note and param.leading_text is param.note:
        published = publish(param.without_annotated(), param.default_text, param.note)
    else:
        published = publish(param, param.default_text, param.field_text, param.type_text)
    if not param.annotation:
        published = published._replace(schema=typed_by_default(published.schema, "string"))
    return published._replace(param=param)
