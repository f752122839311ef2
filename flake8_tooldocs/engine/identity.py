"""Telling one tool from another, when several statements lead to the same."""

from __future__ import annotations

import ast
from collections.abc import Hashable, Sequence
from dataclasses import replace

from flake8_tooldocs.discovery.found import Found
from flake8_tooldocs.frameworks.handwritten import HANDWRITTEN
from flake8_tooldocs.frameworks.shared.registry import Form
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.classes import classes_of
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.lookups import definitions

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
    by_text: dict[Hashable, tuple[Form, Hashable]] = {}
    for order, (found, tools) in sorted(
        enumerate(read), key=lambda each: _indirectness(each[1][0])
    ):
        tool, step = tools[0], found.step
        is_template = not step.is_followed and step.site.node in instantiated
        if is_template and (whole(tool.name) is None or isinstance(tool.description, Unknown)):
            continue
        text = whole(tool.name), getattr(tool.description, "at", tool.at)
        key = identity(tool)
        form, known = by_text.get(text, (found.form, None))
        if known and not found.subject and (_indirectness(found) or _converts(found, form)):
            key = known  # A conversion of a definition that was already read.
        elif not _indirectness(found) and not found.subject:
            key = step.site.node, key
        by_text.setdefault(text, (found.form, key))
        first, earlier = kept.setdefault(key, (order, tools))
        if earlier is not tools:
            kept[key] = first, [_on_servers_of(each, tool) for each in earlier]
    return [tools for _, tools in sorted(kept.values(), key=lambda each: each[0])]


def at_its_row(tool: Tool, found: Found) -> Tool:
    """Place a definition that a loop builds at the element that names it."""
    if found.subject or not found.step.is_looped or not isinstance(tool.name, Text):
        return tool
    frames = filter(None, (found.step.expr.frame, found.step.origin.frame))
    bound = ((node, value) for frame in frames for node, value in frame.values.items())
    rows = (row for node, row in bound if isinstance(row, Expr) and not isinstance(node, ast.arg))
    for row in (each for row in rows for each in definitions(row, ast.AST)):
        for at in (each.at for each in (row, *classes_of(row)) if isinstance(each, Expr)):
            if at.path == tool.name.at.path and at.start <= tool.name.at.start < at.end:
                return replace(tool, at=replace(at, used_at=at.used_at and tool.at))
    return tool


def _converts(found: Found, earlier: Form) -> bool:
    return earlier.framework is HANDWRITTEN and found.form.framework is not HANDWRITTEN


def _indirectness(found: Found) -> int:
    return 2 * found.is_possible + (found.step.is_followed or found.step.is_looped)


def _on_servers_of(tool: Tool, other: Tool) -> Tool:
    return replace(tool, place=tool.place._replace(groups=tool.place.groups | other.place.groups))
