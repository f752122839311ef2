"""String literals, as texts that know where each character is written."""

from __future__ import annotations

import ast
from pathlib import Path

from flake8_tooldocs.interpreter.values import Object, Oversized, Placed
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.model.raw_strings import RawString
from flake8_tooldocs.model.text import GAP, Text
from flake8_tooldocs.syntax.literals import Locator
from flake8_tooldocs.syntax.module import Module
from flake8_tooldocs.syntax.nodes import docstring_node


def literal(value: str, module: Module, node: ast.expr) -> Text | Oversized:
    position = Locator(node, len(value), module)
    try:
        return Text(value, position, root=node)
    except LimitExceeded as error:
        return Oversized(error, Placed(module, node), [RawString("", value, position)])


def path_text(path: Path, place: Placed) -> Text:
    """Return a path as a string. It can be opened, but it differs from one machine to the next."""
    return Text(GAP, lambda _: place.at, place.unknown("a path"), root=path)


def docstring_of(definition: Placed) -> Object:
    module, node = definition.module, docstring_node(definition.node)
    if node and node not in module.docstrings:
        module.docstrings[node] = literal(str(node.value), module, node)
    return module.docstrings.get(node)


def renew_docstrings(module: Module) -> None:
    """Give each one the text that its node has now, wherever it has been passed on to."""
    for node, text in module.docstrings.items():
        if type(text) is Text:
            text.value, text.position = node.value, Locator(node, len(node.value), module)
