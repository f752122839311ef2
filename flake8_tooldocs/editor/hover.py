"""What is shown at the cursor: the page of a code in a noqa comment, or those of tools."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

from lsprotocol import types

from flake8_tooldocs.config.noqa import NOQA
from flake8_tooldocs.editor.buffers import Buffer
from flake8_tooldocs.engine.identity import identity
from flake8_tooldocs.engine.run import Run
from flake8_tooldocs.model.contents import Contents
from flake8_tooldocs.model.position import Point
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.quoting import count
from flake8_tooldocs.render.pages import page
from flake8_tooldocs.render.results import rule_of
from flake8_tooldocs.render.views import view_of

_MOST_TOOLS = 3  # One line may register a hundred.


def rule_page(buffer: Buffer, at: types.Position) -> str | None:
    line = "".join(buffer.document.lines[at.line : at.line + 1])
    for noqa in NOQA.finditer(line):
        for code in re.compile(r"TD\d+").finditer(line, *noqa.span()):
            span = buffer.range_of(*(Point(at.line + 1, column) for column in code.span()))
            if span.start <= at < span.end and (rule := rule_of(code[0])):
                return rule.plain_page
    return None


def tool_pages(buffer: Buffer, at: types.Position, run: Run) -> str:
    place = str(buffer.path), at.line + 1
    tools = {identity(each): each for each in run.tools(buffer.path) if _stands_on(each, *place)}
    pages, failed = [], Contents()
    for tool in list(tools.values())[:_MOST_TOOLS]:
        with failed.containing(tool.at):
            pages.append(page(view_of(tool, os.path.relpath(tool.at.path))))
    pages += (f"A tool is not shown: {failure.reason}" for failure in failed.failures)
    if len(tools) > _MOST_TOOLS:
        pages.append(f"And {count(len(tools) - _MOST_TOOLS, 'other tool')}.")
    return "\n\n".join(pages)


def fenced(text: str) -> str:
    """Keep Markdown from reading anything into the user's text."""
    fence = "`" * max(map(len, re.findall("`+", f"{text} ``"))) + "`"
    return f"{fence}text\n{text}\n{fence}"


def _stands_on(tool: Tool, path: str, line: int) -> bool:
    """A function's body is left to the hovers of other servers."""
    heads = [tool.at, tool.at.use, *(each.at for each in tool.all_parameters)]
    heads += [tool.name.at] if isinstance(tool.name, Text) else []
    if any((at.path, at.line) == (path, line) for at in heads):
        return True
    places = (part.at for text in _texts(tool) for part in text.parts or [text])
    return any(at.path == path and at.line <= line <= at.end.line for at in places)


def _texts(tool: Tool) -> Iterator[Text]:
    described = (each.description for each in tool.all_parameters)
    texts = (tool.description, tool.docstring, *described)
    return (text for text in texts if isinstance(text, Text))
