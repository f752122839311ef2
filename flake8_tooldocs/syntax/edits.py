"""Carrying an edit into a module's tree, so that all that holds one of its nodes stays valid."""

from __future__ import annotations

import ast
from contextlib import suppress
from typing import NamedTuple

from flake8_tooldocs.syntax.module import Module
from flake8_tooldocs.syntax.nodes import FunctionNode, docstring_node

Pair = tuple[ast.AST, ast.AST]  # A node, and what stands for it in the new text.


class Edit(NamedTuple):
    """How a text differs that has the same statements outside its functions' bodies."""

    moved: list[Pair]
    docstrings: list[tuple[ast.Constant, ast.Constant]]
    bodies: list[tuple[FunctionNode, FunctionNode]]

    @classmethod
    def between(cls, old: ast.AST, new: ast.AST) -> Edit | None:
        edit = cls([], [], [])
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
            self._note_move(before, after)
            self.docstrings.extend([(before, after)] * (before.value != after.value))
        elif before or after:
            return False
        inner, start = Edit([], [], []), bool(before)
        if inner._match(old.body[start:], new.body[start:]):
            self.moved.extend(inner.moved)
            self.docstrings.extend(inner.docstrings)
            self.bodies.extend(inner.bodies)
        else:
            self.bodies.append((old, new))
        return True

    def _note_move(self, old: ast.AST, new: ast.AST) -> None:
        if any(getattr(old, each) != getattr(new, each) for each in old._attributes):
            self.moved.append((old, new))

    def apply(self, module: Module, edited: Module) -> None:
        for old, new in self.moved:
            ast.copy_location(old, new)
        for before, after in self.docstrings:
            before.value = after.value
        for function, rewritten in self.bodies:
            start = bool(docstring_node(function))
            function.body[start:] = rewritten.body[start:]
        module.take_text(edited)
