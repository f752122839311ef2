"""One module for each SDK, whose `read(module)` returns the definition that a model is sent.

A case leaves its tool, or the server, agent or toolset that owns it, in a module-level name.
"""

import json
import re
from collections.abc import Iterator, Sequence
from types import ModuleType
from typing import Any

from tests.sdk.recording import Json


class BadCase(Exception):
    """The case or the environment is at fault, so there is nothing to record."""


def only(items: Sequence[Any]) -> Any:
    if len(items) != 1:
        raise BadCase(f"expected exactly one tool, found {len(items)}")
    return items[0]


def instances(module: ModuleType, *kinds: type) -> list[Any]:
    return [value for value in vars(module).values() if isinstance(value, kinds)]


def describe_error(error: Exception) -> str:
    first_line = str(error).strip().partition("\n")[0]
    return f"{type(error).__name__}: {re.sub(r' at 0x[0-9a-f]+', '', first_line)}"


def readable_through(node: Json, root: Json) -> Iterator[Json]:
    """Yield a schema node, then what is behind its `$ref` or `anyOf`: the model reads those too."""
    yield node
    if "$ref" in node:
        yield root.get("$defs", {}).get(node["$ref"].rpartition("/")[2], {})
    for branch in node.get("anyOf", ()):
        yield from readable_through(branch, root)


def visible_description(node: Json, root: Json) -> Any:
    texts = [each.get("description") for each in readable_through(node, root)]
    return next(filter(None, texts), texts[0])


def definition(name: str, description: str | None, schema: Json) -> Json:
    json.dumps(schema)  # What is not JSON cannot be sent.
    properties = schema.get("properties", {})
    parameters = {key: visible_description(node, schema) for key, node in properties.items()}
    fields = {
        f"{key}.{field}": visible_description(inner, schema)
        for key, node in properties.items()
        for model in readable_through(node, schema)
        for field, inner in model.get("properties", {}).items()
    }
    sent = {"name": name, "description": description, "parameters": parameters}
    return {**sent, "fields": fields} if fields else sent


def from_spec(spec: Json, schema_key: str = "parameters") -> Json:
    spec = spec.get("function", spec)
    return definition(spec["name"], spec.get("description"), spec.get(schema_key) or {})


def from_mcp_tools(tools: Sequence[Any]) -> Json:
    listed = [tool.model_dump(by_alias=True) for tool in tools]
    return from_spec(only(list(filter(is_for_model, listed))), "inputSchema")


def is_for_model(tool: Json) -> bool:
    """MCP Apps has a host withhold the others."""
    return "model" in (tool.get("_meta") or {}).get("ui", {}).get("visibility", ["model"])
