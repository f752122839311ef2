"""The methods of lists, tuples and sets."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import Any

from flake8_tooldocs.interpreter.conditions import Answer, equal
from flake8_tooldocs.interpreter.containers import SETS, as_python, primitive
from flake8_tooldocs.interpreter.expressions import without_repeats
from flake8_tooldocs.interpreter.frames import Call, NotKnown, library_call, method
from flake8_tooldocs.interpreter.iteration import elements
from flake8_tooldocs.interpreter.operators import any_of_items, extend, set_operation
from flake8_tooldocs.interpreter.values import List, Maybe, Object, bare
from flake8_tooldocs.syntax.nodes import last_name


def _known_items(call: Call, target: List) -> list[Object]:
    """Return the items to be changed in place. If their places are not sure, forget them."""
    if Maybe in map(type, target.items):
        raise NotKnown
    call.frame.run.steps += len(target.items) // 64
    return call.frame.run.editable(target)


def _loosen(call: Call, target: List, *more: Object) -> None:
    """Keep what a list may hold, though not its order or whether each is still there."""
    items = [each if type(each) is Maybe else Maybe(each) for each in (*target.items, *more)]
    call.frame.run.steps += len(items) // 4
    call.frame.run.editable(target)[:] = items


@method(list, "append")
def _append(call: Call, target: List, item: Object, /) -> None:
    extend(target, [item], call.frame, call.node)


@method(list, "extend")
def _extend(call: Call, target: List, source: Object, /) -> None:
    extend(target, elements(source, call.frame, call.node), call.frame, call.node)


@method(list, "insert")
def _insert(call: Call, target: List, index: Object, item: Object, /) -> None:
    try:
        items = call.frame.run.editable(target) if index == 0 else _known_items(call, target)
        items.insert(as_python(index, call.frame.run), item)
    except (NotKnown, TypeError, OverflowError):
        _loosen(call, target, item)


@method(list, "pop")
@method(set, "pop")
def _pop(call: Call, target: List, index: Object = -1, /) -> Object:
    try:
        if target.kind == "list" or len(target.items) < 2:
            return _known_items(call, target).pop(as_python(index, call.frame.run))
    except IndexError:
        return call.frame.fail(IndexError, call.node)
    except (NotKnown, TypeError, OverflowError):
        pass
    _loosen(call, target)
    return any_of_items(target.items, call.frame, call.node)


def _matches(call: Call, target: List, item: Object) -> list[Answer]:
    call.frame.run.steps += len(target.items) // 2
    answers = (equal(bare(each), item, call.frame) for each in target.items)
    return [None if a and type(each) is Maybe else a for each, a in zip(target.items, answers)]


@method(list, "remove")
@method(set, "remove", "discard")
def _remove(call: Call, target: List, item: Object, /) -> Object:
    answers = _matches(call, target, item)
    items = call.frame.run.editable(target)
    if None in answers:
        items[:] = [each if a is False else Maybe(bare(each)) for each, a in zip(items, answers)]
    elif True in answers:
        del items[answers.index(True)]
    elif last_name(call.node) == "remove":
        return call.frame.fail(ValueError if target.kind == "list" else KeyError, call.node)
    return None


@method(list, "index")
@method(tuple, "index")
def _index(call: Call, target: List, item: Object, /) -> Object:
    answers = _matches(call, target, item)
    if None in answers or Maybe in map(type, target.items):
        raise NotKnown
    return answers.index(True) if True in answers else call.frame.fail(ValueError, call.node)


@method(list, "count")
@method(tuple, "count")
def _count(call: Call, target: List, item: Object, /) -> Object:
    if None in (answers := _matches(call, target, item)):
        raise NotKnown
    return answers.count(True)


@method(list, "clear")
@method(set, "clear")
def _clear(call: Call, target: List, /) -> None:
    call.frame.run.editable(target).clear()


@method(list, "reverse")
def _reverse(call: Call, target: List, /) -> None:
    call.frame.run.steps += len(target.items) // 64
    call.frame.run.editable(target).reverse()


@method(list, "copy")
@method(set, "copy")
@method(frozenset, "copy")
def _copy(call: Call, target: List, /) -> List:
    return call.listing(list(target.items), target.kind)


@method(list, "sort")
def _sort(call: Call, target: List, /, *, key: Object = None, reverse: Object = False) -> None:
    items = sort(call, target, key=key, reverse=reverse).items
    call.frame.run.editable(target)[:] = items


@library_call("builtins.sorted")
def sort(call: Call, source: Object, /, *, key: Object = None, reverse: Object = False) -> List:
    frame = call.frame
    items = elements(source, frame, call.node, in_order=False)

    def weight(item: Object) -> Any:
        value = primitive(bare(item) if key is None else frame.call(key, call.node, bare(item)))
        if type(value) is not List or value.kind != "tuple":
            return as_python(value, frame.run)
        return tuple(map(_Weight, value.items))

    class _Weight:
        """A part of a tuple, which has to be known only if the parts before it are equal."""

        def __init__(self, part: Object) -> None:
            self.part = primitive(part)

        def __eq__(self, other: Any) -> bool:
            return bool(as_python(self.part, frame.run) == as_python(other.part, frame.run))

        def __lt__(self, other: Any) -> bool:
            return bool(as_python(self.part, frame.run) < as_python(other.part, frame.run))

    frame.run.steps += 2 * len(items)
    with suppress(NotKnown, TypeError):
        is_tied = key is not None and getattr(source, "kind", "") in SETS
        if not frame.run.is_spent and not is_tied:
            return call.listing(sorted(items, key=weight, reverse=as_python(reverse, frame.run)))
    return call.listing([Maybe(bare(each)) for each in items] if len(items) > 1 else items)


@method(set, "add")
def _add(call: Call, target: List, item: Object, /) -> None:
    _update(call, target, call.listing([item]))


@method(set, "update")
def _update(call: Call, target: List, /, *sources: Object) -> None:
    more = [e for each in sources for e in elements(each, call.frame, call.node, in_order=False)]
    call.frame.run.steps += len(target.items) // 4
    call.frame.run.editable(target)[:] = without_repeats([*target.items, *more])
    target.settings |= call.frame.run.leaning


def _combined(name: str, call: Call, target: List, /, *others: Object) -> List:
    for other in others:
        target = set_operation(name, target, other, call.frame, call.node)
    return target if others else _copy(call, target)


for _method, _operator in {"union": "or", "intersection": "and", "difference": "sub"}.items():
    for _kind in (set, frozenset):
        method(_kind, _method)(partial(_combined, _operator))
