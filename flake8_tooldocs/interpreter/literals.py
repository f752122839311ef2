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
        text = Text(value, position, root=node)
    except LimitExceeded as error:
        return Oversized(error, Placed(module, node), [RawString("", value, position)])
    if module.literals is not None:
        module.literals.add(text)
    return text


def path_text(path: Path, place: Placed) -> Text:
    """Return a path as a string. It can be opened, but it differs from one machine to the next."""
    return Text(GAP, lambda _: place.at, place.unknown("a path"), root=path)


def docstring_of(definition: Placed) -> Object:
    node = docstring_node(definition.node)
    return node and literal(str(node.value), definition.module, node)


def renew_literal(text: Text, module: Module) -> None:
    """Give a text what its node holds now, wherever it has been passed on to."""
    if isinstance(node := text.root, ast.Constant) and isinstance(node.value, str):
        text.value, text.position = node.value, Locator(node, len(node.value), module)
