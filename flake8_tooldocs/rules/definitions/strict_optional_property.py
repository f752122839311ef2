"""TD513."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.vendors import Shape
from flake8_tooldocs.rules.registry import Context, Noqa, rule


@rule("TD513", "strict-optional-property", Noqa.PARAMETER)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    """A strict OpenAI tool has a property that is not in ``required``.

    OpenAI's strict mode wants every property required, with ``null`` among the
    types of an optional one. Copies of its guide say so, users report the
    error, and its SDK does the same.

    Bad::

        TOOL = {
            "type": "function",
            "name": "tag_order",
            "description": "Tag an order.",
            "strict": True,
            "parameters": {
                "type": "object",
                "properties": {"tag": {"type": "string"}},
                "additionalProperties": False,
            },
        }

    Good::

        TOOL = {
            "type": "function",
            "name": "tag_order",
            "description": "Tag an order. Use it to sort the queue. "
            "Do not use it for refunds.",
            "strict": True,
            "parameters": {
                "type": "object",
                "properties": {
                    "tag": {"type": ["string", "null"], "description": "One word."},
                },
                "required": ["tag"],
                "additionalProperties": False,
            },
        }
    """
    if tool.strict and tool.vendor.strict_refusal(Shape.OPTIONAL_PROPERTY):
        is_misplaced = tool.definition and "required" in tool.definition.entries
        unless = ("TD508",) if is_misplaced else ()
        for parameter in tool.all_parameters:
            if parameter.required is False:
                message = f'strict mode needs {parameter.name!r} in "required"'
                remedy = "list it, and allow null if it is optional"
                yield Problem(parameter.at, f"{message}; {remedy}", unless)
