"""Moving notes and directives out of a string and into comments."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence

from flake8_tooldocs.config.noqa import NOQA
from flake8_tooldocs.fixes.document import Document, Edit, Proposal
from flake8_tooldocs.fixes.literals import Body, replacing
from flake8_tooldocs.fixes.noqa import with_codes
from flake8_tooldocs.fixes.notes import is_one_sentence, rows_of_note
from flake8_tooldocs.model.position import Point
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.syntax.module import Module


def notes_to_comments(
    markers: Sequence[Text], body: Body, document: Document, width: int, *, is_docstring: bool
) -> Iterator[Proposal]:
    lines, fenced = body.lines, body.fenced_rows
    rows: set[int] = set()
    places = (body.index_of(marker.at.start) for marker in markers)
    starts = {row for row, column in places if not re.search(r"\w", lines[row][:column])} - fenced
    for row in starts:
        rows.update(rows_of_note(lines, row, starts))
    notes = [f"{body.margin}# {lines[row].strip().lstrip('# ')}" for row in sorted(rows)]
    comments = body.fitted(notes, width, lambda _: f"{body.margin}# ")
    if is_docstring:
        at, text = document.end_of_line(body.end.line), "".join(f"\n{line}" for line in comments)
    else:
        at, text = Point(body.start.line, 0), "".join(f"{line}\n" for line in comments)
    # In the first two lines, such a comment would set the file's encoding.
    if rows and not (at.line <= 2 and re.search("coding[:=]", text)):
        edits = [body.replaced_by(body.without_rows(rows)), Edit(at, at, text)]
        yield Proposal(edits, may_withhold=text)


def pieces_to_comments(markers: Sequence[Text], document: Document) -> Iterator[Proposal]:
    """Move notes that are whole lines of a string which is written in adjacent pieces."""
    edits = []
    for line, column in (marker.at.start for marker in markers):
        piece = re.fullmatch(
            r"""(\s*)(["'])([^"'\\]*)((?:\\n){0,2})\2\s*""", document.lines[line - 1]
        )
        if not piece or piece.start(3) != column or not is_one_sentence(piece[3]):
            continue
        is_last = "".join(document.lines[line : line + 1]).lstrip().startswith(")")
        if is_last or piece[4] == r"\n\n" or piece[3].rstrip().endswith((".", "!", "?")):
            start = Point(line, piece.end(1))
            edits.append(Edit(start, document.end_of_line(line), f"# {piece[3].strip()}"))
    if edits:
        yield Proposal(edits, may_withhold=" ".join(edit.text for edit in edits))


def directives_to_comment(
    directives: Sequence[Text], body: Body | None, module: Module, document: Document
) -> Iterator[Proposal]:
    literal = directives[0].root
    if not isinstance(literal, ast.expr):
        return
    if body:
        removals, moved = _cut_from_body(directives, body)
    else:
        cuts = [(each.value, replacing(each, "", document)) for each in directives]
        removals = [_with_spaces_before(edits, document) for _, edits in cuts if edits]
        moved = [text for text, edits in cuts if edits]
    if not moved:
        return
    line, column = module.end_of(literal)
    comments = list(dict.fromkeys(text if text.startswith("#") else f"# {text}" for text in moved))
    noqas = [found for text in comments if (found := NOQA.search(text)) and found[0] == text]
    codes = [code for noqa in noqas for code in re.findall(r"\w+", noqa["codes"] or "")]
    existing, end = NOQA.search(document.lines[line - 1], column), document.end_of_line(line)
    # flake8 reads only a line's first noqa, so they are merged.
    if codes and all(noqa["codes"] for noqa in noqas):
        comments = [text for text in comments if text not in (noqa[0] for noqa in noqas)]
        if existing:
            removals.append(with_codes(line, existing, codes))
        else:
            comments.append(f"# noqa: {', '.join(dict.fromkeys(codes))}")
    addition = Edit(end, end, "".join(f"  {text}" for text in comments))
    yield Proposal([*removals, addition], " ".join(moved))


def _cut_from_body(directives: Sequence[Text], body: Body) -> tuple[list[Edit], list[str]]:
    lines, fenced, moved, emptied = body.lines, body.fenced_rows, [], set()
    for row, column in map(body.index_of, (directive.at.start for directive in directives)):
        if row not in fenced and lines[row][column:].strip():
            moved.append(lines[row][column:].strip())
            lines[row] = lines[row][:column].rstrip()
            emptied.update([] if lines[row] else [row])
    shortened = body._replace(text="\n".join(lines))
    return [body.replaced_by(shortened.without_rows(emptied) if emptied else lines)], moved


def _with_spaces_before(edits: Sequence[Edit], document: Document) -> Edit:
    line, column = edits[0].start
    return Edit(Point(line, len(document.lines[line - 1][:column].rstrip(" "))), edits[-1].end, "")
