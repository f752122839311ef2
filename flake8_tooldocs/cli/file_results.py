"""From an input to the findings that flake8's selection and noqa comments leave of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.cli.inputs import Input, Unreadable, problems_of, read_input, reported_of
from flake8_tooldocs.engine.secret_lines import lines_with_secrets
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.prose.secrets import REDACTED, redact
from flake8_tooldocs.render.coverage import counted
from flake8_tooldocs.render.results import Reported, Result
from flake8_tooldocs.syntax.module import Module
from flake8_tooldocs.wire.listings import SERVER


def check_path(
    path: str, configuration: Configuration, keeps: Callable[[Problem], bool] = lambda _: True
) -> Result:
    name = configuration.name_of(path)
    try:
        source = read_input(path, configuration)
    except Unreadable as error:
        return Result(name, unread=[redact(str(error))])
    return result_of(source, list(filter(keeps, problems_of(source, configuration))), configuration)


def result_of(source: Input, problems: Sequence[Problem], configuration: Configuration) -> Result:
    reported = reported_of(source, problems, configuration)
    entries = [_entry(problem, source) for problem in reported]
    if entries and source.lines and configuration.may_print_source:
        printed = source_printer(source.name, source.lines, configuration)
        entries = [e._replace(source=printed(p.at.line)) for e, p in zip(entries, reported)]
    coverage = dict(counted(_tools(source, configuration), source.contents.unseen))
    unread, notices = (list(map(redact, each)) for each in (source.unread, source.contents.notices))
    return Result(source.name, entries, coverage, unread, notices)


def source_printer(
    name: str, lines: Sequence[str], configuration: Configuration
) -> Callable[[int], str]:
    """Return what gives the source that flake8 prints for a line, without any secret."""
    run, statement_at = configuration.run, configuration.statements(name, lines)
    _, path = configuration.projects.opened(name, "".join(lines))
    rows = lines_with_secrets(Module(lines, path), run.leaking(path), run.problems(path))
    secret = {line.strip() for row, line in enumerate(lines, 1) if row in rows} - {""}
    return lambda row: "\n".join(
        REDACTED if line.strip() in secret else line for line in statement_at(row).split("\n")
    )


def _entry(problem: Problem, source: Input) -> Reported:
    (line, column), notebook = problem.at.start, source.notebook
    name = whole(problem.tool.name) if problem.tool and problem.tool.role is Role.TOOL else None
    entry = Reported(
        source.name, line, column + 1, problem.code, problem.message, name and redact(name)
    )
    if notebook is None:
        end = problem.at.end.line, problem.at.end.column + 1
        return entry._replace(saved_line=None if problem.at.path == SERVER else line, end=end)
    at, message = notebook.locate(line), notebook.reworded(problem.message)
    return entry._replace(
        cell=at.cell, line=at.line, message=message, saved_line=notebook.saved_line(line)
    )


def _tools(source: Input, configuration: Configuration) -> Iterable[Tool]:
    own = [candidates[0] for candidates in source.contents.tools]
    return [*own, *(configuration.run.defined_in(source.path) if source.path else ())]
