"""`VARIANTS/` markup: which text an agent gets, and where the markup goes wrong."""

from __future__ import annotations

import re
from collections.abc import Iterable

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import Text

_PREFIX = "VARIANTS/"
_SEPARATOR = r"/([A-Za-z0-9]{0,8}):"
_SHAPE = "write 'VARIANTS/:text/TOOL:text' at the start of a paragraph or entry, after any type"


def chosen(text: Text) -> Text:
    """Return the TOOL variant, else the unnamed one, else nothing."""
    variants = _variants(text)
    if not variants:
        return text
    start, end = variants.get("tool") or variants.get("") or (0, 0)
    return text.cut(start, end)


def markup_problems(texts: Iterable[Text | None]) -> list[Problem]:
    problems = (_first_problem(text) for text in texts if text)
    return [problem for problem in problems if problem]


def _variants(text: Text) -> dict[str, tuple[int, int]]:
    if not text.value.lstrip().startswith(_PREFIX):
        return {}
    marks = list(re.finditer(_SEPARATOR, text.value))
    ends = [*(mark.start() for mark in marks[1:]), len(text.value)]
    return {mark[1].lower(): (mark.end(), end) for mark, end in zip(marks, ends)}


def _first_problem(text: Text) -> Problem | None:
    variants, shown = _variants(text), chosen(text)
    if variants and shown.is_blank:
        return Problem(text.at, "these variants select no text; add a '/TOOL:' or '/:' variant")
    leftovers = r"\bVARIANTS[/:]|/TOOL:" + (r"|/[A-Z0-9]{9,40}:" if variants else "")
    if literal := re.search(leftovers, shown.value):
        is_long = len(literal[0]) > len(_PREFIX) + 1
        remedy = "name a variant with at most 8 letters or digits" if is_long else _SHAPE
        return Problem(
            shown.position(literal.start()), f"{literal[0]!r} is sent literally; {remedy}"
        )
    _, end = variants.get("tool") or variants.get("") or (0, len(text.value))
    # A deliberate separator is in capitals, or follows the end of a sentence.
    cut = re.compile(r"(?<=[\w/])/(?!tool:|dev:)(?=\w*[a-z])\w{1,8}:").match(text.value, end)
    if cut:
        message = f"{cut[0]!r} starts a new variant and cuts the text; reword it"
        return Problem(text.position(end), message)
    return None
