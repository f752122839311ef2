"""Who gives which tools to a model."""

from __future__ import annotations

from collections.abc import Mapping, Set
from enum import IntEnum
from typing import NamedTuple

from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.tool import Tool


class Default(IntEnum):
    """Whether a tool is offered in the default configuration. The highest of its ways holds."""

    OFF = 0
    AS_ALL = 1  # It needs a setting, but so do all the tools beside it.
    UNDECIDED = 2
    ON = 3


class Offer(NamedTuple):
    """A server, an agent, a request, or a list of tools whose use we do not see."""

    at: Position
    kind: str
    name: str  # The one that it gives itself, if any.
    scope: str  # The functions and variables that it is written in, as `build.agent`.
    tools: Mapping[Tool, Default]
    doubts: int  # How many things may give it further tools.
    borrowed: Set[str] = frozenset()  # What names the tools that a library or a vendor supplies.

    @property
    def label(self) -> str:
        return f"the {self.kind} {self.name or self.scope}".strip()
