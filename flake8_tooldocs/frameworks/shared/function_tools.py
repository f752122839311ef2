"""Tools whose description or schema comes from a function."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from flake8_tooldocs.docstrings.losses import with_docstring
from flake8_tooldocs.docstrings.parsed import Parsed
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first
from flake8_tooldocs.frameworks.shared.parameters import Published
from flake8_tooldocs.frameworks.shared.registry import FRAMEWORKS, OTHER_SDK
from flake8_tooldocs.frameworks.shared.schema_tools import schema_tool
from flake8_tooldocs.frameworks.shared.signatures import mishandled, untyped_context
from flake8_tooldocs.interpreter.data import data_of
from flake8_tooldocs.model.data import Items, Table, Value
from flake8_tooldocs.model.deviations import Advice, Handling, Impostor, Lost, Mishandled
from flake8_tooldocs.model.text import MaybeText, Text, is_absent
from flake8_tooldocs.model.tool import Place, Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.model.vendors import OPEN, Vendor
from flake8_tooldocs.signatures.bodies import calls
from flake8_tooldocs.signatures.functions import Function
from flake8_tooldocs.signatures.parameters import FunctionParameter
from flake8_tooldocs.signatures.schemas import full_schema, object_schema

_RECEIVERS = ("self", "cls", "this", "me", "")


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
    vendor: Vendor = OPEN,
    doubt: Unknown | None = None,
) -> Tool:
    """Build a tool from its published `parameters`, or from a `schema` that replaces them.

    `doubt` is set if an argument that we cannot read may hide parameters.
    """
    function, injected = declaration.function, declaration.settings.injected
    sdk, is_derived = FRAMEWORKS.get(framework, OTHER_SDK), schema is None
    offered = (p for p in parameters if is_derived and not p.is_omitted)
    parameters = [p for p in offered if p.param.name not in injected]
    if is_derived:
        schema = _derive_schema(declaration, parameters, sdk.reads_field_defaults)
    else:
        parsed = parsed._replace(reads_entries=False, why_unread="a schema is given")
        is_model = bool(getattr(schema, "model", ""))
        advice = advice._replace(parameter=advice.field if is_model else Advice().parameter)
    given = declaration.given_description
    text: Value = given if isinstance(given, Items) else description
    tool = schema_tool(framework, declaration.at, name, text, schema, vendor, injected, advice)
    impostor, unsent = _impostor(function, given)
    plumbing = [p for p in parameters if _is_plumbing(function, p.param)]
    deviations = [_published_plumbing(p.param) for p in plumbing if not p.is_supported]
    if is_derived and not deviations and (needed := function.hidden_by_wrapper):
        deviations.append(Mishandled(needed[0], declaration.at, Handling.HIDDEN_BY_WRAPPER))
    wanted = sdk.context_type
    if context := untyped_context(function, (p.param for p in parameters), wanted):
        plumbing += (p for p in parameters if p.param is context)
        deviations.append(mishandled(context, Handling.PUBLISHES_CONTEXT, wanted))
    for each in (p for p in parameters if not p.param.annotation and p not in plumbing):
        if calls(function, each.param.name):
            plumbing.append(each)
            deviations.append(mishandled(each.param, Handling.PUBLISHES_CALLBACK))
    tool = tool.altered(
        place=Place(is_async=function.is_async),
        impostor=tool.impostor or impostor,
        replaced=[*tool.replaced, *unsent],
        parameter_doubt=function.doubt if is_derived and doubt is None else doubt,
        fillers={p.name: p.filler for p in parameters if p.filler},
        plumbing=frozenset(p.name for p in plumbing),
        mishandled=deviations,
    )
    if isinstance(function.docstring, Text):
        is_open = bool(function.starred("**")) or tool.schema.table.rest is not None
        params = {*function.hidden, *(param.name for param in function.params)}
        if isinstance(given, Text) and not given.is_blank:
            parsed = parsed._replace(overriding_keyword=declaration.description_keyword)
        tool = with_docstring(tool, function.docstring, parsed, params, takes_any_key=is_open)
    return tool.having(*_ignored_annotations(parameters))


def with_other_keys(tool: Tool, function: Function) -> Tool:
    """Allow other keys as pydantic does for a function: only those that `**kwargs` takes."""
    allowed: Value = False
    if keywords := function.starred("**"):
        allowed = full_schema(keywords.annotation.written) if keywords.annotation else True
    if isinstance(allowed, Table) and not allowed.entries:
        allowed = True
    return tool.with_schema(tool.schema.table.updated({"additionalProperties": allowed}))


def _derive_schema(
    declaration: Declaration, parameters: Sequence[Published], reads_field_defaults: bool
) -> Table:
    function, properties = declaration.function, []
    for each in parameters:
        param = each.param
        if each.is_supported and param.stars == "*":
            array = Table(param.at, {"type": Text.placed("array", param.at), "items": each.schema})
            each = each._replace(schema=array)
        is_required = each.is_required
        if is_required is None:
            is_required = param.is_required and (reads_field_defaults or not param.default)
        properties.append((each.name, param.at, _described(each), is_required))
    # A function that takes anything says nothing of the signature that it may be given.
    is_written = function.definition and not any(param.stars for param in function.params)
    return object_schema(declaration.at, properties, None if is_written else function.doubt)


def _described(parameter: Published) -> Table:
    schema, text = parameter.schema, parameter.description
    if text is not None:
        return schema.updated({"description": text})
    # The adapter left out the type's own text, so the SDK does not send it.
    if schema.rest is None:
        return schema.without("description")
    return schema.updated({"description": None})


def _impostor(function: Function, given: Value) -> tuple[Impostor | None, list[Text]]:
    """Return what was written in the description's place, and the texts in it."""
    if found := function.impostor:
        value = data_of(found[1])
        texts = [text for text in getattr(value, "values", [value]) if isinstance(text, Text)]
        return found[0], texts
    if given is None and function.hides_docstring:
        return Impostor.WRAPPER, []
    return Impostor.EMPTY_ARGUMENT if isinstance(given, Text) and given.is_blank else None, []


def _is_plumbing(function: Function, param: FunctionParameter) -> bool:
    # A class may serve only as a namespace, and then its functions take no instance.
    is_receiver = param is function.params[0] and param.name.strip("_") in _RECEIVERS
    return (
        bool(param.stars)
        or is_receiver
        and (function.is_unbound_method or param.name == "self" and not param.annotation)
    )


def _published_plumbing(param: FunctionParameter) -> Mishandled:
    handling = Handling.PUBLISHES_VARIADIC if param.stars else Handling.PUBLISHES_SELF
    return mishandled(param, handling)


def _ignored_annotations(parameters: Sequence[Published]) -> Iterator[Lost]:
    for parameter in parameters:
        param = parameter.param
        if not is_absent(parameter.description):
            continue
        if param.replaced_schema and isinstance(first(param.field_text, param.default_text), Text):
            remedy = 'add a "description" to the schema that it gives'
            yield Lost([parameter.name], param.at, "WithJsonSchema replaces the Field", remedy)
        elif source := _ignored_text(param):
            yield Lost([parameter.name], param.at, f"{source} is ignored")


def _ignored_text(param: FunctionParameter) -> str | None:
    if not is_absent(param.note):
        return "a string in Annotated"
    if isinstance(param.field_text, Text) and not param.field_text.is_blank:
        return "a Field in Annotated"
    if isinstance(param.default_text, Text) and not param.default_text.is_blank:
        return "a Field default"
    return "Annotated inside a union" if param.inner_notes else None
