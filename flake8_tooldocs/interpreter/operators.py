"""Binary operators, and reading or writing an item."""

from __future__ import annotations

import ast
import operator
from contextlib import suppress
from functools import partial
from typing import Any

from flake8_tooldocs.interpreter.branches import choose
from flake8_tooldocs.interpreter.conditions import contains
from flake8_tooldocs.interpreter.containers import (
    SETS,
    as_python,
    copy_of,
    entries,
    lifted,
    look_up,
    primitive,
    put,
    put_all,
    sure,
)
from flake8_tooldocs.interpreter.forgetting import forget, forget_behind, hold, note_change
from flake8_tooldocs.interpreter.formatting import as_text, joined, percent
from flake8_tooldocs.interpreter.frames import METHODS, Frame, NotKnown
from flake8_tooldocs.interpreter.iteration import as_unknown, elements
from flake8_tooldocs.interpreter.joins import one_of
from flake8_tooldocs.interpreter.values import (
    SCALARS,
    UNBOUND,
    Class,
    Dict,
    Foreign,
    ForeignObject,
    FunctionValue,
    Generic,
    Given,
    Instance,
    List,
    Maybe,
    Native,
    Object,
    Opaque,
    Oversized,
    TypeAlias,
    bare,
    options_of,
)
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.model.text import Text

_NAMES = {
    **{ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.Mod: "mod"},
    **{ast.FloorDiv: "floordiv", ast.Pow: "pow", ast.LShift: "lshift", ast.RShift: "rshift"},
    **{ast.BitOr: "or", ast.BitAnd: "and", ast.BitXor: "xor", ast.MatMult: "matmul"},
}
_NUMBERS = {bool, int, float}
_TYPES = (Foreign, Class, Generic, TypeAlias)


def binary(op: ast.operator, left: Object, right: Object, frame: Frame, node: ast.AST) -> Object:
    name = _NAMES[type(op)]
    try:
        return _binary(name, primitive(left), primitive(right), frame, node)
    except NotKnown:
        frame.run.risks += 1
        unknown = [each for each in (left, right) if isinstance(each, Opaque)]
        why = unknown[0] if unknown else frame.opaque("computed", node)
        return why if type(why) is Oversized else why.among(()).reaching([left, right])
    except LimitExceeded as error:
        return Oversized(error, frame.place(node), [left, right])


def _binary(name: str, left: Object, right: Object, frame: Frame, node: ast.AST) -> Object:
    kinds = type(left), type(right)
    if kinds[0] in _NUMBERS and kinds[1] in _NUMBERS:
        return _arithmetic(name, left, right, frame, node)
    if kinds[0] is Instance and (own := left.cls.find(f"__{name}__")) is not UNBOUND:
        return frame.call(own, node, left, right)
    if kinds[1] is Instance and kinds[0] in (*SCALARS, List, Dict, Instance, FunctionValue):
        if (own := right.cls.find(f"__r{name}__")) is not UNBOUND and name != "mod":
            return frame.call(own, node, right, left)
    if model := METHODS.get((kinds[0], f"__{name}__")):
        return frame.call(Native(model, (left,)), node, right)
    if name == "add" and Text in kinds:
        if frame.run.handlers and not _NUMBERS.isdisjoint(kinds):
            return frame.fail(TypeError, node)
        return joined([as_text(each, frame, node) for each in (left, right)], frame, node)
    if name == "mod" and kinds[0] is Text:
        return percent(left, right, frame, node)
    if name == "mul" and int in kinds:
        return _repeated(*((right, left) if kinds[0] is int else (left, right)), frame, node)
    if name == "or" and Dict in kinds and not set(kinds) & SCALARS:
        made = copy_of(left, frame, node) if kinds[0] is Dict else Dict(frame, node)
        for part in (right,) if kinds[0] is Dict else (left, right):
            update(made, part, frame, node)
        return made
    if name == "or" and any(kind in _TYPES or kind is type(None) for kind in kinds):
        sides = getattr(node, "left", node), getattr(node, "right", node)
        return Generic(None, [Given(frame, *each) for each in zip(sides, (left, right))])
    lists = [each for each in (left, right) if isinstance(each, List)]
    if name == "add" and lists:
        items = [*elements(left, frame, node), *elements(right, frame, node)]
        limits.CONSTANT.enforce(len(items))
        return List(frame, node, items, lists[0].kind)
    if len(lists) == 2 and name in ("or", "and", "sub", "xor"):
        return set_operation(name, left, right, frame, node)
    raise NotKnown


def _arithmetic(name: str, left: Any, right: Any, frame: Frame, node: ast.AST) -> Object:
    if name in ("pow", "lshift") and abs(right) > limits.NUMBER.most:
        raise NotKnown
    try:
        return lifted(getattr(operator, f"__{name}__")(left, right), frame, node)
    except (ArithmeticError, ValueError, TypeError) as error:
        return frame.fail(type(error), node)


