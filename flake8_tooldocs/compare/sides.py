"""One state of some tools, with all that may hide others."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from flake8_tooldocs.model.offer import Offer
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Tool

_DEFINITION = re.compile(r"\s*(?:async\s+def|def|class)\s+(\w+)")


class BlindSpot(NamedTuple):
    """A place that may declare tools which we cannot see."""

    path: str  # Absolute.
    where: str  # As it is printed.
    cause: str
    label: str = ""  # The tool that it stands for, where that is known.
    is_unread: bool = False  # It is a whole file, which cannot be parsed.

    @property
    def kind(self) -> str:
        """What stays the same when it is moved."""
        return self.label + re.sub(r"\d+", "", self.cause)


class Side(NamedTuple):
    tools: Sequence[Tool]
    blind_spots: Sequence[BlindSpot] = ()
    # Tools outside the paths that were asked for. They only show where others moved from, or to.
    bystanders: frozenset[Tool] = frozenset()
    text_of: Callable[[str], str] = lambda path: ""
    project_of: Callable[[str], object] = lambda path: None
    where: Callable[[Position], str] = lambda at: f"{at.path}:{at.line}"
    offers: Sequence[Offer] = ()

    def functions(self) -> dict[Tool, str]:
        """Name the function or class that each tool is written as, where it is one."""
        lines = cache(lambda path: self.text_of(path).split("\n"))
        heads = ((t, "".join(lines(t.at.path)[t.at.line - 1 : t.at.line])) for t in self.tools)
        return {tool: match[1] for tool, head in heads if (match := _DEFINITION.match(head))}

    def doubting(self, unpaired: Iterable[Tool]) -> Side:
        """A tool whose name is unknown may be any that only the other side shows."""
        nameless = (tool for tool in unpaired if whole(tool.name) is None)
        cause = "a tool's name is only known at run time"
        spots = (BlindSpot(file_of(each), self.where(each.at), cause) for each in nameless)
        return self._replace(blind_spots=[*self.blind_spots, *spots])

    def hiding(self, tool: Tool, other: Side) -> BlindSpot | None:
        """Return what may hide here a tool that only the other side shows."""
        files = {file_of(tool), os.path.abspath(tool.at.use.path)}
        projects = set(map(self.project_of, files))
        near = [each for each in self.blind_spots if self.project_of(each.path) in projects]
        near.sort(key=lambda each: (each.label != tool.label, each.path not in files))
        fresh = Counter(e.kind for e in self.blind_spots) - Counter(
            e.kind for e in other.blind_spots
        )
        name = re.escape(whole(tool.name) or "")
        declared = re.compile(rf"""\b(?:def|class) {name}\b|["']{name}\\?["']""")
        for spot in near:
            # One that both sides have hid this tool on neither, unless the name is still there.
            is_named = any(declared.search(self.text_of(path)) for path in {*files, spot.path})
            if is_named or spot.label == tool.label or spot.kind in fresh and not spot.label:
                return spot
        return None


def file_of(tool: Tool) -> str:
    return os.path.abspath(tool.at.path)
