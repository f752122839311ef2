"""Removing TD codes from the noqa comments that silence nothing. In doubt, a code stays."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from pathlib import Path

from flake8_tooldocs.config.noqa import Ending, codes_of, endings
from flake8_tooldocs.engine.run import Run
from flake8_tooldocs.engine.uses import parts_at
from flake8_tooldocs.fixes.document import Document, Edit
from flake8_tooldocs.fixes.linting import Linter, Outcome, Snapshot
from flake8_tooldocs.model.finding import Finding
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.model.position import Point, Position
from flake8_tooldocs.rules import all_rules, enabled_rules
from flake8_tooldocs.syntax.parsing import module_at
from flake8_tooldocs.wire.definitions import unknown_parts

_ANY_CODE = ""


def remove_unused_noqa(before: Snapshot, linter: Linter, run: Run, width: int) -> Outcome:
    """`run` silences nothing, so that a finding which another file ignores still counts."""
    document, path = before.document, before.module.path
    places = defaultdict(list)
    for code, at in _silenceable(run, path):
        if at.path == str(path):
            places[code].append(at.start)
    points = {code: sorted(found) for code, found in places.items()}
    probes = [Finding(rule.code, "", 1, 0) for rule in enabled_rules(run.projects.settings)]
    selected = {finding.code for finding in linter.keep_reported((), probes)}

    def is_unused(prefix: str, ending: Ending) -> bool:
        # Ruff's TD001 to TD007 name no rule of ours.
        meant = {rule.code for rule in all_rules() if rule.code.startswith(prefix)}
        is_used = any(_covers(ending, points.get(code, ())) for code in (*meant, _ANY_CODE))
        return bool(meant) and meant <= selected and not is_used

    edits: list[Edit] = []
    removed: list[str] = []
    for ending in endings(document.lines):
        codes = [code for noqa in ending.noqas(document.lines) for code in codes_of(noqa)]
        unused = [code for code in codes if is_unused(code, ending)]
        if unused and (edit := _without({*unused}, ending, document, width)):
            edits.append(edit)
            removed += unused
    if not edits or not _is_all_read(run, path):
        return Outcome(before, before, ())
    return Outcome(before, linter.commented(before, document.edited(edits)), (), removed)


def _silenceable(run: Run, path: Path) -> Iterator[tuple[str, Position]]:
    """Yield the places at which a comment may be silencing a code."""
    for problem in run.problems(path):
        yield from ((problem.code, at) for at in (problem.at, *parts_at(problem)))
    # A finding in another file is also silenced where this one uses its text.
    for problem in run.declared_problems(path):
        yield from ((problem.code, at) for at in (problem.at.use, *parts_at(problem)))
    for tool in run.tools(path):
        places = (tool.at, tool.at.use, *(parameter.at for parameter in tool.all_parameters))
        # `check --server` sees the rest.
        if any(at.path == str(path) for at in places) and unknown_parts(tool):
            yield from ((_ANY_CODE, at) for at in places)


def _is_all_read(run: Run, path: Path) -> bool:
    """A file that imports this one, and is broken for now, may have findings here."""
    text_filter = run.projects.of(path)
    importers = (each for level in text_filter.workspace.upstream(path) for each in level)
    with suppress(LimitExceeded):
        return all(
            module_at(each, text_filter.workspace) and not run.contents(each).failures
            for each in (path, *filter(text_filter.may_declare, importers))
        )
    return False


def _covers(ending: Ending, points: Sequence[Point]) -> bool:
    index = bisect_left(points, ending.reach)
    return index < len(points) and points[index].line <= ending.line


def _without(codes: Set[str], ending: Ending, document: Document, width: int) -> Edit | None:
    line, noqas = document.lines[ending.line - 1].rstrip(), ending.noqas(document.lines)
    code = line[: ending.comment_column]
    if not code.strip() and noqas[0].start() > len(code):
        return None  # It is part of a remark, or of code that is commented out.
    text = _with_fewer(line, noqas, codes)
    # E501 was added for a line that only our comment made too long.
    bare = _with_fewer(line, noqas, {*codes, "E501"})
    rows = (*document.lines[ending.first_line - 1 : ending.line - 1], bare)
    if len(line) > width and all(len(row.rstrip()) <= width for row in rows):
        text = bare
    start, end = Point(ending.line, 0), document.end_of_line(ending.line)
    if not text and ending.line < len(document.lines):
        end = Point(ending.line + 1, 0)
    return Edit(start, end, text)


def _with_fewer(line: str, noqas: Sequence[re.Match[str]], codes: Set[str]) -> str:
    for noqa in reversed(noqas):
        kept = [code for code in codes_of(noqa) if code not in codes]
        if kept == codes_of(noqa):
            continue
        listed = noqa["codes"].rstrip(", \t\n")
        rest = line[noqa.start("codes") + len(listed) :]
        if kept:
            comma = "," if "," in listed and ", " not in listed else ", "
            line = f"{line[: noqa.start('codes')]}{comma.join(kept)}{rest}"
        else:  # A reason that follows the codes stays as a plain comment.
            reason = rest.lstrip(" \t,:;-–—")
            mark = "# " if reason and not reason.startswith("#") else ""
            line = f"{line[: noqa.start()]}{mark}{reason}".rstrip()
    return line
