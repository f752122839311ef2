"""One run for a project: its modules in import order, then its entry points."""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Callable, Set
from contextlib import suppress
from pathlib import Path

import flake8_tooldocs.interpreter.patterns  # noqa: F401
import flake8_tooldocs.interpreter.statements  # noqa: F401
import flake8_tooldocs.interpreter.stdlib  # noqa: F401
from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.discovery import other_definitions, other_sdks, own_forms
from flake8_tooldocs.discovery.audit import unreached_sites
from flake8_tooldocs.discovery.converters import feed_converters
from flake8_tooldocs.discovery.entry_points import EntryPoints
from flake8_tooldocs.discovery.functions import guess_from_name
from flake8_tooldocs.discovery.observer import Observer
from flake8_tooldocs.discovery.tool_objects import keep_edits
from flake8_tooldocs.interpreter.assignments import assign
from flake8_tooldocs.interpreter.branches import run_block
from flake8_tooldocs.interpreter.frames import Frame, Imports
from flake8_tooldocs.interpreter.joins import join, keep_additions
from flake8_tooldocs.interpreter.modules import ModuleFrame, load, run_module, start_module
from flake8_tooldocs.interpreter.values import Class, Placed
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.project.imports import under
from flake8_tooldocs.project.text_filter import TextFilter
from flake8_tooldocs.project.tool_words import MODULES
from flake8_tooldocs.project.tree import is_test
from flake8_tooldocs.syntax.module import Module
from flake8_tooldocs.syntax.nodes import FunctionNode
from flake8_tooldocs.syntax.parsing import readable

_RECURSION = 4_000  # A call of the project's takes a dozen of ours, and a branch four.


def survey(
    text_filter: TextFilter,
    settings: Settings,
    alone: Path | None,
    needed: Set[ast.AST] = frozenset(),
) -> Observer:
    """Follow all of a project but its tests, or else one file `alone` with what it imports.

    Calls of the `needed` functions are followed, though they show no sign of a tool.
    """
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, _RECURSION))
    try:
        return _Survey(text_filter, settings, alone).run(needed)
    finally:
        sys.setrecursionlimit(limit)


# CPython frees a block of its stack on each return across the block's edge, and maps it again on
# the next call. One frame that fills half of a large block leaves the other half to the whole run.
survey.__code__ = survey.__code__.replace(co_stacksize=_RECURSION * 33)


