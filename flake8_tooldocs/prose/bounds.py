"""Numbers that a parameter's text says may be passed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from flake8_tooldocs.prose.context import sentence_after, sentence_before

_NUMBER = r"(?<![\w.,])(-?\d{1,15}(?:,\d{3}){0,4}(?:\.\d{1,9})?)(?![\w%]|[.,:/]\d)"
_RANGES = (
    rf"\bbetween {_NUMBER} and {_NUMBER}",
    rf"(?:\bfrom |\brange:? |\(|, ){_NUMBER} ?(?:[-–]|to|\.\.) ?{_NUMBER}",
)
_LIMIT = rf"\b(?:at (?:most|least)|up to|(?:max|min)(?:imum)?\.?(?: of| is|:| ?=)?) ?{_NUMBER}"
_SPECIAL_VALUE = rf"(?:^|[.;,(] ?|\b(?:use|pass|set to|or) ){_NUMBER} (?:for|means|=|disables)(?= )"
_OF_SOMETHING_ELSE = (
    r"(?i)\b(?:returns?|per|each|not|never|no longer|if|when|with|total|api|capped|clamped)\b|n't"
)


class Stated(NamedTuple):
    number: float
    start: int
    end: int
    unit: str  # The word after it, if any.
    is_bound: bool  # False for a value with a meaning of its own, as in "0 for all".


def find_stated(text: str) -> Iterator[Stated]:
    for pattern in (*_RANGES, _LIMIT, _SPECIAL_VALUE):
        for match in re.finditer(pattern, text, re.IGNORECASE):
            is_bound = pattern != _SPECIAL_VALUE
            unit = re.match(r" ?([A-Za-z]*)", text[match.end() : match.end() + 40] * is_bound)
            for group, digits in enumerate(match.groups(), 1):
                number = float(digits.replace(",", ""))
                yield Stated(number, *match.span(group), unit[1].lower() if unit else "", is_bound)


def may_be_of_something_else(text: str, stated: Stated) -> bool:
    """Tell whether a number may hold for the result, for one case, or for some other quantity."""
    before = sentence_before(text, stated.start)
    after = re.split("[,;)]", sentence_after(text, stated.end))[0] * stated.is_bound
    return bool(re.search(_OF_SOMETHING_ELSE, f"{re.split('[;(]', before)[-1]} {after}"))
