"""Whether a text touches on a topic. The opt-in rules ask these questions."""

from __future__ import annotations

import re
from collections.abc import Iterable

_PHRASES = {
    "when to use": r"\b(?:use|call|run|invoke)\w{0,3} (?:this|it|me|when|for|to|if|after|before"
    r"|only|whenever)\b"
    r"|\buseful\b|\b(?:best|ideal|good|handy|helpful|suitable|intended|meant|designed) (?:for"
    r"|when|to)\b"
    r"|\bwhen(?:ever)? (?:the|a|an|you|someone|to use|asked)\b|\bif (?:the user|you need)\b"
    r"|\buse cases?\b",
    "result": r"\b(?:returns?|returned|returning|yields?|outputs?|results?|gives?|responds?"
    r"|response"
    r"|replies|produces?|provides?|reports?|shows?|lists?)\b",
    "limit": r"\b(?:not|no|never|cannot|only|without|except|excludes?|excluding|omits?|ignores?"
    r"|limit\w*"
    r"|at most|up to|max\w*|capped|truncat\w+|unsupported)\b|n't\b",
    "confirmation": r"\b(?:confirm\w*|approv\w+|consent\w*|permission|agree[ds]?|authori[sz]\w+"
    r"|explicit\w*|(?:ask|check with)\w* (?:the )?(?:user|customer|first|before))\b",
    "omission": r"\b(?:defaults?|defaulted|omit\w*|left out|leave|otherwise|unless|absent|unset"
    r"|empty|blank"
    r"|if (?:not|none|missing|no)|when (?:not|none)|without it|not (?:given|provided|set"
    r"|specified))\b",
    "format": r"\b(?:e\.?g|examples?|such as|like|for instance|format\w*|iso|rfc|uuid|guid"
    r"|digits?|letters?"
    r"|yyyy|epoch|unix|starts? with|prefix\w*|returned by|from \w+_\w+)\b|['\"`]\S+['\"`]|\d",
    "no input": r"\b(?:no|without(?: any)?|(?:not|n't) (?:take|need|require|accept)(?: any)?) "
    r"(?:inputs?|arguments?|parameters?|args|params)\b|\b(?:takes|needs|requires) nothing\b"
    r"|args: none",
}
_IMPLEMENTATION = (
    r"\b(?:(?:inner|left|right|outer) join|joins? (?:the )?`?\w+`? (?:and|with|to|on) "
    r"(?:the )?`?\w+`? tables?"
    r"|(?:the )?`?[a-z]+_\w+`? table|(?:quer(?:y|ies)|reads?|from|in|into) the `?\w+`? table(?! of)"
    r"|(?:quer(?:y|ies)|reads?|writes?|from|in|into|to) (?:the )?table `?[a-z]+_\w+"
    r"|(?:an?|sql|with|via|using) (?-i:JOINs?)(?! (?:button|command|message))"
    r"|(?:redis|memcached|lru|in-memory|internal) cache|cached in (?:redis|memcached|memory)"
    r"|under the hood|internally|implemented (?:with|using|by|as|via)|(?:thin )?wrapper "
    r"(?:around|over)"
    r"|(?-i:[A-Z][a-z]+(?:[A-Z][a-z]+){0,4}(?:Service|Manager|Repository|Handler|Helper|Dao"
    r"|Impl)))\b"
)
_CHANGING_VERBS = frozenset(
    "delete remove drop destroy purge erase wipe cancel send email post publish pay charge refund "
    "transfer purchase buy sell book create update modify edit write overwrite deploy terminate "
    "kill revoke submit merge move rename reset".split()
)


def mentions(text: str, topic: str) -> bool:
    return bool(re.search(_PHRASES[topic], " ".join(text.split()), re.IGNORECASE))


def find_implementation_detail(text: str) -> re.Match[str] | None:
    return re.search(_IMPLEMENTATION, text, re.IGNORECASE)


def changing_verb(words: Iterable[str]) -> str | None:
    """Return the first of these verbs that changes, sends or spends."""
    stems = (word.lower().removesuffix("s") for word in words)
    return next((stem for stem in stems if stem in _CHANGING_VERBS), None)
