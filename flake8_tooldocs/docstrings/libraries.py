"""The parsers that SDKs call, behind guards and imported on first use."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from flake8_tooldocs.model import limits
from flake8_tooldocs.model.limits import NotAnalysable
from flake8_tooldocs.prose.quoting import quote
from flake8_tooldocs.prose.secrets import redact

if TYPE_CHECKING:
    import docstring_parser

Result = TypeVar("Result")


class ParserCrash(NotAnalysable):
    """A third-party parser fails on a docstring, as it would inside the SDK."""


def parse_any_style(docstring: str) -> docstring_parser.Docstring:
    """Parse with docstring-parser, which tries every style."""
    import docstring_parser

    return _guarded(docstring_parser.parse, docstring, "docstring-parser")


def griffe_sections(docstring: str, style: str, **options: bool) -> list[Any]:
    import logging

    from griffe import Docstring, Parser

    # Without a function to compare with, griffe warns about every entry.
    logging.getLogger("griffe").setLevel(logging.ERROR)
    return _guarded(
        lambda text: Docstring(text, lineno=1).parse(Parser(style), **options), docstring, "griffe"
    )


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


def _guarded(parse: Callable[[str], Result], docstring: str, parser: str) -> Result:
    refuse_costly(docstring)
    try:
        return parse(docstring)
    except Exception as error:
        cause = f"its docstring makes {parser} raise {type(error).__name__}"
        line = _fatal_line(parse, redact(docstring).split("\n"))
        remedy = f"reword or remove the line {quote(line)}" if line else "simplify its sections"
        raise ParserCrash(f"{cause}; {remedy}") from error


def _fatal_line(parse: Callable[[str], object], lines: list[str]) -> str:
    """Return the line from which on the parser fails, or nothing if none is to blame."""

    def fails_by(last: int) -> bool:
        try:
            parse("\n".join(lines[: last + 1]))
        except Exception:
            return True
        return False

    first = bisect_left(range(len(lines)), True, key=fails_by)
    return "".join(lines[first : first + 1]).strip()
