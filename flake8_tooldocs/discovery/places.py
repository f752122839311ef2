"""Where a tool stands, when several lines have a part in making it."""

from __future__ import annotations

import ast
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from flake8_tooldocs.interpreter.frames import Call, Machine
from flake8_tooldocs.interpreter.values import FunctionValue, List, Object, Placed, bare
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.signatures.functions import Function
from flake8_tooldocs.syntax.module import Module
from flake8_tooldocs.syntax.nodes import parts_of, start_of

_ROWS = (ast.Dict, ast.Tuple, ast.List, ast.Call, ast.ClassDef)


def path_to(module: Module, at: Position) -> list[ast.AST]:
    """Return the nodes around a position, outermost first."""
    found: list[ast.AST] = []
    parts: Sequence[ast.AST] = module.tree.body
    while node := _around(parts, module, at):
        found.append(node)
        parts = getattr(node, "elts", None) or parts_of(node)
    return found


def _around(parts: Sequence[ast.AST], module: Module, at: Position) -> ast.AST | None:
    if len(parts) > 20 and isinstance(parts[0], ast.stmt) == isinstance(parts[-1], ast.stmt):
        first = bisect_left(parts, at.line, key=lambda each: getattr(each, "end_lineno", 0))
        parts = [*parts[first : first + 10], *parts]  # Likely, as most are in order.
    for node in parts:
        if not hasattr(node, "lineno"):
            if inner := _around(parts_of(node), module, at):
                return inner
        elif start_of(node)[0] <= at.line <= getattr(node, "end_lineno"):
            is_decorator = at.line < getattr(node, "lineno")
            if is_decorator or module.start_of(node) <= at.start < module.end_of(node):
                return node
    return None


def passed_in_at(value: Object, calls: Sequence[Call]) -> Call | None:
    """Return the outermost of the calls that have handed a value on, one to the next."""
    site = None
    for call in reversed(calls):
        given = call.values
        inside = (bare(each) for one in given if type(one) is List for each in one.items)
        if not any(each is value for each in chain(given, inside)) or not isinstance(
            call.node, ast.expr
        ):
            break
        site = call
    return site


def function_position(
    function: Function, site: Placed, calls: Sequence[Call], text: Object
) -> Position:
    """A tool is at its definition, unless that is a template which each caller gives its text."""
    definition = function.definition
    assert definition
    if definition.closure.function and type(text) is Text and not site.at.holds(text.at):
        givers = (c for c in calls[::-1] if isinstance(c.node, ast.expr) and c.at.holds(text.at))
        giver = next(givers, None) or passed_in_at(text, calls)
        if giver and giver.node not in _decorators(definition):
            return giver.at
    if not _decorators(definition).isdisjoint(each.node for each in (site, *calls)):
        return definition.at
    outermost = passed_in_at(function.value, calls) or _naming(definition, calls) or site
    return used_at(definition.at, outermost.at)


def _naming(definition: FunctionValue, calls: Sequence[Call]) -> Call | None:
    """Return the call of a helper that wraps a function before it registers it."""
    return next((call for call in calls if any(each is definition for each in call.values)), None)


def _decorators(definition: FunctionValue) -> set[ast.AST]:
    return set(getattr(definition.node, "decorator_list", ()))


def used_at(at: Position, use: Position) -> Position:
    return at if at.path == use.path else replace(at, used_at=use)


def definition_position(
    tool: Tool, calls: Sequence[Call], machine: Machine, is_reused: bool
) -> Position:
    """Place a definition where its name is written: in itself, in a helper's call or in a row.

    `is_reused` says that the same code makes other definitions too.
    """
    name, text = tool.name, tool.description
    if not isinstance(name, Text) or tool.at.holds(name.at):
        return tool.at
    written = [call for call in calls if isinstance(call.node, ast.expr)]
    if call := next((each for each in written[::-1] if each.at.holds(name.at)), None):
        return call.at
    has_own_text = isinstance(text, Text) and tool.at.holds(text.at)
    frame = machine.modules.get(Path(name.at.path))
    rows = [n for n in path_to(frame.module, name.at) if isinstance(n, _ROWS)] if frame else []
    for node in reversed(rows):
        assert frame
        at = frame.module.position_of(node)
        is_whole = isinstance(text, Text) and at.holds(text.at) and not has_own_text
        if is_whole or is_reused and node is rows[-1] and isinstance(node, (ast.Tuple, ast.Call)):
            keys = map(frame.module.position_of, filter(None, getattr(node, "keys", ())))
            return used_at(next((key for key in keys if key.holds(name.at)), at), tool.at)
    giver = passed_in_at(name, written)
    return giver.at if giver else tool.at
