"""Tools whose description and schema are given outright."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Set

from flake8_tooldocs.assembly.declaration import Declaration
from flake8_tooldocs.assembly.strays import stray_entries
from flake8_tooldocs.docstrings.entries import entry_words, explains_main_input, find_mentions
from flake8_tooldocs.docstrings.layout import Block, Kind, read_layout
from flake8_tooldocs.model.data import Items, Table, Value
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import MaybeText, Position, Text, is_absent
from flake8_tooldocs.model.tool import Tool, Written
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.model.vendors import OPEN, Vendor
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.names import resolve
from flake8_tooldocs.source.schemas import class_schema
from flake8_tooldocs.source.values import evaluate


def schema_tool(
    framework: str,
    at: Position,
    name: Value,
    description: Value,
    schema: Value,
    vendor: Vendor = OPEN,
    injected: Set[str] = frozenset(),
) -> Tool:
    """Build a tool. A schema of None means that it takes no parameters."""
    root = Schema.of(Table(at, {}) if schema is None else without_fields(schema, injected), at)
    tool = Tool(framework, at, _name(name), _text(description), root, vendor=vendor)
    if isinstance(description, Items):
        tool.how_to_describe = "a comma makes it a tuple or list; remove the comma"
        tool.replaced = [part for part in description.values if isinstance(part, Text)]
    texts = [tool.description, *(each.table.entries.get("description") for each in tool.schemas)]
    tool.written = [Written(text, True) for text in texts if isinstance(text, Text)]
    tool.prose = tool.description
    if isinstance(tool.description, Text):
        _read_entries_in_description(tool, tool.description)
    return tool


def constructed_tool(
    declaration: Declaration, framework: str, *schema_keywords: str, vendor: Vendor = OPEN
) -> Tool | None:
    """Read `X(name=..., description=..., schema=...)`, unless all three come from elsewhere."""
    given = declaration.arguments
    name, description = given.value("name"), given.value("description")
    written = given.expr(*schema_keywords)
    schema = read_schema(written) if written else given.rest
    if all(part is None or isinstance(part, Unknown) for part in (name, description, schema)):
        return None
    injected = declaration.settings.injected
    return schema_tool(framework, declaration.at, name, description, schema, vendor, injected)


def described_tool(declaration: Declaration, framework: str, prefix: str = "") -> Tool | None:
    """Read a call that describes a tool whose parameters come from something else."""
    given = declaration.arguments
    if not given.expr(f"{prefix}description"):
        return None
    name, description = given.value(f"{prefix}name"), given.value(f"{prefix}description")
    schema = declaration.site.unknown("taken from the object that is wrapped")
    return schema_tool(framework, declaration.at, name, description, schema)


def read_schema(expr: Expr) -> Value:
    """Read a dict, a model class or `Model.model_json_schema()`."""
    target = resolve(expr)
    if isinstance(target, Expr) and not target.changes:
        match target.node:
            case ast.Call(func=ast.Attribute(value=model, attr="model_json_schema" | "schema")):
                target = resolve(target.sub(model))
        if isinstance(target, Expr) and isinstance(target.node, ast.ClassDef):
            return class_schema(target)
    return evaluate(expr)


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


def _read_entries_in_description(tool: Tool, description: Text) -> None:
    names = {parameter.name for parameter in tool.all_parameters}
    has_sections = any(mark in description.value for mark in (":", "：", "---", "#", "@", "\n "))
    blocks = read_layout(description.value, names) if has_sections else []
    if sections := [block for block in blocks if block.kind is Kind.PARAMETERS]:
        tool.prose = Text.join(list(_outside(description, sections)))
    entries: dict[str, Text] = {}
    for entry in (entry for block in sections for entry in block.entries if entry.has_text):
        text = description.cut(entry.text_start, entry.end)
        entries.update(dict.fromkeys((name.rpartition(".")[2] for name in entry.head.names), text))
    lacking = {p.name for p in tool.all_parameters if is_absent(p.description)} - entries.keys()
    empty = {entry.head.name for block in sections for entry in block.entries} - entries.keys()
    # A field may be explained in the text of the parameter that holds it.
    for text, _ in tool.written if lacking - empty else ():
        for name, start, end in find_mentions(text.value, lacking - empty):
            entries.setdefault(name, text.cut(start, end))
    if lacking and explains_main_input(description.value):
        entries.setdefault(tool.parameters[0].name, description.cut(0, 0))
    for name in _explained_by_choices(tool, description, lacking - empty):
        entries.setdefault(name, description.cut(0, 0))
    tool.prose_entries = entries
    undescribed = [p.name for p in tool.parameters if p.name in lacking - entries.keys()]
    # Free text often lists other things as parameters, so only a near miss is a sure mistake.
    tool.stray_entries = [
        stray for stray in stray_entries(description, blocks, names, undescribed) if stray.meant
    ]
    tool.accounted_for = frozenset(filter(None, (stray.meant for stray in tool.stray_entries)))


def _explained_by_choices(tool: Tool, description: Text, lacking: Set[str]) -> Iterator[str]:
    """Yield each parameter that has an entry for most of its values, as an `action` often has."""
    offered = {p.name: p.schema.choices() for p in tool.parameters if p.name in lacking}
    words = entry_words(description.value) if any(offered.values()) else set()
    for name, values in offered.items():
        choices = [value for value in values or () if isinstance(value, str)]
        if 2 * len(words.intersection(choices)) > len(choices):
            yield name


def _outside(text: Text, blocks: list[Block]) -> Iterator[Text]:
    offset = 0
    for block in blocks:
        yield text.cut(offset, block.lines[0].start)
        offset = block.lines[-1].end
    yield text.cut(offset)
