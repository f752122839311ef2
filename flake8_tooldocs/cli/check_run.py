"""A flake8 run that does only our work, reads JSON too, and names what it could not read."""

from __future__ import annotations

import argparse
import multiprocessing
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from flake8.checker import FileChecker
from flake8.defaults import NOQA_INLINE_REGEXP
from flake8.exceptions import EarlyQuit
from flake8.main.application import Application
from flake8.options.parse_args import parse_args
from flake8.plugins.finder import Checkers
from flake8.processor import FileProcessor
from flake8.violation import Violation

from flake8_tooldocs.cli.flake8_bridge import as_cannot_run, files_to_read, for_flake8
from flake8_tooldocs.cli.inputs import Unreadable, read_json, require_python
from flake8_tooldocs.cli.languages import is_export
from flake8_tooldocs.cli.terminal import NOT_DONE, complain, with_progress
from flake8_tooldocs.engine.exposure import lines_with_secrets
from flake8_tooldocs.engine.judging import judge, once_each
from flake8_tooldocs.engine.run import Run
from flake8_tooldocs.plugin import Checker
from flake8_tooldocs.prose.secrets import REDACTED
from flake8_tooldocs.source.module import Module

_FILES_WORTH_A_POOL = 100
_NO_STATISTICS = {"tokens": 0, "logical lines": 0, "physical lines": 0}
_Results = tuple[str, list[tuple[str, int, int, str, str | None]], dict[str, int]]
_worker: tuple[Checkers, argparse.Namespace] | None = None


class CheckRun(Application):  # type: ignore[misc]
    unread_status = 0

    def initialize(self, argv: Sequence[str]) -> None:
        with as_cannot_run("flake8 could not start"):
            super().initialize(for_flake8(argv))
        if _may_print_source(self.options):
            self._withhold_secrets()

    def run_checks(self) -> None:
        manager, sources, exports = self.file_checker_manager, [], []
        for path in files_to_read(self.options):
            name = self.options.stdin_display_name if path == "-" else path
            try:
                if is_export(name):
                    exports.append(_check_export(path, name))
                else:
                    require_python(path)
                    sources.append(path)
            except Unreadable as error:
                self._note_unread(name, error)
        manager.filenames, manager.jobs = tuple(sources), min(manager.jobs, len(sources))
        with as_cannot_run("a plugin failed"):
            self._check_sources(sources)
        for name, rows, _ in sorted(manager.results, key=lambda results: results[0]):
            for code, line, _, message, _ in rows:
                if code == "E902":
                    self._note_unread(name, message.partition("] ")[2].partition(":")[0] or message)
                elif code == "E999" and _may_hold_tools(name):
                    self._note_unread(name, f"does not parse: {message} on line {line}")
        manager.results += exports
        manager.stop()
        self.end_time = time.time()

    def _note_unread(self, name: str, cause: object) -> None:
        complain(name, cause)
        self.unread_status = max(self.unread_status, 1 if is_export(name) else NOT_DONE)

    def _check_sources(self, paths: Sequence[str]) -> None:
        manager, options = self.file_checker_manager, self.options
        selected = (*options.select, *(options.extend_select or ()))
        if all(code.startswith("TD") for code in selected) and not options.benchmark:
            steps = zip(with_progress(paths), self._run_ours(paths), strict=True)
            manager.results = [result for _, result in steps]
        else:
            try:
                manager.run()
            except EarlyQuit:
                raise KeyboardInterrupt from None

    def _run_ours(self, paths: Sequence[str]) -> Iterator[_Results]:
        global _worker
        manager, pool = self.file_checker_manager, None
        _worker = _only_ours(self.plugins.checkers), self.options
        if manager.jobs > 1 and len(paths) >= _FILES_WORTH_A_POOL:
            with suppress(OSError, ImportError):  # Some sandboxes have no semaphores.
                pool = multiprocessing.Pool(manager.jobs, _start_worker, (manager.argv,))
        if pool is None:
            yield from map(_check, paths)
            return
        with pool:
            # Neighbours share what they read, so each process gets long stretches.
            stretch = max(len(paths) // (manager.jobs * 8), 8)
            yield from pool.imap_unordered(_check, paths, chunksize=stretch)

    def _withhold_secrets(self) -> None:
        """Change source lines on their way to the formatter, once their noqa has been read."""
        handle, run = self.formatter.handle, Run(Checker.sieves)
        secret_lines = lru_cache(1)(lambda name: _secret_lines(name, self.options, run))

        def handle_without_secrets(error: Violation) -> None:
            if error.physical_line:
                lines, secret = error.physical_line.split("\n"), secret_lines(error.filename)
                shown = (REDACTED if line.strip() in secret else line for line in lines)
                error = error._replace(physical_line="\n".join(shown))
            handle(error)

        self.formatter.handle = handle_without_secrets


class _TreeChecker(FileChecker):  # type: ignore[misc]
    def run_ast_checks(self) -> None:
        if not _may_print_source(self.options) and not _may_silence_us(self.processor.lines):
            self.processor.noqa_line_for = lambda _: ""  # It would tokenize the whole file.
        try:
            tree = self.processor.build_ast()
        except (ValueError, RecursionError, MemoryError) as error:  # flake8 would stop at these.
            raise SyntaxError(str(error) or "it is nested too deeply") from None
        self.processor.build_ast = lambda: tree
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


def _may_print_source(options: argparse.Namespace) -> bool:
    is_plain = options.format in ("default", "pylint") or "%" in options.format
    return options.show_source or not is_plain


def _secret_lines(name: str, options: argparse.Namespace, run: Run) -> set[str]:
    is_stdin = "-" in options.filenames and name == options.stdin_display_name
    lines = FileProcessor("-" if is_stdin else name, options).lines
    module = Module(lines, Path(os.path.abspath(name)))
    rows = lines_with_secrets(module, run.tools(module.path), run.problems(module.path))
    return {line.strip() for row, line in enumerate(lines, 1) if row in rows} - {""}


def _may_hold_tools(name: str) -> bool:
    """A file that we cannot read may hold anything."""
    path = Path(os.path.abspath(name))
    sieve = Checker.sieves.of(path)
    return not sieve.workspace.searched_text(path) or sieve.may_concern_tools(path)


def _check_export(path: str, name: str) -> _Results:
    settings = Checker.sieves.settings
    problems = once_each(judge(read_json(path, settings), settings, names_tools=True))
    # With no source line: it could hold a secret, or be the whole file.
    return name, [(p.code, *p.at.start, p.message, "") for p in problems], _NO_STATISTICS


def _check(path: str) -> _Results:
    assert _worker
    if path != "-" and not _may_hold_tools(path):
        return path, [], _NO_STATISTICS
    checker = _TreeChecker(filename=path, plugins=_worker[0], options=_worker[1])
    results: _Results = checker.run_checks()
    return results
