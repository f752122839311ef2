"""Truth, equality, membership and `isinstance`. Each answer is True, False, or None for unknown."""

from __future__ import annotations

import ast
import builtins
import operator
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from flake8_tooldocs.interpreter.branches import choose
from flake8_tooldocs.interpreter.containers import as_python, key_of, look_up, primitive, sure
from flake8_tooldocs.interpreter.frames import METHODS, Frame, NotKnown
from flake8_tooldocs.interpreter.iteration import elements, some_elements
from flake8_tooldocs.interpreter.values import (
    SCALARS,
    UNBOUND,
    Class,
    Dict,
    Foreign,
    ForeignObject,
    FunctionValue,
    Generic,
    Instance,
    Lazy,
    List,
    Maybe,
    Native,
    Object,
    Opaque,
    Partial,
    bare,
)
from flake8_tooldocs.model.text import GAP, Text

Answer = bool | None
_ORDERS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_ABSTRACT = {
    "Mapping": (dict,),
    "MutableMapping": (dict,),
    "Sequence": (list, tuple, str, bytes),
    "Iterable": (list, tuple, str, bytes, dict, set, frozenset),
}


def negated(answer: Answer) -> Answer:
    return None if answer is None else not answer


def any_of(answers: Iterable[Answer]) -> Answer:
    found: Answer = False
    for answer in answers:
        if answer:
            return True
        found = None if answer is None else found
    return found


def all_of(answers: Iterable[Answer]) -> Answer:
    return negated(any_of(map(negated, answers)))


def test(frame: Frame, node: ast.expr) -> Answer:
    """Evaluate a condition. An operand that settles it does so even after an unknown one."""
    if type(node) is ast.UnaryOp and type(node.op) is ast.Not:
        return negated(test(frame, node.operand))
    if type(node) is ast.BoolOp:
        return _test_in_turn(frame, node, node.values)
    return truth(frame.evaluate(node), frame, node)


def _test_in_turn(frame: Frame, node: ast.BoolOp, operands: Sequence[ast.expr]) -> Answer:
    stops_at, is_undecided = type(node.op) is ast.Or, False
    for index, operand in enumerate(operands):
        if is_undecided and type(operand) in (
            ast.Call,
            ast.NamedExpr,
            ast.Await,
        ):  # It may not run.
            rest = partial(_test_in_turn, frame, node, operands[index:])
            found = choose(frame, node, [lambda: stops_at, rest])
            return stops_at if found is stops_at else None
        if (answer := test(frame, operand)) is stops_at:
            return stops_at
        is_undecided = is_undecided or answer is None
    return None if is_undecided else not stops_at


def truth(value: Object, frame: Frame, node: ast.AST) -> Answer:
    kind = type(value := primitive(value))
    if kind is Text:
        return (
            bool(value.value) if value.gap is None else bool(value.value.replace(GAP, "")) or None
        )
    if kind in SCALARS:
        return bool(value)
    if kind is List or kind is Dict or kind is Lazy and value.kind == "view":
        items = value.items if kind is List else elements(value, frame, node)
        if any(type(each) is not Maybe for each in items):
            return True
        with suppress(NotKnown):
            return bool(sure(items, frame.run))
        return None
    if kind is Instance:
        for name in ("__bool__", "__len__"):
            if (method := value.cls.find(name)) is not UNBOUND:
                return truth(frame.call(method, node, value), frame, node)
        bases = (getattr(base, "dotted", "builtins.") for base in value.cls.foreign_bases)
        return (
            None if any(each.startswith(("builtins.", "collections.")) for each in bases) else True
        )
    return is_an_object(value, frame) or None


def is_an_object(value: Object, frame: Frame) -> bool:
    """Tell whether a value is surely neither None nor any other constant."""
    if type(value) is ForeignObject:
        return value.is_sure
    if type(value) is Foreign:
        name = value.name
        is_class = name[:1].isupper() and not name.isupper() or "." not in value.dotted
        is_imported = value.owner is None and (is_class or value.dotted.startswith("builtins."))
        return is_imported or value.dotted.startswith("inspect.") or frame.run.host.is_sdks(value)
    return not isinstance(value, Opaque) and type(value) not in SCALARS


def compare(op: ast.cmpop, left: Object, right: Object, frame: Frame, node: ast.AST) -> Answer:
    kind = type(op)
    if kind in _ORDERS:
        with suppress(NotKnown, TypeError):
            operands = (as_python(primitive(each), frame.run) for each in (left, right))
            return bool(_ORDERS[kind](*operands))
        return None
    if kind is ast.In or kind is ast.NotIn:
        answer = contains(right, left, frame, node)
    else:
        answer = (identical if kind in (ast.Is, ast.IsNot) else equal)(left, right, frame)
    return answer if kind in (ast.In, ast.Is, ast.Eq) else negated(answer)


def identical(left: Object, right: Object, frame: Frame) -> Answer:
    if isinstance(left, Opaque) or isinstance(right, Opaque):
        return None
    if type(left) is Foreign and type(right) is Foreign:
        if left.symbol == right.symbol and left.owner is right.owner:
            return True
        with suppress(NotKnown):
            return key_of(left) == key_of(right)
        return False if "inspect._empty" in (left.dotted, right.dotted) else None
    foreign = [each for each in (left, right) if type(each) in (Foreign, ForeignObject)]
    if foreign and left is not right:
        is_sentinel = any(each.dotted.startswith("inspect.") for each in foreign)
        return False if is_sentinel or all(is_an_object(each, frame) for each in foreign) else None
    if {type(left), type(right)} == {Native, FunctionValue}:
        return None  # A gate stands for a function.
    if type(left) is not type(right) or left is right:
        return left is right
    if type(left) in SCALARS:  # Whether equal ones are one object is up to Python.
        return None if equal(left, right, frame) is not False else False
    return None if isinstance(left, tuple) else False


