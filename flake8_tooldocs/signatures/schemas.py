"""The JSON Schema that pydantic derives from a type. Models are inlined."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from functools import partial

from flake8_tooldocs.interpreter.data import data_of, thawed
from flake8_tooldocs.interpreter.frames import Call, NotKnown, method
from flake8_tooldocs.interpreter.values import Class, Given, Instance, Object, Placed
from flake8_tooldocs.model.data import Items, Origin, Table, Value, from_plain, is_known, plain
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import MaybeText, Text, whole
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.signatures.annotations import Annotation, read_annotation
from flake8_tooldocs.signatures.arguments import Arguments
from flake8_tooldocs.signatures.fields import (
    Field,
    hidden_field,
    is_null,
    is_transparent_package,
    read_field,
)
from flake8_tooldocs.signatures.library_types import ARRAYS, OBJECTS, SCALARS, SETS, UNTYPED
from flake8_tooldocs.signatures.markers import is_omitted, replacement
from flake8_tooldocs.signatures.models import (
    Model,
    ModelField,
    dataclass_field,
    enum_values,
    own_docstring,
    read_model,
)

_SchemaOf = Callable[[Given], Table]
_LIKELY_KEPT = ("type", "description", "default")
_TYPE_OF = {Text: "string", bool: "boolean", int: "integer", float: "number"}


def type_schema(annotation: Annotation, attribute_docs: bool = False) -> Table:
    """Return the schema of a type, without what its outer `Annotated` items add.

    `attribute_docs` says that a string below a dataclass's or TypedDict's field describes it.
    """
    schema = _annotated(_bare_schema(annotation, attribute_docs), annotation.aliased_metadata)
    if annotation.alias and not schema.origin:
        return schema.derived_from(annotation.alias, is_alias=True)
    return schema


def _annotated(schema: Table, metadata: Sequence[Given]) -> Table:
    """Apply the items of an `Annotated` that is not a field's own."""
    if (replaced := replacement(metadata)) is not None:
        return replaced
    for field in filter(None, map(read_field, metadata)):
        schema = _with_description(field.constrain(schema), field.description)
    if "description" in schema.entries:
        return schema
    return _with_description(schema, hidden_field(metadata, None))


def _bare_schema(annotation: Annotation, attribute_docs: bool) -> Table:
    written = annotation.written
    if annotation.cls:
        return class_schema(annotation.cls, attribute_docs)
    if annotation.head is None and not annotation.symbol:
        return _schema(written.at, type="null")
    if not is_transparent_package(annotation.symbol):
        head = annotation.head
        why = head if isinstance(head, Unknown) else written.unknown("a type from elsewhere")
        return Table(written.at, {}, rest=why)
    return written.once(
        ("schema", attribute_docs),
        lambda: library_schema(annotation, partial(full_schema, attribute_docs=attribute_docs)),
        lambda: recursion(written),
    )


def _cleaned_docstring(cls: Class) -> Text | None:
    docstring = own_docstring(cls)
    return docstring and docstring.derive(inspect.cleandoc(docstring.value))


def class_schema(cls: Class, attribute_docs: bool = False, *, by_alias: bool = True) -> Table:
    def derive() -> Table:
        name = cls.name
        if cls.record == "enum":
            choices = _choices(enum_values(cls))
            return _with_description(choices, _cleaned_docstring(cls)).derived_from(name)
        if model := read_model(cls):
            return _model_schema(model, attribute_docs, by_alias).derived_from(name)
        return _unresolved(cls)

    return cls.once(("schema", attribute_docs, by_alias), derive, lambda: recursion(cls))


def full_schema(written: Given, attribute_docs: bool = False) -> Table:
    """Return the schema of a type together with the Fields that annotate it."""
    annotation = read_annotation(written)
    return _annotated(type_schema(annotation, attribute_docs), annotation.metadata)


def stripped_schema(written: Given) -> Table:
    """Return the schema of a type that has been through `get_type_hints`, and lost Annotated."""
    annotation = read_annotation(written)._replace(metadata=(), constraining_call=None)
    if annotation.alias or annotation.cls or not annotation.arguments:
        return type_schema(annotation)
    if not is_transparent_package(annotation.symbol):
        return type_schema(annotation)
    derive = partial(library_schema, annotation, stripped_schema)
    return written.once("stripped schema", derive, lambda: recursion(written))


