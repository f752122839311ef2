"""A tool as plain data, with its secrets removed. `show --format json` prints these."""

from __future__ import annotations

import json
import math
import textwrap
from collections.abc import Iterator
from typing import Any

from flake8_tooldocs.model.data import Table, is_known, plain
from flake8_tooldocs.model.mishaps import Dropped
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import MaybeText, Text
from flake8_tooldocs.model.tool import Parameter, Role, Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.rules.secrecy import Redactor

View = dict[str, Any]

_LIMITS = (
    *("minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf"),
    *("minLength", "maxLength", "minItems", "maxItems", "pattern", "format"),
)
_CHARACTERS_PER_TOKEN = 4


def view_of(tool: Tool, path: str) -> View:
    description = (tool.preamble + (_string(tool.description) or "")).rstrip() or None
    seen: set[Table] = set()
    view: View = {
        "line": tool.at.line,
        "end_line": tool.at.end.line,
        "framework": tool.framework,
        "sdk_version": (
            {"version": tool.sdk.version, "why": tool.sdk.why} if tool.sdk.version else None
        ),
        "kind": tool.role.value,
        "name": _string(tool.name),
        "description": description,
        "parameters": [_parameter(parameter, tool, seen) for parameter in tool.parameters],
        "dropped": [_dropped(dropped) for dropped in tool.dropped],
        "unknown": list(dict.fromkeys(_unknowns(tool))),
        **_size(tool, description),
    }
    if tool.listing:
        view["views"] = {"brief": tool.listing.brief, "detailed": tool.listing.detailed}
        view["classes"] = [
            view_of(cls, path if cls.at.path == tool.at.path else cls.at.path)
            for cls in tool.classes
        ]
    return {"path": path, **_without_secrets(view, Redactor(*tool.family()))}


def _string(text: MaybeText) -> str | None:
    return text.value if isinstance(text, Text) and not text.is_blank else None


def _parameter(parameter: Parameter, tool: Tool, seen: set[Table]) -> View:
    schema, forms = parameter.schema, list(parameter.schema.forms())
    view: View = {
        "name": parameter.name,
        "description": _string(parameter.description),
        "type": _type(schema),
        "required": parameter.required,
        "choices": schema.choices(),
        "limits": {
            k: plain(v) for form in forms for k, v in form.table.entries.items() if k in _LIMITS
        },
    }
    if "default" in schema.table.entries and is_known(schema.table.entries["default"]):
        view["default"] = plain(schema.table.entries["default"])
    if isinstance(parameter.description, Unknown):
        view["description_unknown"] = True
    elif view["description"] is None and parameter.name in tool.prose_entries:
        view["explained_in_description"] = True
    elif view["description"] is None and parameter.path in tool.fillers:
        view["filler"] = tool.fillers[parameter.path]
    # A model that is used twice, or that contains itself, is spelled out once.
    if fields := [field for field in parameter.fields() if field.owner.table not in seen]:
        seen.update(field.owner.table for field in fields)
        view["fields"] = [_parameter(field, tool, seen) for field in fields]
    return view


def _type(schema: Schema, depth: int = 0) -> str | None:
    names = []
    for form in schema.forms():
        items = next(form.nested("items"), None)
        inner = _type(items, depth + 1) if items and depth < 3 else None
        names += [f"array of {inner}" if kind == "array" and inner else kind for kind in form.types]
    return " or ".join(dict.fromkeys(names)) or None


def _dropped(dropped: Dropped) -> View:
    text = dropped.text
    return {
        "line": text.at.line,
        "text": textwrap.dedent(" " * text.at.column + text.value.expandtabs()).strip(),
    }


def _unknowns(tool: Tool) -> Iterator[str]:
    properties = tool.schema.table.get("properties")
    parts: list[tuple[str, object]] = [
        ("framework", tool.framework_doubt),
        ("listings", tool.listing and tool.listing.doubt),
        ("name", tool.name),
        ("description", tool.description),
        ("parameters", tool.parameter_doubt),
        ("parameters", getattr(properties, "rest", properties)),
        *((f"parameter {p.path}", p.description) for p in tool.all_parameters),
    ]
    for label, part in parts:
        if isinstance(why := getattr(part, "gap", part), Unknown):
            yield f"{label}: {why.reason}"


def _size(tool: Tool, description: str | None) -> View:
    sent = [_string(tool.name), description, plain(tool.schema.table)]
    text = json.dumps(sent, ensure_ascii=False)
    if tool.role is Role.CLASS and tool.listing:
        text = tool.listing.detailed or ""
    # Outside ASCII, a character is about a token.
    narrow = len(text.encode("ascii", "ignore"))
    tokens = math.ceil(narrow / _CHARACTERS_PER_TOKEN) + len(text) - narrow
    return {"characters": len(text), "estimated_tokens": tokens}


def _without_secrets(data: Any, hide: Redactor) -> Any:
    if isinstance(data, dict):
        return {hide(key): _without_secrets(value, hide) for key, value in data.items()}
    if isinstance(data, list):
        return [_without_secrets(item, hide) for item in data]
    if isinstance(data, float) and not math.isfinite(data):
        return str(data)  # JSON has no such numbers.
    return hide(data) if isinstance(data, str) else data
