"""What was read from one file, and what could not be."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import contextmanager
from dataclasses import dataclass, field

from flake8_tooldocs.model.finding import Blindness, Failure, Unseen
from flake8_tooldocs.model.limits import NotAnalysable
from flake8_tooldocs.model.neighbours import Neighbours
from flake8_tooldocs.model.offer import Offer
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.raw_strings import RawString, stand_in_for
from flake8_tooldocs.model.request import Request, Toolset
from flake8_tooldocs.model.tool import Tool

# The project's own tests set this, so that a bug of ours fails them and is not just reported.
RERAISE = "TOOLDOCS_RERAISE"


@dataclass(eq=False, repr=False)
class Contents:
    # Each tool has one candidate for every framework that it may belong to.
    tools: list[Sequence[Tool]] = field(default_factory=list)
    names: Set[str] = frozenset()  # All that the file defines or imports.
    guidance: list[Tool] = field(default_factory=list)  # See `model/guidance.py`.
    requests: list[Request] = field(default_factory=list)
    toolsets: list[Toolset] = field(default_factory=list)
    neighbours: Neighbours = Neighbours()
    offers: Sequence[Offer] = ()  # All of its project's, and only for `diff`.
    notices: list[str] = field(default_factory=list)  # For a command to print. They fail nothing.
    failures: list[Failure] = field(default_factory=list)
    stand_ins: list[Tool] = field(default_factory=list)  # For the strings of tools that failed.
    unseen: list[Unseen] = field(default_factory=list)
    reached: set[Position] = field(default_factory=set)  # The SDK's calls that its tools go to.

    @property
    def unseen_registrations(self) -> list[Unseen]:
        return [
            each for each in self.unseen if not each.tools and each.cause is not Blindness.BORROWED
        ]

    def fail(
        self,
        at: Position,
        error: Exception,
        label: str = "this tool",
        raw_strings: Iterable[RawString] = (),
    ) -> None:
        if isinstance(error, NotAnalysable):
            reason = str(error)
        elif isinstance(error, RecursionError):
            reason = "its nesting is past the limit of the interpreter; build it in fewer steps"
        elif os.environ.get(RERAISE):
            raise error
        else:  # The exception's own text may quote the user's.
            reason = f"flake8-tooldocs failed with {type(error).__name__}; please report it"
        self.failures.append(Failure(at, label, reason))
        self.stand_ins.append(stand_in_for(at, raw_strings))

    @contextmanager
    def containing(
        self, at: Position, label: str = "this tool", raw_strings: Iterable[RawString] = ()
    ) -> Iterator[None]:
        """`raw_strings` is read only on a failure."""
        try:
            yield
        except Exception as error:
            self.fail(at, error, label, raw_strings)
