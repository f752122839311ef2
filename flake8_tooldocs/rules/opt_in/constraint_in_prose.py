"""TD908."""

from __future__ import annotations

import re
from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.bounds import find_stated
from flake8_tooldocs.prose.choices import find_offers
from flake8_tooldocs.prose.context import is_example
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import english_parameter_texts

_CONSTRAINTS = (
    "enum",
    "const",
    "pattern",
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
)


@rule("TD908", "constraint-in-prose", Noqa.PARAMETER)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''Choices or bounds stand only in prose.

    In ``Literal``, ``Field`` or the schema they are enforced, and the model
    follows them more reliably. Bounds are left alone where strict mode refuses
    them.

    Bad::

        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool
        def ship(speed: str) -> str:
            """Ship the basket.

            Args:
                speed: Either 'post' or 'courier'.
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
    allows_bounds = not (tool.strict and "minimum" in tool.vendor.refused_keywords)
    for parameter, text in english_parameter_texts(tool):
        forms = list(parameter.schema.forms())
        if tool.listing or not all(form.table.lacks(key) for form in forms for key in _CONSTRAINTS):
            continue
        types = {kind for form in forms for kind in form.types}
        offers = (
            each for each in find_offers(text.value) if not is_example(text.value, each[0].start)
        )
        has_bounds = any(each.is_bound for each in find_stated(text.value))
        if "string" in types and any(offers) and not re.search(r"\betc\b", text.value):
            message = f"the choices of {parameter.name!r} are only in prose; use Literal or an enum"
            yield Problem(parameter.at, message)
        elif allows_bounds and types & {"integer", "number"} and has_bounds:
            message = f"the bounds of {parameter.name!r} are only in prose; put them in its schema"
            yield Problem(parameter.at, message)
