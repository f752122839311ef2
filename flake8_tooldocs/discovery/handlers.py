"""The code that serves a tool whose schema is written by hand."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path

from flake8_tooldocs.discovery.ledger import Registration
from flake8_tooldocs.discovery.name_tests import Branch, branches_of, string_in
from flake8_tooldocs.discovery.observer import Observer
from flake8_tooldocs.frameworks.handwritten import SCHEMA_KEYS
from flake8_tooldocs.interpreter.containers import entries
from flake8_tooldocs.interpreter.modules import load
from flake8_tooldocs.interpreter.values import Dict, FunctionValue, Instance, Object, bare
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Handler, Tool
from flake8_tooldocs.project.tree import Workspace, is_test
from flake8_tooldocs.prose.spelling import words_of
from flake8_tooldocs.signatures.argument_keys import KeyReader, reading, trails
from flake8_tooldocs.signatures.variables import assigned_in, peek
from flake8_tooldocs.syntax.module import Module
from flake8_tooldocs.syntax.nodes import (
    DEFINITIONS,
    flatten,
    last_name,
    nodes_in,
    parameters_of,
    parts_of,
)
from flake8_tooldocs.syntax.parsing import readable

_ARGUMENT_WORDS = frozenset("args arguments input inputs params parameters".split())
_HANDLER_KEYS = frozenset("handler function func fn callback execute on_invoke_tool".split())
_RUNNING_METHODS = frozenset("run_tool call_tool run call execute handle __call__".split())
_DISPATCHED = (r"""[=!]= ?["']([\w.-]+)""", r"""case ["']([\w.-]+)""", r"""["']([\w.-]+)["']: \w""")
_MOST_NEAR, _MOST_READ = 100, 8
# A tool's name, and what one piece of code does with its arguments. None if we cannot tell.
_Reading = tuple[str, Handler | None]


def handlers_of(
    tools: Mapping[Registration, Tool], observer: Observer
) -> dict[Registration, Handler]:
    """Pair each hand-written schema with the code that serves it. All that serves one is merged."""
    by_file: dict[Module, dict[str, list[Registration]]] = defaultdict(lambda: defaultdict(list))
    for made, tool in tools.items():
        frame = observer.machine.modules.get(Path(tool.at.use.path))
        if frame and tool.parameters and (name := whole(tool.name)):
            by_file[frame.module][name].append(made)
    functions: dict[Module, dict[ast.AST, FunctionValue]] = defaultdict(dict)
    for function in observer.functions if by_file else ():
        functions[function.module][function.node] = function
    found = {}
    for module, by_name in by_file.items():
        named = {name: made for name, (made, *others) in by_name.items() if not others}
        readings: dict[str, list[Handler | None]] = defaultdict(list)
        with suppress(LimitExceeded, RecursionError):
            for name, handler in _readings(named, module, functions, observer):
                readings[name].append(handler)
            for name, each in readings.items():
                if len(known := list(filter(None, each))) == len(each):
                    taken = frozenset().union(*(handler.taken for handler in known))
                    found[named[name]] = Handler(taken, [w for h in known for w in h.wanted])
    return found


def _readings(
    named: Mapping[str, Registration],
    module: Module,
    functions: Mapping[Module, Mapping[ast.AST, FunctionValue]],
    observer: Observer,
) -> Iterator[_Reading]:
    yield from _by_what_holds_them(named)
    for name in named:
        for call in observer.naming_calls.get(name, {}).values():
            given = (bare(call.kwargs.get(key)) for key in sorted(_HANDLER_KEYS))
            yield from (
                r for f in given if type(f) is FunctionValue for r in _given_a_dict(name, f)
            )
    for each in (module, *_dispatching(named.keys(), module.path, observer.machine.workspace)):
        dispatch = _Dispatch(named.keys())
        frame = observer.machine.modules.get(each.path)
        script = (
            [FunctionValue(frame, each.tree)]
            if frame and re.search(r"(?m)^(for|while|if) ", each.text)
            else []
        )
        for function in (*_outermost(each, functions, observer), *script):
            yield from dispatch.readings(function)


def _outermost(
    module: Module, functions: Mapping[Module, Mapping[ast.AST, FunctionValue]], observer: Observer
) -> Iterable[FunctionValue]:
    """Return a module's functions. One that nothing has imported is imported for them."""
    if module.path in observer.machine.modules:
        return functions[module].values()
    known = len(observer.functions)
    load(observer.machine, module.path)
    return [each for each in observer.functions[known:] if each.module is module]


def _dispatching(names: Set[str], path: Path, workspace: Workspace) -> Iterator[Module]:
    """Yield the modules near this one whose text may choose among its tools."""
    users = {each for each in workspace.graph.importers[path] if not is_test(each, workspace)}
    used = {each for user in (path, *users) for each in workspace.imported_by(user)}

    def may_dispatch(other: Path) -> bool:
        text = workspace.searched_text(other)
        if other not in users and "description" in text and any(key in text for key in SCHEMA_KEYS):
            return False  # It has tools of its own.
        is_named = not names.isdisjoint(_dispatched_in(text))
        return is_named or other in users and bool(re.search(r"\(\*\*[\w.]*(?:arg|input)", text))

    near = islice(sorted((users | used) - {path}), _MOST_NEAR)
    chosen = islice(filter(may_dispatch, near), _MOST_READ)
    return filter(None, (readable(each, workspace) for each in chosen))


@lru_cache(2 * _MOST_NEAR)
def _dispatched_in(text: str) -> set[str]:
    return {name for pattern in _DISPATCHED for name in re.findall(pattern, text)}


