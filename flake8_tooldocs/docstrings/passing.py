"""The uses of a parameter's name that surely tell no more than its signature.

Prose explains a word in endless ways and merely uses it in few, so only those few are listed.
"""

from __future__ import annotations

import re
from collections.abc import Set
from typing import NamedTuple

from flake8_tooldocs.prose.spelling import words_of

_DETERMINERS = "a an the its their your my this these those each any all one some every another"
_PREPOSITIONS = "by for from on at into with within about across against over via using per"
_CONJUNCTIONS = "and or then that which when if whether so but to"
FUNCTION_WORDS = frozenset(f"{_DETERMINERS} {_PREPOSITIONS} {_CONJUNCTIONS} in of as".split())
_POINTING = "given specified specific provided particular certain supplied requested".split()
_EMPTY_MODIFIERS = frozenset(
    "desired chosen selected named new existing current single multiple various different unique "
    "relevant detailed arbitrary simple basic custom several user's".split() + _POINTING
)
_DETERMINER = f"(?:{'|'.join(_DETERMINERS.split())})"
_PREPOSITION = f"(?:{'|'.join(_PREPOSITIONS.split())})"
_UNIT = (
    r"(?:(?:milli|micro|nano)?seconds|minutes|hours|days|ms|pixels|px|(?:kilo|mega)?bytes|[kmg]i?b"
    r"|(?:kilo|centi|milli)?(?:meters|metres|grams)|km|[cm]m|kg|miles|inches|degrees|percent|cents)"
)
# Signs that a text is about values: an example, a form, a unit, a bound or a default.
_DETAIL = re.compile(
    r"(?<!\w)['\"`](?!s\b)\S|(?<![\w.])\d|\w/\w+/\w|\w\|\w|\b(?:YYYY|HH|ISO|UTC|RFC)"
    rf"|(?i:(?:\bin |\b_ |\(){_UNIT}\b"
    r"|\bfrom (?:\w+_\w|(?:the|an?) (?:last|previous|earlier)\b)|\bthat many\b"
    r"|\b(?:e\.g\.|default|optional|omit|wildcard|case.\w*sensitive)"
    r"|\b(?:such as|for example|up to|at most|at least|number of|between \S+ and|either|must"
    r"|should|format|syntax|separated|absolute|relative|regex|glob|empty|blank|maximum|minimum)\b)"
)
_ROLE = re.compile(r"(?i)\b(?:filter|sort|narrow|restrict|pagina)|\b(?:if|when|unless|without) \Z")
_RESULT = re.compile(
    r"(?i)\b(?:return(?:s|ing)?|yields|(?:results?|response|output) (?:includes?|contains?|has))\b"
    r"(?!.*\b(?:for|if|when|unless|match\w*|given|specified|up to|most|least|by|from|first|last)\b)"
)
_GUIDANCE = re.compile(r"(?i)do not |don't |never |(?:use|call) (?:it|this|when|for)\b|useful\b")
_HANDING = (
    r"\b(?:pass|provide|supply|specify|give|enter|takes|accepts|expects|requires|needs) "
    rf"(?:{_DETERMINER} )?\Z"
)
_BARE_TYPE = r"(?:str(?:ing)?|int(?:eger)?|bool(?:ean)?|float|list|dict|optional|required|s)"
_TYPE_NOTE = re.compile(rf"(?i)\A ?\({_BARE_TYPE}(?:, {_BARE_TYPE})?\)")
_END = r" ?(?:[.!?;)\]]|\Z)"
_NOUN = r"(?!(?:is|are|of|as|in|to|like|that|without|except)\b)[a-z]+(?<!ed)(?<!ing)"
# What follows belongs to the verb, or to another thing: "a note for a ticket", "the file contents".
_MOVES_ON = re.compile(
    rf"(?P<compound>(?:'s)?(?: {_NOUN}){{0,2}}?)"
    rf"(?:{_END}|, (?:and|then|[\w ]{{1,20}}(?:,| and))| to [A-Z]| under an? "
    rf"| (?:{_PREPOSITION}|and|or|based|when|if|before|after|so|(?:to|in|of) {_DETERMINER})\b)"
)
_VERB = re.compile(r" (?:must|should|can|may|will|has|is|are|[a-z]+[^su\W]s)\b")