class _Survey:
    def __init__(self, text_filter: TextFilter, settings: Settings, alone: Path | None) -> None:
        self._filter, self._alone = text_filter, alone
        self._workspace = text_filter.workspace
        self._observer = Observer(self._workspace, settings)
        self._machine, self._ledger = self._observer.machine, self._observer.ledger
        if alone and is_test(alone, self._workspace):
            self._machine.imports = Imports.NEVER
        elif alone and (self._workspace.is_too_large or self._is_saved(alone)):
            self._machine.imports = Imports.ON_USE
        self._entries = EntryPoints(self._observer)
        self._started: set[Frame] = set()

    def run(self, needed: Set[ast.AST]) -> Observer:
        self._machine.needed = needed
        paths = [self._alone] if self._alone else self._filter.active
        signed = [
            m
            for path in paths
            if self._filter.has_sign(path) and (m := readable(path, self._workspace))
        ]
        self._observer.wanted.add(signed, set(paths).__contains__)
        importers, active = self._workspace.graph.importers, set(paths)
        roots = [path for path in paths if importers[path].isdisjoint(active)]
        for path in (*sorted(roots, key=self._is_library), *paths):
            self._start(path)
        self._enter_all()
        feed_converters(self._observer, self._entries)
        for module in signed:
            self._audit(module)
        self._finish()
        return self._observer

    def _is_saved(self, path: Path) -> bool:
        return path.name in self._workspace.files.entries(path.parent)

    def _is_library(self, path: Path) -> bool:
        """A program may set things up before it imports the others, so it goes first."""
        module = readable(path, self._workspace)
        is_program = module and module.mentions("__main__", "import_module", "__import__")
        return not (is_program or path.stem == "__main__")

    def _start(self, path: Path) -> None:
        """Run a module that no other has imported. What a script changes is for its own use."""
        machine, ledger = self._machine, self._ledger
        if path in machine.modules:
            return
        ledger.program = self._importing_function(path) or path
        if path.name != "__init__.py" and machine.imports is Imports.AT_ONCE:
            with suppress(LimitExceeded):
                load(machine, path.with_name("__init__.py"))
        if path in machine.modules or not (module := readable(path, self._workspace)):
            return
        frame = start_module(machine, module)
        requests, known = len(self._observer.requests.sent), len(self._observer.functions)
        mark = machine.heap.mark()
        run_module(frame)
        self._run_main(frame)
        sent = self._observer.requests.sent[requests:]
        if any(each.site.module is module and each.kind == "request" for each in sent):
            self._entries.enter_all(known, module)
            while ledger.touched:
                keep_edits(ledger.touched.pop())
            writes = machine.heap.undo(mark)
            join(
                frame,
                frame,
                [{slot: v for slot, v in writes.items() if slot[0].module is module}],
                (),
            )
            keep_additions(frame, writes, None)

    def _importing_function(self, path: Path) -> ast.AST | None:
        """Modules that one function imports are parts of one program, though nothing calls it."""
        importers = sorted(self._workspace.graph.importers[path])
        for frame in filter(None, map(self._machine.modules.get, importers)):
            for function in (n for n in frame.module.tree.body if isinstance(n, FunctionNode)):
                imports = (n for n in function.body if isinstance(n, (ast.Import, ast.ImportFrom)))
                if any(path.stem in re.split(r"\W", ast.unparse(node)) for node in imports):
                    return function
        return None

    def _run_main(self, frame: Frame) -> None:
        if isinstance(frame, ModuleFrame) and frame.main and frame not in self._started:
            self._started.add(frame)
            if self._alone or frame.module.path in self._filter.reaching_signs:
                self._entries.run(frame, frame.main[0], lambda _: run_block(frame, frame.main))

    def _enter_all(self) -> None:
        observer, functions, classes = self._observer, 0, 0
        for frame in list(self._machine.modules.values()):
            if self._alone in (None, frame.module.path):
                self._run_main(frame)
        while functions < len(observer.functions) or classes < len(observer.classes):
            start, functions = functions, len(observer.functions)
            self._entries.enter_all(start)
            start, classes = classes, len(observer.classes)
            self._entries.construct_tools([c for c in observer.classes[start:] if self._is_own(c)])

    def _is_own(self, cls: Class) -> bool:
        return self._alone in (None, cls.module.path) and self._filter.has_sign(cls.module.path)

    def _audit(self, module: Module) -> None:
        """Run a function or a loop again now that all is loaded. Read what is left by itself."""
        machine, entries = self._machine, self._entries
        sites = unreached_sites(module, self._ledger)
        for node in dict.fromkeys(s.function or next(iter(s.loops), None) for s in sites):
            if node and (frame := machine.called.get(node)) and frame.function:
                entries.enter(frame.function, again=True)
            elif isinstance(node, ast.For) and (top := machine.modules.get(module.path)):
                entries.run(top, node, lambda _: run_block(top, [node]))
        for statement, function, loops in unreached_sites(module, self._ledger):
            scope = machine.called.get(function) if function else machine.modules.get(module.path)
            scope = scope or machine.modules.get(module.path)
            if scope:
                inner = scope.inner(statement)
                for loop in loops:
                    assign(inner, loop.target, inner.opaque("the item of an empty loop", loop))
                entries.run(inner, statement, lambda _: inner.execute(statement))

    def _finish(self) -> None:
        observer, ledger = self._observer, self._ledger
        self._machine.is_exploring = True
        for value, draft in list(ledger.drafts.items()):
            self._contain(value, observer.settle, value, draft)
        observer.requests.finish()
        for listed, draft in list(observer.named_lists.items()):
            self._contain(listed, guess_from_name, ledger, listed, draft.frame, draft)
        imported = (
            name for each in self._machine.modules.values() for name in each.module.imported
        )
        if observer.requests.sent or under({*imported, *self._workspace.imported}, MODULES):
            other_sdks.take_marked(ledger, observer.functions)
            other_sdks.take_quoted(ledger, observer.registries)
            for made in own_forms.lost_objects(ledger):
                own_forms.take_own(ledger, observer.unforgotten.get(made, made))
        other_definitions.finish(ledger)
        observer.servers.finish()
        while ledger.touched:
            keep_edits(ledger.touched.pop())

    def _contain(self, place: Placed, work: Callable[..., None], *args: object) -> None:
        """Unlike `Contents.containing`, it asks for the position only on a failure."""
        try:
            with self._machine.apart():
                work(*args)
        except Exception as error:
            self._ledger.failed.fail(place.at, error)
