"""The families that rule a use of the tool out, whether or not they name an alternative."""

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

_NEGATIONS = word_set("not never avoid refrain stop circumstances off")
_BEFORE_THE_VERB = FILLERS | word_set("to from attempt on , under any circumstances")
_MODALS = word_set("do must should shall may")
_KEEPING = word_set("store save record remember log memorize delegate escalate page spawn file")
_FITTING = word_set(
    "intended meant designed suitable suited appropriate recommended ideal good useful built made "
    "fit helpful worth"
)
_UNFITTING = word_set(
    "unsuitable unsuited inappropriate overkill ill-suited wasteful pointless avoided"
)
_DISAPPROVAL = _UNFITTING | word_set("discouraged mistake wrong waste wastes forbidden")
_UNSUITABLE_CUES = _UNFITTING | word_set("not never wrong poor bad scope no")
_EXCLUSION_TITLES = frozenset(
    "not for,not when,not if,never for,no for,skip,skip for,skip when,skip if,avoid for,avoid when,"
    "avoid if,when not,when not to,when to avoid,when to skip,out of scope,out-of-scope,non-goals,"
    "not in scope,wrong tool,bad for,bad uses,bad use cases,poor fit,bad fit,misuse,misuses,"
    "inappropriate uses,unsuitable,not suitable,use instead,what to use instead,"
    "better alternatives,contraindications,negative triggers".split(",")
)

# No family here recognises a clause without one of these, unless it is a heading.
CUES = _NEGATIONS | _UNSUITABLE_CUES | _DISAPPROVAL | {":"}


def heads_exclusions(clause: Clause) -> bool:
    """Recognise a heading or label over what to leave alone: "When NOT to use:", "SKIP:"."""
    words = clause.words
    if ":" in clause.vocabulary and clause.words.index(":") < 12:
        words = words[: words.index(":")]
    elif not clause.is_heading:
        return False
    title = " ".join(word for word in words if word not in (SELF, "this", "it"))
    if title in _EXCLUSION_TITLES:
        return not clause.is_reference
    if title.startswith(("when to use TOOL", "when to use something", "when to prefer TOOL")):
        return True
    return clause.is_heading and (prohibits(clause) or calls_unsuitable(clause))


def prohibits(clause: Clause) -> bool:
    """Recognise a direct ban: "Do not use it for totals", "Must not be called on drafts"."""
    return any(
        _bans_using(clause, index, strict=clause.is_reference)
        or _bans_being_used(clause, index, strict=clause.is_reference)
        or _bans_own_work(clause, index)
        for index in clause.find(_NEGATIONS)
    )


def prohibits_by_name(clause: Clause) -> bool:
    """Recognise only a ban that says "this tool", so that it can be about nothing else."""
    return any(
        _bans_using(clause, index, strict=True)
        or _bans_being_used(clause, index, strict=True)
        or (clause.at(index + 1) in _FITTING and is_about_this_tool(clause, index, strict=True))
        for index in clause.find(_NEGATIONS)
    )


def _is_command(clause: Clause, negation: int) -> bool:
    """Tell "do not use" from "does not use" and "if you do not use"."""
    start = clause.skip(negation - 1, FILLERS, -1)
    if clause.at(negation) in ("circumstances", "off"):
        return clause.says("no circumstances", "hold off")
    if clause.at(negation) == "not":
        if clause.at(negation + 1) == "to":
            return clause.at(start) in ("when", "where", "better", "best", "careful", "try")
        if clause.at(start) not in _MODALS:
            return False
        start -= 1
    if clause.at(start) in DESCRIBING:
        return False
    if clause.at(start) == "you" and clause.at(start + 1) == "do":
        return clause.at(start - 1) not in ("if", "when")
    return True


