"""Whether what two modules register on a server is ever registered in one run."""

from __future__ import annotations

import ast
from collections.abc import Hashable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from flake8_tooldocs.discovery.vocabulary import LIBRARIES
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.project.imports import imported_names
from flake8_tooldocs.project.tree import Workspace
from flake8_tooldocs.source.calls import Arguments
from flake8_tooldocs.source.containers import unrolled
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.lookups import callee_of, definitions
from flake8_tooldocs.source.parsing import readable
from flake8_tooldocs.source.project import SourceProject
from flake8_tooldocs.source.scopes import Block, Scope
from flake8_tooldocs.source.sites import all_sites
from flake8_tooldocs.syntax.nodes import FunctionNode, dotted_name, last_name, parameters_of

_IMPORTS_BY_NAME = ("import_module", "iter_modules", "walk_packages")


class Registrar(NamedTuple):
    """The code that registers a tool."""

    scope: Scope
    server: Position | None  # Where that is made, if we can tell from here.
    variable: str  # What the server is called here.


class Load(NamedTuple):
    """A place from which that code is run."""

    server: Hashable
    path: Path
    arms: tuple[Block, ...] = ()
    function: Scope | None = None

    def goes_with(self, other: Load) -> bool:
        # What is loaded on a condition may be meant to replace the other.
        functions = {self.function, other.function} - {None}
        return self[:3] == other[:3] and len(functions) < 2


def loads_of(registrar: Registrar, workspace: Workspace) -> list[Load]:
    if isinstance(registrar.scope.node, FunctionNode):
        return list(_by_calls(registrar, workspace))
    server, path = registrar.server, registrar.scope.module.path
    return list(_by_imports(server, path, workspace)) if server else []


def made_at(server: Expr) -> Position | None:
    """Return where a server is made, if that is one call that runs once."""
    made = definitions(server, ast.Call)
    return made[0].at if len(made) == 1 and not made[0].depth else None


def is_test(path: Path, workspace: Workspace) -> bool:
    parts = path.parts[len(workspace.root.parts) :]
    return any(part.startswith(("test_", "tests", "conftest")) for part in parts)


def _by_imports(server: Position, path: Path, workspace: Workspace) -> Iterator[Load]:
    graph, loaded = workspace.graph, [path]
    if not graph.importers[path] and any(map(workspace.mentioning, _IMPORTS_BY_NAME)):
        yield Load(server, path.parent)
    for module in islice(loaded, limits.RELATED_FILES.most):
        yield Load(server, module)
        for importer in sorted(graph.importers[module]):
            top = None if is_test(importer, workspace) else readable(importer, workspace)
            for scope, statement in top.remembered(_imports) if top else ():
                names = imported_names(scope.module.source_of(statement))
                if module in graph.resolve(names, importer):
                    load = _load(server, statement, scope)
                    if load.arms or load.function:
                        yield load
                    elif importer not in loaded:
                        loaded.append(importer)


def _imports(top: Scope) -> list[tuple[Scope, ast.stmt]]:
    statements = ((scope, each) for scope in top.descendants() for each in scope.statements)
    return [(s, each) for s, each in statements if isinstance(each, (ast.Import, ast.ImportFrom))]


def _by_calls(registrar: Registrar, workspace: Workspace) -> Iterator[Load]:
    """Read the calls of a function such as `register(server)`."""
    function = registrar.scope
    name, path = getattr(function.node, "name"), function.module.path
    parameters = [each.arg for each in parameters_of(function.node)][bool(function.own_name) :]
    near = chain([path], *islice(workspace.upstream(path), 2))
    callers = (p for p in near if name in workspace.searched_text(p) and not is_test(p, workspace))
    for top in filter(None, (readable(each, workspace) for each in callers)):
        module = Expr(top.node, top, SourceProject(top, workspace, LIBRARIES))
        for call in _calls_of(function, module):
            server: Hashable = registrar.server
            given = Arguments.of(call).named(*parameters).expr(registrar.variable)
            if not server and given and registrar.variable in parameters:
                server = made_at(given) or (dotted_name(given.node), call.scope)
            if server:
                yield _load(server, call.node, call.scope)


def _calls_of(function: Scope, module: Expr) -> Iterator[Expr]:
    name, top = getattr(function.node, "name"), module.scope
    at = function.module.position_of(function.node)
    aliases = {
        alias.asname
        for _, statement in top.remembered(_imports)
        for alias in getattr(statement, "names")
        if alias.name == name
    }
    for site in all_sites(top):
        is_call = isinstance(site.node, ast.Call)
        called = last_name(site.node)
        is_looped = is_call and any(each.is_element for each in site.scope.bindings(called))
        if is_call and (called == name or called in aliases or is_looped):
            module.project.lookups = 0
            for call in unrolled(site.expr(module)):
                found = call.briefly(lambda: definitions(callee_of(call), FunctionNode)) or ()
                if [each.at for each in found] == [at]:
                    yield call


def _load(server: Hashable, node: ast.AST, scope: Scope) -> Load:
    arms = tuple(filter(_is_alternative, scope.blocks_around(node)))
    return Load(server, scope.module.path, arms, scope if scope.parent else None)


def _is_alternative(block: Block) -> bool:
    match block[0]:
        case ast.If(test=ast.Compare(left=ast.Name(id="__name__"))):
            return False
    return isinstance(block[0], (ast.If, ast.ExceptHandler, ast.match_case))
