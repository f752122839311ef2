"""Extra facts about frameworks that also print a tool or class into the prompt."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import Position
from flake8_tooldocs.model.unknown import Unknown


class Member(NamedTuple):
    name: str
    at: Position
    is_property: bool


class Listing(NamedTuple):
    brief: str | None  # None if the framework cannot print it.
    detailed: str | None
    summary: str = ""
    doubt: Unknown | None = None  # Set if a default is printed in a way that we cannot tell.
    omits_result: bool = False
    omits_errors: bool = False
    undescribed: Sequence[Member] = ()
    markup_problems: Sequence[Problem] = ()
    access_problems: Sequence[Problem] = ()