def equal(left: Object, right: Object, frame: Frame) -> Answer:
    left, right = primitive(left), primitive(right)
    kinds = {type(left), type(right)}
    if kinds <= SCALARS | {List, Dict}:
        if len(kinds) == 2 and not kinds <= {bool, int, float}:
            return False
        with suppress(NotKnown):
            return bool(as_python(left, frame.run) == as_python(right, frame.run))
        return None
    if any(type(each) in (Instance, Lazy, Generic) for each in (left, right)):
        if type(None) in kinds:
            return False
        with suppress(NotKnown):
            return key_of(left) == key_of(right)
        is_plain = Generic in kinds and any(_is_builtin(each) for each in (left, right))
        return False if is_plain else None
    return identical(left, right, frame)


def _is_builtin(value: Object) -> bool:
    return type(value) is Foreign and value.dotted.startswith(("builtins.", "inspect."))


def contains(container: Object, item: Object, frame: Frame, node: ast.AST) -> Answer:
    container, item = primitive(container), primitive(item)
    if type(container) is Text and type(item) is Text and item.gap is None:
        frame.run.steps += len(container.value) // 256
        return item.value in container.value or (False if container.gap is None else None)
    if type(container) is Dict:
        stored = look_up(container, item, frame, node)
        return None if type(stored) is Maybe else stored is not UNBOUND
    if type(container) is Instance and (own := container.cls.find("__contains__")) is not UNBOUND:
        return truth(frame.call(own, node, container, item), frame, node)
    if model := METHODS.get((type(container), "__contains__")):
        return truth(frame.call(Native(model, (container,)), node, item), frame, node)
    if not isinstance(container, List):
        return None
    items = some_elements(container, frame, node, in_order=False)
    frame.run.steps += len(items) // 2
    frame.run.leaning |= container.settings
    found = [(each, equal(bare(each), item, frame)) for each in items]
    if any(answer and type(each) is not Maybe for each, answer in found):
        return True
    with suppress(NotKnown):
        return None if sure([e for e, answer in found if answer is not False], frame.run) else False
    return None


def is_instance(value: Object, cls: Object, frame: Frame) -> Answer:
    if isinstance(value, Opaque):
        return None
    if type(value) is Instance:
        return is_subclass(value.cls, cls, frame)
    if type(value) is ForeignObject:
        answer = any_of(is_subclass(Foreign(e), cls, frame) for e in (value.dotted, *value.classes))
        return answer if answer or value.is_sure else None
    if type(value) is Foreign:
        is_own = type(cls) is Class and not _takes_strangers(cls)
        return False if is_own and value.owner is None else None
    return is_subclass(class_of(value), cls, frame)


def class_of(value: Object) -> Object:
    """Return a value's class, or None if we cannot name it."""
    if type(value) is Instance:
        return value.cls
    names = {Text: "str", Dict: "dict", Class: "type", List: getattr(value, "kind", "")}
    if type(value) is Partial:
        return Foreign("functools.partial")
    if type(value) in names or type(value) in SCALARS:
        return Foreign(f"builtins.{names.get(type(value), type(value).__name__)}")
    return Foreign("types.FunctionType") if hasattr(value, "closure") else None


def is_subclass(own: Object, cls: Object, frame: Frame) -> Answer:
    if type(cls) is List or type(cls) is Generic and cls.head is None:
        parts = cls.items if isinstance(cls, List) else [each.value for each in cls.arguments]
        frame.run.steps += len(parts)
        return any_of(is_subclass(own, each, frame) for each in parts)
    cls = Foreign("builtins.NoneType") if cls is None else cls
    if type(own) is Class:
        if type(cls) is Class and cls in own.lineage:
            return True
        bases = own.foreign_bases or [Foreign("builtins.object")]
        return any_of(is_subclass(base, cls, frame) for base in bases)
    if type(cls) is Class:
        return None if _takes_strangers(cls) or isinstance(own, Opaque) else False
    if type(own) is not Foreign or type(cls) is not Foreign:
        return None
    if own.symbol == cls.symbol or cls.dotted == "builtins.object":
        return True
    real, wanted = (_real_classes(each) for each in (own, cls))
    if real and wanted:
        is_open = cls.name in _ABSTRACT and real[0] is object  # It may have the methods.
        return None if is_open else issubclass(real[0], wanted)
    if wanted and cls.name not in _ABSTRACT and not own.dotted.startswith("collections."):
        is_container = wanted[0] in (str, dict, list, tuple, set, int, float, bool, bytes, type)
        return False if is_container and not own.dotted.startswith(("typing", "enum")) else None
    return (
        False if real and not cls.dotted.startswith(("collections.", "typing", "numbers")) else None
    )


def _takes_strangers(cls: Class) -> bool:
    has_check = cls.metaclass is not None and cls.metaclass.has("__instancecheck__")
    return has_check or cls.has("__subclasshook__") or cls.inherits("typing.Protocol")


def _real_classes(cls: Foreign) -> tuple[type, ...]:
    if cls.dotted.startswith(("collections.abc.", "typing.")):
        return _ABSTRACT.get(cls.name, ())
    found = type(None) if cls.name == "NoneType" else getattr(builtins, cls.name, None)
    return (found,) if cls.dotted.startswith("builtins.") and isinstance(found, type) else ()
