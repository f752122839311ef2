"""`tooldocs fix`."""

from __future__ import annotations

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path

from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.cli.inputs import (
    FLAKE8_OPTIONS,
    Unreadable,
    as_unreadable,
    problems_of,
    read_input,
    reported_of,
    require_python,
)
from flake8_tooldocs.cli.languages import is_export
from flake8_tooldocs.config.noqa import names_our_codes
from flake8_tooldocs.engine.run import Run
from flake8_tooldocs.fixes.document import Document
from flake8_tooldocs.fixes.linting import Linter, Outcome
from flake8_tooldocs.fixes.noqa import add_noqa
from flake8_tooldocs.fixes.repair import repair_all
from flake8_tooldocs.fixes.unused_noqa import remove_unused_noqa
from flake8_tooldocs.fixes.widths import Widths
from flake8_tooldocs.inputs.notebooks import is_notebook
from flake8_tooldocs.model.finding import Finding
from flake8_tooldocs.project.files import Disk, absolute
from flake8_tooldocs.project.layout import root_of
from flake8_tooldocs.render.fix_report import print_diff, report
from flake8_tooldocs.render.terminal import CannotRun, complain, with_progress


def run(parser: argparse.ArgumentParser, argv: Sequence[str]) -> int:
    parser.usage = (
        "%(prog)s [--diff] [--add-noqa] [--remove-unused-noqa] [flake8 options] [PATH ... | -]"
    )
    parser.epilog = (
        f"{FLAKE8_OPTIONS} With '-', it reads standard input and writes all of it to standard "
        "output; --stdin-display-name says which file that is. The exit status is 1 if findings "
        "are left, unless you give --exit-zero."
    )
    parser.add_argument("--diff", action="store_true", help="print the changes and write nothing")
    parser.add_argument(
        "--add-noqa", action="store_true", help="edit no text, and silence all but TD302 instead"
    )
    parser.add_argument(
        "--remove-unused-noqa",
        action="store_true",
        help="edit no text, and remove the selected TD codes from comments that silence nothing",
    )
    options, flake8_argv = parser.parse_known_args(argv)
    if "-" not in flake8_argv:
        return _Fixer(Configuration(flake8_argv), options).fix_all()
    if sys.stdin is None:
        raise CannotRun("standard input is closed")
    buffer = bytearray(sys.stdin.buffer.read())
    try:
        configuration = Configuration(flake8_argv)
        if configuration.named != ["-"]:
            raise CannotRun("'-' must be the only path; name its file with --stdin-display-name")
        return _Fixer(configuration, options, buffer).fix_all()
    finally:  # An editor puts the output in the place of its buffer, whatever went wrong.
        if not options.diff:
            sys.stdout.buffer.write(buffer)


