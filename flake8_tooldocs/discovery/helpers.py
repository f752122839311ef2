"""The names of the functions that may lead to an SDK, told from text so that few are resolved."""

from __future__ import annotations

import re
from collections.abc import Sequence, Set
from functools import cache
from pathlib import Path
from typing import NamedTuple

from flake8_tooldocs.discovery.vocabulary import CALLED_NAMES
from flake8_tooldocs.frameworks.handwritten import SCHEMA_KEYS
from flake8_tooldocs.hints import Sieve
from flake8_tooldocs.source.module import Module

_DEFINITION = re.compile(r"(?m)^([ \t]*)(?:async )?(def|class) (\w+)")
_CALLED = re.compile(r"\b(\w+)[(\[]|@[\w.]*?(\w+)[ \t]*$", re.MULTILINE)
_STORE = re.compile(r"\.(?:append|add|extend|insert|setdefault|update)\(|\] *=[^=]|setattr\(")
_NAME_KEY = re.compile(r"""["']name["'] *:|dict\(""")
_SDK_CALLS = CALLED_NAMES - {"__init__"}


class _Function(NamedTuple):
    name: str  # A constructor goes by its class's.
    calls: frozenset[str]
    declares: bool
    stores: bool


class HelperNames(NamedTuple):
    declaring: Set[str]
    storing: Set[str]  # These may put a function aside.


class Helpers:
    def __init__(self, sieve: Sieve) -> None:
        self._sieve = sieve
        self._in_text = cache(_functions_in)
        self._by_module: dict[Module, HelperNames] = {}

    def known_to(self, module: Module) -> HelperNames:
        """Return those that a module defines or imports, and the helpers that those call."""
        if module not in self._by_module:
            workspace = self._sieve.workspace
            near = self._imported({module.path})
            far = filter(self._sieve.has_sign, self._imported(near) - near)
            texts = (module.text, *map(workspace.searched_text, (*near, *far)))
            functions = [each for text in texts for each in self._in_text(text)]
            self._by_module[module] = HelperNames(
                _with_callers({each.name for each in functions if each.declares}, functions, 4),
                _with_callers({each.name for each in functions if each.stores}, functions, 1),
            )
        return self._by_module[module]

    def _imported(self, paths: Set[Path]) -> set[Path]:
        imports = self._sieve.workspace.imported_by
        found = {each for path in paths for each in imports(path)}
        return found | {
            inner for each in found if each.stem == "__init__" for inner in imports(each)
        }


def _with_callers(names: set[str], functions: Sequence[_Function], steps: int) -> set[str]:
    for _ in range(steps):
        names |= {each.name for each in functions if not each.calls.isdisjoint(names)}
    return names


def _functions_in(text: str) -> list[_Function]:
    """Split a module at its outermost functions and methods."""
    starts: list[tuple[int, str, bool]] = []
    owner, margin = "", None
    for match in _DEFINITION.finditer(text):
        indent, kind, name = match.groups()
        if margin is None or len(indent) <= margin:
            owner, margin = (name, None) if kind == "class" else (owner, len(indent))
            starts.append((match.end(), owner if name == "__init__" else name, kind == "class"))
    ends = [*(start for start, _, _ in starts[1:]), len(text)]
    return [
        _function(name, text[start:end], is_class)
        for (start, name, is_class), end in zip(starts, ends)
    ]


def _function(name: str, text: str, is_class: bool) -> _Function:
    body = text.rpartition("\n")[0] or text  # The last line starts the next definition.
    calls = frozenset(call or decorator for call, decorator in _CALLED.findall(body))
    if bases := re.match(r"\(([^()]*)\):", text) if is_class else None:
        calls = frozenset(re.findall(r"\w+", bases[1]))  # Its constructor runs theirs.
    has_schema = any(key in body for key in SCHEMA_KEYS) and bool(_NAME_KEY.search(body))
    declares = has_schema or not calls.isdisjoint(_SDK_CALLS)
    return _Function(name, calls, declares, bool(_STORE.search(body)))
