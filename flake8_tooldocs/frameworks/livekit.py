"""LiveKit Agents, checked against livekit-agents 1.8.10.

Each model's plugin rewrites the schema for its vendor. This is the one that they start from.
"""

from __future__ import annotations

from copy import copy

from flake8_tooldocs.docstrings.libraries import parse_any_style
from flake8_tooldocs.docstrings.parsed import Parsed
from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first_filled
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.parameters import Published, publish
from flake8_tooldocs.frameworks.shared.parsing import ParserOutput, parse
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.schema_tools import constructed_tool
from flake8_tooldocs.frameworks.shared.signatures import refuse_private, refuse_untyped
from flake8_tooldocs.model.deviations import Advice
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.signatures.parameters import FunctionParameter

LIVEKIT = Framework(
    "livekit", "LiveKit Agents", imports=["livekit.agents"], context_type="RunContext"
)
# As the SDK was recorded to send it.
_CONFIRMATION = {
    "anyOf": [{"type": "boolean"}, {"type": "null"}],
    "default": False,
    "description": "Set this to True to confirm you want to run a duplicate. "
    "Only do this when user confirms the duplication is needed.",
}


@LIVEKIT.wraps_function("livekit.function_tool", keywords=["f"])
def read(declaration: Declaration) -> Tool | None:
    if declaration.arguments.given("raw_schema"):
        given = declaration.arguments.spreading("raw_schema")
        tool = constructed_tool(declaration._replace(arguments=given), LIVEKIT.name, "parameters")
    else:
        tool = _derived(declaration._replace(function=declaration.function.bound()))
    if tool and whole(declaration.text("on_duplicate")) == "confirm":
        return tool.with_added_parameter("lk_agents_confirm_duplicate", None, **_CONFIRMATION)
    return tool


def _derived(declaration: Declaration) -> Tool:
    function = declaration.function
    parsed = parse(function, _read_docstring, raw=True)
    published = [param for param in function.params if not param.is_a("RunContext")]
    tool = function_tool(
        declaration,
        LIVEKIT.name,
        Advice(ARGS_ENTRY),
        name=declaration.name("name"),
        description=first_filled(declaration.text("description"), parsed.description),
        parsed=parsed,
        parameters=[_publish(param, parsed) for param in published],
    )
    return tool.having(*refuse_untyped(published), *refuse_private(published))


def _publish(param: FunctionParameter, parsed: Parsed) -> Published:
    """A Field default is taken for a mere value, which makes the parameter optional."""
    read = copy(param).without_default() if param.default_field else param
    published = publish(read, param.field_text, parsed.entry(param.name), param.type_text)
    return published._replace(param=param, is_required=param.is_required and not param.default)


def _read_docstring(docstring: str) -> ParserOutput:
    parsed = parse_any_style(docstring)
    entries = {each.arg_name: each.description for each in parsed.params}
    return ParserOutput(parsed.description, {k: v for k, v in entries.items() if v is not None})
