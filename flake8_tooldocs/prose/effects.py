"""What the verb in a tool's name says that it does."""

from __future__ import annotations

from flake8_tooldocs.prose.spelling import words_of

_FAMILIES = {
    "read": "get find list fetch lookup look search read query retrieve show view load describe "
    "check browse inspect count",
    "create": "create add make new insert register open book start submit",
    "change": "update edit modify set change patch write save put",
    "delete": "delete remove drop destroy purge erase wipe cancel close clear stop",
    "send": "send post publish notify reply email mail",
    "run": "run execute exec invoke",
}
_FAMILY_OF = {verb: family for family, verbs in _FAMILIES.items() for verb in verbs.split()}
_OTHER_VERBS = frozenset(
    "analyze analyse apply approve ask assign build calculate classify compare compute confirm "
    "convert copy deploy download escalate estimate evaluate explain export extract format "
    "generate import issue log merge move parse pay place plan prepare preview process record "
    "refund render request reserve reset resolve schedule simulate store suggest summarize "
    "summarise track transfer translate upload validate verify".split()
)
_NOUNS_TOO = frozenset("book email issue log post record request schedule store track".split())
_HARMFUL = frozenset(
    "delete remove drop destroy purge erase wipe overwrite send publish terminate revoke "
    "uninstall".split()
)
# These may only compute, so they count where the object is one that is kept.
_HARMFUL_TO_A_FILE = frozenset({"write", "replace", "truncate"})
# A name with one of these only tells of the deed, or does it to a value that it is given.
_HARMLESS = frozenset(
    "preview dry dryrun check impact candidates simulation estimate info stats count help guide "
    "rate time times date off down duplicates whitespace html stopwords accents punctuation text "
    "string background nulls na outliers".split()
)
# These may be told of the deed, or be its object. Sending a request or a query may only read.
_MAY_BE_KEPT = frozenset("plan status history policy query request".split())
_ONLY_TELLING = frozenset(
    "return give preview simulate explain estimate report generate build draft prepare".split()
)


def is_verb(word: str) -> bool:
    return any(word in each for each in (_FAMILY_OF, _OTHER_VERBS, _HARMFUL, _HARMFUL_TO_A_FILE))


def may_mean_the_same(verb: str, other: str) -> bool:
    """Tell `get` for `find`, which is a slip, from `delete` for `find`, which is another tool."""
    return verb in _FAMILY_OF and _FAMILY_OF[verb] == _FAMILY_OF.get(other)


def harmful_verb(name: str, description: str) -> str | None:
    """Return the verb by which a name says that the tool deletes, overwrites or sends."""
    words = words_of(name)
    # The name of a service or of an object may come first, and may look like a verb.
    verb = next((word for word in words if is_verb(word) and word not in _NOUNS_TOO), "")
    is_harmful = verb in _HARMFUL or verb in _HARMFUL_TO_A_FILE and "file" in words
    if not is_harmful or not _HARMLESS.isdisjoint(words):
        return None
    opening = "".join(words_of(description[:40])[:1])
    forms = {opening, opening.removesuffix("s"), opening.removesuffix("es")}
    families = {_FAMILY_OF.get(form) for form in forms}
    if not _MAY_BE_KEPT.isdisjoint(words):
        return verb if "delete" in families else None
    # A description that starts with a harmless verb knows better than the name.
    if "read" in families or not _ONLY_TELLING.isdisjoint(forms):
        return None
    # Further in, as in `price_drop_alerts` or `can_delete`, the word may be no order.
    is_borne_out = any(map(is_verb, forms)) or verb in words_of(description[:200])[:3]
    return verb if verb == words[0] or is_borne_out else None
