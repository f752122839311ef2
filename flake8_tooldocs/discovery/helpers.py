"""Whether a name may be that of a helper, told from text so that few calls are resolved."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import chain
from pathlib import Path

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.discovery.vocabulary import CALLED_NAMES, LISTING_NAMES
from flake8_tooldocs.frameworks.handwritten import SCHEMA_KEYS
from flake8_tooldocs.project.text_filter import shows_sign
from flake8_tooldocs.project.tree import Workspace

_DEFINITION = re.compile(r"\n([ \t]*)(?:async )?(def|class) (\w+)")
_CALLED = re.compile(r"\b(\w+)[(\[]|@[\w.]*?(\w+)[ \t]*\n")
_STORE = re.compile(r"\.(?:append|add|extend|insert|setdefault|update)\(|\] *=[^=]|setattr\(")
_NAME_KEY = re.compile(r"""["']name["'] *:|dict\(""")
_SDK_CALLS = CALLED_NAMES - {"__init__"}
_SMALL = 800  # Characters. A longer function that shows no sign of a tool has other work.
_HOPS = 4


class _Body:
    """The text of one function."""

    def __init__(self, text: str, home: Path, settings: Settings) -> None:
        self.home = home
        self._text = text
        self._settings = settings

    @cached_property
    def _is_relevant(self) -> bool:
        return self.is_small or shows_sign(self._text, self._settings)

    @cached_property
    def calls(self) -> set[str]:
        found = _CALLED.findall(self._text) if self._is_relevant else ()
        return {call or decorator for call, decorator in found}

    @cached_property
    def declares(self) -> bool:
        text = self._text
        has_schema = any(key in text for key in SCHEMA_KEYS) and _NAME_KEY.search(text)
        sdk_calls = _SDK_CALLS if "tools" in text or "**" in text else _SDK_CALLS - LISTING_NAMES
        return bool(has_schema and self._is_relevant or not self.calls.isdisjoint(sdk_calls))

    @cached_property
    def stores(self) -> bool:
        return bool(_STORE.search(self._text))

    @property
    def is_small(self) -> bool:
        return len(self._text) < _SMALL


_Table = dict[str, list[_Body]]


class Helpers:
    def __init__(self, workspace: Workspace, settings: Settings) -> None:
        self._workspace = workspace
        self._settings = settings
        self._bodies = cache(self._bodies_in)
        self._exports = cache(self._exports_of)
        self._visible = cache(self._visible_from)
        self._reaches_sdk = cache(self._body_reaches_sdk)

    def may_declare(self, name: str, path: Path) -> bool:
        return any(self._reaches_sdk(body, _HOPS) for body in self._named(name, path))

    def may_store(self, name: str, path: Path) -> bool:
        return any(
            body.stores or body.is_small and any(each.stores for each in self._called_by(body))
            for body in self._named(name, path)
        )

    def _body_reaches_sdk(self, body: _Body, hops: int) -> bool:
        inner = self._called_by(body) if hops else ()
        return body.declares or any(self._reaches_sdk(each, hops - 1) for each in inner)

    def _called_by(self, body: _Body) -> Iterator[_Body]:
        return (each for name in body.calls for each in self._named(name, body.home))

    def _named(self, name: str, path: Path) -> list[_Body]:
        return [body for table in self._visible(path) for body in table.get(name, ())]

    def _visible_from(self, path: Path) -> list[_Table]:
        """Return the functions of a module and of those that it imports. Packages are shared."""
        imported = self._workspace.imported_by(path)
        packages = {each for each in imported if each.stem == "__init__"}
        return [self._table({path, *imported} - packages), *map(self._exports, packages)]

    def _exports_of(self, package: Path) -> _Table:
        return self._table({package, *self._workspace.imported_by(package)})

    def _table(self, homes: Iterable[Path]) -> _Table:
        found = defaultdict(list)
        for name, body in chain.from_iterable(map(self._bodies, homes)):
            found[name].append(body)
        return found

    def _bodies_in(self, path: Path) -> list[tuple[str, _Body]]:
        texts = _functions_in(self._workspace.searched_text(path))
        return [(name, _Body(text, path, self._settings)) for name, text in texts]


def _functions_in(text: str) -> Iterator[tuple[str, str]]:
    """Split a module at its outermost functions and methods. A constructor goes by its class."""
    starts, owner, margin = [], "", None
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
        yield name, body