class Use(NamedTuple):
    """A name, or a list of names, in its sentence. White space is single spaces."""

    before: str
    after: str
    is_in_summary: bool
    is_identifier: bool  # It is spelled as in code, as no word of the language is.
    is_topic: bool  # The tool is named after it, so any sentence may use the word.
    is_short: bool  # Under another modifier it may be another thing: "the branch name".


def has_detail(text: str) -> bool:
    return bool(_DETAIL.search(text))


def is_on_the_result(before: str) -> bool:
    return bool(_RESULT.search(before))


def has_detail_nearby(use: Use) -> bool:
    before = re.split(r"[,:()]", use.before)[-1].split()[-4:]
    after = _TYPE_NOTE.sub("", use.after).split()[:5]
    return has_detail(" ".join([*before, "_", *after]))


def is_subject(use: Use) -> bool:
    if re.fullmatch(rf"(?i)(?:{_DETERMINER}(?: \w+)? )?", use.before):
        return True
    opening = rf"(?i)(?:[,:(] ?|\b(?:and|but|if|when|unless|where|while) )(?:{_DETERMINER} )?\Z"
    return bool(re.search(opening, use.before) and _VERB.match(use.after))


def is_passing(use: Use, known_words: Set[str]) -> bool:
    """`known_words` are those of the signature, which add nothing where they stand beside it."""
    use = use._replace(after=_TYPE_NOTE.sub("", use.after))
    if _is_listed(use):
        return True
    if has_detail_nearby(use) or _ROLE.search(use.before):
        return False
    if use.is_identifier:
        is_key = re.search(rf"\b(?:by|for|of|given)(?: {_DETERMINER})?(?: given)? \Z", use.before)
        return bool(is_key and re.match(f"{_END}| and ", use.after))
    if not use.before:
        return _is_verb(use)
    return not is_subject(use) and _is_bare_object(use, known_words)


def _is_listed(use: Use) -> bool:
    """As in "Args: city, days.", "forecast(city, days)" or "Provide the city."."""
    lead = rf"(?i)(?:\A|:\** |\w\(|\), )\Z|\A(?:it )?{_HANDING}"
    return bool(re.search(lead, use.before) and re.match(f"{_END}| ->", use.after))


def _is_verb(use: Use) -> bool:
    """As in "Search the web", beside a parameter `search`."""
    is_explained = re.match(r" ?[(:=–—-]| (?:is|are|must|can)\b", use.after)
    return not is_explained and (use.is_in_summary or bool(re.match(f" {_DETERMINER} ", use.after)))


def _is_bare_object(use: Use, known_words: Set[str]) -> bool:
    """As in "Get a variable by key" or "Use it when the user asks about a city"."""
    if _GUIDANCE.match(use.before):  # It speaks of cases, and not of values.
        return not re.match(r" ?[(:=]|,? (?:which|that|as)\b", use.after)
    lead, modifiers = _noun_phrase(use.before)
    if not (onward := _MOVES_ON.match(use.after)):
        return lead == "by" and use.after.startswith(" in ")  # The place that is searched.
    telling = [word for word in modifiers if not _adds_nothing(word, known_words)]
    if any(word[1:] != word[1:].lower() or "-" in word for word in telling):
        return False  # A form or a standard: "an IANA timezone".
    # Only the summary has to name it. A text that comes back to it has something to say.
    is_pointed_at = lead == "by" or any(word in _POINTING for word in modifiers)
    is_expected = use.is_in_summary or use.is_topic or is_pointed_at
    if onward["compound"]:
        return is_expected or (use.is_short and lead in FUNCTION_WORDS)
    is_handed = re.search(f"(?i){_HANDING}", use.before)
    return is_expected and not is_handed and (use.is_short or not telling)


def _noun_phrase(before: str) -> tuple[str, list[str]]:
    """Return the word that leads up to a noun, and the modifiers between the two."""
    words = re.findall(r"[\w'#+./-]+|\S", before)
    starts = (i for i, word in enumerate(words) if word in FUNCTION_WORDS or word in ",:(")
    lead, *modifiers = words[max(starts, default=0) :]
    may_be_verb = lead in (",", ":", *_CONJUNCTIONS.split())
    return lead, modifiers[may_be_verb:]


def _adds_nothing(modifier: str, known_words: Set[str]) -> bool:
    parts = words_of(modifier.removesuffix("'s"))
    is_known = all(part.startswith(tuple(known_words)) for part in parts)
    return is_known or modifier in _EMPTY_MODIFIERS
