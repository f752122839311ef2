"""The prefixes that tools get when their server is mounted on another."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from flake8_tooldocs.discovery.loading import Registrar, is_test, loads_of
from flake8_tooldocs.discovery.origins import Origin, origin_of
from flake8_tooldocs.discovery.vocabulary import LIBRARIES
from flake8_tooldocs.frameworks.shared.registry import Mounting
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.project.tree import Workspace
from flake8_tooldocs.source.calls import Arguments
from flake8_tooldocs.source.classes import classes_of
from flake8_tooldocs.source.containers import unrolled
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.flow import truth
from flake8_tooldocs.source.lookups import callee_of, definitions, symbols
from flake8_tooldocs.source.parsing import module_at
from flake8_tooldocs.source.project import SourceProject
from flake8_tooldocs.source.scopes import Scope
from flake8_tooldocs.source.sites import all_sites
from flake8_tooldocs.source.strings import as_text
from flake8_tooldocs.source.values import evaluate
from flake8_tooldocs.syntax.nodes import dotted_name, last_name

_MOST_NESTED = 5


class _Mount(NamedTuple):
    child: Position | None  # Where the server is made. None if it is found by reflection.
    parent: Position | None
    prefix: Text | None
    path: str


class Mounts:
    def __init__(self, workspace: Workspace, mounting: Mounting) -> None:
        self._workspace = workspace
        self._mounting = mounting
        self._by_file: dict[Path, list[_Mount]] = {}
        self._passed_as = cache(self._read_passed_as)

    def prefixed(self, name: Text, server: Expr) -> Text:
        names = {symbol.rpartition(".")[2] for symbol in self._mounting.symbols}
        paths = {path for each in names for path in self._workspace.mentioning(each)}
        # A test's own parent server is not the one that is run.
        paths = {path for path in paths if not is_test(path, self._workspace)}
        own = server.project.checked.module
        paths |= {own.path} if any(each in own.text for each in names) else set()
        mounts = [mount for path in sorted(paths) for mount in self._in(path)]
        given = server.scope, dotted_name(server.node)
        made = (_made_at(server) or self._passed_as(*given)) if mounts else None
        for _ in range(_MOST_NESTED):
            holding = [each for each in mounts if made and each.child == made]
            # Reflection finds the servers of other modules.
            reflected = (e for e in mounts if made and not e.child and e.path != made.path)
            holding = holding or [each for each in reflected if each.parent != made]
            if len({getattr(each.prefix, "value", "") for each in holding}) != 1:
                break  # On no other server, or under several names.
            _, made, prefix, _ = holding[0]
            if prefix:
                parts = [prefix, Text.placed(self._mounting.separator, name.at), name]
                name = Text.join(parts)
        return name

    def _read_passed_as(self, function: Scope, variable: str) -> Position | None:
        """Return the server that a function such as `register(server)` is always given."""
        with suppress(LimitExceeded, RecursionError):
            loads = loads_of(Registrar(function, None, variable), self._workspace)
            match list({each.server for each in loads}):
                case [Position() as made]:
                    return made
        return None

    def _in(self, path: Path) -> list[_Mount]:
        if path not in self._by_file:
            self._by_file[path] = []
            with suppress(LimitExceeded, RecursionError):
                if top := module_at(path, self._workspace):
                    module = Expr(top.node, top, SourceProject(top, self._workspace, LIBRARIES))
                    self._by_file[path] = list(self._read(module))
        return self._by_file[path]

    def _read(self, module: Expr) -> Iterator[_Mount]:
        mounting = self._mounting
        names = {symbol.rpartition(".")[2] for symbol in mounting.symbols}
        for site in all_sites(module.scope):
            if isinstance(site.node, ast.Call) and last_name(site.node) in names:
                for call in unrolled(site.expr(module)):
                    if symbols(callee_of(call)).intersection(mounting.symbols):
                        yield from self._mount(call)

    def _mount(self, call: Expr) -> Iterator[_Mount]:
        mounting, given = self._mounting, Arguments.of(call)
        names = [mounting.server, mounting.prefixes[0]]
        if given.positional and isinstance(evaluate(given.positional[0]), Text):
            names.reverse()  # As early releases take them.
        given = given.named(*names)
        child, written = given.expr(mounting.server), given.expr(*mounting.prefixes)
        if child and (_made_at(child) or origin_of(child) is Origin.REFLECTION):
            is_prefixed = written is not None and truth(written) is not False
            prefix = as_text(evaluate(written), written) if written and is_prefixed else None
            parent = call.sub(getattr(callee_of(call).node, "value", call.node))
            yield _Mount(_made_at(child), _made_at(parent) or call.at, prefix, call.at.path)


def _made_at(server: Expr) -> Position | None:
    made = [call for call in definitions(server, ast.Call) if classes_of(call)]
    return made[0].at if len(made) == 1 else None
