"""Finding where a clause points the model at another tool, and whether that is an alternative."""

from __future__ import annotations

from collections.abc import Sequence

from flake8_tooldocs.prose.when_not.clauses import Clause, contains, word_set
from flake8_tooldocs.prose.when_not.mentions import ARGUMENT, SELF, TOOL

_VERBS = word_set(
    "use call see try prefer consider switch reach fall fallback run invoke go refer turn choose "
    "pick favor favour check consult want need opt stick route defer delegate look ask query "
    "recommend suggest head require requires needs →"
)
_BETWEEN = word_set(
    "the a an to for back over with at on using calling either also just instead directly one of "
    "your its their : dedicated separate different other more specific specialized specialised "
    "tool tools straight"
)
# Things other than tools that a model can be sent to.
PLACES = word_set(
    "ui cli dashboard console browser terminal shell website portal interface app editor resource "
    "resources endpoint command search knowledge response reply"
)
_ORDER = word_set(
    "first then before beforehand after afterwards afterward next once later subsequently again "
    "finally prior followed follow-up poll polling until together alongside along step workflow "
    "prerequisite prerequisites"
)
_LOOKUPS = word_set(
    "find get list discover look obtain retrieve fetch see check resolve identify locate learn "
    "verify confirm view enumerate browse determine search inspect read know"
)
_INPUTS = word_set(
    "id ids arn arns identifier identifiers uuid uuids guid names name key keys slug code codes "
    "handle token valid available allowed supported possible accepted correct exact options schema "
    "syntax one it them which exist exists ARGUMENT"
)
_OUTCOMES = word_set(
    "progress result results returned completion outcome resulting finished finishes done "
    "completes complete ready undo revert"
)
_FOLLOW_UPS = word_set("poll monitor track wait verify confirm continue resume undo apply")
_FINISHING = word_set("send submit publish save download print run execute start attach commit")
_NOT_KNOWING = word_set("unsure unknown know sure lack missing")
_INSTEAD = word_set("instead rather")


class Pointer:
    """A verb that points at a tool, with the words before the verb and after the tool."""

    def __init__(self, clause: Clause, verb: int, target_end: int) -> None:
        self.lead = clause.words[:verb]
        self.verb = clause.words[verb]
        self.tail = clause.words[target_end:]
        self.says_instead = _says_instead(clause.words)


def find_alternatives(clause: Clause) -> list[Pointer]:
    """Return the clause's pointers, less those to an earlier or a later step."""
    pointers = []
    for verb in clause.find(_VERBS):
        pointer = _read_pointer(clause, verb)
        if pointer and _is_advice(clause, pointer):
            if pointer.says_instead or not (clause.is_reference or _is_a_step(clause, pointer)):
                pointers.append(pointer)
    return pointers


def _read_pointer(clause: Clause, verb: int) -> Pointer | None:
    start = clause.skip(verb + 1, _BETWEEN)
    if clause.at(verb + 1) in ("with", "on") and clause.at(verb) not in ("go", "stick", "call"):
        return None
    between = clause.words[verb + 1 : start]
    if contains(between, "instead of") or (contains(between, "over") and "to" not in between):
        # "Use instead of X" promotes this tool.
        return None
    end = _target_end(clause, verb, start)
    return None if end is None else Pointer(clause, verb, end)


def _says_instead(words: Sequence[str]) -> bool:
    """Tell whether the words put something in this tool's place, and not in another's."""
    for index, word in enumerate(words):
        if word in _INSTEAD:
            replaced = words[index + 1 : index + 4]
            if not replaced or replaced[0] not in ("of", "than"):
                return word == "instead"
            return not {SELF, "this", "it", "looping", "calling", "repeated"}.isdisjoint(replaced)
    return False


def _target_end(clause: Clause, verb: int, start: int) -> int | None:
    """Return the position after what the verb points at, if that may replace this tool."""
    for index in range(start, start + 4):
        word = clause.at(index)
        if word == TOOL:
            return _after_tools(clause, index)
        if not word[:1].isalpha() or word in _NOT_A_MODIFIER:
            break
        if clause.at(verb) not in ("use", "prefer", "try", "call", "switch", "see", "consider"):
            break
    if clause.is_reference or clause.at(verb) not in ("use", "prefer", "try", "call", "switch"):
        return None
    if clause.says("something else") and clause.at(start) == "something":
        return start + 2
    if start == verb + 1 and clause.at(start + 1) == "instead" and clause.at(start).islower():
        is_name = clause.at(start) not in _NOT_A_MODIFIER and not clause.at(start).endswith("s")
        return start + 1 if is_name else None
    for index in range(start, start + 4):
        if clause.at(index) in _NOT_A_MODIFIER:
            break
        if clause.at(index) in PLACES and clause.at(index + 1) in _AFTER_A_PLACE:
            return index + 1
    return None


