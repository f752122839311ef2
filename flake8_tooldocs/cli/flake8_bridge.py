"""flake8's options and choice of files. The tests run this on the oldest and newest flake8."""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from flake8.discover_files import expand_paths
from flake8.main.options import stage1_arg_parser
from flake8.options.parse_args import parse_args
from flake8.processor import FileProcessor

from flake8_tooldocs.cli.paths import foreign_below
from flake8_tooldocs.cli.terminal import CannotRun
from flake8_tooldocs.engine.run import Run
from flake8_tooldocs.hints import Sieves
from flake8_tooldocs.plugin import Checker
from flake8_tooldocs.settings import Settings
from flake8_tooldocs.silencing import Silencer

_FORMATS_WITHOUT_SOURCE = ("default", "pylint", "json", "github", "sarif")


def for_flake8(argv: Sequence[str]) -> list[str]:
    """Return the arguments with which every command selects the same rules."""
    given, _ = stage1_arg_parser().parse_known_args(argv)
    for name in filter(None, (given.config, *given.append_config)):
        if name.endswith(".toml"):  # Some would pass for INI, and be ignored without a word.
            raise CannotRun(f"{name}: flake8 takes an INI file such as setup.cfg, and not TOML")
    return ["--select=TD", *argv]


@contextmanager
def as_cannot_run(what: str) -> Iterator[None]:
    """Other people's plugins and configuration may raise anything."""
    try:
        yield
    except CannotRun:
        raise
    except Exception as error:
        cause = str(error).partition("\n")[0]
        raise CannotRun(f"{what}: {type(error).__name__}: {cause}") from None


def options_for(argv: Sequence[str]) -> argparse.Namespace:
    with as_cannot_run("flake8 could not start"):
        options: argparse.Namespace = parse_args(for_flake8(argv))[1]
    return options


def _files_to_read(options: argparse.Namespace) -> Iterator[str]:
    patterns = [*options.filename, *["*.ipynb"] * ("*.py" in options.filename)]
    for named in options.filenames or ["."]:
        found = expand_paths(
            paths=[named],
            stdin_display_name=options.stdin_display_name,
            filename_patterns=patterns,
            exclude=(*options.exclude, *options.extend_exclude),
        )
        if os.path.isdir(named):
            is_foreign = foreign_below(Path(named))
            found = (path for path in found if not is_foreign(Path(path)))
        yield from found


class Configuration:
    """flake8's options for a command line, with its configuration files applied."""

    def __init__(self, argv: Sequence[str], checking: argparse.Namespace | None = None) -> None:
        """`check` gives the options that it has parsed. Only it can print source."""
        self.argv = argv
        self._options = options = checking or options_for(argv)
        with as_cannot_run("flake8 could not start"):
            silencer = Silencer(options)
        shows_source = bool(checking and options.show_source)
        self.settings: Settings = Checker.sieves.settings._replace(shows_source=shows_source)
        # Another plugin's format is handed the source, and may do anything with it.
        is_plain = options.format in _FORMATS_WITHOUT_SOURCE or "%" in options.format
        self.may_print_source = shows_source or not is_plain
        self.sieves = Sieves(self.settings)
        self.run = Run(self.sieves, silencer.is_silenced)
        self.reported = silencer.reported
        self._named = set(self._options.filenames)
        self.max_line_length: int = self._options.max_line_length

    @cached_property
    def plain_flake8(self) -> Silencer:
        """What flake8 reports under the project's own selection."""
        return Silencer(parse_args(self.argv)[1])

    def paths(self) -> list[str]:
        return sorted(set(_files_to_read(self._options)))

    def is_named(self, path: str) -> bool:
        return path in self._named

    def name_of(self, path: str) -> str:
        return str(self._options.stdin_display_name) if path == "-" else path

    def read_lines(self, path: str) -> list[str]:
        return list(FileProcessor(path, self._options).lines)

    def is_ignored(self, text: str) -> bool:
        """Tell whether a `flake8: noqa` line silences a whole file."""
        lines = text.splitlines(keepends=True) if "noqa" in text.lower() else []
        return bool(FileProcessor("", self._options, lines).should_ignore_file())

    def statements(self, name: str, lines: Sequence[str]) -> Callable[[int], str]:
        """Return what gives a line, with those that a string or a backslash joins to it."""
        processor = FileProcessor(name, self._options, list(lines))
        return lambda row: processor.noqa_line_for(row) or ""
