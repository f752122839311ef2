"""flake8's part in a check: its options, its other plugins, and its ways of printing."""

from __future__ import annotations

import re
import sys
import time
from collections.abc import Iterator, Sequence

from concurrent import futures
from flake8 import checker
from flake8.formatting.default import Nothing
from flake8.main.application import Application
from flake8.style_guide import StyleGuideManager
from flake8.violation import Violation

from flake8_tooldocs.cli.file_results import source_printer
from flake8_tooldocs.cli.flake8_bridge import Configuration, as_cannot_run, for_flake8
from flake8_tooldocs.cli.languages import is_export, is_other_language
from flake8_tooldocs.inputs.notebooks import is_notebook
from flake8_tooldocs.plugin import Checker
from flake8_tooldocs.prose.quoting import printable
from flake8_tooldocs.prose.secrets import redact
from flake8_tooldocs.render.results import Reported, Result
from flake8_tooldocs.render.terminal import has_colour


class Flake8(Application):  # type: ignore[misc]
    def __init__(self, argv: Sequence[str]) -> None:
        super().__init__()
        with as_cannot_run("flake8 could not start"):
            self.initialize(for_flake8(argv))
        self.configuration = Configuration(argv, checking=self.options)

    def other_findings(self, paths: Sequence[str]) -> list[Result]:
        """Run the other plugins, but only if the selection names a code that is not ours."""
        selected = (*self.options.select, *(self.options.extend_select or ()))
        if all(code.startswith("TD") for code in selected) and not self.options.benchmark:
            return []
        return list(self._run_plugins([path for path in paths if self._is_module(path)]))

    def _is_module(self, path: str) -> bool:
        name = self.configuration.name_of(path)
        return not (is_export(name) or is_notebook(name) or is_other_language(path))

    def _run_plugins(self, paths: Sequence[str]) -> Iterator[Result]:
        manager = self.file_checker_manager
        manager.filenames, jobs = tuple(paths), min(manager.jobs, len(paths))
        others = [plugin for plugin in manager.plugins.tree if plugin.obj is not Checker]
        manager.plugins = manager.plugins._replace(tree=others)
        with as_cannot_run("a plugin failed"):
            if jobs < 2 or not _ran_in_parallel(manager, jobs):
                manager.run_serial()
        manager.stop()
        guide = StyleGuideManager(self.options, Nothing(self.options))
        paths_by_name = {self.configuration.name_of(path): path for path in paths}
        for name, rows, _ in manager.results:
            entries = [
                Reported(
                    name, line, (column or 0) + 1, code, printable(redact(text)), saved_line=line
                )
                for code, line, column, text, source in rows
                if not re.fullmatch(r"TD\d\d\d", code)  # A worker that is not forked has ours.
                and guide.handle_error(code, name, line, column, text, source)
            ]
            if self.configuration.may_print_source and any(entry.line for entry in entries):
                lines = self.configuration.read_lines(paths_by_name[name])
                printed = source_printer(name, lines, self.configuration)
                entries = [entry._replace(source=printed(entry.line)) for entry in entries]
            yield Result(name, entries)

    def print(self, results: Sequence[Result]) -> None:
        """Print in one of flake8's formats, with the counts that its options ask for."""
        self._results, self.end_time = results, time.time()
        if self.options.color == "auto" and not has_colour(sys.stdout):
            self.formatter.color = False  # flake8 does not know NO_COLOR.
        self.report()
        if self.options.count:
            print(sum(len(result.entries) for result in results))

    def report_errors(self) -> None:
        for result in self._results:
            self.formatter.beginning(result.name)
            for entry in result.entries:
                holder = printable(entry.name) if self.options.quiet else entry.holder
                violation = Violation(
                    entry.code, holder, entry.line, entry.column, entry.message, entry.source
                )
                self.formatter.handle(violation)
                self.guide.stats.record(violation)
            self.formatter.finished(result.name)


def _ran_in_parallel(manager: checker.Manager, jobs: int) -> bool:
    """flake8's own pool may hang for good as it ends its workers, after a plugin has raised."""
    try:
        pool = futures.ProcessPoolExecutor(jobs, None, checker._mp_init, (manager.argv,))
    except (OSError, NotImplementedError):  # The system has no semaphores.
        return False
    try:
        with checker._mp_prefork(manager.plugins, manager.options):
            manager.results = list(pool.map(checker._mp_run, manager.filenames))
    finally:
        pool.shutdown(cancel_futures=True)
    return True
