"""What a rule reports, and what is printed of it."""

from __future__ import annotations

import enum
from collections.abc import Sequence
from typing import NamedTuple

from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool


class Finding(NamedTuple):
    """A line of output. This is the public form of a Problem."""

    code: str
    message: str
    line: int
    column: int

    def __repr__(self) -> str:
        return f"<{self.code} {self.message}>"


class Problem(NamedTuple):
    """What a rule found. The engine fills in `code` and `tool`.

    `unless` lists prefixes of codes that name the cause better if the same tool gets one.
    `words`, `replacement` and `is_sent` are for `tooldocs fix`.
    """

    at: Position
    message: str
    unless: tuple[str, ...] = ()
    words: Text | None = None
    replacement: str | None = None
    code: str = ""
    tool: Tool | None = None
    is_sent: bool = True  # False if the SDK keeps those words from the model.

    @property
    def finding(self) -> Finding:
        return Finding(self.code, self.message, *self.at.start)


class Failure(NamedTuple):
    """A tool that could not be analysed."""

    at: Position
    label: str
    reason: str


class Blindness(enum.Enum):
    GENERATED = enum.auto()
    LOADED = enum.auto()
    REFLECTED = enum.auto()
    LOST = enum.auto()
    ASSEMBLED = enum.auto()
    UNFOLLOWED = enum.auto()
    PARTS = enum.auto()
    OTHER_SDK = enum.auto()
    BORROWED = enum.auto()  # A library's or another server's. They are counted, and not reported.


class Unseen(NamedTuple):
    """A registration whose tools cannot be told from source, or tools that were not checked."""

    at: Position
    cause: Blindness
    sdk: str  # Without tools, it is set only if naming functions for it would help.
    tools: Sequence[Tool] = ()
    is_served: bool = True  # Without tools: an MCP server may list them.
    like: str = ""  # An SDK as whose tools the settings could have these judged.
