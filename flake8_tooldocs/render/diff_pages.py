"""A comparison in words: what breaks callers, then each tool, then the cost."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from flake8_tooldocs.compare.offers import OFFERED
from flake8_tooldocs.compare.words import Stretch, word_diff
from flake8_tooldocs.prose.quoting import count, quote
from flake8_tooldocs.render.diff_markup import Item, Markup
from flake8_tooldocs.render.diff_report import Report, differs
from flake8_tooldocs.render.views import where

_CONTEXT = 70  # Characters of unchanged text that are kept beside a change.
_MOST_NAMED = 5
_FEWEST_ALIKE = 3
_ORDER = ("removed", "changed", "added", "unknown")
_SHOWN_AS_CODE = ("type", "name", "server", "pattern", "output type", "output schema")
_LONG_LINE = 50
_NEW_THOUGHT = re.compile(r"""[-*•#|>`{}\[\]"']|\d+[.)] |\S+( \(.*\))?:(\s|$)""")


def page(report: Report, markup: Markup) -> str:
    return "\n\n".join(_Page(report, markup).blocks())


class _Page:
    def __init__(self, report: Report, markup: Markup) -> None:
        self._report = report
        self._markup = markup
        self._code = markup.code

    def blocks(self) -> Iterator[str]:
        report, markup = self._report, self._markup
        tools = sorted(
            report["tools"], key=lambda t: (not t["breaking"], _ORDER.index(t["status"]))
        )
        lines = [
            *(line for tool in tools for line in self._breaks(tool)),
            *self._borrowed("removed"),
        ]
        if breaking := [Item("breaking", line) for line in lines]:
            yield markup.section("breaking", "Breaking changes", "", breaking)
        yield from map(self._section, _alike(tools))
        yield markup.notes([*self._notes(), self._tally(), *self._cost(), *self._caveats()])

    def _section(self, tools: Sequence[Report]) -> str:
        first, items = tools[0], list(self._items(tools[0]))
        costs = filter(None, (tool["estimated_tokens"] for tool in tools))
        growth = sum(cost["new"] - cost["old"] for cost in costs)
        facts = [f"{growth:+,} token{'s' * (abs(growth) != 1)}"] if growth else []
        if len(tools) == 1:
            name = f"{self._title(first)} ({first['status']})"
            facts.insert(0, self._code(where(first)))
        else:
            name = f"{len(tools):,} tools (all {first['status']} in the same way)"
            items.insert(0, Item("", ", ".join(map(self._placed_title, tools))))
        return self._markup.section(first["status"], name, ", ".join(facts), items)

    def _title(self, tool: Report) -> str:
        if tool["kind"] == "guidance":
            return self._markup.text(tool["name"])
        if not tool["name"] and tool["function"]:
            return f"the tool made from {self._code(tool['function'])}"
        return self._name(tool["name"])

    def _name(self, name: str | None) -> str:
        return self._code(name) if name else "a tool of unknown name"

    def _breaks(self, tool: Report) -> Iterator[str]:
        name = self._placed_title(tool)
        if tool["status"] == "removed" and tool["breaking"] and not tool["changes"]:
            yield f"{name}: removed"
        for change in (change for change in tool["changes"] if change["breaking"]):
            part, effect = change["part"], self._markup.text(change["breaking"])
            if part == "name":
                yield f"{self._code(change['old'])}: removed, or renamed to {name}"
            elif part in (OFFERED, "annotations.readOnlyHint"):
                yield f"{name}: {effect.replace('is ', '', 1)}"
            else:
                whole = "the output" if part.startswith("output") else "the input"
                line = f"{name}: {self._field(change) if change['parameter'] else whole} {effect}"
                is_plain = part in ("parameter", "required", "output schema")
                yield line if is_plain else f"{line} ({self._detail(change)})"

    def _borrowed(self, status: str) -> Iterator[str]:
        since = "now" if status == "added" else "no longer"
        for each in (each for each in self._report["borrowed"] if each["status"] == status):
            holder = self._markup.text(each["offered_by"])
            yield f"{self._code(each['name'])}: {since} {OFFERED} {holder}"

    def _placed_title(self, tool: Report) -> str:
        place = f" at {self._code(where(tool))}" if tool["shares_name"] else ""
        return self._title(tool) + place

    def _field(self, change: Report) -> str:
        noun = "output field" if change["output"] else "parameter"
        return f"{noun} {self._code(change['parameter'])}"

    def _items(self, tool: Report) -> Iterator[Item]:
        if spot := tool.get("unknown"):
            cause = f"{self._code(spot['where'])}: {self._markup.text(spot['why'])}"
            yield Item("unknown", f"cannot be told {self._on(spot['side'])}: {cause}")
            return
        doubts: dict[str, list[str]] = {}
        for change in (change for change in tool["changes"] if "unknown" in change):
            doubts.setdefault(self._doubt(change["unknown"]), []).append(self._subject(change))
        yield from (Item("unknown", f"{', '.join(doubts[each])}: {each}") for each in doubts)
        known = (change for change in tool["changes"] if "unknown" not in change)
        for (path, _), group in groupby(known, itemgetter("parameter", "output")):
            first, *rest = group
            if not path:
                yield from map(self._item, [first, *rest])
            elif first["part"] == "parameter":
                yield self._parameter(first, rest, is_own=tool["status"] == "changed")
            else:
                inner = list(map(self._item, [first, *rest]))
                yield Item("changed", self._field(first), inner=inner)

    def _parameter(self, change: Report, texts: Sequence[Report], *, is_own: bool) -> Item:
        """Describe one that came or went. `is_own` is not set if its whole tool did."""
        facts = dict(_either(change))
        said = [self._code(facts.pop("type"))] if "type" in facts else []
        if "required" in facts:
            said.append("required" if facts.pop("required") else "optional")
        said += (f"{self._markup.text(name)} {self._value(each)}" for name, each in facts.items())
        line = self._field(change)
        line += f" {change['status']}" * is_own + f": {', '.join(said)}" * bool(said)
        return Item(change["status"], line, [run for each in texts for run in _words(each)])

    def _item(self, change: Report) -> Item:
        part, status = self._markup.text(change["part"]), change["status"]
        if change["cosmetic"] and change["prose"]:
            return Item(status, f"{part}: only white space differs")
        if change["cosmetic"]:
            paths = _some([self._code(path) for path in change["old"] | change["new"]])
            return Item(status, f"{part} is written differently at {paths}")
        if status == "changed" and json.dumps(change["old"]) == json.dumps(change["new"]):
            return Item(status, f"{part}: a secret in it differs")
        if change["prose"]:
            return Item(status, part + " removed" * (status == "removed"), _words(change))
        if change["part"] == OFFERED:
            since = "now" if status == "added" else "no longer"
            return Item(status, f"{since} {part} {self._markup.text(_either(change))}")
        if change["part"] == "required":
            return Item(status, "now required" if change["new"] else "now optional")
        return Item(status, self._detail(change, named=True))

    def _detail(self, change: Report, *, named: bool = False) -> str:
        part, status = change["part"], change["status"]
        show = self._code if part in _SHOWN_AS_CODE else self._value
        if part == "choices" and status == "changed":
            old, new = ({json.dumps(v): v for v in change[side]} for side in ("old", "new"))
            lists = {"no longer": (old, new), "now also": (new, old)}
            only = {word: [a[k] for k in a if k not in b] for word, (a, b) in lists.items()}
            values = "; ".join(
                f"{word} {self._values(each)}" for word, each in only.items() if each
            )
        elif status == "changed":
            values = f"{show(change['old'])} {self._markup.arrow} {show(change['new'])}"
        elif part in ("form", "output form"):
            values = f"{status}, with {self._code(', '.join(_either(change)))}"
        else:
            return f"{self._markup.text(part)} {status}: {show(_either(change))}"
        is_implied = part.removeprefix("output ") in ("type", "choices", "form") and not named
        return values if is_implied else f"{self._markup.text(part)}: {values}"

    def _value(self, value: object) -> str:
        return self._code(json.dumps(value, ensure_ascii=False))

    def _values(self, values: Sequence[object]) -> str:
        return ", ".join(map(self._value, values))

    def _subject(self, change: Report) -> str:
        part, path = self._markup.text(change["part"]), change["parameter"]
        if change["part"] == OFFERED:
            return f"whether it is {OFFERED} {self._markup.text(_either(change))}"
        if not path:
            return part
        return self._field(change) if part == "parameter" else f"{part} of {self._field(change)}"

    def _doubt(self, doubt: Report) -> str:
        return f"unknown {self._on(doubt['side'])} ({self._markup.text(doubt['why'])})"

    def _on(self, side: str) -> str:
        return f"in {self._markup.text(self._report[side])}"

    def _notes(self) -> Iterator[str]:
        report, text = self._report, self._markup.text
        yield from self._borrowed("added")
        if report["lost_unseen"]:
            yield "A registration that could not be followed is gone, and its tools may be."
        for sdk in report["sdks"]:
            why = f" ({text(sdk['why'])})" if sdk["why"] else ""
            yield f"SDK: {text(sdk['old'])} {self._markup.arrow} {text(sdk['new'])}{why}"
        for name, lost in groupby(report["not_sent"], lambda each: each["name"]):
            starts = ", ".join(self._code(quote(each["text"])) for each in lost)
            yield f"Written for {self._name(name)} but not sent: {starts}"

    def _caveats(self) -> Iterator[str]:
        """They come last, where a reader looks for the verdict."""
        report, text = self._report, self._markup.text
        if names := report["partly_unknown"]:
            listed = _some([self._name(name) for name in names])
            yield f"Not compared in full, as a part is unknown: {listed}"
        if names := sorted({e["name"] for e in report["borrowed"] if e["status"] != "removed"}):
            yield f"Not compared, as others supply them: {_some(list(map(self._code, names)))}"
        places = {spot["where"]: spot for spot in report["unseen"]}.values()
        for why in dict.fromkeys(spot["why"] for spot in places):
            spots = [spot for spot in places if spot["why"] == why]
            side = "new" if any(spot["side"] == "new" for spot in spots) else "old"
            listed = _some([self._code(spot["where"]) for spot in spots if spot["side"] == side])
            yield f"Not compared, {self._on(side)}: {listed}: {text(why)}"

    def _tally(self) -> str:
        report, text = self._report, self._markup.text
        counts, sides = report["counts"], f"{text(report['old'])} and {text(report['new'])}"
        if not differs(report):
            tools = counts["unchanged"]
            is_partial = report["partly_unknown"] or report["unseen"] or report["borrowed"]
            same = "Nothing differs in what is known of" if is_partial else "No change in"
            found = f"{same} {count(tools, 'tool')}" if tools else "No tools found"
            return f"{found} between {sides}."
        tally = ", ".join(f"{number:,} {status}" for status, number in counts.items() if number)
        return f"Tools, between {sides}: {tally or 'none'}."

    def _cost(self) -> Iterator[str]:
        old, new = self._report["estimated_tokens"].values()
        is_partial = not all(tool["estimated_tokens"] for tool in self._report["tools"])
        label = f"Estimated tokens{', without the tools that are unknown' * is_partial}"
        if old != new:
            share = f", {(new - old) / old:+.1%}" if old else ""
            yield f"{label}: {old:,} {self._markup.arrow} {new:,} ({new - old:+,}{share})."
        elif new:
            yield f"{label}: {new:,}, as before."


def _alike(tools: Sequence[Report]) -> Iterator[Sequence[Report]]:
    """Put tools together where one edit, or an upgrade, did the same to many."""
    groups: dict[str, list[Report]] = {}
    for index, tool in enumerate(tools):
        said = [{**c, "old": 0, "new": 0} if _is_bare(c) else c for c in tool["changes"]]
        key = json.dumps([tool["status"], tool.get("unknown") or said])
        is_alone = tool["status"] in ("added", "removed")
        groups.setdefault(str(index) if is_alone else key, []).append(tool)
    for group in groups.values():
        yield from [group] if len(group) >= _FEWEST_ALIKE else ([tool] for tool in group)


def _is_bare(change: Report) -> bool:
    """Tell whether a change is told without its values."""
    return "unknown" in change or bool(change["cosmetic"] and change["prose"])


def _either(change: Report) -> Any:
    return change["new" if "new" in change else "old"]


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + f" and {more:,} more" * (more > 0)


def _words(change: Report) -> list[Stretch]:
    old, new = (_flowed(change.get(side, "")) for side in ("old", "new"))
    if not (old and new):
        return [Stretch("added", new) if new else Stretch("removed", old)]
    runs, shown = word_diff(old, new), []
    for index, (kind, text) in enumerate(runs):
        if kind == "same":
            text = _shortened(text, is_first=index == 0, is_last=index == len(runs) - 1)
        elif kind == "removed" and index + 1 < len(runs) and runs[index + 1].kind == "added":
            is_long = len(text) > _CONTEXT and len(runs) == 2
            text = text.rstrip() + ("\n" if is_long or text.rstrip(" ").endswith("\n") else " ")
        shown.append(Stretch(kind, text))
    return shown


def _flowed(text: str) -> str:
    """Take out the line breaks that only keep the source narrow."""
    lines, flowed = text.expandtabs(4).split("\n"), []
    for above, line in zip(["", *lines], lines):
        words = line.lstrip()
        is_outdented = len(line) - len(words) < len(above) - len(above.lstrip())
        is_open = len(above) >= _LONG_LINE and not above.endswith(":") and not is_outdented
        is_continued = is_open and words and not _NEW_THOUGHT.match(words)
        flowed.append(f" {words}" if is_continued else f"\n{line}")
    return "".join(flowed)[1:]


def _shortened(text: str, *, is_first: bool, is_last: bool) -> str:
    """Keep the words beside a change."""
    if len(text) < _CONTEXT * (3 - is_first - is_last):
        return text
    head, tail = text[:_CONTEXT], text[-_CONTEXT:]
    # Cut where a sentence or a line ends, or else between words.
    start = re.match(r"(?s).*(?:[.!?](?=\s)|(?<=\S)(?=\n))", head) or re.match(
        r"(?s).*\S(?=\s)", head
    )
    end = re.search(r"(?s)(?:[.!?] +|\n+)(\s*\S.*)", tail) or re.search(r"(?s)\s(.*)", tail)
    head, tail = start[0] if start else head, end[1] if end else tail
    if is_first:
        return f"...\n{tail}" if tail.startswith(" ") else f"... {tail}"
    return f"{head} ..." + f"\n{tail}" * (not is_last)
