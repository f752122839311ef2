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
_EMPTY_MODIFIERS = frozenset(
    "desired chosen selected named new existing current single multiple various different unique "
    "relevant detailed arbitrary simple basic custom several user's given specified specific "
    "provided particular certain supplied requested".split()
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
_HANDING = "pass|provide|supply|specify|give|enter|takes|accepts|expects|requires|needs"
_BARE_TYPE = r"(?:str(?:ing)?|int(?:eger)?|bool(?:ean)?|float|list|dict|optional|required|s)"
_TYPE_NOTE = re.compile(rf"(?i)\A ?\({_BARE_TYPE}(?:, {_BARE_TYPE})?\)")
_END = r" ?(?:[.!?;)\]]|\Z)"
_NOUN = r"(?!(?:is|are|of|as|in|to|like|that|without|except)\b)[a-z]+(?<!ed)(?<!ing)"
# What follows belongs to the verb, or to another thing: "a note for a ticket", "the file contents".
_MOVES_ON = re.compile(
    rf"(?P<compound>(?:'s)?(?: {_NOUN}){{0,2}}?)"
    rf"(?:{_END}|, (?:and|then|[\w ]{{1,20}}(?:,| and))| to [A-Z]| under an? "
    rf"| (?:{_PREPOSITION}|and|or|based|when|if|before|after|so)\b"
    rf"| (?:to|in|of) (?!one ){_DETERMINER}\b)"
)


class Use(NamedTuple):
    """A name, or a list of names, in its sentence. White space is single spaces."""

    before: str
    after: str
    is_in_summary: bool
    is_identifier: bool  # It is spelled as in code, as no word of the language is.
    is_topic: bool  # The tool is named after it, so any sentence may use the word.


def has_detail(text: str) -> bool:
    return bool(_DETAIL.search(text))


def is_on_the_result(before: str) -> bool:
    return bool(_RESULT.search(before))


def is_guidance(sentence: str) -> bool:
    """Tell whether it speaks of cases, and not of values."""
    return bool(_GUIDANCE.match(sentence))


def has_detail_nearby(use: Use) -> bool:
    before = re.split(r"[,:()]", use.before)[-1].split()[-4:]
    after = _TYPE_NOTE.sub("", use.after).split()[:5]
    return has_detail(" ".join([*before, "_", *after]))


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
    if re.match(r" ?[(:=–—]|,? (?:which|that|as|is|are|must|can)\b", use.after):
        return False
    key = re.match(r" by (?:its|their) (\w+)", use.after)
    if key and key[1].lower() not in known_words:
        return False  # It says what stands for the thing: "notes by their IDs".
    if is_guidance(use.before):
        return True
    # Only the summary has to name it. A text that comes back to it has something to say.
    if not use.before:
        return use.is_in_summary  # A verb: "Search the web", beside a parameter `search`.
    is_expected = (use.is_in_summary or use.is_topic) and not is_subject(use)
    return is_expected and _is_bare_object(use, known_words)


def is_handed(use: Use) -> bool:
    return bool(re.fullmatch(rf"(?i)(?:it )?(?:{_HANDING}) (?:{_DETERMINER} )?", use.before))


def is_subject(use: Use) -> bool:
    return bool(re.fullmatch(rf"(?i)(?:{_DETERMINER}(?: \w+)? )?", use.before))


def _is_listed(use: Use) -> bool:
    """As in "Args: city, days.", "forecast(city, days)" or "Provide the city."."""
    is_item = re.search(r"(?:\A|:\** |\w\(|\), )\Z", use.before) or is_handed(use)
    return bool(is_item and re.match(f"{_END}| ->", use.after))


def _is_bare_object(use: Use, known_words: Set[str]) -> bool:
    """As in "Get a variable by key"."""
    words = re.findall(r"[\w'#+./-]+|\S", use.before)
    starts = (i for i, word in enumerate(words) if word in FUNCTION_WORDS or word in ",:(")
    lead, *modifiers = words[max(starts, default=0) :]
    may_be_verb = lead in (",", ":", *_CONJUNCTIONS.split())
    telling = [word for word in modifiers[may_be_verb:] if not _adds_nothing(word, known_words)]
    onward = _MOVES_ON.match(use.after)
    if not onward or not all(word.isalpha() and word[1:].islower() for word in telling):
        return False  # A form or a standard: "an IANA timezone".
    return not telling or bool(onward["compound"])


def _adds_nothing(modifier: str, known_words: Set[str]) -> bool:
    parts = words_of(modifier.removesuffix("'s"))
    is_known = all(part.startswith(tuple(known_words)) for part in parts)
    return is_known or modifier in _EMPTY_MODIFIERS
