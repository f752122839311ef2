"""A tool as plain data, with its secrets removed. `show --format json` prints these."""

from __future__ import annotations

import json
import textwrap
from typing import Any

from flake8_tooldocs.model.data import Table, is_known, plain
from flake8_tooldocs.model.deviations import Dropped
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.size import estimated_tokens
from flake8_tooldocs.model.tool import Parameter, Role, Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.rules.secrecy import Redactor
from flake8_tooldocs.wire.definitions import (
    description_of,
    string_of,
    unknown_parts,
    without_secrets,
)

View = dict[str, Any]

_LIMITS = (
    *("minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf"),
    *("minLength", "maxLength", "minItems", "maxItems", "pattern", "format"),
)


def where(place: View) -> str:
    """Spell a "path" and a "line", with any "cell"."""
    cell = f"cell {place['cell']}:" if "cell" in place else ""
    return f"{place['path']}:{cell}{place['line']}"


def view_of(tool: Tool, path: str) -> View:
    description = (description_of(tool) or "").rstrip() or None
    seen: set[Table] = set()
    view: View = {
        "line": tool.at.line,
        "end_line": tool.at.end.line,
        "framework": tool.framework,
        "sdk_version": (
            {"version": tool.sdk.version, "why": tool.sdk.why} if tool.sdk.version else None
        ),
        "kind": tool.role.value,
        "name": string_of(tool.name),
        "description": description,
        "parameters": [_parameter(parameter, tool, seen) for parameter in tool.parameters],
        "dropped": [_dropped(dropped) for dropped in tool.dropped],
        "unknown": unknown_parts(tool),
        **size_of(tool),
    }
    if tool.listing:
        view["views"] = {"brief": tool.listing.brief, "detailed": tool.listing.detailed}
        view["classes"] = [
            view_of(cls, path if cls.at.path == tool.at.path else cls.at.path)
            for cls in tool.classes
        ]
    return {"path": path, **without_secrets(view, Redactor(*tool.family()))}


def _parameter(parameter: Parameter, tool: Tool, seen: set[Table]) -> View:
    schema, forms = parameter.schema, list(parameter.schema.forms())
    # The SDK's filler is its description, whatever a member of its union says.
    is_filled = parameter.path in tool.fillers and not schema.table.string("description")
    view: View = {
        "name": parameter.name,
        "description": None if is_filled else string_of(parameter.description),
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
    elif is_filled:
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


def size_of(tool: Tool) -> View:
    description = (description_of(tool) or "").rstrip() or None
    sent = [string_of(tool.name), description, plain(tool.schema.table)]
    text = json.dumps(sent, ensure_ascii=False)
    if tool.role is Role.CLASS and tool.listing:
        text = tool.listing.detailed or ""
    return {"characters": len(text), "estimated_tokens": estimated_tokens(text)}
