"""One parameter of a function."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from functools import cached_property

from flake8_tooldocs.interpreter.data import data_of
from flake8_tooldocs.interpreter.parameters import (
    KEYWORD_ONLY,
    POSITIONAL_ONLY,
    VAR_KEYWORD,
    VAR_POSITIONAL,
    ParameterValue,
)
from flake8_tooldocs.interpreter.values import Given
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import MaybeText, Text
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.signatures.annotations import read_annotation
from flake8_tooldocs.signatures.fields import Field, hidden_field, read_field
from flake8_tooldocs.signatures.markers import is_omitted, replacement
from flake8_tooldocs.signatures.schemas import fields_in, is_required, stripped_schema, type_schema
from flake8_tooldocs.signatures.typing_objects import Hint, read_hint

_STARS = {VAR_POSITIONAL: "*", VAR_KEYWORD: "**"}


class FunctionParameter:
    """One parameter of a function, with every text that its signature gives it."""

    def __init__(self, parameter: ParameterValue) -> None:
        self.name = parameter.name
        self.at = parameter.place.at
        self.default = parameter.default
        self.stars = _STARS.get(parameter.kind, "")
        self.is_positional_only = parameter.kind == POSITIONAL_ONLY
        self.is_keyword_only = parameter.kind == KEYWORD_ONLY
        self.annotation = read_annotation(parameter.annotation) if parameter.annotation else None
        self.is_postponed = bool(self.annotation) and parameter.is_postponed

    @property
    def hint(self) -> Hint | None:
        return read_hint(self.annotation.written) if self.annotation else None

    def is_a(self, *class_names: str) -> bool:
        return bool(self.annotation and self.annotation.class_names.intersection(class_names))

    def is_marked(self, *class_names: str) -> bool:
        return bool(self.annotation and self.annotation.marker_names.intersection(class_names))

    @property
    def metadata(self) -> Sequence[Given]:
        return self.annotation.metadata if self.annotation else ()

    @cached_property
    def fields(self) -> list[Field]:
        return fields_in(self.annotation) if self.annotation else []

    @cached_property
    def default_field(self) -> Field | None:
        return read_field(self.default) if self.default else None

    @cached_property
    def notes(self) -> list[Text]:
        """The strings in `Annotated[T, "text"]`."""
        return [text for text in map(data_of, self.metadata) if isinstance(text, Text)]

    @property
    def inner_notes(self) -> list[Text]:
        """The strings in `Optional[Annotated[T, "text"]]`, which most SDKs miss."""
        members = self.annotation.arguments if self.annotation and self.annotation.is_union else ()
        items = (item for member in members for item in read_annotation(member).metadata)
        return [text for text in map(data_of, items) if isinstance(text, Text)]

    @property
    def annotated_texts(self) -> list[MaybeText]:
        """The text of each item in Annotated, be it a string or a Field."""
        return list(map(text_of, self.metadata))

    @property
    def leading_text(self) -> MaybeText:
        """The text of the first item in Annotated, for SDKs that read no further."""
        return next(iter(self.annotated_texts), None)

    @property
    def note(self) -> Text | None:
        return self.notes[0] if self.notes else None

    @property
    def field_text(self) -> MaybeText:
        """The text of `Annotated[T, Field(description=...)]`."""
        texts = (field.description for field in reversed(self.fields))
        return next((text for text in texts if text is not None), None)

    @property
    def default_text(self) -> MaybeText:
        """The text of `= Field(description=...)`."""
        return self.default_field.description if self.default_field else None

    @cached_property
    def replaced_schema(self) -> Table | None:
        """What `WithJsonSchema` puts in the place of its type's schema."""
        return replacement(self.metadata)

    @cached_property
    def is_omitted(self) -> bool:
        return bool(self.annotation and is_omitted(self.annotation))

    @cached_property
    def type_schema(self) -> Table:
        if not self.annotation:
            return Table(self.at, {})
        return self.replaced_schema or type_schema(self.annotation)

    def without_markers(self) -> FunctionParameter:
        """Return it as it is for an SDK that takes the outer Annotated off before pydantic."""
        if not self.annotation or not (self.replaced_schema or self.is_omitted):
            return self
        plain = copy(self)
        vars(plain).pop("type_text", None)
        plain.replaced_schema, plain.type_schema = None, type_schema(self.annotation)
        plain.is_omitted = is_omitted(self.annotation._replace(metadata=()))
        return plain

    def without_annotated(self) -> FunctionParameter:
        """Return it as it is for an SDK that calls `get_type_hints`."""
        if not self.annotation:
            return self
        plain = FunctionParameter.__new__(FunctionParameter)
        cached = ("fields", "notes", "replaced_schema", "is_omitted", "type_text")
        vars(plain).update((k, v) for k, v in vars(self).items() if k not in cached)
        plain.annotation = self.annotation._replace(metadata=())
        plain.type_schema = stripped_schema(self.annotation.written)
        return plain

    def without_default(self) -> FunctionParameter:
        self.default = self.default_field = None
        return self

    def with_attribute_docs(self) -> FunctionParameter:
        """Let the strings below a dataclass's or TypedDict's fields describe them."""
        if self.annotation and not self.replaced_schema:
            self.type_schema = type_schema(self.annotation, attribute_docs=True)
        return self

    @cached_property
    def type_text(self) -> MaybeText:
        """Text that comes with the type, such as a model's docstring, or that may be hidden."""
        text = Schema.of(self.type_schema, self.at).description()
        return self.hidden_text if text is None else text

    @property
    def hidden_text(self) -> Unknown | None:
        """Set if the default or an item in Annotated may be text that we cannot read."""
        return hidden_field(self.metadata, self.default)

    @property
    def is_required(self) -> bool:
        fields = [*self.fields, *filter(None, [self.default_field])]
        return not self.stars and is_required(self.default, fields)


def text_of(item: Given) -> MaybeText:
    """Return the text of an item in Annotated, be it a string or a Field."""
    if field := read_field(item):
        return field.description
    text = data_of(item)
    return text if isinstance(text, Text) else None
