"""The families that send the model to another tool, or to none."""

from __future__ import annotations

from collections.abc import Sequence

from flake8_tooldocs.prose.when_not.clauses import Clause, contains, word_set
from flake8_tooldocs.prose.when_not.mentions import ARGUMENT, SELF, TOOL
from flake8_tooldocs.prose.when_not.pointers import PLACES, Pointer

_CONDITIONS = word_set("for to if when whenever where otherwise unless else")
_FAILURES = word_set(
    "fail fails failure failed error errors miss misses timeout times unavailable nothing blocked"
)
_LIMITS = word_set(
    "not no never only just without limited unsupported deprecated legacy obsolete whole entire "
    "overwrites replaces permanent permanently irreversible slow expensive excludes omits ignores "
    "read-only rejects refuses rejected refused"
)
_BETTER = word_set(
    "better best cheaper faster quicker safer simpler lighter easier preferable preferred "
    "recommended right correct suffices sufficient enough more less fewer"
)
_COMPARISONS = _BETTER | {"slower", "costlier"}
_TOOLS = frozenset((TOOL,))


def offers_fallback(clause: Clause, pointer: Pointer) -> bool:
    """Recognise "When the cache misses, switch to live_quote"."""
    if pointer.verb in ("fall", "fallback"):
        return True
    return not _FAILURES.isdisjoint(pointer.lead) and pointer.lead[0] in ("if", "when", "on")


def prefers_another(clause: Clause, pointer: Pointer) -> bool:
    """Recognise "For one row, prefer get_row" and "Consider patch_block"."""
    if pointer.verb == "try":
        return contains(pointer.tail[:1], "first")
    return pointer.verb in ("prefer", "favor", "favour", "consider", "opt", "stick")


def praises_another(clause: Clause) -> bool:
    """Recognise "get_row is cheaper" and "Batches are better served by get_rows"."""
    if (
        clause.is_reference
        or TOOL not in clause.vocabulary
        or _COMPARISONS.isdisjoint(clause.words)
    ):
        return False
    for tool in clause.find(_TOOLS):
        predicate = clause.words[tool + 1 : tool + 7]
        if _is_subject(clause, tool) and not _BETTER.isdisjoint(predicate):
            if predicate[0] in _COMPARING_VERBS and "not" not in predicate[:2]:
                return True
        if contains(clause.words[max(0, tool - 5) : tool], *_BETTER_WITH):
            return SELF not in clause.words[:tool] and "this" not in clause.words[:tool]
    return _admits_worse(clause)


_COMPARING_VERBS = word_set(
    "is are works gives will would may might does costs uses offers provides handles fits suits "
    "suffices serves usually often"
)
_BETTER_WITH = tuple(
    f"{quality} {link}"
    for quality in ("better", "best", "cheaper", "faster", "easier", "safer")
    for link in ("served by", "handled by", "done with", "off with", "off using", "with", "via")
)


def _admits_worse(clause: Clause) -> bool:
    """Recognise "Slower than get_row, so keep it for ..."."""
    is_worse = clause.says("slower than TOOL", "expensive than TOOL", "costlier than TOOL")
    return is_worse and clause.words.count(TOOL) == 1


def _is_subject(clause: Clause, tool: int) -> bool:
    """Tell whether the tool at that position starts a statement."""
    start = clause.skip(tool - 1, frozenset(("the", "a", "/", "or", TOOL)), -1)
    if clause.at(start) in ("", ",", "(", ":", "but", "while", "whereas", "where", "since", "as"):
        return clause.at(start - 1) != TOOL
    return clause.at(0) == "for" and clause.at(tool + 1) == "is" and clause.at(start) != "of"


def redirects_after_limit(clause: Clause, pointer: Pointer) -> bool:
    """Recognise "Cannot open videos - use probe_media"."""
    if pointer.lead:
        return not _LIMITS.isdisjoint(pointer.lead)
    return not _LIMITS.isdisjoint(clause.previous)


