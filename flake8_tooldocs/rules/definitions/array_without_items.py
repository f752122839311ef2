"""TD504."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.schema import COMBINATORS, REFERENCES
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.rules.registry import Context, Noqa, rule


@rule("TD504", "array-without-items", Noqa.PARAMETER)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    """An array does not say what it holds.

    The model has to guess the elements, so this is reported for every vendor.
    VS Code's source raises on it, whatever the model. Users report that Gemini
    refuses the request, at any depth, and that Anthropic accepts it. OpenAI was
    reported to refuse it, though one recent report says otherwise.

    Bad::

        TOOL = {
            "name": "tag_order",
            "description": "Tag an order.",
            "inputSchema": {
                "type": "object",
                "properties": {"tags": {"type": "array"}},
            },
        }

    Good::

        TOOL = {
            "name": "tag_order",
            "description": "Tag an order. Use it to sort the queue. "
            "Do not use it for refunds.",
            "inputSchema": {
                "type": "object",
                "properties": {
                    "tags": {
                        "type": "array",
                        "items": {"type": "string"},
                        "description": "One word each.",
                    },
                },
            },
        }
    """
    keywords = ("items", "prefixItems", *REFERENCES, *COMBINATORS)
    if tool.listing or not tool.vendor.gets_schema:  # STATEK sends no items for any type.
        return
    for schema in tool.schemas:
        if schema.path and "array" in schema.types and all(map(schema.table.lacks, keywords)):
            if schema.table.origin and schema.table.origin.is_flattened:
                continue  # The SDK dropped the items of a union's member, whatever was written.
            remedy = "write a type such as list[str]" if schema.table.origin else 'add "items"'
            yield Problem(schema.at, f"{schema.label} is an array of nothing stated; {remedy}")