def object_schema(
    at: Position,
    properties: Sequence[tuple[str, Position, Table, bool]],
    doubt: Unknown | None = None,
    model: str = "",
) -> Table:
    """Build an object from each property's name, position, schema and whether it is required."""
    positions = {name: where for name, where, _, _ in properties}
    table = Table(at, {name: schema for name, _, schema, _ in properties}, positions, doubt)
    required = [Text.placed(name, where) for name, where, _, needed in properties if needed]
    kind = Text.placed("object", at)
    entries: dict[str, Value] = {"type": kind, "properties": table, "required": Items(at, required)}
    return Table(at, entries, rest=doubt, model=model, origin=Origin())


def fields_in(annotation: Annotation) -> list[Field]:
    return [field for item in annotation.metadata if (field := read_field(item))]


def _schema(at: Position, **keywords: object) -> Table:
    return Table(at, {key: from_plain(value, at) for key, value in keywords.items()})


def _unresolved(written: Placed) -> Table:
    """Return the schema of a type that has no description, and of which we know no more."""
    return Table(written.at, {"type": written.unknown("a type whose schema we do not know")})


def recursion(place: Placed) -> Table:
    name = getattr(place, "name", "itself")
    return Table(place.at, {"$ref": Text.placed(f"#/$defs/{name}", place.at)}, model=name)


def _with_description(schema: Table, text: MaybeText) -> Table:
    return schema if text is None else schema.updated({"description": text})


def _choices(values: Items) -> Table:
    kinds = {_TYPE_OF.get(type(value)) for value in values.values}
    kind = {"type": kinds.pop()} if len(kinds) == 1 and None not in kinds else {}
    return _schema(values.at, **kind).updated({"enum": values})


def library_schema(annotation: Annotation, schema_of: _SchemaOf) -> Table:
    at, name = annotation.written.at, annotation.symbol.partition(".")[2].lower()
    if name == "literal":
        return _literal(Items(at, list(map(data_of, annotation.arguments))))
    if annotation.is_union:
        return _union(annotation, schema_of)
    if name in SCALARS:
        schema = _schema(at, **SCALARS[name])
    elif name in ARRAYS or name in OBJECTS:
        schema = _container(name, annotation, schema_of)
    else:
        # An item of Annotated that we cannot read may give `Any` a schema.
        items = (*annotation.aliased_metadata, *annotation.metadata)
        is_plain = all(read_field(item) or isinstance(data_of(item), Text) for item in items)
        return Table(at, {}) if name in UNTYPED and is_plain else _unresolved(annotation.written)
    if call := annotation.constraining_call:
        return Field(call, Arguments.of(call), is_constraint=True).constrain(schema)
    return schema


def _literal(values: Items) -> Table:
    schema = _choices(values)
    if len(values.values) != 1 or not isinstance(values.values[0], (Text, int)):
        return schema
    return Table(values.at, {"type": schema.get("type"), "const": values.values[0]})


def _union(annotation: Annotation, schema_of: _SchemaOf) -> Table:
    at, branches = annotation.written.at, list[Value]()
    for part in annotation.arguments:
        if schema_of is stripped_schema or not is_omitted(read_annotation(part)):
            branch = schema_of(part)
            inner = branch.get("anyOf") if len(branch.entries) == 1 else None
            branches += inner.values if isinstance(inner, Items) else [branch]
    others = [each for each in branches if not is_null(each)]
    is_optional = annotation.symbol == "typing.Optional" or len(others) < len(branches)
    others = list({_likeness(each): each for each in others}.values())
    return Table(at, {"anyOf": Items(at, others + [_schema(at, type="null")] * is_optional)})


def _likeness(branch: Value) -> object:
    """Return a key that equal branches share, as `int | str | int` has two."""
    if not isinstance(branch, Table) or branch.origin:
        return branch
    is_flat = all(isinstance(each, (Text, int, float)) for each in branch.entries.values())
    return repr(plain(branch)) if is_flat and is_known(branch) else branch


def _container(name: str, annotation: Annotation, schema_of: _SchemaOf) -> Table:
    at = annotation.written.at
    written = [part for part in annotation.arguments if part.value is not ...]
    inner = list(map(schema_of, written))
    if name in OBJECTS:
        values = inner[-1] if inner and inner[-1].entries else True
        return _schema(at, type="object").updated({"additionalProperties": values})
    if name == "tuple" and inner and len(inner) == len(annotation.arguments):
        schema = _schema(at, type="array", minItems=len(inner), maxItems=len(inner))
        return schema.updated({"prefixItems": Items(at, inner)})
    unique = {"uniqueItems": True} if name in SETS else {}
    items = inner[0] if inner else Table(at, {})
    return _schema(at, type="array", **unique).updated({"items": items})