def _by_what_holds_them(named: Mapping[str, Registration]) -> Iterator[_Reading]:
    """Read the function beside a definition, or the method that runs what another describes."""
    by_class = defaultdict(list)
    for name, made in named.items():
        calls = [*made.calls, made.declaration.site]
        receivers = (each.args[0] for each in made.calls[-1:] if each.args)
        if (owner := next((r for r in receivers if type(r) is Instance), None)) is not None:
            by_class[owner.cls].append(name)
        holders = (
            getattr(made.subject, "slots", {}),
            *(getattr(each, "kwargs", {}) for each in calls),
        )
        functions = (bare(each.get(key)) for each in holders for key in _HANDLER_KEYS)
        for function in {id(f): f for f in functions if type(f) is FunctionValue}.values():
            yield from _given_a_dict(name, function)
    for cls, names in by_class.items():
        running = [
            f for f in map(cls.slots.get, sorted(_RUNNING_METHODS)) if type(f) is FunctionValue
        ]
        if len(names) == 1 == len(running):
            yield from _given_a_dict(names[0], running[0])


def _given_a_dict(name: str, function: FunctionValue) -> Iterator[_Reading]:
    taking = [each.arg for each in parameters_of(function.node) if _names_arguments(each.arg)]
    if len(taking) == 1:
        yield name, reading(function, taking[0])


def _names_arguments(name: str) -> bool:
    return not _ARGUMENT_WORDS.isdisjoint(words_of(name)[-1:])


class _Dispatch:
    """The places in one module that pick code by a tool's name."""

    def __init__(self, names: Set[str]) -> None:
        self._names = names
        self._tested: dict[ast.AST, Branch] = {}

    def readings(self, function: FunctionValue) -> Iterator[_Reading]:
        body = function.node.body if isinstance(function.node.body, list) else []
        statements = list(flatten(body))
        yield from self._by_branches(function, statements)
        simple = (
            each for each in statements if isinstance(each, (ast.Expr, ast.Assign, ast.Return))
        )
        for statement in simple:
            for call in (node for node in nodes_in(statement) if isinstance(node, ast.Call)):
                yield from self._by_call(function, call, statement in body)

    def _by_branches(
        self, within: FunctionValue, statements: Sequence[ast.AST]
    ) -> Iterator[_Reading]:
        branches = [each for node in statements for each in branches_of(node, within)]
        subjects = {each.subject for each in branches if not each.names.isdisjoint(self._names)}
        own: dict[str, list[ast.AST]] = defaultdict(list)
        for branch in (each for each in branches if each.subject in subjects):
            self._tested[branch.node] = branch
            for name in branch.names & self._names:
                own[name] += branch.body if len(branch.names) == 1 else ()
        for name in sorted(own):
            yield from self._read(name, within, own[name])

    def _by_call(self, within: FunctionValue, call: ast.Call, is_sure: bool) -> Iterator[_Reading]:
        """Read `HANDLERS[name](**arguments)`, or a call of the function that has a tool's name."""
        spread = [each.value for each in call.keywords if each.arg is None]
        given = (
            getattr(e, "args", [e])[:1] if last_name(e) == "loads" else [e]
            for e in (*call.args, *spread)
        )
        if not any(_is_arguments(each, within) for nodes in given for each in nodes):
            return
        if written := _table_of(call.func, within):
            table = peek(written, within)
            for key, function in entries(table, within.closure) if type(table) is Dict else ():
                if (name := string_in(key)) in self._names:
                    yield from self._read(str(name), within, [call], {call: bare(function)})
        elif spread and last_name(call) in self._names and is_sure:
            yield from self._read(last_name(call), within, [call])

    def _read(
        self,
        name: str,
        within: FunctionValue,
        own: Sequence[ast.AST],
        callees: Mapping[ast.AST, Object] = {},
    ) -> Iterator[_Reading]:
        def children(node: ast.AST) -> Iterable[ast.AST]:
            if node in apart or isinstance(node, DEFINITIONS):
                return ()
            if branch := self._tested.get(node):
                return branch.body if name in branch.names else getattr(node, "orelse", ())
            return parts_of(node)

        apart, body = set(own), within.node.body
        reader = KeyReader(within, partial(_is_arguments, within=within), callees)
        shared = trails(body if isinstance(body, list) else [], children)
        is_read = reader.read(trails(own)) and reader.read(shared, is_own=False)
        yield name, reader.handler if is_read else None


def _is_arguments(node: ast.AST, within: FunctionValue) -> bool:
    """Tell the model's arguments by their name, from a dict that the handler builds itself."""
    if isinstance(node, ast.Subscript):
        return getattr(node.slice, "value", None) in (
            "arguments",
            "args",
            "input",
        ) and not _is_arguments(node.value, within)
    if isinstance(node, ast.Attribute):
        return _names_arguments(node.attr)
    if not (isinstance(node, ast.Name) and _names_arguments(node.id)):
        return False
    values = assigned_in(within).get(node.id, ())
    return not values or not all(isinstance(each, (ast.Dict, ast.List)) for each in values)


def _table_of(callee: ast.AST, within: FunctionValue) -> ast.AST | None:
    """Return the dict that a function is looked up in, by a key that is not a constant."""
    values = assigned_in(within).get(callee.id, ()) if isinstance(callee, ast.Name) else ()
    match values[0] if len(values) == 1 else callee:
        case ast.Subscript(table, key) | ast.Call(ast.Attribute(table, "get"), [key, *_]):
            return None if isinstance(key, ast.Constant) else table
    return None
