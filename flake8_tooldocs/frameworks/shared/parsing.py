"""Running an SDK's docstring parser, and giving its result positions."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from flake8_tooldocs.docstrings.libraries import parse_any_style
from flake8_tooldocs.docstrings.parsed import Parsed
from flake8_tooldocs.model.text import MaybeText, Text
from flake8_tooldocs.signatures.functions import Function


class ParserOutput(NamedTuple):
    """A parser's result as plain strings."""

    description: str | None
    entries: Mapping[str, str] = {}
    also_sent: Sequence[str] = ()


def parse(function: Function, read: Callable[[str], ParserOutput], *, raw: bool = False) -> Parsed:
    """Run a parser on what `inspect.getdoc` returns, or on `__doc__` itself if `raw`."""
    return parse_text(function.docstring, read, raw=raw)


def parse_text(
    docstring: MaybeText, read: Callable[[str], ParserOutput], *, raw: bool = False
) -> Parsed:
    if not isinstance(docstring, Text):
        return Parsed(docstring)
    output = read(docstring.value if raw else inspect.cleandoc(docstring.value))
    entries = {name: _entry(docstring, name, text) for name, text in output.entries.items()}
    description = None if output.description is None else docstring.derive(output.description)
    return Parsed(description, entries, output.also_sent)


def unparsed(function: Function) -> Parsed:
    """Return the whole docstring, less the indentation that Python 3.13 also removes."""
    whole = parse(function, lambda docstring: ParserOutput(docstring.rstrip()))
    return whole._replace(reads_entries=False)


def read_any_style(docstring: str, separator: str) -> tuple[str, list[tuple[str, str, str]]]:
    """Return docstring-parser's description, and each entry's name, type and text."""
    parsed = parse_any_style(docstring)
    parts = filter(None, [parsed.short_description, parsed.long_description])
    entries = [(p.arg_name, p.type_name or "", p.description or "") for p in parsed.params]
    return separator.join(parts), entries


def first_entry_wins(entries: Iterable[tuple[str, str]]) -> dict[str, str]:
    return dict(reversed(list(entries)))


def _entry(docstring: Text, name: str, text: str) -> Text:
    # Two entries may have the same text, so look for it after its own name.
    first_line = text.strip().partition("\n")[0]
    starts = (
        docstring.value.find(f"{name}{mark}") for mark in (f": {first_line}", " (", ":", " :")
    )
    start = next((start for start in starts if start >= 0), 0)
    return docstring.cut(start + len(name) * (start > 0)).derive(text)
