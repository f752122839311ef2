"""Whether a module hands on the objects that it makes, going by their names alone."""

from __future__ import annotations

import ast
from collections import defaultdict

from flake8_tooldocs.syntax.module import Module
from flake8_tooldocs.syntax.nodes import last_name, nodes_in, parts_of


class Handing:
    def __init__(self, module: Module) -> None:
        self._holders: dict[str, set[str]] = defaultdict(set)  # Of what each callee returns.
        self._called, self._receivers = set[str](), set[str]()
        self._handed, self._handed_results = set[str](), set[str]()
        for node in nodes_in(module.tree):
            self._note(node)

    def _note(self, node: ast.AST) -> None:
        if callee := getattr(node, "func", None):
            self._called.add(last_name(callee))
            self._receivers.add(last_name(getattr(callee, "value", None)))
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Call):
            self._holders[last_name(node.value)].update(map(last_name, node.targets))
        elif not isinstance(node, ast.Attribute) or node.attr == "description":
            for part in (each for each in parts_of(node) if each is not callee):
                handed = self._handed_results if isinstance(part, ast.Call) else self._handed
                handed.add(last_name(part))

    def only_calls(self, cls: str) -> bool:
        """Tell whether it calls the objects of a class, and does nothing else with them."""
        holders = self._holders[cls]
        if cls in self._handed_results or not self._handed.isdisjoint([cls, *holders]):
            return False
        return bool(self._receivers & {cls, *holders} or self._called & holders)
