"""pydantic's `WithJsonSchema` and `SkipJsonSchema`, which replace or omit a type's schema."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.annotations import SKIP_MARKER, Annotation, read_annotation
from flake8_tooldocs.source.calls import Arguments
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.lookups import callee_of, definitions, is_none, string_of, symbols
from flake8_tooldocs.source.values import evaluate

_REPLACE_MARKER = "pydantic.WithJsonSchema"


def is_marker(item: Expr) -> bool:
    return _is_skip(item) or _replacing_call(item) is not None


def replacement(metadata: Sequence[Expr]) -> Table | None:
    """Return the schema that the last `WithJsonSchema` among these items gives."""
    for written in reversed(_replacements(metadata)):
        schema = evaluate(written)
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
        return is_none(replacements[-1])
    if not annotation.is_union:
        return False
    # A union only loses the branch, unless None is all that would be left.
    members = [member for member in annotation.arguments if not is_none(member)]
    return len(members) == 1 and members[0].once(
        "omitted", lambda: is_omitted(read_annotation(members[0])), bool
    )


def _is_skip(item: Expr) -> bool:
    makers = [item, *map(callee_of, definitions(item, ast.Call))]
    return any(SKIP_MARKER in symbols(maker) for maker in makers)


def _replacing_call(item: Expr) -> Arguments | None:
    for call in definitions(item, ast.Call):
        if _REPLACE_MARKER in symbols(callee_of(call)):
            return Arguments.of(call).named("json_schema", "mode")
    return None


def _replacements(metadata: Sequence[Expr]) -> list[Expr]:
    found = []
    for item in metadata:
        if (given := _replacing_call(item)) is not None:
            mode, unread = given.expr("mode"), item.standing_for(item.unknown("built by a call"))
            if not mode or string_of(mode) != "serialization":
                found.append(given.keywords.get("json_schema", unread))
    return found
