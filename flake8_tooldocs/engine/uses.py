"""How the file that declares a tool is linked to the others in which parts of it are written."""

from __future__ import annotations

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from flake8_tooldocs.engine.judging import Subject
from flake8_tooldocs.model.data import Value, paths_in
from flake8_tooldocs.model.finding import Failure, Problem, Unseen
from flake8_tooldocs.model.position import Position, top_of
from flake8_tooldocs.model.request import Request, Toolset
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool

_FILES: WeakKeyDictionary[Tool, set[str]] = WeakKeyDictionary()  # One may be in many requests.


def files_behind(subject: Subject) -> set[str]:
    """Return the files in which a finding on something may stand."""
    if isinstance(subject, (Failure, Unseen)):
        return {subject.at.path}
    if isinstance(subject, Request):
        tools = [*subject.prompts, *(subject.offer.tools if subject.offer else ())]
    elif isinstance(subject, Toolset):
        tools = list(subject.tools)
    else:
        tools = [subject] if isinstance(subject, Tool) else list(subject)
    return {path for tool in tools for path in _files_of(tool)}


def _files_of(tool: Tool) -> set[str]:
    if tool not in _FILES:
        _FILES[tool] = {path for each in tool.family() for path in _paths(each)}
    return _FILES[tool]


def _paths(tool: Tool) -> Iterator[str]:
    yield tool.at.path
    yield from tool.schema_paths
    yield from (each.at.path for each in tool.lost)
    yield from (each.at.path for each in tool.mishandled)
    yield from (each.at.path for each in tool.refusals)
    values: list[Value] = [
        tool.name,
        tool.description,
        tool.docstring,
        *tool.replaced,
    ]
    values += (text for text, _ in tool.written)
    values += (value for _, value in (*tool.other_values, *tool.preamble_values))
    values += (tool.served.title, tool.served.annotations) if tool.served else ()
    values += tool.handler.wanted if tool.handler else ()
    yield from paths_in(values)


def use_of(problem: Problem, name: str) -> Position:
    """Return the place in a file that leads to a problem elsewhere. A noqa there silences it."""
    at, tool = problem.at, problem.tool
    if at.used_at and at.used_at.path == name:
        return at.used_at
    if tool is None or tool.at.use.path != name:
        return top_of(name)
    for parameter in (each for each in tool.parameters if each.at.path == name):
        for schema in parameter.schema.walk():
            text = schema.table.entries.get("description")
            if at in (schema.at, schema.table.at) or isinstance(text, Text) and text.at.holds(at):
                return parameter.at
    described = tool.place.described_at
    return (
        described
        if described and described.path == name and at.path != tool.at.path
        else tool.at.use
    )


def parts_at(problem: Problem) -> list[Position]:
    """Return the other places at which a noqa silences a finding on a whole definition."""
    tool = problem.tool
    if tool is None or problem.at not in (tool.at, tool.at.use, tool.description_at):
        return []
    others = (at for at in tool.place.parts_at if at.path.endswith(".py"))
    return [at for at in others if (at.path, at.line) != (problem.at.path, problem.at.line)]
