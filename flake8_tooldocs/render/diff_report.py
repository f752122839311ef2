"""A comparison as plain data, with no secret in it. `diff --format json` prints this."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Protocol, get_args

from flake8_tooldocs.compare.changes import Absent, Change
from flake8_tooldocs.compare.comparison import Outcome, Status
from flake8_tooldocs.compare.offers import borrowed_tools
from flake8_tooldocs.compare.sides import BlindSpot, Side
from flake8_tooldocs.compare.tools import is_wholly_known, newly_lost
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.size import estimated_tokens
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.render.views import view_of
from flake8_tooldocs.rules.secrecy import Redactor
from flake8_tooldocs.wire.definitions import string_of, without_secrets

Report = dict[str, Any]


class Reading(Protocol):
    """One side of a comparison, as it was read."""

    blind_spots: list[BlindSpot]

    @property
    def side(self) -> Side:
        """Its tools."""

    def place(self, at: Position) -> dict[str, str | int]:
        """Return a position as the user would name it."""


Titled = tuple[str, Reading]


def report_of(outcomes: Sequence[Outcome], old: Titled, new: Titled) -> Report:
    functions = old[1].side.functions() | new[1].side.functions()
    entries = [_entry(each, functions.get(each.tool), old[1], new[1]) for each in outcomes]
    names = Counter(entry["name"] for entry in entries)
    for entry in entries:
        entry["shares_name"] = names[entry["name"]] > 1
    statuses = Counter(entry["status"] for entry in entries if entry["kind"] != "guidance")
    costs = [entry["estimated_tokens"] for entry in entries if entry["estimated_tokens"]]
    pairs = [(each.old, each.new) for each in outcomes if each.old and each.new]
    borrowed = list(borrowed_tools(pairs, old[1].side, new[1].side))
    lost_unseen = _lost_unseen(old[1], new[1])
    is_breaking = any(e.is_breaking for e in outcomes) or any(e[2] == "removed" for e in borrowed)
    report = {
        "old": old[0],
        "new": new[0],
        "counts": {status: statuses[status] for status in get_args(Status)},
        "breaking": is_breaking,
        "may_break": is_breaking or lost_unseen or any(each.may_break for each in outcomes),
        "lost_unseen": lost_unseen,
        "borrowed": [
            {"name": name, "status": status, "offered_by": offer.label}
            for offer, name, status in borrowed
        ],
        "tools": [entry for entry in entries if entry["status"] != "unchanged"],
        "sdks": list(_sdk_changes(outcomes)),
        "not_sent": [
            {"name": entry["name"] or entry["function"], "text": text}
            for entry, outcome in zip(entries, outcomes)
            if outcome.old and outcome.new
            for text in newly_lost(outcome.old, outcome.new)
        ],
        "partly_unknown": [
            entry["name"] or entry["function"]
            for entry, outcome in zip(entries, outcomes)
            if outcome.new and not is_wholly_known(outcome.new)
        ],
        "unseen": [
            {"side": side, "where": spot.where, "why": spot.cause}
            for side, (_, reading) in (("old", old), ("new", new))
            for spot in reading.blind_spots
        ],
        "estimated_tokens": {side: sum(cost[side] for cost in costs) for side in ("old", "new")},
    }
    hidden: Report = without_secrets(report, Redactor())
    return hidden


def differs(report: Report) -> bool:
    is_borrowed = any(each["status"] != "unchanged" for each in report["borrowed"])
    return bool(report["tools"] or report["lost_unseen"] or is_borrowed)


def _lost_unseen(old: Reading, new: Reading) -> bool:
    """Tell whether a registration is gone whose tools we could not see."""
    before, after = (
        [spot for spot in each.blind_spots if not spot.is_unread] for each in (old, new)
    )
    return len(after) < len(before)


def _entry(outcome: Outcome, function: str | None, old: Reading, new: Reading) -> Report:
    tool, spot = outcome.tool, outcome.hidden_by
    is_doubted = spot or any(change.doubt for change in outcome.changes)
    tokens = {
        "old": _tokens(outcome.old),
        "new": 0 if outcome.is_withdrawn else _tokens(outcome.new),
    }
    named = [outcome.old] if outcome.is_withdrawn else [tool, outcome.old]
    entry: Report = {
        "name": next(filter(None, (string_of(each.name) for each in named if each)), None),
        "function": function,
        "kind": tool.role.value,
        "status": outcome.status,
        "breaking": outcome.is_breaking,
        **(new if outcome.new else old).place(tool.at),
        "changes": list(map(_change, outcome.changes)),
        "estimated_tokens": None if is_doubted else tokens,
    }
    if spot:
        side = "old" if outcome.new else "new"
        entry["unknown"] = {"side": side, "where": spot.where, "why": spot.cause}
    return entry


def _change(change: Change) -> Report:
    sides = {"old": change.old, "new": change.new}
    data = {
        "parameter": change.parameter or None,
        "part": change.part,
        "status": change.kind,
        **{side: value for side, value in sides.items() if value is not Absent},
        "breaking": change.breaks or None,
        "output": change.is_output,
        "prose": change.is_prose,
        "cosmetic": change.is_cosmetic,
    }
    if change.doubt:
        data["unknown"] = {"side": "old" if change.old is Absent else "new", "why": change.doubt}
    return data


def _tokens(tool: Tool | None) -> int:
    if tool and tool.role is Role.GUIDANCE:
        return estimated_tokens(string_of(tool.description) or "")
    return int(view_of(tool, "")["estimated_tokens"]) if tool else 0


def _sdk_changes(outcomes: Sequence[Outcome]) -> Iterator[Report]:
    def spelled(tool: Tool) -> str:
        return f"{tool.framework} {tool.sdk.version}".strip()

    pairs = ((each.old, each.new) for each in outcomes if each.old and each.new)
    moves = {(spelled(old), spelled(new)): new.sdk.why for old, new in pairs}
    for (before, after), why in moves.items():
        if before != after:
            yield {
                "old": before,
                "new": after,
                "why": why.replace("tooldocs-sdk-versions", "--sdk"),
            }