def _repeated(value: Object, times: int, frame: Frame, node: ast.AST) -> Object:
    if type(value) is Text:
        limits.TEXT.enforce(len(value.value) * times)
        return joined([value] * (times if value.value else 0), frame, node)
    if type(value) is not List or frame.run.is_spent:
        raise NotKnown
    limits.CONSTANT.enforce(len(value.items) * times)
    frame.run.steps += len(value.items) * max(times, 0) // 4
    return List(frame, node, value.items * (times if value.items else 0), value.kind)


def set_operation(name: str, left: Object, right: Object, frame: Frame, node: ast.AST) -> List:
    own, other = (
        List(frame, node, elements(each, frame, node, in_order=False), "set")
        for each in (left, right)
    )

    def those_of(one: List, are_in: bool, another: List) -> list[Object]:
        answers = ((item, contains(another, bare(item), frame, node)) for item in one.items)
        return [i if a is are_in else Maybe(bare(i)) for i, a in answers if a is not (not are_in)]

    if frame.run.is_spent or len(own.items) * len(other.items) > limits.RESERVE.most:
        raise NotKnown
    items = list(own.items) if name == "or" else those_of(own, name == "and", other)
    items += those_of(other, False, own) if name in ("or", "xor") else ()
    return List(frame, node, items, left.kind if left.kind in SETS else "set")


def update(table: Dict, source: Object, frame: Frame, node: ast.AST) -> None:
    """Add a dict's entries, or pairs."""
    if type(source) is Dict:
        table.copy_of = (*table.copy_of, source)
        put_all(table, entries(source, frame), frame)
    elif isinstance(source, Opaque) and source.options:
        for option in (each for each in options_of(source) if type(each) is Dict):
            put_all(table, [(key, Maybe(bare(v))) for key, v in entries(option, frame)], frame)
        if source.is_open:
            put(table, source.among(()), source.among(()), frame)
    else:
        for item in elements(source, frame, node):
            parts = unpacked(bare(item), 2, frame, node)
            put(
                table,
                parts[0],
                Maybe(parts[1], item.unless) if type(item) is Maybe else parts[1],
                frame,
            )


def unpacked(value: Object, count: int, frame: Frame, node: ast.AST) -> list[Object]:
    """Return the parts of a value that is assigned to so many names."""
    if isinstance(value, Opaque) and value.options:
        rows = [unpacked(each, count, frame, node) for each in options_of(value)]
        return [one_of(column, frame.place(node)) for column in zip(*rows)]
    items = elements(value, frame, node)
    with suppress(NotKnown):
        if len(known := sure(items, frame.run)) == count:
            return list(known)
    frame.run.risks += 1
    return [any_of_items(items, frame, node)] * count


def any_of_items(items: list[Object], frame: Frame, node: ast.AST) -> Object:
    frame.run.steps += len(items)
    why = frame.opaque("looked up", node).among((), is_open=False)
    return one_of([*map(bare, items), why], frame.place(node), "looked up")


def get_item(owner: Object, key: Object, frame: Frame, node: ast.AST) -> Object:
    """`key` is a slice of plain numbers, or any value."""
    run, kind = frame.run, type(owner := primitive(owner))
    if kind is Dict:
        stored = look_up(owner, key, frame, node)
        if stored is UNBOUND and owner.factory is not None:
            put(owner, key, stored := frame.call(owner.factory, node), frame)
        if type(stored) is Maybe:
            run.risks += 1
        return frame.fail(KeyError, node) if stored is UNBOUND else run.opened(stored)
    if kind is Instance and (own := owner.cls.find("__getitem__")) is not UNBOUND:
        return frame.call(
            own, node, owner, frame.opaque("a slice", node) if type(key) is slice else key
        )
    if model := METHODS.get((kind, "__getitem__")):
        return frame.call(Native(model, (owner,)), node, key)
    if kind is Class and owner.record == "enum" and type(key) is Text:
        return get_item(owner.slots["__members__"], key, frame, node)
    if isinstance(owner, Opaque) and owner.options:
        return choose(
            frame, node, [partial(get_item, o, key, frame, node) for o in options_of(owner)]
        )
    if kind is List or kind is Instance and owner.cls.record == "NamedTuple":
        items = owner.items if kind is List else elements(owner, frame, node)
        return _from_sequence(items, getattr(owner, "kind", "tuple"), key, frame, node)
    if kind is Text and owner.gap is None and type(key) in (int, slice):
        run.steps += len(owner.value) // 128 if type(key) is slice else 0
        with suppress(IndexError, ValueError):
            if type(key) is slice and key.step in (None, 1):
                return owner.cut(*key.indices(len(owner.value))[:2])
            return owner.derive(owner.value[key])
        return frame.fail(IndexError, node)
    run.risks += 1
    return as_unknown(owner, frame, node)


