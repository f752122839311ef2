"""Which modules are imported when a server runs. Where in doubt, a module is."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from functools import cache
from pathlib import Path

from flake8_tooldocs.interpreter.frames import Machine
from flake8_tooldocs.project.imports import imported_names
from flake8_tooldocs.project.tree import is_test
from flake8_tooldocs.syntax.nodes import BLOCKS, last_name, nodes_in

_IMPORTS = (ast.Import, ast.ImportFrom)
_PROGRAM_NAMES = frozenset("__main__ main app server cli run asgi wsgi".split())
_RUNS = re.compile(r"""["']__main__["']|(?i:mcp|server|app)\w*\.(?:run\w*|\w+_app)\(""")
_IMPORTS_BY_NAME = re.compile(r"import_module|__import__|spec_from_file_location|run_module")
_LISTS_MODULES = re.compile(r"iter_modules|walk_packages|glob\(|listdir|iterdir|scandir|os\.walk")


class Programs:
    def __init__(self, machine: Machine, holding_tools: Set[Path]) -> None:
        self.loaded_with = cache(self._loaded_with)
        self.is_used = cache(self._is_used)
        self._machine, self._workspace = machine, machine.workspace
        self._imported_by, self._imports_unknown = cache(self._imports), cache(self._find_unknown)
        self._followed: dict[Path, set[Path]] = defaultdict(set)
        for importer, path in machine.imported:
            self._followed[importer].add(path)
        self._holding_tools = holding_tools
        self._has = cache(lambda pattern, path: bool(pattern.search(self._text(path))))

    def importing_by_name(self, paths: Iterable[Path]) -> list[Path]:
        """Return the modules that import by a name which we do not know."""
        return [p for p in paths if self._has(_IMPORTS_BY_NAME, p) and self._imports_unknown(p)]

    def _find_unknown(self, path: Path) -> bool:
        if not (frame := self._machine.modules.get(path)):
            return True
        calls = (each for each in nodes_in(frame.node) if isinstance(each, ast.Call))
        by_name = [each for each in calls if _IMPORTS_BY_NAME.search(last_name(each))]
        return not (by_name and all(map(self._machine.names_module.get, by_name)))

    def _imports(self, path: Path) -> set[Path]:
        """Of a module that was followed: what it imported, and what code that may yet run would."""
        if not (frame := self._machine.modules.get(path)):
            return self._workspace.imported_by(path)
        written = "\n".join(map(ast.unparse, self._live_imports(frame.node)))
        return self._followed[path] | self._workspace.graph.resolve(imported_names(written), path)

    def _live_imports(self, node: ast.AST) -> Iterator[ast.AST]:
        if isinstance(node, _IMPORTS):
            yield node
        for inner in (each for block in BLOCKS for each in getattr(node, block, ())):
            # A handler's import may be the one that works.
            is_dead = inner in self._machine.ruled_out and not isinstance(node, ast.ExceptHandler)
            if not (is_dead or self._is_idle_loader(inner)):
                yield from self._live_imports(inner)

    def _is_idle_loader(self, node: ast.AST) -> bool:
        """Tell whether it is a function that only imports, and that nothing calls."""
        if not isinstance(node, ast.FunctionDef) or node.decorator_list:
            return False
        body = node.body[ast.get_docstring(node) is not None :]
        only_imports = bool(body) and all(isinstance(each, _IMPORTS) for each in body)
        return only_imports and not (node.name.startswith("__") or self.is_used(node.name))

    def _is_used(self, function: str) -> bool:
        """Tell whether anything but a test, an import or its own `def` names a function."""
        use = re.compile(
            rf"(?m)^(?!\s*(?:from|import|def|async def|#) ).*\b{re.escape(function)}\b"
        )
        users = self._workspace.mentioning(function)
        return any(self._has(use, each) and not is_test(each, self._workspace) for each in users)

    def _loaded_with(self, home: Path) -> set[Path]:
        """Return the modules that some program imports along with this one."""
        users = (each for level in self._workspace.upstream(home) for each in level)
        loaded = self._closure([home, *(each for each in users if self._is_program(each, home))])
        while choosers := self.importing_by_name(loaded):
            if any(self._has(_LISTS_MODULES, each) for each in choosers):
                return {*loaded, *self._workspace.paths}
            texts = re.sub(r"(?m)^[ \t]*#.*", "", "\n".join(map(self._text, loaded)))
            names = set(re.findall(r"""["'.](\w+)(?:\.py)?(?=["':])""", texts))
            named = {each for each in self._workspace.paths if _name_of(each) in names} - loaded
            if not named:
                break
            loaded |= self._closure(named)
        return loaded

    def _is_program(self, path: Path, home: Path) -> bool:
        if is_test(path, self._workspace):
            return False
        if path in self._holding_tools:  # It may have a guard only to be tried by itself.
            is_started = self._has(_RUNS, path) and not self._has(_RUNS, home)
            return is_started or path.stem in _PROGRAM_NAMES
        importers = self._workspace.graph.importers[path]
        is_top = all(is_test(each, self._workspace) for each in importers)
        is_user = is_top and home in self._workspace.imported_by(path)
        return is_user or path.stem in _PROGRAM_NAMES or self._has(_RUNS, path)

    def _closure(self, starts: Iterable[Path]) -> set[Path]:
        found, pending = set[Path](), list(starts)
        while pending:
            if (path := pending.pop()) not in found:
                found.add(path)
                pending += self._imported_by(path)
                folders = (
                    each for each in path.parents if each.is_relative_to(self._workspace.root)
                )
                entries = self._workspace.files.entries
                pending += (
                    each / "__init__.py" for each in folders if "__init__.py" in entries(each)
                )
        return found

    def _text(self, path: Path) -> str:
        return self._workspace.searched_text(path)


def _name_of(module: Path) -> str:
    return module.parent.name if module.stem == "__init__" else module.stem
