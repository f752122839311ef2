"""The families that rule a use of the tool out, whether or not they name an alternative."""

from __future__ import annotations

from flake8_tooldocs.prose.when_not.clauses import Clause, word_set
from flake8_tooldocs.prose.when_not.mentions import ARGUMENT, SELF, TOOL

_USING = word_set(
    "use using call calling invoke invoking run running trigger triggering try pick choose select "
    "reach reaching rely relying resort resorting bother retry re-run rerun poll employ"
)
_USED = word_set("used called invoked run triggered chosen relied")
_NEGATIONS = word_set("not never avoid refrain stop")
_MODALS = word_set("do must should shall may")
_FILLERS = word_set(
    "ever just simply blindly normally generally usually really typically please always also "
    "directly strictly therefore"
)
_SITUATIONS = word_set(
    "for when whenever if on to unless in during after before while until once where as with "
    "without against upon at because since except outside"
)
_MANNERS = word_set(
    "again twice more repeatedly speculatively proactively unprompted preemptively automatically "
    "routinely casually lightly otherwise multiple every yourself merely solely just directly "
    "here alone first instead unnecessarily"
)
_BOUNDARIES = word_set(", : ( ) … → but and so or") | {""}
_AFTER_THE_OBJECT = _SITUATIONS | _MANNERS | _BOUNDARIES | word_set("only one sparingly")
_PRONOUNS = word_set("this it me")
_LINKING = word_set("is are be should must may can shall will to meant intended designed")
_SELF_SUBJECTS = _BOUNDARIES | {SELF, "this", "it"}

_EXCLUSION_TITLES = frozenset(title.strip() for title in """
    not for, not when, not if, never for, no for, skip, skip for, skip when, skip if, avoid for,
    avoid when, avoid if, when not, when not to, when to avoid, when to skip, out of scope,
    out-of-scope, not in scope, non-goals, wrong tool, bad for, bad uses, bad use cases, poor fit,
    bad fit, misuse, misuses, inappropriate uses, unsuitable, not suitable, use instead,
    what to use instead, better alternatives, contraindications, negative triggers
    """.split(","))


def heads_exclusions(clause: Clause) -> bool:
    """Recognise a heading or label over what to leave alone: "When NOT to use:", "SKIP:"."""
    words = clause.words
    if ":" in clause.vocabulary:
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
        _bans_using(clause, index, strict=True) or _bans_being_used(clause, index, strict=True)
        for index in clause.find(_NEGATIONS)
    )


def _is_command(clause: Clause, negation: int) -> bool:
    """Tell "do not use" from "does not use" and "if you do not use"."""
    start = clause.skip(negation - 1, _FILLERS, -1)
    if clause.at(negation) == "not":
        if clause.at(negation + 1) == "to":
            return clause.at(start) in ("when", "where", "better", "best", "careful", "try")
        if clause.at(start) not in _MODALS:
            return False
        start -= 1
    if clause.at(start) in ("if", "when", "that", "which", "who", "will", "can", "they", "we"):
        return False
    return clause.at(start - 1) not in ("if", "when") or clause.at(start) != "you"


def _after_object(clause: Clause, verb: int, strict: bool) -> int | None:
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


def _has_other_antecedent(clause: Clause, verb: int) -> bool:
    """Tell whether "it" more likely means an argument or result named in the same sentence."""
    earlier = clause.words[:verb] if clause.opens_sentence else clause.previous
    return ARGUMENT in earlier[:2] or TOOL in earlier[:2] or "returned" in earlier[:3]


def _bans_using(clause: Clause, negation: int, strict: bool) -> bool:
    verb = clause.skip(negation + 1, _FILLERS | {"to", "from", "attempt"})
    if clause.at(negation) == "avoid" and clause.at(verb) not in _USING:
        verb = negation
    elif clause.at(verb) not in _USING:
        return False
    if not _is_command(clause, negation):
        return False
    end = _after_object(clause, verb, strict)
    if end is None:
        return False
    if verb == negation:
        # "...; avoid that" and "Avoid:" are as often about arguments.
        return clause.at(end) in _SITUATIONS and clause.at(negation - 1) != "to"
    if end == verb + 1 and clause.at(verb) not in ("use", "using", "call", "calling", "invoke"):
        return clause.at(verb) in ("run", "trigger", "bother")
    return not (clause.at(end) == "with" and ARGUMENT in clause.words[end : end + 3])


