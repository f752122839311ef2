"""A tool's input schema as plain JSON Schema, spelled as its SDK spells it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from flake8_tooldocs.frameworks.shared.dialects import dialect_of
from flake8_tooldocs.model.data import Items, Origin, Table, Value, is_known, plain
from flake8_tooldocs.model.deviations import Handling
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.model.vendors import GEMINI, GEMINI_SUBSET

Json = dict[str, Any]
_GEMINI_TYPES = ("OBJECT", "ARRAY", "STRING", "INTEGER", "NUMBER", "BOOLEAN", "NULL")
_NULL = {"type": "null"}
_SCHEMAS = ("anyOf", "oneOf", "prefixItems", "items", "additionalProperties")
# These are a named type's own, even where strict mode has rewritten them.
_OF_A_CLASS = ("type", "enum", "properties", "required", "additionalProperties")
# pydantic sets these on the value of an optional field, and not on the union.
_LIMITS = frozenset(
    "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf pattern minLength maxLength "
    "minItems maxItems minProperties maxProperties".split()
)


def input_schema(tool: Tool) -> Json:
    """Return what is known of the schema. A keyword whose value is unknown is left out."""
    root = tool.schema.table
    if not root.entries:
        return {"type": "object", "properties": {}}
    return _Writer(tool).root(root)


class _Writer:
    """Our schemas inline every class. Those that were written by hand are copied as they are."""

    def __init__(self, tool: Tool) -> None:
        self._tool = tool
        self._dialect = dialect_of(tool)
        self._definitions: Json = {}
        tables = (each.table for each in tool.schemas)
        self._recursive = {each.model for each in tables if each.model and "$ref" in each.entries}
        # Strict mode does not rewrite the members of a tuple.
        members = (member for each in tool.schemas for member in each.nested("prefixItems"))
        self._fixed = {form.table for each in members for form in each.forms(with_items=True)}

    def root(self, table: Table) -> Json:
        table = _with_fillers(table, self._tool.fillers)
        if table.origin is None:
            schema: Json = self._written(table)
            if "type" not in schema and "properties" in schema.keys() - table.key_positions.keys():
                # The SDK makes up the object, around parameters that it is given or invents.
                properties = schema["properties"].items()
                needed = [name for name, each in properties if not _is_nullable(each)]
                schema = {"type": "object", "required": needed, **schema}
        else:
            schema = self._inlined(table, depth=0)
            if table.origin.name in self._recursive:
                self._refer(table, table.origin, depth=1)
            if not table.origin.name:
                self._spell_signature(schema)
            if not self._dialect.describes_root:
                schema.pop("description", None)
            closes = self._dialect.closes
            if closes == "root" or closes == "signature" and not table.origin.name:
                schema.setdefault("additionalProperties", False)
        if self._definitions:
            schema["$defs"] = {**schema.get("$defs", {}), **self._definitions}
        return schema

    def _written(self, value: Value) -> Any:
        if isinstance(value, Table):
            entries = value.entries.items()
            data = {k: self._written(each) for k, each in entries if not isinstance(each, Unknown)}
            is_geminis = self._tool.vendor in (GEMINI, GEMINI_SUBSET)
            if is_geminis and value.string("type") in _GEMINI_TYPES:
                data["type"] = data["type"].lower()
            return data
        if isinstance(value, Items):
            return [self._written(each) for each in value.values if not isinstance(each, Unknown)]
        return plain(value)

    def _derived(self, value: Value, depth: int) -> Any:
        if isinstance(value, Items):
            return [self._derived(each, depth) for each in value.values if isinstance(each, Table)]
        if not isinstance(value, Table):
            return plain(value)
        origin, refers = value.origin, self._dialect.refers
        if origin is None or not origin.name:
            return self._inlined(value, depth)
        own = {
            key: each
            for key, each in value.entries.items()
            if key not in _OF_A_CLASS and each is not origin.entries.get(key, ...)
        }
        is_referred_to = (
            origin.name in self._recursive
            or refers == "always"
            or (refers == "below the top" and (depth > 1 or own.keys() - {"default"}))
            or (
                refers == "if alone"
                and not (own and self._tool.strict and value not in self._fixed)
            )
        )
        if is_referred_to or refers == "if alone":
            reference = self._refer(value, origin, depth)
        if is_referred_to:
            return {**reference, **self._inlined(Table(value.at, own), depth)}
        return self._inlined(value, depth)

    def _refer(self, table: Table, origin: Origin, depth: int) -> Json:
        entries = {key: each for key, each in table.entries.items() if key in _OF_A_CLASS}
        schema = self._inlined(Table(table.at, {**origin.entries, **entries}), depth)
        name = origin.name
        # Classes in different modules may share a name. One that contains itself is met often.
        while self._definitions.setdefault(name, schema) != schema and name not in self._recursive:
            name += "_"
        return {"$ref": f"#/$defs/{name}"}

    def _inlined(self, table: Table, depth: int) -> Json:
        schema: Json = {}
        for key, value in table.entries.items():
            if key == "properties" and isinstance(value, Table):
                named = value.entries.items()
                schema[key] = {name: self._derived(each, depth + 1) or {} for name, each in named}
            elif key == "$defs" and table.origin is None and depth and isinstance(value, Table):
                self._derived(
                    Items(value.at, [*value.entries.values()]), depth + 1
                )  # Defines them.
            elif key in _SCHEMAS and not isinstance(value, Unknown):
                schema[key] = self._derived(value, depth + 1)
            elif (
                isinstance(value, Text)
                or is_known(value)
                and (value is not None or key == "default")
            ):
                schema[key] = plain(value)
        if "properties" in schema:
            self._spell_object(schema, depth)
        if "anyOf" in schema:
            self._spell_union(schema, table)
        return schema

    def _spell_object(self, schema: Json, depth: int) -> None:
        dialect = self._dialect
        if dialect.is_strict:
            schema["required"] = list(schema["properties"])
        is_kept = dialect.is_strict or (dialect.keeps_empty_required and not depth)
        if not schema.get("required") and not (is_kept or self._tool.strict):
            schema.pop("required", None)

    def _spell_union(self, schema: Json, table: Table) -> None:
        written, text = table.entries["anyOf"], table.entries.get("description")
        tables = [each for each in getattr(written, "values", ()) if isinstance(each, Table)]
        if text is not None and any(each.entries.get("description") is text for each in tables):
            schema.pop("description", None)  # We lift a branch's text for the rules to find.
        others = [branch for branch in schema["anyOf"] if branch != _NULL]
        if len(others) == 1:
            others[0].update((key, schema.pop(key)) for key in sorted(_LIMITS & schema.keys()))
        if self._dialect.describes_branches and "description" in schema:
            text = schema.pop("description")
            for branch in schema["anyOf"]:
                branch["description"] = text
        if len(schema["anyOf"]) == 1:
            schema.update({**schema.pop("anyOf")[0], **schema})

    def _spell_signature(self, schema: Json) -> None:
        tool, dialect, properties = self._tool, self._dialect, schema.get("properties", {})
        for each in () if tool.sdk.sends_defaults else properties.values():
            each.pop("default", None)
        variadics = (m.name for m in tool.mishandled if m.handling is Handling.PUBLISHES_VARIADIC)
        for written in variadics:
            if (name := written.lstrip("*")) not in properties:
                continue
            if dialect.variadics != "required":
                properties[name] = _collection(properties[name], is_mapping=written[1] == "*")
            if dialect.variadics == "null collections":
                properties[name]["default"] = None
            elif written[1] == "*" and dialect.variadics == "collections":
                continue
            elif name not in schema.setdefault("required", []):
                schema["required"].append(name)


def _with_fillers(table: Table, fillers: Mapping[str, str], path: str = "") -> Table:
    if path in fillers and not table.string("description"):
        table = table.updated({"description": Text.placed(fillers[path], table.at)})
    properties = table.entries.get("properties")
    if not fillers or not isinstance(properties, Table) or (path and table.origin):
        return table
    filled = {
        name: _with_fillers(each, fillers, f"{path}.{name}" if path else name)
        for name, each in properties.entries.items()
        if isinstance(each, Table)
    }
    return table.updated({"properties": properties.updated(filled)})


def _collection(item: Json, *, is_mapping: bool) -> Json:
    """The text that was written for `*args` describes them all."""
    text = {"description": item.pop("description")} if "description" in item else {}
    if is_mapping:
        return {"type": "object", "additionalProperties": item or True, **text}
    return {"type": "array", "items": item, **text}


def _is_nullable(schema: object) -> bool:
    return isinstance(schema, dict) and bool(schema.get("nullable"))
