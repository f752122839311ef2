"""Edits that may resolve a finding. None is kept until it has been verified."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from flake8_tooldocs.engine.judging import Verdict
from flake8_tooldocs.fixes.document import Document, Edit
from flake8_tooldocs.fixes.layouts import lift_prose, tidy_entries
from flake8_tooldocs.fixes.linting import Snapshot
from flake8_tooldocs.fixes.literals import Body
from flake8_tooldocs.fixes.noqa import find_noqa, with_codes
from flake8_tooldocs.model.text import Position, Text
from flake8_tooldocs.source.literals import ESCAPE


class Proposal(NamedTuple):
    edits: Sequence[Edit]
    may_drop: str = ""  # The words that it is meant to take away.


def proposals(verdict: Verdict, snapshot: Snapshot) -> Iterator[Proposal]:
    code, words, tool = verdict.finding.code, verdict.problem.words, verdict.tool
    if not (words and tool):
        return
    if verdict.problem.replacement is not None:
        yield from _replace(words, verdict.problem.replacement, snapshot.document)
    elif body := Body.of(words, snapshot.module):
        names = {parameter.name for parameter in tool.all_parameters}
        if code == "TD301":
            is_docstring = tool.docstring is not None and words.root is tool.docstring.root
            yield from _note_to_comment(body, words, snapshot.document, is_docstring)
        elif code == "TD306":
            yield from _directive_to_comment(body, words, snapshot.document)
        elif code == "TD203":
            for lines, headings in tidy_entries(body, names):
                yield Proposal([body.replaced_by(lines)], headings)
                # Once the section is parsed, prose below it may be dropped.
                tidied = body._replace(text="\n".join(lines))
                below = {*range(lines.index(f"{body.margin}Args:"), len(lines))}
                for lifted in lift_prose(tidied, names, below):
                    yield Proposal([body.replaced_by(lifted)], headings)
        elif code == "TD103":
            rows = {body.index_of(each.text.at)[0] for each in tool.dropped if each.is_prose}
            yield from (
                Proposal([body.replaced_by(lines)]) for lines in lift_prose(body, names, rows)
            )


def _replace(words: Text, replacement: str, document: Document) -> Iterator[Proposal]:
    edits: list[Edit] = []
    for offset, character in enumerate(words.value):
        at = words.position(offset)
        source = document.lines[at.line - 1]
        escape = ESCAPE.match(source, at.column)
        if not escape and not source.startswith(character, at.column):
            return  # It is written in another file.
        end = Position(at.line, escape.end() if escape else at.column + 1)
        edits.append(Edit(at, end, "" if edits else replacement))
    written = "".join(document.between(start, end) for start, end, _ in edits)
    yield Proposal(edits, written)


def _note_to_comment(
    body: Body, marker: Text, document: Document, is_docstring: bool
) -> Iterator[Proposal]:
    lines, (first, column) = body.lines, body.index_of(marker.at)
    if re.search(r"\w", lines[first][:column]):
        return  # It shares its line with other text.
    last = first
    while last + 1 < len(lines) and _continues_note(
        lines[first], lines[last], lines[last + 1], first
    ):
        last += 1
    note = [line.strip().lstrip("# ") for line in lines[first : last + 1]]
    removal = body.replaced_by(body.without_rows({*range(first, last + 1)}))
    if is_docstring:
        at = document.end_of_line(body.end.line)
        comment = "".join(f"\n{body.margin}# {line}" for line in note)
    else:
        at = Position(body.start.line, 0)
        comment = "".join(f"{body.margin}# {line}\n" for line in note)
    yield Proposal([removal, Edit(at, at, comment)])


def _continues_note(opening: str, previous: str, line: str, row: int) -> bool:
    depth, own_depth = (len(each) - len(each.lstrip()) for each in (opening, line))
    if not line.strip() or (row and own_depth != depth):
        return bool(line.strip()) and own_depth > depth
    is_unfinished = not previous.rstrip().endswith((".", "!", "?"))
    is_entry = re.match(r"\s*\w+( \(.*\))?:", line)
    return (
        is_unfinished and not is_entry and (line.lstrip()[0].islower() or line.lstrip()[0] == "-")
    )


def _directive_to_comment(body: Body, words: Text, document: Document) -> Iterator[Proposal]:
    lines, (row, column) = body.lines, body.index_of(words.at)
    kept, directive = lines[row][:column].rstrip(), lines[row][column:].strip()
    if kept:
        lines[row] = kept
    else:
        lines = body.without_rows({row})
    comment = directive if directive.startswith("#") else f"# {directive}"
    closing = document.lines[body.end.line - 1]
    codes, existing = find_noqa(comment), find_noqa(closing, body.end.column)
    if codes and codes["codes"] and existing and codes.end() == len(comment):
        addition = with_codes(body.end.line, existing, re.findall(r"\w+", codes["codes"]))
    else:
        at = document.end_of_line(body.end.line)
        addition = Edit(at, at, f"  {comment}")
    yield Proposal(
        [body.replaced_by(lines), addition], "noqa " + " ".join(re.findall(r"[A-Z]+\d+", comment))
    )
