"""flake8's options and choice of files. The tests run this on the oldest and newest flake8."""

from __future__ import annotations

import argparse
import os
from collections.abc import Iterator, Sequence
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


def files_to_read(options: argparse.Namespace, *, notebooks: bool = False) -> Iterator[str]:
    patterns = [*options.filename, *["*.ipynb"] * (notebooks and "*.py" in options.filename)]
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

    def __init__(self, argv: Sequence[str]) -> None:
        self._argv = argv
        with as_cannot_run("flake8 could not start"):
            _, self._options = parse_args(for_flake8(argv))
            silencer = Silencer(self._options)
        self.settings: Settings = Checker.sieves.settings._replace(shows_source=False)
        self.sieves = Sieves(self.settings)
        self.run = Run(self.sieves, silencer.is_silenced)
        self.reported = silencer.reported
        self._named = set(self._options.filenames)
        self.max_line_length: int = self._options.max_line_length

    @cached_property
    def plain_flake8(self) -> Silencer:
        """What flake8 reports under the project's own selection."""
        return Silencer(parse_args(self._argv)[1])

    def paths(self) -> list[str]:
        return sorted(set(files_to_read(self._options, notebooks=True)))

    def is_named(self, path: str) -> bool:
        return path in self._named

    def name_of(self, path: str) -> str:
        return str(self._options.stdin_display_name) if path == "-" else path

    def read_lines(self, path: str) -> list[str]:
        return list(FileProcessor(path, self._options).lines)
