"""How the file that declares a tool is linked to the others in which parts of it are written."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from flake8_tooldocs.model.contents import Contents
from flake8_tooldocs.model.data import Items, Table, Value
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.position import Position, top_of
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool


def files_behind(contents: Contents) -> set[str]:
    """Return the files in which a finding on some contents may stand."""
    found = {each.at.path for each in contents.failures} | {e.at.path for e in contents.unseen}
    prompts = (prompt for request in contents.requests for prompt in request.prompts)
    offers = (*filter(None, (each.offer for each in contents.requests)), *contents.toolsets)
    heads = chain(*contents.tools, contents.guidance, contents.stand_ins, prompts)
    for tool in {*heads, *(tool for offer in offers for tool in offer.tools)}:
        found.update(path for each in tool.family() for path in _paths(each))
    return found


def _paths(tool: Tool) -> Iterator[str]:
    yield tool.at.path
    yield from (each.at.path for each in tool.lost)
    yield from (each.at.path for each in tool.mishandled)
    yield from (each.at.path for each in tool.refusals)
    values: list[Value] = [
        tool.name,
        tool.description,
        tool.docstring,
        tool.schema.table,
        *tool.replaced,
    ]
    values += (text for text, _ in tool.written)
    values += (value for _, value in (*tool.other_values, *tool.preamble_values))
    values += (tool.served.title, tool.served.annotations) if tool.served else ()
    values += tool.handler.wanted if tool.handler else ()
    seen = set[int]()
    for value in values:
        if id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, Text):
            yield from value.paths
        elif isinstance(value, Table):
            yield from (at.path for at in (value.at, *value.key_positions.values()))
            values += value.entries.values()
        elif isinstance(value, Items):
            yield value.at.path
            values += value.values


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
