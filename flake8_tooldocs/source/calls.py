"""A call's arguments, and what a first-party function returns for them."""

from __future__ import annotations

import ast
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from flake8_tooldocs.model import limits
from flake8_tooldocs.model.data import Value
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.containers import elements, unrolled, written_entries
from flake8_tooldocs.source.expr import Expr, Instance, Target
from flake8_tooldocs.source.flow import returned
from flake8_tooldocs.source.lookups import (
    alternatives,
    callee_of,
    definitions,
    is_none,
    resolve,
    symbols,
    text_node,
)
from flake8_tooldocs.source.symbols import Library
from flake8_tooldocs.syntax.nodes import FunctionNode, default_of

# Decorators that leave a function's parameters, text and result as they are.
HARMLESS_PACKAGES = ("builtins.", "functools.", "typing.", "abc.", "contextlib.", "pydantic.")
_MOST_RETURNS = 6  # A function with more has no one result, and is costly to weigh.


class Arguments(NamedTuple):
    """If `rest` is set, a `*` or `**` that we cannot read may supply any other argument."""

    positional: Sequence[Expr] = ()
    keywords: Mapping[str, Expr] = {}
    rest: Unknown | None = None

    @classmethod
    def of(cls, call: Expr) -> Arguments:
        assert isinstance(call.node, ast.Call)
        positional, keywords, rest = [], {}, None
        for node in call.node.args:
            given = (
                _spread(call.sub(node.value)) if isinstance(node, ast.Starred) else [call.sub(node)]
            )
            if given is None:
                rest = call.unknown("arguments passed with *")
                break
            positional += given
        for keyword in call.node.keywords:
            value = call.sub(keyword.value)
            named = {keyword.arg: value} if keyword.arg else written_entries(value)
            if named is None:
                rest = call.unknown("arguments passed with **")
            keywords.update(named or {})
        return cls(positional, keywords, rest)

    def named(self, *names: str) -> Arguments:
        """Give the positional arguments these names."""
        return Arguments((), {**dict(zip(names, self.positional)), **self.keywords}, self.rest)

    def then(self, later: Arguments) -> Arguments:
        rest = self.rest if later.rest is None else later.rest
        positional = (*self.positional, *later.positional)
        return Arguments(positional, {**self.keywords, **later.keywords}, rest)

    def expr(self, *names: str) -> Expr | None:
        """Return the first of these arguments that is given, and is not None."""
        given = (self.keywords[name] for name in names if name in self.keywords)
        return next((expr for expr in given if not is_none(expr)), None)

    def value(self, *names: str, default: Value = None) -> Value:
        if expr := self.expr(*names):
            return expr.project.evaluate(expr)
        return default if self.rest is None else self.rest


def without_partials(callee: Expr, given: Arguments) -> tuple[Expr, Arguments]:
    """Return what `functools.partial` wraps, with the arguments that it has fixed."""
    for _ in range(limits.CALL_DEPTH.most):
        made = definitions(callee, ast.Call)
        if len(made) != 1 or "functools.partial" not in symbols(callee_of(made[0])):
            break
        fixed = Arguments.of(made[0])
        if not fixed.positional:
            break
        callee, given = fixed.positional[0], fixed._replace(positional=fixed.positional[1:]).then(
            given
        )
    return callee, given


def is_followed(function: Expr, caller: Expr) -> bool:
    """Tell whether a call runs a function's body as it is written, within our bounds."""
    project = caller.project
    has_room = len(project.active) * 2 < limits.NESTING.most
    if caller.depth >= limits.CALL_DEPTH.most or not has_room:
        return False
    decorators = (function.sub(node) for node in getattr(function.node, "decorator_list", ()))
    bare = (callee_of(each) if isinstance(each.node, ast.Call) else each for each in decorators)
    return all(
        any(symbol.startswith(HARMLESS_PACKAGES) for symbol in symbols(each)) for each in bare
    )


