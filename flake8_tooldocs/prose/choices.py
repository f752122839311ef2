"""Values that a parameter's text offers."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set
from typing import NamedTuple

from flake8_tooldocs.prose.context import line_before, sentence_after, sentence_before

_QUOTED = (
    r"(?<!\w)(?:'[\w ./+:-]{1,40}'|\"[\w ./+:-]{1,40}\"|`{1,2}['\"]?[\w./+:-]{1,40}['\"]?`{1,2})"
)
_BARE = r"[\w.+-]{0,39}[\w+]"
_GLOSS = r"(?: \([^()\n]{1,80}\))?"
_JOIN = r"(?:,?\s{1,40}or\s{1,40}|,\s{0,40}(?:and )?| ?\| ?)"
_CUE = r"(?i:one of|either|(?:options|values|choices)(?: are)?|(?:can|must) be|allowed|supported)"
_START = rf"(?:{_CUE}:?\s{{1,40}}|^|(?<=: )|(?<=\())"
_END = r"(?=[.;]?(?:$|\n)|[.;]\s|\))"
_WITHDRAWN = r"(?i)\b(?:not|never|no longer|except|deprecated|removed|instead|alias(?:es)?)\b|n't"
_DESCRIBING = (
    r"(?i)\b(?:returns|(?:may|will|can) (?:return|include|contain)|includes|contains|covers|shows"
    r"|gives|yields|produces|means|matches|(?:maps|expands|corresponds) to|stands for)\b[^;\n]*$"
)
# Remarks that stand in a list of values without being one.
_REMARKS = frozenset(
    "optional required recommended case-insensitive case-sensitive lowercase uppercase "
    "respectively only both either other others otherwise".split()
)


class Offer(NamedTuple):
    value: str
    start: int


def find_offers(text: str) -> Iterator[list[Offer]]:
    """Yield each list of two or more values: quoted ones, or bare ones after a cue."""
    if not ("," in text or " or" in text or "|" in text):
        return
    quoted = rf"(?P<list>{_QUOTED}{_GLOSS}(?:{_JOIN}{_QUOTED}{_GLOSS})+)"
    bare = rf"{_START}(?P<list>{_BARE}(?:{_JOIN}{_BARE}){{1,50}}){_END}"
    for pattern, item in (
        (quoted, f"({_QUOTED}){_GLOSS}"),
        (bare, rf"\b(?!(?:or|and|etc)\b)({_BARE})"),
    ):
        for match in re.finditer(pattern, text):
            around = sentence_before(text, match.start("list")) + sentence_after(text, match.end())
            if not (re.search(_WITHDRAWN, around) or _describes_something(match)):
                items = re.compile(item).finditer(text, *match.span("list"))
                offers = [_offer(each) for each in items if each[1].lower() not in _REMARKS]
                if len(offers) > 1:
                    yield offers


def find_advised(text: str) -> Iterator[Offer]:
    """Yield the word in "Use 'all' for every shelf". One with an underscore may be a tool's."""
    advice = (
        r"(?:^|[.;,(] ?|\bor )(?i:use|pass|set (?:it )?to) (['\"][a-z*]{1,40}['\"]) (?:for|to) "
    )
    return map(_offer, re.finditer(advice, text))


def explains_a_value(text: str, offers: list[Offer], values: Set[str]) -> bool:
    """Tell whether a list says what one of `values` stands for, as in "all (maps, films)"."""
    before = line_before(text, offers[0].start)
    label = re.search(r"([\w.+-]{1,40})['\"`]*(?::| =| [-–—]| \() ?['\"`]*$", before)
    return bool(label and label[1].lower() in values)


def _describes_something(match: re.Match[str]) -> bool:
    """Tell a list of what comes back, or of what a value covers, from one of values to pass."""
    before = sentence_before(match.string, match.start("list"))
    has_cue = re.search(rf"{_CUE}:?\s*$", before)
    return not has_cue and bool(re.search(_DESCRIBING, before))


def _offer(item: re.Match[str]) -> Offer:
    value = item[1].strip("'\"`")
    return Offer(value, item.start() + item[1].index(value))
