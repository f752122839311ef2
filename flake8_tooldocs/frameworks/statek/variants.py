"""`VARIANTS/` markup: which text an agent gets, and where the markup goes wrong."""

from __future__ import annotations

import re
from collections.abc import Iterable

from flake8_tooldocs.model.listing import Markup, MarkupFlaw
from flake8_tooldocs.model.text import Text

_PREFIX = "VARIANTS/"
_SEPARATOR = r"/([A-Za-z0-9]{0,8}):"


def chosen(text: Text) -> Text:
    """Return the TOOL variant, else the unnamed one, else nothing."""
    variants = _variants(text)
    if not variants:
        return text
    start, end = variants.get("tool") or variants.get("") or (0, 0)
    return text.cut(start, end)


def markup_flaws(texts: Iterable[Text | None]) -> list[MarkupFlaw]:
    flaws = (_first_flaw(text) for text in texts if text)
    return [flaw for flaw in flaws if flaw]


def _variants(text: Text) -> dict[str, tuple[int, int]]:
    if not text.value.lstrip().startswith(_PREFIX):
        return {}
    marks = list(re.finditer(_SEPARATOR, text.value))
    ends = [*(mark.start() for mark in marks[1:]), len(text.value)]
    return {mark[1].lower(): (mark.end(), end) for mark, end in zip(marks, ends)}


def _first_flaw(text: Text) -> MarkupFlaw | None:
    variants, shown = _variants(text), chosen(text)
    if variants and shown.is_blank:
        return MarkupFlaw(Markup.SELECTS_NOTHING, text.at)
    leftovers = r"\bVARIANTS[/:]|/TOOL:" + (r"|/[A-Z0-9]{9,40}:" if variants else "")
    if literal := re.search(leftovers, shown.value):
        kind = Markup.LONG_NAME if len(literal[0]) > len(_PREFIX) + 1 else Markup.SENT_LITERALLY
        return MarkupFlaw(kind, shown.position(literal.start()), literal[0])
    _, end = variants.get("tool") or variants.get("") or (0, len(text.value))
    # A deliberate separator is in capitals, or follows the end of a sentence.
    cut = re.compile(r"(?<=[\w/])/(?!tool:|dev:)(?=\w*[a-z])\w{1,8}:").match(text.value, end)
    return MarkupFlaw(Markup.CUTS_TEXT, text.position(end), cut[0]) if cut else None
