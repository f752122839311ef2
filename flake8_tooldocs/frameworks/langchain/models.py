"""Classes that LangChain is given in a function's place. Each kind is read differently."""

from __future__ import annotations

from collections.abc import Iterator
from keyword import iskeyword

from flake8_tooldocs.frameworks.langchain.docstrings import read_google
from flake8_tooldocs.frameworks.langchain.injection import is_injected_type
from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY, FIELD
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first, first_filled
from flake8_tooldocs.frameworks.shared.parsing import parse_text
from flake8_tooldocs.frameworks.shared.schema_tools import class_name, model_tool, schema_tool
from flake8_tooldocs.interpreter.data import data_of
from flake8_tooldocs.model.data import Table, Value
from flake8_tooldocs.model.deviations import Advice, Lost, Refusal
from flake8_tooldocs.model.text import MaybeText, Text, is_absent, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.signatures.annotations import read_annotation
from flake8_tooldocs.signatures.fields import as_description, hidden_field, read_field
from flake8_tooldocs.signatures.markers import is_omitted
from flake8_tooldocs.signatures.models import Model, ModelField, dataclass_field, own_docstring
from flake8_tooldocs.signatures.parameters import text_of
from flake8_tooldocs.signatures.schemas import class_schema, full_schema, object_schema


def converted_class(declaration: Declaration, framework: str, model: Model) -> Tool:
    """Read a class that a chat model is given."""
    if model.kind == "TypedDict":
        return _typed_dict(declaration, framework, model)
    if model.kind == "dataclass":
        return called_class(declaration, framework, model)
    title = model.setting("title")
    name = as_description(data_of(title), title) if title else None
    return model_tool(declaration, framework, name=name)


def called_class(
    declaration: Declaration, framework: str, model: Model, schema: Value = None
) -> Tool:
    """Read a class as `tool` does: as a function, whose signature lacks each Field default."""
    fields = [f for f in model.fields if not is_injected_type(read_annotation(f.annotation))]
    texts = {field.name: _annotated_text(field) for field in fields}
    inherited = first(*map(own_docstring, model.cls.lineage))
    tool = schema_tool(
        framework,
        declaration.at,
        first_filled(declaration.text("name"), class_name(model.cls)),
        first_filled(declaration.text("description"), inherited),
        _schema(model, texts) if schema is None else schema,
        injected=declaration.settings.injected,
        advice=Advice(),
    )
    if model.kind == "BaseModel" and is_absent(tool.description):
        tool = tool.altered(preamble_doubt=Unknown("LangChain sends the docstring of BaseModel"))
    if schema is not None:
        return tool
    if model.kind == "TypedDict":
        return tool.having(Refusal(tool.at, "a TypedDict", "use a pydantic model"))
    shown = [field for field in fields if not is_omitted(read_annotation(field.annotation))]
    cause = "'tool' ignores the Field defaults of a class"
    lost = (f for f in shown if is_absent(texts[f.name]) and not is_absent(_default_text(f)))
    return tool.having(
        *(Lost([field.name], field.at, cause, FIELD) for field in lost), *_refuse_aliases(fields)
    )


def _typed_dict(declaration: Declaration, framework: str, model: Model) -> Tool:
    parsed = parse_text(own_docstring(model.cls), read_google)
    texts = {f.name: first_filled(parsed.entry(f.name), _third_item(f)) for f in model.fields}
    name, injected = class_name(model.cls), declaration.settings.injected
    schema = _schema(model, texts)
    tool = schema_tool(
        framework, declaration.at, name, parsed.description, schema, injected=injected
    )
    return tool.altered(advice=Advice(field=f'use Annotated[T, ..., "text"] or {ARGS_ENTRY}'))


def _schema(model: Model, texts: dict[str, MaybeText]) -> Table:
    """Return the schema of the fields that `texts` names, with those texts."""
    kept = [field for field in model.fields if field.name in texts]
    whole_schema = class_schema(model.cls, by_alias=False)
    required = {name.value for name in getattr(whole_schema.get("required"), "values")}
    properties = []
    for field in (each for each in kept if not is_omitted(read_annotation(each.annotation))):
        schema, text = full_schema(field.annotation), texts[field.name]
        schema = schema if text is None else schema.updated({"description": text})
        is_required = field.name in required
        if model.kind == "TypedDict":
            default = next(iter(read_annotation(field.annotation).metadata), None)
            if default and default.value is not ...:
                schema, is_required = schema.updated({"default": data_of(default)}), False
        elif field.default and (given := read_field(field.default)):
            schema = given.with_default(schema)
        elif field.default and not dataclass_field(field.default):
            schema = schema.updated({"default": data_of(field.default)}, field.default.at)
        properties.append((field.name, field.at, schema, is_required))
    return object_schema(model.cls.at, properties, model=whole_schema.model)


def _annotated_text(field: ModelField) -> MaybeText:
    metadata = read_annotation(field.annotation).metadata
    return first_filled(*map(text_of, metadata), hidden_field(metadata, None))


def _default_text(field: ModelField) -> MaybeText:
    default = read_field(field.default) if field.default else None
    return default.description if default and isinstance(default.description, Text) else None


def _third_item(field: ModelField) -> MaybeText:
    """In a TypedDict, the second item of Annotated is the default and the third is the text."""
    items = read_annotation(field.annotation).metadata[1:2]
    return first(*(as_description(data_of(item), item) for item in items))


def _refuse_aliases(fields: list[ModelField]) -> Iterator[Refusal]:
    for field in fields:
        default = read_field(field.default) if field.default else None
        alias = default and whole(as_description(default.arguments.value("alias"), default.call))
        if alias and alias.isidentifier() and not iskeyword(alias) and alias != field.name:
            yield Refusal(field.at, f"the alias of {field.name!r}", "rename the field instead")
