"""Running flake8 through its internals. The tests run it on the oldest and newest flake8."""

from __future__ import annotations

import argparse
import multiprocessing
import os
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from flake8.checker import FileChecker
from flake8.defaults import NOQA_INLINE_REGEXP
from flake8.discover_files import expand_paths
from flake8.exceptions import ExecutionError
from flake8.main.application import Application
from flake8.options.parse_args import parse_args
from flake8.plugins.finder import Checkers
from flake8.processor import FileProcessor

from flake8_tooldocs.cli.terminal import with_progress
from flake8_tooldocs.engine.run import Run
from flake8_tooldocs.hints import Sieves
from flake8_tooldocs.model.finding import Finding
from flake8_tooldocs.plugin import Checker
from flake8_tooldocs.settings import Settings
from flake8_tooldocs.silencing import Silencer

_FILES_WORTH_A_POOL = 100
_NO_STATISTICS = {"tokens": 0, "logical lines": 0, "physical lines": 0}
_Results = tuple[str, list[tuple[str, int, int, str, str | None]], dict[str, int]]
_worker: tuple[Checkers, argparse.Namespace] | None = None


class Configuration:
    """flake8's options for a command line, with its configuration files applied."""

    def __init__(self, argv: Sequence[str]) -> None:
        try:
            _, self._options = parse_args(argv)
            selected = [*(self._options.select or ["TD"]), *(self._options.extend_select or ())]
            if not any(code.startswith("TD") for code in selected):
                self._options.select = ["TD"]  # As `tooldocs check` does.
            silencer = Silencer(self._options)
        except ExecutionError as error:
            raise SystemExit(f"tooldocs: {error}") from None
        self.settings: Settings = Checker.sieves.settings._replace(shows_source=False)
        self.sieves = Sieves(self.settings)
        self.run = Run(self.sieves, silencer.is_silenced)
        self.reported = silencer.reported
        self.max_line_length: int = self._options.max_line_length

    def paths(self) -> list[str]:
        options = self._options
        found = expand_paths(
            paths=options.filenames,
            stdin_display_name=options.stdin_display_name,
            filename_patterns=options.filename,
            exclude=(*options.exclude, *options.extend_exclude),
        )
        return sorted(set(found))

    def name_of(self, path: str) -> str:
        return str(self._options.stdin_display_name) if path == "-" else path

    def read_lines(self, path: str) -> list[str]:
        return list(FileProcessor(path, self._options).lines)


class CheckRun(Application):  # type: ignore[misc]
    """A flake8 run that does only our work, and also reads the files that `read_other` takes."""

    def __init__(self, read_other: Callable[[str, str], list[Finding] | None]) -> None:
        super().__init__()
        self._read_other = read_other

    def run_checks(self) -> None:
        manager, options = self.file_checker_manager, self.options
        manager.start()
        sources, others = [], []
        for path in manager.filenames:
            name = options.stdin_display_name if path == "-" else path
            findings = self._read_other(path, name)
            if findings is None:
                sources.append(path)
            else:  # With no source line: it could hold a secret, or be the whole file.
                rows = [(each.code, each.line, each.column, each.message, "") for each in findings]
                others.append((name, rows, _NO_STATISTICS))
        manager.filenames = tuple(sources)
        selected = (*options.select, *(options.extend_select or ()))
        if all(code.startswith("TD") for code in selected) and not options.benchmark:
            steps = zip(with_progress(sources), self._run_ours(sources), strict=True)
            manager.results = [result for _, result in steps]
        else:
            manager.run()
        manager.results += others
        manager.stop()
        self.end_time = time.time()

    def _run_ours(self, paths: Sequence[str]) -> Iterator[_Results]:
        global _worker
        manager = self.file_checker_manager
        _worker = _only_ours(self.plugins.checkers), self.options
        if manager.jobs < 2 or len(paths) < _FILES_WORTH_A_POOL:
            yield from map(_check, paths)
            return
        with multiprocessing.Pool(manager.jobs, _start_worker, (manager.argv,)) as pool:
            # Neighbours share what they read, so each process gets long stretches.
            stretch = max(len(paths) // (manager.jobs * 8), 8)
            yield from pool.imap_unordered(_check, paths, chunksize=stretch)


class _TreeChecker(FileChecker):  # type: ignore[misc]
    def run_ast_checks(self) -> None:
        options = self.options
        is_plain = options.format in ("default", "pylint") or "%" in options.format
        if is_plain and not options.show_source and not _may_silence_us(self.processor.lines):
            self.processor.noqa_line_for = lambda _: ""  # It would tokenize the whole file.
        super().run_ast_checks()

    def process_tokens(self) -> None:
        """Only other plugins read tokens."""


def _may_silence_us(lines: Sequence[str]) -> bool:
    comments = NOQA_INLINE_REGEXP.finditer("".join(lines))
    return any("T" in (comment["codes"] or "T") for comment in comments)


def _only_ours(checkers: Checkers) -> Checkers:
    return Checkers([plugin for plugin in checkers.tree if plugin.obj is Checker], [], [])


def _start_worker(argv: Sequence[str]) -> None:
    global _worker
    if _worker is None:  # The process was spawned, not forked.
        plugins, options = parse_args(argv)
        _worker = _only_ours(plugins.checkers), options


def _check(path: str) -> _Results:
    assert _worker
    if path != "-":
        absolute = Path(os.path.abspath(path))
        sieve = Checker.sieves.of(absolute)
        # A file that we cannot read is for flake8 to report.
        if sieve.workspace.searched_text(absolute) and not sieve.may_concern_tools(absolute):
            return path, [], _NO_STATISTICS
    results: _Results = _TreeChecker(
        filename=path, plugins=_worker[0], options=_worker[1]
    ).run_checks()
    return results
