"""Ruling files out from their text alone, so that most runs never load the engine.

This may let too much through, and never too little: a test holds it to an unfiltered run.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable
from functools import cache, cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import TypeVar, cast

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.project.files import Disk, Files
from flake8_tooldocs.project.imports import imported_names
from flake8_tooldocs.project.layout import is_package, root_of
from flake8_tooldocs.project.manifests import LOCKS, REQUIREMENTS, manifests
from flake8_tooldocs.project.tool_words import DISTRIBUTION_WORDS, MODULES, SCHEMA_WORDS, SIGNS
from flake8_tooldocs.project.tree import Workspace, is_test

# Part of a name, as in `add_tool` and `FunctionTool`, but not of `functools` or `tooltip`.
_TOOL = re.compile(r"ool(?:(?<=Tool)|(?<=tool)(?<![a-z]tool))(?!bar|box|chain|tip)")
# After such a name where code calls it, passes a list under it, derives from it or renames it.
_USED = re.compile(r"""\w*[()]|(?:s|Config|Spec|_choice)(?:["']|(?::[^=\n]*)?\s*=)| as \w+\W*\n""")
_LISTS_DEPENDENCIES = r"""dependencies(?:\]|\s*=\s*\[\s*["'])|install_requires"""
_LONGEST_DECORATOR = 200
_LOADS_CODE = ("importlib", "__import__", "pkgutil", "runpy", "exec(", "sys.path", "sys.modules")
T = TypeVar("T")
MOST_PROJECTS_KEPT = 32  # A run comes back to a project after those that are nested in it.


def shows_sign(text: str, settings: Settings) -> bool:
    """Tell whether a text holds the words without which no tool can be declared."""
    return bool(_TOOL.search(text)) or _shows_other_sign(text, settings)


def _shows_other_sign(text: str, settings: Settings) -> bool:
    own = (name.rpartition(".")[2] for name in settings.decorators)
    return (
        bool(settings.functions)
        or any(all(word in text for word in sign) for sign in SIGNS)
        or any(word in text for word in own)
    )


def _shows_use(text: str, settings: Settings) -> bool:
    """Without an SDK, the word "tool" in prose or in a variable's name means nothing."""
    for word in _TOOL.finditer(text):
        line = text[max(word.start() - _LONGEST_DECORATOR, 0) : word.start()].rpartition("\n")[2]
        if _USED.match(text, word.end()) or line.lstrip().startswith("@"):
            return True
    return _shows_other_sign(text, settings) or _has_sdk(imported_names(text))


def _writes_definitions(text: str) -> bool:
    if "description" not in text:
        return False
    is_tagged = '"function"' in text or "'function'" in text
    return is_tagged and "parameters" in text or any(word in text for word in SCHEMA_WORDS)


def _has_sdk(imported: Iterable[str]) -> bool:
    """This also takes a vendored copy, and an extension such as `langchain_openai`."""
    names = " ".join(f".{name}." for name in imported)
    return any(f".{module}{end}" in names for module in MODULES for end in "._")


class TextFilter:
    """The files of one project that may have to do with tools."""

    def __init__(self, workspace: Workspace, settings: Settings) -> None:
        self.workspace = workspace
        self.settings = settings
        self._signs: dict[Path, tuple[str, bool, bool]] = {}
        self._kept: dict[str, tuple[int, object]] = {}

    def has_sign(self, path: Path) -> bool:
        text = self.workspace.searched_text(path)
        if self._signs.get(path, (None,))[0] != text:
            is_shown = shows_sign(text, self.settings)
            self._signs[path] = text, is_shown, is_shown and _shows_use(text, self.settings)
        _, is_shown, is_used = self._signs[path]
        return is_used or (is_shown if self._uses_sdk else self._imports_a_writer(path))

    def _imports_a_writer(self, path: Path) -> bool:
        """A catalogue shows no sign of its own if a helper writes its definitions."""
        if self._may_use_sdk and not self._at_this_revision("has_writer", self._find_a_writer):
            return False
        imports = self.workspace.imported_without_search
        known = self._at_this_revision("writers", dict[Path, bool])

        def is_writer(module: Path) -> bool:
            if module not in known:
                exported = imports(module) if module.stem == "__init__" else ()
                texts = map(self.workspace.searched_text, (module, *exported))
                known[module] = any(map(_writes_definitions, texts))
            return known[module]

        return any(map(is_writer, imports(path)))

    def _find_a_writer(self) -> bool:
        """All its texts have been read by now, so this is quicker than asking for each import."""
        texts = map(self.workspace.searched_text, self.workspace.paths)
        return any(map(_writes_definitions, texts))

    def may_concern_tools(self, path: Path) -> bool:
        """Tell whether a file may declare a tool, or hold a part of one that another declares."""
        if self.has_sign(path):
            return True
        if not self._uses_sdk:
            return False
        return path in self._reached() if self.is_searched(path) else self.may_declare(path)

    def is_searched(self, path: Path) -> bool:
        """Tell whether a file is followed as a part of its project, and not by itself."""
        is_concerned = path in self._own and (self._uses_sdk or self.has_sign(path))
        return is_concerned and not self._is_script(path)

    def _is_script(self, path: Path) -> bool:
        """One that uses an SDK, and shares no code with the project, need not wait for it."""
        workspace, graph = self.workspace, self.workspace.graph
        if is_package(path.parent, workspace.files) or graph.imports[path] or graph.importers[path]:
            return False
        return _has_sdk(workspace.names_imported_by(path)) and not self._loads_code(path)

    def _loads_code(self, path: Path) -> bool:
        return any(map(self.workspace.searched_text(path).__contains__, _LOADS_CODE))

    @property
    def _own(self) -> set[Path]:
        return self._at_this_revision("own", self._find_own)

    def _find_own(self) -> set[Path]:
        workspace = self.workspace
        return {path for path in workspace.paths if not is_test(path, workspace)}

    @property
    def active(self) -> list[Path]:
        """The files from which the project is followed: those that may declare, and their users."""
        return self._at_this_revision("active", self._find_active)

    def _find_active(self) -> list[Path]:
        found = filter(self.may_declare, self._own)
        return sorted(self._with_importers(found) if self._uses_sdk else found)

    @property
    def reaching_signs(self) -> set[Path]:
        """The files that show a sign or load code, and all that import them."""

        def find() -> set[Path]:
            first = (path for path in self._own if self.has_sign(path) or self._loads_code(path))
            return self._with_importers(first)

        return self._at_this_revision("reaching", find)

    @property
    def outline(self) -> object:
        """All that a run of the project takes from this filter."""
        return self.active, list(map(self.has_sign, self.active)), self.reaching_signs

    def _with_importers(self, paths: Iterable[Path]) -> set[Path]:
        found, importers = list(paths), self.workspace.graph.importers
        seen = set(found)
        for path in found:
            found += (more := (importers[path] & self._own) - seen)
            seen |= more
        return seen

    def _reached(self) -> set[Path]:
        def find() -> set[Path]:
            found, seen = list(self.active), set(self.active)
            for path in found:
                found += (more := self.workspace.imported_by(path) - seen)
                seen |= more
            return seen

        return self._at_this_revision("reached", find)

    def _at_this_revision(self, name: str, find: Callable[[], T]) -> T:
        revision, found = self._kept.get(name, (None, None))
        if revision != self.workspace.revision:
            self._kept[name] = _, found = self.workspace.revision, find()
        return cast(T, found)

    def may_declare(self, path: Path) -> bool:
        """Tell whether a file shows a sign, or may reach an SDK through the project's helpers."""
        if self.has_sign(path):
            return True
        if not self._uses_sdk:
            return False
        imports = self.workspace.imported_by
        used = imports(path)
        # A decorator may only collect functions, and a loader only import them, for another file.
        text = self.workspace.searched_text(path)
        is_linked = used and not self.workspace.is_too_large
        if is_linked and any(word in text for word in ("@", "import_module", "__import__")):
            return True
        exported = (inner for each in used if each.stem == "__init__" for inner in imports(each))
        return any(map(self.has_sign, chain(used, exported)))

    @cached_property
    def _may_use_sdk(self) -> bool:
        return _may_depend_on_sdk(self.workspace)

    @property
    def _uses_sdk(self) -> bool:
        return self._may_use_sdk and self._at_this_revision("uses_sdk", self._find_if_sdk_is_used)

    def _find_if_sdk_is_used(self) -> bool:
        workspace = self.workspace
        if workspace.is_too_large:
            return True
        return _has_sdk(workspace.imported) or any(map(workspace.mentioning, SCHEMA_WORDS))


class Projects:
    """The projects that one run meets. Only the latest are kept."""

    def __init__(self, settings: Settings, files: Files | None = None) -> None:
        self.settings = settings
        disk = files or Disk()
        self._root_of = cache(lambda folder: root_of(folder, disk))
        kept = lru_cache(MOST_PROJECTS_KEPT)
        self._at = kept(lambda root: TextFilter(Workspace(root, disk), settings))

    def root_of(self, path: Path) -> Path:
        return self._root_of(path.parent)

    def of(self, path: Path) -> TextFilter:
        return self._at(self.root_of(path))

    def opened(self, filename: str, text: str) -> tuple[TextFilter, Path]:
        """Let a text stand in for a file, as an editor's buffer does."""
        path = Path(os.path.abspath(filename))
        text_filter = self.of(path)
        text_filter.workspace.open(path, text)
        return text_filter, path


def _may_depend_on_sdk(workspace: Workspace) -> bool:
    """A project that lists its dependencies, and no SDK among them, is not searched at all."""
    is_listed = False
    for path, text in manifests(workspace.root, (*REQUIREMENTS, *LOCKS), workspace.files):
        if any(map(text.lower().replace("_", "-").__contains__, DISTRIBUTION_WORDS)):
            return True
        is_list = path.suffix in (".txt", ".in", ".lock") and bool(text.strip())
        is_listed = is_listed or is_list or bool(re.search(_LISTS_DEPENDENCIES, text))
    return not is_listed
