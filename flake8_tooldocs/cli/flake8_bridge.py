"""flake8's options and choice of files. The tests run this on the oldest and newest flake8."""

from __future__ import annotations

import argparse
import logging
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from flake8.discover_files import expand_paths
from flake8.options.parse_args import parse_args
from flake8.processor import FileProcessor
from flake8.utils import fnmatch, matches_filename

from flake8_tooldocs.cli.foreign_files import foreign_below
from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.config.silencing import Silencer, is_set_up_for_other_codes
from flake8_tooldocs.engine.run import Run, Selection
from flake8_tooldocs.fixes.widths import Widths, widths_for
from flake8_tooldocs.model.limits import Limit
from flake8_tooldocs.plugin import Checker
from flake8_tooldocs.project.files import Files
from flake8_tooldocs.project.text_filter import Projects
from flake8_tooldocs.project.tree import Workspace
from flake8_tooldocs.render.terminal import CannotRun

_FORMATS_WITHOUT_SOURCE = ("default", "pylint", "json", "github", "sarif")


def for_flake8(argv: Sequence[str]) -> list[str]:
    """Return the arguments with which every command selects the same rules."""
    return ["--select=TD", *_with_toml_for_us(argv)]


def _with_toml_for_us(argv: Sequence[str]) -> Iterator[str]:
    """flake8 would take some TOML for INI, and ignore it without a word."""
    for word in (words := iter(argv)):
        option, equals, value = word.partition("=")
        if option in ("--config", "--append-config"):
            value = value if equals else next(words, "")
            is_toml = value.lower().endswith(".toml")
            word = f"{'--tooldocs-config' if is_toml else option}={value}"
        yield word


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


class Configuration:
    """flake8's options for a command line, with its configuration files applied."""

    def __init__(self, argv: Sequence[str], checking: argparse.Namespace | None = None) -> None:
        """`check` gives the options that it has parsed. Only it can print source."""
        self.argv = argv
        self.options = options = checking or options_for(argv)
        self.named: list[str] = options.filenames  # As typed. With none, "." is read.
        shows_source = bool(checking and options.show_source)
        # Another plugin's format is handed the source, and may do anything with it.
        is_plain = options.format in _FORMATS_WITHOUT_SOURCE or "%" in options.format
        self.may_print_source = shows_source or not is_plain
        with as_cannot_run("flake8 could not start"):
            self._silencer = Silencer(options)
        self.reported = self._silencer.reported
        self._named = set(self.named)
        self._excluded = (*options.exclude, *options.extend_exclude)
        self._patterns = [*options.filename, *["*.ipynb"] * ("*.py" in options.filename)]
        self.start(Checker.projects.settings._replace(shows_source=shows_source))

    def start(self, settings: Settings, files: Files | None = None) -> None:
        """Begin to read afresh, from the disk unless `files` stands in for it."""
        self.settings = settings
        self.projects = Projects(settings, files)
        silencer = self._silencer
        selection = Selection(
            self._is_given, silencer.is_excluded, silencer.is_silenced, silencer.is_named
        )
        self.run = Run(self.projects, selection)

    def _is_given(self, path: Path) -> bool:
        return "-" in self._named or str(path) in self._given

    @cached_property
    def _given(self) -> set[str]:
        return set(map(os.path.abspath, self.paths()))

    @cached_property
    def plain_options(self) -> argparse.Namespace:
        """The options of flake8 itself, under the project's own selection."""
        options: argparse.Namespace = parse_args(list(_with_toml_for_us(self.argv)))[1]
        return options

    @cached_property
    def plain_flake8(self) -> Silencer:
        return Silencer(self.plain_options)

    @cached_property
    def is_set_up_for_other_codes(self) -> bool:
        return is_set_up_for_other_codes(self.plain_options)

    def widths(self, folder: Path, workspace: Workspace) -> Widths:
        limit, is_set_up = self.options.max_line_length, self.is_set_up_for_other_codes
        return widths_for(folder, workspace, limit, is_flake8_set_up=is_set_up)

    def paths(self, also: Sequence[str] = ()) -> list[str]:
        """List the files to read. `also` holds more patterns for those in folders."""
        found = {path for named in self.named or ["."] for path in self._expand(named, also)}
        excludes = self.options.tooldocs_table.excludes
        return sorted(path for path in found if path == "-" or not excludes(path))

    def is_named(self, path: str) -> bool:
        return path in self._named

    def is_wanted(self, path: str) -> bool:
        """Tell whether a file of this name is read when it is found in a folder."""
        return bool(fnmatch(path, self._patterns))

    def is_excluded(self, path: str) -> bool:
        is_matched = matches_filename(path, self._excluded, "", logging.getLogger(__name__))
        return bool(is_matched or self.options.tooldocs_table.excludes(path))

    def name_of(self, path: str) -> str:
        return str(self.options.stdin_display_name) if path == "-" else path

    def read_lines(self, path: str) -> list[str]:
        return list(FileProcessor(path, self.options).lines)

    def read_bytes(self, path: str, limit: Limit) -> bytes:
        """Read no more than it takes to see that the limit is passed."""
        with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
            return file.read(limit.most + 1)

    def statements(self, name: str, lines: Sequence[str]) -> Callable[[int], str]:
        """Return what gives a line, with those that a string or a backslash joins to it."""
        processor = FileProcessor(name, self.options, list(lines))
        return lambda row: processor.noqa_line_for(row) or ""

    def _expand(self, named: str, also: Sequence[str]) -> Iterable[str]:
        found: Iterable[str] = expand_paths(
            paths=[named],
            stdin_display_name=self.options.stdin_display_name,
            filename_patterns=[*self._patterns, *also],
            exclude=self._excluded,
        )
        if not os.path.isdir(named):
            return found
        is_foreign = foreign_below(Path(named))
        return (path for path in found if not is_foreign(Path(path)))
