"""Telling the findings that a change brought from those that were there before it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from flake8_tooldocs.compare.comparison import Outcome
from flake8_tooldocs.engine.identity import identity
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.rules.levels import level_of
from flake8_tooldocs.rules.secrecy import find_leaks

_OF_THE_WHOLE_TOOL = ("TD100", "TD101", "TD102", "TD104", "TD401", "TD502", "TD801")
_BETWEEN_TOOLS = ("TD104", "TD502")  # They go to the later one, which moving code changes.
_QUOTED = re.compile(r"""(?<!\w)(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")""")
_PLACE = re.compile(r"\bline \d+(?: of [^\s;]+)?")


class Sighting(NamedTuple):
    """A finding that is printed."""

    problem: Problem
    source_line: str
    tools: Sequence[Tool]  # All that share it, or that it stands for.


def inherited(
    outcomes: Sequence[Outcome], old: Sequence[Sighting], new: Sequence[Sighting]
) -> list[Problem]:
    """Return the new side's problems that the old side had, wherever their code has moved."""
    before = _owners([outcome.old for outcome in outcomes])
    after = _owners([outcome.new for outcome in outcomes])
    had = Counter(fault for each in old for way in _ways(each, before) for fault in way)
    lines = {(each.problem.code, each.source_line.strip()) for each in old}
    found = []
    # Of two that are alike, the one whose line was there is the old one.
    for each in sorted(new, key=lambda e: (e.problem.code, e.source_line.strip()) not in lines):
        if known := [way for way in _ways(each, after) if all(had[fault] > 0 for fault in way)]:
            found.append(each.problem)
            had.subtract(fault for way in known for fault in way)
    return found


def _owners(tools: Sequence[Tool | None]) -> dict[Hashable, Hashable]:
    """Give a tool the same name on both sides."""
    families = ((index, tool.family()) for index, tool in enumerate(tools) if tool)
    return {identity(each): index for index, family in families for each in family}


def _ways(sighting: Sighting, owners: Mapping[Hashable, Hashable]) -> Iterator[set[Hashable]]:
    """Yield the ways to know a finding again. It is old if all the faults of one way are."""
    problem, code = sighting.problem, sighting.problem.code
    tools = {owners.get(identity(tool)): tool for tool in sighting.tools}
    if code == "TD802" and tools:
        yield {(code, owner) for owner in tools}
        return
    for owner, tool in tools.items() or [(None, None)]:
        yield {(code, owner, subject) for subject in _subjects(problem, tool) or [""]}
    if code in _BETWEEN_TOOLS:
        yield {(code, frozenset(_QUOTED.findall(problem.message)))}


def _subjects(problem: Problem, tool: Tool | None) -> Sequence[Hashable]:
    """Return what a finding is about. One message may stand for more than it names."""
    code, message = problem.code, problem.message
    if code in _OF_THE_WHOLE_TOOL:
        return []
    if tool and code == "TD103":
        blocks = dropwhile(lambda each: each.text.at != problem.at, tool.dropped)
        prose = takewhile(lambda each: each.is_prose, blocks)
        if words := [word for each in prose for word in re.findall(r"\w+", each.text.value)]:
            return words
    if tool and code == "TD203" and (lost := [e for e in tool.lost if e.at == problem.at]):
        return [name for each in lost for name in each.parameters]
    if tool and code == "TD302":
        leaks = (each for each in find_leaks(tool) if f" line {each.at.line}" in message)
        return [each.words.value for each in leaks]
    return [_gist(problem, tool)]


def _gist(problem: Problem, tool: Tool | None) -> Hashable:
    """Leave out the remedy, the tool's name, and counts and places, which any edit changes."""
    message = re.sub(r"^in (?:'[^']*'|the tool on [^:]*): ", "", problem.message)
    statement = re.match(rf"(?:{_QUOTED.pattern}|[^;])*", message)
    assert statement
    own_name = tool.label if tool and problem.code != "TD501" else ""
    quoted = tuple(each for each in _QUOTED.findall(statement[0]) if each != own_name)
    if quoted and level_of(problem.code) != "error":
        return quoted
    return quoted, re.sub(r"[\d,]+", "", _PLACE.sub("", _QUOTED.sub("", statement[0])))
