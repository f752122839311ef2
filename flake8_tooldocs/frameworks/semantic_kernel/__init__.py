"""Semantic Kernel, checked against semantic-kernel 1.45.0."""

from __future__ import annotations

import re
from collections.abc import Sequence

from flake8_tooldocs.frameworks.semantic_kernel.conversion import by_names, convert, underlying
from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY, NOTE, USE_A_MODEL
from flake8_tooldocs.frameworks.shared.converters import publish_as, schema
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first_filled
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.lost_fields import with_lost_fields
from flake8_tooldocs.frameworks.shared.parameters import Published
from flake8_tooldocs.frameworks.shared.parsing import unparsed
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.interpreter.data import data_of
from flake8_tooldocs.model.data import Table, is_known, plain
from flake8_tooldocs.model.deviations import Advice, Ground, Refusal
from flake8_tooldocs.model.text import Text, is_absent, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.signatures.parameters import FunctionParameter

SEMANTIC_KERNEL = Framework(
    "semantic-kernel",
    "Semantic Kernel",
    imports=["semantic_kernel"],
    sends_defaults=False,
    reads_field_defaults=False,
)


@SEMANTIC_KERNEL.wraps_function("semantic_kernel.kernel_function", keywords=["func"])
def read(declaration: Declaration) -> Tool:
    declaration = declaration.naming("name", "description")
    function, parsed = declaration.function, unparsed(declaration.function)
    published = [a for a in function.params if a.name != "self" and not _is_excluded(a)]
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
    tool = with_lost_fields(_stating_defaults(tool, published), published, USE_A_MODEL)
    remedy = 'annotate it with {"include_in_function_choices": False}'
    kernels = (param for param in published if param.is_a("Kernel"))
    tool = tool.having(*(Refusal(each.at, "to write a Kernel as JSON", remedy) for each in kernels))
    if re.fullmatch(r"[\w-]+", whole(tool.name) or "unknown", re.ASCII):
        return tool
    remedy = "use letters, digits and underscores"
    return tool.having(Refusal(tool.at, "this name", remedy, Ground.NAME))


def _options(param: FunctionParameter) -> list[Table]:
    return [value for value in map(data_of, param.metadata) if isinstance(value, Table)]


def _is_excluded(param: FunctionParameter) -> bool:
    return any(each.get("include_in_function_choices") is False for each in _options(param))


def _publish(param: FunctionParameter) -> Published:
    described = (each.get("description") for each in _options(param))
    options = [text for text in described if isinstance(text, (Text, Unknown))]
    texts = *param.notes[-1:], *options, param.hidden_text
    has_default = param.default is not None and data_of(param.default) is not None
    if not (hint := param.hint):
        published = publish_as(param, schema(param.at, type="object", properties={}), *texts)
    elif unwrapped := underlying(hint):
        converted = convert(unwrapped)
        published = publish_as(param, converted, *texts, converted.rest)
    else:
        published = publish_as(param, by_names(hint), *texts)
    return published._replace(is_required=not (has_default or hint and hint.bare.is_optional))


def _stating_defaults(tool: Tool, params: Sequence[FunctionParameter]) -> Tool:
    """A union's default follows its text. That is the SDK's prose, so `written` lacks it."""
    unions = {each.name for each in params if each.hint and not underlying(each.hint)}
    stated, fillers = {}, {}
    for parameter in (each for each in tool.parameters if each.name in unions):
        table = parameter.schema.table
        text, default = table.get("description"), table.get("default")
        if default is None or not is_known(default) or not str(plain(default)).strip():
            continue
        suffix = f"(default value: {plain(default)})"
        if isinstance(text, Text) and not text.is_blank:
            longer = text.derive(f"{text.value} {suffix}")
            stated[parameter.name] = table.updated({"description": longer})
        else:
            fillers[parameter.name] = suffix
    root = tool.schema.table
    if isinstance(properties := root.get("properties"), Table):
        tool = tool.with_schema(root.updated({"properties": properties.updated(stated)}))
    return tool.altered(fillers=fillers)
