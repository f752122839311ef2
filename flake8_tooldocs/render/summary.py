"""The last words of a check: what was checked, and on a terminal what to do next."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator, Sequence

from flake8_tooldocs.prose.quoting import count
from flake8_tooldocs.render.coverage import coverage_line
from flake8_tooldocs.render.results import Reported, Result, rule_of
from flake8_tooldocs.render.terminal import style

_MOST_ERRORS = 5
_MOST_CODES = 8
_MANY_WARNINGS = 20
_FIXED = frozenset({"TD103", "TD202", "TD203", "TD301", "TD304", "TD306"})


def summary(results: Sequence[Result], scope: str | None, *, is_brief: bool) -> Iterator[str]:
    """`scope` says which findings are reported, if not all are."""
    coverage = {key: each for result in results for key, each in result.coverage.items()}
    unread = sum(bool(result.unread) for result in results)
    left_out = f" {count(unread, 'input')} could not be wholly checked." if unread else ""
    if not is_brief and any(result.entries for result in results):
        yield ""
    yield from filter(None, [scope])
    if coverage:
        yield coverage_line(coverage) + left_out
    else:
        yield "No tools found." + (left_out or " 'tooldocs show' says what to try.")
    if not is_brief:
        is_whole = not unread and all(each.is_judged for each in coverage.values())
        yield from _findings(results, scope, "green" if is_whole else "yellow", bool(coverage))


def _findings(
    results: Sequence[Result], scope: str | None, colour: str, has_tools: bool
) -> Iterator[str]:
    entries = [entry for result in results for entry in result.entries]
    errors = [entry for entry in entries if entry.level == "error"]
    errors.sort(key=lambda entry: entry.code != "TD302")
    if not entries:
        yield from [_style("No findings.", colour)] * has_tools
        return
    warnings = count(len(entries) - len(errors), "warning")
    yield _style(f"{count(len(errors), 'error')} and {warnings}.", "bold")
    if errors:
        yield _style("Refused, lost or leaked:", "red")
        yield from (f"  {entry}" for entry in errors[:_MOST_ERRORS])
        if len(errors) > _MOST_ERRORS:
            yield f"  and {len(errors) - _MOST_ERRORS:,} more"
    yield _style("By code:", "cyan")
    yield from _counts(entries)
    yield f"{_style('Next:', 'cyan')} {_next_step(entries, errors)}"
    is_in_files = all(entry.has_file for entry in entries)
    if len(entries) - len(errors) >= _MANY_WARNINGS and is_in_files and not scope:
        yield "      'tooldocs check --since HEAD' reports only what you add from here on."


def _counts(entries: Sequence[Reported]) -> Iterator[str]:
    tally = Counter((entry.level, entry.code, entry.rule_name or "") for entry in entries)
    rows = sorted(tally.items(), key=lambda row: (row[0][0] != "error", -row[1], row[0]))
    width = len(f"{max(tally.values()):,}")
    for (level, code, name), number in rows[:_MOST_CODES]:
        yield f"  {number:>{width},}  {level:<7}  {code} {name}".rstrip()
    if rest := rows[_MOST_CODES:]:
        yield "  and " + ", ".join(f"{code} x{number:,}" for (_, code, _), number in rest)


def _next_step(entries: Sequence[Reported], errors: Sequence[Reported]) -> str:
    if errors and errors[0].code == "TD302":
        return "remove each possible secret (TD302), and revoke it if it is real."
    editable = (e for e in errors or entries if e.has_file and e.name.endswith(".py"))
    if fixed := sorted(_FIXED.intersection(entry.code for entry in editable)):
        return f"'tooldocs fix' makes the safe edits for {', '.join(fixed)}."
    [(code, _)] = Counter(entry.code for entry in errors or entries).most_common(1)
    return f"'tooldocs explain {code}' says what to change." if rule_of(code) else f"mend {code}."


def _style(text: str, name: str) -> str:
    return style(text, name, sys.stderr)
