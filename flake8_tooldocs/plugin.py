"""The flake8 checker. On a file without tools, it loads no adapter and no rule."""

from __future__ import annotations

import argparse
import ast
import atexit
import gc
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from flake8_tooldocs.config.pyproject import TomlSettings, table_for, table_in
from flake8_tooldocs.config.settings import OPTIONS, BadSetting, Settings
from flake8_tooldocs.project.text_filter import Projects

if TYPE_CHECKING:
    from flake8_tooldocs.config.silencing import Silencer
    from flake8_tooldocs.engine.run import Run


class Checker:
    # flake8 parses its options anew for each run, even in an editor's long-lived process.
    projects = Projects(Settings())
    _options: argparse.Namespace | None = None
    _engine: tuple[Run, Silencer | None] | None = None
    _checked: set[str] = set()
    _unforked: Sequence[str] = ()  # The paths of a run that may yet start workers.

    def __init__(self, tree: ast.AST, lines: Sequence[str], filename: str) -> None:
        self._tree = tree
        self._lines = lines
        self._filename = filename

    @staticmethod
    def add_options(manager: Any) -> None:
        for option in OPTIONS:
            manager.add_option(f"--{option.name}", parse_from_config=True, help=option.help)
        manager.add_option(
            "--tooldocs-config",
            metavar="FILE",
            help="the TOML file that has [tool.tooldocs] (default: the nearest pyproject.toml)",
        )

    @classmethod
    def parse_options(cls, _manager: object, options: argparse.Namespace, _paths: object) -> None:
        # flake8 takes --isolated off the command line, and leaves no trace of it in the options.
        first_stage = sys._getframe(1).f_locals.get("args0", options)
        try:
            options.tooldocs_table = _table(options, is_isolated=first_stage.isolated)
            settings = _settings(options, options.tooldocs_table)
        except BadSetting as error:
            print(f"flake8-tooldocs: {error}", file=sys.stderr)
            raise SystemExit(2) from None
        cls._options, cls._unforked = options, options.filenames or ["."]
        cls._start(settings._replace(shows_source=bool(options.show_source)))

    def run(self) -> Iterator[tuple[int, int, str, type]]:
        Checker._unforked = ()
        if self._filename in self._checked:  # Some hosts check again without parsing the options.
            self._start(self.projects.settings)
        self._checked.add(self._filename)
        text = "".join(self._lines)
        text_filter, path = self.projects.opened(self._filename, text)
        if text_filter.may_concern_tools(path):
            with _without_collector():
                run, silencer = self._started_engine()
                run.open(self._filename, text, self._tree)
                findings = [problem.finding for problem in run.problems(path)]
                if silencer:
                    findings = silencer.for_flake8(self._filename, self._lines, findings)
            for each in findings:
                yield each.line, each.column, f"{each.code} {each.message}", Checker

    @classmethod
    def _start(cls, settings: Settings) -> None:
        cls.projects, cls._engine, cls._checked = Projects(settings), None, set()

    @classmethod
    def before_fork(cls) -> None:
        """Follow each project before flake8 starts its workers, or every one of them would."""
        names, cls._unforked = cls._unforked, ()
        for named in (Path(os.path.abspath(name)) for name in names):
            is_folder = os.path.isdir(named)
            text_filter = cls.projects.of(named / "*" if is_folder else named)
            given = (p for p in text_filter.active if named in p.parents) if is_folder else [named]
            for path in islice(filter(text_filter.is_searched, given), 1):
                if text_filter.may_concern_tools(path):
                    with _without_collector():
                        cls._started_engine()[0].contents(path)

    @classmethod
    def _started_engine(cls) -> tuple[Run, Silencer | None]:
        from flake8_tooldocs.config.silencing import Silencer
        from flake8_tooldocs.engine.run import Run, Selection

        if cls._engine is None and cls._options:
            atexit.register(gc.freeze)  # Spares the last collection, as the interpreter ends.
            silencer = Silencer(cls._options)
            selection = Selection(
                silencer.is_given, silencer.is_excluded, silencer.is_silenced, silencer.is_named
            )
            run = Run(cls.projects, selection)
            named = {Path(os.path.abspath(name)) for name in _named(cls._options)}
            run.focus = None if any(map(os.path.isdir, named)) else named
            cls._engine = run, silencer
        return cls._engine or (Run(cls.projects), None)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=Checker.before_fork)


@contextmanager
def _without_collector() -> Iterator[None]:
    """The engine makes many objects and little garbage. Collecting is a third of a save."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        _spare_first_objects()
        if was_enabled:
            gc.enable()


@cache
def _spare_first_objects() -> None:
    """Or the next collection walks the whole engine and its first project, which both stay."""
    gc.freeze()


def _table(options: argparse.Namespace, *, is_isolated: bool) -> TomlSettings:
    if options.tooldocs_config:
        return table_in(options.tooldocs_config)
    return TomlSettings() if is_isolated else table_for(_named(options))


def _named(options: argparse.Namespace) -> list[str]:
    return [options.stdin_display_name if name == "-" else name for name in options.filenames]


def _settings(options: argparse.Namespace, table: TomlSettings) -> Settings:
    values = {option.field: getattr(options, f"tooldocs_{option.field}") for option in OPTIONS}
    values |= {field: value for field, value in table.options.items() if values[field] is None}
    selected = [*(options.select or ()), *(options.extend_select or ()), *table.extend_select]
    settings = Settings.parse(values, selected)
    if settings.decorators or settings.functions or settings.sdk_versions:
        from flake8_tooldocs.discovery.releases import validate

        with table.blamed():
            validate(Settings.parse(table.options))
        validate(settings)
    return settings
