"""String literals and the string operations that constants are built with."""

from __future__ import annotations

import ast
import inspect
import re
import textwrap
from collections.abc import Callable
from itertools import count
from typing import Any

from flake8_tooldocs.model import limits
from flake8_tooldocs.model.data import Items, Value, is_known, plain
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.classes import enclosing_class, is_enum
from flake8_tooldocs.source.expr import Expr, Unset
from flake8_tooldocs.source.lookups import resolve
from flake8_tooldocs.syntax.literals import Locator
from flake8_tooldocs.syntax.nodes import last_name

Evaluate = Callable[[Expr], Value]

KEEPING_EMPTY = ("strip", "lstrip", "rstrip", "lower", "upper")
_REWRITING = ("lower", "upper", "title", "capitalize", "replace", "removeprefix", "removesuffix")
_SPLITTING = ("split", "splitlines", "partition")
_TESTING = ("startswith", "endswith")
METHODS = (*KEEPING_EMPTY, *_REWRITING, *_SPLITTING, *_TESTING, "join", "format")
FUNCTIONS: dict[str, Callable[[str], str]] = {
    "dedent": textwrap.dedent,
    "cleandoc": inspect.cleandoc,
}
FUNCTION_SYMBOLS = {"textwrap.dedent", "inspect.cleandoc"}


def literal(expr: Expr, value: str) -> Text:
    return Text(value, _positions(expr, len(value)), root=expr.node)


def as_text(value: Value, expr: Expr) -> Text:
    """Return what a value contributes to a larger string."""
    if isinstance(value, Unset) and isinstance(blank := expr.project.evaluate(value.default), Text):
        return blank
    if isinstance(value, Text):
        return value
    if isinstance(value, (int, float)):
        return Text.placed(str(value), expr.at)
    return Text.missing(value if isinstance(value, Unknown) else expr.unknown("computed"), expr.at)


def interpolate(expr: Expr, evaluate: Evaluate) -> Text:
    """Evaluate an f-string."""
    pieces = getattr(expr.node, "values")
    written = literal(expr, "".join(str(p.value) for p in pieces if isinstance(p, ast.Constant)))
    parts, offset = [written.cut(0, 0)], 0
    for piece in pieces:
        if isinstance(piece, ast.Constant):
            parts.append(written.cut(offset, offset + len(str(piece.value))))
            offset += len(str(piece.value))
        elif piece.conversion == -1 and not piece.format_spec:
            parts.append(as_text(_formatted(_field(expr, piece.value), evaluate), expr))
        else:
            parts.append(as_text(None, expr))
    return Text.join(parts)


def repeat(text: Text, times: int) -> Text:
    limits.TEXT.enforce(len(text.value) * times)
    return Text.join([text] * times) if text.value and times > 0 else text.cut(0, 0)


def percent_format(template: Text, expr: Expr) -> Text:
    def fill(field: str) -> Text:
        return Text.placed("%", expr.at) if field == "%%" else as_text(None, expr)

    return _substitute(template, r"%(?:\(\w+\))?[-+#.0-9]{0,8}[a-z%]", fill)


def call_method(receiver: Text, method: str, call: Expr, evaluate: Evaluate) -> Value:
    arguments = [evaluate(call.sub(node)) for node in getattr(call.node, "args")]
    match method, arguments:
        case "format", _:
            return _format(receiver, call, evaluate)
        case "join", [Items(values=[first, *others], rest=None)]:
            parts = [part for other in others for part in (receiver, as_text(other, call))]
            return Text.join([as_text(first, call), *parts])
        case "strip" | "lstrip" | "rstrip", [] | [Text()]:
            characters = getattr(arguments[0], "value") if arguments else None
            value = receiver.value
            start = 0 if method == "rstrip" else len(value) - len(value.lstrip(characters))
            return receiver.cut(
                start, None if method == "lstrip" else len(value.rstrip(characters))
            )
        case _ if receiver.gap is None and all(map(is_known, arguments)):
            return _plain_method(receiver, method, list(map(plain, arguments)), call)
    return call.unknown("built by a call")


def _plain_method(receiver: Text, method: str, arguments: list[Any], call: Expr) -> Value:
    if method == "replace" and len(arguments) > 1:
        limits.TEXT.enforce(receiver.value.count(str(arguments[0])) * len(str(arguments[1])))
    if getattr(call.node, "keywords") or method not in (*_REWRITING, *_SPLITTING, *_TESTING):
        return call.unknown("built by a call")
    try:
        result = getattr(receiver.value, method)(*arguments)
    except (TypeError, ValueError, OverflowError):
        return call.unknown("built by a call")
    if method in _SPLITTING:
        return Items(call.at, list(map(receiver.derive, result)))
    return bool(result) if method in _TESTING else receiver.derive(result)


def _format(template: Text, call: Expr, evaluate: Evaluate) -> Text:
    named = {keyword.arg: keyword.value for keyword in getattr(call.node, "keywords")}
    named.update((str(index), node) for index, node in enumerate(getattr(call.node, "args")))
    numbers = map(str, count())

    def fill(field: str) -> Text:
        if field in ("{{", "}}"):
            return Text.placed(field[0], call.at)
        name, *styled = re.split(r"[!:.\[]", field[1:-1])
        node = named.get(name or next(numbers))
        return as_text(_formatted(call.sub(node), evaluate) if node and not styled else None, call)

    return _substitute(template, r"\{\{|\}\}|\{[^{}]*\}", fill)


def _formatted(field: Expr, evaluate: Evaluate) -> Value:
    """An enum's member is printed by its name or its value, as its bases and Python decide."""
    target = resolve(field) if last_name(field.node) != "value" else None
    cls = enclosing_class(target) if isinstance(target, Expr) and target.scope.is_class else None
    if cls and is_enum(cls) and "StrEnum" not in map(last_name, getattr(cls.node, "bases")):
        return field.unknown("an enum's member")
    return evaluate(field)


def _substitute(template: Text, pattern: str, fill: Callable[[str], Text]) -> Text:
    parts: list[Text] = []
    offset = 0
    for field in re.finditer(pattern, template.value):
        parts += template.cut(offset, field.start()), fill(field[0])
        offset = field.end()
    return Text.join([*parts, template.cut(offset)])


def _field(fstring: Expr, node: ast.expr) -> Expr:
    # Before Python 3.12, positions inside the braces of an f-string cannot be trusted.
    return fstring.sub(node)._replace(anchor=fstring.at)


def _positions(expr: Expr, length: int) -> Callable[[int], Position]:
    if expr.is_pinned:
        return lambda _: expr.at
    assert isinstance(expr.node, ast.expr)
    module = expr.scope.module
    locator, path, used_at = Locator(expr.node, length, module), module.name, expr.anchor
    return lambda offset: Position.of_character(path, locator.point(offset), used_at)
