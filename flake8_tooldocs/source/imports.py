"""Following an import to a first-party module, or to the name of someone else's."""

from __future__ import annotations

import ast
import sys
from pathlib import Path

from flake8_tooldocs.project.layout import exists, import_roots, is_own_import_root, module_file
from flake8_tooldocs.source.expr import Expr, Package, Target
from flake8_tooldocs.source.lookups import variable
from flake8_tooldocs.source.scopes import Binding, Scope
from flake8_tooldocs.source.symbols import Library

_NEVER_FIRST_PARTY = {"pydantic", "typing_extensions", "annotated_types", "typing", "enum"}


def imported(here: Expr, statement: ast.AST, alias: ast.alias) -> list[Target]:
    if isinstance(statement, ast.ImportFrom):
        return _from_module(here, statement, alias.name)
    return [_module_named(here, alias.name if alias.asname else alias.name.partition(".")[0])]


def member(user: Expr, package: Package, name: str) -> list[Target]:
    dotted, files = f"{package.dotted}.{name}", user.project.workspace.files
    path = module_file(package.location, files)
    top = user.project.module_at(path) if path else None
    is_submodule = exists(package.location / name, files)

    def look_inside() -> list[Target]:
        if top and name in top.assigned:
            # `from . import name` in a package's own __init__ means the submodule.
            is_own = is_submodule and all(_imports_own(b, package) for b in top.assigned[name])
            return [] if is_own else variable(user, top, name)
        return from_star_imports(user, top, name) if top and not is_submodule else []

    found: list[Target] = user.once(("member", package.location, name), look_inside, list)
    if not found and is_submodule:
        return [Package(package.location / name, dotted)]
    return found or [Library(dotted)]


def from_star_imports(user: Expr, top: Scope, name: str) -> list[Target]:
    guesses: list[Target] = []
    for binding in reversed(top.assigned.get("*", ())):
        if isinstance(binding.node, ast.ImportFrom):
            here = user.reach(binding.node, top)._replace(anchor=user.use)
            found = _from_module(here, binding.node, name)
            if not all(isinstance(target, Library) for target in found):
                return found
            guesses += found
    return guesses


def _imports_own(binding: Binding, package: Package) -> bool:
    match binding.node:
        case ast.ImportFrom(module=module, level=level):
            return module is None if level else str(module).endswith(package.location.name)
    return False


def _from_module(here: Expr, statement: ast.ImportFrom, name: str) -> list[Target]:
    dotted = statement.module or ""
    if statement.level:
        folders = here.scope.module.path.parents
        base = folders[min(statement.level, len(folders)) - 1]
        return member(here, Package(base.joinpath(*dotted.split(".")), f".{dotted}"), name)
    owner = _module_named(here, dotted)
    return (
        member(here, owner, name) if isinstance(owner, Package) else [Library(f"{dotted}.{name}")]
    )


def _module_named(here: Expr, dotted: str) -> Package | Library:
    top, project, own = dotted.partition(".")[0], here.project, here.scope.module.path
    if top in _NEVER_FIRST_PARTY or top in sys.stdlib_module_names:
        return Library(dotted)
    if ("module", own, dotted) not in project.memo:
        files = project.workspace.files
        roots = import_roots(own.parent, files) + import_roots(
            project.checked.module.path.parent, files
        )
        if top in project.libraries.packages:
            # A folder such as `app/mcp/` must not shadow the SDK of the same name.
            roots = [root for root in roots if is_own_import_root(root, files)]
        places = (root.joinpath(*dotted.split(".")) for root in roots)
        found = (Package(p, dotted) for p in places if exists(p, files) and Path(f"{p}.py") != own)
        project.memo["module", own, dotted] = next(found, Library(dotted))
    module: Package | Library = project.memo["module", own, dotted]
    return module
