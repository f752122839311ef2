"""Applying proposals, and keeping only those that provably help.

A lint costs as much as the file is long. So each one tries all that can be tried together, and the
blame for a failure is read from its result.
"""

from __future__ import annotations

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from flake8_tooldocs.fixes.code import Excerpts, is_same_code
from flake8_tooldocs.fixes.delivery import Losses, strings_behind
from flake8_tooldocs.fixes.document import Document, Proposal
from flake8_tooldocs.fixes.linting import Linter, Outcome, Snapshot
from flake8_tooldocs.fixes.proposals import proposals
from flake8_tooldocs.fixes.sharing import Sharing
from flake8_tooldocs.model.finding import Problem

# A repair may uncover advice, such as TD101 once a note is gone, but none of these.
_NEVER_CAUSED = ("TD100", "TD103", "TD203", "TD302", "TD401", "TD507", "TD603", "TD801")
_ORDER = ("TD304", "TD306", "TD301", "TD202", "TD203", "TD103")


class _Target(NamedTuple):
    """Some findings, named by indexes that edits to strings do not change."""

    tool: int
    code: str
    string: int | None  # None for a text that is joined from several.


class _Attempt(NamedTuple):
    target: _Target
    proposal: Proposal
    tools: Set[int]  # All that take text from its string.
    identity: Hashable


class _Trial(NamedTuple):
    after: Snapshot
    refused: Sequence[_Attempt]
    # Tools that were harmed by one of several attempts, and how many to try for them next.
    room: Mapping[int, int] = {}


def repair(document: Document, linter: Linter, max_line_length: int) -> Outcome:
    start = current = linter.check(document)
    refused: set[Hashable] = set()
    room: dict[int, int] = {}
    resolved: list[str] = []
    while batch := _batch(_attempts(current, max_line_length, Sharing(linter.run)), refused, room):
        trial = _try(current, batch, linter)
        refused |= {attempt.identity for attempt in trial.refused}
        if not (trial.refused or trial.room):
            before, now = _tally(current), _tally(trial.after)
            kinds = dict.fromkeys(attempt.target[:2] for attempt in batch)
            resolved += [kind[1] for kind in kinds for _ in range(before[kind] - now[kind])]
            current, room = trial.after, {}
        settled = {tool for attempt in trial.refused for tool in attempt.tools}
        room = {tool: most for tool, most in room.items() if tool not in settled} | {**trial.room}
        linter.run.open(linter.path, current.document.text)  # A refused text must not linger.
    return Outcome(start, current, resolved)


def _attempts(snapshot: Snapshot, width: int, sharing: Sharing) -> Iterator[_Attempt]:
    """Yield them in the order of preference."""
    # Moving text about could carry a secret into a comment, where it is no longer reported.
    leaking = {id(p.tool) for p in snapshot.problems if p.code == "TD302"}
    groups = defaultdict(list)
    for target, problem in _targets(snapshot, snapshot.reported):
        words = problem.words
        if problem.code in _ORDER and words and id(problem.tool) not in leaking:
            if words.at.path == snapshot.module.name and sharing.is_for_tools_only(words.at):
                groups[target, words.root].append(problem)
    if not groups:
        return
    users, excerpts = defaultdict(set), Excerpts(snapshot.document)
    for index, tool in enumerate(snapshot.tools):
        for string in strings_behind(tool):
            users[string].add(index)
    for target, string in sorted(groups, key=lambda key: _ORDER.index(key[0].code)):
        users[string].add(target.tool)
        # Tools that share a string would each propose the same edit.
        place = ("tool", target.tool) if target.string is None else target.string
        for proposal in proposals(groups[target, string], snapshot, width):
            if not excerpts.show_changed_code(proposal.edits, string):
                start, end, text = proposal.edits[0]
                identity = place, target.code, snapshot.document.between(start, end), text
                yield _Attempt(target, proposal, users[string], identity)


