"""The built-in functions that work on values and collections."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from flake8_tooldocs.interpreter.conditions import Answer, all_of, any_of, truth
from flake8_tooldocs.interpreter.containers import (
    SETS,
    as_python,
    contents,
    lifted,
    like,
    primitive,
    sure,
)
from flake8_tooldocs.interpreter.expressions import without_repeats
from flake8_tooldocs.interpreter.forgetting import forget, forget_slot
from flake8_tooldocs.interpreter.formatting import as_text
from flake8_tooldocs.interpreter.frames import (
    Call,
    NotKnown,
    NotModelled,
    Raised,
    library_call,
    with_any_arguments,
)
from flake8_tooldocs.interpreter.iteration import elements, for_each, some_elements
from flake8_tooldocs.interpreter.operators import any_of_items, binary, extend
from flake8_tooldocs.interpreter.postponed import begin
from flake8_tooldocs.interpreter.values import (
    ITEMS,
    SCALARS,
    UNBOUND,
    Dict,
    Foreign,
    Instance,
    Lazy,
    List,
    Maybe,
    Object,
    Provenance,
    bare,
)
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.text import Text


def _iterator(call: Call, produce: Callable[[], list[Object]]) -> Lazy:
    return Lazy(call.frame, call.node, produce, "iterator")


def _sure_elements(call: Call, source: Object, in_order: bool = True) -> Sequence[Object]:
    return sure(elements(source, call.frame, call.node, in_order=in_order), call.frame.run)


def _collect(kind: str, call: Call, source: Object = UNBOUND, /) -> List:
    is_set = kind in SETS
    items = (
        [] if source is UNBOUND else elements(source, call.frame, call.node, in_order=not is_set)
    )
    return call.listing(without_repeats(items) if is_set else items, kind)


for _kind in ("list", "tuple", *SETS):
    library_call(f"builtins.{_kind}")(partial(_collect, _kind))


@library_call("builtins.str")
def _str(call: Call, value: Object = UNBOUND, /) -> Object:
    return call.text("") if value is UNBOUND else as_text(call.args[0], call.frame, call.node, "s")


@library_call("builtins.repr")
def _repr(call: Call, value: Object, /) -> Object:
    return as_text(value, call.frame, call.node, "r")


@library_call("builtins.format")
def _format(call: Call, value: Object, spec: Object = None, /) -> Object:
    return as_text(value, call.frame, call.node, "", str(as_python(spec, call.frame.run) or ""))


@library_call("builtins.bool")
def _bool(call: Call, value: Object = False, /) -> Object:
    return answered(truth(value, call.frame, call.node))


def answered(answer: Answer) -> bool:
    if answer is None:
        raise NotKnown
    return answer


def _as_python_does(name: str, call: Call, /, *args: Object) -> Object:
    given = [as_python(primitive(each), call.frame.run) for each in args]
    if name == "round" and given[1:] and abs(given[1] or 0) > limits.NUMBER.most:
        raise NotKnown
    try:
        return lifted(vars(builtins)[name](*given), call.frame, call.node)
    except (TypeError, ValueError, ArithmeticError) as error:
        return call.frame.fail(type(error), call.node)


for _name in "abs bin chr divmod float hex int oct ord round".split():
    library_call(f"builtins.{_name}")(partial(_as_python_does, _name))


@library_call("builtins.len")
def _len(call: Call, value: Object, /) -> Object:
    if type(value) is Instance and (own := value.cls.find("__len__")) is not UNBOUND:
        return call.frame.call(own, call.node, value)
    if type(value) is Text:
        return len(as_python(value, call.frame.run))
    items = value.items if type(value) is List else elements(value, call.frame, call.node)
    return len(sure(items, call.frame.run))


@library_call("builtins.range")
def _range(call: Call, /, *bounds: Object) -> Object:
    run = call.frame.run
    with suppress(TypeError, ValueError, OverflowError):
        numbers = range(*(as_python(each, run) for each in bounds))
        if len(numbers) < min(run.deadline - run.steps, limits.CONSTANT.most):
            return call.listing(list(numbers), "tuple")
    raise NotKnown


@library_call("builtins.enumerate")
def _enumerate(call: Call, source: Object, /, start: Object = 0) -> Object:
    def produce() -> list[Object]:
        found, index = [], start if type(start) is int else call.unknown("a count")
        for item in elements(source, call.frame, call.node):
            index = call.unknown("a count") if type(item) is Maybe else index
            found.append(like(item, call.listing([index, bare(item)], "tuple")))
            index = index + 1 if type(index) is int else index
        return found

    return _iterator(call, produce)


@library_call("builtins.zip")
def _zip(call: Call, /, *sources: Object, strict: Object = False) -> Lazy:
    def produce() -> list[Object]:
        columns = [some_elements(each, call.frame, call.node, in_order=True) for each in sources]
        with suppress(NotKnown):
            rows = zip(*[sure(each, call.frame.run) for each in columns])
            return [call.listing(list(row), "tuple") for row in rows]
        parts = [any_of_items(each, call.frame, call.node) for each in columns]
        return [Maybe(call.unknown("paired by zip").among([call.listing(parts, "tuple")]))]

    return _iterator(call, produce)


@library_call("builtins.map")
def _map(call: Call, function: Object, source: Object, /, *others: Object) -> Object:
    frame, node = call.frame, call.node

    def produce() -> list[Object]:
        made = call.listing([])

        def turn(item: Object) -> None:
            args = list(map(bare, elements(item, frame, node))) if others else [item]
            extend(made, [frame.call(function, node, *args)], frame, node)

        for_each(_zip(call, source, *others) if others else source, frame, node, turn)
        return made.items

    return _iterator(call, produce)


@library_call("builtins.filter")
def _filter(call: Call, function: Object, source: Object, /) -> Object:
    frame, node = call.frame, call.node

    def answer(item: Object) -> Answer:
        return truth(item if function is None else frame.call(function, node, item), frame, node)

    def produce() -> list[Object]:
        answers = ((item, answer(bare(item))) for item in elements(source, frame, node))
        return [item if a else Maybe(bare(item)) for item, a in answers if a is not False]

    return _iterator(call, produce)


@library_call("builtins.reversed")
def _reversed(call: Call, source: Object, /) -> Object:
    return _iterator(call, lambda: elements(source, call.frame, call.node)[::-1])


@library_call("builtins.iter")
def _iter(call: Call, source: Object, /) -> Object:
    if type(source) is Lazy and source.kind != "view":
        return source
    return _iterator(call, lambda: elements(source, call.frame, call.node))


@library_call("builtins.next")
def _next(call: Call, source: Object, default: Object = UNBOUND, /) -> Object:
    if type(source) is not Lazy:
        raise NotModelled
    begin(source, call.frame)
    items = contents(source, call.frame.run)
    call.frame.run.steps += len(items) // 64
    if not items:
        return call.frame.fail(StopIteration, call.node) if default is UNBOUND else default
    if type(items[0]) is not Maybe:
        call.frame.run.heap.write(source, ITEMS, items[1:])
        return items[0]
    call.frame.run.heap.write(source, ITEMS, [Maybe(bare(each)) for each in items])
    return any_of_items([*items, *[default] * (default is not UNBOUND)], call.frame, call.node)


def _truths(call: Call, source: Object, settling: bool) -> Iterator[Answer]:
    for item in some_elements(source, call.frame, call.node, in_order=False):
        answer = truth(bare(item), call.frame, call.node)
        yield None if type(item) is Maybe and answer is settling else answer


@library_call("builtins.any")
def _any(call: Call, source: Object, /) -> Object:
    return answered(any_of(_truths(call, source, True)))


@library_call("builtins.all")
def _all(call: Call, source: Object, /) -> Object:
    return answered(all_of(_truths(call, source, False)))


@library_call("builtins.sum")
def _sum(call: Call, source: Object, /, start: Object = 0) -> Object:
    for item in _sure_elements(call, source, in_order=False):
        call.frame.run.steps += 1
        start = binary(ast.Add(), start, item, call.frame, call.node)
    return start


def _extreme(pick: Callable[..., Any], call: Call, /, *args: Object, key: Object = None) -> Object:
    def weight(item: Object) -> Any:
        return as_python(
            item if key is None else call.frame.call(key, call.node, item), call.frame.run
        )

    with suppress(TypeError, ValueError, IndexError):
        return pick(
            args if args[1:] else _sure_elements(call, args[0], key is not None), key=weight
        )
    raise NotKnown


library_call("builtins.min")(partial(_extreme, min))
library_call("builtins.max")(partial(_extreme, max))


@library_call("builtins.print")
@with_any_arguments
def _print(call: Call, /, *_: Object, **__: Object) -> None:
    """It only reads."""


@library_call("builtins.id", "builtins.hash", "builtins.input")
def _only_reads(call: Call, /, *_: Object) -> Object:
    return call.unknown("built by a call")


@library_call("builtins.object")
def _sentinel(call: Call, /) -> Object:
    made = call.product("builtins.object")
    made.is_sure = True
    return made


@library_call("builtins.exit", "builtins.quit", "sys.exit", "os._exit")
def _exit(call: Call, /, *_: Object) -> None:
    raise Raised(Foreign("builtins.SystemExit"))


@library_call("builtins.exec", "builtins.eval")
@with_any_arguments
def _run_text(call: Call, /, *_: Object, **__: Object) -> Object:
    """Code in a string may change any variable that is in sight."""
    why = call.unknown("code in a string", Provenance.REFLECTION)
    for scope in {id(each): each for each in (call.frame, call.frame.top)}.values():
        data = [(k, v) for k, v in scope.slots.items() if not str(k).startswith("__")]
        data = [(k, v) for k, v in data if type(bare(v)) in (*SCALARS, List, Dict, Instance)]
        forget((value for _, value in data), call.frame, why)
        for name, _ in data:
            forget_slot(scope, name, call.frame, why)
    return why
