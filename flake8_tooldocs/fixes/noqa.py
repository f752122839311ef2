"""Adding noqa comments where they still hold once a formatter has split their lines."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from flake8_tooldocs.config.noqa import Ending, codes_of, endings
from flake8_tooldocs.fixes.document import Document, Edit
from flake8_tooldocs.fixes.linting import KeepReported, Linter, Outcome, Snapshot
from flake8_tooldocs.fixes.widths import Widths
from flake8_tooldocs.model.finding import Finding
from flake8_tooldocs.model.position import Point

# These hold wherever a formatter leaves their comment.
_MOVABLE = re.compile(r"TD(?!0)\d+|E501|B950|W505")
_USUAL_ADDITION = ", E501, TD101, TD201, TD401"


def with_codes(line: int, noqa: re.Match[str], codes: Iterable[str]) -> Edit:
    """Return the edit that adds codes to an existing comment."""
    listed = (noqa["codes"] or "").rstrip(", \t\n")
    at = Point(line, noqa.start("codes") + len(listed) if listed else noqa.end())
    return Edit(at, at, "".join(f", {code}" for code in codes if listed and code not in listed))


def add_noqa(
    before: Snapshot, linter: Linter, widths: Widths, keep_reported: KeepReported
) -> Outcome:
    """`keep_reported` follows the selection of flake8 itself, which may check line lengths."""
    document = before.document
    findings = [problem.finding for problem in before.reported if problem.code != "TD302"]
    wanted = _places(findings, document, widths) if findings else {}
    overlong = [Finding("E501", "", ending.line, 0) for ending in wanted if widths.flake8]
    limited = {finding.line for finding in keep_reported(document.lines, overlong)}
    edits: list[Edit] = []
    for ending, codes in wanted.items():
        if text := _commented(document, ending, sorted(codes), widths, ending.line in limited):
            edits.append(Edit(Point(ending.line, 0), document.end_of_line(ending.line), text))
    after = linter.commented(before, document.edited(edits)) if edits else before
    left = {(problem.code, problem.at.start) for problem in after.reported}
    silenced = [each.code for each in findings if (each.code, (each.line, each.column)) not in left]
    return Outcome(before, after, silenced)


def _places(
    findings: Sequence[Finding], document: Document, widths: Widths
) -> dict[Ending, set[str]]:
    """Give each finding the first line that ends an item which holds it.

    That is its own line, unless this has several items, which a formatter would part.
    """
    found = list(endings(document.lines))
    own = {n: i for i, each in enumerate(found) for n in range(each.first_line, each.line + 1)}
    wider = _next_wider(found)
    chosen = []
    for code, _, line, column in (each for each in findings if each.line in own):
        index, at = own[line], Point(line, column)
        while index in wider and (
            found[index].item_start > at or _is_fragile(found[index], document, widths)
        ):
            index = wider[index]
        chosen.append((index, at, code))
    places: dict[Ending, set[str]] = defaultdict(set)
    covered_from: dict[str, Point] = {}
    for index, at, code in sorted(chosen, reverse=True):
        if code not in covered_from or at < covered_from[code]:
            places[found[index]].add(code)
            covered_from[code] = found[index].item_start
    return places


def _next_wider(found: Sequence[Ending]) -> dict[int, int]:
    """Map each index to the next of an ending whose item starts earlier."""
    wider: dict[int, int] = {}
    waiting: list[int] = []
    for index, ending in enumerate(found):
        while waiting and ending.item_start < found[waiting[-1]].item_start:
            wider[waiting.pop()] = index
        waiting.append(index)
    return wider


def _is_fragile(ending: Ending, document: Document, widths: Widths) -> bool:
    """Inside brackets, nothing can keep black from parting another's noqa from its finding."""
    length = len(document.lines[ending.line - 1].rstrip()) + len(_USUAL_ADDITION)
    return length > widths.formatter and _silences_others(ending, document)


def _silences_others(ending: Ending, document: Document) -> bool:
    codes = (code for noqa in ending.noqas(document.lines) for code in codes_of(noqa))
    return not all(map(_MOVABLE.fullmatch, codes))


def _commented(
    document: Document, ending: Ending, codes: Sequence[str], widths: Widths, is_limited: bool
) -> str | None:
    line, noqas = document.lines[ending.line - 1].rstrip(), ending.noqas(document.lines)

    def adding(added: Sequence[str]) -> str:
        if noqas and noqas[0]["codes"]:
            (_, column), _, more = with_codes(ending.line, noqas[0], added)
            text = f"{line[:column]}{more}{line[column:]}"
        else:
            text = f"{line}  # noqa: {', '.join(added)}"
        may_be_split = ending.is_whole_statement and len(text) > widths.formatter
        if may_be_split and _silences_others(ending, document) and "fmt: skip" not in line:
            return f"{text}  # fmt: skip"
        return text

    # A comment of ours must not fail the build by making its line too long.
    if is_limited and len(line) <= widths.limit < len(adding(codes)):
        first = ending.read_by_flake8(document.lines)
        is_hidden = first and not (noqas and first[0] == noqas[0][0])
        return None if is_hidden else adding(["E501", *codes])
    return adding(codes)
