"""Turning a function's parameters into schema properties."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from flake8_tooldocs.assembly.advice import NOTE
from flake8_tooldocs.assembly.declaration import Declaration, first
from flake8_tooldocs.model.data import Items, Table
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import MaybeText, Text
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.arguments import Argument
from flake8_tooldocs.source.fields import read_field
from flake8_tooldocs.source.values import evaluate

_TEXT_AND_FIELDS = ("description", "properties", "required")


class Published(NamedTuple):
    """A parameter that the model is asked to supply."""

    argument: Argument
    description: MaybeText
    schema: Table
    name: str
    filler: str = ""  # What the SDK sends when there is no description.
    is_supported: bool = False  # A variadic that the SDK unpacks again, and that is described.


def publish(
    argument: Argument, *texts: MaybeText, reads_fields: bool = True, filler: str = ""
) -> Published:
    """Describe a parameter by the first of `texts` that is given.

    `reads_fields` is false where the SDK takes no limits or alias from `Field`.
    """
    schema, name = argument.type_schema, argument.name
    for field in filter(None, [*argument.fields, argument.default_field] if reads_fields else []):
        schema = field.constrain(schema)
        alias = field.arguments.value("validation_alias", "alias")
        name = alias.value if isinstance(alias, Text) else name
    if argument.default and not argument.default_field:
        schema = schema.updated({"default": evaluate(argument.default)}, argument.default.at)
    return Published(argument, first(*texts), schema, name, filler)


def as_pydantic_does(argument: Argument, *fallbacks: MaybeText) -> Published:
    """Prefer a Field default, then a Field in Annotated, then `fallbacks`, then the type's text."""
    return publish(
        argument, argument.default_text, argument.field_text, *fallbacks, argument.type_text
    )


def refuse(where: Argument | Declaration, message: str, *unless: str) -> Problem:
    """Say that the SDK raises. `unless` lists the codes that would name the cause better."""
    return Problem(where.at, message, unless)


def refuse_private(arguments: Iterable[Argument], sdk: str) -> Iterator[Problem]:
    for argument in arguments:
        if argument.name.startswith("_"):
            yield refuse(argument, f"{sdk} refuses {argument.name!r} for its underscore; rename it")


def refuse_private_fields(arguments: Iterable[Argument], sdk: str) -> Iterator[Problem]:
    """pydantic hides a name with an underscore, unless its default is a Field."""
    return refuse_private((argument for argument in arguments if argument.default_field), sdk)


def refuse_untyped(arguments: Iterable[Argument], sdk: str) -> Iterator[Problem]:
    for argument in arguments:
        if not argument.annotation:
            message = f"{sdk} refuses {argument.name!r} without a type hint; add one"
            yield refuse(argument, message, "TD206")


def refuse_other_than_text(arguments: Iterable[Argument], sdk: str) -> Iterator[Problem]:
    """Refuse a Field as the first item in Annotated, which these SDKs take for the text."""
    for argument in arguments:
        if argument.metadata and read_field(argument.metadata[0]):
            yield refuse(argument, f"{sdk} refuses a Field as the first item in Annotated; {NOTE}")


def refuse_required_after_optional(arguments: Iterable[Argument]) -> Iterator[Problem]:
    """Python allows this order when the default is a Field. pydantic's call validator does not."""
    follows_optional = False
    for argument in (each for each in arguments if not each.is_keyword_only and not each.stars):
        if argument.hidden_text is not None or isinstance(argument.default_text, Unknown):
            continue
        if follows_optional and argument.is_required:
            message = f"pydantic refuses the required {argument.name!r} after an optional parameter"
            yield refuse(argument, f"{message}; move it up, or put '*' before it")
        follows_optional |= not argument.is_required


def made_an_array(arguments: Iterable[Argument]) -> list[Problem]:
    """Report the parameter for which pydantic describes a call as an array with no names."""
    for argument in arguments:
        if argument.stars == "*" or argument.is_positional_only:
            message = f"'{argument.stars}{argument.name}' is positional, so no name is published"
            return [Problem(argument.at, f"{message}; use named parameters")]
    return []


def without_text(schema: Table, *, keep_doubt: bool = False) -> Table:
    """Return a type's schema as SDKs that do not use pydantic publish it: no text, no fields."""
    entries = {k: v for k, v in schema.entries.items() if k not in _TEXT_AND_FIELDS}
    for key, value in entries.items():
        if isinstance(value, Table):
            entries[key] = without_text(value)
        elif isinstance(value, Items) and key == "anyOf":
            branches = [without_text(each) for each in value.values if isinstance(each, Table)]
            entries[key] = Items(value.at, branches)
    return Table(schema.at, entries, schema.key_positions, schema.rest if keep_doubt else None)


def swallowed(arguments: Sequence[Argument], names: Iterable[str], sdk: str) -> Iterator[Problem]:
    """Report plainly typed parameters that an SDK hides because of their name."""
    reserved = set(names)
    for argument in arguments:
        if argument.name in reserved and _is_plain_data(argument.type_schema):
            message = f"{sdk} keeps the name {argument.name!r} for itself and hides it; rename it"
            yield Problem(argument.at, message)


def swallowed_private(arguments: Sequence[Argument], sdk: str) -> Iterator[Problem]:
    for argument in arguments:
        if argument.name.startswith("_") and argument.is_required:
            message = f"{sdk} hides the required {argument.name!r} for its underscore; rename it"
            yield Problem(argument.at, message)


def _is_plain_data(schema: Table) -> bool:
    forms = Schema.of(schema, schema.at).forms(with_items=True)
    return any({"string", "integer", "number", "boolean"} & set(form.types) for form in forms)
