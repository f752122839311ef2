"""The `Schema` objects that Google's Gen AI SDK makes of parameters, without `use_json_schema`."""

from __future__ import annotations

from collections.abc import Sequence

from flake8_tooldocs.frameworks.shared.converters import SCALAR_TYPES, publish_as, schema
from flake8_tooldocs.frameworks.shared.parameters import Published, as_type_adapter_does, publish
from flake8_tooldocs.frameworks.shared.rewriting import inlined, rewritten
from flake8_tooldocs.interpreter.data import data_of
from flake8_tooldocs.model.data import Items, Origin, Table, Value, is_known, plain
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.signatures.fields import is_null
from flake8_tooldocs.signatures.models import Model, read_model
from flake8_tooldocs.signatures.parameters import FunctionParameter
from flake8_tooldocs.signatures.schemas import object_schema
from flake8_tooldocs.signatures.typing_objects import Hint, read_hint

_TYPES = {**SCALAR_TYPES, "list": "array", "dict": "object"}
_KEPT = frozenset(
    "type format description default enum items properties required anyOf nullable pattern "
    "minimum maximum minLength maxLength minItems maxItems minProperties maxProperties".split()
)


def schema_objects(params: Sequence[FunctionParameter]) -> list[Published]:
    """The SDK's own conversion sends no text. If it fails for one, pydantic converts them all."""
    published = [_by_the_sdk(param) for param in params]
    if None in published:
        published = list(map(_by_pydantic, params))
    return [_with_required(each) for each in published if each]


def _hint(param: FunctionParameter) -> Hint | None:
    return param.hint and (param.hint.without_annotated() if param.is_postponed else param.hint)


def _by_the_sdk(param: FunctionParameter) -> Published | None:
    hint = _hint(param)
    converted = hint and _convert(hint)
    if not (hint and converted):
        return None
    if param.default_field or param.default and not _fits(data_of(param.default), hint):
        return None
    return publish_as(param, converted, converted.rest)


def _fits(default: Value, hint: Hint) -> bool:
    if isinstance(default, Unknown) or hint.cls or hint.kind == "unknown":
        return True
    if hint.kind == "union":
        return default is None or any(_fits(default, each) for each in hint.members)
    if hint.kind == "literal":
        return plain(default) in map(plain, hint.values.values)
    return hint.kind in (each.__name__ for each in type(plain(default)).__mro__)


def _convert(hint: Hint) -> Table | None:
    at = hint.written.at
    if hint.kind == "unknown":
        return Table(at, {}, rest=hint.doubt)
    if hint.kind == "union":
        return _union(hint)
    if hint.kind == "literal":
        is_text = all(isinstance(value, (Text, Unknown)) for value in hint.values.values)
        return schema(at, type="string", enum=hint.values) if is_text else None
    if hint.kind == "list" and hint.arguments:
        return (items := _convert(hint.arguments[0])) and schema(at, type="array", items=items)
    if hint.cls and (model := read_model(hint.cls)) and model.kind == "BaseModel":
        return hint.cls.once("gemini", lambda: _of_model(model), lambda: None)
    is_plain = hint.kind in _TYPES and (hint.arguments or not hint.is_typings)
    return schema(at, type=_TYPES[hint.kind]) if is_plain else None


def _union(hint: Hint) -> Table | None:
    is_simple = all(each.kind in _TYPES and not each.arguments for each in hint.members)
    converted = [_convert(each) for each in hint.members]
    if None in converted or not (hint.is_typings or is_simple):
        return None
    first, *others = {repr(plain(each)): each for each in converted if each}.values()
    at, nullable = hint.written.at, hint.is_optional or None
    if others:
        return schema(at, type="object", anyOf=[first, *others], nullable=nullable)
    # Nothing else of a lone member is kept: no choices, and no fields.
    items = first.entries.get("items") if hint.is_optional else None
    return schema(at, type=first.get("type"), items=items, nullable=nullable)


def _of_model(model: Model) -> Table | None:
    properties = []
    for field in model.fields:
        if not (converted := _convert(read_hint(field.annotation).bare)):
            return None
        properties.append((field.name, field.at, converted, converted.lacks("nullable")))
    return object_schema(model.cls.at, properties, model.doubt, model.cls.name)


def _by_pydantic(param: FunctionParameter) -> Published:
    if param.is_postponed:
        param = param.without_annotated()
    typed = inlined(as_type_adapter_does(param)._replace(name=param.name))
    text = typed.description
    whole = typed.schema if text is None else typed.schema.updated({"description": text})
    converted = rewritten(whole, _as_schema_object)
    if _is_kept_apart(param, Schema.of(whole, param.at)):
        return publish(param, Unknown("without use_json_schema, the SDK may leave out this type"))
    return publish_as(param, converted, Schema.of(converted, param.at).description())


def _is_kept_apart(param: FunctionParameter, whole: Schema) -> bool:
    """A tuple, or a class beside a plain type, is sent only if no other parameter is."""
    if any("prefixItems" in each.table.entries for each in whole.forms()):
        return True
    arguments = param.hint.arguments if param.hint else ()
    has_plain_type = any(each.kind in _TYPES and not each.arguments for each in arguments)
    return has_plain_type and any(
        each.table.origin and each.table.origin.name for each in whole.walk()
    )


def _as_schema_object(table: Table) -> Table:
    from_class = table.origin.entries if table.origin and table.origin.name else table.entries
    entries = {key: each for key, each in from_class.items() if key in _KEPT and _is_set(each)}
    branches = entries.get("anyOf")
    if isinstance(branches, Items):
        others = [each for each in branches.values if not is_null(each)]
        if len(branches.values) == 2 and len(others) == 1 and isinstance(others[0], Table):
            default = {"default": entries["default"]} if "default" in entries else {}
            return _as_schema_object(others[0]).updated({"nullable": True, **default})
    if is_null(table):
        entries = {"nullable": True}
    return Table(table.at, entries, table.key_positions, table.rest, table.model, Origin())


def _is_set(value: Value) -> bool:
    return not is_known(value) or plain(value) not in (None, {})


def _with_required(parameter: Published) -> Published:
    table = parameter.schema
    if table.entries.get("default", ...) is None:
        table = table.without("default")
    is_required = "nullable" not in table.entries and "default" not in table.entries
    return parameter._replace(schema=table, is_required=is_required)
