"""Names of tools that a text sends the model to."""

from __future__ import annotations

import re
from collections.abc import Iterator

_NAME = (
    r"[A-Za-z][A-Za-z0-9]{0,40}(?:[_-][A-Za-z0-9]{1,40}){1,8}|[a-z]{2,20}(?:[A-Z][a-z]{1,20}){1,6}"
)
_VERBS = "[Uu]se|[Uu]sing|[Cc]all|[Cc]alling|[Ss]ee|[Tt]ry|[Rr]un|[Pp]refer|[Ii]nvoke"
_OTHER_THINGS = "field|param|arg|key|value|flag|option|endpoint|command|route|column|table"
_POINTER = (
    rf"\b(?:{_VERBS}|via|from|with|after|before)\s{{1,40}}(?:the )?[`'\"]{{0,2}}({_NAME})"
    rf"(?![\w=.-]\w|[\w{{]|[`'\"]{{0,2}} (?:{_OTHER_THINGS}))"
)


def find_pointers(text: str) -> Iterator[tuple[str, int]]:
    """Yield each identifier that follows a word such as "use" or "call", and its offset."""
    return ((match[1], match.start(1)) for match in re.finditer(_POINTER, text))
