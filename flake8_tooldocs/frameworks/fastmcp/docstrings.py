"""How the releases of FastMCP that parse a docstring read it."""

from __future__ import annotations

import textwrap
from functools import partial
from itertools import takewhile
from typing import Any

from flake8_tooldocs.docstrings.libraries import griffe_entries, griffe_sections
from flake8_tooldocs.frameworks.fastmcp import releases
from flake8_tooldocs.frameworks.shared.parsing import ParserOutput
from flake8_tooldocs.project.versions import Release

_STYLES = ("google", "numpy", "sphinx")
# A block with one of these titles is a section. One with any other title is prose.
_CLOSING_TITLES = frozenset(
    "attention caution danger error example hint important note notes raise references return "
    "see-also tip todo warning yield".split()
)


def read_docstring(release: Release, docstring: str) -> ParserOutput:
    kinds = [
        "parameters",
        *(["other parameters"] if releases.READS_KEYWORD_ARGS.has(release) else []),
    ]
    is_prose = partial(_is_prose, release)
    for style in _STYLES:
        sections = griffe_sections(docstring, style)
        entries = dict(griffe_entries(sections, *kinds))
        if entries or releases.CUTS_WITHOUT_ARGS.has(release) and not all(map(is_prose, sections)):
            if releases.KEEPS_HEADINGS.has(release):
                parts = filter(None, map(_render, takewhile(is_prose, sections)))
                return ParserOutput("\n\n".join(parts).strip() or None, entries)
            texts = (section.value for section in sections if section.kind.value == "text")
            return ParserOutput(next(texts, None), entries)
    return ParserOutput(docstring)


def _is_prose(release: Release, section: Any) -> bool:
    if section.kind.value == "admonition" and releases.TELLS_HEADINGS_FROM_SECTIONS.has(release):
        return section.value.kind not in _CLOSING_TITLES
    return bool(section.kind.value == "text")


def _render(section: Any) -> str:
    if section.kind.value == "text":
        return str(section.value)
    body = textwrap.indent(section.value.contents.strip(), "    ")
    return f"{section.title or section.value.kind}:\n{body}".rstrip()
