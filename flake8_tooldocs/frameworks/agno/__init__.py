"""Agno, checked against agno 3.1.10."""

from __future__ import annotations


from flake8_tooldocs.docstrings.libraries import parse_any_style
from flake8_tooldocs.docstrings.parsed import Parsed
from flake8_tooldocs.frameworks.agno.conversion import parameter_schema
from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY, USE_A_MODEL
from flake8_tooldocs.frameworks.shared.converters import publish_as
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first_filled
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.lost_fields import with_lost_fields
from flake8_tooldocs.frameworks.shared.parameters import Published
from flake8_tooldocs.frameworks.shared.parsing import ParserOutput, parse, read_any_style
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.signatures import refuse_required_after_optional, swallowed
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.deviations import Advice
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import is_absent, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.signatures.parameters import FunctionParameter

AGNO = Framework("agno", "Agno", imports=["agno"], sends_defaults=False, reads_field_defaults=False)
_RESERVED = ("agent", "team", "run_context", "images", "videos", "audios", "files")
_INJECTED_TYPES = ("Agent", "Team", "RunContext", "FunctionCall", "Image", "Video", "Audio", "File")


@AGNO.wraps_function("agno.tool", "agno.Toolkit().register", keywords=["function"])
@AGNO.lists_functions("agno.Agent", "agno.Team", "agno.Toolkit")
def read(declaration: Declaration) -> Tool:
    declaration = declaration.naming("name")
    function, parsed = declaration.function, parse(declaration.function, _read_docstring)
    asked = declaration.arguments.value("user_input_fields")
    hidden = {
        "self",
        "fc",
        *_RESERVED,
        *(getattr(n, "value", n) for n in getattr(asked, "values", ())),
    }
    published = [
        param
        for param in function.params
        if param.name not in hidden and not param.is_a(*_INJECTED_TYPES)
    ]
    tool = function_tool(
        declaration,
        AGNO.name,
        Advice(ARGS_ENTRY),
        name=declaration.name("name"),
        description=first_filled(declaration.text("description"), parsed.description),
        parsed=parsed,
        parameters=[_publish(param, parsed) for param in published],
    )
    is_plain = declaration.symbol in ("agno.Agent", "agno.Team")
    if any(map(is_absent, parsed.entries.values())):
        tool = tool.altered(fillers=_bare_types(whole(function.docstring) or "", is_plain))
    if is_plain:  # It logs this and leaves the tool out.
        tool = tool.having(*refuse_required_after_optional(function.named))
    elif published and declaration.symbol == "agno.tool":
        tool = tool.with_schema(tool.schema.table.updated({"additionalProperties": False}))
    tool = with_lost_fields(tool, published, USE_A_MODEL)
    return tool.having(*swallowed(function.named, _RESERVED))


def _publish(param: FunctionParameter, parsed: Parsed) -> Published:
    converted = parameter_schema(param.hint) if param.hint else Table(param.at, {})
    entry, own = parsed.entry(param.name), Schema.of(converted, param.at).description()
    return publish_as(param, converted, own if is_absent(entry) else entry)


def _bare_types(docstring: str, prints_none: bool) -> dict[str, str]:
    """An entry with a type and no text is sent as that type."""
    return {
        each.arg_name: f"({each.type_name}) {each.description if prints_none else ''}"
        for each in parse_any_style(docstring).params
        if each.type_name and not each.description
    }


def _read_docstring(docstring: str) -> ParserOutput:
    description, entries = read_any_style(docstring, "\n")
    texts = {name: f"({kind}) {text}" if kind and text else text for name, kind, text in entries}
    return ParserOutput(description, texts)
