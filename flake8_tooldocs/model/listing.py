"""Extra facts about frameworks that also print a tool or class into the prompt."""

from __future__ import annotations

import enum
from collections.abc import Sequence
from typing import NamedTuple

from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.unknown import Unknown


class Member(NamedTuple):
    name: str
    at: Position
    is_property: bool


class Markup(enum.Enum):
    SELECTS_NOTHING = enum.auto()
    SENT_LITERALLY = enum.auto()
    LONG_NAME = enum.auto()
    CUTS_TEXT = enum.auto()


class MarkupFlaw(NamedTuple):
    kind: Markup
    at: Position
    written: str = ""


class Access(enum.Enum):
    UNREAD_HEADING = enum.auto()
    ALLOWS_NOTHING = enum.auto()
    NO_MEMBER = enum.auto()
    UNDONE = enum.auto()
    UNSIGNED = enum.auto()
    MALFORMED = enum.auto()


class AccessFlaw(NamedTuple):
    kind: Access
    at: Position
    written: str = ""
    other: str = ""  # The member that may be meant, or the rule that undoes this one.


class Listing(NamedTuple):
    brief: str | None  # None if the framework cannot print it.
    detailed: str | None
    summary: str = ""
    doubt: Unknown | None = None  # Set if a default is printed in a way that we cannot tell.
    omits_result: bool = False
    omits_errors: bool = False
    undescribed: Sequence[Member] = ()
    markup_flaws: Sequence[MarkupFlaw] = ()
    access_flaws: Sequence[AccessFlaw] = ()
