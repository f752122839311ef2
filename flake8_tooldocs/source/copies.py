"""An SDK's source inside the project: a vendored copy, or the SDK's own repository."""

from __future__ import annotations

from pathlib import Path

from flake8_tooldocs.project.imports import imported_names
from flake8_tooldocs.project.layout import is_package
from flake8_tooldocs.source.expr import Expr, Project
from flake8_tooldocs.source.symbols import Library


def as_library(definition: Expr) -> Library | None:
    """Return the SDK object that a first-party class or function is, if it is one."""
    name, libraries = getattr(definition.node, "name", ""), definition.project.libraries
    package = None if definition.scope.parent else sdk_package(definition)
    if package and f"{package.rpartition('.')[2]}.{name}" in libraries.symbols:
        return Library(f"{package}.{name}")
    return None


def sdk_package(definition: Expr) -> str | None:
    """Return the SDK that a definition's file belongs to, as `vendor.NAME` for a copy."""
    project, folder = definition.project, definition.scope.module.path.parent
    if ("sdk package", folder) not in project.memo:
        found = (_package_at(each, project) for each in (folder, *folder.parents))
        project.memo["sdk package", folder] = next(filter(None, found), None)
    package: str | None = project.memo["sdk package", folder]
    return package


def _package_at(folder: Path, project: Project) -> str | None:
    libraries, files, name = project.libraries, project.workspace.files, folder.name
    if name not in libraries.packages or not folder.is_relative_to(project.workspace.root):
        return None
    if libraries.vendored_in([folder.parent.name, name]):
        return f"vendor.{name}"
    is_top_level = is_package(folder, files) and not is_package(folder.parent, files)
    if name not in libraries.landmarks:
        return name if is_top_level else None
    exports = project.workspace.searched_text(folder / "__init__.py")
    own = (each for each in imported_names(exports) if each.startswith("."))
    if not any(each.rpartition(".")[2] in libraries.landmarks[name] for each in own):
        return None
    return name if is_top_level else f"vendor.{name}"
