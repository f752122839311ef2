"""Tools whose description or schema comes from a function."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence

from flake8_tooldocs.assembly.advice import Advice
from flake8_tooldocs.assembly.declaration import Declaration
from flake8_tooldocs.assembly.docstring_fate import record_fate
from flake8_tooldocs.assembly.parameters import Published
from flake8_tooldocs.assembly.parsed import Parsed
from flake8_tooldocs.assembly.schema_tools import schema_tool
from flake8_tooldocs.model.data import Items, Table, Value
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import MaybeText, Text, is_absent
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.arguments import Argument
from flake8_tooldocs.source.functions import Function
from flake8_tooldocs.source.schemas import object_schema
from flake8_tooldocs.source.values import evaluate


def function_tool(
    declaration: Declaration,
    framework: str,
    advice: Advice,
    *,
    name: Text | Unknown,
    description: MaybeText,
    parsed: Parsed,
    parameters: Sequence[Published] = (),
    schema: Value = None,
) -> Tool:
    """Build a tool from its published `parameters`, or from a `schema` that replaces them."""
    function, injected = declaration.function, declaration.settings.injected
    is_derived = schema is None
    parameters = [p for p in parameters if is_derived and p.argument.name not in injected]
    if is_derived:
        schema = _derive_schema(declaration, parameters)
    else:
        parsed = parsed._replace(reads_entries=False, why_unread="a schema is given")
    given = declaration.arguments.value("description", "description_override", "desc")
    text: Value = given if isinstance(given, Items) else description
    tool = schema_tool(framework, declaration.at, name, text, schema, injected=injected)
    tool.place = tool.place._replace(is_async=isinstance(function.node, ast.AsyncFunctionDef))
    tool.how_to_keep_prose = advice.prose
    if not isinstance(given, Items):
        _explain_absence(tool, function, advice, given)
    if is_derived:
        tool.how_to_describe_parameter = advice.parameter
        tool.parameter_doubt = function.doubt
        tool.fillers = {p.name: p.filler for p in parameters if p.filler}
        tool.mispublished = list(_mispublished(function, parameters))
        tool.accounted_for |= {p.name for p in parameters if _is_plumbing(function, p.argument)}
    elif tool.schema.table.model:
        tool.how_to_describe_parameter = tool.how_to_describe_field
    if isinstance(function.docstring, Unknown) and tool.description is function.docstring:
        tool.accounted_for |= {p.name for p in parameters}  # It may hold their entries.
    if isinstance(function.docstring, Text):
        record_fate(tool, function, function.docstring, parsed)
    tool.undelivered = [*tool.undelivered, *_ignored_annotations(tool, parameters)]
    return tool


def _derive_schema(declaration: Declaration, parameters: Sequence[Published]) -> Table:
    function = declaration.function
    properties = [
        (p.name, p.argument.at, _described(p), p.argument.is_required) for p in parameters
    ]
    return object_schema(declaration.at, properties, None if function.node else function.doubt)


def _described(parameter: Published) -> Table:
    schema, text = parameter.schema, parameter.description
    if text is not None:
        return schema.updated({"description": text})
    # The adapter left out the type's own text, so the SDK does not send it.
    entries = {key: value for key, value in schema.entries.items() if key != "description"}
    if isinstance(branches := entries.get("anyOf"), Items):
        plain = [
            _described(parameter._replace(schema=b))
            for b in branches.values
            if isinstance(b, Table)
        ]
        entries["anyOf"] = Items(branches.at, plain)
    if schema.rest is not None:
        entries["description"] = None
    return Table(schema.at, entries, schema.key_positions, schema.rest, schema.model)


def _explain_absence(tool: Tool, function: Function, advice: Advice, given: Value) -> None:
    tool.how_to_describe = advice.description
    if impostor := function.would_be_docstring:
        kind = {ast.JoinedStr: "an f-string", ast.Tuple: "a tuple"}.get(type(impostor.node))
        tool.how_to_describe = f"{kind or 'an expression'} is not a docstring; use a plain string"
        value = evaluate(impostor)
        texts = [t for t in getattr(value, "values", [value]) if isinstance(t, Text)]
        tool.replaced = [*tool.replaced, *texts]
    elif isinstance(given, Text) and given.is_blank:
        tool.how_to_describe = "the description that is passed is empty; fill it in"
    elif isinstance(function.docstring, Text) and advice.description == Advice("").description:
        tool.how_to_describe = "start its docstring with a summary"


def _is_plumbing(function: Function, argument: Argument) -> bool:
    return bool(argument.stars) or (
        function.is_unbound_method and argument is function.arguments[0]
    )


def _mispublished(function: Function, parameters: Sequence[Published]) -> Iterator[Problem]:
    unsupported = (parameter.argument for parameter in parameters if not parameter.is_supported)
    for argument in (argument for argument in unsupported if _is_plumbing(function, argument)):
        remedy = "list the parameters by name" if argument.stars else "register the bound method"
        message = f"'{argument.stars}{argument.name}' is published as an argument; {remedy}"
        yield Problem(argument.at, message)


def _ignored_annotations(tool: Tool, parameters: Sequence[Published]) -> Iterator[Problem]:
    explained = tool.accounted_for | tool.prose_entries.keys()
    for parameter in parameters:
        if is_absent(parameter.description) and parameter.name not in explained:
            if source := _ignored_text(parameter.argument):
                tool.accounted_for |= {parameter.name}
                message = f"the text for {parameter.name!r} is lost because {source} is ignored; "
                yield Problem(parameter.argument.at, message + tool.how_to_describe_parameter)


def _ignored_text(argument: Argument) -> str | None:
    if not is_absent(argument.note):
        return "a string in Annotated"
    if isinstance(argument.field_text, Text) and not argument.field_text.is_blank:
        return "a Field in Annotated"
    if isinstance(argument.default_text, Text) and not argument.default_text.is_blank:
        return "a Field default"
    return "Annotated inside a union" if argument.inner_notes else None
