"""Keeping a project's run through an edit that it never looked at.

Most typing is in a text that set-up code only passes on, in a comment, or in a function that it
does not call. Then only the adapters need to look again. Where that is not certain, the project is
followed anew.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from copy import copy
from dataclasses import replace
from typing import Any
from weakref import WeakSet

from flake8_tooldocs.discovery.ledger import Registration
from flake8_tooldocs.discovery.observer import Observer
from flake8_tooldocs.engine.heads import can_renew, renew
from flake8_tooldocs.engine.uses import files_behind
from flake8_tooldocs.interpreter.forgetting import has_same_effects
from flake8_tooldocs.interpreter.literals import renew_literal
from flake8_tooldocs.interpreter.readers import reads_alike
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.syntax.edits import Edit
from flake8_tooldocs.syntax.module import Module
from flake8_tooldocs.syntax.nodes import is_generator


class KeptRun:
    def __init__(self, follow: Callable[[], Observer]) -> None:
        """Follow a project, and note what that looks at."""
        self._read_strings = WeakSet[object]()
        with _watching_texts(self._read_strings):
            self.observer = observer = follow()
        self._machine = machine = observer.machine
        self._ledger = observer.ledger
        renewed = self._places_of_functions()
        asked = [each for f in machine.modules.values() for each in f.module.positions.items()]
        self._pinned = {node for node, at in asked if at not in renewed}
        self._nodes = {at: node for node, at in asked if at in renewed}
        seen = (made for made in self._ledger.registrations if made.tools is not None)
        self._files_of_seen_tools = {name for made in seen for name in _files_of(made)}
        self._calls: list[Any] = [*map(copy, (machine.spent, machine.fruitless, machine.followed))]
        self._end, self._modules = machine.heap.mark(), len(machine.modules)
        machine.late.clear()
        machine.heap.is_dated = False

    def is_spoilt(self) -> bool:
        """Tell whether evaluating a postponed annotation has changed what the run left."""
        machine = self._machine
        return bool(machine.heap.undo(self._end)) or len(machine.modules) > self._modules

    def absorb(self, edited: Module) -> Module | None:
        """Return the run's own module, brought up to a new text. On failure, the run is void."""
        frame = self._machine.modules.get(edited.path)
        if not frame or self._ledger.failed.failures or edited.name in self._files_of_seen_tools:
            return None
        module = frame.module
        if module.literals is None or self.is_spoilt() or not _has_same_words(module, edited):
            return None
        edit = Edit({text.root for text in module.literals}.difference(self._read_strings))
        if not (edit.match(module.tree, edited.tree) and self._is_unseen(edit, module, edited)):
            return None
        stale = [made for made in self._ledger.registrations if module.name in _files_of(made)]
        edit.apply(module, edited)
        for text in module.literals:
            renew_literal(text, module)
        with _watching_texts(self._read_strings) if edit.heads else nullcontext():
            for head in edit.heads:
                renew(head, self.observer)
        self._pinned.update(module.positions)
        own = (each for each in self._nodes.items() if each[0].path == module.name)
        moves = {at: module.position_of(node) for at, node in own}
        self._nodes = {moves.get(at, at): node for at, node in self._nodes.items()}
        for made in stale:
            _move(made, moves)
        self._ledger.forget_tools(stale, {head.old for head in edit.heads})
        self._forget_reading()
        return module

    def _forget_reading(self) -> None:
        """Drop what adapters have had worked out. A model in any file may have an edited part."""
        machine = self._machine
        for frame in machine.modules.values():
            frame.module.edition += 1
        while machine.late:
            machine.late.pop().forget_value()
        machine.spent, machine.fruitless, machine.followed = map(copy, self._calls)

    def _places_of_functions(self) -> set[Position]:
        """Return the positions that we can renew. The run may hold any other that it asked for."""
        ledger, renewed = self._ledger, set[Position]()
        held = {*ledger.unfollowed, *(each.at for each in ledger.unseen)}
        held.update(each.at for each in ledger.unknown_tools)
        for made in ledger.registrations:
            at, site = made.declaration.at, made.declaration.site
            (renewed if made.definition else held).update((at, at.use, site.at))
        return renewed - held

    def _is_unseen(self, edit: Edit, module: Module, edited: Module) -> bool:
        if any(old in self._pinned for old, _ in edit.moved):
            return False
        if any(old in self._read_strings for old, _ in edit.strings):
            return False
        if any(len(str(node.value)) > limits.TEXT.most for pair in edit.strings for node in pair):
            return False
        wanted = self.observer.wanted
        return (
            all(has_same_effects(*pair) and reads_alike(*pair) for pair in edit.around)
            and all(self._is_idle(old, module) for old, _ in edit.bodies)
            and all(self._is_idle(head.function, module) for head in edit.heads)
            and not any(wanted.may_lead_to_tool(edited, new.body) for _, new in edit.bodies)
            and all(is_generator(a, module) == is_generator(b, edited) for a, b in edit.bodies)
            and all(can_renew(head, edited, self.observer) for head in edit.heads)
        )

    def _is_idle(self, function: ast.AST, module: Module) -> bool:
        return not (function in self._machine.called or self.observer.wanted.has(module, function))


def _has_same_words(module: Module, edited: Module) -> bool:
    if any("# /// script" in each.text for each in (module, edited)):
        return False  # That comment names the SDK's version.
    is_same = all(edited.mentions(word) == was for word, was in module.words.items())
    return is_same and module.imported == edited.imported


def _files_of(made: Registration) -> set[str]:
    declaration = made.declaration
    parts = declaration.site, declaration.function.definition, declaration.model
    own = {declaration.at.path, declaration.at.use.path, *(p.module.name for p in parts if p)}
    return own | files_behind(made.tools or ())


def _move(made: Registration, moves: Mapping[Position, Position]) -> None:
    old = made.declaration.at
    use = old.used_at and moves.get(old.used_at, old.used_at)
    at = replace(moves.get(old, old), used_at=use)
    made.candidates = [(form, each._replace(at=at)) for form, each in made.candidates]


@contextmanager
def _watching_texts(read: WeakSet[object]) -> Iterator[None]:
    """Collect the literals that are read, and not just passed on. Only editors pay."""
    slot, roots = vars(Text)["value"], set[object]()

    def value(text: Text) -> object:
        roots.add(text.root)
        return slot.__get__(text)

    setattr(Text, "value", property(value, slot.__set__))
    try:
        yield
    finally:
        setattr(Text, "value", slot)
    read.update(each for each in roots if isinstance(each, ast.AST))
