"""The parsers that SDKs call, behind guards and imported on first use."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from flake8_tooldocs.model import limits

if TYPE_CHECKING:
    import docstring_parser


class ParserCrash(Exception):
    """A third-party parser fails on a docstring, as it would inside the SDK."""


def parse_any_style(docstring: str) -> docstring_parser.Docstring:
    """Parse with docstring-parser, which tries every style."""
    import docstring_parser

    with _guarded(docstring, "docstring-parser"):
        return docstring_parser.parse(docstring)


def griffe_sections(docstring: str, style: str, **options: bool) -> list[Any]:
    import logging

    from griffe import Docstring, Parser

    # Without a function to compare with, griffe warns about every entry.
    logging.getLogger("griffe").setLevel(logging.ERROR)
    with _guarded(docstring, "griffe"):
        return Docstring(docstring, lineno=1).parse(Parser(style), **options)


def griffe_entries(sections: list[Any], *kinds: str) -> Iterator[tuple[str, str]]:
    for section in sections:
        if section.kind.value in kinds:
            yield from ((_bare(entry.name), entry.description) for entry in section.value)


def _bare(name: str) -> str:
    """Before release 2.5, griffe takes all that is before ` :` for the name, type included."""
    name = name.strip()
    return name.partition("(")[0].strip() if name.endswith(")") else name


def refuse_costly(docstring: str) -> None:
    """Refuse the shapes on which the parsers' regular expressions take more than linear time."""
    limits.BLANK_RUN.enforce(max(map(len, re.findall(r"\s{50,}", docstring)), default=0))
    header = re.search(r"(?im)^[ \t]*(?:args|arguments|param\w*|attributes):", docstring)
    for head in re.findall(r"(?m)^[^:\n]*", docstring[header.end() :] if header else ""):
        if "(" in head:
            limits.ENTRY_PARENTHESES.enforce(head.count("("))
            limits.ENTRY_HEAD.enforce(len(head))


@contextmanager
def _guarded(docstring: str, parser: str) -> Iterator[None]:
    refuse_costly(docstring)
    try:
        yield
    except Exception as error:
        raise ParserCrash(f"its docstring makes {parser} raise {type(error).__name__}") from error
