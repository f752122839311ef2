"""Making sure that each line which registers a tool was reached, or is ruled out."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from flake8_tooldocs.discovery.ledger import Ledger
from flake8_tooldocs.discovery.places import path_to
from flake8_tooldocs.frameworks.index import WRAPPING
from flake8_tooldocs.model.position import Point, Position
from flake8_tooldocs.syntax.module import Module
from flake8_tooldocs.syntax.nodes import FunctionNode

_METHODS = {symbol.partition("().")[2] for symbol in WRAPPING}
_WORDS = {
    *(name for name in _METHODS if "tool" in name),
    *(symbol.partition(".")[2] for symbol in WRAPPING if "()" not in symbol),
}
_SITE = re.compile(rf"(?:@[\w.]*|\b)(?:{'|'.join(sorted(map(re.escape, _WORDS)))})\b")


class Site(NamedTuple):
    """A statement that registers a tool, with the function around it."""

    statement: ast.stmt
    function: ast.AST | None
    loops: Sequence[ast.For]  # Those around it, outermost first.


def unreached_sites(module: Module, ledger: Ledger) -> Iterator[Site]:
    reached = ledger.reached[module]
    for number, line in enumerate(module.lines, 1):
        if number in reached or "ool" not in line or not (found := _SITE.search(line)):
            continue
        if not (found[0].startswith("@") or line[found.end() : found.end() + 1] == "("):
            continue
        nodes = path_to(module, Position.of_character(module.name, Point(number, found.end() - 1)))
        statements = [node for node in nodes if isinstance(node, ast.stmt)]
        is_code = nodes and isinstance(nodes[-1], (ast.Name, ast.Attribute))
        is_code = is_code and ledger.machine.followed.isdisjoint(nodes[-2:])
        if is_code and ledger.machine.ruled_out.isdisjoint(nodes) and not _is_lazy(nodes):
            if not any(
                getattr(node, "lineno", 0) in reached
                for node in nodes
                if isinstance(node, ast.Call)
            ):
                functions = (node for node in statements[-2::-1] if isinstance(node, FunctionNode))
                loops = [node for node in statements[:-1] if isinstance(node, ast.For)]
                yield Site(statements[-1], next(functions, None), loops)


def _is_lazy(nodes: Sequence[ast.AST]) -> bool:
    return any(isinstance(node, ast.Lambda) for node in nodes)
