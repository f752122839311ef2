"""TD505."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.schema import COMBINATORS
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.rules.registry import Context, Noqa, rule


@rule("TD505", "root-not-object", Noqa.TOOL)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    """The input schema is not a plain object.

    A call's arguments are named, so vendors want ``"type": "object"`` at the
    root. Users report that Anthropic also refuses ``oneOf``, ``anyOf`` and
    ``allOf`` there; we have not confirmed that.

    Bad::

        TOOL = {
            "name": "tag_order",
            "description": "Tag an order.",
            "input_schema": {"oneOf": [{"type": "object"}, {"type": "string"}]},
        }

    Good::

        TOOL = {
            "name": "tag_order",
            "description": "Tag an order. Use it to sort the queue. "
            "Do not use it for refunds.",
            "input_schema": {"type": "object", "properties": {}},
        }
    """
    root = tool.schema
    if keyword := next((key for key in COMBINATORS if key in root.table.entries), None):
        message = f"{tool.label} has {keyword} at the root of its schema"
        yield Problem(tool.at, f"{message}; move it into a property")
    elif root.types and root.types != ["object"]:
        message = f"{tool.label} has the type {root.types[0]!r} at the root of its schema"
        yield Problem(tool.at, f"{message}; wrap it in an object")