class _Fixer:
    def __init__(
        self,
        configuration: Configuration,
        options: argparse.Namespace,
        buffer: bytearray | None = None,
    ) -> None:
        """`buffer` holds standard input, and is edited in the place of a file."""
        self._configuration = configuration
        self._options = options
        self._buffer = buffer
        self._unsilenced = Run(configuration.projects)
        self._widths = cache(configuration.widths)
        self._reasons: dict[str, Mapping[Finding, str]] = {}
        self._has_errors = False

    def fix_all(self) -> int:
        configuration, options = self._configuration, self._options
        outcomes: dict[str, Outcome] = {}
        in_notebooks: dict[str, int] = {}
        projects: dict[Path, list[str]] = defaultdict(list)
        for path in configuration.paths():
            name = configuration.name_of(path)
            if is_notebook(name) and not configuration.is_named(path):
                in_notebooks[name] = self._count_findings(path)
            else:
                projects[configuration.projects.root_of(absolute(name))].append(name)
        for names in projects.values():
            outcomes |= {name: self._saved(name, each) for name, each in self._edited(names)}
        outcomes = dict(sorted(outcomes.items()))
        changed = {name: each for name, each in outcomes.items() if each.is_changed}
        for name, outcome in changed.items() if options.diff else ():
            print_diff(name, outcome)
        is_output_taken = options.diff or self._buffer is not None
        stream = sys.stderr if is_output_taken else sys.stdout
        report(outcomes, self._reasons, in_notebooks, options, stream)
        is_left = any(each.left for each in outcomes.values()) or any(in_notebooks.values())
        is_pending = is_left or bool(options.diff and changed)
        return int(self._has_errors or (is_pending and not configuration.options.exit_zero))

    def _count_findings(self, path: str) -> int:
        with suppress(Unreadable):  # It would not be edited if it could be read.
            source = read_input(path, self._configuration)
            problems = problems_of(source, self._configuration)
            return len(reported_of(source, problems, self._configuration))
        return 0

    def _edited(self, names: Sequence[str]) -> Iterator[tuple[str, Outcome]]:
        """Edit some files of one project, in memory."""
        configuration, options = self._configuration, self._options
        to_repair: dict[Linter, tuple[Document, int]] = {}
        for name in with_progress(names):
            with self._complaining(name), as_unreadable():
                document = self._read(name)
                text_filter, path = configuration.projects.opened(name, document.text)
                removes = options.remove_unused_noqa and names_our_codes(document.lines)
                if not (removes or text_filter.may_concern_tools(path)):
                    continue
                linter = Linter(name, configuration.run, partial(configuration.reported, name))
                widths = self._widths(path.parent, text_filter.workspace)
                linter.run.open(name, document.text)
                if options.add_noqa or options.remove_unused_noqa:
                    yield name, self._commented(document, linter, widths)
                else:
                    to_repair[linter] = document, widths.limit
        for linter, (outcome, self._reasons[linter.path]) in repair_all(to_repair).items():
            yield linter.path, outcome

    @contextmanager
    def _complaining(self, name: str) -> Iterator[None]:
        try:
            yield
        except Unreadable as error:
            complain(name, error)
            self._has_errors = True

    def _read(self, name: str) -> Document:
        if is_notebook(name):
            raise Unreadable("notebooks are not edited; 'tooldocs check' lists their findings")
        if is_export(name):
            raise Unreadable("only Python files can be fixed")
        if self._buffer is not None:
            return Document.of(bytes(self._buffer))
        require_python(name)
        return Document.of(Path(name).read_bytes())

    def _saved(self, name: str, outcome: Outcome) -> Outcome:
        with self._complaining(name), as_unreadable():
            if outcome.is_changed:
                self._save(name, outcome.after.document)
            return outcome
        self._reasons.pop(name, None)
        return Outcome(outcome.before, outcome.before, ())

    def _commented(self, document: Document, linter: Linter, widths: Widths) -> Outcome:
        options = self._options
        current, cleaned = linter.check(document), None
        if options.remove_unused_noqa:
            cleaned = remove_unused_noqa(current, linter, self._unsilenced, widths.limit)
            current = cleaned.after
        if cleaned and not options.add_noqa:
            return cleaned
        keep_reported = partial(self._configuration.plain_flake8.reported, linter.path)
        added = add_noqa(current, linter, widths, keep_reported)
        return added._replace(before=cleaned.before, removed=cleaned.removed) if cleaned else added

    def _save(self, name: str, document: Document) -> None:
        if self._buffer is None and _leaves_project(name):
            raise Unreadable("not edited, as a link leads out of the project")
        if self._options.diff:
            return
        if self._buffer is None:
            document.save(name)
        else:
            self._buffer[:] = b"".join(document.encoded_lines)


def _leaves_project(name: str) -> bool:
    """The working folder's project comes first, since a linked folder may be a project too."""
    path = absolute(name)
    roots = (root_of(folder, Disk()) for folder in (Path.cwd(), path.parent))
    root = next(each for each in roots if path.is_relative_to(each))
    return not Path(name).resolve().is_relative_to(root.resolve())
