"""Which statements have run, in the default configuration, when an expression is reached."""

from __future__ import annotations

import ast
from collections.abc import Collection, Sequence
from types import UnionType

from flake8_tooldocs.model import limits
from flake8_tooldocs.model.data import Items, Table, Value, is_known, plain
from flake8_tooldocs.model.text import GAP, Text
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.expr import Expr, Supplied, Timing, Unset
from flake8_tooldocs.source.lookups import resolve
from flake8_tooldocs.source.scopes import Binding, Block, Final
from flake8_tooldocs.syntax.nodes import (
    DEFINITIONS,
    FunctionNode,
    always_leaves,
    last_name,
    start_of,
    takes_effect,
)

_LOOPS = (ast.For, ast.AsyncFor, ast.While)
_FUNCTION_TESTS = ("callable", "isroutine", "isfunction")


def truth(test: Expr) -> bool | None:
    """Return how a condition comes out by default, or None if we cannot tell."""
    return test.once(
        "truth", lambda: test.briefly(lambda: _truth(test), limits.CONDITION), lambda: None
    )


def runs(step: Expr, shared: Collection[Block] = ()) -> Timing:
    """Tell whether a piece of code runs, given that the blocks in `shared` are entered."""
    timing = Timing.SURELY
    for block in step.scope.blocks_around(step.node):
        statement, part = block
        if block in shared or _runs_whole(statement) or part == "finalbody":
            continue
        holds = None
        if isinstance(statement, ast.If):
            if (statement, "orelse" if part == "body" else "body") in shared:
                return Timing.NEVER
            holds = truth(step.sub(statement.test))
        if holds is None:
            timing = Timing.PERHAPS
        elif holds is not (part == "body"):
            return Timing.NEVER
    return timing


def timing(step: Expr, use: Expr) -> Timing:
    """Tell whether a statement of some scope has run by the time of a use.

    A use inside a function is taken to come after all of the scope around that function.
    """
    if not use.scope.runs_with(step.scope) or isinstance(use.node, Final):
        return runs(step)
    shared = step.scope.blocks_around(use.node)
    if takes_effect(step.node) <= start_of(use.node):
        return runs(step, shared)
    loops = (block for block in step.scope.blocks_around(step.node) if block in shared)
    return Timing.PERHAPS if any(isinstance(s, _LOOPS) for s, _ in loops) else Timing.LATER


def reaching(bindings: Sequence[Binding], use: Expr) -> list[Binding]:
    """Return the bindings of one scope that may have given a name its value at a use."""
    if len(bindings) < 2:
        return list(bindings)
    scope, found = bindings[0].scope, []
    inside = scope.blocks_around(use.node) if use.scope.runs_with(scope) else ()
    for binding in reversed(bindings):
        if isinstance(binding.node, ast.arg) or (binding.node, "body") in inside:
            when = Timing.SURELY
        else:
            when = timing(use.reach(binding.node, scope), use)
            when = Timing.PERHAPS if binding.is_element and when is Timing.SURELY else when
        if when in (Timing.SURELY, Timing.PERHAPS):
            found.append(binding)
        if when is Timing.SURELY:
            # Within a loop, what is assigned further down is replaced here on the next turn.
            if (
                any(isinstance(s, _LOOPS) for s, _ in scope.blocks_around(binding.node))
                or binding.is_element
            ):
                found = [b for b in found if takes_effect(b.node) <= start_of(use.node)] or found
            break
    return found[::-1] or list(bindings)


def returned(function: Expr) -> list[Expr]:
    """Return what a function may return, up to the first `return` that is surely reached."""
    found, nothing = [], ast.copy_location(ast.Constant(None), function.node)
    for statement in function.body.statements:
        if isinstance(statement, ast.Return):
            when = runs(function.inside(statement))
            if when is not Timing.NEVER:
                found.append(function.inside(statement.value or nothing))
            if when is Timing.SURELY:
                return found
    is_open_ended = found and not always_leaves(getattr(function.node, "body"))
    return [*found, function.inside(nothing)] if is_open_ended else found


