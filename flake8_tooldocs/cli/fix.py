"""`tooldocs fix`."""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TextIO

from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.cli.inputs import FLAKE8_OPTIONS, Unreadable, as_unreadable, require_python
from flake8_tooldocs.cli.languages import is_export
from flake8_tooldocs.cli.terminal import complain, with_progress
from flake8_tooldocs.fixes.document import Document
from flake8_tooldocs.fixes.linting import Linter, Outcome
from flake8_tooldocs.fixes.noqa import add_noqa
from flake8_tooldocs.fixes.repair import repair
from flake8_tooldocs.prose.quoting import count, printable


def run(parser: argparse.ArgumentParser, argv: Sequence[str]) -> int:
    parser.usage = "%(prog)s [--diff] [--add-noqa] [flake8 options] [PATH ...]"
    parser.epilog = f"{FLAKE8_OPTIONS} The exit status is 1 if findings are left."
    parser.add_argument("--diff", action="store_true", help="print the changes and write nothing")
    parser.add_argument(
        "--add-noqa", action="store_true", help="edit no text, and silence all but TD302 instead"
    )
    options, flake8_argv = parser.parse_known_args(argv)
    configuration = Configuration(flake8_argv)
    outcomes: dict[str, Outcome] = {}
    has_errors = False
    for path in with_progress(configuration.paths()):
        try:
            if outcome := _fix_file(path, configuration, options):
                outcomes[path] = outcome
        except Unreadable as error:
            complain(path, error)
            has_errors = True
    if options.diff:
        for path, outcome in outcomes.items():
            if outcome.resolved:
                _print_diff(path, outcome)
    _report(outcomes, options, sys.stderr if options.diff else sys.stdout)
    is_pending = any(each.left or (options.diff and each.resolved) for each in outcomes.values())
    return int(has_errors or is_pending)


def _fix_file(
    path: str, configuration: Configuration, options: argparse.Namespace
) -> Outcome | None:
    if path == "-" or is_export(path):
        raise Unreadable("only Python files on disk can be fixed")
    require_python(path)
    linter = Linter(path, configuration.run, partial(configuration.reported, path))
    with as_unreadable():
        document = Document.load(path)
        sieve, absolute = configuration.sieves.opened(path, document.text)
        if not sieve.may_concern_tools(absolute):
            return None
        if options.add_noqa:
            reported = partial(configuration.plain_flake8.reported, path)
            outcome = add_noqa(document, linter, configuration.max_line_length, reported)
        else:
            outcome = repair(document, linter, configuration.max_line_length)
        if outcome.resolved and not options.diff:
            try:
                outcome.after.document.save(path)
            except OSError:
                configuration.sieves.opened(path, document.text)
                raise
    return outcome


def _print_diff(path: str, outcome: Outcome) -> None:
    content, is_redacted = outcome.diff(path)
    if sys.stdout.isatty():  # A terminal would obey control characters, and hide invisible ones.
        for line in content.splitlines():
            text = line.decode(outcome.after.document.encoding, "replace")
            print("\t".join(map(printable, text.split("\t"))))
    else:
        sys.stdout.buffer.write(content)
    if is_redacted:
        complain(path, "a changed line holds a possible secret, so its diff will not apply")


def _report(outcomes: Mapping[str, Outcome], options: argparse.Namespace, stream: TextIO) -> None:
    resolved = [code for outcome in outcomes.values() for code in outcome.resolved]
    left = [(path, finding) for path, outcome in outcomes.items() for finding in outcome.left]
    for path, (code, message, line, column) in left:
        if options.add_noqa or code == "TD302":
            print(f"{printable(path)}:{line}:{column + 1}: {code} {message}", file=stream)
    verbs = ("Would silence", "Silenced") if options.add_noqa else ("Would fix", "Fixed")
    verb = verbs[not options.diff]
    files = count(sum(bool(outcome.resolved) for outcome in outcomes.values()), "file")
    codes = [finding.code for _, finding in left]
    print(
        f"{verb} {count(len(resolved), 'finding')} in {files}{_by_code(resolved)}.",
        file=stream,
    )
    print(f"{count(len(left), 'finding')} left{_by_code(codes)}.", file=stream)
    if "TD302" in codes:
        print(
            "A possible secret is never silenced. Remove it, and revoke it if it is real.",
            file=stream,
        )
    if options.add_noqa and set(codes) - {"TD302"}:
        print(
            "A noqa inside a string hides any after it. Move it out; 'tooldocs fix' often can.",
            file=stream,
        )
    elif set(codes) - {"TD302"}:
        print(
            "'tooldocs check' lists them, and 'tooldocs fix --add-noqa' silences them.", file=stream
        )


def _by_code(codes: Sequence[str]) -> str:
    tally = ", ".join(f"{code} x{number}" for code, number in sorted(Counter(codes).items()))
    return f" ({tally})" if codes else ""
