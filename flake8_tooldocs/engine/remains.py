"""The strings of a tool that could not be read. A secret among them is still sent."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import count

from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.raw_strings import RawString
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.lookups import definitions
from flake8_tooldocs.source.strings import METHODS
from flake8_tooldocs.syntax.literals import Locator
from flake8_tooldocs.syntax.nodes import DEFINITIONS, FunctionNode, last_name

_MOST_JOINED = 100


def raw_strings_of_source(roots: Iterable[Expr]) -> Iterator[RawString]:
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
                    yield RawString(name, joined.value, joined.position)
                    continue
            project.lookups = 0
        with suppress(LimitExceeded, RecursionError):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield RawString(name, node.value, _located(node, len(node.value), expr))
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
