"""What is left of objects once code that we do not follow has had them."""

from __future__ import annotations

import ast
from collections.abc import Hashable, Iterable, Iterator
from contextlib import nullcontext
from typing import NamedTuple
from weakref import WeakKeyDictionary

from flake8_tooldocs.interpreter.containers import contents, like
from flake8_tooldocs.interpreter.frames import Frame
from flake8_tooldocs.interpreter.postponed import begin
from flake8_tooldocs.interpreter.values import (
    DOUBT,
    ITEMS,
    SCALARS,
    UNBOUND,
    Bound,
    Class,
    Dict,
    Foreign,
    ForeignObject,
    FunctionValue,
    Instance,
    Lazy,
    List,
    Maybe,
    Mutable,
    Native,
    Object,
    Opaque,
    Partial,
    Placed,
    Provenance,
    bare,
)
from flake8_tooldocs.model import limits
from flake8_tooldocs.syntax.nodes import dotted_name, nodes_in, parameters_of

MUTATING_METHODS = frozenset(
    "add append appendleft clear difference_update discard extend insert intersection_update pop "
    "popitem remove reverse setdefault sort symmetric_difference_update update __setitem__ "
    "move_to_end __delitem__ __setattr__ __iadd__ __ior__".split()
)
_BUILT_IN = ("__doc__", "__name__", "__signature__", "__annotations__")
_HELD = (List, Dict, Instance, ForeignObject, FunctionValue, Bound, Partial, Native, Opaque)
_FIELD_TABLES = frozenset(("model_fields", "__fields__", "__pydantic_fields__"))
_FORGOTTEN = object()  # The key of the entry that stands for all that a dict may have gained.


class _Effects(NamedTuple):
    """What a function's text shows that it may change."""

    rebound: list[str]  # Variables outside it.
    changed: list[tuple[str, ...]]  # Such a variable, and perhaps its attribute.
    changed_in_first: list[tuple[str, ...]]  # The same for its first parameter.
    called: list[str]


_effects: WeakKeyDictionary[ast.AST, _Effects] = WeakKeyDictionary()


def forget(values: Iterable[Object], frame: Frame, why: Opaque) -> None:
    """Make every mutable part of some values unknown. What they held is kept as an option."""
    run, pending, seen = frame.run, list(values), set[int]()
    while pending:
        value = bare(pending.pop())
        if type(value) in SCALARS or id(value) in seen:
            continue
        seen.add(id(value))
        run.steps += 1
        if type(value) is ForeignObject or type(value) is Instance:
            pending += run.held.get(value, ())
        if isinstance(value, Opaque):
            pending += (*value.options, *value.reach)
        elif type(value) is tuple:  # A nested `reach`.
            pending += value
        elif isinstance(value, (List, Dict, Instance)):
            pending += _forget_container(value, frame, why)
        elif type(value) is ForeignObject:
            run.host.escapes(value)
            pending += value.slots.values()
        elif type(value) is FunctionValue:
            pending += _changed_by(value, None, frame, why)
        elif type(value) is Bound and type(value.function) is FunctionValue:
            pending += _changed_by(value.function, value.receiver, frame, why)
        elif type(value) is Partial:
            pending += (value.function, *value.args, *value.kwargs.values())
        elif type(value) is Native:
            pending += value.args


def hold(holder: Object, values: Iterable[Object], frame: Frame) -> None:
    """Note that a library's object may give these back, change them or call them at any time."""
    kept = [each for each in map(bare, values) if isinstance(each, _HELD)]
    if kept and isinstance(holder, Mutable):
        frame.run.held.setdefault(holder, []).extend(kept)


def forget_held(holder: Object, frame: Frame, why: Opaque) -> None:
    forget(_held_by(holder, frame), frame, why)


def _held_by(holder: Object, frame: Frame) -> Iterable[Object]:
    return frame.run.held.get(holder, ()) if isinstance(holder, Mutable) else ()


def forget_call(function: FunctionValue, receiver: Object, frame: Frame, why: Opaque) -> None:
    """Forget what a function that is not followed may change, other than its arguments."""
    forget(_changed_by(function, receiver, frame, why), frame, why)


def forget_behind(hidden: Object, name: str, frame: Frame, why: Opaque) -> None:
    """Forget an attribute or an entry in all that something which we cannot look into may be."""
    is_member = getattr(hidden, "origin", None) is Provenance.REFLECTION
    pending, seen = [hidden], dict[int, Object]()
    while pending:
        value = bare(pending.pop())
        if type(value) in SCALARS or id(value) in seen:
            continue
        seen[id(value)] = value
        if isinstance(value, (Class, FunctionValue, Frame, Instance, Dict)):
            if name in value.slots or name in _BUILT_IN and type(value) in (Class, FunctionValue):
                forget_slot(value, name, frame, why)
        note_change(value, frame, why)
        if is_member and isinstance(value, (Class, Instance)):
            lineage = (value.cls if isinstance(value, Instance) else value).lineage
            pending += (each for cls in lineage for each in cls.slots.values())
        pending += (sources := [*_sources(value), *_held_by(value, frame)])
        frame.run.steps += 1 + len(sources) // 4


def note_change(changed: Object, frame: Frame, why: Opaque) -> None:
    """Note a write to a member that a library gives an object, such as a model's fields."""
    owner = changed.owner if type(changed) is Foreign else getattr(changed, "maker", None)
    if type(owner) is Class and not _FIELD_TABLES.isdisjoint(changed.dotted.split(".")):
        frame.run.heap.write(owner, DOUBT, why)
    elif type(owner) is ForeignObject:
        frame.run.host.changed(owner, changed.dotted, why)


