"""Recognising guidance on when not to use a tool.

`clauses` cuts a description into clauses and `mentions` marks the tools they name. Each family of
phrasing is a test on one clause: those in `restrictions` rule a use out, and those in `redirects`
send the model elsewhere.
"""

from __future__ import annotations

from collections.abc import Callable, Set

from flake8_tooldocs.prose.when_not import redirects, restrictions
from flake8_tooldocs.prose.when_not.clauses import Clause, read_clauses
from flake8_tooldocs.prose.when_not.mentions import Names

_FAMILIES: dict[str, Callable[[Clause], bool]] = {
    "heading": restrictions.heads_exclusions,
    "prohibition": restrictions.prohibits,
    "exclusive use": restrictions.restricts_use,
    "skip": restrictions.says_to_skip,
    "sibling map": redirects.maps_siblings,
    "fallback": redirects.offers_fallback,
    "preference": redirects.prefers_another,
    "limit and redirect": redirects.redirects_after_limit,
    "situation": redirects.redirects_for_situation,
    "unsuitable": restrictions.calls_unsuitable,
    "scope": redirects.assigns_elsewhere,
}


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
        for family, recognises in _FAMILIES.items():
            if recognises(clause):
                return family
    return None


def forbids_this_tool(text: str) -> bool:
    """Tell whether ``text`` unmistakably rules out some use of the tool itself.

    This suits a parameter's description, where "it" and "this" mean the parameter.
    """
    if "tool" not in text.lower() and "function" not in text.lower():
        return False
    clauses = read_clauses(text, Names("", frozenset(), frozenset()))
    return any(map(restrictions.prohibits_by_name, clauses))
