"""Signatures that several SDKs refuse or mishandle in the same way."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence

from flake8_tooldocs.frameworks.shared.advice import NOTE
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.deviations import Ground, Handling, Mishandled, Refusal
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.signatures.bodies import members_used
from flake8_tooldocs.signatures.fields import read_field
from flake8_tooldocs.signatures.functions import Function
from flake8_tooldocs.signatures.markers import is_marker
from flake8_tooldocs.signatures.parameters import FunctionParameter

_CONTEXT_NAMES = ("ctx", "context", "run_context", "wrapper")
_OF_A_CONTEXT = frozenset(
    "context debug deps elicit error info read_resource report_progress request_context request_id "
    "sample session usage warning".split()
)


def refuse_private(params: Iterable[FunctionParameter]) -> Iterator[Refusal]:
    for param in params:
        if param.name.startswith("_"):
            yield Refusal(param.at, f"{param.name!r} for its underscore", "rename it")


def refuse_private_fields(params: Iterable[FunctionParameter]) -> Iterator[Refusal]:
    """pydantic hides a name with an underscore, unless its default is a Field."""
    return refuse_private(param for param in params if param.default_field)


def refuse_untyped(params: Iterable[FunctionParameter]) -> Iterator[Refusal]:
    for param in params:
        if not param.annotation:
            refused = f"{param.name!r} without a type hint"
            yield Refusal(param.at, refused, "add one", Ground.UNTYPED_PARAMETER)


def refuse_other_than_text(params: Iterable[FunctionParameter]) -> Iterator[Refusal]:
    """Refuse a Field as the first item in Annotated, which these SDKs take for the text."""
    for param in params:
        if param.metadata and read_field(param.metadata[0]):
            yield Refusal(param.at, "a Field as the first item in Annotated", NOTE)
        elif param.metadata and is_marker(param.metadata[0]):
            yield Refusal(param.at, "a schema marker as the first item in Annotated", NOTE)


def refuse_omitted(params: Iterable[FunctionParameter]) -> Iterator[Refusal]:
    """pydantic can leave out a model's field, but not a function's parameter."""
    for param in params:
        if param.is_omitted:
            refused = f"a marker that leaves {param.name!r} out of the schema"
            yield Refusal(param.at, refused, "take the parameter out of the signature")


def refuse_required_after_optional(params: Iterable[FunctionParameter]) -> Iterator[Refusal]:
    """Python allows this order when the default is a Field. pydantic's call validator does not."""
    follows_optional = False
    for param in (each for each in params if not each.is_keyword_only and not each.stars):
        if param.hidden_text is not None or isinstance(param.default_text, Unknown):
            continue
        if follows_optional and param.is_required:
            refused = f"the required {param.name!r} after an optional parameter"
            yield Refusal(param.at, refused, "move it up, or put '*' before it")
        follows_optional |= not param.is_required


def mishandled(param: FunctionParameter, handling: Handling, injected_type: str = "") -> Mishandled:
    return Mishandled(param.stars + param.name, param.at, handling, injected_type)


def untyped_context(
    function: Function, published: Iterable[FunctionParameter], wanted: str
) -> FunctionParameter | None:
    """Return a parameter that is meant for the context, and lacks the annotation that says so."""
    if not wanted or any(param.is_a(wanted) for param in function.params):
        return None
    for param in (each for each in published if each.name in _CONTEXT_NAMES):
        is_untyped = not param.annotation or param.is_a("Any") and not param.metadata
        is_bare = (
            is_untyped and not param.stars and (not param.default or param.default.value is None)
        )
        # A longer name is as often a value for the model to write.
        if is_bare and (param.name == "ctx" or members_used(function, param.name) & _OF_A_CONTEXT):
            return param
    return None


def made_an_array(params: Iterable[FunctionParameter]) -> list[Mishandled]:
    """Return the parameter for which pydantic describes a call as an array with no names."""
    positional = [param for param in params if param.stars == "*" or param.is_positional_only]
    return [mishandled(param, Handling.DROPS_NAMES) for param in positional[:1]]


def swallowed(
    params: Sequence[FunctionParameter], reserved: Collection[str]
) -> Iterator[Mishandled]:
    """Yield plainly typed parameters that an SDK hides because of their name."""
    for param in params:
        if param.name in reserved and _is_plain_data(param.type_schema):
            yield mishandled(param, Handling.HIDES_RESERVED)


def swallowed_private(params: Sequence[FunctionParameter]) -> Iterator[Mishandled]:
    for param in params:
        if param.name.startswith("_") and param.is_required:
            yield mishandled(param, Handling.HIDES_PRIVATE)


def _is_plain_data(schema: Table) -> bool:
    forms = Schema.of(schema, schema.at).forms(with_items=True)
    return any({"string", "integer", "number", "boolean"} & set(form.types) for form in forms)