def _batch(
    attempts: Iterator[_Attempt], refused: Set[Hashable], room: Mapping[int, int]
) -> list[_Attempt]:
    """Choose one code for each tool and one attempt for each string, on lines of its own."""
    batch: dict[_Target, _Attempt] = {}
    codes: dict[int, str] = {}
    counts: Counter[int] = Counter()
    taken: set[int] = set()
    for attempt in attempts:
        target, edits = attempt.target, attempt.proposal.edits
        lines = {n for start, end, _ in edits for n in range(start.line, end.line + 1)}
        if attempt.identity in refused or target in batch or not taken.isdisjoint(lines):
            continue
        has_room = all(counts[tool] < room[tool] for tool in attempt.tools if tool in room)
        if has_room and codes.setdefault(target.tool, target.code) == target.code:
            batch[target] = attempt
            counts.update(attempt.tools)
            taken |= lines
    return list(batch.values())


def _try(before: Snapshot, batch: Sequence[_Attempt], linter: Linter) -> _Trial:
    """Apply all of a batch, and find the attempts that must not be kept."""
    edits = [edit for attempt in batch for edit in attempt.proposal.edits]
    try:
        after = linter.check(before.document.edited(edits))
    except (SyntaxError, ValueError):
        return _in_halves(before, batch, linter)
    if len(before.tools) != len(after.tools) or not is_same_code(before.tree, after.tree):
        return _in_halves(before, batch, linter)
    by_tool = defaultdict(list)
    for attempt in batch:
        for tool in attempt.tools:
            by_tool[tool].append(attempt)
    losses, old, new = Losses(before, after), _tally(before), _tally(after)
    bystanders = set(range(len(before.tools))) - by_tool.keys()
    if losses.exceed(bystanders, [attempt.proposal for attempt in batch]):
        return _in_halves(before, batch, linter)
    refused = {
        attempt.target: attempt
        for attempt in batch
        if new[attempt.target] >= old[attempt.target]
        or _loses_words(attempt.proposal, before.document)
    }
    room = {}
    for tool, attempts in by_tool.items():
        own_codes = {each.target.code for each in attempts if each.target.tool == tool}
        is_harmed = (
            any(new[tool, code] > old[tool, code] for code in _NEVER_CAUSED)
            or any(new[tool, code] >= old[tool, code] for code in own_codes)
            or losses.exceed([tool], [each.proposal for each in attempts])
        )
        if is_harmed and len(attempts) == 1:
            refused[attempts[0].target] = attempts[0]
        elif is_harmed and not any(each.target in refused for each in attempts):
            room[tool] = len(attempts) // 2
    return _Trial(after, list(refused.values()), room)


def _in_halves(before: Snapshot, batch: Sequence[_Attempt], linter: Linter) -> _Trial:
    """Search for the blame, when the result does not show it."""
    if len(batch) == 1:
        return _Trial(before, batch)
    halves = batch[: len(batch) // 2], batch[len(batch) // 2 :]
    refused = [attempt for half in halves for attempt in _try(before, half, linter).refused]
    return _Trial(before, refused or batch)


def _targets(snapshot: Snapshot, problems: Sequence[Problem]) -> Iterator[tuple[_Target, Problem]]:
    tools = {id(tool): index for index, tool in enumerate(snapshot.tools)}
    nodes = list(ast.walk(snapshot.tree)) if any(each.words for each in problems) else []
    # An edit can empty a part of an f-string, which would shift the indexes.
    parts = {part for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values}
    strings: dict[object, int] = {
        node: index for index, node in enumerate(each for each in nodes if each not in parts)
    }
    for problem in (each for each in problems if id(each.tool) in tools):
        string = strings.get(problem.words.root) if problem.words else None
        yield _Target(tools[id(problem.tool)], problem.code, string), problem


def _tally(snapshot: Snapshot) -> Counter[Hashable]:
    """Count the findings of each target, and of each tool and code."""
    targets = [target for target, _ in _targets(snapshot, snapshot.problems)]
    return Counter([*targets, *(target[:2] for target in targets)])


def _loses_words(proposal: Proposal, document: Document) -> bool:
    removed = "".join(document.between(start, end) for start, end, _ in proposal.edits)
    kept = " ".join([proposal.may_drop, *(edit.text for edit in proposal.edits)])
    return removed != proposal.may_drop.replace(" ", "") and bool(_words(removed) - _words(kept))


def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"[^\W\d]\w*|\d+(?![.)] )", text.replace("\\n", " ")))
