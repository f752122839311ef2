"""Edits that may resolve findings. None is kept until it has been verified."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from flake8_tooldocs.fixes.comments import (
    directives_to_comment,
    notes_to_comments,
    pieces_to_comments,
)
from flake8_tooldocs.fixes.document import Document, Edit, Proposal
from flake8_tooldocs.fixes.layouts import lift_prose, tidy_entries
from flake8_tooldocs.fixes.linting import Snapshot
from flake8_tooldocs.fixes.literals import Body, replacing
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.position import Point
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.notes import is_for_developers


def proposals(problems: Sequence[Problem], snapshot: Snapshot, width: int) -> Iterator[Proposal]:
    """Yield ways to resolve some findings that share a tool, a code and a string."""
    code, tool, document = problems[0].code, problems[0].tool, snapshot.document
    if code == "TD306":
        problems = [problem for problem in problems if problem.replacement is not None]
    words = sorted(filter(None, (p.words for p in problems)), key=lambda text: text.at)
    if not (words and tool):
        return
    body = Body.of(words[0], snapshot.module)
    if code in ("TD202", "TD304"):
        yield from _replacements(problems, body, document)
    elif code == "TD306":
        yield from directives_to_comment(words, body, snapshot.module, document)
    elif code == "TD301" and not body:
        yield from pieces_to_comments(words, document)
    elif code == "TD301" and body:
        is_docstring = tool.docstring is not None and words[0].root is tool.docstring.root
        yield from notes_to_comments(words, body, document, width, is_docstring=is_docstring)
    elif body:
        yield from _layouts(code, tool, body, width)


def _layouts(code: str, tool: Tool, body: Body, width: int) -> Iterator[Proposal]:
    names = {parameter.name for parameter in tool.all_parameters}
    if code == "TD103":
        passages = (each.text for each in tool.dropped if each.is_prose)
        rows = {body.index_of(p.at.start)[0] for p in passages if not is_for_developers(p.value)}
        for lines in lift_prose(body, names, rows, width):
            yield Proposal([body.replaced_by(lines)])
        return
    for lines, headings in tidy_entries(body, names, width):
        yield Proposal([body.replaced_by(lines)], headings)
        # Once the section is parsed, prose below it may be dropped.
        below = {*range(lines.index(f"{body.margin}Args:"), len(lines))}
        for lifted in lift_prose(body._replace(text="\n".join(lines)), names, below, width):
            yield Proposal([body.replaced_by(lifted)], headings)


def _replacements(
    problems: Sequence[Problem], body: Body | None, document: Document
) -> Iterator[Proposal]:
    edits: list[Edit] = []
    for words, replacement in ((each.words, each.replacement) for each in problems):
        if words and replacement is not None and (own := replacing(words, replacement, document)):
            edits += own
            edits += _type_fields(body, words.value, replacement) if body and replacement else ()
    if edits:
        yield Proposal(edits, "".join(document.between(start, end) for start, end, _ in edits))


def _type_fields(body: Body, old: str, new: str) -> Iterator[Edit]:
    """Rename the `:type name:` that goes with a `:param name:`."""
    for row, line in enumerate(body.lines[1:], body.start.line + 1):
        if line.lstrip().startswith(f":type {old}:"):
            column = line.index(":type ") + len(":type ")
            yield Edit(Point(row, column), Point(row, column + len(old)), new)
