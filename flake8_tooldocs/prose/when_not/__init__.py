"""Recognising guidance on when not to use a tool.

`clauses` cuts a description into clauses, and `mentions` marks the tools that they name. `table`
lists the wordings that count, in the notation of `patterns` and with the classes of `vocabulary`.
"""

from __future__ import annotations

from collections.abc import Set

from flake8_tooldocs.prose.when_not import table
from flake8_tooldocs.prose.when_not.clauses import Clause, read_clauses
from flake8_tooldocs.prose.when_not.mentions import SELF, Names
from flake8_tooldocs.prose.when_not.patterns import matches_any


def find_when_not(
    text: str,
    *,
    name: str = "",
    siblings: Set[str] = frozenset(),
    parameters: Set[str] = frozenset(),
) -> str | None:
    """Return the name of the family that finds when-not guidance in ``text``, if any.

    ``name`` and ``parameters`` are the tool's own, and ``siblings`` names the tools in its file.
    """
    for clause in read_clauses(text, Names(name, siblings, parameters)):
        for family in table.FAMILIES:
            if _may_speak_of_the_tool(clause, family) and _fits(clause, family):
                return family.name
    return None


def forbids_this_tool(text: str) -> bool:
    """Tell whether ``text`` unmistakably rules out some use of the tool itself.

    This suits a parameter's description, where "it" and "this" mean the parameter.
    """
    if "tool" not in text.lower() and "function" not in text.lower():
        return False
    clauses = read_clauses(text, Names("", frozenset(), frozenset()))
    return any(SELF in clause.words and _fits(clause, table.PROHIBITION) for clause in clauses)


def _may_speak_of_the_tool(clause: Clause, family: table.Family) -> bool:
    if not clause.is_entry or family is table.REPLACEMENT:
        return True
    return family is table.PROHIBITION and SELF in clause.words


def _fits(clause: Clause, family: table.Family) -> bool:
    return matches_any(family.patterns, clause) and not matches_any(family.vetoes, clause)