def _is_about_this_tool(clause: Clause, index: int, strict: bool) -> bool:
    """Tell whether the predicate at ``index`` has this tool, or nothing, for its subject."""
    start = clause.skip(index - 1, _LINKING | _FILLERS | {"does", "probably"}, -1)
    subject = clause.at(start)
    if strict:
        return subject == SELF
    if subject in ("", "it") and _has_other_antecedent(clause, index):
        return False
    if subject in _BOUNDARIES and clause.at(0) == ARGUMENT:
        return False
    return subject in _SELF_SUBJECTS


def _bans_being_used(clause: Clause, negation: int, strict: bool) -> bool:
    verb = clause.skip(negation + 1, _FILLERS | {"to", "be", "meant", "intended"})
    return (
        clause.at(verb) in _USED
        and "be" in clause.words[negation:verb]
        and (clause.at(negation - 1) != "can" or clause.at(verb + 1) in ("for", "to"))
        and clause.at(negation - 1) != "will"
        and _is_about_this_tool(clause, negation, strict)
    )


def _bans_own_work(clause: Clause, negation: int) -> bool:
    """Recognise "Do not store secrets" from a tool that stores, and "... with this tool"."""
    if clause.at(negation) not in ("not", "never") or clause.is_reference:
        return False
    if clause.at(negation - 1 - (clause.at(negation) == "not")) not in _BOUNDARIES:
        return False
    verb = clause.at(negation + 1)
    if not _is_command(clause, negation) or verb.endswith(("s", "ed")):
        return False
    if verb in clause.own_verbs and verb in _KEEPING:
        return True
    if verb in _KEEPING or verb in ("put", "post", "send", "write"):
        if "here" in clause.vocabulary:
            return True
    return clause.says("with SELF", "through SELF", "via SELF", "using SELF")


_KEEPING = word_set("store save record remember log memorize delegate escalate page spawn file")
_ONLY = word_set("only solely exclusively sparingly strictly")


def restricts_use(clause: Clause) -> bool:
    """Recognise exclusive use: "Use only when asked", "For real outages only"."""
    if any(_limits_using(clause, index) for index in clause.find(_ONLY)):
        return True
    if clause.is_reference:
        return False
    for index in clause.find(_RESERVING):
        word, following = clause.at(index), clause.at(index + 1)
        if word == "reserved" and following == "for":
            return _is_about_this_tool(clause, index, strict=False)
        if word in ("reserve", "save", "keep") and clause.at(index + 2) == "for":
            return following in (SELF, "this") or (word, following) == ("reserve", "it")
        if word in ("resort", "last-resort") and clause.says("last resort", "last-resort"):
            return ARGUMENT not in clause.words[:index]
        if word in ("unless", "except") and _recommends_this_tool(clause, index):
            return True
    return False


_RESERVING = word_set("reserved reserve save keep resort last-resort unless except")


def _recommends_this_tool(clause: Clause, before: int) -> bool:
    """Tell whether the clause starts like "Use this for ..."."""
    return any(
        clause.at(verb) in ("use", "call", "prefer", "invoke")
        and clause.at(verb - 1) in _BOUNDARIES | _FILLERS
        and _after_object(clause, verb, clause.is_reference) is not None
        for verb in range(min(before, 4))
    )


def _limits_using(clause: Clause, only: int) -> bool:
    strict = clause.is_reference
    following = clause.at(only + 1)
    verb = clause.skip(only + 1, _FILLERS | {"be", "to"})
    if clause.at(only - 1) in ("not", "the"):
        return False
    if clause.at(verb) in _USING and clause.at(only) == "only":
        return _after_object(clause, verb, strict) is not None and not (
            clause.at(verb + 1) == "with" and ARGUMENT in clause.vocabulary
        )
    if clause.at(verb) in _USED or clause.at(verb) in _PURPOSED:
        return _is_about_this_tool(clause, only, strict)
    is_situated = following in _SITUATIONS or following in _BOUNDARIES
    for verb in range(max(0, only - 4), only):
        if clause.at(verb) in _USING and _after_object(clause, verb, strict) == only:
            return is_situated and clause.at(verb - 1) not in ("internal", "admin")
    if clause.at(only - 1) in _USED or clause.at(only - 1) in _PURPOSED:
        return is_situated and _is_about_this_tool(clause, only - 1, strict)
    if strict:
        return False
    if following in _BOUNDARIES and following not in (",", ":", "and", "or"):
        opens_with_purpose = (
            clause.at(0) in ("for", "intended", "meant") and "," not in clause.words
        )
        return opens_with_purpose or _recommends_this_tool(clause, only)
    if following in ("when", "if", "after", "once") and _recommends_this_tool(clause, only):
        return True
    return (
        following in ("for", "when", "if", "after", "once")
        and (clause.opens_sentence or following == "for")
        and clause.at(only - 1) not in (",", "(", "and", "or", ":")
        and _is_about_this_tool(clause, only, strict)
    )


