"""What each keyword of JSON Schema 2020-12 takes. A test holds this to the real metaschema."""

from __future__ import annotations

import enum

from flake8_tooldocs.model.data import Items, Table, Value
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.unknown import Unknown

TYPES = ("string", "integer", "number", "boolean", "array", "object", "null")


class Kind(enum.Enum):
    SCHEMA = "a schema"
    SCHEMAS = "a list of one or more schemas"
    NAMED_SCHEMAS = "an object of names and their schemas"
    STRING = "a string"
    BOOLEAN = "true or false"
    NUMBER = "a number"
    POSITIVE = "a number above 0"
    COUNT = "a whole number from 0 up"
    LIST = "a list"
    NAMES = "a list of distinct names"
    NAMED_NAMES = "an object of lists of distinct names"
    TYPES = "a type's name, or a list of distinct ones"

    def admits(self, value: Value) -> bool:
        """Tell whether a value may be of this kind. The schemas inside it are not looked at."""
        if isinstance(value, Unknown):
            return True
        if isinstance(value, bool):
            return self in (Kind.BOOLEAN, Kind.SCHEMA)
        if isinstance(value, (int, float)):
            is_count = self is Kind.COUNT and value >= 0 and value % 1 == 0
            return is_count or self is Kind.NUMBER or (self is Kind.POSITIVE and value > 0)
        if isinstance(value, Table):
            if self is Kind.NAMED_NAMES:
                return all(map(Kind.NAMES.admits, value.entries.values()))
            return self in (Kind.SCHEMA, Kind.NAMED_SCHEMAS)
        if isinstance(value, Items):
            is_filled = bool(value.values) or value.rest is not None
            if self is Kind.NAMES or (self is Kind.TYPES and is_filled):
                return _are_distinct_names(value)
            return self is Kind.LIST or (self is Kind.SCHEMAS and is_filled)
        return value is not None and self in (Kind.STRING, Kind.TYPES)


def _are_distinct_names(listed: Items) -> bool:
    names = [each.value for each in listed.values if isinstance(each, Text) and each.gap is None]
    return len(names) == len(set(names)) and all(map(Kind.STRING.admits, listed.values))


_KEYWORDS = {
    Kind.SCHEMA: "items contains additionalProperties propertyNames if then else not "
    "unevaluatedItems unevaluatedProperties contentSchema",
    Kind.SCHEMAS: "anyOf oneOf allOf prefixItems",
    Kind.NAMED_SCHEMAS: "properties patternProperties dependentSchemas $defs definitions",
    Kind.STRING: "title description format pattern contentEncoding contentMediaType $schema $id "
    "$ref $comment $anchor $dynamicRef $dynamicAnchor",
    Kind.BOOLEAN: "uniqueItems deprecated readOnly writeOnly",
    Kind.NUMBER: "minimum maximum exclusiveMinimum exclusiveMaximum",
    Kind.POSITIVE: "multipleOf",
    Kind.COUNT: "minLength maxLength minItems maxItems minProperties maxProperties minContains "
    "maxContains",
    Kind.LIST: "enum examples",
    Kind.NAMES: "required",
    Kind.NAMED_NAMES: "dependentRequired",
    Kind.TYPES: "type",
}
KINDS = {keyword: kind for kind, keywords in _KEYWORDS.items() for keyword in keywords.split()}
# What a schema that names an earlier draft in `$schema` may also have.
EARLIER_KINDS = {
    "items": Kind.SCHEMAS,
    "exclusiveMinimum": Kind.BOOLEAN,
    "exclusiveMaximum": Kind.BOOLEAN,
}
