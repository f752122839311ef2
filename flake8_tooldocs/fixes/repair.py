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
from flake8_tooldocs.fixes.linting import Linter, Outcome, Snapshot, Steps, in_step
from flake8_tooldocs.fixes.proposals import proposals
from flake8_tooldocs.fixes.sharing import Sharing
from flake8_tooldocs.model.finding import Finding, Problem

# A repair may uncover advice, such as TD101 once a note is gone, but none of these.
_NEVER_CAUSED = ("TD100", "TD103", "TD203", "TD302", "TD401", "TD507", "TD603", "TD801")
# These repairs send text that was kept back. Of that, no rule may have anything to report.
_SENDING = ("TD202", "TD203", "TD103")
_NOT_ABOUT_TEXT = ("TD101", "TD201", "TD202", "TD9")
# The codes in the order in which they are tried, each with why it may get no proposal.
_NO_EDIT = {
    "TD304": "it is a control character, or the text may be about it",
    "TD306": "it stands in an example, or the text may be about it",
    "TD301": "it is unclear where the note starts or ends",
    "TD202": "it is more than a slip of the pen",
    "TD203": "it is not only the layout of a triple-quoted string that is amiss",
    "TD103": "it is not a whole block of a triple-quoted string",
}
_ORDER = [*_NO_EDIT]
_LOSES_WORDS = "no edit mends it and keeps every word"
_CHANGES_CODE = "the edit would change code or another tool"


class Repair(NamedTuple):
    outcome: Outcome
    reasons: Mapping[Finding, str]  # Why each finding of a code that is edited was left.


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
    findings: Sequence[Finding]


class _Trial(NamedTuple):
    after: Snapshot
    refused: Sequence[tuple[_Attempt, str]]
    # Tools that were harmed by one of several attempts, and how many to try for them next.
    room: Mapping[int, int] = {}


def repair(document: Document, linter: Linter, max_line_length: int) -> Repair:
    return repair_all({linter: (document, max_line_length)})[linter]


def repair_all(files: Mapping[Linter, tuple[Document, int]]) -> dict[Linter, Repair]:
    """Repair some documents of one project, each within its longest line."""
    return in_step({k: (file, _repair(file, k, width)) for k, (file, width) in files.items()})


def _repair(document: Document, linter: Linter, max_line_length: int) -> Steps[Repair]:
    start = current = yield document
    refused: dict[Hashable, str] = {}
    room: dict[int, int] = {}
    resolved: list[str] = []
    while True:
        reasons = _obstacles(current, Sharing(linter.run))
        attempts = list(_attempts(current, max_line_length, reasons.keys()))
        if not (batch := _batch(attempts, refused.keys(), room)):
            break
        trial = yield from _try(current, batch)
        refused |= {attempt.identity: reason for attempt, reason in trial.refused}
        if not (trial.refused or trial.room):
            before, now = _tally(current), _tally(trial.after)
            kinds = dict.fromkeys(attempt.target[:2] for attempt in batch)
            resolved += [kind[1] for kind in kinds for _ in range(before[kind] - now[kind])]
            current, room = trial.after, {}
        else:
            current = yield current.document  # A refused text must not linger.
        settled = {tool for attempt, _ in trial.refused for tool in attempt.tools}
        room = {tool: most for tool, most in room.items() if tool not in settled} | {**trial.room}
    tried = {each: refused[attempt.identity] for attempt in attempts for each in attempt.findings}
    left = {each.finding: _NO_EDIT[each.code] for each in current.reported if each.code in _NO_EDIT}
    return Repair(Outcome(start, current, resolved), left | tried | reasons)


def _obstacles(snapshot: Snapshot, sharing: Sharing) -> dict[Finding, str]:
    """Return the findings whose text must not be touched at all, and why."""
    # Moving text about could carry a secret into a comment, where it is no longer reported.
    leaking = {id(p.tool) for p in snapshot.problems if p.code == "TD302"}
    found = {}
    for problem in snapshot.reported:
        if problem.code not in _NO_EDIT or not problem.words:
            continue
        if id(problem.tool) in leaking:
            found[problem.finding] = "its tool may hold a secret"
        elif problem.words.at.path != snapshot.module.name:
            found[problem.finding] = "its text is in another file"
        elif not sharing.is_for_tools_only(problem.words.at):
            found[problem.finding] = "other code may read its string"
    return found


