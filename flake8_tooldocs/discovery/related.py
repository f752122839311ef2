"""The other modules that may make tools of what one module defines."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from functools import cached_property
from pathlib import Path

from flake8_tooldocs.model import limits
from flake8_tooldocs.project.text_filter import TextFilter
from flake8_tooldocs.project.tree import Workspace
from flake8_tooldocs.source.mutations import mutations_by
from flake8_tooldocs.source.parsing import module_at, readable
from flake8_tooldocs.source.scopes import Scope
from flake8_tooldocs.syntax.nodes import FunctionNode, end_of, last_name, parts_of, start_of


def related_to(path: Path, text_filter: TextFilter) -> list[Path]:
    """Follow a module's names through those that import them, and those that pass them on."""
    workspace = text_filter.workspace
    # Most files have no importer that could declare a tool, which their text alone shows.
    above = (each for level in workspace.upstream(path) for each in level)
    top = module_at(path, workspace) if any(map(text_filter.may_declare, above)) else None
    own = top.assigned.items() if top else ()
    carried = {path: {name for name, each in own if not isinstance(each[-1].value, ast.alias)}}
    seen: list[Path] = [path]
    while carried:
        reached: dict[Path, set[str]] = defaultdict(set)
        for module, names in carried.items():
            for importer in workspace.graph.importers[module].difference(seen):
                takes_all = any(name.endswith("*") for name in workspace.graph.names[importer])
                if used := names if takes_all else names & workspace.words(importer):
                    reached[importer] |= used
        if len(seen) + len(reached) > limits.RELATED_FILES.most + 1:
            break
        seen += sorted(reached)
        imported = (each for each in reached if workspace.graph.importers[each])
        carried = {each: _passed_on(each, reached[each], workspace) for each in imported}
    return [each for each in seen[1:] if text_filter.may_declare(each)]


def _passed_on(path: Path, names: set[str], workspace: Workspace) -> set[str]:
    """Return the names under which a module offers these, or things that are made of them."""
    top, found = readable(path, workspace), set(names)
    for name, node in top.remembered(_definitions) if top else ():
        if name not in found and node.speaks_of(found):
            found.add(name)
    return found


class _Source:
    """What goes into a name. Its text is read before its tree, which costs more."""

    def __init__(self, node: ast.AST, top: Scope) -> None:
        self._node = node
        self._lines = top.module.lines

    def speaks_of(self, names: set[str]) -> bool:
        return not (self._words.isdisjoint(names) or self._names.isdisjoint(names))

    @cached_property
    def _words(self) -> set[str]:
        text = "".join(self._lines[start_of(self._node)[0] - 1 : end_of(self._node)[0]])
        return set(re.findall(r"\w+", text))

    @cached_property
    def _names(self) -> set[str]:
        return _held(self._node)


def _definitions(top: Scope) -> list[tuple[str, _Source]]:
    """List each top-level name with what goes into it, in order."""
    steps = [(name, b.value) for name, each in top.assigned.items() for b in each if b.value]
    for statement in top.statements:
        steps += ((last_name(m.subject), m.value) for m in mutations_by(statement, top) if m.value)
    steps.sort(key=lambda step: start_of(step[1]))
    return [(name, _Source(node, top)) for name, node in steps]


def _held(tree: ast.AST) -> set[str]:
    """Return the names in a piece of code, less those that a function calls and does not return."""
    if isinstance(tree, ast.alias):
        return {tree.name}
    found, pending = set(), [(tree, False)]
    while pending:
        node, is_work = pending.pop()
        if isinstance(node, ast.Name):
            found.add(node.id)
            continue
        if isinstance(node, ast.Attribute):
            found.add(node.attr)
        parts = parts_of(node)
        if is_work and isinstance(node, ast.Call):
            parts.remove(node.func)
        if isinstance(node, FunctionNode):
            pending += [(part, is_work or isinstance(part, ast.stmt)) for part in parts]
        else:
            is_work = is_work and not isinstance(node, ast.Return)
            pending += [(part, is_work) for part in parts]
    return found
