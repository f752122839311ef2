"""`tooldocs show --summary`: a row for each tool, in 100 columns."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

from flake8_tooldocs.prose.quoting import count, printable
from flake8_tooldocs.render.terminal import style
from flake8_tooldocs.render.views import View, where

_WIDTH = 100
_GAP = "  "
_TOKENS = "Token estimate"
_NARROWEST_FINDINGS = len("TD101 TD201(x2) TD401")
_NARROWEST_PLACE = 20
_CUT = "..."


def summary_lines(views: Sequence[View]) -> Iterator[str]:
    frameworks = {view["framework"] for view in views}
    columns = {
        "Tool": [printable(view["name"] or "?") for view in views],
        "Where": [printable(where(view)) for view in views],
        "Framework": [view["framework"] for view in views],
    }
    if len(frameworks) == 1:
        del columns["Framework"]
    tallies = [_tally(view["findings"]) for view in views]
    widths = {title: max(map(len, [title, *cells])) for title, cells in columns.items()}
    room = _WIDTH - len(_TOKENS) - len(_GAP) * (len(columns) + 1)
    # Findings wrap, so they give way first. Then a place loses its folders, and a name its middle.
    findings = max(min(max(map(len, tallies)), _NARROWEST_FINDINGS), len("Findings"))
    for title, narrowest in (("Where", _NARROWEST_PLACE), ("Tool", 0)):
        excess = max(sum(widths.values()) + findings - room, 0)
        widths[title] = max(widths[title] - excess, min(widths[title], narrowest))
    findings = room - sum(widths.values())

    titles = (title.ljust(width) for title, width in widths.items())
    yield style(_GAP.join([*titles, _TOKENS, "Findings"]), "bold")
    for row, (view, tally) in enumerate(zip(views, tallies)):
        cells = [_fitted(columns[title][row], title, width) for title, width in widths.items()]
        start = _GAP.join([*cells, f"{view['estimated_tokens']:>{len(_TOKENS)},}", ""])
        for line in textwrap.wrap(tally, findings):
            yield start + style(line, "green" if tally == "none" else "red")
            start = " " * len(start)
    tokens = count(sum(view["estimated_tokens"] for view in views), "token")
    found = count(sum(len(view["findings"]) for view in views), "finding")
    yield f"\nTotal: {count(len(views), 'tool')}, an estimated {tokens}, {found}"


def _fitted(cell: str, title: str, width: int) -> str:
    if len(cell) <= width:
        return cell.ljust(width)
    kept = width - len(_CUT)
    head = kept // 2 if title == "Tool" else 0
    return cell[:head] + _CUT + cell[head - kept :]


def _tally(codes: Sequence[str]) -> str:
    return " ".join(code + f"(x{n})" * (n > 1) for code, n in Counter(codes).items()) or "none"
