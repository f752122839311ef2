"""Which calls are followed, and for how many steps. One that is not followed forgets.

A module's own code is all set-up, so each of its calls is followed while its budget lasts. In an
entry point, most calls have no bearing on tools.
"""

from __future__ import annotations

import ast
from collections.abc import Hashable

from flake8_tooldocs.interpreter.frames import NO_DETOUR, Call, Frame, Machine
from flake8_tooldocs.interpreter.values import (
    Bound,
    Class,
    Dict,
    ForeignObject,
    FunctionValue,
    Instance,
    List,
    Native,
    Object,
    Opaque,
    Partial,
    bare,
)
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.text import Text

_TELLING = (Text, List, Dict, FunctionValue, Bound, Partial, ForeignObject)
_BLINDEST = 2  # Calls in a row that are given something unknown.
_SHORT = 10  # Lines.
_QUESTION = 50  # Steps for such as `is_a(item, Kind)`, whatever unknown items have cost.


def detour_end(function: FunctionValue, call: Call) -> int | None:
    """Return the step at which a call must end, or None if it is not followed."""
    run, node = call.frame.run, function.node
    is_blind = _is_blind(call)
    if run.steps >= run.deadline or len(run.calls) >= limits.CALL_DEPTH.most:
        return None
    if run.fruitless[node] > limits.FRUITLESS.most:
        return None  # As a metaclass that works hard for each of a thousand classes.
    if "__code__" in function.slots:
        return None
    if is_blind and run.running[node] > 1:
        return None  # Nothing tells such a recursion where to stop.
    if node in run.needed or any(map(run.running.__getitem__, run.needed)):
        return NO_DETOUR
    if not run.calls and (run.is_exploring or not is_blind):
        is_worn = run.is_exploring and run.spent[node] >= limits.SEARCH.most
        return None if is_worn else NO_DETOUR
    # A helper that builds or trims a schema shows no sign of a tool, and needs as many steps.
    if run.host.is_wanted(function) or "schema" in getattr(node, "name", ""):
        return NO_DETOUR if run.spent[node] < limits.SEARCH.most or not run.is_exploring else None
    most, outer = limits.DETOUR.most, max(run.detour_end, run.grace)
    if any(type(each) is Native or _may_be_a_tool(each) for each in call.values):
        if not run.is_exploring:
            return outer
        most, outer = 5 * most, NO_DETOUR
    elif not run.is_exploring:
        most = 5 * most if is_blind else limits.SET_UP.most
    elif isinstance(node, ast.AsyncFunctionDef) or is_blind and _is_lost(run):
        return None
    is_question = not is_blind and _is_question(function, call)
    left = most - run.spent[account_of(function, call)]
    end = min(outer, run.steps + max(left, _QUESTION * is_question))
    return end if end > run.steps else None


def note_skipped(frame: Frame, node: ast.AST, function: FunctionValue | None = None) -> None:
    """Remember which function a second run would have to follow, to get past a call or a loop."""
    run = frame.run
    if run.steps >= run.deadline:
        return  # It would get no further.
    if run.steps >= run.detour_end:
        function = run.detour
    if function:
        run.skipped[node] = function.node


def _is_question(function: FunctionValue, call: Call) -> bool:
    """A filter that is not followed would let every item through."""
    node = function.node
    first = node if isinstance(node, ast.Lambda) else node.body[0]  # It may be a long docstring.
    is_short = (node.end_lineno or 0) - (first.end_lineno or 0) < _SHORT
    return is_short or len(call.values) > 1 and type(call.values[-1]) is Class


def _is_lost(run: Machine) -> bool:
    return len(run.calls) > _BLINDEST and all(map(_is_aside, run.calls[-_BLINDEST:]))


def finished_call(function: FunctionValue, call: Call) -> Object:
    """Return the server or the like that another entry point got from the same function."""
    run = call.frame.run
    outermost, result = run.finished.get(account_of(function, call), ((), None))
    is_telling = any(isinstance(each, _TELLING) for each in call.values)
    is_telling |= any(map(_may_be_another_tool, call.values[1:]))
    parts = result.items[:1] if type(result) is List and result.kind == "tuple" else [result]
    is_made = all(isinstance(each, (Instance, ForeignObject)) for each in parts)
    return result if is_made and not is_telling and outermost != run.calls[:1] else None


def _may_be_another_tool(value: Object) -> bool:
    if type(value) is Instance:
        return "description" in value.slots or value.cls.has("description")
    return type(value) is Class


def charge(function: FunctionValue, call: Call, result: Object, steps: int) -> None:
    """Count a call that found no tool against its function."""
    run = call.frame.run
    run.fruitless[function.node] += steps
    if isinstance(result, Opaque) and not result.options:
        steps = max(steps, limits.DETOUR.most // 2)
    elif not _is_blind(call):
        steps //= limits.KNOWN_CALLS.most
    for account in {function.node, account_of(function, call)}:
        run.spent[account] += steps


def account_of(function: FunctionValue, call: Call) -> Hashable:
    """What a base's method has cost for one class says nothing of the next."""
    first = call.args[0] if call.args else None
    return (function.node, first.cls.node) if type(first) is Instance else function.node


def _is_blind(call: Call) -> bool:
    lasts = (bare(v.items[-1]) if type(v) is List and v.items else v for v in call.values)
    return any(isinstance(each, (Opaque, ForeignObject)) for each in lasts)


def _is_aside(call: Call) -> bool:
    """Tell whether a call is made by a function that leads to no tool."""
    function = call.frame.function
    return function is not None and not call.frame.run.host.is_wanted(function)


def _may_be_a_tool(value: Object) -> bool:
    if type(value) is List and value.items:
        value = bare(value.items[0])
    if type(value) is Dict:
        return bool(value.schema) or not value.slots.keys().isdisjoint(
            ("description", "properties", "function")
        )
    return type(value) is FunctionValue and not isinstance(value.node, ast.Lambda)
