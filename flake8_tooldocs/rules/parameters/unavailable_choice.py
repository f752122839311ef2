"""TD205."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Parameter, Tool
from flake8_tooldocs.prose.bounds import Stated, find_stated, may_be_of_something_else
from flake8_tooldocs.prose.choices import explains_a_value, find_advised, find_offers
from flake8_tooldocs.prose.spelling import words_of
from flake8_tooldocs.rules.conformance import broken_bound
from flake8_tooldocs.rules.registry import CALLABLES, Context, Noqa, rule
from flake8_tooldocs.rules.texts import about_words, parameter_texts

_NO_VALUE = ("none", "null", "omit", "omitted", "empty", "blank", "unset", "nothing", "default")
_NO_UNIT = ("", "and", "or", "default", "inclusive")
_OPENING = 200
_PLAIN = {"type", "description", "default", "title"}


@rule("TD205", "unavailable-choice", Noqa.WORDS, roles=CALLABLES)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''The text offers a value that the schema does not allow.

    A call with that value fails validation. A word is offered by "use 'all' for",
    or by a list of values that the ``Literal`` or ``enum`` otherwise agrees with,
    unless that describes the result or says what a value stands for.

    A number is offered by a bound, as "up to 100" is beside ``le=50``, or by a
    meaning, as "0 for all" is beside ``ge=1``. A bound in another unit, or on
    the result, is left alone.

    Bad::

        from typing import Literal
        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool
        def ship(speed: Literal["post", "courier"]) -> str:
            """Ship the basket.

            Args:
                speed: One of 'post', 'courier' or 'drone'.
            """

    Good::

        from typing import Literal
        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool
        def ship(speed: Literal["post", "courier"]) -> str:
            """Ship the basket. It leaves today. Do not use it for returns.

            Args:
                speed: Either 'post' or 'courier'.
            """
    '''
    names = {parameter.name for parameter in tool.all_parameters}
    for parameter, text in parameter_texts(tool):
        # What is found for a field by its name alone may be about another of that name.
        if parameter.path == parameter.name or text is parameter.description:
            yield from islice(_refused_numbers(parameter, text), 1)
        if not (choices := parameter.schema.choices()):
            continue
        allowed = {str(choice).lower() for choice in choices}
        known = {*allowed, *names, *_NO_VALUE}
        advised = (each for each in find_advised(text.value) if each.value.lower() not in known)
        refused = [each for each in advised if each.value not in context.catalog.names_near(tool)]
        for offers in find_offers(text.value):
            wrong = [each for each in offers if each.value.lower() not in known]
            if (
                len(wrong) * 2 <= len(offers)
                and any(each.value.lower() in allowed for each in offers)
                and not explains_a_value(text.value, offers, allowed)
            ):
                refused += wrong[:1]
        for value, start in dict.fromkeys(refused):
            message = f"{parameter.name!r} does not allow {value!r}; remove it or allow it"
            yield about_words(text, start, start + len(value), message)


def _refused_numbers(parameter: Parameter, text: Text) -> Iterator[Problem]:
    forms = [form for form in parameter.schema.forms() if form.types not in ([], ["null"])]
    if len(forms) != 1 or len(kinds := {*forms[0].types} - {"null"}) != 1:
        return
    form, kind = forms[0], kinds.pop()
    for stated in find_stated(text.value) if form.table.entries.keys() - _PLAIN else ():
        # "Between 0 and 1" does not say whether its ends count.
        nearby = (stated.number + step * stated.is_bound for step in (-1e-6, 1e-6))
        flaws = [broken_bound(number, kind, form) for number in nearby]
        if all(flaws) and _measures(stated, parameter, kind, text.value):
            written = text.value[stated.start : stated.end]
            message = f"the text of {parameter.name!r} allows {written}, which is {flaws[0]}"
            yield about_words(text, stated.start, stated.end, f"{message}; change one of them")


def _measures(stated: Stated, parameter: Parameter, kind: str, text: str) -> bool:
    """Tell whether a number is in the unit that the schema's bounds are in."""
    if may_be_of_something_else(text, stated):
        return False
    if kind == "string":
        return stated.unit.startswith("char")
    opening = text[: min(stated.start, _OPENING)]
    if kind == "array":  # Past its first words, the text goes on to what an item holds.
        opening = re.split(r"[.,:;(]|\b(?:with|each|of (?:at|up))\b", opening)[0]
    subject = words_of(f"{parameter.name} {opening}")
    is_named = stated.unit.removesuffix("s") in (word.removesuffix("s") for word in subject)
    is_counted = stated.unit in ("items", "entries") or is_named
    return is_counted if kind == "array" else is_counted or stated.unit in _NO_UNIT
