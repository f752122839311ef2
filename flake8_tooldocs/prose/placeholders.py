"""Places in a text that were left to be filled in."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set

from flake8_tooldocs.prose.context import is_example, line_before

_HINTS = ("...", "…", "<", "tbd", "_description_", "_summary_", "[description]", "[summary]")
_PHRASE_HINTS = ("here", "lorem ipsum", "to be ")
_TEMPLATE = r"_(?:description|summary)_|\[(?:description|summary)\]"
_BLANK = (
    rf"(?P<dots>\.\.\.|…)|<(?P<angled>[a-z][a-z ,'-]{{1,60}})>|(?P<template>{_TEMPLATE})|\bTBD"
    r"|\bto be (?:written|documented|filled in)|\blorem ipsum dolor[^.\n]{0,200}"
    r"|\b(?:(?:add|insert|write|put|enter) )?(?:(?:an?|the|your) )?(?:tool )?"
    r"(?:description|summary|docstring) (?:goes )?here"
)
# A blank stands for the rest of its sentence, or for the case in "For ..., use find_order".
_AFTER = r"(?=['\"]?(?:\.?[ \t]*(?:\n|$)|\.? +(?-i:[A-Z])|, (?:use|call) ))"
# How a sentence starts when our own advice, or a template, is pasted in.
_STEM = (
    r"(?:(?:do not|don't|never|only) )?(?:use|call)(?: it| this(?: tool)?| the tool)?(?: only)? "
    r"(?:for|when|if|to|unless)|not for|(?P<result>returns?)"
)
_ADVICE = "add a sentence such as '"
_SENTENCE_START = rf"(?:^[\s*-]*|[.!?…] +|\badd '|{_ADVICE})"
_LABEL = r"\s*(?:[-*] |:param (?:\S+ )?|:)?[`*]*([\w\[\]]+)[`*]*(?: \([^()]*\))?: +"
_SECTIONS = ("returns", "return", "yields", "description", "summary", "purpose")
# Angle brackets also hold formats and real descriptions, but those do not use these words.
_ABOUT_WRITING = (
    r"(?i)\b(?:meaning|description|describe|explain|explanation|summary|purpose|something"
    r"|placeholder|fill|goes here|tbd)\b|^(?:what|when|why)\b"
)
_ELEMENTS = frozenset(
    "html body div span table form input select button img svg video audio canvas iframe script "
    "style textarea code pre details summary".split()
)


def find_placeholders(text: str, parameters: Set[str] = frozenset()) -> Iterator[tuple[int, int]]:
    """Yield the extent of each, with the words that lead up to it in its sentence."""
    if not any(map(text.lower().__contains__, _HINTS + _PHRASE_HINTS)):
        return
    closed = _ELEMENTS | set(re.findall(r"</(\w+)>", text.lower()))
    for blank in re.finditer(f"(?i)(?:{_BLANK}){_AFTER}", text):
        angled = (blank["angled"] or "").lower()
        if angled.partition(" ")[0] in closed or "todo" in angled:  # Markup, or TD301's note.
            continue
        start = _after_stem(blank)
        if start is None and _fills_its_place(blank, parameters):
            start = blank.start()
        if start is not None and (text.endswith(_ADVICE, 0, start) or not is_example(text, start)):
            yield start, blank.end()


def is_unwritten(text: str) -> bool:
    """Tell whether a text opens with a placeholder, and so has yet to be written."""
    start, _ = next(find_placeholders(text), (None, None))
    return start is not None and not text[:start].strip()


def _after_stem(blank: re.Match[str]) -> int | None:
    """Return where "Do not use it for" starts, if such words are all that the sentence has."""
    before, after = line_before(blank.string, blank.start()), _following(blank)
    words = r"for|to|if|when" if after.startswith(",") else _STEM
    stem = re.search(rf"(?i){_SENTENCE_START}({words}) ?$", before)
    opens_list = re.match(r"[ \t]*\n\s*(?:[-*•]|\d+[.)]|\.\.\.|…|[a-z]+ [a-z])", after)
    if not stem or (blank["dots"] and opens_list):
        return None
    if stem.groupdict().get("result") and _may_be_meant(blank):
        return None
    return blank.start() - len(before) + stem.start(1)


def _fills_its_place(blank: re.Match[str], parameters: Set[str]) -> bool:
    """Tell whether a blank is a whole text, entry or sentence."""
    text, before = blank.string, line_before(blank.string, blank.start())
    if _may_be_meant(blank) or text.startswith(",", blank.end()):
        return False
    if label := re.fullmatch(_LABEL, before):
        return bool(blank["template"]) or label[1] in parameters or label[1].lower() in _SECTIONS
    if blank["dots"]:  # Alone on a line among others, it continues a series.
        above = text[max(blank.start() - 80, 0) : blank.start()].split()
        is_section = bool(above) and above[-1].lower().removesuffix(":") in _SECTIONS
        ends_text = not _following(blank).strip(". \n")
        return (ends_text and not above) or (is_section and above[-1].endswith(":"))
    return bool(re.search(r"^\s*$|[a-z][.!?] +$", before))


def _may_be_meant(blank: re.Match[str]) -> bool:
    return bool(blank["angled"]) and not re.search(_ABOUT_WRITING, blank["angled"])


def _following(blank: re.Match[str]) -> str:
    return blank.string[blank.end() : blank.end() + 80]
