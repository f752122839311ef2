"""Storing a value in a name, an attribute, an item or several of those."""

from __future__ import annotations

import ast
from contextlib import suppress

from flake8_tooldocs.interpreter.attributes import get, set_attribute
from flake8_tooldocs.interpreter.containers import sure
from flake8_tooldocs.interpreter.frames import Frame, NotKnown, statement
from flake8_tooldocs.interpreter.iteration import elements
from flake8_tooldocs.interpreter.operators import (
    any_of_items,
    get_item,
    in_place,
    set_item,
    unpacked,
)
from flake8_tooldocs.interpreter.values import (
    NO_ASSUMPTIONS,
    UNBOUND,
    Dict,
    Given,
    List,
    Maybe,
    Object,
    TypeAlias,
    bare,
)


def assign(frame: Frame, target: ast.expr, stored: Object) -> None:
    """Store a value, or delete one with UNBOUND."""
    if type(target) is ast.Name:
        frame.store(target.id, stored)
    elif type(target) is ast.Attribute:
        set_attribute(frame.evaluate(target.value), target.attr, stored, frame, target)
    elif type(target) is ast.Subscript:
        set_item(frame.evaluate(target.value), key_in(frame, target), stored, frame, target)
    elif isinstance(target, (ast.Tuple, ast.List)):
        _unpack(frame, target, stored)


def key_in(frame: Frame, node: ast.Subscript) -> Object:
    """Evaluate what stands between brackets. Known bounds give a slice."""
    if not isinstance(inner := node.slice, ast.Slice):
        return frame.evaluate(inner)
    bounds = [each and frame.evaluate(each) for each in (inner.lower, inner.upper, inner.step)]
    if all(each is None or type(each) is int for each in bounds):
        return slice(*bounds)
    return frame.opaque("a slice", node)


def _unpack(frame: Frame, target: ast.Tuple | ast.List, stored: Object) -> None:
    run, targets = frame.run, target.elts
    run.leaning = NO_ASSUMPTIONS
    value = run.opened(stored)
    settings = run.leaning
    stars = [index for index, each in enumerate(targets) if isinstance(each, ast.Starred)]
    if stored is UNBOUND:
        parts = [UNBOUND] * len(targets)
    elif stars:
        parts = _around_star(elements(value, frame, target), stars[0], frame, target)
    else:
        parts = unpacked(value, len(targets), frame, target)
    for each, part in zip(targets, parts):
        assign(
            frame,
            getattr(each, "value") if isinstance(each, ast.Starred) else each,
            run.assuming(part, settings),
        )


def _around_star(
    items: list[Object], before: int, frame: Frame, target: ast.Tuple | ast.List
) -> list[Object]:
    after = len(target.elts) - before - 1
    with suppress(NotKnown):
        if (end := len(known := sure(items, frame.run)) - after) >= before:
            return [*known[:before], List(frame, target, list(known[before:end])), *known[end:]]
    frame.run.risks += 1
    some = List(frame, target, [Maybe(bare(each)) for each in items])
    one = any_of_items(items, frame, target)
    return [*[one] * before, some, *[one] * after]


def _assign_and_note(frame: Frame, target: ast.expr, stored: Object) -> None:
    assign(frame, target, stored)
    if type(value := bare(stored)) in (List, Dict):
        frame.run.host.named(getattr(target, "id", "") or getattr(target, "attr", ""), value, frame)


@statement("Assign")
def _assignment(frame: Frame, node: ast.Assign) -> None:
    stored = frame.kept(node.value)
    for target in node.targets:
        _assign_and_note(frame, target, stored)


@statement("AnnAssign")
def _annotated_assignment(frame: Frame, node: ast.AnnAssign) -> None:
    if node.value:
        _assign_and_note(frame, node.target, frame.kept(node.value))
    if frame.annotations is not None and isinstance(node.target, ast.Name):
        is_postponed = frame.module.postpones_annotations
        annotation = UNBOUND if is_postponed else frame.kept(node.annotation)
        frame.annotations[node.target.id] = Given(frame, node.annotation, annotation), node


@statement("AugAssign")
def _augmented_assignment(frame: Frame, node: ast.AugAssign) -> None:
    run, target = frame.run, node.target
    run.leaning = NO_ASSUMPTIONS

    def changed(old: Object) -> Object:
        value = in_place(node.op, old, frame.evaluate(node.value), frame, node)
        return run.assuming(value, run.leaning)

    if isinstance(target, ast.Name):
        frame.store(target.id, changed(frame.evaluate(target)))
        return
    owner = frame.evaluate(target.value)
    if isinstance(target, ast.Attribute):
        set_attribute(
            owner, target.attr, changed(get(owner, target.attr, frame, node)), frame, node
        )
    else:
        key = key_in(frame, target)
        set_item(owner, key, changed(get_item(owner, key, frame, target)), frame, target)


@statement("Delete")
def _deletion(frame: Frame, node: ast.Delete) -> None:
    for target in node.targets:
        frame.run.risks += 1  # It may not be there.
        assign(frame, target, UNBOUND)


@statement("TypeAlias")
def _type_statement(frame: Frame, node: ast.AST) -> None:
    name = getattr(node, "name").id
    frame.store(name, TypeAlias(name, Given(frame, getattr(node, "value"))))


@statement("Global", "Nonlocal")
def _declaration(frame: Frame, node: ast.Global | ast.Nonlocal) -> None:
    owners = dict(frame.outer_names)
    for name in node.names:
        owner = frame.top if isinstance(node, ast.Global) else frame.parent
        while owner and owner.parent and (name not in owner.slots or owner.annotations is not None):
            owner = owner.parent
        if owner and owner is not frame:
            owners[name] = owner
    frame.outer_names = owners
