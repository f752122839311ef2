"""Where a text plainly tells the model to call a tool. `pointers.py` takes any likely mention."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set
from typing import NamedTuple

from flake8_tooldocs.prose.effects import is_verb
from flake8_tooldocs.prose.spelling import words_of

_QUOTES = r"[`'\"*]{0,3}"
_NAME = r"[A-Za-z][A-Za-z0-9]{0,40}(?:[_-]{1,2}[A-Za-z0-9]{1,40}){0,8}"
_ORDER = (
    r"\b(?:(?P<verb>(?i:call|calling|invoke|invoking|use|using|run|try|via|with))\s{1,40}"
    r"(?:(?:the|your)\s{1,40})?(?:(?P<before>tool|function)\s{1,40})?"
    # Any sentence about "the x_y tool" says that there is one.
    r"|(?i:the|your)\s{1,40}(?=\S{1,200}\s{1,40}tool\b))"
    rf"(?P<quote>{_QUOTES})(?P<name>{_NAME})(?![\w{{/]|[.:=-]\S)(?:\([^()\n]{{0,200}}\))?{_QUOTES}"
    r"(?=(?:\s{1,40}(?P<after>[A-Za-z]+))?)"
)
_ENTRY = rf"(?m)^(?P<mark>[ \t]{{0,20}}(?:[-*•]|\d\d?[.)])) {{1,4}}{_QUOTES}(?P<name>{_NAME})"
_ENTRY += rf"{_QUOTES}(?:\(|:| [-–—:] )"
_NOT_AN_ORDER = (
    r"(?i)\b(?:not|never|no|without|avoid|instead of|rather than|who|which|that will)\b|n['’]t\b"
    r"|\b(?:ask|tell|instruct)\b.*\b(?:to|should|must)\b"
    r"|\b(?:an?|the|each|every|this|one|tool|function|api|we|they|i|users?)\s+$"
    r"|(?<!\byou )\b(?:will|would|can|may|might)\s+(?:\w+\s+)?$"
)
# The tool is granted to be missing or another's, or the name is some other piece of code.
_HEDGE = (
    r"(?i)\b(?:(?:if|when|where)\b[^,]{0,60}\b(?:available|enabled|present|exists?|have|provided)"
    r"|e\.g|example|demonstrates?|such as"
    r"|servers?|agents?|librar(?:y|ies)|modules?|packages?|sql|python|api)\b"
)
# What may follow a tool's name. A noun there says that the name is something else's.
_GOES_ON = frozenset(
    "after again and before every exactly first for function if immediately instead next now on "
    "once only or so then to tool unless until when whenever with".split()
)
# A name that ends in one of these may be a value's, as `start_date` and `search_results` are.
_OF_A_VALUE = frozenset(
    "at by code count cursor date day id key limit link mode name number output params path query "
    "response result size status term text time timestamp token type uri url value".split()
)
_SENTENCE_END = r"[.!?](?:\s|$)|\n\s*(?:\n|[-*•#]|\d+[.)]|(?=[A-Z]))"
_REACH = 200


class Order(NamedTuple):
    name: str
    start: int
    says_tool: bool  # It cannot be a function for the model to use in code that it writes.
    says_call: bool = True  # It cannot be a value.


def find_orders(text: str) -> Iterator[Order]:
    for match in re.finditer(_ORDER, _without_code(text)):
        if _names_a_tool(match) and _is_plain_order(text, match):
            yield Order(match["name"], match.start("name"), _says_tool(match), _says_call(match))


def find_listed(text: str, tools: Set[str]) -> Iterator[Order]:
    """Yield the entries of a list in which most entries are these tools."""
    for paragraph in re.finditer(r"(?:.*\S.*\n?)+", _without_code(text)):
        by_mark: dict[str, list[Order]] = {}
        for match in re.finditer(_ENTRY, paragraph[0]):
            entry = Order(match["name"], paragraph.start() + match.start("name"), True)
            by_mark.setdefault(re.sub(r"\d+", "1", match["mark"]), []).append(entry)
        for entries in by_mark.values():
            if 2 * sum(entry.name in tools for entry in entries) >= len(entries):
                yield from (
                    each for each in entries if _is_identifier(each.name) and _acts(each.name)
                )


def _says_tool(match: re.Match[str]) -> bool:
    return "tool" in (match["before"], (match["after"] or "").lower())


def _says_call(match: re.Match[str]) -> bool:
    is_called = (match["verb"] or "").lower().startswith(("call", "invok")) or "(" in match[0]
    return is_called or _says_tool(match) or "function" in (match["before"], match["after"])


def _names_a_tool(match: re.Match[str]) -> bool:
    name, verb, after = match["name"], (match["verb"] or "").lower(), match["after"]
    if _says_tool(match):
        return _is_identifier(name) or "`" in match["quote"]
    is_other_thing = after and after.islower() and after not in _GOES_ON
    if not _is_identifier(name) or verb in ("", "via", "with") or is_other_thing:
        return False
    return verb.startswith(("call", "invok")) or _acts(name) and not _may_be_value(match)


def _may_be_value(match: re.Match[str]) -> bool:
    words = words_of(match["name"])
    is_of_a_value = not _OF_A_VALUE.isdisjoint((words[-1], words[-1].removesuffix("s")))
    return is_of_a_value and words[0] not in ("get", "set", "find") and not _says_call(match)


def _is_plain_order(text: str, match: re.Match[str]) -> bool:
    before = re.split(_SENTENCE_END, text[max(match.start() - _REACH, 0) : match.start()])[-1]
    after = re.split(_SENTENCE_END, text[match.end() : match.end() + _REACH])[0]
    clause = re.split(r"[,;:(]| - |[–—]", before)[-1]
    return not re.search(_NOT_AN_ORDER, clause) and not re.search(_HEDGE, f"{before} {after}")


def _is_identifier(name: str) -> bool:
    return bool(re.search(r"[a-z0-9]_+[a-z]|^[a-z]{2,}[A-Z][a-z]", name))


def _acts(name: str) -> bool:
    return is_verb(words_of(name)[0])


def _without_code(text: str) -> str:
    pieces = text.split("```")
    return "   ".join(" " * len(each) if index % 2 else each for index, each in enumerate(pieces))
