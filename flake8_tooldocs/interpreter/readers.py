"""Functions whose text shows that they leave their arguments alone, as a validator does."""

from __future__ import annotations

import ast
from weakref import WeakKeyDictionary

from flake8_tooldocs.interpreter.values import Foreign, FunctionValue, bare
from flake8_tooldocs.syntax.nodes import FunctionNode, last_name, nodes_in, parameters_of

_DEEPEST = 3
_BUILTINS = frozenset(
    "all any bool callable dict enumerate float frozenset getattr hasattr int isinstance len list "
    "max min print range repr reversed round set sorted str sum tuple type zip".split()
)
# These are taken to leave their arguments alone. The others get only constants.
_READING = frozenset("debug dumps endswith error info join startswith warning".split())
_OF_DATA = frozenset("copy get isoformat items keys model_dump values".split()).union(dir(str))
_FRESH = (ast.Dict, ast.List, ast.Set, ast.Constant, ast.ListComp, ast.DictComp, ast.JoinedStr)
_called: WeakKeyDictionary[ast.AST, set[str] | None] = WeakKeyDictionary()


def only_reads(function: FunctionValue, depth: int = _DEEPEST) -> bool:
    if function.node not in _called:
        _called[function.node] = _called_by_reader(function.node)
    if (called := _called[function.node]) is None or not depth:
        return False
    callees = (bare(function.closure.find(name)) for name in called)
    return all(
        (
            callee.node is function.node or only_reads(callee, depth - 1)
            if type(callee) is FunctionValue
            else type(callee) is Foreign and callee.dotted.removeprefix("builtins.") in _BUILTINS
        )
        for callee in callees
    )


def reads_alike(function: ast.AST, edited: ast.AST) -> bool:
    """Tell whether an edit leaves the answer for a function as it was."""
    return function not in _called or _called[function] == _called_by_reader(edited)


def _called_by_reader(function: ast.AST) -> set[str] | None:
    """Return the outer functions that it calls, or None if it may change what it did not make."""
    nodes = list(nodes_in(function))
    inner = [each for each in nodes if isinstance(each, (ast.Lambda, FunctionNode))]
    errors = (each.exc for each in nodes if isinstance(each, ast.Raise))
    raised = {each for each in errors if last_name(each).endswith(("Error", "Exception"))}
    harmless: set[ast.expr] = {each.target for each in nodes if isinstance(each, ast.AugAssign)}
    called, changed, others = set[str](), list(harmless), set[str]()
    for node in nodes:
        if isinstance(node, ast.Assign) and isinstance(node.value, _FRESH):
            harmless.update(node.targets)
        elif isinstance(node, ast.AnnAssign) and isinstance(node.value, _FRESH):
            harmless.add(node.target)
        elif isinstance(node, (ast.Global, ast.Nonlocal, ast.Match, ast.ClassDef)):
            return None
        elif node is not function and getattr(node, "decorator_list", None):
            return None
        elif isinstance(node, ast.Call) and node not in raised:
            if any(each.arg == "key" for each in node.keywords):
                return None
            if isinstance(node.func, ast.Name):
                called.add(node.func.id)
            elif not _is_reading(node):
                changed.append(getattr(node.func, "value", node))
        elif isinstance(node, (ast.Subscript, ast.Attribute)) and type(node.ctx) is not ast.Load:
            changed.append(node.value)
    stored = [n for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store]
    others.update(each.id for each in stored if each not in harmless)
    others.update(each.arg for one in (function, *inner) for each in parameters_of(one))
    own = {each.id for each in stored} - others
    is_own = all(isinstance(each, ast.Name) and each.id in own for each in changed)
    local = {getattr(each, "name", "") for each in inner if each is not function}
    return called - local if is_own and called.isdisjoint(own | others) else None


def _is_reading(call: ast.Call) -> bool:
    given = (*call.args, *(each.value for each in call.keywords))
    is_given_nothing = all(isinstance(each, ast.Constant) for each in given)
    return last_name(call) in _READING or last_name(call) in _OF_DATA and is_given_nothing
