"""JSON with the position of each value, which the standard parser does not keep."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from flake8_tooldocs.model import limits
from flake8_tooldocs.model.data import Items, Table, Value, from_plain
from flake8_tooldocs.model.position import Point, Position
from flake8_tooldocs.model.raw_strings import RawString, all_at

_TOKEN = r'"[^"\\]*(?:\\.[^"\\]*)*"|[\[\]{}\n]|[^\s"\[\]{},:]+'


class Node(NamedTuple):
    at: Position  # For a value in an object, where its key is.
    start: Position
    content: list[Node] | dict[str, Node] | str  # A scalar is kept as it is written.

    def value(self, depth: int = 0) -> Value:
        """Convert on demand, so that a limit costs one tool and not the file."""
        limits.NESTING.enforce(depth)
        if isinstance(self.content, list):
            return Items(self.start, [item.value(depth + 1) for item in self.content])
        if isinstance(self.content, dict):
            entries = {key: node.value(depth + 1) for key, node in self.content.items()}
            return Table(self.start, entries, {key: node.at for key, node in self.content.items()})
        return from_plain(json.loads(self.content), self.start)

    def string(self, key: str) -> str:
        """Return the string under a key of this object, or else an empty one."""
        node = self.content.get(key) if isinstance(self.content, dict) else None
        written = node.content if node else None
        return str(json.loads(written)) if isinstance(written, str) and written[0] == '"' else ""


def parse_with_positions(text: str, path: str) -> Node:
    """Parse text that is already known to be valid JSON. Several documents make a list."""
    top: list[Node] = []
    stack: list[list[Node] | dict[str, Node]] = [top]
    key: tuple[str, Position] | None = None
    line, line_start = 1, 0
    for token in re.finditer(_TOKEN, text):
        start, end = (Point(line, offset - line_start) for offset in token.span())
        at, container = Position(path, start, end), stack[-1]
        if token[0] == "\n":
            line, line_start = line + 1, token.end()
        elif token[0] in ("]", "}"):
            stack.pop()
        elif isinstance(container, dict) and key is None:
            key = json.loads(token[0]), at
        else:
            node = Node(
                key[1] if key else at,
                at,
                [] if token[0] == "[" else {} if token[0] == "{" else token[0],
            )
            if isinstance(container, list):
                container.append(node)
            elif key:
                container[key[0]], key = node, None
            if not isinstance(node.content, str):
                stack.append(node.content)
    return top[0] if len(top) == 1 else Node(top[0].at, top[0].start, top)


def raw_strings_of_json(root: Node) -> Iterator[RawString]:
    pending = [("", root)]
    while pending:
        name, node = pending.pop()
        if isinstance(node.content, dict):
            pending += node.content.items()
        elif isinstance(node.content, list):
            pending += ((name, item) for item in node.content)
        elif node.content.startswith('"'):
            yield RawString(name, json.loads(node.content), all_at(node.start))
