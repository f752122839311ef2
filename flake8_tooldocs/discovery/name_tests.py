"""The branches that compare a variable such as `tool_name` with strings."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from flake8_tooldocs.interpreter.values import FunctionValue, Instance, Object, bare
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.signatures.variables import peek
from flake8_tooldocs.syntax.nodes import end_of, last_name, start_of


class Branch(NamedTuple):
    node: ast.AST  # The `if` or `case`.
    subject: str
    names: set[str]
    body: Sequence[ast.AST]  # What runs for these names.


def branches_of(statement: ast.AST, within: FunctionValue) -> Iterator[Branch]:
    for node, subject, values, body in _comparisons(statement, within):
        key = getattr(getattr(subject, "slice", None), "value", None)
        if str(key or last_name(subject)).lower().endswith(("name", "tool")):
            names = [string_in(peek(each, within)) for each in values]
            if names and all(names):
                yield Branch(node, ast.dump(subject), set(filter(None, names)), body)


def _comparisons(
    statement: ast.AST, within: FunctionValue
) -> Iterator[tuple[ast.AST, ast.AST, Sequence[ast.AST], Sequence[ast.AST]]]:
    match statement:
        case ast.If(ast.Compare(left, [ast.NotEq()], [right]), [*_, ast.Raise() | ast.Return()]):
            body = getattr(within.node, "body")
            yield statement, left, [right], [s for s in body if start_of(s) > end_of(statement)]
        case ast.If(test, body):
            is_joined = isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And)
            for part in getattr(test, "values") if is_joined else [test]:
                match part:
                    case ast.Compare(left, [ast.Eq()], [right]):
                        yield statement, left, [right], body
                    case ast.Compare(left, [ast.In()], [right]):
                        yield statement, left, getattr(right, "elts", ()), body
        case ast.Match(subject, cases):
            for case in cases:
                is_several = isinstance(case.pattern, ast.MatchOr)
                patterns = getattr(case.pattern, "patterns") if is_several else [case.pattern]
                values = [each.value for each in patterns if isinstance(each, ast.MatchValue)]
                yield case, subject, values, case.body


def string_in(value: Object) -> str | None:
    if type(value) is Instance and value.cls.record == "enum":
        value = bare(value.slots["value"])
    return whole(value) if isinstance(value, Text) else None
