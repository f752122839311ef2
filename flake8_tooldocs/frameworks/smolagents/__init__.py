"""smolagents, checked against smolagents 1.26.0."""

from __future__ import annotations

import keyword
import re
from collections.abc import Iterator

from flake8_tooldocs.docstrings.libraries import refuse_costly
from flake8_tooldocs.docstrings.parsed import Parsed
from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY
from flake8_tooldocs.frameworks.shared.agents import text_of
from flake8_tooldocs.frameworks.shared.class_tools import HOW_TO_DESCRIBE, as_call
from flake8_tooldocs.frameworks.shared.converters import publish_as
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.parameters import Published
from flake8_tooldocs.frameworks.shared.parsing import ParserOutput, parse
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.schema_tools import schema_tool
from flake8_tooldocs.frameworks.shared.signatures import refuse_untyped
from flake8_tooldocs.frameworks.smolagents.conversion import parameter_schema
from flake8_tooldocs.model.data import Table, Value, from_plain
from flake8_tooldocs.model.deviations import Advice, Ground, Refusal
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.signatures.parameters import FunctionParameter

SMOLAGENTS = Framework(
    "smolagents",
    "smolagents",
    imports=["smolagents"],
    sends_defaults=False,
    reads_field_defaults=False,
)
_ADVICE = Advice(ARGS_ENTRY, "move it above 'Args:', 'Returns:' and 'Raises:'")
_AGENTS = {"smolagents.CodeAgent", "smolagents.ToolCallingAgent"}
# As the SDK was recorded to send them.
_TASK = "Long detailed description of the task."
_MORE = (
    "Dictionary of extra inputs to pass to the managed agent, e.g. images, dataframes, or any "
    "other contextual data it may need."
)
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
        parameters=[_publish(param, parsed) for param in function.params],
    )
    return tool.having(*_refusals(declaration, parsed))


@SMOLAGENTS.subclasses("smolagents.Tool", "smolagents.*Tool")
def read_subclass(declaration: Declaration) -> Tool | None:
    call = as_call(declaration, "forward")
    if not call:
        return None
    name, inputs = call.arguments.value("name"), call.arguments.value("inputs")
    schema = None if inputs is None else Table(call.at, {"properties": _as_sent(inputs)})
    text, advice = call.arguments.value("description"), Advice(description=HOW_TO_DESCRIBE)
    tool = schema_tool(SMOLAGENTS.name, call.at, name, text, schema, advice=advice)
    for each in (each for each in tool.parameters if each.schema.table.lacks("description")):
        refused = f"the input {each.name!r} without a description"
        tool = tool.having(Refusal(each.at, refused, "add one", Ground.MISSING_ENTRY))
    written = whole(call.text("name"))
    if written and (not written.isidentifier() or keyword.iskeyword(written)):
        refused = "a name that is not a Python identifier"
        return tool.having(Refusal(call.at, refused, "rename it", Ground.NAME))
    return tool


@SMOLAGENTS.constructs("smolagents.ManagedAgent")
def read_managed_agent(declaration: Declaration) -> Tool | None:
    """Read an item of `managed_agents`, or the class that early releases wrapped one in."""
    declaration = declaration.naming("agent", "name", "description")
    if not (agent := declaration.arguments.given("agent")):
        return None
    name, text = (
        first(declaration.text(each), text_of(agent, each, _AGENTS))
        for each in ("name", "description")
    )
    advice = Advice(description="give the agent a description")
    at = declaration.at
    tool = schema_tool(
        SMOLAGENTS.name, at, first(name, Text.placed("", at)), text, None, advice=advice
    )
    if declaration.arguments.given("name"):
        return tool.with_added_parameter("request", "string")
    tool = tool.with_added_parameter("task", "string", description=_TASK)
    tool = tool.with_added_parameter("additional_args", "object", description=_MORE, nullable=True)
    if name is None:
        return tool.having(Refusal(at, "a managed agent without a name", "pass name=", Ground.NAME))
    return tool


def _as_sent(inputs: Value) -> Value:
    """The SDK has three types of its own, of which it sends `any` as a string."""
    if not isinstance(inputs, Table):
        return inputs
    media = Unknown("a type that only this SDK has")
    own: dict[str | None, Value] = {"image": media, "audio": media}
    own["any"] = Text.placed("string", inputs.at)
    return inputs.updated(
        {
            name: each.updated({"type": own[each.string("type")]})
            for name, each in inputs.entries.items()
            if isinstance(each, Table) and each.string("type") in own
        }
    )


def _publish(param: FunctionParameter, parsed: Parsed) -> Published:
    text = parsed.entry(param.name)
    schema = parameter_schema(param.hint) if param.hint else Table(param.at, {})
    if param.default:
        schema = schema.updated({"nullable": True})
    if isinstance(text, Text) and text.value.endswith(")"):
        start = text.value.lower().find("(choices:")
        if start >= 0:
            listed = re.findall(r'"([^"]*)"', text.value[start:])
            schema = schema.updated({"enum": from_plain(listed, param.at)})
            text = text.cut(0, len(text.value[:start].rstrip()))
    return publish_as(param, schema, text)._replace(is_required=schema.lacks("nullable"))


def _refusals(declaration: Declaration, parsed: Parsed) -> Iterator[Refusal]:
    function, at = declaration.function, declaration.at
    if not declaration.is_bare and declaration.symbol:
        yield Refusal(at, "a decorator that is called", "write '@tool'")
    yield from refuse_untyped(function.params)
    for param in function.params:
        if parsed.entry(param.name) is None:
            refused = f"{param.name!r} without an entry"
            yield Refusal(param.at, refused, ARGS_ENTRY, Ground.MISSING_ENTRY)
    if function.is_async:
        yield Refusal(at, "an async function", "make it an ordinary one")
    for param in (param for param in function.named if param.is_positional_only):
        yield Refusal(param.at, f"the positional-only {param.name!r}", "drop '/'")
    if function.params and not function.returns:
        yield Refusal(at, "a tool without a return type", "add one")


def _read_docstring(docstring: str) -> ParserOutput:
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
    return ParserOutput(description, entries, choices)
