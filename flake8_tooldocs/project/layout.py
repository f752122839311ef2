"""Where a project starts, which files belong to it, and where its imports may lead."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from flake8_tooldocs.model import limits
from flake8_tooldocs.project.files import Files

_PROJECT_MARKERS = ("pyproject.toml", "setup.cfg", "setup.py", ".git")
_INSTALLED = ("site-packages", "dist-packages")
_NEVER_SOURCE = (*_INSTALLED, "node_modules", "__pycache__")
_BUILT = ("build", "dist")
_PACKAGE_REACH = 3
_ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta")


def root_of(folder: Path, files: Files) -> Path:
    """Return the nearest folder that is marked as a project, or else what holds the package."""
    above = (folder, *folder.parents)
    marked = (each for each in above if _is_project(each, files) or each.name in _INSTALLED)
    if root := next(marked, None):
        return root
    # A folder inside a package need not have an __init__.py of its own.
    while packages := [each for each in above[:_PACKAGE_REACH] if is_package(each, files)]:
        above = tuple(packages[-1].parents)
    return above[0] if above else folder


def import_roots(folder: Path, files: Files) -> list[Path]:
    """Return the folders in which a file's absolute imports may start, likeliest first."""
    roots: list[Path] = []
    for each in (folder, *folder.parents):
        roots += _with_source(each, files)
        if _is_project(each, files):
            roots.append(each.parent)  # The checkout may itself be the package.
            around = () if ".git" in files.entries(each) else each.parents
            if outer := next((one for one in around if _is_project(one, files)), None):
                roots += _with_source(outer, files)
            break
    return sorted(roots, key=lambda root: is_package(root, files))


def _with_source(folder: Path, files: Files) -> list[Path]:
    return [folder, folder / "src"] if "src" in files.entries(folder) else [folder]


def is_package(folder: Path, files: Files) -> bool:
    return "__init__.py" in files.entries(folder)


def is_environment(folder: Path, files: Files) -> bool:
    """Tell whether a folder holds installed packages."""
    is_marked = not files.entries(folder).keys().isdisjoint(_ENVIRONMENT_MARKERS)
    return is_marked or folder.name in _INSTALLED


def is_own_import_root(folder: Path, files: Files) -> bool:
    return folder.name not in _INSTALLED and not is_package(folder, files)


def module_file(location: Path, files: Files) -> Path | None:
    """Return the file of the module or package at a place, which is given without `.py`."""
    entries = files.entries(location.parent)
    if entries.get(location.name) and is_package(location, files):
        return location / "__init__.py"
    return Path(f"{location}.py") if f"{location.name}.py" in entries else None


def exists(location: Path, files: Files) -> bool:
    entries = files.entries(location.parent)
    return entries.get(location.name, False) or f"{location.name}.py" in entries


def python_files(root: Path, files: Files) -> list[Path] | None:
    """List a project's own modules, or return None if it is past a limit."""
    found: list[Path] = []
    for count, folder in enumerate(_folders(root, files), 1):
        names = (name for name, is_folder in files.entries(folder).items() if not is_folder)
        found += (folder / name for name in names if name.endswith(".py"))
        if len(found) > limits.PROJECT_FILES.most or count > limits.PROJECT_FOLDERS.most:
            return None
    return sorted(found)


def _folders(root: Path, files: Files) -> Iterator[Path]:
    pending = [] if root.name in _INSTALLED else [root]
    while pending:
        yield (folder := pending.pop())
        names = (name for name, is_folder in files.entries(folder).items() if is_folder)
        pending += (folder / name for name in names if _holds_source(folder / name, files))


def _holds_source(folder: Path, files: Files) -> bool:
    if folder.name.startswith(".") or folder.name in _NEVER_SOURCE or _is_project(folder, files):
        return False
    if folder.name in _BUILT:
        return is_package(folder, files)
    return not is_environment(folder, files)


def _is_project(folder: Path, files: Files) -> bool:
    markers = files.entries(folder).keys() & _PROJECT_MARKERS
    # Inside a package, setup.py is an ordinary module.
    return bool(markers - {"setup.py"}) or (bool(markers) and not is_package(folder, files))