_NOT_A_MODIFIER = word_set(
    "SELF ARGUMENT this it that these those them when if after before with from as in by and or "
    "to for of on is are which what whether only returned rather than over alongside "
    "together like unlike place preference once until"
)
_AFTER_A_PLACE = word_set("instead for to when if directly , ( )") | {""}


def _after_tools(clause: Clause, index: int) -> int:
    """Step over a list of tools, and the arguments or asides in brackets after each."""
    while True:
        index += 1
        if clause.at(index) == "(" and ")" in clause.words[index:]:
            index = clause.words.index(")", index) + 1
        following = clause.skip(index, frozenset((",", "/", "or", "and", "the")))
        if clause.at(following) != TOOL:
            return index
        index = following


def _is_advice(clause: Clause, pointer: Pointer) -> bool:
    """Tell "use X" from "do not use X", "this will call X" and "a call to X"."""
    before = pointer.lead[-1] if pointer.lead else ""
    if pointer.verb == "→":
        is_chain = clause.words.count("→") > 1 or TOOL in pointer.lead
        return not is_chain and SELF not in clause.vocabulary
    if before in ("not", "never", "a", "the", "each", "one", "every", "that", "which", "they"):
        return before == "that" and contains(pointer.lead[-2:], "for that")
    if before in ("will", "may", "can", "would") and "you" not in pointer.lead[-3:]:
        return False
    if before == "to":
        return contains(pointer.lead[-3:], "better", "best", "cheaper", "faster", "want", "sure")
    if pointer.verb in ("need", "needs", "require", "requires") and "you" not in pointer.lead[-3:]:
        # "Pallets need get_pallet", where "This needs open_session" names a prerequisite.
        has_subject = bool(before) and before not in (SELF, "this", "it", "and", ",", "(", ":")
        return has_subject and (pointer.says_instead or contains(clause.previous, "only", "not"))
    if pointer.verb in ("need", "want"):
        return "you" in pointer.lead[-3:] and not contains(pointer.lead[-3:], "if", "when", "not")
    return not (
        _bans_another(pointer.lead) or not clause.opens_sentence and _bans_another(clause.previous)
    )


def _bans_another(words: Sequence[str]) -> bool:
    return contains(words, "not use TOOL", "not call TOOL", "never use TOOL", "never call TOOL")


def _is_a_step(clause: Clause, pointer: Pointer) -> bool:
    """Tell whether the other tool is called as well as this one: for its input or its result."""
    lead, tail = pointer.lead, pointer.tail
    if pointer.verb in ("prefer", "favor", "favour"):
        return False
    if pointer.verb == "try" and (list(tail[:1]) == ["first"] or contains(lead[:1], "if")):
        return _serves_this_call(lead)
    if not lead and not clause.opens_sentence and contains(clause.previous[:3], "does not"):
        return not _ORDER.isdisjoint(tail)
    if not _ORDER.isdisjoint(clause.heading) and len(clause.heading) < 5:
        return True
    if not _ORDER.isdisjoint(lead[:2]) or not _ORDER.isdisjoint(lead[-2:]):
        return not (lead[0] == "if" and lead[-1] == "then") or _serves_this_call(lead)
    if not _ORDER.isdisjoint(tail[:3]) or contains(tail, "first", "beforehand", "afterwards"):
        return True
    if contains(tail, "before", "then SELF", "after SELF") and tail[0] not in ("if", "when"):
        return True
    if contains(tail[:5], "returned", "with it", "with that", "with this", "on it", "on each"):
        return True
    if pointer.verb == "use" and contains(tail[:6], "not know", "not have"):
        return False  # It may be a step or an alternative, and a false alarm costs more.
    return _serves_this_call(lead) or _serves_this_call(tail)


def _serves_this_call(purpose: Sequence[str]) -> bool:
    """Recognise "to find the id", "for valid names", "if unsure" and "to follow progress"."""
    if not purpose:
        return False
    opener, rest = purpose[0], purpose[1:8]
    if opener in ("if", "when"):
        if contains(rest[:3], "done", "finished", "ready", "completes", "finishes", "succeeds"):
            return True
        return not _NOT_KNOWING.isdisjoint(rest) and contains(
            rest, "not", "unsure", "unknown", "lack", "missing"
        )
    if opener not in ("to", "for") or not rest:
        return False
    if "across" in rest or "other" in rest:
        return False
    if rest[0] in _FOLLOW_UPS or not _OUTCOMES.isdisjoint(rest[:4]):
        return True
    if opener == "to" and rest[0] in ("discover", "obtain", "resolve"):
        return True
    if opener == "to" and rest[0] not in _LOOKUPS:
        return rest[0] in _FINISHING and not {"it", "them"}.isdisjoint(rest[:2])
    for word in rest:
        if word in ("by", "across", "rather", "instead", ","):
            break
        if word in _INPUTS and (word != "one" or word == rest[-1]):
            return word != ARGUMENT or opener == "to"
    return False
