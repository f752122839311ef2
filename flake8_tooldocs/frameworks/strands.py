"""Strands Agents, checked against strands-agents 1.70.0."""

from __future__ import annotations

from flake8_tooldocs.docstrings.parsed import Parsed
from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY, NOTE
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first, first_filled
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.parameters import Published, publish, typed_by_default
from flake8_tooldocs.frameworks.shared.parsing import ParserOutput, parse, read_any_style
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.schema_tools import read_schema
from flake8_tooldocs.frameworks.shared.signatures import refuse_private, swallowed
from flake8_tooldocs.model.data import Table, Value
from flake8_tooldocs.model.mishaps import Advice, Refusal
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import MaybeText, Text
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.formals import Formal

STRANDS = Framework("strands", "Strands", imports=["strands"])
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
        parameters=[_publish(formal.without_markers(), parsed) for formal in published],
        schema=schema.entries.get("json", schema) if isinstance(schema, Table) else schema,
    )
    tool = tool.with_schema(_normalised(tool.schema.table))
    refusals = list(refuse_private(published))
    for formal in function.named:
        if formal in published and any(not field.is_constraint for field in formal.fields):
            refusals.append(Refusal(formal.at, "a Field in Annotated", NOTE))
        if formal.is_a("ToolContext") and formal.name != context_name:
            if not isinstance(context, Unknown):
                remedy = f"pass context={formal.name!r}"
                refusals.append(Refusal(formal.at, "a ToolContext here", remedy))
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
    return schema.updated({"properties": properties.updated(typed)})


def _publish(formal: Formal, parsed: Parsed) -> Published:
    # A Field in Annotated is refused; counting its text keeps that mistake to one code.
    entry = first_filled(parsed.entry(formal.name), formal.field_text)
    texts = (
        _inside_optional(formal),
        formal.default_text,
        *formal.notes[-1:],
        entry,
        formal.hidden_text,
    )
    return publish(formal, *texts, filler=f"Parameter {formal.name}")


def _inside_optional(formal: Formal) -> MaybeText:
    """Strands lifts the keys of an optional parameter's type over the parameter's own."""
    branches = list(Schema.of(formal.type_schema, formal.at).nested("anyOf"))
    if len(branches) != 2 or formal.is_required:
        return None
    if first(formal.class_text, formal.alias_text) is not None:  # These are behind a $ref.
        return None
    texts = (branch.table.entries.get("description") for branch in branches)
    return next((text for text in texts if isinstance(text, Text)), None)


def _read_docstring(docstring: str) -> ParserOutput:
    kept, is_inside_entries = [], False
    for line in docstring.strip().split("\n"):
        if line.strip().lower().startswith((*_OPENS_ENTRIES, *_CLOSES_ENTRIES)):
            is_inside_entries = line.strip().lower().startswith(_OPENS_ENTRIES)
        if not is_inside_entries:
            kept.append(line)
    entries = {name: text for name, _, text in read_any_style(docstring, "")[1]}
    return ParserOutput("\n".join(kept).strip(), entries)