def _sources(value: Object) -> Iterable[Object]:
    if isinstance(value, Opaque):
        return *value.options, *value.reach
    if type(value) is ForeignObject and not value.is_sure:
        given = (*value.positional, *value.keywords.values())
        return value.maker, *(each.stored for each in given)
    if isinstance(value, (List, Dict)):
        return value.items if isinstance(value, List) else value.slots.values()
    if type(value) is Foreign:
        return (value.owner,)
    return value if type(value) is tuple else ()


def forget_slot(owner: Mutable, key: object, frame: Frame, why: Opaque) -> None:
    old = owner.slots.get(key, UNBOUND)
    value = bare(old)
    if not isinstance(value, Opaque):
        options = () if type(value) in SCALARS or value is UNBOUND else (value,)
        frame.run.heap.write(owner, key, like(old, why.among(options) if options else why))


def _forget_container(value: List | Dict | Instance, frame: Frame, why: Opaque) -> list[Object]:
    """Return its parts. One that is forgotten in arm after arm is in the end forgotten for good."""
    run = frame.run
    run.times_forgotten[value] = times = run.times_forgotten[value] + 1
    begin(value, frame)
    parts = contents(value, run) if isinstance(value, List) else list(value.slots.values())
    with run.heap.for_good() if times == limits.FORGETTING.most else nullcontext():
        if isinstance(value, List):
            _forget_items(value, frame, why)
        else:
            _forget_slots(value, frame, why)
    return parts if times <= limits.FORGETTING.most else []


def _forget_items(value: List, frame: Frame, why: Opaque) -> None:
    items = value.items
    frame.run.steps += len(items) // 4
    if value.kind in ("tuple", "frozenset") or type(value) is Lazy and value.kind == "view":
        return
    if not (items and isinstance(bare(items[-1]), Opaque) and type(items[0]) is Maybe):
        kept = [each if type(each) is Maybe else Maybe(each) for each in items]
        frame.run.heap.write(value, ITEMS, [*kept, Maybe(why)])


def _forget_slots(value: Dict | Instance, frame: Frame, why: Opaque) -> None:
    frame.run.steps += len(value.slots) // 4
    if type(value) is Instance and value.cls.record in ("enum", "NamedTuple"):
        return
    frame.run.host.escapes(value)
    for key in [key for key, stored in value.slots.items() if stored is not UNBOUND]:
        forget_slot(value, key, frame, why)
    slot: Hashable = DOUBT
    if isinstance(value, Dict):
        slot = value.keys.setdefault(_FORGOTTEN, Placed(value.module, value.node))
        value.keys[slot], value.has_unknown_keys = why, True
    if (stored := value.slots.get(slot, UNBOUND)) is UNBOUND or getattr(stored, "unless", None):
        frame.run.heap.write(value, slot, why if slot is DOUBT else Maybe(why))


def _changed_by(
    function: FunctionValue, receiver: Object, frame: Frame, why: Opaque
) -> list[Object]:
    """Forget the variables that a function rebinds, and return the objects that it changes."""
    if function.node not in _effects:
        _effects[function.node] = _read_effects(function.node)
    effects, scope, found = _effects[function.node], function.closure, []
    assert isinstance(scope, Frame)
    for name in effects.rebound:
        owner = scope
        while owner.parent and name not in owner.slots:
            owner = owner.parent
        forget_slot(owner, name, frame, why)
    changed = [(bare(scope.find(name)), attribute) for name, *attribute in effects.changed]
    if isinstance(receiver, (Instance, Class)):
        changed += ((receiver, name) for _, *name in effects.changed_in_first if name)
    for value, attribute in changed:
        if attribute and isinstance(value, Mutable) and not isinstance(value, (Dict, List)):
            found.append(value.slots.get(attribute[0]))
            forget_slot(value, attribute[0], frame, why)
        else:
            found.append(value)
    return found + [
        f for f in map(bare, map(scope.find, effects.called)) if type(f) is FunctionValue
    ]


def has_same_effects(function: ast.AST, edited: ast.AST) -> bool:
    """Tell whether all that was forgotten on account of a function would be for its new text."""
    return function not in _effects or _effects[function] == _read_effects(edited)


def _read_effects(function: ast.AST) -> _Effects:
    parameters = [each.arg for each in parameters_of(function)]
    own, rebound, called, changed = set(parameters), set(), set(), set[tuple[str, ...]]()
    for node in nodes_in(function):
        kind = type(node)
        if isinstance(node, ast.Name):
            if type(node.ctx) is ast.Store:
                own.add(node.id)
        elif isinstance(node, ast.Call):
            if isinstance(node.func, ast.Name):
                called.add(node.func.id)
            elif isinstance(node.func, ast.Attribute) and node.func.attr in MUTATING_METHODS:
                changed.update(_route(node.func.value))
        elif kind is ast.Subscript or kind is ast.Attribute:
            if type(getattr(node, "ctx")) is not ast.Load:
                changed.update(_route(node))
        elif isinstance(node, (ast.Global, ast.Nonlocal)):
            rebound.update(node.names)
    own -= rebound
    outer = sorted(route for route in changed if route[0] not in own)
    in_first = sorted(route for route in changed if route[0] in parameters[:1])
    return _Effects(sorted(rebound), outer, in_first, sorted(called - own))


def _route(node: ast.AST) -> Iterator[tuple[str, ...]]:
    head = node
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Call)):
        head, node = node, node.func if isinstance(node, ast.Call) else node.value
    if isinstance(node, ast.Name):
        yield tuple(dotted_name(head if isinstance(head, ast.Attribute) else node).split("."))
