"""Lines that describe a parameter, in any shape that a reader would understand."""

from __future__ import annotations

import re
from typing import NamedTuple

# Typographic marks count as their plain forms. In a pattern they would be slow to compile.
_PLAIN_MARKS = str.maketrans("•（）：–—→", "*():---")
_NAME = r"[\\*`'\"]{0,6}\w[\w.\[\]-]{0,99}[*`'\"]{0,2}"
_ENTRY = re.compile(
    r"(?P<bullet>(?:[-*+]|\d{1,2}[.)]) +)?"
    rf"(?P<names>{_NAME}(?:(?:, ?| ?/ ?| and | & ){_NAME}){{0,9}})"
    r"(?P<type> {0,9}[(\[].{0,300}?[)\]](?= {0,9}[:-]| [^()]|$))?"
    r"(?P<separator> {0,40}:\*{0,2}| {1,40}(?:--?|=|->)(?= )|(?= )|$)"
)
_FIELD = re.compile(
    r"[:@](?:param|parameter|arg|argument|key|keyword) +(?P<type>[^:]{1,200} )?"
    r"(?P<names>\\?\*{0,2}\w+)(?P<separator> ?:|$)|[:@]param (?P<loose>\w+) "
)


class Head(NamedTuple):
    """The start of an entry. Offsets count from the line's first visible character."""

    names: tuple[str, ...]
    name_offset: int
    text_offset: int
    spelled: str  # The names with any quotes and stars.
    type: str = ""
    separator: str = ""
    has_bullet: bool = False

    @property
    def name(self) -> str:
        return self.names[0]


def read_head(line: str) -> Head | None:
    match = _ENTRY.match(line if line.isascii() else line.translate(_PLAIN_MARKS))
    if not match:
        return None
    spelled = match["names"]
    names = tuple(name for name in re.findall(r"\w[\w.\[\]-]*", spelled) if name != "and")
    if not names:
        return None
    offset = match.start("names") + spelled.index(names[0])
    kind = line[slice(*match.span("type"))].strip()[1:-1] if match["type"] else ""
    separator = line[slice(*match.span("separator"))]
    return Head(names, offset, match.end(), spelled, kind, separator, bool(match["bullet"]))


def read_field_head(line: str) -> Head | None:
    """Read `:param name:` or `@param name`."""
    match = _FIELD.match(line)
    if not match:
        return None
    group = "names" if match["names"] else "loose"
    name = match[group].lstrip("\\*")
    kind, separator = (match["type"] or "").strip(), match["separator"] or ""
    return Head((name,), match.end(group) - len(name), match.end(), match[group], kind, separator)
