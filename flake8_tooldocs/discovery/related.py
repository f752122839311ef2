"""The other modules that may make tools of what one module defines."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from flake8_tooldocs.hints import Sieve
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.source.mutations import mutations_by
from flake8_tooldocs.source.parsing import module_at
from flake8_tooldocs.source.scopes import Scope
from flake8_tooldocs.source.syntax import FunctionNode, end_of, last_name, start_of
from flake8_tooldocs.workspace.tree import Workspace


def related_to(path: Path, sieve: Sieve) -> list[Path]:
    """Follow a module's names through those that import them, and those that pass them on."""
    workspace = sieve.workspace
    top = module_at(path, workspace) if workspace.graph.importers[path] else None
    own = top.assigned.items() if top else ()
    carried = {path: {name for name, each in own if not isinstance(each[-1].value, ast.alias)}}
    seen: list[Path] = [path]
    while carried:
        reached: dict[Path, set[str]] = defaultdict(set)
        for module, names in carried.items():
            for importer in workspace.graph.importers[module].difference(seen):
                text = workspace.searched_text(importer)
                if used := {name for name in names if name in text or "import *" in text}:
                    reached[importer] |= used
        if len(seen) + len(reached) > limits.RELATED_FILES.most + 1:
            break
        seen += sorted(reached)
        imported = (each for each in reached if workspace.graph.importers[each])
        carried = {each: _passed_on(each, reached[each], workspace) for each in imported}
    return [each for each in seen[1:] if sieve.may_declare(each)]


def _passed_on(path: Path, names: set[str], workspace: Workspace) -> set[str]:
    """Return the names under which a module offers these, or things that are made of them."""
    top, found = None, set(names)
    with suppress(LimitExceeded):
        top = module_at(path, workspace)
    for name, words, held in top.remembered(_definitions) if top else ():
        if name not in found and not words.isdisjoint(found) and not held().isdisjoint(found):
            found.add(name)
    return found


def _definitions(top: Scope) -> list[tuple[str, set[str], Callable[[], set[str]]]]:
    """List each top-level name with the words of what goes into it, and a closer look at those."""
    steps = [(name, b.value) for name, each in top.assigned.items() for b in each if b.value]
    for statement in top.statements:
        steps += ((last_name(m.subject), m.value) for m in mutations_by(statement, top) if m.value)
    found: list[tuple[str, set[str], Callable[[], set[str]]]] = []
    for name, node in sorted(steps, key=lambda step: start_of(step[1])):
        text = "".join(top.module.lines[start_of(node)[0] - 1 : end_of(node)[0]])
        found.append((name, set(re.findall(r"\w+", text)), cache(partial(_held, node))))
    return found


def _held(tree: ast.AST) -> set[str]:
    """Return the names in a piece of code, less those that a function calls and does not return."""
    if isinstance(tree, ast.alias):
        return {tree.name}
    found, pending = set(), [(tree, False)]
    while pending:
        node, is_work = pending.pop()
        if isinstance(node, (ast.Name, ast.Attribute)):
            found.add(last_name(node))
        for child in ast.iter_child_nodes(node):
            if not (is_work and child is getattr(node, "func", None)):
                in_body = isinstance(node, FunctionNode) and isinstance(child, ast.stmt)
                pending.append((child, (is_work or in_body) and not isinstance(child, ast.Return)))
    return found
