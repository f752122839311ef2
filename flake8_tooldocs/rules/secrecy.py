"""Finding a tool's secrets, and keeping them out of all that we print."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from flake8_tooldocs.model.data import Items, Table, Value
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.secrets import REDACTED, find_secrets, redact

_VALUE_KEYWORDS = ("default", "const", "examples", "enum")


class Leak(NamedTuple):
    kind: str
    value: str
    text: Text  # The string that holds it.
    at: Position
    holder: str


def find_leaks(tool: Tool) -> Iterator[Leak]:
    texts = [(written.text, "description", "") for written in tool.written]
    texts += ((text, "docstring", "") for text in tool.replaced)
    for schema in tool.schemas:
        name = schema.path.rpartition(".")[2]
        for keyword in filter(schema.table.entries.__contains__, _VALUE_KEYWORDS):
            # A value is also judged as set to its parameter's name, as in `password="..."`.
            prefix = f'{name}="' if keyword in ("default", "const") else ""
            values = _strings(schema.table.entries.get(keyword))
            texts += ((text, keyword, prefix) for text in values)
    for text, holder, prefix in texts:
        for kind, start, end in find_secrets(prefix + text.value):
            if (start := start - len(prefix)) >= 0:
                yield Leak(
                    kind, text.value[start : end - len(prefix)], text, text.position(start), holder
                )


class Redactor:
    """Removes some tools' secrets from a text, even where they stand without their context."""

    def __init__(self, *tools: Tool) -> None:
        self._leaks = [(leak, tool.docstring) for tool in tools for leak in find_leaks(tool)]
        words = {word for leak, _ in self._leaks for word in leak.value.split()}
        self._words = sorted(words, key=len, reverse=True)

    def __call__(self, text: str) -> str:
        for word in self._words:
            text = text.replace(word, REDACTED).replace(repr(word)[1:-1], REDACTED)
        return redact(text)

    def shares_source(self, at: Position) -> bool:
        """Tell whether a position is inside a string of several lines that holds a secret."""
        long = (each for each in self._extents if each.line < each.end.line)
        return any(each.path == at.path and each.start <= at.start <= each.end for each in long)

    @cached_property
    def _extents(self) -> set[Position]:
        wholes = {
            docstring if docstring and leak.text.root is docstring.root else leak.text
            for leak, docstring in self._leaks
        }
        return {text.at for text in wholes}


def _strings(value: Value) -> Iterator[Text]:
    if isinstance(value, Text):
        yield value
    elif isinstance(value, (Items, Table)):
        for inner in value.values if isinstance(value, Items) else value.entries.values():
            yield from _strings(inner)