def _attempts(snapshot: Snapshot, width: int, barred: Set[Finding]) -> Iterator[_Attempt]:
    """Yield them in the order of preference."""
    groups = defaultdict(list)
    for target, problem in _targets(snapshot, snapshot.reported):
        if problem.code in _NO_EDIT and problem.words and problem.finding not in barred:
            groups[target, problem.words.root].append(problem)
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
        findings = [problem.finding for problem in groups[target, string]]
        for proposal in proposals(groups[target, string], snapshot, width):
            if not excerpts.show_changed_code(proposal.edits, string):
                start, end, text = proposal.edits[0]
                identity = place, target.code, snapshot.document.between(start, end), text
                yield _Attempt(target, proposal, users[string], identity, findings)


def _batch(
    attempts: Sequence[_Attempt], refused: Set[Hashable], room: Mapping[int, int]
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


def _try(before: Snapshot, batch: Sequence[_Attempt]) -> Steps[_Trial]:
    """Apply all of a batch, and find the attempts that must not be kept."""
    edits = [edit for attempt in batch for edit in attempt.proposal.edits]
    try:
        after = yield before.document.edited(edits)
    except (SyntaxError, ValueError):
        return (yield from _in_halves(before, batch))
    if len(before.tools) != len(after.tools) or not is_same_code(before.tree, after.tree):
        return (yield from _in_halves(before, batch))
    by_tool = defaultdict(list)
    for attempt in batch:
        for tool in attempt.tools:
            by_tool[tool].append(attempt)
    losses, old, new = Losses(before, after), _tally(before), _tally(after)
    bystanders = set(range(len(before.tools))) - by_tool.keys()
    if losses.exceed(bystanders, [attempt.proposal for attempt in batch]):
        return (yield from _in_halves(before, batch))
    refused = {
        attempt.target: (attempt, _LOSES_WORDS)
        for attempt in batch
        if new[attempt.target] >= old[attempt.target]
        or _loses_words(attempt.proposal, before.document)
    }
    room, unsent = {}, _unsent(before) - _unsent(after)
    codes = sorted({problem.code for problem in (*before.problems, *after.problems)})
    for tool, attempts in by_tool.items():
        own_codes = {each.target.code for each in attempts if each.target.tool == tool}
        caused = [code for code in codes if new[tool, code] > old[tool, code]]
        if any(each.target.code in _SENDING for each in attempts):
            caused += (code for code in codes if unsent[tool, code])
            caused = [code for code in caused if not code.startswith(_NOT_ABOUT_TEXT)]
        else:
            caused = [code for code in caused if code in _NEVER_CAUSED]
        if caused:
            harm = f"the edit would leave the model with text that gets {caused[0]}"
        elif losses.exceed([tool], [each.proposal for each in attempts]) or any(
            new[tool, code] >= old[tool, code] for code in own_codes
        ):
            harm = _LOSES_WORDS
        else:
            continue
        if len(attempts) == 1:
            refused[attempts[0].target] = attempts[0], harm
        elif not any(each.target in refused for each in attempts):
            room[tool] = len(attempts) // 2
    return _Trial(after, list(refused.values()), room)


def _in_halves(before: Snapshot, batch: Sequence[_Attempt]) -> Steps[_Trial]:
    """Search for the blame, when the result does not show it."""
    halves = (batch[: len(batch) // 2], batch[len(batch) // 2 :]) if len(batch) > 1 else ()
    refused: list[tuple[_Attempt, str]] = []
    for half in halves:
        refused += (yield from _try(before, half)).refused
    return _Trial(before, refused or [(attempt, _CHANGES_CODE) for attempt in batch])


def _unsent(snapshot: Snapshot) -> Counter[Hashable]:
    """Count, for each tool and code, the findings on the content of text that is not sent."""
    targets = _targets(snapshot, [each for each in snapshot.problems if not each.is_sent])
    return Counter(target[:2] for target, _ in targets)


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
