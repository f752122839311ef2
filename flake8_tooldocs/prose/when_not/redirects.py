"""The families that send the model to another tool, or to none."""

from __future__ import annotations

from collections.abc import Sequence

from flake8_tooldocs.prose.when_not.clauses import Clause, contains, word_set
from flake8_tooldocs.prose.when_not.mentions import ARGUMENT, SELF, TOOL
from flake8_tooldocs.prose.when_not.pointers import find_alternatives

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
_TOOLS = frozenset((TOOL,))


def offers_fallback(clause: Clause) -> bool:
    """Recognise "When the cache misses, switch to live_quote"."""
    return any(
        pointer.verb in ("fall", "fallback")
        or (not _FAILURES.isdisjoint(pointer.lead) and pointer.lead[0] in ("if", "when", "on"))
        for pointer in find_alternatives(clause)
    )


def prefers_another(clause: Clause) -> bool:
    """Recognise "Prefer get_row", "Consider patch_block" and "get_row is cheaper"."""
    for pointer in find_alternatives(clause):
        if pointer.verb in ("prefer", "favor", "favour", "consider", "opt", "stick"):
            return True
    if clause.is_reference:
        return False
    for tool in clause.find(_TOOLS):
        predicate = clause.words[tool + 1 : tool + 7]
        if _is_subject(clause, tool) and not _BETTER.isdisjoint(predicate):
            if predicate[0] in _COMPARING_VERBS and "not" not in predicate[:2]:
                return True
        if contains(clause.words[max(0, tool - 5) : tool], *_BETTER_WITH):
            return SELF not in clause.words[:tool] and "this" not in clause.words[:tool]
    return TOOL in clause.vocabulary and _admits_worse(clause)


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
    start = clause.skip(tool - 1, frozenset(("the", "a")), -1)
    if clause.at(start) in ("", ",", "(", ":", "but", "while", "whereas", "where", "since", "as"):
        return clause.at(start - 1) != TOOL
    return clause.at(0) == "for" and clause.at(tool + 1) == "is" and clause.at(start) != "of"


def redirects_after_limit(clause: Clause) -> bool:
    """Recognise "Cannot open videos - use probe_media"."""
    for pointer in find_alternatives(clause):
        if not _LIMITS.isdisjoint(pointer.lead):
            return True
        if not pointer.lead and not _LIMITS.isdisjoint(clause.previous):
            return True
    return False


def redirects_for_situation(clause: Clause) -> bool:
    """Recognise "For archived orders, use find_archive" and "Use read_raw when ..."."""
    for pointer in find_alternatives(clause):
        lead, tail = pointer.lead, pointer.tail
        if pointer.says_instead or pointer.verb == "→" or _states_situation(lead):
            return True
        if tail and tail[0] in _CONDITIONS and (tail[0] != "to" or pointer.verb != "see"):
            return True
        if not lead and not clause.opens_sentence and _states_situation(clause.previous):
            return True
        if lead and lead[-1] in (":", "(", "?") and pointer.verb == "use":
            return True
        if not lead and clause.previous[-1:] == ["?"]:
            return True
    return _replaces_with_no_tool(clause)


def _states_situation(words: Sequence[str]) -> bool:
    """Tell whether a phrase in ``words`` opens like "For large files" or "If you need"."""
    return any(
        word in _CONDITIONS and (index == 0 or words[index - 1] in _OPENERS)
        for index, word in enumerate(words)
    )


_OPENERS = word_set(", : ( but and so")
_BY_ONESELF = word_set("answer reply respond ask tell say explain compute calculate work do")


def _replaces_with_no_tool(clause: Clause) -> bool:
    """Recognise "For simple sums, answer directly" and "ask the user instead"."""
    if clause.is_reference:
        return False
    if "instead" in clause.vocabulary or "rather" in clause.vocabulary:
        for replaced in ("SELF", "calling SELF", "using SELF", "calling this", "using this"):
            if clause.says(f"instead of {replaced}", f"rather than {replaced}"):
                return True
    for verb in clause.find(_BY_ONESELF):
        rest = clause.words[verb + 1 :]
        if clause.at(verb - 1) not in ("", ",", "just") or ARGUMENT in clause.vocabulary:
            continue
        if rest[-1:] == ["instead"] and "not" not in rest[:1]:
            return True
        if contains(rest[:4], "directly", "yourself", "from memory", "your own"):
            return "not" not in rest[:1] and clause.at(verb) not in ("tell", "say", "explain")
    return False


_MAP_TITLES = word_set("related alternative alternatives alternatively sibling siblings instead")


def maps_siblings(clause: Clause) -> bool:
    """Recognise "Related tools: peek for headers" and the entries under such a heading."""
    title, entry = clause.heading, clause.words
    if ":" in entry[:4] and _is_map_title(entry[: entry.index(":")]):
        title, entry = entry[: entry.index(":")], entry[entry.index(":") + 1 :]
    if not title or not entry or not _is_map_title(title):
        return False
    if not _CONDITIONS.isdisjoint(entry[1:4]) or entry[1:2] in ([":"], ["("]):
        return not contains(entry, "first", "before", "after", "then", "id", "ids")
    return TOOL in clause.previous[:1] and not clause.opens_sentence


def _is_map_title(title: Sequence[str]) -> bool:
    if title[:1] == [TOOL] or title[:2] in (["see", "also"], ["which", "tool"]):
        return len(title) < 4 and title[0] != TOOL
    return len(title) < 5 and not _MAP_TITLES.isdisjoint(title)


_ASSIGNING = (
    "belong to,belongs to,belong in,belongs in,belong with,belongs with,handled by,covered by,"
    "served by,job of,job for,go through,goes through,live in,lives in,left to,superseded by,"
    "replaced by,favor of,favour of,that is,which is,those are,that is what,done with,done by,"
    "done via,managed by,managed with,managed through,changed with,domain of"
).split(",")
_TAKING_OVER = word_set("handles covers owns does")


def assigns_elsewhere(clause: Clause) -> bool:
    """Recognise "Questions about tax belong to the ledger tool" and "refund_desk handles that"."""
    if clause.is_reference:
        return False
    if clause.says("rather than here", "not here", "instead of here") and (
        not clause.vocabulary.isdisjoint(("belong", "belongs", "go", "goes"))
    ):
        return True
    for tool in clause.find(_TOOLS):
        start = clause.skip(tool - 1, frozenset(("the", "a", "an")), -1) + 1
        lead, tail = clause.words[:start], clause.words[tool + 1 :]
        if f" {' '.join(lead[-3:])}".endswith(tuple(f" {phrase}" for phrase in _ASSIGNING)):
            if not contains(lead, "id", "ids", "result", "results", "output", ARGUMENT):
                return True
        if clause.says("no TOOL") and _CONDITIONS & set(lead):
            return True
        if contains(tail[:4], "should be used", "must be used") and "first" not in tail:
            return True
        if _is_subject(clause, tool) and tail:
            if tail[0] in _TAKING_OVER and tail[1:2] != ["not"] or tail[:2] == ["is", "for"]:
                return True
            if lead[:1] in (["for"], ["to"]) and lead[-1] in (",", ":") and "first" not in tail:
                return True
        elif lead[:1] == ["for"] and lead[-1] in (",", ":"):
            return True
        if tail[:1] == ["instead"] and tail[1:2] != ["of"] and "not" not in lead[-3:]:
            return True
    return False
