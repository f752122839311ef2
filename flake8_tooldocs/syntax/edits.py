"""Carrying an edit into a module's tree, so that all that holds one of its nodes stays valid."""

from __future__ import annotations

import ast
from collections.abc import Container
from contextlib import suppress
from typing import NamedTuple

from flake8_tooldocs.syntax.module import Module
from flake8_tooldocs.syntax.nodes import FunctionNode, docstring_node
from flake8_tooldocs.syntax.parsing import parse_source


class Edit(NamedTuple):
    """How a text differs that has the same statements outside its functions' bodies.

    Each pair is a node, and what stands for it in the new text.
    """

    changeable: Container[object]  # The strings that may differ, besides functions' docstrings.
    moved: list[tuple[ast.AST, ast.AST]]
    strings: list[tuple[ast.Constant, ast.Constant]]
    bodies: list[tuple[FunctionNode, FunctionNode]]

    @classmethod
    def between(cls, old: ast.AST, new: ast.AST, changeable: Container[object]) -> Edit | None:
        edit = cls(changeable, [], [], [])
        with suppress(RecursionError):
            return edit if edit._match(old, new) else None
        return None

    def _match(self, old: object, new: object) -> bool:
        if isinstance(old, list) and isinstance(new, list):
            return len(old) == len(new) and all(map(self._match, old, new))
        if type(old) is not type(new):
            return False
        if not (isinstance(old, ast.AST) and isinstance(new, ast.AST)):
            return old == new
        if isinstance(old, ast.Constant) and isinstance(new, ast.Constant):
            if (
                old.value != new.value
                and old in self.changeable
                and _is_prose(old)
                and _is_prose(new)
            ):
                self._note_string(old, new)
                return True
        self._note_move(old, new)
        fields = old._fields
        if isinstance(old, FunctionNode) and isinstance(new, FunctionNode):
            fields = tuple(each for each in fields if each != "body")
            if not self._match_body(old, new):
                return False
        return all(self._match(getattr(old, each), getattr(new, each)) for each in fields)

    def _match_body(self, old: FunctionNode, new: FunctionNode) -> bool:
        before, after = docstring_node(old), docstring_node(new)
        if before and after:
            self._note_move(old.body[0], new.body[0])
            self._note_string(before, after)
        elif before or after:
            return False
        inner, start = Edit(self.changeable, [], [], []), bool(before)
        if inner._match(old.body[start:], new.body[start:]):
            self.moved.extend(inner.moved)
            self.strings.extend(inner.strings)
            self.bodies.extend(inner.bodies)
        else:
            self.bodies.append((old, new))
        return True

    def _note_string(self, old: ast.Constant, new: ast.Constant) -> None:
        self._note_move(old, new)
        if old.value != new.value:
            self.strings.append((old, new))

    def _note_move(self, old: ast.AST, new: ast.AST) -> None:
        if any(getattr(old, each) != getattr(new, each) for each in old._attributes):
            self.moved.append((old, new))

    def apply(self, module: Module, edited: Module) -> None:
        for old, new in self.moved:
            ast.copy_location(old, new)
        for before, after in self.strings:
            before.value = after.value
        for function, rewritten in self.bodies:
            start = bool(docstring_node(function))
            function.body[start:] = rewritten.body[start:]
        module.take_text(edited)


def _is_prose(node: ast.Constant) -> bool:
    """Another string may be a name, a flag or a type, which an adapter acts on."""
    if not isinstance(node.value, str) or " " not in node.value.strip():
        return False
    with suppress(SyntaxError, ValueError, MemoryError):
        return not parse_source(node.value.strip(), "eval")
    return True
