"""`tooldocs check`."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from flake8_tooldocs.cli.file_results import check_path, result_of
from flake8_tooldocs.cli.flake8_application import Flake8
from flake8_tooldocs.cli.inputs import FLAKE8_OPTIONS
from flake8_tooldocs.cli.languages import is_export
from flake8_tooldocs.cli.server import SERVER_USAGE, add_server_options, listing_of
from flake8_tooldocs.render.formats import FORMATS
from flake8_tooldocs.render.results import Result, merged
from flake8_tooldocs.render.summary import summary
from flake8_tooldocs.render.terminal import NOT_DONE, CannotRun, complain, with_progress


def run(parser: argparse.ArgumentParser, argv: Sequence[str]) -> int:
    own, flake8_argv = _parse(parser, argv)
    flake8 = Flake8(flake8_argv)
    _require_format(flake8)
    configuration, options = flake8.configuration, flake8.options
    scope = None
    if listed := listing_of(own, configuration):
        results = [result_of(*each, configuration) for each in listed.problems()]
    elif own.since is not None:
        results, scope = _check_since(own.since, flake8)
    else:
        paths = configuration.paths()
        results = [check_path(path, configuration) for path in with_progress(paths)]
        results += flake8.other_findings(paths)
    results = merged(results)
    for result in results:
        for words in (*result.unread, *result.notices):
            complain(result.name, words)
    if options.format in FORMATS:
        _write(FORMATS[options.format](results), options)
    else:
        flake8.print(results)
    sys.stdout.flush()
    if not options.quiet:
        closing = summary(results, scope, is_brief=not sys.stderr.isatty())
        sys.stderr.writelines(f"{line}\n" for line in closing)
    return max(_status(results, options, own.fail_on), listed.status if listed else 0)


def _parse(
    parser: argparse.ArgumentParser, argv: Sequence[str]
) -> tuple[argparse.Namespace, list[str]]:
    parser.usage = (
        f"%(prog)s [--format FORMAT] [--since REV] [--fail-on LEVEL] [flake8 options] [PATH ...]"
        f"\n{' ' * 22}" + SERVER_USAGE
    )
    parser.epilog = (
        f"{FLAKE8_OPTIONS} A PATH is a folder, a Python file, a notebook, or definitions that are"
        " exported as JSON."
    )
    parser.add_argument("--format", help=f"{', '.join(FORMATS)}, or any of flake8's")
    parser.add_argument(
        "--since", metavar="REV", help="report only the findings that a git revision did not have"
    )
    parser.add_argument(
        "--fail-on",
        choices=("warning", "error"),
        default="warning",
        help="with error, only errors and tools that were not checked (TD8) give status 1",
    )
    add_server_options(parser)
    own, flake8_argv = parser.parse_known_args(argv)
    if own.since is not None and own.server is not None:
        raise CannotRun("--since compares files with a revision, so it does not go with --server")
    if own.format is not None:  # flake8 is told, since its configuration may name another.
        flake8_argv.insert(0, f"--format={'default' if own.format == 'text' else own.format}")
    return own, flake8_argv


def _require_format(flake8: Flake8) -> None:
    """flake8 would take an unknown name for a template, and print it for each finding."""
    known, given = {*FORMATS, *flake8.plugins.reporters}, flake8.options.format
    if given not in known and given.lower() != "default" and "%" not in given:
        names = ", ".join(sorted(name for name in known if not name.startswith("quiet")))
        raise CannotRun(f"there is no format {given!r}; give one of {names}, or a template")


def _check_since(revision: str, flake8: Flake8) -> tuple[list[Result], str]:
    from flake8_tooldocs.cli.since import Since

    configuration = flake8.configuration
    since = Since(revision, configuration)
    paths = list(filter(os.path.lexists, configuration.paths()))  # The others were deleted since.
    own = (path for path in paths if path not in since.links)
    results = [check_path(path, configuration, since.keeps) for path in own]
    return results + flake8.other_findings(paths), since.summary


def _write(lines: Iterable[str], options: argparse.Namespace) -> None:
    document = "".join(f"{line}\n" for line in lines)
    if options.output_file:  # flake8 would append, and a second document spoils the first.
        Path(options.output_file).parent.mkdir(parents=True, exist_ok=True)
        Path(options.output_file).write_text(document, "utf-8", "backslashreplace")
    if options.tee or not options.output_file:
        sys.stdout.write(document)


def _status(results: Sequence[Result], options: argparse.Namespace, fail_on: str) -> int:
    unread = (1 if is_export(result.name) else NOT_DONE for result in results if result.unread)
    entries = [entry for result in results for entry in result.entries]
    if fail_on == "error":
        entries = [each for each in entries if each.level == "error" or each.code.startswith("TD8")]
    return max([int(bool(entries) and not options.exit_zero), *unread])
