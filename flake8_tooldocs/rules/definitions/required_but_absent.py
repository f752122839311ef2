"""TD503."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.data import Items, Table
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.schema import COMBINATORS, REFERENCES, Schema
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.prose.spelling import close_matches
from flake8_tooldocs.rules.registry import Context, Noqa, rule


@rule("TD503", "required-but-absent", Noqa.WORDS)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    """``required`` names a property that the schema does not have.

    The model must then supply something that it was never told about. It is
    usually what a rename left behind, so it is reported for every vendor.
    Users report that Gemini refuses the request, and VS Code's source drops the
    name with a warning. We know of no refusal by the others.

    Bad::

        TOOL = {
            "name": "tag_order",
            "description": "Tag an order.",
            "inputSchema": {
                "type": "object",
                "properties": {"tag": {"type": "string"}},
                "required": ["label"],
            },
        }

    Good::

        TOOL = {
            "name": "tag_order",
            "description": "Tag an order. Use it to sort the queue. "
            "Do not use it for refunds.",
            "inputSchema": {
                "type": "object",
                "properties": {"tag": {"type": "string", "description": "One word."}},
                "required": ["tag"],
            },
        }
    """
    branches = {each.table for schema in tool.schemas for each in schema.nested(*COMBINATORS)}
    for schema in tool.schemas:
        required, properties = schema.table.get("required"), schema.table.get("properties")
        # A branch may require what its parent or a sibling defines.
        if (
            not isinstance(required, Items)
            or schema.table in branches
            or _has_other_sources(schema)
        ):
            continue
        if properties is None:
            properties = Table(schema.at, {})
        if isinstance(properties, Table) and properties.rest is None:
            free = list(properties.entries)[:50]
            for name in (name for name in required.values if isinstance(name, Text)):
                if whole(name) and name.value not in properties.entries:
                    meant = close_matches(name.value, free)
                    remedy = f"did you mean {meant[0]!r}?" if meant else "add it or remove the name"
                    yield Problem(
                        name.at, f"{name.value!r} is required but is not a property; {remedy}"
                    )


def _has_other_sources(schema: Schema) -> bool:
    keywords = (*REFERENCES, "patternProperties", *COMBINATORS)
    is_map = isinstance(schema.table.get("additionalProperties"), (Table, Unknown))
    return is_map or not all(map(schema.table.lacks, keywords))
