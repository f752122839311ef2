"""The schema that Semantic Kernel makes of a type."""

from __future__ import annotations

from flake8_tooldocs.frameworks.shared.converters import SCALAR_TYPES, schema, unknown_type
from flake8_tooldocs.frameworks.shared.declaration import first
from flake8_tooldocs.interpreter.values import Class
from flake8_tooldocs.model.data import Items, Table, plain
from flake8_tooldocs.model.text import MaybeText
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.signatures.fields import hidden_field, read_field
from flake8_tooldocs.signatures.models import Model, ModelField, enum_values, read_model
from flake8_tooldocs.signatures.parameters import text_of
from flake8_tooldocs.signatures.schemas import object_schema
from flake8_tooldocs.signatures.typing_objects import Hint, read_hint

_TYPES = {**SCALAR_TYPES, **dict.fromkeys(("list", "set", "tuple", "array"), "array")}
# A class that is written in C has no `__annotations__`, so it is not taken for a model.
_NOT_MODELS = ("builtins.", "datetime.", "decimal.", "collections.deque", "typing")
_LIMITS = "gt ge lt le multiple_of min_length max_length pattern strict".split()


def underlying(hint: Hint) -> Hint | None:
    """Return the type that is converted, or None where the SDK has only a union's names."""
    bare = hint.bare
    if bare.kind != "union" or (hint is not bare and bare.is_typings):
        return bare
    return bare.members[0] if len(bare.members) == 1 else None


def by_names(hint: Hint) -> Table:
    """The names of a union's members are joined with commas, and split at every comma."""
    at, names = hint.written.at, _names(hint).split(",")
    return schema(at, anyOf=[schema(at, type=_TYPES.get(n.strip(), "object")) for n in names])


def _names(hint: Hint) -> str:
    if hint.kind == "literal":
        return ", ".join(str(plain(value)) for value in hint.values.values)
    inner = ", ".join(_names(each) for each in hint.arguments if each.kind != "none")
    if hint.bare.kind in ("list", "dict") and inner:
        is_container = hint.kind != "annotated" or not hint.bare.arguments
        return f"{hint.bare.kind}[{inner}]" if is_container else inner
    return inner or hint.kind


def convert(hint: Hint) -> Table:
    at, kind = hint.written.at, hint.kind
    if hint.cls:
        return _of_class(hint.cls, hint)
    if kind == "unknown":
        return unknown_type(hint)
    if kind == "union":
        return _union(hint)
    if hint.arguments and kind in ("list", "set"):
        return schema(at, type="array", items=convert(hint.arguments[0]))
    if hint.arguments and kind == "tuple":
        return schema(at, type="array", items=list(map(convert, hint.arguments)))
    if hint.arguments and kind == "dict":
        values = convert(hint.arguments[-1])
        is_bare = plain(values) == {"type": "object"}
        return schema(
            at, type="object", additionalProperties=any_model(hint) if is_bare else values
        )
    if kind == "any" or "." in hint.name and not hint.name.startswith(_NOT_MODELS):
        return any_model(hint)
    return schema(at, type="object" if hint.is_typings else _TYPES.get(kind, "object"))


def any_model(hint: Hint) -> Table:
    return schema(hint.written.at, type="object", properties={})


def _union(hint: Hint) -> Table:
    if not hint.is_optional or len(hint.members) > 1:
        return schema(hint.written.at, anyOf=list(map(convert, hint.arguments)))
    member = convert(hint.members[0])
    kind = member.string("type")
    return member.updated(schema(member.at, type=[kind, "null"]).entries) if kind else member


def _of_class(cls: Class, hint: Hint) -> Table:
    if cls.record == "enum":
        return _enum(enum_values(cls))
    if model := read_model(cls):
        return cls.once("kernel", lambda: _of_model(model), lambda: unknown_type(hint))
    return Table(cls.at, {}, rest=hint.written.unknown("a class that is not a model"))


def _enum(values: Items) -> Table:
    one = next(iter(values.values), None)
    kind = one if isinstance(one, Unknown) else _TYPES.get(type(plain(one)).__name__, "string")
    return schema(values.at, type=kind, enum=values)


def _of_model(model: Model) -> Table:
    properties, reads_docstrings = [], model.is_set("use_attribute_docstrings", True)
    for field in model.fields:
        hint = read_hint(field.annotation).without_annotated()
        converted = convert(hint)
        docstring = field.docstring if reads_docstrings else None
        if model.kind == "BaseModel" and (text := first(_field_text(field), docstring)) is not None:
            converted = converted.updated({"description": text})
        properties.append((field.name, field.at, converted, not hint.is_optional))
    return object_schema(model.cls.at, properties, model.doubt, model.cls.name)


def _field_text(field: ModelField) -> MaybeText:
    """The first of pydantic's metadata is taken for the text, whatever it is."""
    hint = read_hint(field.annotation)
    metadata = hint.items if hint.kind == "annotated" else ()
    text: MaybeText = None
    for item in (*filter(None, [field.default]), *metadata):
        given = read_field(item)
        if given and (given.is_constraint or given.arguments.given(*_LIMITS)):
            return item.unknown("a limit, which Semantic Kernel takes for the description")
        if given:
            text = given.description if text is None else text
        elif item is not field.default and (note := text_of(item)) is not None:
            return note
    return hidden_field(metadata, field.default) if text is None else text