def redirects_for_situation(clause: Clause, pointer: Pointer) -> bool:
    """Recognise "For archived orders, use find_archive" and "Use read_raw when ..."."""
    lead, tail = pointer.lead, pointer.tail
    if pointer.says_instead or pointer.verb == "→" or _states_situation(lead):
        return True
    if tail and tail[0] in _CONDITIONS:
        # "See X for details" cites documentation.
        is_citation = pointer.verb in ("see", "refer") and contains(tail[:3], *_CITATIONS)
        return not is_citation
    if not lead:
        is_answer = contains(clause.previous[-1:], "?")
        if is_answer or clause.opens_sentence:
            return is_answer
        return _states_situation(clause.opening) or (pointer.verb == "use" and not tail)
    if lead[-1] in ("should", "must") or pointer.verb in ("need", "require"):
        return lead[0] not in ("you", "this", SELF)
    if lead[-1] == ",":
        return lead[0] in _CIRCUMSTANCES
    return lead[-1] in (":", "(", "→", "so") and pointer.verb in ("use", "try", "ask")


_CITATIONS = ("for details", "more details", "more information", "for examples", "for how")
_CIRCUMSTANCES = word_set(
    "in with without on should alternatively beyond above past outside given need looking want"
)


def splits_the_work(clause: Clause) -> bool:
    """Recognise "Use this for parcels and get_pallet for pallets"."""
    return (
        TOOL in clause.vocabulary
        and contains(clause.opening[:3], "use this", "use it", "use SELF")
        and contains(clause.opening[:4], "for", "when", "to")
        and "(" not in clause.words[: clause.words.index(TOOL)]
        and contains([",", *clause.words], *_SECOND_HALVES)
    )


_SECOND_HALVES = [f"{link} TOOL {word}" for link in (",", "and", "but") for word in ("for", "when")]


def _states_situation(words: Sequence[str]) -> bool:
    """Tell whether a phrase in ``words`` opens like "For large files" or "If you need"."""
    return any(
        word in _CONDITIONS and (index == 0 or words[index - 1] in _OPENERS)
        for index, word in enumerate(words)
    )


_OPENERS = word_set(", : ( but and so")
_BY_ONESELF = word_set("answer reply respond ask tell say explain compute calculate work do")


def sends_to_no_tool(clause: Clause) -> bool:
    """Recognise "For simple sums, answer directly" and "ask the user instead"."""
    if clause.is_reference:
        return False
    if "instead" in clause.vocabulary or "rather" in clause.vocabulary:
        for replaced in ("SELF", "calling SELF", "using SELF", "calling this", "using this"):
            if clause.says(f"instead of {replaced}", f"rather than {replaced}"):
                return True
    if clause.at(0) == "prefer" and clause.at(1) in ("answering", "asking", "replying"):
        return True
    if clause.at(0) in ("for", "to", "if", "when"):
        if _does_it_another_way(clause) or clause.says(*_HANDING_OVER):
            return True
    for verb in clause.find(_BY_ONESELF):
        rest = clause.words[verb + 1 :]
        if clause.at(verb - 1) not in ("", ",", "just") or ARGUMENT in clause.vocabulary:
            continue
        if rest[-1:] == ["instead"] and "not" not in rest[:1]:
            return True
        if contains(
            clause.words[verb : verb + 5], "directly", "yourself", "answer from", "your own"
        ):
            return "not" not in rest[:1] and clause.at(verb) not in ("tell", "say", "explain")
    return False


_HANDING_OVER = (", hand off", ", hand over", ", escalate to", ", transfer to", ", delegate to")
_ABOUT_ARGUMENTS = word_set(
    "ARGUMENT SELF pass set supply provide specify give omit leave format syntax value path id ids "
    "quotes name ="
)
_DESCRIPTIVE = word_set("is are will was they this")


def _does_it_another_way(clause: Clause) -> bool:
    """Recognise "For big files, upload through the dashboard" and "..., run a script instead"."""
    if "," not in clause.vocabulary:
        return False
    advice = clause.words[clause.words.index(",") + 1 :]
    if not advice or advice[0] in ("it", "the", "a", "an") or advice[0].endswith("s"):
        return False
    if not (_DESCRIPTIVE.isdisjoint(advice) and _ABOUT_ARGUMENTS.isdisjoint(advice)):
        return False
    if advice[-1] in PLACES and clause.at(0) == "for":
        return contains(advice, "via", "through", "in the", "from the")
    return advice[-1] == "instead"


_MAP_TITLES = word_set("related alternative alternatives alternatively sibling siblings instead")


def maps_siblings(clause: Clause) -> bool:
    """Recognise "Related tools: peek for headers" and the entries under such a heading."""
    if not clause.heading or not _is_map_title(clause.heading):
        return False
    if clause.says("first", "before", "after", "then", "id", "ids"):
        return False
    if list(clause.words) == [TOOL] and clause.goes_on:
        return True
    return any(
        clause.at(tool + 1) in _CONDITIONS or clause.at(tool + 1) in (":", "(")
        for tool in clause.find(_TOOLS)
    )


