"""pydantic's `WithJsonSchema` and `SkipJsonSchema`, which replace or omit a type's schema."""

from __future__ import annotations

from collections.abc import Sequence

from flake8_tooldocs.interpreter.data import data_of
from flake8_tooldocs.interpreter.values import Given
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.signatures.annotations import SKIP_MARKER, Annotation, read_annotation
from flake8_tooldocs.signatures.arguments import Arguments, made_by

_REPLACE_MARKER = "pydantic.WithJsonSchema"


def is_marker(item: Given) -> bool:
    return _is_skip(item) or _replacing_call(item) is not None


def replacement(metadata: Sequence[Given]) -> Table | None:
    """Return the schema that the last `WithJsonSchema` among these items gives."""
    for written in reversed(_replacements(metadata)):
        schema = data_of(written)
        if isinstance(schema, Table):
            return schema
        why = schema if isinstance(schema, Unknown) else written.unknown("not a schema")
        return Table(written.at, {}, rest=why)
    return None


def is_omitted(annotation: Annotation) -> bool:
    """Tell whether a marker leaves a value of this type out of the schema."""
    metadata = (*annotation.aliased_metadata, *annotation.metadata)
    if any(map(_is_skip, metadata)):
        return True
    if replacements := _replacements(metadata):
        return replacements[-1].value is None
    if not annotation.is_union:
        return False
    # A union only loses the branch, unless None is all that would be left.
    members = [member for member in annotation.arguments if member.value is not None]
    return len(members) == 1 and members[0].once(
        "omitted", lambda: is_omitted(read_annotation(members[0])), bool
    )


def _is_skip(item: Given) -> bool:
    return getattr(item.value, "symbol", "") == SKIP_MARKER


def _replacing_call(item: Given) -> Arguments | None:
    given = made_by(item, _REPLACE_MARKER)
    return given and given.named("json_schema", "mode")


def _replacements(metadata: Sequence[Given]) -> list[Given]:
    found = []
    for item in metadata:
        if (given := _replacing_call(item)) is not None:
            mode, unread = given.value("mode"), item.holding(item.unknown("built by a call"))
            if getattr(mode, "value", "") != "serialization":
                found.append(given.keywords.get("json_schema", unread))
    return found
