"""Recognising guidance on when not to use a tool.

`clauses` cuts a description into clauses, and `mentions` marks the tools that they name. `table`
lists the wordings that count, in the notation of `patterns` and with the classes of `vocabulary`.
"""

from __future__ import annotations

from collections.abc import Container, Iterator, Set
from itertools import chain, pairwise
from typing import NamedTuple

from flake8_tooldocs.prose.filler import is_filler
from flake8_tooldocs.prose.when_not import table
from flake8_tooldocs.prose.when_not.clauses import Clause, read_clauses
from flake8_tooldocs.prose.when_not.mentions import SELF, Names
from flake8_tooldocs.prose.when_not.patterns import matches_any


class Wording(NamedTuple):
    """A sentence in the form of when-not guidance."""

    family: str
    sentence: str
    names_a_case: bool


def find_when_not(
    text: str,
    *,
    name: str = "",
    siblings: Container[str] = frozenset(),
    parameters: Set[str] = frozenset(),
) -> Iterator[Wording]:
    """`name` and `parameters` are the tool's own, and `siblings` names the tools beside it."""
    clauses = read_clauses(text, Names(name, siblings, parameters))
    for index, (clause, following) in enumerate(pairwise(chain(clauses, [None]))):
        if clause and index == 0 and not clause.names_sibling and _fits(clause, table.SUMMARY):
            continue
        for family in table.FAMILIES:
            if clause and _may_speak_of_the_tool(clause, family) and _fits(clause, family):
                yield Wording(family.name, clause.sentence, _names_a_case(clause, following))
                break


def forbids_this_tool(text: str) -> bool:
    """Tell whether ``text`` unmistakably rules out some use of the tool itself.

    This suits a parameter's description, where "it" and "this" mean the parameter.
    """
    if "tool" not in text.lower() and "function" not in text.lower():
        return False
    clauses = read_clauses(text, Names("", frozenset(), frozenset()))
    bans = (each for each in clauses if SELF in each.words and _fits(each, table.PROHIBITION))
    return not all(is_filler(each.sentence) for each in bans)


def _names_a_case(clause: Clause, following: Clause | None) -> bool:
    is_heading = not clause.sentence.rstrip("*_").endswith((".", "!"))
    cases = f"{clause.sentence} {following.sentence if following and is_heading else ''}"
    return clause.names_sibling or not is_filler(cases)


def _may_speak_of_the_tool(clause: Clause, family: table.Family) -> bool:
    if family is table.SIBLING and not clause.names_sibling:
        return False
    if not clause.is_entry or family is table.REPLACEMENT:
        return True
    return family is table.PROHIBITION and SELF in clause.words


def _fits(clause: Clause, family: table.Family) -> bool:
    return matches_any(family.patterns, clause) and not matches_any(family.vetoes, clause)
