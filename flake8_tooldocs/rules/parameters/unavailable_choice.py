"""TD205."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.choices import explains_a_value, find_offers
from flake8_tooldocs.rules.registry import CALLABLES, Context, Noqa, rule
from flake8_tooldocs.rules.texts import about_words, parameter_texts

_NO_VALUE = ("none", "null", "omit", "omitted", "empty", "blank", "unset", "nothing", "default")


@rule("TD205", "unavailable-choice", Noqa.WORDS, roles=CALLABLES)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''The text offers a value that the type does not allow.

    A call with that value fails validation. Only a list of values that the
    ``Literal`` or ``enum`` otherwise agrees with is read as an offer, and not
    one that describes the result or says what a value stands for.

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
        choices = parameter.schema.choices()
        allowed = {str(choice).lower() for choice in choices or ()}
        for offers in find_offers(text.value) if choices else ():
            wrong = [o for o in offers if o.value.lower() not in {*allowed, *names, *_NO_VALUE}]
            if (
                wrong
                and len(wrong) * 2 <= len(offers)
                and any(o.value.lower() in allowed for o in offers)
                and not explains_a_value(text.value, offers, allowed)
            ):
                value, start = wrong[0]
                message = f"{parameter.name!r} does not allow {value!r}; remove it or allow it"
                yield about_words(text, start, start + len(value), message)