def called(function: Expr, given: Arguments | None, caller: Expr) -> Expr:
    """Return a function with its parameters bound. Given None, only variadics are: to nothing."""
    args: ast.arguments = getattr(function.node, "args")
    known = function.frame.values if function.frame else {}
    positional = [each for each in (*args.posonlyargs, *args.args) if each not in known]
    arguments = given or Arguments()
    keywords = dict(arguments.keywords)
    values: dict[ast.AST, Target] = dict(zip(positional, arguments.positional))
    for parameter in (each for each in (*positional, *args.kwonlyargs) if each not in values):
        default = default_of(parameter, args)
        if parameter.arg in keywords and parameter not in args.posonlyargs:
            values[parameter] = keywords.pop(parameter.arg)
        elif arguments.rest is not None:
            values[parameter] = arguments.rest
        elif default and given:
            values[parameter] = function.sub(default)
    if args.vararg and arguments.rest is None:
        extra: list[ast.expr] = [caller.ready(e) for e in arguments.positional[len(positional) :]]
        values[args.vararg] = caller.sub(
            ast.copy_location(ast.Tuple(extra, ast.Load()), caller.node)
        )
    if args.kwarg:
        keys: list[ast.expr | None] = [caller.ready(text_node(name, caller)) for name in keywords]
        stored: list[ast.expr] = [caller.ready(value) for value in keywords.values()]
        if arguments.rest is not None:
            keys, stored = [None, *keys], [caller.ready(arguments.rest), *stored]
        values[args.kwarg] = caller.sub(ast.copy_location(ast.Dict(keys, stored), caller.node))
    entered = caller.reach(function.node, function.scope)._replace(frame=function.frame)
    return entered.binding(values, caller.depth + 1)


def results(callee: Expr, given: Arguments, caller: Expr) -> list[Target] | None:
    """Return what a call gives, or None unless it runs a first-party function that we can read."""
    callee, given = without_partials(callee, given)
    functions = definitions(callee, FunctionNode | ast.Lambda)
    if not functions:
        return None
    is_open = any(isinstance(target, (Unknown, Library)) for target in alternatives(callee))
    found: list[Target] = [caller.unknown("built by a call")] if is_open else []
    for function in functions:
        made = caller.briefly(partial(_outcomes, function, given, caller), limits.HELPER)
        found += made or [caller.unknown("built by a call")]
        declared = getattr(function.node, "returns", None)
        if declared and not any(isinstance(target, Expr) for target in found):
            found.append(Instance(function.sub(declared)))
    return found


def _outcomes(definition: Expr, given: Arguments, caller: Expr) -> list[Target]:
    exits = sum(isinstance(each, ast.Return) for each in definition.body.statements)
    if exits > _MOST_RETURNS or not is_followed(definition, caller):
        return []
    function = called(definition, given, caller)
    if isinstance(function.node, ast.Lambda):
        return alternatives(function.inside(function.node.body))
    values = (getattr(statement, "value", None) for statement in function.body.statements)
    if yields := [value for value in values if isinstance(value, (ast.Yield, ast.YieldFrom))]:
        return [_yielded(function, yields)]
    found = [target for value in returned(function) for target in alternatives(value)]
    return found or [function.unknown("the result of the function")]


def _yielded(function: Expr, yields: Sequence[ast.Yield | ast.YieldFrom]) -> Target:
    if getattr(function.node, "decorator_list"):
        return function.unknown("yielded by the function")
    parts: list[ast.expr] = []
    for each in yields:
        for turn in unrolled(function.inside(each.value)) if each.value else ():
            parts += map(turn.ready, elements(turn) if isinstance(each, ast.YieldFrom) else [turn])
    # Under a condition or a loop, we know what may be yielded, but not how often or in what order.
    is_plain = not any(map(function.body.blocks_around, yields))
    held = ast.List(parts, ast.Load()) if is_plain else ast.Set(parts)
    return function.sub(ast.copy_location(held, function.node))


def _spread(expr: Expr) -> list[Expr] | None:
    match resolve(expr):
        case Expr(node=ast.Tuple(elts=parts) | ast.List(elts=parts), changes=()) as target:
            if not any(isinstance(part, ast.Starred) for part in parts):
                return list(map(target.sub, parts))
    return None
