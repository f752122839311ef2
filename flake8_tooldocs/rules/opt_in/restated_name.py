"""TD905."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.spelling import words_of
from flake8_tooldocs.prose.stems import stem
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import english_parameter_texts

_FILLER = frozenset("a an the of for to this that s value parameter argument input string".split())
_SHORT_FORMS = {"identifier": "id", "number": "num"}


@rule("TD905", "restated-name", Noqa.PARAMETER)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A parameter's description only restates its name.

    It silences TD201 and tells the model nothing new.

    Bad::

        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool
        def find_order(order_id: str) -> str:
            """Find one order by its number.

            Args:
                order_id: The ID of the order.
            """

    Good::

        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool
        def find_order(order_id: str) -> str:
            """Find one order by its number.

            Use it when the customer asks about a delivery.
            Do not use it for refunds.

            Args:
                order_id: Number on the receipt, such as A-1042.
            """
    '''
    for parameter, text in english_parameter_texts(tool):
        if len(text.value) < 100 and _stems(text.value) <= _stems(parameter.name):
            message = f"the text for {parameter.name!r} only restates its name"
            yield Problem(parameter.at, f"{message}; give its source, format or an example")


def _stems(text: str) -> set[str]:
    return {stem(_SHORT_FORMS.get(word, word)) for word in words_of(text) if word not in _FILLER}
