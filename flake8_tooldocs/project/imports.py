"""Which files import which, told from their text so that none has to be parsed."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from functools import cache
from pathlib import Path

from flake8_tooldocs.project.files import Files
from flake8_tooldocs.project.layout import import_roots, module_file

# It starts with fixed text, which `re` finds fastest. The line's start is read afterwards.
_IMPORT = re.compile(r"import(?:[ \t]*\(((?:[^()#]|#.*\n){0,20000})|[ \t\\]((?:[^\n#;\\]|\\\n)*))")
_LEAD = re.compile(r"(?:.*[:;])?\s*(?:from\s+([\w.]+)\s*)?")
_LONGEST_LEAD = 200


def imported_names(text: str) -> set[str]:
    """Return the dotted names that a file imports. Relative ones keep their leading dots."""
    found: set[str] = set()
    for match in _IMPORT.finditer(text):
        before = text[max(match.start() - _LONGEST_LEAD, 0) : match.start()].replace("\\\n", " ")
        if lead := _LEAD.fullmatch(before.rpartition("\n")[2]):
            owner = lead[1] or ""
            prefix = f"{owner}." if owner.strip(".") else owner
            listed = re.sub(r"#.*|\bas\s+\w+", " ", match[1] or match[2] or "")
            found.update(prefix + name for name in re.findall(r"[\w.*]+", listed))
    return found


def under(names: Iterable[str], modules: Iterable[str]) -> list[str]:
    """Return the imported names that come from one of these modules."""
    whole = set(modules)
    prefixes = tuple(f"{module}." for module in whole)
    return [name for name in names if name in whole or name.startswith(prefixes)]


class ImportGraph:
    def __init__(self, names: Mapping[Path, set[str]], files: Files) -> None:
        self._files = files
        self._all_roots = cache(lambda folder: import_roots(folder, files))
        self.roots_of, self._packages = cache(self._roots_with), cache(self._package)
        self._modules = cache(self._modules_named)
        self.imports: dict[Path, set[Path]] = {}
        self.importers: dict[Path, set[Path]] = defaultdict(set)
        for path, imported in names.items():
            self.update(path, imported)

    def update(self, path: Path, names: Iterable[str]) -> None:
        for imported in self.imports.get(path, ()):
            self.importers[imported].discard(path)
        self.imports[path] = self.resolve(names, path)
        for imported in self.imports[path]:
            self.importers[imported].add(path)

    def resolve(self, names: Iterable[str], importer: Path) -> set[Path]:
        folder = importer.parent
        return {module for name in names for module in self._modules(name, folder)} - {importer}

    def _modules_named(self, name: str, folder: Path) -> list[Path]:
        """Return the module that a name is, or is a member of, under each root that has it."""
        *outer, last = name.lstrip(".").split(".")
        if level := len(name) - len(name.lstrip(".")):
            roots: Iterable[Path] = (
                [folder] if level == 1 else folder.parents[level - 2 : level - 1]
            )
        else:
            roots = self.roots_of(outer[0] if outer else last, folder)
        found = []
        for root in roots:
            package, held, own = self._packages(root, *outer)
            is_module = last in held or f"{last}.py" in held
            found.append(
                is_module and module_file(package / last, self._files) or (level or outer) and own
            )
        return [path for path in found if isinstance(path, Path)]

    def _roots_with(self, name: str, folder: Path) -> list[Path]:
        entries = ((root, self._files.entries(root)) for root in self._all_roots(folder))
        return [root for root, held in entries if held.get(name) or f"{name}.py" in held]

    def _package(self, root: Path, *parts: str) -> tuple[Path, Container[str], Path | None]:
        """Return its folder, what that holds, and its own module. Making a path is slow."""
        package = root.joinpath(*parts)
        return package, self._files.entries(package), module_file(package, self._files)
