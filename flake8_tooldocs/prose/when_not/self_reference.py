"""Telling whether a verb's object, or a predicate's subject, is this tool.

Where ``strict`` is set, only the tool's name or "this tool" will do, and not "it" or nothing.
"""

from __future__ import annotations

from flake8_tooldocs.prose.when_not.clauses import Clause, word_set
from flake8_tooldocs.prose.when_not.mentions import ARGUMENT, SELF, TOOL

USING = word_set(
    "use using call calling invoke invoking run running trigger triggering try pick choose select "
    "reach reaching rely relying resort resorting bother retry re-run rerun poll employ"
)
USED = word_set("used called invoked run triggered chosen relied")
FILLERS = word_set(
    "ever just simply blindly normally generally usually really typically please always also "
    "directly strictly therefore"
)
SITUATIONS = word_set(
    "for when whenever if on to unless in during after before while until once where as with "
    "without against upon at because since except outside"
)
_MANNERS = word_set(
    "again twice more repeatedly speculatively proactively unprompted preemptively automatically "
    "routinely casually lightly otherwise multiple every yourself merely solely just directly "
    "here alone first instead unnecessarily"
)
BOUNDARIES = word_set(", : ( ) … → but and so or") | {""}
DESCRIBING = word_set("if when that which who will can they we is are was were")
_AFTER_THE_OBJECT = SITUATIONS | _MANNERS | BOUNDARIES | word_set("only one sparingly")
_PRONOUNS = word_set("this it me")
_LINKING = word_set("is are be should must may can shall will to meant intended designed best")
_SELF_SUBJECTS = (BOUNDARIES - {")"}) | {SELF, "this", "it"}


def after_object(clause: Clause, verb: int, strict: bool) -> int | None:
    """Return the position after the object of ``verb``, if that is this tool or is left out."""
    index = verb + 1
    if clause.at(verb).startswith(("reach", "rely", "resort", "bother")):
        index += clause.at(index) in ("for", "on", "to", "with", "calling", "using")
        if clause.at(index) not in _SELF_SUBJECTS:
            return None
    index += clause.at(index) == "the" and clause.at(index + 1) == SELF
    if clause.at(index) == SELF:
        return index + 1
    if strict:
        return None
    if clause.at(index) in _PRONOUNS:
        if clause.at(index) == "it" and _has_other_antecedent(clause, verb):
            return None
        index += 1
    return index if clause.at(index) in _AFTER_THE_OBJECT else None


def is_about_this_tool(clause: Clause, index: int, strict: bool) -> bool:
    """Tell whether the predicate at ``index`` has this tool, or nothing, for its subject."""
    start = clause.skip(index - 1, _LINKING | FILLERS | {"does", "probably"}, -1)
    subject = clause.at(start)
    if subject == "and" and clause.at(0) in (TOOL, ARGUMENT):
        return False
    if strict:
        return subject == SELF
    if subject in ("", "it") and _has_other_antecedent(clause, index):
        return False
    if subject in BOUNDARIES and clause.at(0) == ARGUMENT:
        return False
    return subject in _SELF_SUBJECTS


def recommends_this_tool(clause: Clause, before: int) -> bool:
    """Tell whether the clause starts like "Use this for ..."."""
    return any(
        clause.at(verb) in ("use", "call", "prefer", "invoke")
        and clause.at(verb - 1) in BOUNDARIES | FILLERS
        and after_object(clause, verb, clause.is_reference) is not None
        for verb in range(min(before, 4))
    )


def _has_other_antecedent(clause: Clause, verb: int) -> bool:
    """Tell whether "it" more likely means an argument or result named in the same sentence."""
    earlier = clause.words[:verb] if clause.opens_sentence else clause.previous
    return ARGUMENT in earlier[:2] or TOOL in earlier[:2] or "returned" in earlier[:3]
