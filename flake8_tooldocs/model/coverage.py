"""How much of a tool could be checked."""

from __future__ import annotations

from typing import NamedTuple

from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.text import GAP, MaybeText, Text
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.model.unknown import Unknown


class UnreadPart(NamedTuple):
    part: str
    why: Unknown


def unread_part(tool: Tool) -> UnreadPart | None:
    """Return the first part of which nothing is known. A text with holes is none."""
    if tool.role is not Role.TOOL:
        return None
    parts = (
        ("description", _blank_for(tool.description)),
        ("name", _blank_for(tool.name)),
        ("parameters", _hiding_parameters(tool)),
    )
    return next((UnreadPart(part, why) for part, why in parts if why is not None), None)


def _blank_for(text: MaybeText) -> Unknown | None:
    if isinstance(text, Text):
        return None if any(map(str.isalnum, text.value.replace(GAP, ""))) else text.gap
    return text


def _hiding_parameters(tool: Tool) -> Unknown | None:
    has_own = any(each.name not in tool.plumbing for each in tool.parameters)
    properties = tool.schema.table.get("properties")
    others = properties.rest if isinstance(properties, Table) else properties
    if has_own:
        return tool.parameter_doubt
    return others if isinstance(others, Unknown) else None
