"""Signatures that several SDKs refuse or mishandle in the same way."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence

from flake8_tooldocs.frameworks.shared.advice import NOTE
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.mishaps import Ground, Handling, Mishandled, Refusal
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.bodies import members_used
from flake8_tooldocs.source.fields import read_field
from flake8_tooldocs.source.formals import Formal
from flake8_tooldocs.source.functions import Function
from flake8_tooldocs.source.lookups import is_none
from flake8_tooldocs.source.markers import is_marker

_CONTEXT_NAMES = ("ctx", "context", "run_context", "wrapper")
_OF_A_CONTEXT = frozenset(
    "context debug deps elicit error info read_resource report_progress request_context request_id "
    "sample session usage warning".split()
)


def refuse_private(formals: Iterable[Formal]) -> Iterator[Refusal]:
    for formal in formals:
        if formal.name.startswith("_"):
            yield Refusal(formal.at, f"{formal.name!r} for its underscore", "rename it")


def refuse_private_fields(formals: Iterable[Formal]) -> Iterator[Refusal]:
    """pydantic hides a name with an underscore, unless its default is a Field."""
    return refuse_private(formal for formal in formals if formal.default_field)


def refuse_untyped(formals: Iterable[Formal]) -> Iterator[Refusal]:
    for formal in formals:
        if not formal.annotation:
            refused = f"{formal.name!r} without a type hint"
            yield Refusal(formal.at, refused, "add one", Ground.UNTYPED_PARAMETER)


def refuse_other_than_text(formals: Iterable[Formal]) -> Iterator[Refusal]:
    """Refuse a Field as the first item in Annotated, which these SDKs take for the text."""
    for formal in formals:
        if formal.metadata and read_field(formal.metadata[0]):
            yield Refusal(formal.at, "a Field as the first item in Annotated", NOTE)
        elif formal.metadata and is_marker(formal.metadata[0]):
            yield Refusal(formal.at, "a schema marker as the first item in Annotated", NOTE)


def refuse_omitted(formals: Iterable[Formal]) -> Iterator[Refusal]:
    """pydantic can leave out a model's field, but not a function's parameter."""
    for formal in formals:
        if formal.is_omitted:
            refused = f"a marker that leaves {formal.name!r} out of the schema"
            yield Refusal(formal.at, refused, "take the parameter out of the signature")


def refuse_required_after_optional(formals: Iterable[Formal]) -> Iterator[Refusal]:
    """Python allows this order when the default is a Field. pydantic's call validator does not."""
    follows_optional = False
    for formal in (each for each in formals if not each.is_keyword_only and not each.stars):
        if formal.hidden_text is not None or isinstance(formal.default_text, Unknown):
            continue
        if follows_optional and formal.is_required:
            refused = f"the required {formal.name!r} after an optional parameter"
            yield Refusal(formal.at, refused, "move it up, or put '*' before it")
        follows_optional |= not formal.is_required


def mishandled(formal: Formal, handling: Handling, injected_type: str = "") -> Mishandled:
    return Mishandled(formal.stars + formal.name, formal.at, handling, injected_type)


def untyped_context(function: Function, published: Iterable[Formal], wanted: str) -> Formal | None:
    """Return a parameter that is meant for the context, and lacks the annotation that says so."""
    if not wanted or any(formal.is_a(wanted) for formal in function.formals):
        return None
    for formal in (each for each in published if each.name in _CONTEXT_NAMES):
        is_untyped = not formal.annotation or formal.is_a("Any") and not formal.metadata
        is_bare = (
            is_untyped and not formal.stars and (not formal.default or is_none(formal.default))
        )
        # A longer name is as often a value for the model to write.
        if is_bare and (
            formal.name == "ctx" or members_used(function, formal.name) & _OF_A_CONTEXT
        ):
            return formal
    return None


def made_an_array(formals: Iterable[Formal]) -> list[Mishandled]:
    """Return the parameter for which pydantic describes a call as an array with no names."""
    positional = [formal for formal in formals if formal.stars == "*" or formal.is_positional_only]
    return [mishandled(formal, Handling.DROPS_NAMES) for formal in positional[:1]]


def swallowed(formals: Sequence[Formal], reserved: Collection[str]) -> Iterator[Mishandled]:
    """Yield plainly typed parameters that an SDK hides because of their name."""
    for formal in formals:
        if formal.name in reserved and _is_plain_data(formal.type_schema):
            yield mishandled(formal, Handling.HIDES_RESERVED)


def swallowed_private(formals: Sequence[Formal]) -> Iterator[Mishandled]:
    for formal in formals:
        if formal.name.startswith("_") and formal.is_required:
            yield mishandled(formal, Handling.HIDES_PRIVATE)


def _is_plain_data(schema: Table) -> bool:
    forms = Schema.of(schema, schema.at).forms(with_items=True)
    return any({"string", "integer", "number", "boolean"} & set(form.types) for form in forms)
