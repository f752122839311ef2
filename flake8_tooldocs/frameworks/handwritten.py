"""Definitions written as data, in the shapes of Anthropic, OpenAI, MCP and Bedrock."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set
from typing import NamedTuple

from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.schema_tools import schema_tool
from flake8_tooldocs.model import vendors
from flake8_tooldocs.model.data import Items, Table, Value
from flake8_tooldocs.model.deviations import Advice, Refusal
from flake8_tooldocs.model.guidance import namespace_description
from flake8_tooldocs.model.schema import COMBINATORS, Schema
from flake8_tooldocs.model.served import Served, visibility_in
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.model.vendors import Vendor

_CHAT_ENVELOPES = ("function", "custom")
ENVELOPES = (*_CHAT_ENVELOPES, "toolSpec")
GEMINI_LISTS = ("functionDeclarations", "function_declarations")
_GEMINI_SCHEMAS = ("parameters_json_schema", "parametersJsonSchema")
SCHEMA_KEYS = ("input_schema", "inputSchema", "parameters", *_GEMINI_SCHEMAS)
UNAMBIGUOUS_KEYS = tuple(key for key in SCHEMA_KEYS if key != "parameters")
# Sets of words, one of which a definition outside a list called `tools` is written with.
DEFINITION_SIGNS = (
    *((key,) for key in (*UNAMBIGUOUS_KEYS, '"parameters"', "'parameters'", *GEMINI_LISTS)),
    *(
        (word, "description")
        for word in ("parameters", "_schema", "function=", "function =", "TOOLS")
    ),
    ("properties=", "description", "Function"),
    *((f"{q}{tag}{q}", "description") for tag in ("function", "custom") for q in "\"'"),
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
_OPENAI_KEYS = frozenset({"async", "format"})
_GEMINI_KEYS = frozenset("behavior response response_json_schema responseJsonSchema".split())
USUAL_KEYS = {"name", "description", "type", *SCHEMA_KEYS, *_MCP_KEYS, *_ANTHROPIC_KEYS}
_TRANSPORT_KEYS = frozenset("transport protocol rpc streaming endpoint route http_method".split())
_SCHEMA_WORDS = {"properties", "$ref", "json", *COMBINATORS}
_JSON_TYPES = ("object", "array", "string")


class Surroundings(NamedTuple):
    """What the place of a dict says of it."""

    is_listed: bool = False  # It stands in a list that is called one of tools.
    envelope: str = ""  # The key that holds it, if that is one of a vendor's.
    is_vouched_for: bool = False  # That list is surely a model's tools.
    is_served: bool = False  # It is in an MCP server's reply.
    is_verbatim: bool = False  # That reply is as it came, and no dump of an SDK's objects.
    is_among_tools: bool = True  # False if no name around it speaks of tools.
    vendor: Vendor | None = None  # Whose client it is given to.


def may_be_definition(keys: Set[str | None]) -> bool:
    """Tell from its keys alone whether a dict deserves a closer look."""
    has_text = "description" in keys or None in keys
    return ("name" in keys and has_text) or (
        bool(keys & {"name", "description", None}) and not keys.isdisjoint(SCHEMA_KEYS)
    )


def read_definition(
    written: Table, around: Surroundings, injected: Set[str] = frozenset()
) -> Tool | None:
    """Read a dict, or return None if it only looks like a tool."""
    if written.string("type") == "namespace" and "tools" in written.entries:
        text, name = written.get("description"), written.string("name") or ""
        return namespace_description(text, written.at, name) if isinstance(text, Text) else None
    if not _is_definition(written, around):
        return None
    return definition_tool(written, around, injected=injected)


def definition_tool(
    written: Table, around: Surroundings = Surroundings(), *, injected: Set[str] = frozenset()
) -> Tool:
    key = _schema_key(written)
    schema = written.get(key)
    framework, vendor = _audience(written, key, around)
    vendor = around.vendor or vendor
    if isinstance(schema, Table) and framework == "bedrock":
        schema = schema.get("json") if "json" in schema.entries else schema
    if isinstance(schema, Text):  # JSON in a string.
        schema = Unknown("the schema is a string")
    name, description = written.get("name"), written.get("description")
    advice = Advice(description='add a "description"')
    tool = schema_tool(framework, written.at, name, description, schema, vendor, injected, advice)
    output = written.get("output_schema" if "output_schema" in written.entries else "outputSchema")
    served = Served.of(written.get("annotations"), written.get("title"))._replace(output=output)
    if framework == "mcp":
        meta = written.get("_meta" if "_meta" in written.entries else "meta")
        tool = tool.visible_to(visibility_in(meta))
    return tool.altered(
        definition=written if around.is_verbatim else _as_sent(written, key, around),
        other_values=[("input_examples", written.get("input_examples"))],
        strict=vendor.has_strict_mode and written.get("strict") is True,
        served=served if framework == "mcp" else None,
    ).having(*_refusals(written, around))


def _as_sent(written: Table, key: str, around: Surroundings) -> Table:
    """An SDK leaves out nulls and spells the keys. A program may have its own use for others."""
    unsent = [name for name, value in written.entries.items() if value is None]
    if key != "inputSchema":
        unsent += [key, *_MCP_KEYS]
    elif not around.is_served:
        unsent.append(key)  # It may be JSON in a string, which other code parses.
    return written.without(*unsent)


def _schema_key(written: Table) -> str:
    """An SDK's dump has every key, with null for those that are not set."""
    keys = [key for key in SCHEMA_KEYS if key in written.entries]
    return min(keys, key=lambda key: written.entries[key] is None, default="")


