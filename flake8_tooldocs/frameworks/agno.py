"""Agno, checked against agno 3.1.10."""

from __future__ import annotations

from flake8_tooldocs.assembly.advice import ARGS_ENTRY, Advice
from flake8_tooldocs.assembly.declaration import Declaration, first_filled
from flake8_tooldocs.assembly.function_tools import function_tool
from flake8_tooldocs.assembly.parameters import (
    Published,
    publish,
    refuse_required_after_optional,
    swallowed,
)
from flake8_tooldocs.assembly.parsed import Parsed, Reading, parse, read_any_style
from flake8_tooldocs.assembly.registry import Framework
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.source.arguments import Argument
from flake8_tooldocs.source.models import read_model

AGNO = Framework("agno", imports=["agno"])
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
        argument
        for argument in function.arguments
        if argument.name not in hidden and not argument.is_a(*_INJECTED_TYPES)
    ]
    tool = function_tool(
        declaration,
        AGNO.name,
        Advice(ARGS_ENTRY),
        name=declaration.name("name"),
        description=first_filled(declaration.text("description"), parsed.description),
        parsed=parsed,
        parameters=[_publish(argument, parsed) for argument in published],
    )
    tool.mispublished = [*tool.mispublished, *swallowed(function.named, _RESERVED, "Agno")]
    if declaration.symbol in ("agno.Agent", "agno.Team"):  # It logs this and leaves the tool out.
        tool.refusals = list(refuse_required_after_optional(function.named))
    return tool


def _publish(argument: Argument, parsed: Parsed) -> Published:
    cls = argument.annotation and argument.annotation.cls
    model = read_model(cls) if cls else None
    own = argument.class_text if model and model.kind == "BaseModel" else argument.type_schema.rest
    return publish(argument, first_filled(parsed.entry(argument), own), reads_fields=False)


def _read_docstring(docstring: str) -> Reading:
    description, entries = read_any_style(docstring, "\n")
    texts = {name: f"({kind}) {text}" if kind and text else text for name, kind, text in entries}
    return Reading(description, texts)
