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

from flake8_tooldocs.discovery.loading import is_test
from flake8_tooldocs.frameworks.handwritten import SCHEMA_KEYS
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.model.tool import Handler
from flake8_tooldocs.prose.spelling import words_of
from flake8_tooldocs.source.branches import Branch, branches_of
from flake8_tooldocs.source.containers import items, literal_entries
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.keys import KeyReader, reading, trails
from flake8_tooldocs.source.lookups import definitions, string_of
from flake8_tooldocs.source.parsing import readable
from flake8_tooldocs.source.scopes import Scope
from flake8_tooldocs.source.sites import Site, all_sites
from flake8_tooldocs.syntax.nodes import DEFINITIONS, FunctionNode, last_name, parameters_of

_ARGUMENT_WORDS = frozenset("args arguments input inputs params parameters".split())
_HANDLER_KEYS = frozenset("handler function func fn callback execute on_invoke_tool".split())
_RUNNING_METHODS = frozenset("run_tool call_tool run call execute handle __call__".split())
_DISPATCHED = (r"""[=!]= ?["']([\w.-]+)""", r"""case ["']([\w.-]+)""", r"""["']([\w.-]+)["']: \w""")
_MOST_READ = 8
# A tool's name, and what one piece of code does with its arguments. None if we cannot tell.
_Reading = tuple[str, Handler | None]


def handlers_of(tools: Mapping[str, Scope], module: Expr) -> dict[str, Handler]:
    """`tools` gives the scope in which each is written. All that serves one name is merged."""
    found: dict[str, list[Handler | None]] = defaultdict(list)
    with suppress(LimitExceeded, RecursionError):
        readings = list(_by_sibling_methods(tools, module))
        for top in (module.scope, *_dispatching(tools.keys(), module)):
            readings += _Dispatch(tools.keys(), module.reach(top.node, top)).readings()
        for name, handler in readings:
            found[name].append(handler)
    known = ((name, list(filter(None, each))) for name, each in found.items() if None not in each)
    return {
        name: Handler(
            frozenset().union(*(h.taken for h in each)), [w for h in each for w in h.wanted]
        )
        for name, each in known
    }


def _dispatching(names: Set[str], module: Expr) -> Iterator[Scope]:
    """Yield the modules near this one whose text may choose among its tools."""
    workspace, path = module.project.workspace, module.scope.module.path
    users = {each for each in workspace.graph.importers[path] if not is_test(each, workspace)}
    used = {each for user in (path, *users) for each in workspace.imported_by(user)}

    def may_dispatch(other: Path) -> bool:
        text = workspace.searched_text(other)
        if other not in users and "description" in text and any(key in text for key in SCHEMA_KEYS):
            return False  # It has tools of its own.
        is_named = not names.isdisjoint(_dispatched_in(text))
        return is_named or other in users and bool(re.search(r"\(\*\*[\w.]*(?:arg|input)", text))

    near = islice(sorted((users | used) - {path}), limits.RELATED_FILES.most)
    chosen = islice(filter(may_dispatch, near), _MOST_READ)
    return filter(None, (readable(each, workspace) for each in chosen))


@lru_cache(2 * limits.RELATED_FILES.most)
def _dispatched_in(text: str) -> set[str]:
    return {name for pattern in _DISPATCHED for name in re.findall(pattern, text)}


def _by_sibling_methods(tools: Mapping[str, Scope], module: Expr) -> Iterator[_Reading]:
    """Read a class with one method that describes its tool, and another that runs it."""
    by_class = defaultdict(list)
    for name, scope in tools.items():
        if scope.own_name and scope.parent and scope.top is module.scope:
            by_class[scope.parent].append(name)
    for cls, names in by_class.items():
        running = [each for each in cls.methods if getattr(each.node, "name") in _RUNNING_METHODS]
        if len(names) == 1 == len(running):
            yield from _given_a_dict(names[0], module.reach(running[0].node, cls))


def _given_a_dict(name: str, function: Expr) -> Iterator[_Reading]:
    taking = [each.arg for each in parameters_of(function.node) if _names_arguments(each.arg)]
    if len(taking) == 1:
        function.project.lookups = 0
        yield name, function.briefly(partial(reading, function, taking[0]), limits.HELPER)


def _names_arguments(name: str) -> bool:
    return not _ARGUMENT_WORDS.isdisjoint(words_of(name)[-1:])


