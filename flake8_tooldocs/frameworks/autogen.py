"""AutoGen, checked against autogen-core 0.7.5."""

from __future__ import annotations

from flake8_tooldocs.docstrings.parsed import Parsed
from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY, NOTE
from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.lost_fields import lost_siblings, with_lost_siblings
from flake8_tooldocs.frameworks.shared.parameters import Published, publish
from flake8_tooldocs.frameworks.shared.parsing import unparsed
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.rewriting import inlined, without_siblings
from flake8_tooldocs.frameworks.shared.schema_tools import described_tool, schema_tool
from flake8_tooldocs.frameworks.shared.signatures import (
    refuse_other_than_text,
    refuse_private,
    refuse_untyped,
)
from flake8_tooldocs.model.data import from_plain
from flake8_tooldocs.model.deviations import Advice
from flake8_tooldocs.model.text import MaybeText, Text, is_absent
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.signatures.parameters import FunctionParameter

AUTOGEN = Framework(
    "autogen",
    "AutoGen",
    imports=["autogen_agentchat", "autogen_core"],
    reads_field_defaults=False,
    describers=["schema"],
)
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


@AUTOGEN.constructs("autogen_core.BaseTool")
def read_subclass(declaration: Declaration) -> Tool | None:
    """Read what a subclass gives the constructor of its base."""
    declaration = declaration.naming("args_type", "return_type", "name", "description")
    if not (tool := described_tool(declaration, AUTOGEN.name, "args_type")):
        return None
    return tool.with_schema(without_siblings(tool.schema.table)).having(*lost_siblings(tool.schema))


@AUTOGEN.constructs("autogen_agentchat.Handoff")
def read_handoff(declaration: Declaration) -> Tool | None:
    """Read a handoff, unless the project gives it no description."""
    name, target, text = map(declaration.text, ("name", "target", "description"))
    if is_absent(text):
        return None
    if is_absent(name):
        name = target
        if isinstance(target, Text):
            name = target.derive(f"transfer_to_{target.value}".lower())
    schema = {"type": "object", "properties": {}, "required": [], "additionalProperties": False}
    return schema_tool(AUTOGEN.name, declaration.at, name, text, from_plain(schema, declaration.at))


def _build(
    declaration: Declaration, parsed: Parsed, description: MaybeText, advice: Advice
) -> Tool:
    function = declaration.function
    published = [param for param in function.params if param.name != "cancellation_token"]
    parameters = list(map(_publish, published))
    tool = function_tool(
        declaration,
        AUTOGEN.name,
        advice,
        name=declaration.name("name"),
        description=description,
        parsed=parsed,
        parameters=list(map(inlined, parameters)),
    )
    return with_lost_siblings(tool, parameters).having(
        *refuse_untyped(function.params),
        *refuse_other_than_text(published),
        *refuse_private(published),
    )


def _publish(param: FunctionParameter) -> Published:
    texts = param.leading_text, param.hidden_text, param.type_schema.rest
    published = publish(param, *texts, reads_fields=False, filler=param.name)
    return published._replace(is_omitted=param.without_markers().is_omitted)
