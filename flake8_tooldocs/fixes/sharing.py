"""Telling a string that only describes tools from one that the program also uses."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from flake8_tooldocs.engine.run import Run
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.syntax.module import Module
from flake8_tooldocs.syntax.nodes import FunctionNode, last_name
from flake8_tooldocs.syntax.parsing import readable


class _Statement(NamedTuple):
    node: ast.stmt
    owner: ast.AST
    lines: range  # Its own, without those of its body.


class _Index(NamedTuple):
    statements: dict[int, list[_Statement]]  # By line.
    # The statements that read each name. None stands for code that runs when a tool is called.
    readers: dict[str, list[_Statement | None]]


class Sharing:
    """Answers for the files as they are now."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._declaring_lines = cache(self._find_declaring_lines)
        self._importers = cache(self._find_importers)
        self._verdicts: dict[tuple[Path, str], bool] = {}

    def is_for_tools_only(self, at: Position) -> bool:
        path = Path(at.path)
        index = self._index(path)
        holders = index.statements[at.line] if index else []
        return bool(holders) and all(self._only_describes(each, path) for each in holders)

    def _only_describes(self, statement: _Statement, path: Path) -> bool:
        node, owner, lines = statement
        declaring = self._declaring_lines(path)
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            name = "__doc__" if isinstance(owner, ast.Module) else _docstring_name(owner)
            return all(self._verdicts_on(name, path))
        if not declaring.isdisjoint(lines):
            return True
        if not isinstance(node, (ast.Assign, ast.AnnAssign, ast.AugAssign)):
            return False
        names = map(last_name, node.targets if isinstance(node, ast.Assign) else [node.target])
        is_of_tool = isinstance(owner, ast.ClassDef) and owner.lineno in declaring
        return all(
            (is_of_tool and name == "description") or self._is_only_read_by_tools(name, path)
            for name in names
        )

    def _is_only_read_by_tools(self, name: str, path: Path) -> bool:
        if (path, name) not in self._verdicts:
            self._verdicts[path, name] = True  # For `TEXT = TEXT.strip()`.
            verdicts = list(self._verdicts_on(name, path))
            is_searched = bool(self._run.workspace(path).paths)
            self._verdicts[path, name] = is_searched and bool(verdicts) and all(verdicts)
        return self._verdicts[path, name]

    def _verdicts_on(self, name: str, path: Path) -> Iterator[bool]:
        """Tell, of each statement in the project that reads a name, whether it describes tools."""
        workspace = self._run.workspace(path)
        others = () if name == "__doc__" else self._importers(path)
        for each in (path, *(p for p in others if name in workspace.searched_text(p))):
            index = self._index(each)
            for reader in index.readers[name] if index else [None]:
                if reader and isinstance(reader.node, ast.ImportFrom):
                    aliases = (a.asname for a in reader.node.names if a.name == name and a.asname)
                    yield from (self._is_only_read_by_tools(alias, each) for alias in aliases)
                else:
                    yield reader is not None and self._only_describes(reader, each)

    def _index(self, path: Path) -> _Index | None:
        module = readable(path, self._run.workspace(path))
        return _index_of(module) if module else None

    def _find_importers(self, path: Path) -> list[Path]:
        return [each for level in self._run.workspace(path).upstream(path) for each in level]

    def _find_declaring_lines(self, path: Path) -> set[int]:
        places = list(self._run.contents(path).reached)
        for tool in self._run.tools(path):
            places += [tool.at, tool.at.use, *(parameter.at for parameter in tool.all_parameters)]
        return {place.line for place in places if place.path == str(path)}


def _docstring_name(owner: ast.AST) -> str:
    return f"{getattr(owner, 'name', '')}.__doc__"


@lru_cache(64)
def _index_of(module: Module) -> _Index:
    index = _Index(defaultdict(list), defaultdict(list))
    for owner in ast.walk(module.tree):
        for node in (each for each in ast.iter_child_nodes(owner) if isinstance(each, ast.stmt)):
            parts = list(_own_parts(node))
            numbers = [n for part, _ in parts for n in _lines_of(part)] + [node.lineno]
            statement = _Statement(node, owner, range(min(numbers), max(numbers) + 1))
            for line in statement.lines:
                index.statements[line].append(statement)
            for part, is_run_later in parts:
                if name := _name_read(part):
                    index.readers[name].append(None if is_run_later else statement)
    return index


def _own_parts(statement: ast.stmt) -> Iterator[tuple[ast.AST, bool]]:
    """Yield the nodes outside a statement's body, and whether each is a function's own data."""
    defaults: set[ast.AST | None] = set()
    if isinstance(statement, FunctionNode):
        written = (*statement.args.defaults, *statement.args.kw_defaults)
        defaults = {each for each in written if not isinstance(each, ast.Call)}
    pending: list[tuple[ast.AST, bool]] = [(statement, False)]
    while pending:
        node, is_run_later = pending.pop()
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, (ast.stmt, ast.ExceptHandler)):
                pending.append(
                    (child, is_run_later or child in defaults or isinstance(child, ast.Lambda))
                )
                yield pending[-1]


def _lines_of(node: ast.AST) -> list[int]:
    return [node.lineno, node.end_lineno or node.lineno] if isinstance(node, ast.expr) else []


def _name_read(node: ast.AST) -> str:
    match node:
        case ast.Attribute(value=owner, attr="__doc__", ctx=ast.Load()):
            return f"{last_name(owner)}.__doc__"
        case ast.Name(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()):
            return last_name(node)
        case ast.alias(name=name, asname=str()):
            return name
    return ""
