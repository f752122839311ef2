"""The families that keep the tool for some cases, or say when it can be done without."""

from __future__ import annotations

from flake8_tooldocs.prose.when_not.clauses import Clause, word_set
from flake8_tooldocs.prose.when_not.mentions import ARGUMENT, SELF, TOOL
from flake8_tooldocs.prose.when_not.self_reference import (
    BOUNDARIES,
    DESCRIBING,
    FILLERS,
    SITUATIONS,
    USED,
    USING,
    after_object,
    is_about_this_tool,
    recommends_this_tool,
)

_ONLY = word_set("only solely exclusively sparingly strictly")
_PURPOSED = word_set("intended meant applicable appropriate suitable needed necessary useful")
_RESERVING = word_set(
    "reserved reserve save keep limit restrict no resort last-resort unless except"
)
_SKIPPING = word_set(
    "skip ignore wait need needed necessary unnecessary required redundant without point"
)
_MISPLACED_CUES = word_set("belong elsewhere alone")
_MISPLACED = (
    "not belong here,not belong in SELF,belong elsewhere,belongs elsewhere,go elsewhere,"
    "goes elsewhere,look elsewhere,handled elsewhere,leave it alone when,leave SELF alone"
).split(",")

# No family here recognises a clause without one of these.
CUES = _ONLY | _RESERVING | _SKIPPING | _MISPLACED_CUES


def restricts_use(clause: Clause) -> bool:
    """Recognise exclusive use: "Use only when asked", "For real outages only"."""
    if any(_limits_using(clause, index) for index in clause.find(_ONLY)):
        return True
    return not clause.is_reference and any(
        _reserves(clause, index) for index in clause.find(_RESERVING)
    )


def _reserves(clause: Clause, index: int) -> bool:
    """Recognise the forms without "only": "Reserved for ...", "A last resort", "Use unless"."""
    word, following = clause.at(index), clause.at(index + 1)
    if word == "reserved":
        return following == "for" and is_about_this_tool(clause, index, strict=False)
    if word in ("reserve", "save", "keep"):
        is_this_tool = following in (SELF, "this") or (word, following) == ("reserve", "it")
        return is_this_tool and clause.at(index + 2) == "for"
    if word in ("resort", "last-resort"):
        return clause.says("last resort", "last-resort") and ARGUMENT not in clause.words[:index]
    if word == "no":
        return clause.at(0) in ("use", "call") and clause.says("when no TOOL", "if no TOOL")
    if word in ("limit", "restrict"):
        return clause.says(f"{word} its use", f"{word} use of SELF")
    return recommends_this_tool(clause, index)


def _limits_using(clause: Clause, only: int) -> bool:
    """Tell whether an "only" limits using the tool, and not its input or result."""
    strict = clause.is_reference
    following = clause.at(only + 1)
    verb = clause.skip(only + 1, FILLERS | {"be", "to"})
    if clause.at(only - 1) in ("not", "the"):
        return False
    if clause.at(verb) in USING and clause.at(only) == "only":
        if clause.at(only - 1) in DESCRIBING or clause.says("only use with ARGUMENT"):
            return False
        return after_object(clause, verb, strict) is not None
    if clause.at(verb) in USED or clause.at(verb) in _PURPOSED:
        return is_about_this_tool(clause, only, strict)
    is_situated = following in SITUATIONS or following in BOUNDARIES
    for verb in range(max(0, only - 4), only):
        if clause.at(verb) in USING and after_object(clause, verb, strict) == only:
            return is_situated and clause.at(verb - 1) not in ("internal", "admin")
    if clause.at(only - 1) in USED or clause.at(only - 1) in _PURPOSED:
        return is_situated and is_about_this_tool(clause, only - 1, strict)
    if strict:
        return False
    if following in BOUNDARIES and following not in (",", ":", "and", "or"):
        opens_with_purpose = (
            clause.at(0) in ("for", "intended", "meant") and "," not in clause.words
        )
        if clause.says("SELF is for", "this is for", "it is for"):
            return True
        return opens_with_purpose or recommends_this_tool(clause, only)
    if following in ("when", "if", "after", "once") and recommends_this_tool(clause, only):
        return True
    return (
        following in ("for", "when", "if", "after", "once")
        and (clause.opens_sentence or following == "for")
        and clause.at(only - 1) not in (",", "(", "and", "or", ":")
        and is_about_this_tool(clause, only, strict)
    )


def says_to_skip(clause: Clause) -> bool:
    """Recognise "Skip if you have the summary", "Not needed for ...", "... don't belong here"."""
    if clause.find(_MISPLACED_CUES) and clause.says(*_MISPLACED):
        return True
    return any(_skips(clause, index) for index in clause.find(_SKIPPING))


def _skips(clause: Clause, index: int) -> bool:
    """Tell whether what is skipped, or not needed, is this tool."""
    word, strict = clause.at(index), clause.is_reference
    if word == "skip":
        if after_object(clause, index, strict) is not None:
            is_command = clause.at(index - 1) in BOUNDARIES | {"can", "may", "should", "then"}
            return is_command and (index + 1 < len(clause.words)) and clause.at(0) != ARGUMENT
        # "Skip small talk", unless skipping is what the tool does.
        is_advice = index == 0 and clause.opens_sentence and not strict
        is_advice = is_advice and "skip" not in clause.own_verbs and clause.at(1) != "is"
        return is_advice and clause.vocabulary.isdisjoint((ARGUMENT, TOOL, "with", "by", "using"))
    if word == "ignore":
        return clause.at(index + 1) == SELF and clause.at(index - 1) in BOUNDARIES
    if word == "wait":
        return clause.says("wait until") and clause.says(
            "before calling this", "before calling SELF"
        )
    if word == "without":
        return clause.says("without SELF", "without calling SELF", "without using SELF") and (
            not clause.vocabulary.isdisjoint(
                ("answer", "answered", "reply", "directly", "yourself")
            )
        )
    is_negated = clause.at(clause.skip(index - 1, FILLERS, -1)) in ("no", "not", "never", "rarely")
    if word in ("need", "point"):
        verb = clause.skip(index + 1, frozenset(("to", "in", "for")))
        if clause.at(verb) in USING:
            return is_negated and after_object(clause, verb, strict) is not None
        return is_negated and after_object(clause, verb - 1, strict) == verb + 1
    if word in ("unnecessary", "redundant"):
        return is_about_this_tool(clause, index, strict)
    # After "and" or a comma, the subject is as likely a login or an argument.
    is_whole_clause = clause.at(0) in ("not", "never", "rarely", "usually", "this", "it", SELF)
    return is_negated and is_whole_clause and is_about_this_tool(clause, index - 1, strict)