class _Dispatch:
    """The places in one module that pick code by a tool's name."""

    def __init__(self, names: Set[str], module: Expr) -> None:
        self._names = names
        self._module = module
        self._tested: dict[ast.AST, Branch] = {}

    def readings(self) -> Iterator[_Reading]:
        for scope in self._module.scope.descendants():
            yield from self._by_branches(scope)
        for site in all_sites(self._module.scope):
            self._module.project.lookups = 0
            yield from self._by_registration(site)
            if isinstance(site.node, ast.Call):
                yield from self._by_call(site, site.node)

    def _by_branches(self, scope: Scope) -> Iterator[_Reading]:
        within = self._module._replace(scope=scope)
        branches = [each for node in scope.statements for each in branches_of(node, within)]
        subjects = {each.subject for each in branches if not each.names.isdisjoint(self._names)}
        own: dict[str, list[ast.AST]] = defaultdict(list)
        for branch in (each for each in branches if each.subject in subjects):
            self._tested[branch.node] = branch
            for name in branch.names & self._names:
                own[name] += branch.body if len(branch.names) == 1 else ()
        for name in sorted(own):
            yield from self._read(name, within, own[name])

    def _by_registration(self, site: Site) -> Iterator[_Reading]:
        """Read `register(name="x", handler=function)`, or a dict with those keys."""
        keywords = ((each.arg, each.value) for each in getattr(site.node, "keywords", ()))
        given = dict(literal_entries(site.node) or keywords)
        name = getattr(given.get("name"), "value", None)
        if isinstance(name, str) and name in self._names:
            expr = site.expr(self._module)
            for key in _HANDLER_KEYS.intersection(given):
                written = expr.sub(given[key])
                found = expr.briefly(partial(definitions, written, FunctionNode | ast.Lambda))
                for function in found or ():
                    yield from _given_a_dict(name, function)

    def _by_call(self, site: Site, call: ast.Call) -> Iterator[_Reading]:
        """Read `HANDLERS[name](**arguments)`, or a call of the function that has a tool's name."""
        within = site.expr(self._module)
        spread = [each.value for each in call.keywords if each.arg is None]
        given = (
            getattr(e, "args", [e])[:1] if last_name(e) == "loads" else [e]
            for e in (*call.args, *spread)
        )
        if not any(_is_arguments(each, site.scope) for nodes in given for each in nodes):
            return
        if table := _table_of(call.func, site.scope):
            for key, function in (
                within.briefly(partial(items, within.sub(table)), limits.HELPER) or ()
            ):
                if (name := within.briefly(partial(string_of, key))) in self._names:
                    yield from self._read(str(name), within, [call], {call: function})
        elif spread and last_name(call) in self._names and not site.branch:
            yield from self._read(last_name(call), within, [call])

    def _read(
        self, name: str, within: Expr, own: Sequence[ast.AST], callees: Mapping[ast.AST, Expr] = {}
    ) -> Iterator[_Reading]:
        def children(node: ast.AST) -> Iterable[ast.AST]:
            if node in apart or isinstance(node, DEFINITIONS):
                return ()
            if branch := self._tested.get(node):
                return branch.body if name in branch.names else getattr(node, "orelse", ())
            return ast.iter_child_nodes(node)

        def read() -> bool:
            body = getattr(within.scope.node, "body", None)
            shared = trails(body if isinstance(body, list) else [], children)
            return reader.read(trails(own)) and reader.read(shared, is_own=False)

        apart = set(own)
        reader = KeyReader(within, partial(_is_arguments, scope=within.scope), callees)
        within.project.lookups = 0
        yield name, reader.handler if within.briefly(read, limits.HELPER) else None


def _is_arguments(node: ast.AST, scope: Scope) -> bool:
    """Tell the model's arguments by their name, from a dict that the handler builds itself."""
    if isinstance(node, ast.Subscript):
        return getattr(node.slice, "value", None) in (
            "arguments",
            "args",
            "input",
        ) and not _is_arguments(node.value, scope)
    if isinstance(node, ast.Attribute):
        return _names_arguments(node.attr)
    if not (isinstance(node, ast.Name) and _names_arguments(node.id)):
        return False
    values = [binding.value for binding in scope.bindings(node.id)]
    return not values or not all(isinstance(each, (ast.Dict, ast.List)) for each in values)


def _table_of(callee: ast.AST, scope: Scope) -> ast.AST | None:
    """Return the dict that a function is looked up in, by a key that is not a constant."""
    bindings = scope.bindings(callee.id) if isinstance(callee, ast.Name) else ()
    match bindings[0].value if len(bindings) == 1 else callee:
        case ast.Subscript(table, key) | ast.Call(ast.Attribute(table, "get"), [key, *_]):
            return None if isinstance(key, ast.Constant) else table
    return None