def is_reached(step: Expr) -> bool:
    """Tell whether code may run by default: no condition and no earlier `return` rules it out."""
    earlier = (s for s in step.scope.statements if takes_effect(s) <= start_of(step.node))
    exits = (step.sub(each) for each in earlier if isinstance(each, ast.Return))
    return runs(step) is not Timing.NEVER and all(runs(e) is not Timing.SURELY for e in exits)


def _runs_whole(statement: ast.AST) -> bool:
    managers = (last_name(item.context_expr) for item in getattr(statement, "items", ()))
    return isinstance(statement, (ast.With, ast.AsyncWith)) and "suppress" not in managers


def _truth(test: Expr) -> bool | None:
    match test.node:
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return _negated(truth(test.sub(operand)))
        case ast.BoolOp(op=operator, values=parts):
            decisive, found = isinstance(operator, ast.Or), {truth(test.sub(p)) for p in parts}
            return decisive if decisive in found else None if None in found else not decisive
        case ast.Compare(left=left, ops=[operator], comparators=[right]):
            is_negative = isinstance(operator, (ast.IsNot, ast.NotEq, ast.NotIn))
            holds = _compare(test.sub(left), operator, test.sub(right))
            return _negated(holds) if is_negative else holds
        case ast.Call(func=predicate, args=[subject]) if last_name(predicate) in _FUNCTION_TESTS:
            return _is_a(test.sub(subject), FunctionNode)
        case ast.Call(func=ast.Name(id="isinstance"), args=[subject, ast.Name(id="str")]):
            return _is_a(test.sub(subject), str)
        case ast.Call(func=ast.Name(id="bool"), args=[subject]):
            return truth(test.sub(subject))
    value = _default_of(test)
    if isinstance(value, Text):
        return True if value.value.replace(GAP, "") else None if value.value else False
    if isinstance(value, (Table, Items)):
        return True if value.size else None if value.rest is not None else False
    return None if isinstance(value, Unknown) else bool(value)


def _negated(holds: bool | None) -> bool | None:
    return None if holds is None else not holds


def _default_of(expr: Expr) -> Value | ast.AST:
    """Return an expression's value, or its definition, with any option left unset."""
    target = resolve(expr)
    if isinstance(target, Expr) and isinstance(target.node, (*DEFINITIONS, ast.Lambda)):
        return target.node
    value = expr.project.evaluate(expr)
    return expr.project.evaluate(value.default) if isinstance(value, Unset) else value


def _is_a(subject: Expr, kind: type | UnionType) -> bool | None:
    value = _default_of(subject)
    if isinstance(value, (Unknown, ast.ClassDef, ast.Lambda)):
        return None
    return isinstance(getattr(value, "value", value), kind)


def _compare(left: Expr, operator: ast.cmpop, right: Expr) -> bool | None:
    mine, theirs = _default_of(left), _default_of(right)
    if isinstance(operator, (ast.In, ast.NotIn)):
        if isinstance(theirs, Supplied) and isinstance(mine, Text):
            return False  # Overrides that a caller may ask for.
        if isinstance(theirs, Table) and isinstance(mine, Text) and mine.gap is None:
            entry = theirs.get(mine.value)
            return None if isinstance(entry, Unknown) else mine.value in theirs.entries
        if isinstance(theirs, Items) and not isinstance(mine, ast.AST):
            is_decided = is_known(mine) and is_known(theirs)
            return plain(mine) in map(plain, theirs.values) if is_decided else None
    elif isinstance(operator, (ast.Is, ast.IsNot, ast.Eq, ast.NotEq)):
        if theirs is None and not isinstance(mine, Unknown):
            return mine is None
        if not isinstance(mine, ast.AST) and not isinstance(theirs, ast.AST):
            return plain(mine) == plain(theirs) if is_known(mine) and is_known(theirs) else None
    return None
