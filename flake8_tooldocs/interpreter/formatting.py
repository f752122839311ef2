"""Putting values into strings: f-strings, `%`, `str.format` and `str`. Unknown ones leave gaps."""

from __future__ import annotations

import ast
import re
import string
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count

from flake8_tooldocs.interpreter.containers import SETS, as_python, look_up, sure
from flake8_tooldocs.interpreter.frames import Frame, NotKnown, expression
from flake8_tooldocs.interpreter.iteration import as_unknown
from flake8_tooldocs.interpreter.literals import literal
from flake8_tooldocs.interpreter.values import (
    UNBOUND,
    Assumed,
    Dict,
    Instance,
    List,
    Maybe,
    Object,
    Oversized,
    bare,
)
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.model.text import GAP, Text

_CONVERSIONS: dict[str, Callable[[object], object]] = {"s": str, "r": repr, "a": ascii}
_HUGE_WIDTH = re.compile(r"\d{5}|\*")
_PERCENT_FIELD = re.compile(r"%(?:\((\w*)\))?([-+#0 ]*[\d*]*(?:\.[\d*]*)?[a-zA-Z%])")


def as_text(stored: Object, frame: Frame, node: ast.AST, how: str = "", spec: str = "") -> Text:
    """Return what a value contributes to a string. `how` is the letter after `!`."""
    value = frame.run.opened(stored)
    if type(value) is Instance and how != "r":
        if not how and value.cls.has("__format__"):
            value = frame.opaque("formatted by its class", node)
        elif (own := value.cls.find("__str__")) is not UNBOUND:
            value = frame.call(own, node, value)
        elif value.cls.inherits("enum.StrEnum") and "value" in value.slots:
            value = bare(value.slots["value"])
    if hasattr(value, "as_text"):
        value = value.as_text(frame.place(node))
    if type(value) is Text and how in ("", "s") and not spec:
        return value
    # None stands in for something that the user is expected to supply.
    if not (value is None and type(stored) is Assumed or _HUGE_WIDTH.search(spec)):
        with suppress(NotKnown, TypeError, ValueError, OverflowError):
            data = _in_order(value, frame)
            printed = format(_CONVERSIONS[how](data) if how else data, spec)
            return value.derive(printed) if type(value) is Text else frame.text(printed, node)
    why = value.gap if type(value) is Text and value.gap is not None else None
    return Text.missing(as_unknown(value if why is None else why, frame, node), frame.place(node))


def _in_order(value: Object, frame: Frame) -> object:
    data = as_python(value, frame.run)
    if getattr(value, "kind", "") in SETS and len(data) > 1:
        raise NotKnown
    return data


def joined(parts: Sequence[Object], frame: Frame, node: ast.AST) -> Object:
    if not parts:
        return frame.text("", node)
    try:
        text = Text.join(parts)
    except LimitExceeded as error:
        return Oversized(error, frame.place(node), parts)
    frame.run.steps += len(text.value) // 128 + len(text.parts) // 8
    return text


@expression(ast.JoinedStr)
def _f_string(frame: Frame, node: ast.JoinedStr) -> Object:
    constants = (str(each.value) for each in node.values if isinstance(each, ast.Constant))
    written = literal("".join(constants), frame.module, node)
    if not isinstance(written, Text):
        return written
    parts, offset = [], 0
    for piece in node.values:
        if isinstance(piece, ast.FormattedValue):
            parts.append(_field(frame, piece, node))
        else:
            length = len(getattr(piece, "value"))
            parts.append(written.cut(offset, offset + length))
            offset += length
    return joined(parts, frame, node)


def _field(frame: Frame, piece: ast.FormattedValue, whole: ast.JoinedStr) -> Text:
    stored = frame.kept(piece.value)
    spec = frame.evaluate(piece.format_spec) if piece.format_spec else None
    if spec is not None and (type(spec) is not Text or spec.gap is not None):
        return as_text(frame.opaque("computed", whole), frame, whole)
    how = chr(piece.conversion) if piece.conversion > 0 else ""
    return as_text(stored, frame, whole, how, spec.value if spec else "")


def percent(template: Text, given: Object, frame: Frame, node: ast.AST) -> Object:
    is_several = type(given) is List and given.kind == "tuple"
    values = iter(sure(given.items, frame.run) if is_several else [given])

    def fill(field: re.Match[str]) -> Text:
        if field[2] == "%":
            return frame.text("%", node)
        unknown = as_unknown(given, frame, node)
        if field[1] is None:
            value = next(values, unknown)
        elif type(given) is Dict:
            value = look_up(given, frame.text(field[1], node), frame, node)
        else:
            value = unknown
        if value is UNBOUND or type(value) is Maybe:
            value = unknown
        if field[2] != "s" and not _HUGE_WIDTH.search(field[2]):
            with suppress(NotKnown, TypeError, ValueError, OverflowError):
                return frame.text(f"%{field[2]}" % (_in_order(value, frame),), node)
        return as_text(value if field[2] == "s" else unknown, frame, node, "s")

    return substituted(template, _PERCENT_FIELD, fill, frame, node)


def substituted(
    template: Text,
    pattern: re.Pattern[str],
    fill: Callable[[re.Match[str]], Text],
    frame: Frame,
    node: ast.AST,
) -> Object:
    parts, offset = list[Text](), 0
    for field in pattern.finditer(template.value):
        parts += template.cut(offset, field.start()), fill(field)
        offset = field.end()
    return joined([*parts, template.cut(offset)], frame, node)


def braces(template: Text, find: Callable[[str], Object], frame: Frame, node: ast.AST) -> Object:
    """Fill in `str.format`'s fields. `find` gives the argument of a name or a number."""
    numbers = map(str, count())

    def fill(field: re.Match[str]) -> Text:
        if field[0] in ("{{", "}}", GAP):
            return template.cut(
                field.start(), field.end() if field[0] == GAP else field.start() + 1
            )
        try:
            [(_, name, spec, how)] = string.Formatter().parse(field[0])
        except ValueError:
            raise NotKnown from None
        stored = find(name or next(numbers))
        if stored is UNBOUND or type(stored) is Maybe or "{" in str(spec):
            stored = frame.opaque("a field of a template", node)
        return as_text(stored, frame, node, how or "", spec or "")

    pattern = re.compile(r"\{\{|\}\}|\{[^{}]*(?:\{[^{}]*\}[^{}]*)?\}")
    return substituted(template, pattern, fill, frame, node)
