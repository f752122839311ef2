"""Carrying an edit into a module's tree, so that all that holds one of its nodes stays valid."""

from __future__ import annotations

import ast
from collections.abc import Container
from contextlib import suppress
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from flake8_tooldocs.syntax.module import Module
from flake8_tooldocs.syntax.nodes import FunctionNode, default_of, docstring_node, parameters_of
from flake8_tooldocs.syntax.parsing import parse_source

_Headed = FunctionNode | ast.Call
_PLACE = attrgetter("lineno", "col_offset", "end_lineno", "end_col_offset")


class Head(NamedTuple):
    """A function with other parameters, or else one of its decorators with other keywords."""

    function: FunctionNode
    old: _Headed
    new: _Headed
    kept: dict[ast.AST, ast.expr]  # For each expression that is as it was, its old node.

    @property
    def changed(self) -> list[tuple[str, ast.expr]]:
        """The expressions that it loses or gains, with their roles."""
        same = {*self.kept, *self.kept.values()}
        parts = (*expressions_of(self.old).items(), *expressions_of(self.new).items())
        return [(role, part) for role, part in parts if part not in same]

    def apply(self) -> None:
        for name in ["keywords"] if isinstance(self.old, ast.Call) else ["args", "returns"]:
            setattr(self.old, name, self._grafted(getattr(self.new, name)))

    def _grafted(self, new: Any) -> object:
        if isinstance(new, list):
            return list(map(self._grafted, new))
        for name in new._fields if isinstance(new, (ast.arguments, ast.arg, ast.keyword)) else ():
            setattr(new, name, self._grafted(getattr(new, name)))
        return self.kept.get(new, new)


def expressions_of(head: _Headed) -> dict[str, ast.expr]:
    """Return them by their roles: a keyword, `name:`, `name=` or `->`."""
    if isinstance(head, ast.Call):
        return {each.arg or "**": each.value for each in head.keywords}
    found: dict[str, ast.expr | None] = {}
    for each in parameters_of(head):
        found |= {f"{each.arg}:": each.annotation, f"{each.arg}=": default_of(each, head.args)}
    return {role: part for role, part in {**found, "->": head.returns}.items() if part}


class Edit:
    """How a text differs that has the same statements outside its functions' bodies.

    Each pair is a node, and what stands for it in the new text.
    """

    def __init__(self, changeable: Container[object]) -> None:
        self._changeable = changeable  # The strings that may differ, besides functions' docstrings.
        self.moved: list[tuple[ast.AST, ast.AST]] = []
        self.strings: list[tuple[ast.Constant, ast.Constant]] = []
        self.bodies: list[tuple[FunctionNode, FunctionNode]] = []
        self.heads: list[Head] = []
        self.around: list[tuple[FunctionNode, FunctionNode]] = []  # Those that hold either.

    def match(self, old: Any, new: Any) -> bool:
        """Note how two trees differ, and tell whether one can be made into the other."""
        if type(old) is not type(new):
            return False
        if isinstance(old, list):
            return len(old) == len(new) and all(map(self.match, old, new))
        if not isinstance(old, ast.AST):
            return bool(old == new)
        self._note_move(old, new)
        if isinstance(old, FunctionNode):
            return self._match_function(old, new)
        if isinstance(old, ast.Constant) and old.value != new.value:
            self.strings.append((old, new))
            return old in self._changeable and _is_prose(old) and _is_prose(new)
        return all(self.match(getattr(old, each), getattr(new, each)) for each in old._fields)

    def _attempt(self, old: object, new: object) -> bool:
        """Match them, and note nothing if that fails."""
        notes: list[list[Any]] = [self.moved, self.strings, self.bodies, self.heads, self.around]
        lengths = list(map(len, notes))
        if not (is_matched := self.match(old, new)):
            for each, length in zip(notes, lengths):
                del each[length:]
        return is_matched

    def _match_function(self, old: FunctionNode, new: FunctionNode) -> bool:
        before, after = docstring_node(old), docstring_node(new)
        if bool(before) != bool(after) or len(old.decorator_list) != len(new.decorator_list):
            return False
        if before and after:
            self._note_move(old.body[0], new.body[0])
            self._note_move(before, after)
            self.strings += [(before, after)] * (before.value != after.value)
        start, changes = bool(before), len(self.bodies) + len(self.heads)
        if not self._attempt(old.body[start:], new.body[start:]):
            self.bodies.append((old, new))
        is_matched = (
            self.match(*([each.name, getattr(each, "type_params", [])] for each in (old, new)))
            and all(
                map(partial(self._match_decorator, old), old.decorator_list, new.decorator_list)
            )
            and (
                self._attempt([old.args, old.returns], [new.args, new.returns])
                or self._match_head(old, old, new)
            )
        )
        if len(self.bodies) + len(self.heads) > changes:
            self.around.append((old, new))
        return is_matched

    def _match_decorator(self, function: FunctionNode, old: ast.expr, new: ast.expr) -> bool:
        if self._attempt(old, new):
            return True
        if not (isinstance(old, ast.Call) and isinstance(new, ast.Call)):
            return False
        self._note_move(old, new)
        is_same_call = self.match([old.func, old.args], [new.func, new.args])
        return is_same_call and self._match_head(function, old, new)

    def _match_head(self, function: FunctionNode, old: _Headed, new: _Headed) -> bool:
        """What is kept must keep its order, as one expression may have an effect on the next."""
        before, after = expressions_of(old), expressions_of(new)
        roles = [role for role in after if self._attempt(before.get(role), after[role])]
        self.heads.append(Head(function, old, new, {after[role]: before[role] for role in roles}))
        return roles == list(filter(set(roles).__contains__, before))

    def _note_move(self, old: ast.AST, new: ast.AST) -> None:
        if old._attributes and _PLACE(old) != _PLACE(new):
            self.moved.append((old, new))

    def apply(self, module: Module, edited: Module) -> None:
        for old, new in self.moved:
            ast.copy_location(old, new)
        for before, after in self.strings:
            before.value = after.value
        for function, rewritten in self.bodies:
            start = bool(docstring_node(function))
            function.body[start:] = rewritten.body[start:]
        for head in self.heads:
            head.apply()
        module.take_text(edited)


def _is_prose(node: ast.Constant) -> bool:
    """Another string may be a name, a flag or a type, which an adapter acts on."""
    if not isinstance(node.value, str) or " " not in node.value.strip():
        return False
    with suppress(SyntaxError, ValueError, MemoryError):
        return not parse_source(node.value.strip(), "eval")
    return True
