"""From exported JSON, or a live object's data, to its tools."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import replace

from flake8_tooldocs.engine.contents import Contents
from flake8_tooldocs.engine.remains import scraps_of_json
from flake8_tooldocs.frameworks.handwritten import (
    ENVELOPES,
    GEMINI_LISTS,
    SCHEMA_KEYS,
    read_definition,
)
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.data import Table, Value
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.model.tool import Place, Tool
from flake8_tooldocs.settings import Settings
from flake8_tooldocs.source.json_positions import Node, parse_with_positions

_CONTAINERS = ("result", "toolConfig", "tools", "functions", *GEMINI_LISTS)


class NotAnExport(Exception):
    """A file cannot be read as tool definitions. The message gives the cause."""


def decode_export(content: bytes) -> str:
    try:
        limits.JSON_FILE.enforce(len(content))
        text = content.decode(json.detect_encoding(content))
        json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"{error.msg} at line {error.lineno}, column {error.colno}"
        raise NotAnExport(f"not valid JSON: {cause}") from None
    except UnicodeDecodeError as error:
        raise NotAnExport(f"not valid JSON: byte {error.start} is not {error.encoding}") from None
    except RecursionError:
        raise NotAnExport(f"nesting is past the limit of {limits.NESTING.most} levels") from None
    except (LimitExceeded, ValueError) as error:
        raise NotAnExport(str(error)) from None
    return text


def read_export(text: str, path: str, settings: Settings) -> Contents:
    """Read valid JSON: a tool, a list of tools, or a request or reply that holds one."""
    contents = Contents()
    for node, container, namespace in _definitions(parse_with_positions(text, path), ""):
        with contents.containing(node.at, scraps=scraps_of_json(node)):
            if tool := read_data(node.value(), container, settings):
                contents.tools.append([replace(tool, place=Place(frozenset({(path, namespace)})))])
    if not contents.tools and not contents.failures:
        raise NotAnExport(
            "no tools found; expected an Anthropic or OpenAI tool list, or an MCP tools/list reply"
        )
    return contents


def read_data(data: Value, container: str, settings: Settings) -> Tool | None:
    """Read one definition, which stood under the key `container`."""
    if not isinstance(data, Table):
        return None
    envelope = container if container in GEMINI_LISTS else ""
    for key in ENVELOPES:
        if isinstance(inner := data.entries.get(key), Table):
            data, envelope = Table(data.at, inner.entries, inner.key_positions), key
    is_listed = container in ("tools", "functions")
    injected = settings.injected
    return read_definition(data, is_listed=is_listed, envelope=envelope, injected=injected)


def _definitions(
    node: Node, container: str, namespace: str = "", depth: int = 0
) -> Iterator[tuple[Node, str, str]]:
    """Yield each definition, the key that it stands under, and the namespace of its name."""
    if depth > len(_CONTAINERS):
        return
    if isinstance(node.content, list):
        keys = {
            key for item in node.content if isinstance(item.content, dict) for key in item.content
        }
        if not container and not keys.isdisjoint((*SCHEMA_KEYS, *ENVELOPES)):
            container = "tools"  # One full definition vouches for the bare ones beside it.
        for item in node.content:
            yield from _definitions(item, container, namespace, depth + 1)
    elif isinstance(node.content, dict):
        if _scalar(node.content, "type") == "namespace":
            namespace = _scalar(node.content, "name")
        inner = [key for key in _CONTAINERS if key in node.content]
        for key in inner:
            yield from _definitions(node.content[key], key, namespace, depth + 1)
        if not inner:
            yield node, container, namespace


def _scalar(entries: dict[str, Node], key: str) -> str:
    written = entries[key].content if key in entries else None
    return str(json.loads(written)) if isinstance(written, str) else ""
