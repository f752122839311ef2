"""The strings of a tool that could not be read. A secret among them is still sent."""

from __future__ import annotations

import ast
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from flake8_tooldocs.model import limits
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.json_positions import Node
from flake8_tooldocs.source.literals import Locator
from flake8_tooldocs.source.lookups import definitions
from flake8_tooldocs.source.strings import METHODS
from flake8_tooldocs.source.syntax import DEFINITIONS, FunctionNode, last_name

_LONGEST_SECRET = 5_000
_MOST_JOINED = 100  # Each try may cost as much as a whole tool.


class Scrap(NamedTuple):
    """A string of any length."""

    name: str  # The key, keyword or parameter that it stands under.
    value: str
    position: Callable[[int], Position]

    def text_from(self, start: int) -> Text:
        value = self.value[start : start + limits.TEXT.most]
        return Text(value, lambda offset: self.position(start + offset))


def remains_of(at: Position, scraps: Iterable[Scrap]) -> Tool:
    """Return a stand-in that holds nothing but the strings, in overlapping pieces."""
    step, why = limits.TEXT.most - _LONGEST_SECRET, Unknown("the tool could not be read")
    values = [
        ("the definition", Table(at, {scrap.name: scrap.text_from(start)}))
        for scrap in scraps
        for start in range(0, len(scrap.value), step)
    ]
    return Tool("", at, why, why, Schema.of(why, at), Role.POSSIBLE, other_values=values)


def scraps_of_json(root: Node) -> Iterator[Scrap]:
    pending = [("", root)]
    while pending:
        name, node = pending.pop()
        if isinstance(node.content, dict):
            pending += node.content.items()
        elif isinstance(node.content, list):
            pending += ((name, item) for item in node.content)
        elif node.content.startswith('"'):
            yield Scrap(name, json.loads(node.content), _all_at(node.start))


def scraps_of_data(root: object, at: Position) -> Iterator[Scrap]:
    pending, seen = [("", root)], set()
    while pending:
        name, data = pending.pop()
        if isinstance(data, str):
            yield Scrap(name, data, _all_at(at))
        elif isinstance(data, (Mapping, list, tuple)) and id(data) not in seen:
            seen.add(id(data))
            pairs = data.items() if isinstance(data, Mapping) else ((name, each) for each in data)
            pending += ((str(key), each) for key, each in pairs)


def scraps_of_source(roots: Iterable[Expr]) -> Iterator[Scrap]:
    """Follow names down to the literals, since a whole value may be past a limit."""
    pending, seen = [("", root) for root in roots], set()
    joins = count()
    while pending:
        name, expr = pending.pop()
        node, project = expr.node, expr.project
        if node in seen:
            continue
        seen.add(node)
        project.lookups = 0
        if isinstance(node, (ast.BinOp, ast.JoinedStr)) and next(joins) < _MOST_JOINED:
            with suppress(LimitExceeded, RecursionError):
                if isinstance(joined := project.evaluate(expr), Text):
                    yield Scrap(name, joined.value, joined.position)
                    continue
            project.lookups = 0
        with suppress(LimitExceeded, RecursionError):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield Scrap(name, node.value, _located(node, len(node.value), expr))
            elif isinstance(node, (ast.Name, ast.Attribute)):
                pending += ((name, each) for each in definitions(expr, ast.AST))
            else:
                pending += _parts(expr, name)


def _parts(expr: Expr, name: str) -> Iterator[tuple[str, Expr]]:
    """Yield what the model may be told of, which leaves out the code that is called."""
    node = expr.node
    parts: list[tuple[str, ast.AST | None]] = []
    if isinstance(node, DEFINITIONS):
        parts += (("", each) for each in node.decorator_list if isinstance(each, ast.Call))
        is_class = isinstance(node, ast.ClassDef)
        for each in node.body if is_class else node.body[: ast.get_docstring(node) is not None]:
            if isinstance(each, (ast.Expr, ast.Assign, ast.AnnAssign)):
                yield last_name(getattr(each, "target", None)), expr.inside(each)
    if isinstance(node, FunctionNode):
        positional, keywords = [*node.args.posonlyargs, *node.args.args], node.args.kwonlyargs
        parts += ((each.arg, each.annotation) for each in (*positional, *keywords))
        parts += zip((each.arg for each in positional[::-1]), node.args.defaults[::-1])
        parts += zip((each.arg for each in keywords), node.args.kw_defaults)
    elif isinstance(node, ast.Dict):
        parts += zip((str(getattr(key, "value", "")) for key in node.keys), node.values)
    elif isinstance(node, ast.Call):
        parts += ((name, each) for each in node.args)
        parts += ((each.arg or "", each.value) for each in node.keywords)
        if isinstance(node.func, ast.Attribute) and node.func.attr in METHODS:
            parts.append((name, node.func.value))
    elif not isinstance(node, (ast.ClassDef, ast.Lambda, ast.Module)):
        parts += ((name, each) for each in ast.iter_child_nodes(node))
    yield from ((key, expr.sub(part)) for key, part in parts if part)


def _located(node: ast.expr, length: int, expr: Expr) -> Callable[[int], Position]:
    locator, path = Locator(node, length, expr.scope.module), expr.scope.module.name
    return lambda offset: Position.of_character(path, locator.point(offset), expr.anchor)


def _all_at(at: Position) -> Callable[[int], Position]:
    return lambda _: at
