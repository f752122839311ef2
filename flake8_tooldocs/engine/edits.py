"""Keeping a project's run through an edit that it never looked at.

Most typing is in a text that set-up code only passes on, in a comment, or in a body that it does
not call. Then only the adapters need to look again. Where that is not certain, the project is
followed anew.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from flake8_tooldocs.discovery.ledger import Registration
from flake8_tooldocs.discovery.observer import Observer
from flake8_tooldocs.engine.uses import files_behind
from flake8_tooldocs.interpreter.forgetting import has_same_effects
from flake8_tooldocs.interpreter.literals import renew_literal
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.syntax.edits import Edit
from flake8_tooldocs.syntax.module import Module
from flake8_tooldocs.syntax.nodes import FunctionNode, is_generator


class KeptRun:
    def __init__(self, follow: Callable[[], Observer]) -> None:
        """Follow a project, and note what that looks at."""
        with _watching_texts() as self._read_strings:
            self.observer = observer = follow()
        self._machine, self._ledger = observer.machine, observer.ledger
        renewed = self._places_of_functions()
        frames = self._machine.modules.values()
        asked = [each for frame in frames for each in frame.module.positions.items()]
        self._pinned = {node for node, at in asked if at not in renewed}
        self._nodes = {at: node for node, at in asked if at in renewed}
        seen = (made for made in self._ledger.registrations if made.tools is not None)
        self._files_of_seen_tools = {name for made in seen for name in _files_of(made)}

    def absorb(self, edited: Module) -> Module | None:
        """Return the run's own module, brought up to a new text. On failure, nothing is changed."""
        frame = self._machine.modules.get(edited.path)
        if not frame or self._ledger.failed.failures or edited.name in self._files_of_seen_tools:
            return None
        module = frame.module
        if any("# /// script" in each.text for each in (module, edited)):
            return None  # That comment names the SDK's version.
        if module.literals is None or module.imported != edited.imported:
            return None
        edit = Edit.between(module.tree, edited.tree, {text.root for text in module.literals})
        if not (edit and self._is_unseen(edit, module, edited)):
            return None
        stale = [made for made in self._ledger.registrations if module.name in _files_of(made)]
        edit.apply(module, edited)
        for text in module.literals:
            renew_literal(text, module)
        for each in self._machine.modules.values():
            each.module.edition += 1  # A model in any file may have a part from this one.
        own = (each for each in self._nodes.items() if each[0].path == module.name)
        moves = {at: module.position_of(node) for at, node in own}
        self._nodes = {moves.get(at, at): node for at, node in self._nodes.items()}
        for made in stale:
            _move(made, moves)
        self._ledger.forget_tools(stale)
        return module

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
        return all(self._is_idle(*pair, module, edited) for pair in edit.bodies)

    def _is_idle(
        self, old: FunctionNode, new: FunctionNode, module: Module, edited: Module
    ) -> bool:
        """Tell whether a function's body has no bearing on the run, before or after."""
        wanted = self.observer.wanted
        if old in self._machine.called or wanted.has(module, old) or wanted.would_have(edited, new):
            return False
        return has_same_effects(old, new) and is_generator(old, module) == is_generator(new, edited)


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
def _watching_texts() -> Iterator[set[object]]:
    """Collect the roots of the texts that are read, and not just passed on. Only editors pay."""
    slot, roots = vars(Text)["value"], set[object]()

    def value(text: Text) -> object:
        roots.add(text.root)
        return slot.__get__(text)

    setattr(Text, "value", property(value, slot.__set__))
    try:
        yield roots
    finally:
        setattr(Text, "value", slot)
