"""Telling the findings that a change brought from those that were there before it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from flake8_tooldocs.compare.comparison import Outcome
from flake8_tooldocs.compare.pairing import pair_by
from flake8_tooldocs.engine.identity import identity
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool


class Sighting(NamedTuple):
    problem: Problem
    source_line: str


class _Mark(NamedTuple):
    """What may stay the same in a finding when its code is moved."""

    problem: Problem
    owner: int | None  # The index of its tool's outcome.
    words: str
    source_line: str


_KEYS: Sequence[Callable[[_Mark], Hashable]] = (
    lambda mark: (mark.problem.code, mark.owner, mark.words, mark.source_line),
    lambda mark: (mark.problem.code, mark.owner, mark.words),
    lambda mark: None if mark.owner is None else (mark.problem.code, mark.owner),
    # One that several tools share, or that is about a whole server, may pass to another tool.
    lambda mark: (mark.problem.code, mark.words),
    lambda mark: mark.problem.code if mark.problem.tool else None,
)


def is_edited(outcome: Outcome) -> bool:
    """Tell whether a tool is new, or differs in what is sent or in what is written to be."""
    if not (outcome.old and outcome.new):
        return outcome.new is not None
    is_changed = any(not change.is_cosmetic for change in outcome.changes)
    return is_changed or _unsent(outcome.old) != _unsent(outcome.new)


def inherited(
    outcomes: Sequence[Outcome], old: Sequence[Sighting], new: Sequence[Sighting]
) -> list[Problem]:
    """Return the new side's problems that the old side had, on no tool that was edited."""
    edited = {index for index, outcome in enumerate(outcomes) if is_edited(outcome)}
    before = _marks(old, [outcome.old for outcome in outcomes])
    after = _marks(new, [outcome.new for outcome in outcomes])
    pairs, _, _ = pair_by(before, sorted(after, key=lambda mark: mark.owner in edited), _KEYS)
    return [mark.problem for _, mark in pairs if mark.owner not in edited]


def _marks(sightings: Sequence[Sighting], tools: Sequence[Tool | None]) -> list[_Mark]:
    families = ((index, tool.family()) for index, tool in enumerate(tools) if tool)
    owners = {identity(each): index for index, family in families for each in family}
    return [
        _Mark(
            problem,
            owners.get(identity(problem.tool)) if problem.tool else None,
            re.sub(r"\bline \d+(?: of \S+\.py)?", "", problem.message),
            line.strip(),
        )
        for problem, line in sightings
    ]


def _unsent(tool: Tool) -> Counter[str]:
    texts = [
        text
        for each in tool.family()
        for text in (
            *(written.text for written in each.written if not written.is_sent),
            *(dropped.text for dropped in each.dropped),
        )
    ]
    return Counter(word for text in texts for word in text.value.split())
