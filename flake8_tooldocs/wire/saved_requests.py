"""A request to a model, as it stands in a JSON file."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress

from flake8_tooldocs.frameworks.shared.requests import (
    MESSAGE_KEYS,
    PROMPT_ROLES,
    REQUEST_KEYS,
    REQUEST_MARKS,
    may_bring_tools,
    read_request,
)
from flake8_tooldocs.model.data import Items, Table, Value
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.model.request import Request, Toolset
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.syntax.json_positions import Node


def saved_request(node: Node, entries: Mapping[str, Node], tools: Sequence[Tool]) -> Request | None:
    """`tools` are the definitions that were read inside it."""
    if REQUEST_MARKS.isdisjoint(entries):
        return None
    given = dict(entries)
    if (config := given.pop("toolConfig", None)) and isinstance(config.content, dict):
        given |= config.content
    wanted = {key: given[key] for key in REQUEST_KEYS if key in given}
    values = {key: _value(key, each) for key, each in wanted.items()}
    listed = given["tools"].content if "tools" in given else None
    # What is listed and is no definition, such as a vendor's own tool, may go by any name.
    is_whole = isinstance(listed, list) and len(listed) == len(tools) > 0
    is_closed = is_whole and not any(map(may_bring_tools, given))
    offer = Toolset(given["tools"].at, "request", tools) if is_closed else None
    with suppress(LimitExceeded):
        return read_request(Table(node.at, values, {k: v.at for k, v in wanted.items()}), offer)
    return None


def _value(key: str, node: Node) -> Value:
    with suppress(LimitExceeded, RecursionError):
        if key not in MESSAGE_KEYS:
            return node.value()
        messages = node.content if isinstance(node.content, list) else []
        return Items(node.at, [m.value() for m in messages if m.string("role") in PROMPT_ROLES])
    return None
