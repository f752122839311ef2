"""What one module declares, with the indexes by which other modules find it."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

from flake8_tooldocs.discovery.found import Found
from flake8_tooldocs.discovery.loading import Registrar
from flake8_tooldocs.model.contents import Contents
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.scopes import Scope
from flake8_tooldocs.syntax.nodes import dotted_name


class Declared:
    def __init__(self, contents: Contents, read: Sequence[tuple[Found, Sequence[Tool]]]) -> None:
        self.contents = contents
        self.tools = [candidates[0] for candidates in contents.tools]
        self.named: dict[str | None, list[Tool]] = defaultdict(list)
        for tool in self.tools:
            self.named[whole(tool.name)].append(tool)
        # By a tool's position.
        self.registrars: dict[Position, Registrar] = {}
        self.function_names: dict[Position, str] = {}
        self.handwritten: dict[Position, Scope] = {}  # It has no function, and is written here.
        self._by_source: dict[Position, list[Tool]] = defaultdict(list)
        for found, (tool, *_) in read:
            self._index(found, tool)

    def made_from(self, source: Expr) -> list[Tool]:
        """Return the tools that come of a function, a class, a call or a dict."""
        return self._by_source.get(_place_of(source.node, source.scope), [])

    def _index(self, found: Found, tool: Tool) -> None:
        step, declaration = found.step, found.declaration
        sources = [each for each in (declaration.function.definition, declaration.model) if each]
        places = {_place_of(each.node, each.scope) for each in sources}
        places.add(_place_of(step.site.node, step.site.scope))
        if step.is_followed:
            places.add(_place_of(step.origin.node, step.origin.scope))
        for place in places:
            self._by_source[place].append(tool)
        if found.server:
            variable = "" if step.is_followed else dotted_name(found.server.node)
            self.registrars[tool.at] = Registrar(step.origin.scope, tool.place.server, variable)
        if found.function_node:
            self.function_names[tool.at] = getattr(found.function_node, "name", "")
        elif not found.subject:
            self.handwritten[tool.at] = step.origin.scope


# What another module declares, or None if it cannot be read.
DeclaredBy = Callable[[Path], Declared | None]


def _place_of(node: ast.AST, scope: Scope) -> Position:
    # A module may be parsed twice in one run, so a node does not identify its code.
    return scope.module.position_of(node)
