"""Applying proposals, and keeping only those that provably help."""

from __future__ import annotations

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence, Set
from typing import NamedTuple

from flake8_tooldocs.fixes.delivery import Losses
from flake8_tooldocs.fixes.document import Document, Proposal
from flake8_tooldocs.fixes.linting import Linter, Outcome, Snapshot
from flake8_tooldocs.fixes.proposals import proposals
from flake8_tooldocs.fixes.sharing import Sharing

# A repair may uncover advice, such as TD101 once a note is gone, but none of these.
_NEVER_CAUSED = ("TD100", "TD103", "TD203", "TD302", "TD401", "TD507", "TD603", "TD801")
_ORDER = ("TD304", "TD306", "TD301", "TD202", "TD203", "TD103")


class _Attempt(NamedTuple):
    tool: int  # Its index, which edits to strings do not change.
    code: str
    proposal: Proposal


def repair(document: Document, linter: Linter, max_line_length: int) -> Outcome:
    start = current = linter.check(document)
    refused: set[Hashable] = set()
    resolved: list[str] = []
    while batch := _next_batch(current, refused, max_line_length, Sharing(linter.run)):
        after, failed = _try(current, batch, linter)
        refused |= {_identity(attempt, current.document) for attempt in failed}
        if not failed:
            before, now = _tally(current), _tally(after)
            gone = ((a.code, before[a.tool, a.code] - now[a.tool, a.code]) for a in batch)
            resolved += [code for code, number in gone for _ in range(number)]
            current = after
        linter.run.open(linter.path, current.document.text)  # A refused text must not linger.
    return Outcome(start, current, resolved)


def _next_batch(
    snapshot: Snapshot, refused: Set[Hashable], width: int, sharing: Sharing
) -> list[_Attempt]:
    """Choose at most one attempt a tool, on lines that no other touches."""
    indexes = {id(tool): index for index, tool in enumerate(snapshot.tools)}
    # Moving text about could carry a secret into a comment, where it is no longer reported.
    leaking = {id(p.tool) for p in snapshot.problems if p.code == "TD302"}
    groups = defaultdict(list)
    for code in _ORDER:
        for problem in snapshot.reported:
            words, tool = problem.words, id(problem.tool)
            if problem.code == code and words and tool in indexes and tool not in leaking:
                if words.at.path == snapshot.module.name and sharing.is_for_tools_only(words.at):
                    groups[indexes[tool], code, words.root].append(problem)
    batch: dict[int, _Attempt] = {}
    taken: set[int] = set()
    for (tool, code, _), problems in groups.items():
        for proposal in () if tool in batch else proposals(problems, snapshot, width):
            attempt = _Attempt(tool, code, proposal)
            lines = {n for start, end, _ in proposal.edits for n in range(start.line, end.line + 1)}
            if taken.isdisjoint(lines) and _identity(attempt, snapshot.document) not in refused:
                batch[tool] = attempt
                taken |= lines
                break
    return list(batch.values())


def _identity(attempt: _Attempt, document: Document) -> Hashable:
    start, end, text = attempt.proposal.edits[0]
    return attempt.tool, attempt.code, document.between(start, end), text


def _try(
    before: Snapshot, batch: Sequence[_Attempt], linter: Linter
) -> tuple[Snapshot, list[_Attempt]]:
    """Return the document with all of a batch applied, and the attempts that must not be kept."""
    edits = [edit for attempt in batch for edit in attempt.proposal.edits]
    try:
        after = linter.check(before.document.edited(edits))
    except (SyntaxError, ValueError):
        after = None
    losses = Losses(before, after) if after and _is_same_code(before, after) else None
    bystanders = set(range(len(before.tools))) - {attempt.tool for attempt in batch}
    if not (after and losses) or losses.exceed(bystanders, [each.proposal for each in batch]):
        if len(batch) == 1:
            return before, list(batch)
        halves = batch[: len(batch) // 2], batch[len(batch) // 2 :]
        failed = [attempt for half in halves for attempt in _try(before, half, linter)[1]]
        return before, failed or list(batch)
    old, new = _tally(before), _tally(after)
    return after, [
        attempt
        for attempt in batch
        if new[attempt.tool, attempt.code] >= old[attempt.tool, attempt.code]
        or any(new[attempt.tool, code] > old[attempt.tool, code] for code in _NEVER_CAUSED)
        or _loses_words(attempt.proposal, before.document)
        or losses.exceed([attempt.tool], [attempt.proposal])
    ]


def _tally(snapshot: Snapshot) -> Counter[tuple[int | None, str]]:
    indexes = {id(tool): index for index, tool in enumerate(snapshot.tools)}
    return Counter((indexes.get(id(p.tool)), p.code) for p in snapshot.problems)


def _is_same_code(before: Snapshot, after: Snapshot) -> bool:
    """Tell whether the two differ in nothing but the contents of strings."""

    def outline(snapshot: Snapshot) -> list[object]:
        return [
            (
                type(node),
                [v for _, v in ast.iter_fields(node) if not isinstance(v, (ast.AST, list))],
            )
            for node in ast.walk(snapshot.tree)
            if not (isinstance(node, ast.Constant) and isinstance(node.value, str))
        ]

    return len(before.tools) == len(after.tools) and outline(before) == outline(after)


def _loses_words(proposal: Proposal, document: Document) -> bool:
    removed = "".join(document.between(start, end) for start, end, _ in proposal.edits)
    kept = " ".join([proposal.may_drop, *(edit.text for edit in proposal.edits)])
    return removed != proposal.may_drop.replace(" ", "") and bool(_words(removed) - _words(kept))


def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"[^\W\d]\w*|\d+(?![.)] )", text.replace("\\n", " ")))