def _is_map_title(title: Sequence[str]) -> bool:
    return len(title) < 6 and (
        not _MAP_TITLES.isdisjoint(title)
        or contains(title, "see also", "other tools", "which tool")
    )


_ASSIGNING = tuple(
    f" {phrase}"
    for phrase in (
        "belong to,belongs to,belong in,belongs in,belong with,belongs with,handled by,covered by,"
        "served by,job of,job for,go through,goes through,go to,goes to,live in,lives in,left to,"
        "superseded by,replaced by,favor of,favour of,that is,which is,those are,that is what,"
        "done with,done by,done via,managed by,managed with,managed through,changed with,"
        "domain of,confused with,sent to,routed to,directed to,there is,"
        "their own,have their,has its"
    ).split(",")
)
_BELONGING = word_set("belong belongs")
_ARTICLES = word_set("the a an")
_PASSED_ON = word_set("id ids code codes result results output ARGUMENT")


def assigns_elsewhere(clause: Clause) -> bool:
    """Recognise "Tax questions belong to the ledger tool" and "refund_desk handles that"."""
    if clause.is_reference:
        return False
    if "here" in clause.vocabulary and clause.says(", not here"):
        return True
    if clause.find(_BELONGING):
        if clause.says("than here", "not here", "of here") or clause.find(PLACES):
            return True
    for tool in clause.find(_TOOLS):
        lead = clause.words[: clause.skip(tool - 1, _ARTICLES, -1) + 1]
        tail = clause.words[tool + 1 :]
        if _is_given_work(lead, tail) or (_is_subject(clause, tool) and _takes_work(tail)):
            return True
        if _is_named_in_passing(clause, lead, tail):
            return True
        if not lead and not clause.opens_sentence and contains(clause.previous, "not", "here"):
            # "Big files time out here; read_stream copes with them."
            if contains(tail[-1:], "them", "those", "these", "that", "can"):
                return True
    return False


_INPUT_OR_OUTPUT = word_set(
    "next then first after before requires required needs from source returns return example e.g "
    "default field fields action actions operation operations mode modes status type types table "
    "key value values result output input id ids ARGUMENT TOOL SELF see related calls uses wraps "
    "name alias formerly step note permission scope event error code"
)


def _is_named_in_passing(clause: Clause, lead: Sequence[str], tail: Sequence[str]) -> bool:
    """Recognise the verbless "Whole pallets: get_pallet" and "not pallets (get_pallet)"."""
    if not lead:
        return (
            contains(tail[:1], "for", "when") and not clause.opens_sentence and not clause.heading
        )
    if clause.heading and clause.heading[0] != lead[0] or not _INPUT_OR_OUTPUT.isdisjoint(lead):
        return False
    if lead[-1] == ":":
        return len(lead) > 2 and not tail
    return lead[-1] == "(" and contains(tail[:1], ")") and "not" in lead[-6:]


def _is_given_work(lead: Sequence[str], tail: Sequence[str]) -> bool:
    """Tell whether the words around a tool hand it some work."""
    if f" {' '.join(lead[-3:])}".endswith(_ASSIGNING):
        is_aside = contains(lead, "that can be", "which can be")
        return _PASSED_ON.isdisjoint(lead) and "if" not in lead[-3:] and not is_aside
    if lead and (lead[0], lead[-1]) in (("leave", "to"), ("for", ","), ("for", ":")):
        return "first" not in tail and _PASSED_ON.isdisjoint(lead)
    if contains(tail[:4], "should be used", "must be used", "be preferred"):
        return "first" not in tail and "before" not in tail
    return bool(lead) and lead[-1] in ("is", "are") and contains(tail[:1], "job", "territory")


def _takes_work(predicate: Sequence[str]) -> bool:
    """Recognise what follows a tool's name in "X handles refunds" and "X is the one for that"."""
    if contains(predicate[:3], "does not"):
        return False
    return contains(predicate[:1], "handles", "covers", "owns", "does") or contains(
        predicate[:3], "is for", "is the tool", "is the one"
    )


# No family that takes a clause alone recognises one without one of these.
CUES = _TOOLS | _BY_ONESELF | _BELONGING | PLACES | {"instead", "rather", "prefer", "here"}
CUES |= {phrase.split()[1] for phrase in _HANDING_OVER}
