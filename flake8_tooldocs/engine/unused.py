"""Definitions that no model gets. Few can be told, as we lose sight of many that one does get."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from flake8_tooldocs.discovery.ledger import Registration
from flake8_tooldocs.discovery.observer import Observer
from flake8_tooldocs.engine.identity import Found
from flake8_tooldocs.interpreter.values import Mutable
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.project.tree import Workspace, is_among_tests, is_test
from flake8_tooldocs.syntax.module import Module

_INERT = (ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign, ast.FunctionDef)


def in_use(every: Sequence[Found], observer: Observer) -> list[Found]:
    unused = {*_wrapped(every, observer), *_stale_copies(every, observer)}
    unused.update(each.registration for each in every if _is_snapshot(each, observer))
    return [each for each in every if each.registration not in unused]


def _is_offered(made: Registration) -> bool:
    return made.is_sent or bool(made.holders)


def _is_snapshot(found: Found, observer: Observer) -> bool:
    """Tell whether it is read from the data of tests, and not seen to be sent."""
    path = Path(found.tool.name.at.path if isinstance(found.tool.name, Text) else "")
    is_data = path.suffix == ".json" and not _is_offered(found.registration)
    return is_data and is_among_tests(path, observer.machine.workspace)


def _wrapped(every: Sequence[Found], observer: Observer) -> Iterator[Registration]:
    """Yield the tools that only do another's work, as in `Tool(func=search.run, ...)`."""
    for made, _ in every:
        keyword = made.form.framework.worker_keyword
        if keyword and made.is_sent and made.definition is None:
            given = made.declaration.arguments
            for each in filter(None, [given.given(keyword), *given.positional[:2]]):
                held = getattr(each.value, "owner", None) or each.value
                inner = observer.ledger.by_object.get(held) if isinstance(held, Mutable) else None
                if inner and not _is_offered(inner):
                    yield inner


def _stale_copies(every: Sequence[Found], observer: Observer) -> Iterator[Registration]:
    """Yield the definitions of a module that nothing uses, if most are offered from elsewhere."""
    by_module: dict[Module, list[Found]] = defaultdict(list)
    for each in every:
        by_module[each.registration.declaration.site.module].append(each)
    offered = {_key(each) for each in every if _is_offered(each.registration)}
    for module, found in by_module.items():
        if any(_is_offered(made) or made.definition for made, _ in found):
            continue
        is_copy = 2 * sum(_key(each) in offered for each in found) > len(found)
        if is_copy and _is_abandoned(module, observer.machine.workspace):
            yield from (made for made, _ in found)


def _key(found: Found) -> tuple[str, object]:
    """The same tool in another vendor's form is no copy: a library may export it."""
    return found.tool.framework, whole(found.tool.name) or object()


def _is_abandoned(module: Module, workspace: Workspace) -> bool:
    """Tell whether it neither runs nor exports anything, and only tests import it."""
    path, statements = module.path, module.tree.body[bool(ast.get_docstring(module.tree)) :]
    if path.stem == "__init__" or "__all__" in module.source or workspace.is_too_large:
        return False
    is_imported = any(not is_test(each, workspace) for each in workspace.graph.importers[path])
    return not is_imported and all(isinstance(each, _INERT) for each in statements)
