"""TD505."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.metaschema import KINDS, TYPES
from flake8_tooldocs.model.schema import COMBINATORS, REFERENCES, Schema
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.model.vendors import Source
from flake8_tooldocs.rules.registry import LISTED, Context, Noqa, rule


@rule("TD505", "root-not-object", Noqa.TOOL, roles=LISTED)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    """The input schema is not a plain object.

    A call's arguments are named, so vendors want ``"type": "object"`` at the
    root. The types of Anthropic, Bedrock and MCP demand that it is written out,
    even with no parameters: an MCP client may fail the whole listing without it.
    OpenAI is reported to refuse an object there that has no ``properties``.

    Anthropic also refuses ``oneOf``, ``anyOf`` and ``allOf`` there, going by
    copies of its manual, and OpenAI's error texts add ``enum`` and ``not``. MCP
    allows combinators, but Claude Code flattens them and VS Code deletes them.

    Bad::

        TOOL = {
            "name": "tag_order",
            "description": "Tag an order.",
            "inputSchema": {"oneOf": [{"type": "object"}, {"type": "string"}]},
        }

    Good::

        TOOL = {
            "name": "tag_order",
            "description": "Tag an order. Use it to sort the queue. "
            "Do not use it for refunds.",
            "inputSchema": {"type": "object", "properties": {}},
        }
    """
    root, vendor = tool.schema, tool.vendor
    refused = {*COMBINATORS, *(keyword for row in vendor.root_keywords for keyword in row.what)}
    keyword = next((key for key in root.table.entries if key in refused), None)
    if keyword and tool.role is not Role.APP_ONLY:  # Only a model's vendor minds it.
        message = f"{tool.label} has {keyword} at the root of its schema"
        is_beside = "properties" in root.table.entries  # Then it relates them to each other.
        remedy = (
            "state its rule in the description instead" if is_beside else "move it into a property"
        )
        yield Problem(tool.at, f"{message}; {remedy}")
    elif root.types and root.types != ["object"]:
        kind = next((each for each in root.types if each != "object"), "object")
        message = f"{tool.label} has the type {kind!r} at the root of its schema"
        is_misnamed = kind not in TYPES or "object" in root.types
        remedy = 'write "object"' if is_misnamed else "wrap it in an object"
        yield Problem(tool.at, f"{message}; {remedy}")
    elif vendor.root_type and root.table.lacks("type"):
        yield Problem(tool.at, _no_type(tool, vendor.root_type), unless=("TD206", "TD507"))
    elif (source := vendor.root_properties) and root.types and _lacks_properties(root):
        message = f"{tool.label} has no properties at the root of its schema"
        remedy = 'add "properties", even if it is {}'
        yield Problem(tool.at, f"{message}, which {source.vendor} {source.refuses}; {remedy}")


def _lacks_properties(root: Schema) -> bool:
    return root.table.origin is None and all(map(root.table.lacks, ("properties", *REFERENCES)))


def _no_type(tool: Tool, source: Source) -> str:
    entries, refuses = tool.schema.table.entries, f"which {source.vendor} {source.refuses}"
    if not entries:
        remedy = 'give it {"type": "object", "properties": {}}'
        return f"{tool.label} has an empty input schema or none, {refuses}; {remedy}"
    remedy = 'add "type": "object"'
    if entries.keys().isdisjoint({"properties", *REFERENCES}) and entries.keys() - KINDS.keys():
        remedy = 'wrap its parameters in {"type": "object", "properties": ...}'
    return f"{tool.label} has no type at the root of its schema, {refuses}; {remedy}"
