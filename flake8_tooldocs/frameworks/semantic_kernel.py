"""Semantic Kernel, checked against semantic-kernel 1.45.0."""

from __future__ import annotations

import re

from flake8_tooldocs.assembly.advice import ARGS_ENTRY, NOTE, Advice
from flake8_tooldocs.assembly.declaration import Declaration, first_filled
from flake8_tooldocs.assembly.function_tools import function_tool
from flake8_tooldocs.assembly.parameters import Published, publish, refuse
from flake8_tooldocs.assembly.parsed import unparsed
from flake8_tooldocs.assembly.registry import Framework
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.text import Text, is_absent, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.arguments import Argument
from flake8_tooldocs.source.values import evaluate

SEMANTIC_KERNEL = Framework("semantic-kernel")


@SEMANTIC_KERNEL.wraps_function("semantic_kernel.kernel_function", keywords=["func"])
def read(declaration: Declaration) -> Tool:
    declaration = declaration.naming("name", "description")
    function, parsed = declaration.function, unparsed(declaration.function)
    published = [a for a in function.arguments if a.name != "self" and not _is_excluded(a)]
    given = declaration.text("description")
    tool = function_tool(
        declaration,
        SEMANTIC_KERNEL.name,
        Advice(f"{NOTE} or {ARGS_ENTRY}" if is_absent(given) else NOTE),
        name=declaration.name("name"),
        description=first_filled(given, parsed.description),
        parsed=parsed,
        parameters=list(map(_publish, published)),
    )
    remedy = 'annotate it with {"include_in_function_choices": False}'
    for argument in published:
        if argument.is_a("Kernel"):
            message = f"a Kernel parameter makes the definition invalid JSON; {remedy}"
            tool.refusals = [*tool.refusals, refuse(argument, message)]
    if not re.fullmatch(r"[\w-]+", whole(tool.name) or "unknown", re.ASCII):
        message = "Semantic Kernel refuses this name; use letters, digits and underscores"
        tool.refusals = [*tool.refusals, refuse(declaration, message, "TD501")]
    return tool


def _options(argument: Argument) -> list[Table]:
    return [value for value in map(evaluate, argument.metadata) if isinstance(value, Table)]


def _is_excluded(argument: Argument) -> bool:
    return any(each.get("include_in_function_choices") is False for each in _options(argument))


def _publish(argument: Argument) -> Published:
    described = (each.get("description") for each in _options(argument))
    options = [text for text in described if isinstance(text, (Text, Unknown))]
    doubt = argument.type_schema.rest
    texts = *argument.notes[-1:], *options, argument.hidden_text, doubt
    return publish(argument, *texts, reads_fields=False)
