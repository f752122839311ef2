"""Values that a parameter's text offers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from flake8_tooldocs.prose.context import sentence_after, sentence_before

_QUOTED = (
    r"(?<!\w)(?:'[\w ./+:-]{1,40}'|\"[\w ./+:-]{1,40}\"|`{1,2}['\"]?[\w./+:-]{1,40}['\"]?`{1,2})"
)
_BARE = r"[\w.+-]{0,39}[\w+]"
_GLOSS = r"(?: \([^()\n]{1,80}\))?"
_JOIN = r"(?:,?\s{1,40}or\s{1,40}|,\s{0,40}(?:and )?| ?\| ?)"
_CUE = r"(?i:one of|either|(?:options|values|choices)(?: are)?|(?:can|must) be|allowed|supported)"
_START = rf"(?:{_CUE}:?\s{{1,40}}|^|(?<=: )|(?<=\())"
_END = r"(?=[.;]?(?:$|\n)|[.;]\s|\))"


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
            if not re.search(
                r"(?i)\b(?:not|never|no longer|except|deprecated|removed|instead)\b|n't", around
            ):
                items = re.compile(item).finditer(text, *match.span("list"))
                yield [_offer(each) for each in items]


def _offer(item: re.Match[str]) -> Offer:
    value = item[1].strip("'\"`")
    return Offer(value, item.start() + item[1].index(value))
