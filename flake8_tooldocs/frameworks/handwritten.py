"""Definitions written as data, in the shapes of Anthropic, OpenAI, MCP and Bedrock."""

from __future__ import annotations

import re
from collections.abc import Set
from dataclasses import replace

from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.schema_tools import schema_tool
from flake8_tooldocs.model.data import Items, Table, Value
from flake8_tooldocs.model.mishaps import Advice
from flake8_tooldocs.model.schema import COMBINATORS
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.model.vendors import (
    ANTHROPIC,
    BEDROCK,
    GEMINI,
    MCP,
    OPENAI,
    OPENAI_CHAT,
    OPENAI_RESPONSES,
    Vendor,
)

ENVELOPES = ("function", "toolSpec")
GEMINI_LISTS = ("functionDeclarations", "function_declarations")
SCHEMA_KEYS = ("input_schema", "inputSchema", "parameters", "parameters_json_schema")
UNAMBIGUOUS_KEYS = tuple(key for key in SCHEMA_KEYS if key != "parameters")
# Sets of words, one of which a definition outside a list called `tools` is written with.
DEFINITION_SIGNS = (
    *((key,) for key in (*UNAMBIGUOUS_KEYS, '"parameters"', "'parameters'", *GEMINI_LISTS)),
    *((word, "description") for word in ("parameters", "function", "_schema")),
    *(("parameters", call) for call in ("dict(", "dict (")),
)
HANDWRITTEN = Framework("", "the vendor")
_MCP_KEYS = frozenset(
    "title annotations outputSchema output_schema _meta meta icons execution".split()
)
_ANTHROPIC_KEYS = frozenset(
    "strict cache_control input_examples defer_loading allowed_callers "
    "eager_input_streaming".split()
)
_USUAL_KEYS = {"name", "description", "type", *SCHEMA_KEYS, *_MCP_KEYS, *_ANTHROPIC_KEYS}
_GEMINI_KEYS = frozenset({"behavior", "response_json_schema"})
_TRANSPORT_KEYS = frozenset("transport protocol rpc streaming endpoint route http_method".split())
_SCHEMA_WORDS = {"properties", "$ref", "json", *COMBINATORS}
_JSON_TYPES = ("object", "array", "string")


def may_be_definition(keys: Set[str | None]) -> bool:
    """Tell from its keys alone whether a dict deserves a closer look."""
    has_text = "description" in keys or None in keys
    return ("name" in keys and has_text) or (
        bool(keys & {"name", "description", None}) and not keys.isdisjoint(SCHEMA_KEYS)
    )


def read_definition(
    written: Table,
    *,
    is_listed: bool,
    envelope: str = "",
    injected: Set[str] = frozenset(),
    is_among_tools: bool = True,
) -> Tool | None:
    """Read a dict, or return None if it only looks like a tool.

    `is_listed` says that it stands in a list of tools, and `envelope` is the key that holds it.
    `is_among_tools` is false if no name around it speaks of tools.
    """
    if not (is_listed or envelope or is_among_tools) and _serves_another_protocol(written):
        return None
    if not _is_definition(written, is_listed, envelope):
        return None
    return definition_tool(written, envelope=envelope, injected=injected)


def definition_tool(
    written: Table, *, envelope: str = "", injected: Set[str] = frozenset()
) -> Tool:
    key = next((key for key in SCHEMA_KEYS if key in written.entries), "")
    schema = written.get(key)
    framework, vendor = _audience(written, key, envelope)
    if isinstance(schema, Table) and framework == "bedrock":
        schema = schema.entries.get("json", schema)
    if isinstance(schema, Text):  # JSON in a string.
        schema = Unknown("the schema is a string")
    name, description = written.get("name"), written.get("description")
    advice = Advice(description='add a "description"')
    tool = schema_tool(framework, written.at, name, description, schema, vendor, injected, advice)
    tool = replace(tool, other_values=[("input_examples", written.get("input_examples"))])
    return replace(tool, strict=vendor.has_strict_mode and written.get("strict") is True)


def _is_definition(written: Table, is_listed: bool, envelope: str) -> bool:
    entries, name = written.entries, written.get("name")
    description = entries.get("description")
    schema = next((entries[key] for key in SCHEMA_KEYS if key in entries), None)
    if not isinstance(name, (Text, Unknown)) or isinstance(description, Table):
        return False
    if written.string("type") not in (None, "function", "custom", "tool"):
        return False  # A tool that the vendor runs, or something else altogether.
    is_tagged = bool(envelope) or written.string("type") == "function"
    if schema is None:
        has_other_use = not entries.keys() <= _USUAL_KEYS
        is_described = isinstance(description, (Text, Items))
        return is_listed + is_tagged + is_described >= 2 and not has_other_use
    has_literal_schema = isinstance(schema, Table) and _is_schema(schema)
    if not isinstance(name, Text) and not isinstance(description, Text) and not has_literal_schema:
        return False  # It converts some other definition.
    if not entries.keys() <= _USUAL_KEYS:
        return isinstance(name, Text) and "description" in entries and has_literal_schema
    if "parameters" not in entries:
        return isinstance(schema, (Table, Unknown, Text))
    is_sure = is_listed or is_tagged
    if isinstance(schema, Unknown):
        return is_sure or _reads_as_tool(name, description)
    return has_literal_schema or (is_sure and isinstance(schema, Table) and not schema.entries)


def _serves_another_protocol(written: Table) -> bool:
    """Manifests of remote methods, jobs and commands have a name, a text and a schema too."""
    others = written.entries.keys() - _USUAL_KEYS - _GEMINI_KEYS
    if written.string("type") == "function":
        return False
    return bool(others if "parameters" in written.entries else others & _TRANSPORT_KEYS)


def _is_schema(table: Table) -> bool:
    kind = (table.string("type") or "").lower()
    return kind in _JSON_TYPES or not _SCHEMA_WORDS.isdisjoint(table.entries)


def _reads_as_tool(name: Value, description: Value) -> bool:
    is_identifier = isinstance(name, Text) and re.fullmatch(r"[\w.-]+", name.value)
    return bool(is_identifier) and isinstance(description, Text)


def _audience(written: Table, key: str, envelope: str) -> tuple[str, Vendor]:
    schema = written.entries.get(key)
    if envelope == "toolSpec" or (isinstance(schema, Table) and "json" in schema.entries):
        return "bedrock", BEDROCK
    if key == "input_schema":
        keys = written.entries.keys()
        # The MCP SDK dumps its own models in snake case.
        is_dump = keys & _MCP_KEYS and not keys & _ANTHROPIC_KEYS
        return ("mcp", MCP) if is_dump else ("anthropic", ANTHROPIC)
    if key == "inputSchema":
        return "mcp", MCP
    in_capitals = isinstance(schema, Table) and schema.string("type") == "OBJECT"
    if in_capitals or key == "parameters_json_schema" or envelope in GEMINI_LISTS:
        return "gemini", GEMINI
    if not envelope and written.string("type") == "function":
        return "openai", OPENAI_RESPONSES
    if envelope == "function":
        return "openai", OPENAI_CHAT
    if key or envelope or "type" in written.entries:
        return "openai", OPENAI
    return "unspecified", MCP
