"""What `tooldocs fix` prints."""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TextIO

from flake8_tooldocs.fixes.linting import Outcome
from flake8_tooldocs.model.finding import Finding
from flake8_tooldocs.prose.quoting import count, printable
from flake8_tooldocs.render.terminal import complain


def print_diff(path: str, outcome: Outcome) -> None:
    content, is_redacted = outcome.diff(path)
    if sys.stdout.isatty():  # A terminal would obey control characters, and hide invisible ones.
        for line in content.splitlines():
            text = line.decode(outcome.after.document.encoding, "replace")
            print("\t".join(map(printable, text.split("\t"))))
    else:
        sys.stdout.buffer.write(content)
    if is_redacted:
        complain(path, "a changed line holds a possible secret, so its diff will not apply")


def report(
    outcomes: Mapping[str, Outcome],
    reasons: Mapping[str, Mapping[Finding, str]],
    in_notebooks: Mapping[str, int],
    options: argparse.Namespace,
    stream: TextIO,
) -> None:
    for path, outcome in outcomes.items():
        for finding in outcome.left:
            where = f"{printable(path)}:{finding.line}:{finding.column + 1}: {finding.code}"
            if reason := reasons.get(path, {}).get(finding):
                print(f"{where} is left, as {reason}", file=stream)
            elif options.add_noqa or finding.code == "TD302":
                print(f"{where} {finding.message}", file=stream)
    left = [finding.code for outcome in outcomes.values() for finding in outcome.left]
    lines = [*_done(list(outcomes.values()), options), *_left(left, options)]
    if numbers := [number for number in in_notebooks.values() if number]:
        lines.append(
            f"Notebooks are not edited: 'tooldocs check' lists {count(sum(numbers), 'finding')} "
            f"in {count(len(numbers), 'notebook')}."
        )
    print(*lines, sep="\n", file=stream)


def _done(outcomes: Sequence[Outcome], options: argparse.Namespace) -> Iterator[str]:
    def line(verbs: tuple[str, str], noun: str, by_file: Sequence[Sequence[str]]) -> str:
        codes = [code for each in by_file for code in each]
        files = count(sum(map(bool, by_file)), "file")
        return f"{verbs[options.diff]} {count(len(codes), noun)} in {files}{_by_code(codes)}."

    resolved = [outcome.resolved for outcome in outcomes]
    if options.remove_unused_noqa:
        removed = [outcome.removed for outcome in outcomes]
        yield line(("Removed", "Would remove"), "unused noqa code", removed)
    if options.add_noqa:
        yield line(("Silenced", "Would silence"), "finding", resolved)
    elif not options.remove_unused_noqa:
        yield line(("Fixed", "Would fix"), "finding", resolved)


def _left(codes: Sequence[str], options: argparse.Namespace) -> Iterator[str]:
    yield f"{count(len(codes), 'finding')} left{_by_code(codes)}."
    if "TD302" in codes:
        yield "A possible secret is never silenced. Remove it, and revoke it if it is real."
    if options.add_noqa and set(codes) - {"TD302"}:
        yield "A noqa inside a string hides any after it. Move it out; 'tooldocs fix' often can."
    elif set(codes) - {"TD302"}:
        yield "'tooldocs check' lists them, and 'tooldocs fix --add-noqa' silences them."


def _by_code(codes: Sequence[str]) -> str:
    tally = ", ".join(f"{code} x{number}" for code, number in sorted(Counter(codes).items()))
    return f" ({tally})" if codes else ""
