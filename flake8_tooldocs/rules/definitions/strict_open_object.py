"""TD511."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.model.vendors import Shape
from flake8_tooldocs.rules.registry import Context, Noqa, rule


@rule("TD511", "strict-open-object", Noqa.REPORTED)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    """A strict tool has an object that allows other properties.

    In strict mode, Anthropic, Bedrock and OpenAI want
    ``"additionalProperties": false`` on every object. The first two say so in
    their manuals; OpenAI's was read in copies, and its SDK closes every object.

    Bad::

        TOOL = {
            "name": "tag_order",
            "description": "Tag an order.",
            "strict": True,
            "input_schema": {"type": "object", "properties": {}},
        }

    Good::

        TOOL = {
            "name": "tag_order",
            "description": "Tag an order. Use it to sort the queue. "
            "Do not use it for refunds.",
            "strict": True,
            "input_schema": {
                "type": "object",
                "properties": {},
                "additionalProperties": False,
            },
        }
    """
    if not (tool.strict and tool.vendor.strict_refusal(Shape.OPEN_OBJECT)):
        return
    for schema in tool.schemas:
        extra = schema.table.get("additionalProperties")
        if "object" in schema.types and extra is not False and not isinstance(extra, Unknown):
            remedy = 'set "additionalProperties" to false'
            if schema.table.model:
                remedy = f"give {schema.table.model} ConfigDict(extra='forbid')"
            elif extra is not None and "properties" not in schema.table.entries:
                remedy = "replace the open dict with named fields"
            yield Problem(schema.at, f"{schema.label} is open, which strict mode refuses; {remedy}")