def _refusals(written: Table, around: Surroundings) -> Iterator[Refusal]:
    schema = written.entries.get("inputSchema")
    if around.envelope == "toolSpec" and isinstance(schema, Table) and schema.lacks("json"):
        at = written.position_of("inputSchema")
        yield Refusal(at, "a toolSpec's schema without its wrapper", 'put it in {"json": ...}')
    given = [key for key in SCHEMA_KEYS if isinstance(written.entries.get(key), Table)]
    if given[:1] == ["parameters"] and given[1:]:
        yield Refusal(written.position_of(given[1]), f"{given[1]} beside parameters", "keep one")


def _is_definition(written: Table, around: Surroundings) -> bool:
    """Other keys make a dict need more evidence. In a list of tools, its schema or tag is that."""
    entries, name, kind = written.entries, written.get("name"), written.string("type")
    description, key = entries.get("description"), _schema_key(written)
    schema = entries.get(key)
    if not isinstance(name, (Text, Unknown)) or isinstance(description, Table):
        return False
    if kind not in (None, "function", "custom", "tool"):
        return False  # A tool that the vendor runs, or something else altogether.
    is_tagged = bool(around.envelope) or kind == "function"
    is_listed = around.is_listed or around.envelope in (*GEMINI_LISTS, "toolSpec")
    is_tagged |= kind == "custom" and (is_listed or isinstance(entries.get("format"), Table))
    is_sure = is_listed and (is_tagged or around.is_vouched_for or around.is_served)
    own_keys = _GEMINI_KEYS if key or is_tagged else frozenset()
    others = entries.keys() - USUAL_KEYS - own_keys - (_OPENAI_KEYS if is_tagged else set())
    if schema is None:
        is_described = isinstance(description, (Text, Items))
        if is_sure:
            return is_described or is_tagged or around.is_served or bool(key)
        if around.envelope and _reads_as_tool(name, description):
            return True
        return is_listed + is_tagged + is_described >= 2 and not others
    has_literal_schema = isinstance(schema, Table) and _is_schema(schema)
    if not isinstance(name, Text) and not isinstance(description, Text) and not has_literal_schema:
        return False  # It converts some other definition.
    if not (is_listed or is_tagged or around.is_among_tools):
        # Manifests of remote methods, jobs and commands have a name, a text and a schema too.
        if others if key == "parameters" else others & _TRANSPORT_KEYS:
            return False
    if others and not is_sure and not (is_listed and (key != "parameters" or has_literal_schema)):
        if isinstance(schema, Unknown):
            is_likely = is_tagged or key != "parameters" and around.is_among_tools
            return is_likely and _reads_as_tool(name, description)
        is_described = "description" in entries or is_tagged
        return isinstance(name, Text) and is_described and has_literal_schema
    if key != "parameters":
        return around.is_served or isinstance(schema, (Table, Unknown, Text))
    if isinstance(schema, Unknown):
        return is_listed or is_tagged or _reads_as_tool(name, description)
    is_empty = isinstance(schema, Table) and not schema.entries
    return has_literal_schema or (is_empty and (is_listed or is_tagged))


def _is_schema(table: Table) -> bool:
    kind = (table.string("type") or "").lower()
    return kind in _JSON_TYPES or not _SCHEMA_WORDS.isdisjoint(table.entries)


def _reads_as_tool(name: Value, description: Value) -> bool:
    is_identifier = isinstance(name, Text) and re.fullmatch(r"[\w.-]+", name.value)
    return bool(is_identifier) and isinstance(description, Text)


def _audience(written: Table, key: str, around: Surroundings) -> tuple[str, Vendor]:
    schema, envelope, kind = written.entries.get(key), around.envelope, written.string("type")
    if envelope == "toolSpec" or (isinstance(schema, Table) and "json" in schema.entries):
        return "bedrock", vendors.BEDROCK
    if key == "inputSchema" or around.is_served:
        return "mcp", vendors.MCP
    if key == "input_schema":
        keys = written.entries.keys()
        # The MCP SDK dumps its own models in snake case.
        is_dump = keys & _MCP_KEYS and not keys & _ANTHROPIC_KEYS
        return ("mcp", vendors.MCP) if is_dump else ("anthropic", vendors.ANTHROPIC)
    if envelope in _CHAT_ENVELOPES:
        return "openai", vendors.OPENAI_CHAT
    if key in _GEMINI_SCHEMAS:
        return "gemini", vendors.GEMINI
    if envelope in GEMINI_LISTS or _has_types_in_capitals(schema):
        return "gemini", vendors.GEMINI if kind else vendors.GEMINI_SUBSET
    if kind in _CHAT_ENVELOPES:
        return "openai", vendors.OPENAI_RESPONSES
    if key or "type" in written.entries:
        return "openai", vendors.OPENAI
    return "unspecified", vendors.MCP._replace(root_type=None)


def _has_types_in_capitals(schema: Value) -> bool:
    schemas = Schema.of(schema, schema.at).walk() if isinstance(schema, Table) else ()
    return any((each.table.string("type") or "").isupper() for each in schemas)