def _from_sequence(
    items: list[Object], kind: str, key: Object, frame: Frame, node: ast.AST
) -> Object:
    if type(key) is int and 0 <= key < len(items) and Maybe not in map(type, items[: key + 1]):
        frame.run.steps += key // 64
        return items[key]
    try:
        if type(key) is slice and (key.start, key.stop, key.step) == (None, None, None):
            frame.run.steps += len(items) // 16
            return List(frame, node, list(items), kind)
        known = sure(items, frame.run)
        if type(key) is slice:
            return List(frame, node, list(known[key]), kind)
        return known[as_python(primitive(key), frame.run)]
    except IndexError:
        return frame.fail(IndexError, node)
    except (NotKnown, TypeError, ValueError):
        if type(key) is slice or isinstance(getattr(node, "slice", None), ast.Slice):
            return List(frame, node, [Maybe(bare(each)) for each in items], kind)
        return any_of_items(items, frame, node)


def set_item(owner: Object, key: Object, stored: Object, frame: Frame, node: ast.AST) -> None:
    """Set an item, or delete it with UNBOUND."""
    hook = "__delitem__" if stored is UNBOUND else "__setitem__"
    if type(key) is Text and type(owner) in (Opaque, Foreign, ForeignObject):
        hidden = owner.among(()) if type(owner) is Opaque else owner
        forget_behind(hidden, key.value, frame, frame.opaque("modified", node))
    elif type(owner) is Foreign:
        note_change(owner, frame, frame.opaque("modified", node))
    if type(owner) is Dict:
        put(owner, key, stored, frame)
    elif type(owner) is Instance and (own := owner.cls.find(hook)) is not UNBOUND:
        frame.call(own, node, owner, key, *[stored] * (stored is not UNBOUND))
    elif model := METHODS.get((type(owner), "__setitem__")):
        frame.call(Native(model, (owner,)), node, key)
    elif isinstance(owner, Opaque):
        may_miss = owner.is_open or len(owner.options) > 1
        for each in owner.options:  # One fork for all would join each write with every arm.
            step = partial(set_item, each, key, stored, frame, node)
            choose(frame, node, [step, *[lambda: None] * may_miss])
        forget(owner.reach, frame, frame.opaque("modified", node))
        if type(bare(stored)) not in SCALARS and stored is not UNBOUND and not owner.options:
            owner.reach = (*owner.reach, bare(stored))
    elif type(owner) is List and owner.kind == "list":
        _set_in_list(owner, key, stored, frame, node)
    elif type(owner) is List or type(owner) in SCALARS:
        frame.fail(TypeError, node)
    else:
        hold(getattr(owner, "owner", owner), [stored], frame)


def _set_in_list(owner: List, key: Object, stored: Object, frame: Frame, node: ast.AST) -> None:
    run = frame.run
    value = run.opened(stored)
    is_all = type(key) is slice and (key.start, key.stop, key.step) == (None, None, None)
    if type(key) in (int, slice) and (is_all or Maybe not in map(type, owner.items)):
        run.steps += len(owner.items) // 16
        with suppress(IndexError, ValueError):
            if stored is UNBOUND:
                del run.editable(owner)[key]
            else:
                new = elements(value, frame, node) if type(key) is slice else value
                run.editable(owner)[key] = new
            return
    run.risks += 1
    items = [*owner.items, *[value] * (stored is not UNBOUND), frame.opaque("modified", node)]
    run.editable(owner)[:] = [Maybe(bare(each)) for each in items]


def in_place(op: ast.operator, left: Object, right: Object, frame: Frame, node: ast.AST) -> Object:
    """Carry out `+=` and the like, which change a list, a set or a dict where it is."""
    name = _NAMES[type(op)]
    if type(left) is Dict and name == "or":
        update(left, right, frame, node)
        return left
    if type(left) is Instance and (own := left.cls.find(f"__i{name}__")) is not UNBOUND:
        return frame.call(own, node, left, right)
    if model := METHODS.get((type(left), f"__i{name}__")):
        return frame.call(Native(model, (left,)), node, right)
    if isinstance(left, Opaque) and left.options:
        steps = [partial(in_place, op, each, right, frame, node) for each in options_of(left)]
        return choose(frame, node, steps)
    if isinstance(left, Opaque):
        forget(left.reach, frame, frame.opaque("modified", node))
    if type(left) is not List or left.kind not in ("list", "set"):
        return binary(op, left, right, frame, node)
    if name == "add":
        extend(left, elements(right, frame, node), frame, node)
    else:
        result = binary(op, left, right, frame, node)
        frame.run.editable(left)[:] = elements(result, frame, node, in_order=False)
    return left


def extend(target: List, items: list[Object], frame: Frame, node: ast.AST) -> None:
    own = frame.run.editable(target)
    if len(own) + len(items) > limits.CONSTANT.most:
        items = [Maybe(frame.opaque("a list that is too long", node))]
    own += items
    target.settings |= frame.run.leaning
