"""Recognising guidance on when not to use a tool.

`clauses` cuts a description into clauses and `mentions` marks the tools they name. Each family of
phrasing is a test on one clause. Those in `prohibitions` and `restrictions` rule a use out, with
`self_reference` to tell that they speak of this tool. Those in `redirects` send the model
elsewhere, mostly by the "use X" phrases that `pointers` finds.
"""

from __future__ import annotations

from collections.abc import Callable, Set

from flake8_tooldocs.prose.when_not import prohibitions, redirects, restrictions
from flake8_tooldocs.prose.when_not.clauses import Clause, read_clauses
from flake8_tooldocs.prose.when_not.mentions import Names
from flake8_tooldocs.prose.when_not.pointers import Pointer, find_alternatives

_CLAUSE_FAMILIES: tuple[tuple[str, Callable[[Clause], bool]], ...] = (
    ("heading", prohibitions.heads_exclusions),
    ("prohibition", prohibitions.prohibits),
    ("exclusive use", restrictions.restricts_use),
    ("skip", restrictions.says_to_skip),
    ("unsuitable", prohibitions.calls_unsuitable),
    ("sibling map", redirects.maps_siblings),
    ("preference", redirects.praises_another),
    ("situation", redirects.splits_the_work),
    ("no tool", redirects.sends_to_no_tool),
    ("scope", redirects.assigns_elsewhere),
)
_CUES = prohibitions.CUES | restrictions.CUES | redirects.CUES
_POINTER_FAMILIES: tuple[tuple[str, Callable[[Clause, Pointer], bool]], ...] = (
    ("fallback", redirects.offers_fallback),
    ("preference", redirects.prefers_another),
    ("limit and redirect", redirects.redirects_after_limit),
    ("situation", redirects.redirects_for_situation),
)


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
    if "<when_not" in text or "<do_not_use" in text:
        return "heading"
    for clause in read_clauses(text, Names(name, siblings, parameters)):
        if family := _family_of(clause):
            return family
    return None


def _family_of(clause: Clause) -> str | None:
    for pointer in find_alternatives(clause):
        for family, recognises_pointer in _POINTER_FAMILIES:
            if recognises_pointer(clause, pointer):
                return family
    if not clause.is_heading and _CUES.isdisjoint(clause.vocabulary):
        return None
    for family, recognises in _CLAUSE_FAMILIES:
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
    return any(map(prohibitions.prohibits_by_name, clauses))
