"""Tools as they are offered together: in a request, to an agent, in a list or on a server."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.tool import Role, Tool


class Toolset(NamedTuple):
    at: Position
    kind: str  # "request", "agent", "list" or "server".
    tools: Sequence[Tool]


def by_group(tools: Iterable[Tool]) -> dict[Hashable, list[Tool]]:
    groups: dict[Hashable, list[Tool]] = defaultdict(list)
    for tool in tools:
        for group in tool.place.groups:
            groups[group].append(tool)
    return groups


def toolsets_of(tools: Iterable[Tool]) -> list[Toolset]:
    """Gather the tools of an export, which has no line for a list but that of its first tool."""
    groups = by_group(tool for tool in tools if tool.role is not Role.APP_ONLY).values()
    return [Toolset(t[0].at, "server" if t[0].served else "list", t) for t in groups]


class Forcing(NamedTuple):
    """A `tool_choice` that leaves the model no way to answer in words."""

    at: Position
    choice: str


class Request(NamedTuple):
    """A call to a model, or an agent that makes such calls."""

    at: Position
    model: str = ""  # Empty if it is not a constant.
    forcing: Forcing | None = None
    is_thinking: bool = False
    prompts: Sequence[Tool] = ()  # See `guidance.py`.
    offer: Toolset | None = None  # Every tool that it may have, or None if we cannot list them.