def _bans_using(clause: Clause, negation: int, strict: bool) -> bool:
    """Recognise the active ban: "do not use it", "never call this", "avoid for"."""
    verb = clause.skip(negation + 1, _BEFORE_THE_VERB)
    if clause.at(verb + 1) == "or" and clause.at(verb + 2) in USING:
        verb += 2
    if clause.at(negation) == "avoid" and clause.at(verb) not in USING:
        verb = negation
    elif clause.at(verb) not in USING:
        return False
    if not _is_command(clause, negation):
        return False
    end = after_object(clause, verb, strict)
    if end is None:
        return False
    if verb == negation:
        # "...; avoid that" and "Avoid:" are as often about arguments.
        return clause.at(end) in SITUATIONS and clause.at(negation - 1) != "to"
    if end == verb + 1 and clause.at(verb) not in ("use", "using", "call", "calling", "invoke"):
        # Not the participle of "only stored, never run".
        return clause.at(verb) in ("run", "trigger", "bother") and clause.at(negation) == "not"
    return not (clause.at(end) == "with" and ARGUMENT in clause.words[end : end + 3])


def _bans_being_used(clause: Clause, negation: int, strict: bool) -> bool:
    """Recognise the passive ban: "must not be called", "not to be used"."""
    verb = clause.skip(negation + 1, FILLERS | {"to", "be", "meant", "intended"})
    return (
        clause.at(verb) in USED
        and "be" in clause.words[negation:verb]
        and (clause.at(negation - 1) != "can" or clause.at(verb + 1) in ("for", "to", "on"))
        and clause.at(negation - 1) != "will"
        and is_about_this_tool(clause, negation, strict)
    )


def _bans_own_work(clause: Clause, negation: int) -> bool:
    """Recognise "Do not store secrets" from a tool that stores, and "... with this tool"."""
    if clause.at(negation) not in ("not", "never") or clause.is_reference:
        return False
    if clause.at(negation - 1 - (clause.at(negation) == "not")) not in BOUNDARIES:
        return False
    verb = clause.at(negation + 1)
    if not _is_command(clause, negation) or verb.endswith(("s", "ed")):
        return False
    if verb in clause.own_verbs and verb in _KEEPING:
        return True
    if verb in _KEEPING or verb in ("put", "post", "send", "write"):
        if "here" in clause.vocabulary:
            return True
    if "without" in clause.vocabulary:
        return False
    return clause.says("with SELF", "through SELF", "via SELF", "using SELF")


def calls_unsuitable(clause: Clause) -> bool:
    """Recognise "Not for renaming", "Overkill for one row", "This is the wrong tool for ..."."""
    if clause.at(0) in ("using", "calling") and clause.at(1) in (SELF, "this", "it"):
        if clause.find(_DISAPPROVAL) or clause.says("not recommended", "not allowed"):
            return True
    return any(_denies_fit(clause, index) for index in clause.find(_UNSUITABLE_CUES))


def _denies_fit(clause: Clause, index: int) -> bool:
    """Tell whether the word at ``index`` says that this tool does not fit some purpose."""
    word, strict = clause.at(index), clause.is_reference
    if word in _UNFITTING:
        return is_about_this_tool(clause, index, strict)
    if strict and SELF not in clause.vocabulary:
        return False
    if word == "scope":
        return clause.says("out of scope", "outside the scope", "outside its scope", "SELF scope")
    if word in ("wrong", "poor", "bad"):
        return clause.says("wrong tool", "wrong choice", "poor choice", "poor fit", "bad fit")
    if word == "no" and clause.says("no sense to call", "no sense to use", "no use for"):
        return True
    if word == "not" and clause.says("this is not SELF", "this is not the tool"):
        return True
    rest = clause.skip(index + 1, frozenset("a an the well really very right best".split()))
    following = clause.at(rest)
    if word == "not" and clause.at(index - 1) == "," and recommends_this_tool(clause, index):
        # "Use this for parcels, not letters", but not "Use this, not get_pallet".
        if "for" in clause.words[:4] and TOOL not in clause.words[index:]:
            return True
    if following in ("for", "when", "if", "to") and word != "no" and rest == index + 1:
        if clause.at(index - 1) in BOUNDARIES and recommends_this_tool(clause, index):
            return True
        is_contrast = index > 0 and clause.at(index - 1) != "is" and following != "for"
        if following == "to" or is_contrast:
            return False
    elif following in _FITTING:
        if word == "no" and following != "good":
            return False
    elif following in ("substitute", "replacement", "place", "way", "choice", "tool", TOOL, SELF):
        if clause.at(rest + 1) not in ("for", "to", "when", "if") or rest == index + 1:
            return False
    else:
        return False
    return is_about_this_tool(clause, index, strict)
