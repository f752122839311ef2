"""Adding noqa comments where flake8 will honour them."""

from __future__ import annotations

import re
import tokenize
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from flake8_tooldocs.fixes.document import Document, Edit
from flake8_tooldocs.fixes.linting import KeepReported, Linter, Outcome
from flake8_tooldocs.model.finding import Finding
from flake8_tooldocs.model.position import Point


class _Ending(NamedTuple):
    """Where a run of lines that share one noqa comment starts and ends."""

    first_line: int
    last_line: int
    comment_column: int | None


def find_noqa(text: str, start: int = 0) -> re.Match[str] | None:
    """Find a comment to add to. Whether it silences anything is still for flake8 to say."""
    return re.compile(r"(?i)# noqa(?::\s?(?P<codes>(?:[A-Z]+\d+[,\s]*)+))?").search(text, start)


def with_codes(line: int, noqa: re.Match[str], codes: Iterable[str]) -> Edit:
    """Return the edit that adds codes to an existing comment."""
    listed = (noqa["codes"] or "").rstrip(", \t\n")
    at = Point(line, noqa.start("codes") + len(listed) if listed else noqa.end())
    return Edit(at, at, "".join(f", {code}" for code in codes if listed and code not in listed))


def add_noqa(
    document: Document, linter: Linter, max_line_length: int, keep_reported: KeepReported
) -> Outcome:
    """`keep_reported` follows the selection of flake8 itself, which may check line lengths."""
    before = linter.check(document)
    findings = [problem.finding for problem in before.reported if problem.code != "TD302"]
    endings = dict(_endings(document)) if findings else {}
    wanted: dict[_Ending, list[Finding]] = defaultdict(list)
    for finding in (finding for finding in findings if finding.line in endings):
        wanted[endings[finding.line]].append(finding)
    # A comment of ours must not fail the build by making its line too long.
    overlong = [Finding("E501", "", ending.last_line, 0) for ending in wanted]
    limited = {finding.line for finding in keep_reported(document.lines, overlong)}
    edits = []
    silenced: list[str] = []
    for ending, group in wanted.items():
        codes = sorted({finding.code for finding in group})
        if edit := _comment(document, ending, codes):
            length = len(document.lines[ending.last_line - 1].rstrip())
            if ending.last_line in limited and length <= max_line_length < length + len(edit.text):
                edit = _comment(document, ending, ["E501", *codes]) or edit
            edits.append(edit)
            silenced += (finding.code for finding in group)
    return Outcome(before, linter.check(document.edited(edits)) if edits else before, silenced)


def _comment(document: Document, ending: _Ending, codes: Sequence[str]) -> Edit | None:
    line = document.lines[ending.last_line - 1]
    code_end = len(line) if ending.comment_column is None else ending.comment_column
    if find_noqa(document.between(Point(ending.first_line, 0), Point(ending.last_line, code_end))):
        return None  # It is inside a string, and flake8 reads only the first.
    if existing := find_noqa(line, code_end):
        return with_codes(ending.last_line, existing, codes)
    start = Point(ending.last_line, len(line.rstrip()))
    return Edit(start, document.end_of_line(ending.last_line), f"  # noqa: {', '.join(codes)}")


def _endings(document: Document) -> Iterator[tuple[int, _Ending]]:
    first, comment, open_strings = 1, None, 0
    for token in tokenize.generate_tokens(iter([*document.lines, ""]).__next__):
        kind = tokenize.tok_name[token.type]
        open_strings += kind.endswith("STRING_START") - kind.endswith("STRING_END")
        if kind == "COMMENT":
            comment = token.start[1]
        elif kind in ("NL", "NEWLINE"):
            last = token.start[0]
            if not open_strings:  # From Python 3.12, a line can end inside an f-string's braces.
                yield from (
                    (line, _Ending(first, last, comment)) for line in range(first, last + 1)
                )
            first, comment = last + 1, None
