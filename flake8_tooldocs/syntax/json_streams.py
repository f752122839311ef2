"""Several JSON documents in one text: JSON Lines, or server-sent events."""

from __future__ import annotations

import json
import re

_FIELD = "data:"
_VISIBLE = re.compile(r"[^ \t\r\n]")


def without_framing(text: str) -> str:
    """Blank all of an event stream but its JSON, which keeps its lines and columns."""
    text = re.sub(r"\r\n?", "\n", text)
    if text.lstrip()[:1] in "{[" or not re.search(f"(?m)^{_FIELD}", text):
        return text
    return "\n\n".join(map(_data_of, text.split("\n\n")))


def _data_of(event: str) -> str:
    lines = [
        " " * len(_FIELD) + line[len(_FIELD) :] if line.startswith(_FIELD) else ""
        for line in event.split("\n")
    ]
    data = "\n".join(lines)
    # Other events give an address, keep the line open or mark the end.
    return data if re.match(r"\s*(?:\{|\[(?!DONE\]))", data) else "\n" * (len(lines) - 1)


def require_documents(text: str) -> None:
    """Raise JSONDecodeError unless a text is one or more documents."""
    decoder, end = json.JSONDecoder(), 0
    while (start := _VISIBLE.search(text, end)) or not end:
        _, end = decoder.raw_decode(text, start.start() if start else 0)
