"""Tools whose description and schema are given outright."""

from __future__ import annotations

from collections.abc import Set

from flake8_tooldocs.docstrings.explanations import with_explanations
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first, first_filled
from flake8_tooldocs.interpreter.data import data_of
from flake8_tooldocs.interpreter.values import Class, Given, Object
from flake8_tooldocs.model.data import Items, Table, Value
from flake8_tooldocs.model.deviations import Advice, Impostor
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import MaybeText, Text
from flake8_tooldocs.model.tool import Tool, Written
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.model.vendors import OPEN, Vendor
from flake8_tooldocs.signatures.arguments import class_in
from flake8_tooldocs.signatures.fields import as_description
from flake8_tooldocs.signatures.schemas import class_schema


def schema_tool(
    framework: str,
    at: Position,
    name: Value,
    description: Value,
    schema: Value,
    vendor: Vendor = OPEN,
    injected: Set[str] = frozenset(),
    advice: Advice = Advice(description="add a description"),
) -> Tool:
    """Build a tool. A schema of None means that it takes no parameters."""
    root = Schema.of(Table(at, {}) if schema is None else without_fields(schema, injected), at)
    text = _text(description)
    texts = [text, *(each.table.entries.get("description") for each in root.walk())]
    parts = description.values if isinstance(description, Items) else ()
    tool = Tool(
        framework,
        at,
        _name(name),
        text,
        root,
        vendor=vendor,
        advice=advice,
        prose=text,
        written=[Written(each, True) for each in texts if isinstance(each, Text)],
        replaced=[part for part in parts if isinstance(part, Text)],
        impostor=Impostor.SEQUENCE_ARGUMENT if isinstance(description, Items) else None,
    )
    return with_explanations(tool, text) if isinstance(text, Text) else tool


def constructed_tool(
    declaration: Declaration, framework: str, *schema_keywords: str, vendor: Vendor = OPEN
) -> Tool | None:
    """Read `X(name=..., description=..., schema=...)`, unless all three come from elsewhere."""
    given = declaration.arguments
    name, description = given.value("name"), given.value("description")
    written = given.given(*schema_keywords)
    schema = read_schema(written) if written else given.rest
    if all(part is None or isinstance(part, Unknown) for part in (name, description, schema)):
        return None
    injected = declaration.settings.injected
    tool = schema_tool(framework, declaration.at, name, description, schema, vendor, injected)
    return tool.altered(strict=vendor.has_strict_mode and declaration.flag("strict") is True)


def described_tool(
    declaration: Declaration, framework: str, schema_keyword: str = "", *, lone: str = ""
) -> Tool | None:
    """Read a call that gives a `name` and a `description` to something other than a function.

    Without a schema, the SDK makes up the parameter `lone`, or reads the object that is wrapped.
    """
    given = declaration.arguments
    if not given.given("description"):
        return None
    name, description = given.value("name"), given.value("description")
    written = given.given(schema_keyword)
    schema = read_schema(written) if written else given.rest
    if schema is None and not lone:
        schema = declaration.site.unknown("taken from the object that is wrapped")
    injected = declaration.settings.injected
    tool = schema_tool(framework, declaration.at, name, description, schema, injected=injected)
    return tool.with_added_parameter(lone, "string") if schema is None else tool


def class_name(cls: Class) -> Text:
    return Text.placed(cls.name, cls.at)


def model_tool(
    declaration: Declaration, framework: str, *, name: MaybeText = None, vendor: Vendor = OPEN
) -> Tool:
    """Read a model class that is given as a tool: its docstring describes it."""
    cls = declaration.model
    assert cls
    schema = class_schema(cls)
    given = as_description(declaration.given_description, declaration.site)
    text = first(given, as_description(schema.get("description"), cls))
    name = first_filled(name, class_name(cls))
    injected = declaration.settings.injected
    return schema_tool(framework, declaration.at, name, text, schema, vendor, injected, Advice())


def redescribed(tool: Tool, description: Text | Unknown) -> Tool:
    """Return a tool whose description is replaced once it is made."""
    old = getattr(tool.description, "root", None)
    in_schema = {schema.table.entries.get("description") for schema in tool.schemas}
    kept = [each for each in tool.written if each.text.root is not old or each.text in in_schema]
    tool = tool.altered(
        description=description,
        prose=description,
        prose_entries={},
        preamble="",
        preamble_doubt=None,
        preamble_values=(),
        written=kept,
        replaced=[*tool.replaced, *(each.text for each in tool.written if each not in kept)],
        dropped=(),
        misplaced=(),
        impostor=None,
    )
    if not isinstance(description, Text):
        return tool
    return with_explanations(tool.altered(written=[Written(description, True), *kept]), description)


def read_schema(given: Given) -> Value:
    """Read a dict or a model class."""
    cls = class_in(given)
    return class_schema(cls) if cls else data_of(given)


def schema_of_model(value: Object) -> Object:
    return class_schema(value) if type(value) is Class else value


def _name(value: Value) -> Text | Unknown:
    return value if isinstance(value, (Text, Unknown)) else Unknown("not a string")


def _text(value: Value) -> MaybeText:
    if value is None or isinstance(value, Items):
        return None
    return value if isinstance(value, (Text, Unknown)) else Unknown("not a string")


def without_fields(schema: Value, names: Set[str]) -> Value:
    if not (names and isinstance(schema, Table)):
        return schema
    properties, required = schema.get("properties"), schema.get("required")
    if isinstance(properties, Table):
        kept = {name: value for name, value in properties.entries.items() if name not in names}
        table = Table(properties.at, kept, properties.key_positions, properties.rest)
        schema = schema.updated({"properties": table})
    if isinstance(required, Items):
        needed = [name for name in required.values if getattr(name, "value", None) not in names]
        schema = schema.updated({"required": Items(required.at, needed, required.rest)})
    return schema
