"""Whether a name may be that of a helper, told from text so that few calls are resolved."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from flake8_tooldocs.discovery.vocabulary import CALLED_NAMES
from flake8_tooldocs.frameworks.handwritten import SCHEMA_KEYS
from flake8_tooldocs.hints import shows_sign
from flake8_tooldocs.settings import Settings
from flake8_tooldocs.workspace.tree import Workspace

_DEFINITION = re.compile(r"\n([ \t]*)(?:async )?(def|class) (\w+)")
_CALLED = re.compile(r"\b(\w+)[(\[]|@[\w.]*?(\w+)[ \t]*\n")
_STORE = re.compile(r"\.(?:append|add|extend|insert|setdefault|update)\(|\] *=[^=]|setattr\(")
_NAME_KEY = re.compile(r"""["']name["'] *:|dict\(""")
_SDK_CALLS = CALLED_NAMES - {"__init__"}
_SMALL = 800  # Characters. A longer function that shows no sign of a tool has other work.
_HOPS = 4


class Helpers:
    def __init__(self, workspace: Workspace, settings: Settings) -> None:
        self._workspace = workspace
        self._settings = settings
        self._functions = cache(lambda path: _functions_in(workspace.searched_text(path)))
        self._visible = lru_cache(300)(self._visible_from)
        self.may_declare = cache(self._may_declare)
        self.may_store = cache(self._may_store)

    def _may_declare(self, name: str, path: Path, hops: int = _HOPS) -> bool:
        for home, text in self._definitions(name, path):
            if len(text) < _SMALL or shows_sign(text, self._settings):
                calls = _calls_in(text)
                has_schema = any(key in text for key in SCHEMA_KEYS) and _NAME_KEY.search(text)
                if has_schema or not calls.isdisjoint(_SDK_CALLS):
                    return True
                if hops and any(self.may_declare(each, home, hops - 1) for each in calls):
                    return True
        return False

    def _may_store(self, name: str, path: Path, hops: int = 1) -> bool:
        return any(
            _STORE.search(text)
            or hops
            and len(text) < _SMALL
            and any(self.may_store(c, home, 0) for c in _calls_in(text))
            for home, text in self._definitions(name, path)
        )

    def _definitions(self, name: str, path: Path) -> Iterator[tuple[Path, str]]:
        """Yield the text of each function of this name in a module, or in those that it imports."""
        for home in self._visible(path):
            yield from ((home, text) for text in self._functions(home).get(name, ()))

    def _visible_from(self, path: Path) -> list[Path]:
        imports = self._workspace.imported_by
        exported = (
            inner for each in imports(path) if each.stem == "__init__" for inner in imports(each)
        )
        return list({path, *imports(path), *exported})


def _calls_in(text: str) -> set[str]:
    return {call or decorator for call, decorator in _CALLED.findall(text)}


def _functions_in(text: str) -> dict[str, list[str]]:
    """Split a module at its outermost functions and methods. A constructor goes by its class."""
    found, starts, owner, margin = defaultdict(list), [], "", None
    for match in _DEFINITION.finditer(text := f"\n{text}"):
        indent, kind, name = match.groups()
        if margin is None or len(indent) <= margin:
            owner, margin = (name, None) if kind == "class" else (owner, len(indent))
            starts.append((match, owner if name == "__init__" else name))
    ends = [*(match.start() for match, _ in starts[1:]), len(text)]
    for (match, name), end in zip(starts, ends):
        body = text[match.end() : end]
        if match[2] == "class":  # Its constructor calls those of its bases.
            body = "( ".join([*re.findall(r"\w+", body.partition(":")[0]), ""])
        found[name].append(body)
    return found
