"""Telling one tool from another, when several statements lead to the same."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import replace

from flake8_tooldocs.discovery.found import Found
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown

Candidates = Sequence[Tool]


def identity(tool: Tool) -> Hashable:
    """A name on a server is one tool. So is the same text under that name on several servers."""
    return tool.at, whole(tool.name), getattr(tool.description, "value", None)


def distinct(read: Sequence[tuple[Found, Candidates]]) -> list[Candidates]:
    """Keep one of each tool: the one that is declared most directly, on all of its servers."""
    instantiated = {
        f.step.site.node for f, tools in read if f.step.is_followed and whole(tools[0].name)
    }
    kept: dict[Hashable, tuple[int, Candidates]] = {}
    by_text: dict[Hashable, Hashable] = {}
    for order, (found, tools) in sorted(
        enumerate(read), key=lambda each: _indirectness(each[1][0])
    ):
        tool, step = tools[0], found.step
        is_template = not step.is_followed and step.site.node in instantiated
        if is_template and (whole(tool.name) is None or isinstance(tool.description, Unknown)):
            continue
        text = whole(tool.name), getattr(tool.description, "at", tool.at)
        key = identity(tool)
        if _indirectness(found) and not found.function_node:
            key = by_text.get(text, key)  # A conversion of a definition that was already read.
        elif not _indirectness(found) and not found.subject:
            key = step.site.node, key
        by_text.setdefault(text, key)
        first, earlier = kept.setdefault(key, (order, tools))
        if earlier is not tools:
            kept[key] = first, [_on_servers_of(each, tool) for each in earlier]
    return [tools for _, tools in sorted(kept.values(), key=lambda each: each[0])]


def _indirectness(found: Found) -> int:
    return 2 * found.is_possible + (found.step.is_followed or found.step.is_looped)


def _on_servers_of(tool: Tool, other: Tool) -> Tool:
    return replace(tool, place=tool.place._replace(groups=tool.place.groups | other.place.groups))
