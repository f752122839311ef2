"""Defaults that a parameter's text states."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence

from flake8_tooldocs.prose.context import sentence_after

_VALUE = (
    r"(?:(?P<quote>['\"`]{1,3})(?P<quoted>[^'\"`\n]{1,80})['\"`]{1,3}|(?P<bare>-?\w[\w.,-]{0,40}))"
)
_STATEMENT = (
    r"(?i)(?<!own )(?<!'s )(?<!api )(?<!by )(?<![\"'`] )(?<!overrides the )"
    r"\bdefaults?(?: value)?(?:(?: is| to| of| ?[:=])\s{0,40}|(?<=\(default) "
    r"|(?<=, default) | (?=[\d'\"`]))" + _VALUE
)
_MARKED = _VALUE + r" (?:\((?:the )?default\)|by default)"
# The numbers in a bound are no second thoughts on the default.
_BOUND = re.compile(
    r"(?i)\b(?:max\w*|minimum|min(?=:? \d)|range|limit|up to|at (?:most|least)|capped|between)\b"
    r"[^,;)]{0,30}"
)
_UNITS = (
    {"ms": 0.001, "millisecond": 0.001, "s": 1, "sec": 1, "second": 1, "m": 60, "min": 60}
    | {"minute": 60, "h": 3600, "hr": 3600, "hour": 3600, "d": 86400, "day": 86400}
    | {"week": 604800, "month": 2592000, "year": 31536000},
    {"byte": 1, "kb": 1024, "kib": 1024, "mb": 1024**2, "mib": 1024**2, "gb": 1024**3},
    {"": 1, "k": 1e3, "kb": 1e3, "thousand": 1e3, "m": 1e6, "mb": 1e6, "million": 1e6, "gb": 1e9},
    {"mm": 0.001, "cm": 0.01, "m": 1, "meter": 1, "metre": 1, "km": 1000, "mile": 1609},
    {"%": 0.01, "percent": 0.01, "cent": 0.01, "dollar": 1, "euro": 1, "usd": 1},
    {"g": 1, "gram": 1, "kg": 1000, "ml": 1, "l": 1000, "litre": 1000, "liter": 1000},
)


def find_wrong_default(
    text: str, actual: object, choices: Sequence[object]
) -> tuple[int, int] | None:
    """Return where the text states a default other than `actual`, unless it also states that."""
    if "efault" not in text:
        return None
    matches = [*re.finditer(_STATEMENT, text), *re.finditer(_MARKED, text)]
    verdicts = [_agrees(match, actual, choices) for match in matches]
    if False not in verdicts or True in verdicts:
        return None
    match = matches[verdicts.index(False)]
    group = "bare" if match["bare"] else "quoted"
    return match.start(group), match.start(group) + len(match[group].rstrip(".,"))


def _agrees(match: re.Match[str], actual: object, choices: Sequence[object]) -> bool | None:
    """Return None where the words are not a value of the default's kind."""
    stated = match["bare"].rstrip(".,") if match["bare"] else match["quoted"]
    is_marked = match[0].endswith(("default)", "by default"))
    rest = "" if is_marked else sentence_after(match.string, match.end() - 1)[1:]
    if re.match(r"\W*(?:for|if|when|unless|on|in|with|otherwise|or)\b", rest):
        return None  # It holds only in some cases.
    if isinstance(actual, bool):
        return {"true": actual, "false": not actual}.get(stated.lower())
    if isinstance(actual, (int, float)):
        return _numbers_agree(stated + rest, actual)
    if not isinstance(actual, str):
        return None
    if stated.lower() == actual.lower() or f"'{actual}'" in rest or f'"{actual}"' in rest:
        return True
    is_choice = stated.lower() in (str(choice).lower() for choice in choices)
    is_quotable = actual.isprintable() and not re.search("['\"`]", actual)
    is_value = is_choice or (match["quote"] and is_quotable and "\\" not in stated)
    return False if is_value else None


def _numbers_agree(words: str, actual: float) -> bool | None:
    number = re.match(
        r"(-?\d[\d,_]{0,20}(?:\.\d+)?(?:e-?\d{1,2})?)"
        r"(?![\d/:*^xob]| \d|-\d| ?\* ?\d) ?(%|[a-zA-Z]*)",
        words,
    )
    if not number:
        return None
    stated, unit = float(re.sub("[,_]", "", number[1])), number[2].lower()
    if stated == actual or re.search(rf"(?<![\d.]){actual:g}(?!\.?\d)", _BOUND.sub("", words)):
        return True
    for family in _UNITS:
        size = family.get(unit) or family.get(unit.removesuffix("s")) if unit else None
        if size and any(
            math.isclose(stated * size, actual * other, rel_tol=0.04) and other != size
            for other in family.values()
        ):
            return True
    return False