_PURPOSED = word_set("intended meant appropriate suitable needed necessary useful")
_SKIPPING = word_set("skip need needed necessary unnecessary required redundant without point")


def says_to_skip(clause: Clause) -> bool:
    """Recognise "Skip if you have the summary", "Not needed for ...", "... don't belong here"."""
    if "belong" in clause.vocabulary or "elsewhere" in clause.vocabulary:
        if clause.says("not belong here", "not belong in SELF", "belong elsewhere"):
            return True
        if clause.says("belongs elsewhere", "go elsewhere", "goes elsewhere", "look elsewhere"):
            return True
    return any(_skips(clause, index) for index in clause.find(_SKIPPING))


def _skips(clause: Clause, index: int) -> bool:
    word, strict = clause.at(index), clause.is_reference
    if word == "skip":
        if _after_object(clause, index, strict) is not None:
            is_command = clause.at(index - 1) in _BOUNDARIES | {"can", "may", "should", "then"}
            return is_command and (index + 1 < len(clause.words)) and clause.at(0) != ARGUMENT
        # "Skip small talk", unless skipping is what the tool does.
        is_advice = index == 0 and not strict and "skip" not in clause.own_verbs
        return is_advice and clause.vocabulary.isdisjoint((ARGUMENT, TOOL, "with", "by", "using"))
    if word == "without":
        return clause.says("without SELF", "without calling SELF", "without using SELF") and (
            not clause.vocabulary.isdisjoint(("answer", "reply", "respond", "directly", "yourself"))
        )
    is_negated = clause.at(clause.skip(index - 1, _FILLERS, -1)) in ("no", "not", "never", "rarely")
    if word in ("need", "point"):
        verb = clause.skip(index + 1, frozenset(("to", "in", "for")))
        if clause.at(verb) in _USING:
            return is_negated and _after_object(clause, verb, strict) is not None
        return is_negated and _after_object(clause, verb - 1, strict) == verb + 1
    if word in ("unnecessary", "redundant"):
        return _is_about_this_tool(clause, index, strict)
    return is_negated and _is_about_this_tool(clause, index - 1, strict)


_FITTING = word_set(
    "intended meant designed suitable suited appropriate recommended ideal good useful built made "
    "fit helpful worth"
)
_UNFITTING = word_set("unsuitable unsuited inappropriate overkill ill-suited wasteful pointless")
_UNSUITABLE_CUES = _UNFITTING | word_set("not never wrong poor bad scope no")


def calls_unsuitable(clause: Clause) -> bool:
    """Recognise "Not for renaming", "Overkill for one row", "This is the wrong tool for ..."."""
    return any(_denies_fit(clause, index) for index in clause.find(_UNSUITABLE_CUES))


def _denies_fit(clause: Clause, index: int) -> bool:
    word, strict = clause.at(index), clause.is_reference
    if word in _UNFITTING:
        return _is_about_this_tool(clause, index, strict)
    if strict and SELF not in clause.vocabulary:
        return False
    if word == "scope":
        return clause.says("out of scope", "outside the scope", "outside its scope", "SELF scope")
    if word in ("wrong", "poor", "bad"):
        return clause.says("wrong TOOL", "the TOOL for", "poor choice", "poor fit", "bad fit")
    rest = clause.skip(index + 1, frozenset("a an the well really very right best".split()))
    following = clause.at(rest)
    if following in ("for", "when", "if", "to") and word != "no" and rest == index + 1:
        if clause.at(index - 1) in _BOUNDARIES and _recommends_this_tool(clause, index):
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
    return _is_about_this_tool(clause, index, strict)
