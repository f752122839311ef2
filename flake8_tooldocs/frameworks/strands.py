"""Strands Agents, checked against strands-agents 1.70.0 and on both sides of each change."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.docstrings.parsed import Parsed
from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY, NOTE
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first, first_filled
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.parameters import Published, publish, typed_by_default
from flake8_tooldocs.frameworks.shared.parsing import ParserOutput, parse, read_any_style
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.schema_tools import read_schema
from flake8_tooldocs.frameworks.shared.signatures import refuse_private, swallowed
from flake8_tooldocs.model.data import Items, Table, Value
from flake8_tooldocs.model.deviations import Advice, Refusal
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.project.versions import Release
from flake8_tooldocs.signatures.fields import is_null
from flake8_tooldocs.signatures.parameters import FunctionParameter

STRANDS = Framework(
    "strands",
    "Strands",
    imports=["strands"],
    describers=["tool_spec"],
    client_calls=["list_tools_sync"],
    releases="1.15.0 1.16.0 1.24.0 1.25.0 1.44.0 1.45.0 1.69.0 1.70.0".split(),
    distribution="strands-agents",
)
# The first release that does each thing.
_CUTS_ENTRIES = _READS_ANNOTATED = (1, 16)
_KEEPS_REQUIRED_NULL = (1, 25)
_READS_FIELD_DEFAULTS = (1, 45)
_HIDES_VARIADICS = (1, 70)
_ADVICE = Advice(ARGS_ENTRY, "move it above 'Args:'")
_OPENS_ENTRIES = ("args:", "arguments:", "parameters:", "param:", "params:")
_CLOSES_ENTRIES = tuple(
    "returns:,return:,yields:,yield:,raises:,raise:,except:,exceptions:,examples:,example:,"
    "note:,notes:,see also:,seealso:,references:,ref:".split(",")
)


@STRANDS.wraps_function("strands.tool", keywords=["func"])
def read(declaration: Declaration) -> Tool:
    declaration = declaration.naming("description", "inputSchema", "name", "context")
    function, release = declaration.function, declaration.release
    parsed = parse(function, _read_docstring if release >= _CUTS_ENTRIES else _read_whole)
    context = declaration.arguments.value("context")
    context_name = "tool_context" if context is True else getattr(context, "value", None)
    hidden = ("self", "cls", "agent", context_name)
    params = function.named if release >= _HIDES_VARIADICS else function.params
    published = [a for a in params if a.name not in hidden and not a.is_a("ToolContext")]
    given_schema = declaration.arguments.given("inputSchema")
    schema = read_schema(given_schema) if given_schema else None
    tool = function_tool(
        declaration,
        STRANDS.name,
        _ADVICE,
        name=declaration.name("name"),
        description=first(declaration.text("description"), parsed.description),
        parsed=parsed,
        parameters=[_publish(param.without_markers(), parsed, release) for param in published],
        schema=schema.entries.get("json", schema) if isinstance(schema, Table) else schema,
    )
    tool = tool.with_schema(_normalised(tool.schema.table))
    if given_schema:
        tool = tool.altered(fillers=dict(_fillers(tool.schema)))
    refusals = list(refuse_private(published))
    for param in function.named:
        has_field = any(not field.is_constraint for field in param.fields)
        if param in published and has_field and release >= _READS_ANNOTATED:
            refusals.append(Refusal(param.at, "a Field in Annotated", NOTE))
        if param.is_a("ToolContext") and param.name != context_name:
            if not isinstance(context, Unknown):
                remedy = f"pass context={param.name!r}"
                refusals.append(Refusal(param.at, "a ToolContext here", remedy))
    return tool.having(*swallowed(function.named, ["agent"]), *refusals)


def _normalised(schema: Table) -> Table:
    """Strands takes a property that has no type, or that is no schema, for a string."""
    properties = schema.entries.get("properties")
    if not isinstance(properties, Table):
        return schema
    typed: dict[str, Value] = {}
    for name, each in properties.entries.items():
        if isinstance(each, Table) and not each.model:
            typed[name] = typed_by_default(_normalised(each), "string")
        elif not isinstance(each, (Table, Unknown)):
            typed[name] = typed_by_default(Table(properties.position_of(name), {}), "string")
    if schema.lacks("required"):
        schema = schema.updated({"required": Items(schema.at, [])})
    return schema.updated({"properties": properties.updated(typed)})


def _fillers(schema: Schema) -> Iterator[tuple[str, str]]:
    for name, each in schema.named():
        if "properties" in each.table.entries:
            yield from _fillers(each)
        elif each.table.lacks("description") and not each.is_reference:
            yield each.path, f"Property {name}"


def _publish(param: FunctionParameter, parsed: Parsed, release: Release) -> Published:
    # A Field in Annotated is refused; counting its text keeps that mistake to one code.
    entry = first_filled(parsed.entry(param.name), param.field_text)
    texts = param.default_text, *param.notes[-1:], entry, param.hidden_text
    filler = f"Parameter {param.name}"
    if release < _READS_ANNOTATED:
        published = publish(param, parsed.entry(param.name), reads_fields=False, filler=filler)
    elif release < _READS_FIELD_DEFAULTS:
        published = publish(param, *texts[1:], reads_fields=False, filler=filler)
    else:
        published = publish(param, *texts, filler=filler)
    if release < _READS_FIELD_DEFAULTS and param.default:
        published = published._replace(is_required=False)
    if not param.is_required or published.is_required is False or release < _KEEPS_REQUIRED_NULL:
        published = _without_null(published)
    is_referred_to = published.schema.origin is not None
    if is_referred_to:
        return published
    schema = published.schema.without("additionalProperties")
    values = published.schema.entries.get("additionalProperties")
    if isinstance(values, Table) and any(
        s.table.origin for s in Schema.of(values, param.at).walk()
    ):
        # It drops the type of a dict's values, but not the classes that this referred to.
        schema = schema.updated({"$defs": Table(param.at, {"values": values})})
    return published._replace(schema=schema)


def _without_null(parameter: Published) -> Published:
    """Strands lifts the keys of an optional parameter's type over the parameter's own."""
    outer = parameter.schema
    branches = [each.table for each in Schema.of(outer, outer.at).nested("anyOf")]
    if len(branches) != 2 or not is_null(branches[1]) or outer.origin:
        return parameter
    own = outer.without("anyOf")
    schema = branches[0].updated({**own.entries, **branches[0].entries})
    schema = schema if schema.origin else schema.without("anyOf")  # Even that type's own.
    text = None if schema.origin else schema.entries.get("description")  # That is behind a $ref.
    description = text if isinstance(text, Text) else parameter.description
    return parameter._replace(schema=schema, description=description)


def _read_docstring(docstring: str) -> ParserOutput:
    kept, is_inside_entries = [], False
    for line in docstring.strip().split("\n"):
        if line.strip().lower().startswith((*_OPENS_ENTRIES, *_CLOSES_ENTRIES)):
            is_inside_entries = line.strip().lower().startswith(_OPENS_ENTRIES)
        if not is_inside_entries:
            kept.append(line)
    return ParserOutput("\n".join(kept).strip(), _entries_of(docstring))


def _read_whole(docstring: str) -> ParserOutput:
    return ParserOutput(docstring.strip(), _entries_of(docstring))


def _entries_of(docstring: str) -> dict[str, str]:
    return {name: text for name, _, text in read_any_style(docstring, "")[1]}
