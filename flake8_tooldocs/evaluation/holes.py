"""Texts of which a part is only known at run time."""

from __future__ import annotations

import glob
from fnmatch import fnmatchcase

from flake8_tooldocs.model.text import GAP, MaybeText, Text
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.wire.definitions import definition, omissions, string_of


def has_only_holes(tool: Tool) -> bool:
    """Tell whether all that is unknown lies within descriptions whose other words are known."""
    texts: dict[str, MaybeText] = {
        f"parameter {p.path}": p.description for p in tool.all_parameters
    }
    holes = {
        f"{label}: {text.gap.reason}"
        for label, text in {**texts, "description": tool.description}.items()
        if isinstance(text, Text) and text.gap is not None and text.value.replace(GAP, "").strip()
    }
    return holes.issuperset(omissions(tool))


def agrees_with(written: Tool, exported: Tool) -> bool:
    """Tell whether an export has the words that source shows, and so is not out of date."""
    theirs = {each.path: string_of(each.description) for each in exported.all_parameters}
    pairs = [(string_of(p.description), theirs.get(p.path)) for p in written.all_parameters]
    if string_of(written.description) and written.preamble_doubt is None:
        own, real = (definition(each, "mcp").get("description") for each in (written, exported))
        pairs.append((own, real))
    return all(
        fnmatchcase(_squeezed(real), glob.escape(_squeezed(own)).replace(GAP, "*"))
        for own, real in pairs
        if own
    )


def _squeezed(text: str | None) -> str:
    return "".join((text or "").split())
