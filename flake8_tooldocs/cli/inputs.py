"""Reading the files that a command is given."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.cli.languages import NOT_PYTHON, is_export, is_other_language
from flake8_tooldocs.engine.contents import Contents
from flake8_tooldocs.engine.exports import NotAnExport, decode_export, read_export
from flake8_tooldocs.model import limits
from flake8_tooldocs.settings import Settings

FLAKE8_OPTIONS = "flake8's options, such as --config and --exclude, and its configuration apply."


class Unreadable(Exception):
    """A file cannot be used. The message gives the cause."""


class Input(NamedTuple):
    name: str
    lines: Sequence[str]  # Empty for JSON, which has no noqa comments.
    contents: Contents  # What it declares.
    path: Path | None = None  # Set for a module that may have to do with tools.


def require_python(path: str) -> None:
    if is_other_language(path):
        raise Unreadable(NOT_PYTHON)


def read_json(path: str, settings: Settings) -> Contents:
    with as_unreadable():
        with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
            return read_export(decode_export(file.read(limits.JSON_FILE.most + 1)), path, settings)


def read_input(path: str, configuration: Configuration) -> Input:
    name, settings = configuration.name_of(path), configuration.settings
    if is_export(name):
        return Input(name, (), read_json(path, settings))
    require_python(path)
    with as_unreadable():
        lines = configuration.read_lines(path)
        path_read = configuration.run.open(name, "".join(lines)).module.path
    if not configuration.sieves.of(path_read).may_concern_tools(path_read):
        return Input(name, lines, Contents())
    return Input(name, lines, configuration.run.contents(path_read), path_read)


@contextmanager
def as_unreadable() -> Iterator[None]:
    """Turn the ways in which a file can be unusable into one exception."""
    try:
        yield
    except OSError as error:
        raise Unreadable(error.strerror or type(error).__name__) from None
    except SyntaxError as error:
        where = f" on line {error.lineno}" if error.lineno else ""
        raise Unreadable(f"does not parse: {error.msg}{where}") from None
    except (RecursionError, MemoryError):
        raise Unreadable("does not parse: it is nested too deeply") from None
    except (NotAnExport, ValueError) as error:
        raise Unreadable(str(error)) from None