def _field_schema(
    written: Given, default: Given | None, docstring: Text | None, attribute_docs: bool
) -> Table:
    annotation = read_annotation(written)
    replaced = replacement(annotation.metadata)
    schema = replaced or type_schema(annotation, attribute_docs)
    fields = [*fields_in(annotation), *filter(None, [read_field(default) if default else None])]
    description: MaybeText = docstring
    for field in fields:
        schema = field.with_default(schema) if replaced else field.constrain(schema)
        description = description if field.description is None else field.description
    if declared := dataclass_field(default):
        default = declared.keywords.get("default")
    if default and not read_field(default):
        schema = schema.updated({"default": data_of(default)}, default.at)
    if description is None and "description" not in schema.entries:
        description = hidden_field(annotation.metadata, default)
    return _with_description(schema, description)


def _model_schema(model: Model, attribute_docs: bool, by_alias: bool) -> Table:
    reads_docstrings = model.is_set("use_attribute_docstrings", True) or (
        attribute_docs and model.kind != "BaseModel"
    )
    properties, is_custom = [], model.is_custom
    for field in model.fields:
        if is_omitted(read_annotation(field.annotation)):
            continue
        docstring = field.docstring if reads_docstrings else _dataclass_description(field)
        schema = _field_schema(field.annotation, field.default, docstring, reads_docstrings)
        if is_custom:  # It may describe or rewrite any field.
            kept = {key: value for key, value in schema.entries.items() if key in _LIKELY_KEPT}
            schema = Table(schema.at, kept, schema.key_positions, model.doubt)
        name = _published_name(field) if by_alias else field.name
        properties.append((name, field.at, schema, is_required_field(field, model)))
    name = model.cls.name
    schema = object_schema(model.cls.at, properties, model.doubt, name)
    if model.is_set("extra", "forbid"):
        schema = schema.updated({"additionalProperties": False})
    docstring = _cleaned_docstring(model.cls)
    if docstring and model.kind == "dataclass":
        doubt = Unknown("pydantic 2.12 does not send a dataclass's docstring, and 2.14 does")
        docstring = Text(docstring.value, docstring.position, doubt, docstring.root)
    return _with_description(schema, docstring)


def _dataclass_description(field: ModelField) -> Text | None:
    arguments = dataclass_field(field.default)
    metadata = arguments.value("metadata") if arguments else None
    text = metadata.get("description") if isinstance(metadata, Table) else None
    return text if isinstance(text, Text) else None


def fields_of_model_field(field: ModelField) -> list[Field]:
    default = read_field(field.default) if field.default else None
    return [*fields_in(read_annotation(field.annotation)), *filter(None, [default])]


def _published_name(field: ModelField) -> str:
    aliases = [
        each.arguments.value("validation_alias", "alias") for each in fields_of_model_field(field)
    ]
    return next((alias.value for alias in aliases if isinstance(alias, Text)), field.name)


def is_required_field(field: ModelField, model: Model) -> bool:
    if model.kind == "TypedDict":
        qualifiers = read_annotation(field.annotation).qualifiers
        is_total = getattr(field.owner.keywords.get("total"), "value", True) is not False
        return "typing.Required" in qualifiers or (
            is_total and "typing.NotRequired" not in qualifiers
        )
    return is_required(field.default, fields_of_model_field(field))


def is_required(default: Given | None, fields: Sequence[Field]) -> bool:
    if any(field.has_default or field.arguments.given("default_factory") for field in fields):
        return False
    if arguments := dataclass_field(default):
        return not arguments.keywords.keys() & {"default", "default_factory"}
    return default is None or read_field(default) is not None


@method("BaseModel", "model_json_schema", "schema")
def _model_json_schema(
    call: Call, model: Object, /, *, by_alias: Object = True, mode: Object = None
) -> Object:
    if mode is not None and whole(mode) != "validation":
        raise NotKnown
    cls = model.cls if type(model) is Instance else model
    return thawed(class_schema(cls, by_alias=by_alias is not False), call.frame, call)
