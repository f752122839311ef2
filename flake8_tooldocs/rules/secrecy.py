"""Finding a tool's secrets, and keeping them out of all that we print."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from flake8_tooldocs.model.data import Items, Table, Value
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.prose.secrets import REDACTED, find_secrets, redact

_VALUE_KEYWORDS = ("default", "const", "examples", "example", "enum")
_EXAMPLE = re.compile(r"(?i)\bexamples?\b[^.\n]{0,40}:|>>>")
_ARGUMENT = re.compile(r"""[(,{][\s.]*["']?\w+["']? ?[=:] ?["']\Z""")


class Leak(NamedTuple):
    kind: str
    words: Text
    text: Text  # The string that holds it.
    holder: str

    @property
    def at(self) -> Position:
        return self.words.position(0)

    @property
    def is_made_up(self) -> bool:
        """Such a password is not reported, though it is hidden like any other."""
        before = self.text.value.partition(self.words.value)[0]
        is_simple = self.kind == "password" and re.fullmatch(r"[A-Za-z]+123!?", self.words.value)
        return bool(is_simple and _ARGUMENT.search(before[-80:]) and _EXAMPLE.search(before))


def find_leaks(tool: Tool) -> Iterator[Leak]:
    whose = "text" if tool.role is Role.GUIDANCE else "description"
    texts = [(written.text, "", whose) for written in tool.written]
    docstring = tool.docstring and tool.docstring.root
    texts += ((t, "", "docstring" if t.root is docstring else "text") for t in tool.replaced)
    for holder, value in tool.other_values:
        texts += ((*each, holder) for each in _strings(value, ""))
    for schema in tool.schemas:
        name = schema.path.rpartition(".")[2]
        for keyword in filter(schema.table.entries.__contains__, _VALUE_KEYWORDS):
            texts += ((*each, keyword) for each in _strings(schema.table.entries[keyword], name))
    for name, value in tool.preamble_values:
        texts += ((*each, "signature") for each in _strings(value, name))
    for text, name, holder in texts:
        # A value is also judged as set to its name, as in `password="..."` or in a header.
        prefix = name and (f"{name}: " if name.lower() == "authorization" else f'{name}="')
        for kind, start, end in find_secrets(prefix + text.value):
            if start >= len(prefix):
                yield Leak(kind, text.cut(start - len(prefix), end - len(prefix)), text, holder)


class Redactor:
    """Removes some tools' secrets from a text, even where they stand without their context."""

    def __init__(self, *tools: Tool) -> None:
        self._leaks = [(leak, tool.docstring) for tool in tools for leak in find_leaks(tool)]
        words = {word for leak, _ in self._leaks for word in leak.words.value.split()}
        self._words = sorted(words, key=len, reverse=True)

    def __call__(self, text: str) -> str:
        for word in self._words:
            text = text.replace(word, REDACTED).replace(repr(word)[1:-1], REDACTED)
        return redact(text)

    def shares_source(self, at: Position) -> bool:
        """Tell whether a position is in a long or imported string that holds a secret."""
        whole = (each for each in self._extents if each.line < each.end.line or at.used_at)
        return any(each.path == at.path and each.start <= at.start <= each.end for each in whole)

    @cached_property
    def _extents(self) -> set[Position]:
        wholes = {
            docstring if docstring and leak.text.root is docstring.root else leak.text
            for leak, docstring in self._leaks
        }
        return {text.at for text in wholes}


def _strings(value: Value, name: str) -> Iterator[tuple[Text, str]]:
    """Yield each string at any depth, with the nearest name that it stands under."""
    if isinstance(value, Text):
        yield value, name
    elif isinstance(value, Items):
        for item in value.values:
            yield from _strings(item, name)
    elif isinstance(value, Table):
        for key, entry in value.entries.items():
            yield from _strings(entry, key)
