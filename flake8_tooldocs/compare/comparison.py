"""Which tools were added, removed and changed. Where a tool is written is no part of it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cache
from typing import Literal, NamedTuple

from flake8_tooldocs.compare.changes import Change
from flake8_tooldocs.compare.offers import Offering, offerings
from flake8_tooldocs.compare.pairing import pair_by
from flake8_tooldocs.compare.sides import BlindSpot, Side, file_of
from flake8_tooldocs.compare.tools import server_of, tool_changes
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.wire.definitions import description_of, string_of

Status = Literal["added", "removed", "changed", "unknown", "unchanged"]


class Outcome(NamedTuple):
    """What became of one tool."""

    old: Tool | None
    new: Tool | None
    changes: Sequence[Change] = ()
    hidden_by: BlindSpot | None = None  # Set if it may well be on the side that does not show it.
    is_withdrawn: bool = False  # It is still written, and nothing offers it.

    @property
    def tool(self) -> Tool:
        tool = self.new or self.old
        assert tool
        return tool

    @property
    def status(self) -> Status:
        if self.hidden_by or self.changes and all(change.doubt for change in self.changes):
            return "unknown"
        if self.is_withdrawn:
            return "removed"
        if self.old and self.new:
            return "changed" if self.changes else "unchanged"
        return "added" if self.new else "removed"

    @property
    def is_breaking(self) -> bool:
        is_gone = self.status == "removed" and self.tool.role is not Role.GUIDANCE
        return is_gone or any(change.breaks for change in self.changes)

    @property
    def may_break(self) -> bool:
        return self.is_breaking or bool(self.hidden_by) or any(c.may_break for c in self.changes)


def compare(old: Side, new: Side) -> list[Outcome]:
    """Return an outcome for each tool: the new side's in their order, then those that it lacks."""
    bystanders = old.bystanders | new.bystanders
    pairs, gone, come = pair_by(
        old.tools, new.tools, _keys(bystanders, old.functions() | new.functions())
    )
    earlier = {now: was for was, now in pairs}
    servers = set(map(server_of, old.tools)) & set(map(server_of, new.tools)) - {""}
    old, new = old.doubting(gone), new.doubting(come)
    outcomes, offered = [], offerings(pairs, old, new)
    for tool in new.tools:
        was = earlier.get(tool)
        if was and not {was, tool} <= bystanders:
            moves, is_withdrawn = offered.get(tool, Offering())
            changes = [*moves, *(() if is_withdrawn else tool_changes(was, tool, servers))]
            outcomes.append(Outcome(was, tool, changes, is_withdrawn=is_withdrawn))
        elif tool not in bystanders:
            outcomes.append(Outcome(None, tool, tool_changes(None, tool), old.hiding(tool, new)))
    missing = (tool for tool in gone if tool not in bystanders)
    return [*outcomes, *(Outcome(tool, None, (), new.hiding(tool, old)) for tool in missing)]


def _keys(
    bystanders: frozenset[Tool], functions: Mapping[Tool, str]
) -> Iterator[Callable[[Tool], Hashable]]:
    """Yield the ways to know a tool again, surest first. Several may share one name."""

    @cache
    def facts(tool: Tool) -> dict[str, Hashable]:
        return {
            "role": tool.role is Role.GUIDANCE,
            "name": string_of(tool.name),
            "nameless": whole(tool.name) is None or None,
            "function": functions.get(tool),
            "file": file_of(tool),
            "server": server_of(tool),
            "text": " ".join((description_of(tool) or "").split()) or None,
            "parameters": frozenset(each.name for each in tool.parameters),
            "some-parameters": frozenset(each.name for each in tool.parameters) or None,
            "asked": tool not in bystanders or None,
            "guidance": tool.role is Role.GUIDANCE or None,
        }

    def key(*names: str) -> Callable[[Tool], Hashable]:
        def of(tool: Tool) -> Hashable:
            values = tuple(facts(tool)[name] for name in ("role", *names))
            return None if None in values else values

        return of

    yield key("name", "file", "server", "text", "parameters")
    yield key("name", "file", "server", "function")
    yield key("name", "file", "server", "parameters")
    yield key("name", "file", "server")
    yield key("name", "file")
    yield key("name", "server", "text")
    yield key("name", "text")
    yield key("name", "server", "asked")
    yield key("name", "some-parameters")
    yield key("name", "asked")
    # The rest were renamed, or have a name that is unknown.
    yield key("function", "file")
    yield key("text", "parameters", "asked")
    yield key("text", "file")
    yield key("function", "parameters", "asked")
    yield key("nameless", "file", "parameters")
    yield key("guidance", "file")
