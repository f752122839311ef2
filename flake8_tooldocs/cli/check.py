"""`tooldocs check`."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from flake8_tooldocs.cli.check_pool import check_paths
from flake8_tooldocs.cli.check_run import Flake8
from flake8_tooldocs.cli.inputs import FLAKE8_OPTIONS
from flake8_tooldocs.cli.languages import is_export, is_other_language
from flake8_tooldocs.cli.output.formats import FORMATS
from flake8_tooldocs.cli.output.results import Result
from flake8_tooldocs.cli.output.summary import summary
from flake8_tooldocs.cli.terminal import NOT_DONE, CannotRun, complain
from flake8_tooldocs.inputs.notebooks import is_notebook


def run(parser: argparse.ArgumentParser, argv: Sequence[str]) -> int:
    parser.usage = "%(prog)s [--format FORMAT] [flake8 options] [PATH ...]"
    parser.epilog = (
        f"{FLAKE8_OPTIONS} A PATH is a folder, a Python file, a notebook, or definitions that are"
        " exported as JSON."
    )
    parser.add_argument("--format", help=f"{', '.join(FORMATS)}, or any of flake8's")
    own, flake8_argv = parser.parse_known_args(argv)
    if own.format is not None:
        flake8_argv.insert(0, f"--format={'default' if own.format == 'text' else own.format}")
    flake8 = Flake8(flake8_argv)
    _require_format(flake8)
    results = _check(flake8)
    for result in results:
        for words in (*result.unread, *result.notices):
            complain(result.name, words)
    _print(results, flake8)
    return _status(results, flake8.options)


def _require_format(flake8: Flake8) -> None:
    """flake8 would take an unknown name for a template, and print it for each finding."""
    known, given = {*FORMATS, *flake8.plugins.reporters}, flake8.options.format
    if given not in known and given.lower() != "default" and "%" not in given:
        names = ", ".join(sorted(name for name in known if not name.startswith("quiet")))
        raise CannotRun(f"there is no format {given!r}; give one of {names}, or a template")


def _check(flake8: Flake8) -> list[Result]:
    configuration = flake8.configuration
    paths = configuration.paths()
    results = check_paths(paths, configuration, flake8.jobs)
    if flake8.needs_other_plugins:
        modules = [path for path in paths if _is_module(path, configuration.name_of(path))]
        results += flake8.run_other_plugins(modules)
    return _merged(results)


def _is_module(path: str, name: str) -> bool:
    return not (is_export(name) or is_notebook(name) or is_other_language(path))


def _merged(results: Iterable[Result]) -> list[Result]:
    """Make one result for each name, and put them and their entries in flake8's order."""
    merged: dict[str, Result] = {}
    for result in results:
        first = merged.setdefault(result.name, result._replace(entries=()))
        entries = [*first.entries, *result.entries]
        entries.sort(key=lambda entry: (entry.cell or 0, entry.line, entry.column))
        merged[result.name] = first._replace(entries=entries)
    return [merged[name] for name in sorted(merged)]


def _print(results: Sequence[Result], flake8: Flake8) -> None:
    options = flake8.options
    if options.format in FORMATS:
        document = "".join(f"{line}\n" for line in FORMATS[options.format](results))
        if options.output_file:  # flake8 would append, and a second document spoils the first.
            Path(options.output_file).parent.mkdir(parents=True, exist_ok=True)
            Path(options.output_file).write_text(document, "utf-8", "backslashreplace")
        if options.tee or not options.output_file:
            sys.stdout.write(document)
    else:
        flake8.print(results)
    if sys.stderr.isatty() and not options.quiet:
        sys.stdout.flush()
        print("\n".join(summary(results)), file=sys.stderr)


def _status(results: Sequence[Result], options: argparse.Namespace) -> int:
    unread = (1 if is_export(result.name) else NOT_DONE for result in results if result.unread)
    has_findings = any(result.entries for result in results) and not options.exit_zero
    return max([int(has_findings), *unread])
