"""What stands around a match. Each look is bounded, so that many matches stay cheap."""

from __future__ import annotations

import re

_REACH = 200


def line_before(text: str, offset: int) -> str:
    return text[max(offset - _REACH, 0) : offset].rpartition("\n")[2]


def line_after(text: str, offset: int) -> str:
    return text[offset : offset + _REACH].partition("\n")[0]


def sentence_before(text: str, offset: int) -> str:
    nearby = text[max(offset - _REACH, 0) : offset]
    return re.split(r"(?<!e\.g)(?<!i\.e)[.!?]\s|\n\s*\n", nearby)[-1]


def sentence_after(text: str, offset: int) -> str:
    return re.split(r"[.!?]\s|\n\s*\n", text[offset : offset + _REACH])[0]


def is_quoted(text: str, offset: int) -> bool:
    """Tell whether a place is inside quotation marks or backticks that open on its line."""
    before = re.sub(r"(?<=\w)'(?=\w)|(?<=s)'(?= )(?!.*')", "", line_before(text, offset))
    before = re.sub("`+", "`", before)
    has_closing = (mark for mark in "'\"`" if mark in line_after(text, offset))
    return any(before.count(mark) % 2 for mark in has_closing) or before.count("“") > before.count(
        "”"
    )


def is_example(text: str, offset: int) -> bool:
    """Tell whether a place is offered as an example: by its sentence, heading or code fence."""
    cue = r"(?i)\be\.?g\b|example|such as|\blike\b|for instance|format|\bsample|>>>"
    if re.search(cue, sentence_before(text, offset)):
        return True
    above = text[max(offset - 15 * _REACH, 0) : offset]
    headings = re.findall(
        r"(?m)^[ \t#*]{0,40}([A-Z][\w ()]{2,40})\**(?::\**|\n[ \t]*---+)[ \t]*$", above
    )
    heading = headings[-1] if headings else ""
    return above.count("```") % 2 == 1 or bool(re.search("(?i)example|sample|usage", heading))
