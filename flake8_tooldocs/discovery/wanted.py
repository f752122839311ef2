"""Which functions may lead to a tool, told from their words so that none has to be run."""

from __future__ import annotations

import ast
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.discovery.sites import Evidence, evidence_in, lines_with_signs, other_takers
from flake8_tooldocs.model import limits
from flake8_tooldocs.project.tree import Workspace
from flake8_tooldocs.syntax.module import Module
from flake8_tooldocs.syntax.nodes import (
    DEFINITIONS,
    FunctionNode,
    flatten,
    identifiers_in,
    last_name,
    nodes_in,
    start_of,
)
from flake8_tooldocs.syntax.parsing import readable

_COMMONEST = 8  # A name that more functions have says nothing of who calls which.


class _Unit(NamedTuple):
    """A function, a method or another statement of a module or a class."""

    path: Path
    node: ast.stmt
    names: Sequence[str]  # Those by which other code reaches it.
    is_method: bool = False


class WantedFunctions:
    """Those that show a sign of a tool, and their callers up to a few levels."""

    def __init__(self, workspace: Workspace, settings: Settings) -> None:
        self._workspace = workspace
        self._own = {name.rpartition(".")[2] for name in settings.decorators}
        self._units: dict[Path, list[_Unit]] = {}
        self._answers: dict[ast.AST, bool] = {}
        self._signs: dict[Module, tuple[list[int], set[str]]] = {}
        self._used: dict[ast.AST, set[str]] = {}
        self._names: set[str] = set()
        self.callers: dict[ast.AST, list[ast.AST]] = defaultdict(list)

    def add(self, modules: Iterable[Module], is_searched: Callable[[Path], bool]) -> None:
        """Take in the modules that show a sign. Of many callers, the nearest and shortest count."""
        sites: dict[Evidence, list[_Unit]] = defaultdict(list)
        for module in modules:
            names = self._own | other_takers(module)
            self._signs[module] = (lines := sorted(lines_with_signs(module, names))), names
            self._units_of(module)
            units = {unit.node: unit for line in lines for unit in self._units_at(module, line)}
            for unit in units.values():
                sites[evidence_in(unit.node, lines, names)].append(unit)
        self._climb(sites[Evidence.CLEAR], limits.CALL_DEPTH.most, is_searched)
        self._climb(sites[Evidence.FAINT], 1, is_searched)

    def _climb(self, level: list[_Unit], height: int, is_searched: Callable[[Path], bool]) -> None:
        room = limits.CALLERS.most
        for left in range(height, -1, -1):
            self._answers.update(dict.fromkeys((unit.node for unit in level), True))
            counts = Counter(name for unit in level for name in unit.names)
            self._names.update(name for name, count in counts.items() if count <= _COMMONEST)
            callers = (
                {u.node: u for unit in level for u in self._callers(unit, is_searched)}
                if room > 0 and left
                else {}
            )
            level = []
            for unit in sorted(callers.values(), key=_length):
                if unit.node not in self._answers and (room := room - _length(unit)) > 0:
                    level.append(unit)

    def has(self, module: Module, node: ast.AST) -> bool:
        if node not in self._answers:
            outer = self._units_at(module, getattr(node, "lineno", 0))
            is_inside = any(self._answers.get(unit.node) for unit in outer)
            body = [node.body] if isinstance(node, ast.Lambda) else getattr(node, "body", None)
            self._answers[node] = is_inside and (
                self._uses_wanted(body if isinstance(body, list) else ())
                or bool(evidence_in(node, *self._signs.get(module, ([], self._own))))
            )
        return self._answers[node]

    def may_lead_to_tool(self, module: Module, code: Sequence[ast.AST]) -> bool:
        """Tell whether some code, on whichever lines, could make a function a wanted one."""
        lines, names = range(1, len(module.lines) + 1), self._own | other_takers(module)
        return self._uses_wanted(code) or any(evidence_in(each, lines, names) for each in code)

    def _uses_wanted(self, code: Iterable[ast.AST]) -> bool:
        return any(not self._names.isdisjoint(identifiers_in(each)) for each in code)

    def _units_of(self, module: Module) -> list[_Unit]:
        if module.path not in self._units:
            self._units[module.path] = list(_units_in(module.tree.body, module.path, ""))
        return self._units[module.path]

    def _units_at(self, module: Module, line: int) -> list[_Unit]:
        units = self._units.get(module.path, [])
        index = bisect_left(units, line, key=lambda unit: unit.node.end_lineno or 0)
        return [unit for unit in units[index : index + 1] if start_of(unit.node)[0] <= line]

    def _callers(self, unit: _Unit, is_searched: Callable[[Path], bool]) -> Iterator[_Unit]:
        workspace = self._workspace
        names = [name for name in unit.names if name in self._names]
        near = chain([unit.path], *islice(workspace.upstream(unit.path), 2)) if names else ()
        for path in (each for each in near if each == unit.path or is_searched(each)):
            for name in (each for each in names if each in workspace.searched_text(path)):
                if module := readable(path, workspace):
                    for caller in self._users(name, module, is_method=unit.is_method):
                        if caller.node is not unit.node:
                            self.callers[unit.node].append(caller.node)
                            yield caller

    def _users(self, name: str, module: Module, *, is_method: bool) -> Iterator[_Unit]:
        """Yield the code that has a name in its body, and not only in a string or a comment."""
        self._units_of(module)
        lines = module.lines_with(name)
        for unit in {u.node: u for line in lines for u in self._units_at(module, line)}.values():
            if unit.node not in self._used:
                self._used[unit.node] = _names_used_in(unit.node)
            used = self._used[unit.node]
            if f".{name}" in used or name in used and not is_method:
                yield unit


def _names_used_in(node: ast.stmt) -> set[str]:
    """An attribute has a dot before it. A function's head runs before it is called."""
    found = set()
    for statement in node.body if isinstance(node, FunctionNode) else [node]:
        for each in nodes_in(statement):
            if isinstance(each, ast.Attribute):
                found.add(f".{each.attr}")
            elif isinstance(each, (ast.Name, ast.alias)):
                found.add(each.id if isinstance(each, ast.Name) else each.name)
    return found


def _units_in(body: Sequence[ast.stmt], path: Path, owner: str) -> Iterator[_Unit]:
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield from _units_in(node.body, path, node.name)
        elif isinstance(node, FunctionNode):
            is_special = node.name.startswith("__") and owner
            yield _Unit(
                path, node, [owner] if is_special else [node.name], bool(owner) and not is_special
            )
        elif isinstance(node, (ast.If, ast.Try)) and any(
            isinstance(n, DEFINITIONS) for n in flatten([node])
        ):
            inner = (
                n
                for n in flatten([node])
                if not isinstance(n, (ast.If, ast.Try, ast.ExceptHandler))
            )
            yield from _units_in([n for n in inner if isinstance(n, DEFINITIONS)], path, owner)
        elif isinstance(node, ast.ImportFrom):
            yield _Unit(path, node, [alias.asname for alias in node.names if alias.asname])
        else:  # A variable that holds a decorator, or a class that names a tool.
            is_alias = isinstance(node, ast.Assign) and not isinstance(
                node.value, (ast.Dict, ast.List)
            )
            names = [last_name(getattr(node, "targets")[0])] if is_alias and not owner else []
            yield _Unit(path, node, names)


def _length(unit: _Unit) -> int:
    """Other statements run whether or not they are wanted."""
    return (
        (unit.node.end_lineno or 0) - unit.node.lineno + 1
        if isinstance(unit.node, FunctionNode)
        else 0
    )
