"""A tool's definition as an API takes it, in plain data and without its secrets."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Iterator
from textwrap import dedent
from typing import Any, Literal

from flake8_tooldocs.docstrings.parsed import as_compiled
from flake8_tooldocs.frameworks.shared.dialects import dialect_of
from flake8_tooldocs.model.data import Items, Table, Value, is_known, plain
from flake8_tooldocs.model.deviations import Handling, Impostor
from flake8_tooldocs.model.text import MaybeText, Text, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.rules.secrecy import Redactor, find_leaks
from flake8_tooldocs.wire.schemas import input_schema

# "openai" is Chat Completions.
Shape = Literal["mcp", "anthropic", "openai", "responses"]
_VALUE_KEYWORDS = ("default", "const", "example")
_SCHEMA_KEYS = {"mcp": "inputSchema", "anthropic": "input_schema"}


def definition(tool: Tool, shape: Shape) -> dict[str, Any]:
    """Return what is known of a definition. `unknown_parts` names the rest."""
    sent: dict[str, Any] = {"name": string_of(tool.name) or ""}
    if description := _sent_description(tool):
        sent["description"] = description
    sent[_SCHEMA_KEYS.get(shape, "parameters")] = input_schema(tool)
    if shape == "mcp" and tool.served:
        hints = {"title": tool.served.title, "annotations": tool.served.annotations}
        sent |= {k: plain(v) for k, v in hints.items() if v is not None and is_known(v)}
    if shape == "anthropic" and (examples := examples_of(tool)) is not None and is_known(examples):
        sent["input_examples"] = plain(examples)
    # Responses is strict unless it is told otherwise.
    is_strict = tool.strict or dialect_of(tool).is_strict
    if shape == "responses" or (is_strict and shape != "mcp"):
        sent["strict"] = is_strict
    sent = without_secrets(sent, Redactor(*tool.family()))
    if shape == "openai":
        return {"type": "function", "function": sent}
    return {"type": "function", **sent} if shape == "responses" else sent


def description_of(tool: Tool) -> str | None:
    """Return all the text that the model reads above the parameters."""
    return tool.preamble + (string_of(tool.description) or "") or None


def examples_of(tool: Tool) -> Value:
    return dict(tool.other_values).get("input_examples")


def string_of(text: MaybeText) -> str | None:
    return text.value if isinstance(text, Text) and not text.is_blank else None


def unknown_parts(tool: Tool) -> list[str]:
    """Return "part: why" for each doubt about a tool's texts, or about which parameters it has."""
    return list(dict.fromkeys(_unknown_parts(tool)))


def omissions(tool: Tool) -> list[str]:
    """Return the unknown parts, and also each type, default or limit that is unknown."""
    found = unknown_parts(tool)
    if any(each.handling is Handling.DROPS_NAMES for each in tool.mishandled):
        found.append("parameters: the SDK sends them as an array with no names")
    if tool.preamble_doubt is not None:
        found.append(f"description: {tool.preamble_doubt.reason}")
    said = {part.partition(": ")[2] for part in found}
    for schema in tool.schemas:
        label = f"parameter {schema.path}" if schema.path else "parameters"
        for why in _doubts(schema.table):
            found += [f"{label}: {why.reason}"] * (why.reason not in said)
            said.add(why.reason)
    return found


def holds_secret(tool: Tool) -> bool:
    return any(any(find_leaks(each)) for each in tool.family())


def without_secrets(data: Any, hide: Callable[[str], str]) -> Any:
    if isinstance(data, dict):
        return {hide(key): without_secrets(value, hide) for key, value in data.items()}
    if isinstance(data, list):
        return [without_secrets(item, hide) for item in data]
    if isinstance(data, float) and not math.isfinite(data):
        return str(data)  # JSON has no such numbers.
    return hide(data) if isinstance(data, str) else data


def _sent_description(tool: Tool) -> str:
    """Put back the white space that an SDK leaves in a docstring, as this Python compiles it."""
    text, dialect = string_of(tool.description) or "", dialect_of(tool)
    if not text and dialect.describes_by_name and tool.impostor is not Impostor.EMPTY_ARGUMENT:
        return string_of(tool.name) or ""
    style = tool.spacing or dialect.docstring
    docstring = whole(tool.docstring)
    if style != "cleaned" and docstring and text == inspect.cleandoc(docstring).rstrip():
        text = as_compiled(docstring)
        if style != "raw":
            return f"{tool.preamble}{dedent(text) if style == 'dedented' else text}".strip()
    text = tool.preamble + text if text else tool.preamble.rstrip()
    return "\n\n".join(filter(None, [text, tool.postscript]))


def _unknown_parts(tool: Tool) -> Iterator[str]:
    properties = tool.schema.table.get("properties")
    parts: list[tuple[str, object]] = [
        ("framework", tool.framework_doubt),
        ("listings", tool.listing and tool.listing.doubt),
        ("name", tool.name),
        ("description", tool.description),
        ("description", tool.description_doubt),
        ("parameters", tool.parameter_doubt),
        ("parameters", getattr(properties, "rest", properties)),
        *((f"parameter {p.path}", p.description) for p in tool.all_parameters),
    ]
    for label, part in parts:
        if isinstance(why := getattr(part, "gap", part), Unknown):
            yield f"{label}: {why.reason}"


def _doubts(value: Value, depth: int = 0) -> Iterator[Unknown]:
    """Look into a schema's own keywords. Those of the schemas inside it come in their turn."""
    why = getattr(value, "rest", None) if isinstance(value, (Table, Items)) else value
    if isinstance(why := getattr(why, "gap", why), Unknown):
        yield why
    if isinstance(value, Table):
        if value.origin:  # A class keeps its own text where it is referred to.
            yield from _doubts(value.origin.entries.get("description"))
        for key, entry in value.entries.items():
            if depth or key in _VALUE_KEYWORDS or not isinstance(entry, Table):
                yield from _doubts(entry, depth + 1)
    elif isinstance(value, Items):
        for item in value.values:
            yield from _doubts(item, depth + 1)
