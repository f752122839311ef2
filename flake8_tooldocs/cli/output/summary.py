"""The last words of a check on a terminal: the errors, the counts, and what to do next."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator, Sequence

from flake8_tooldocs.cli.output.results import Entry, Result
from flake8_tooldocs.cli.terminal import style
from flake8_tooldocs.prose.quoting import count

_MOST_ERRORS = 5
_MOST_CODES = 8
_MANY_WARNINGS = 20
_FIXED = frozenset({"TD103", "TD202", "TD203", "TD301", "TD304", "TD306"})


def summary(results: Sequence[Result], *, noun: str = "tool") -> Iterator[str]:
    entries = [entry for result in results for entry in result.entries]
    errors = [entry for entry in entries if entry.level == "error"]
    errors.sort(key=lambda entry: entry.code != "TD302")
    tools = len({tool for result in results for tool in result.tools})
    unread = sum(bool(result.unread) for result in results)
    checked = f" in {count(tools, noun)}" if tools else ""
    left_out = f" {count(unread, 'input')} could not be wholly checked." if unread else ""
    if not entries:
        if tools:
            yield _style(f"No findings{checked}.", "yellow" if unread else "green") + left_out
        else:
            advice = " 'tooldocs show' says what to try." if noun == "tool" else ""
            yield f"No {noun}s found.{left_out or advice}"
        return
    yield ""
    warnings = count(len(entries) - len(errors), "warning")
    yield _style(f"{count(len(errors), 'error')} and {warnings}{checked}.", "bold") + left_out
    if errors:
        yield _style("Refused, lost or leaked:", "red")
        yield from (f"  {entry}" for entry in errors[:_MOST_ERRORS])
        if len(errors) > _MOST_ERRORS:
            yield f"  and {len(errors) - _MOST_ERRORS:,} more"
    yield _style("By code:", "cyan")
    yield from _counts(entries)
    yield f"{_style('Next:', 'cyan')} {_next_step(entries, errors)}"


def _counts(entries: Sequence[Entry]) -> Iterator[str]:
    tally = Counter((entry.level, entry.code, entry.rule_name or "") for entry in entries)
    rows = sorted(tally.items(), key=lambda row: (row[0][0] != "error", -row[1], row[0]))
    width = len(f"{max(tally.values()):,}")
    for (level, code, name), number in rows[:_MOST_CODES]:
        yield f"  {number:>{width},}  {level:<7}  {code} {name}".rstrip()
    if rest := rows[_MOST_CODES:]:
        yield "  and " + ", ".join(f"{code} x{number:,}" for (_, code, _), number in rest)


def _next_step(entries: Sequence[Entry], errors: Sequence[Entry]) -> str:
    if errors and errors[0].code == "TD302":
        return "remove each possible secret (TD302), and revoke it if it is real."
    editable = (e for e in errors or entries if e.saved_line and e.name.endswith(".py"))
    if fixed := sorted(_FIXED.intersection(entry.code for entry in editable)):
        return f"'tooldocs fix' makes the safe edits for {', '.join(fixed)}."
    [(code, _)] = Counter(entry.code for entry in errors or entries).most_common(1)
    advice = f"'tooldocs explain {code}' says what to change." if code.startswith("TD") else ""
    if not errors and len(entries) >= _MANY_WARNINGS:
        advice += "\n      To start with new work only, use 'tooldocs check --since HEAD'."
    return advice.strip() or f"mend {code}."


def _style(text: str, name: str) -> str:
    return style(text, name, sys.stderr)
