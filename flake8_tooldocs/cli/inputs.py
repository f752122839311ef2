"""Reading the files that a command is given."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.cli.languages import NOT_PYTHON, is_export, is_other_language
from flake8_tooldocs.engine.judging import judge, once_each
from flake8_tooldocs.inputs.notebooks import NOTEBOOK, NotANotebook, Notebook, is_notebook
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.contents import Contents
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.project.text_filter import shows_sign
from flake8_tooldocs.wire.exports import NotAnExport, decode_export, read_export

FLAKE8_OPTIONS = "flake8's options, such as --config and --exclude, and its configuration apply."


class Unreadable(Exception):
    """A file cannot be used. The message gives the cause."""


class Input(NamedTuple):
    name: str
    lines: Sequence[str]  # Empty for JSON, which has no noqa comments.
    contents: Contents  # What it declares.
    path: Path | None = None  # Set for a module that may have to do with tools.
    notebook: Notebook | None = None  # Then `lines` and all positions are those of its module.
    unread: Sequence[str] = ()  # The cause, for each part that may hold tools and is left out.

    def where(self, line: int) -> str:
        return f"{self.name}:{self.notebook.locate(line) if self.notebook else line}"


def require_python(path: str) -> None:
    if is_other_language(path):
        raise Unreadable(NOT_PYTHON)


def read_input(path: str, configuration: Configuration) -> Input:
    name, settings = configuration.name_of(path), configuration.settings
    if is_export(name):
        with as_unreadable():
            text = decode_export(configuration.read_bytes(path, limits.JSON_FILE))
            return Input(name, (), read_export(text, path, settings))
    if is_notebook(name):
        return _read_notebook(path, configuration)
    require_python(path)
    if not configuration.is_named(path) and _is_unconcerned(path, configuration):
        return Input(name, (), Contents())
    with as_unreadable():
        return _opened(name, configuration.read_lines(path), configuration)


def problems_of(source: Input, configuration: Configuration) -> list[Problem]:
    """Return an input's problems, before selection and noqa."""
    if source.path is None:
        return once_each(judge(source.contents, configuration.settings, names_tools=True))
    problems = configuration.run.problems(source.path)
    if source.notebook:
        tools = (candidates[0] for candidates in source.contents.tools)
        return list(source.notebook.without_redefinitions(problems, tools))
    return problems


def reported_of(
    source: Input, problems: Sequence[Problem], configuration: Configuration
) -> list[Problem]:
    """Return those that selection and noqa leave."""
    findings = [problem.finding for problem in problems]
    kept = set(configuration.reported(source.name, source.lines, findings) if findings else ())
    return [problem for problem in problems if problem.finding in kept]


def _is_unconcerned(path: str, configuration: Configuration) -> bool:
    """Rule a module out without parsing it. One that we cannot read may hold anything."""
    absolute = Path(os.path.abspath(path))
    text_filter = configuration.projects.of(absolute)
    is_read = path != "-" and bool(text_filter.workspace.searched_text(absolute))
    return is_read and not text_filter.may_concern_tools(absolute)


def _opened(name: str, lines: Sequence[str], configuration: Configuration) -> Input:
    path = configuration.run.open(name, "".join(lines)).path
    if not configuration.projects.of(path).may_concern_tools(path):
        return Input(name, lines, Contents())
    return Input(name, lines, configuration.run.contents(path), path)


def _read_notebook(path: str, configuration: Configuration) -> Input:
    """One that was only found is passed over if it is unusable and shows no sign of a tool."""
    name, settings = configuration.name_of(path), configuration.settings
    with as_unreadable():
        content = configuration.read_bytes(path, NOTEBOOK)
        try:
            notebook = Notebook(content)
        except NotANotebook:
            if configuration.is_named(path) or shows_sign(str(content, errors="replace"), settings):
                raise
            return Input(name, (), Contents())
        source = _opened(name, notebook.lines, configuration)
    unread = [cell.cause for cell in notebook.broken if shows_sign(cell.text, settings)]
    if "python" not in notebook.language and not source.contents.tools:
        unread = [NOT_PYTHON] if notebook.broken and configuration.is_named(path) else []
    return source._replace(notebook=notebook, unread=unread)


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
    except (NotAnExport, LimitExceeded, ValueError) as error:
        raise Unreadable(str(error)) from None
