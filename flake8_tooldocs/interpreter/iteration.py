"""Going through a collection, whose items or whose length may be unknown."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from functools import partial

from flake8_tooldocs.interpreter.branches import BREAK, CONTINUE, Course, Flow, fork, nothing
from flake8_tooldocs.interpreter.budget import note_skipped
from flake8_tooldocs.interpreter.containers import SETS, contents, entries, like, primitive
from flake8_tooldocs.interpreter.frames import Frame
from flake8_tooldocs.interpreter.postponed import begin, finish
from flake8_tooldocs.interpreter.values import (
    ITEMS,
    UNBOUND,
    Class,
    Dict,
    Foreign,
    ForeignObject,
    Instance,
    Lazy,
    List,
    Maybe,
    Object,
    Opaque,
    Provenance,
    bare,
    options_of,
)
from flake8_tooldocs.model.text import Text

Turn = Callable[[Object], Flow | None]
_MOST_VERSIONS = 4


def elements(value: Object, frame: Frame, node: ast.AST, *, in_order: bool = True) -> list[Object]:
    """Return what iterating gives, and use an iterator up. What cannot be listed is a Maybe.

    A set has no order, so unless that does not matter, none of its items is sure to come next.
    """
    run = frame.run
    if isinstance(value, List):
        items = contents(value, run)
        run.steps += len(items) // 8
        if type(value) is Lazy and value.kind != "view":
            run.heap.write(value, ITEMS, [])
        if value.kind in SETS and in_order and len(items) > 1:
            return [each if type(each) is Maybe else Maybe(each) for each in items]
        return list(items)
    if type(value) is Dict:
        return [like(stored, key) for key, stored in entries(value, frame)]
    if type(text := primitive(value)) is Text and text.gap is None:
        run.steps += len(text.value)
        return [text.cut(index, index + 1) for index in range(len(text.value))]
    if type(value) is Class and value.record == "enum":
        return list(value.members)
    if type(value) is Instance:
        if (method := value.cls.find("__iter__")) is not UNBOUND:
            inner = frame.call(method, node, value)
            if type(inner) is not Instance:
                return elements(inner, frame, node)
        elif value.cls.record == "NamedTuple":
            return list(map(bare, value.slots.values()))
    if isinstance(value, Opaque) and value.options:
        found = (each for one in options_of(value) for each in elements(one, frame, node))
        return [Maybe(each) for each in {id(bare(e)): bare(e) for e in found}.values()]
    run.risks += 1
    return [Maybe(as_unknown(value, frame, node).among(()))]


def some_elements(value: Object, frame: Frame, node: ast.AST, in_order: bool) -> list[Object]:
    """The same for code that may stop early, so that an iterator may still have any item."""
    begin(value, frame)
    items = elements(value, frame, node, in_order=in_order)
    _put_back(value, items, frame)
    return items


def _put_back(value: Object, items: list[Object], frame: Frame) -> None:
    if type(value) is Lazy and value.kind != "view":
        frame.run.heap.write(value, ITEMS, [e if type(e) is Maybe else Maybe(e) for e in items])


def as_unknown(value: Object, frame: Frame, node: ast.AST) -> Opaque:
    """Return what stands for any part of a value that we cannot look into."""
    if isinstance(value, Opaque):
        return value
    if type(value) is Foreign or type(value) is ForeignObject:
        what = "built by a call" if type(value) is ForeignObject else "a value from elsewhere"
        owner = getattr(value, "owner", value)
        place = value if type(value) is ForeignObject else frame.place(node)
        origin = getattr(owner, "origin", Provenance.LIBRARY)
        return place.unknown(what, origin).reaching([owner, value])
    return frame.opaque("computed", node).reaching([value])


def for_each(value: Object, frame: Frame, node: ast.AST, turn: Turn) -> Flow | None:
    """Run a loop's turns. A `break` is still in the result."""
    course, pending = Course(frame, node), begin(value, frame)

    def turns() -> None:
        run, fruitful, left = frame.run, 0, list[Object]()
        before = contents(value, run) if type(value) is Lazy and value.kind != "view" else []
        for item in _live(value, frame, node, left):
            progress, run.steps = run.host.progress, run.steps + 1
            goes_on = course.goes_on(_turn_for(item, frame, node, turn))
            fruitful += run.host.progress > progress and not left
            if not goes_on:
                _put_back(value, before[1:], frame)
                break
        if fruitful or left:
            run.host.looped(frame.place(node), fruitful, left)

    if (flow := course.run(turns)) is None:
        finish(pending, frame, frame.place(node))
    return flow


def repeatedly(frame: Frame, node: ast.AST, body: Callable[[], Flow | None]) -> Flow | None:
    """Run a body that may run any number of times.

    After one pass, all that it writes is unknown, and the second pass sees that. An inner loop
    gets its second pass from the outer one.
    """
    run, course = frame.run, Course(frame, node)
    was_repeating, run.is_repeating = run.is_repeating, True
    try:
        passes = range(1 if was_repeating or run.is_spent else 2)
        forks = (fork(frame, node, [body, nothing]) for _ in passes)
        return course.run(lambda: all(map(course.goes_on, forks)))
    finally:
        run.is_repeating = was_repeating


def stops(flow: Flow | None) -> bool | None:
    """Tell whether a loop that ends so was left by `break`, or return None if it may have been."""
    if flow is None or not flow.ways & BREAK:
        return False
    return True if flow.ways == BREAK else None


def _live(value: Object, frame: Frame, node: ast.AST, left: list[Object]) -> Iterator[Object]:
    """A list that grows while it is gone through has more turns. `left` gets the first one cut."""
    is_list = type(value) is List and value.kind == "list"
    items, index = value.items if is_list else elements(value, frame, node), 0
    while index < len(items):
        if frame.run.is_spent:
            left.append(bare(items[index]))
            note_skipped(frame, node)
            yield Maybe(frame.opaque("a loop that is too long", node, Provenance.BUDGET))
            return
        yield (item := items[index])
        index += 1
        if is_list and type(item) is not Maybe:
            items = value.items


def _versions_of(item: Object) -> list[Object]:
    """Return the few tools that an item may be. One turn for all would blur their texts."""
    value = bare(item)
    if not isinstance(value, Opaque) or value.is_open or len(value.options) > _MOST_VERSIONS:
        return []
    are_tools = all("description" in getattr(each, "slots", ()) for each in value.options)
    return [like(item, each) for each in value.options if are_tools]


def _turn_for(item: Object, frame: Frame, node: ast.AST, turn: Turn) -> Flow | None:
    def body() -> Flow | None:
        flow = turn(item.value if type(item) is Maybe else item)
        return flow and flow.without(CONTINUE)

    if versions := _versions_of(item):
        arms = [partial(_turn_for, each, frame, node, turn) for each in versions]
        return fork(frame, node, arms)
    if type(item) is not Maybe:
        return body()
    if item.unless and frame.run.is_absent(item):
        return fork(frame, node, [nothing], [body], item.unless)
    if isinstance(item.value, Opaque) and item.value.is_open:
        return repeatedly(frame, node, body)
    return fork(frame, node, [body, nothing])
