"""Comparing a call's arguments with those expected, and with the tool's schema."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from jsonschema import Draft202012Validator, SchemaError, ValidationError
from jsonschema.exceptions import best_match
from jsonschema.validators import extend, validator_for
from referencing import Registry, Resource
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT202012

from flake8_tooldocs.evaluation.questions import suggestion
from flake8_tooldocs.model.schema import COMBINATORS

# jsonschema's default registry fetches remote references. An empty one fetches nothing.
_OFFLINE: Registry[Any] = Registry()
# With one of these, a tool may take arguments that its `properties` do not list.
_OPENING_KEYWORDS = ("additionalProperties", "patternProperties", "$ref", *COMBINATORS)
# More keys in an object could not make up for these.
_FINAL_KEYWORDS = {
    *("type", "enum", "const", "pattern", "minLength", "maxLength", "minItems", "maxItems"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "additionalProperties"),
}


class Misfit(NamedTuple):
    parameter: str | None
    cause: str


class Signature:
    """What a tool's schema accepts. Raises ValueError for a schema that cannot be applied."""

    def __init__(self, schema: dict[str, Any]) -> None:
        self._properties = schema.get("properties")
        self._takes_others = not isinstance(self._properties, dict) or any(
            schema.get(keyword, False) is not False for keyword in _OPENING_KEYWORDS
        )
        draft: Any = validator_for({"$schema": str(schema.get("$schema"))}, Draft202012Validator)
        try:
            draft.check_schema(schema, format_checker=None)
            resource = Resource.from_contents(schema, default_specification=DRAFT202012)
            _resolve_references(resource, _OFFLINE.resolver_with_root(resource))
        except SchemaError as error:
            raise ValueError(f"{error.message}, at {error.json_path}") from None
        except Unresolvable as error:
            raise ValueError(f"$ref {error.ref!r} is not inside it; nothing is fetched") from None
        # With "$schema" in it, a reference to the root would go back to the unextended class.
        bare = {key: value for key, value in schema.items() if key != "$schema"}
        lenient = extend(draft, {"pattern": _pattern})  # type: ignore[no-untyped-call]
        self._validator = lenient(bare, registry=_OFFLINE)

    def takes(self, name: str) -> bool:
        return self._takes_others or name in (self._properties or {})

    def misfit(
        self, arguments: dict[str, Any], equal: dict[str, Any], like: dict[str, Any]
    ) -> Misfit | None:
        """Return the first thing that is wrong with a call's arguments."""
        for expected, fits, verb in ((equal, _matches, "be"), (like, _holds, "hold")):
            for name, wanted in expected.items():
                if name not in arguments:
                    if not self._defaults_to(name, wanted, fits):
                        return Misfit(name, f"{name} is missing")
                elif not fits(arguments[name], wanted):
                    shown = json.dumps(wanted, ensure_ascii=False)
                    return Misfit(name, f"{name} should {verb} {shown}")
        if error := best_match(self._errors(arguments)):
            cause = f"the arguments do not fit the schema: {_explained(error)}"
            return Misfit(_parameter_of(error), cause)
        return None

    def objections(self, equal: dict[str, Any], like: dict[str, Any]) -> Iterator[tuple[str, str]]:
        """Yield why no call could both have these arguments and fit, with the key at fault."""
        for key, names in (("with", equal), ("like", like)):
            for name in (name for name in names if not self.takes(name)):
                hint = suggestion(name, self._properties or {})
                yield key, f"there is no parameter {name!r}; {hint}"
        given = {
            name: value
            for name, value in equal.items()
            if self.takes(name) and not self._defaults_to(name, value, _matches)
        }
        for error in filter(_is_final, self._errors(given)):
            yield "with", _explained(best_match([error]))

    def _errors(self, arguments: dict[str, Any]) -> list[ValidationError]:
        try:
            return list(self._validator.iter_errors(arguments))
        except (RecursionError, re.error, Unresolvable, ArithmeticError) as error:
            raise ValueError(f"jsonschema stopped with {type(error).__name__}") from None

    def _defaults_to(self, name: str, wanted: Any, fits: Callable[[Any, Any], bool]) -> bool:
        schema = (self._properties or {}).get(name)
        return isinstance(schema, dict) and fits(schema.get("default"), wanted)


def _matches(given: Any, wanted: Any) -> bool:
    """Compare as JSON does, except that an object may have keys beyond those wanted."""
    if isinstance(wanted, dict):
        return isinstance(given, dict) and all(_matches(given.get(k), wanted[k]) for k in wanted)
    if isinstance(wanted, list):
        is_as_long = isinstance(given, list) and len(given) == len(wanted)
        return is_as_long and all(map(_matches, given, wanted))
    return bool(given == wanted) and isinstance(given, bool) == isinstance(wanted, bool)


def _holds(given: Any, wanted: str) -> bool:
    if isinstance(given, (dict, list)):
        inside = given.values() if isinstance(given, dict) else given
        return any(_holds(each, wanted) for each in inside)
    return given is not None and wanted.casefold() in str(given).casefold()


def _pattern(validator: Any, pattern: str, value: Any, schema: Any) -> Iterator[ValidationError]:
    with suppress(re.error):  # Other languages have syntax that Python lacks, such as \p{L}.
        if isinstance(value, str) and not re.search(pattern, value):
            yield ValidationError(f"{value!r} does not match {pattern!r}")


def _resolve_references(resource: Resource[Any], resolver: Any) -> None:
    if isinstance(resource.contents, dict) and "$ref" in resource.contents:
        resolver.lookup(resource.contents["$ref"])
    for inner in resource.subresources():
        _resolve_references(inner, resolver.in_subresource(inner))


def _is_final(error: ValidationError) -> bool:
    if error.context:  # A union, all of whose branches failed.
        branches = {each.relative_schema_path[0] for each in error.context}
        return branches == {e.relative_schema_path[0] for e in error.context if _is_final(e)}
    is_partial = error.validator in ("enum", "const") and isinstance(error.instance, (dict, list))
    return error.validator in _FINAL_KEYWORDS and not is_partial


def _explained(error: ValidationError) -> str:
    where = error.json_path.removeprefix("$").removeprefix(".")
    return f"{where}: {error.message}" if where else error.message


def _parameter_of(error: ValidationError) -> str | None:
    if error.absolute_path:
        return str(error.absolute_path[0])
    wanted: Any = error.validator_value if error.validator == "required" else ()
    given: Any = error.instance
    return next((name for name in wanted if name not in given), None)
