"""What each kind of expression evaluates to."""

from __future__ import annotations

import ast
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

from flake8_tooldocs.interpreter.assignments import assign, key_in
from flake8_tooldocs.interpreter.attributes import get
from flake8_tooldocs.interpreter.branches import Flow, Step, choose, fork, nothing
from flake8_tooldocs.interpreter.conditions import Answer, compare, negated, test, truth
from flake8_tooldocs.interpreter.containers import entries, key_of, put, sure
from flake8_tooldocs.interpreter.frames import Call, Frame, NotKnown, expression
from flake8_tooldocs.interpreter.iteration import as_unknown, elements, for_each
from flake8_tooldocs.interpreter.joins import one_of
from flake8_tooldocs.interpreter.literals import literal
from flake8_tooldocs.interpreter.modules import LateName, missing_name
from flake8_tooldocs.interpreter.operators import binary, extend, get_item, update
from flake8_tooldocs.interpreter.postponed import at_some_time
from flake8_tooldocs.interpreter.values import (
    NO_ASSUMPTIONS,
    UNBOUND,
    Assumed,
    Assumptions,
    Bound,
    Class,
    Dict,
    Foreign,
    FunctionValue,
    Generic,
    Given,
    Lazy,
    List,
    Maybe,
    Object,
    Provenance,
    TypeAlias,
    bare,
)
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.syntax.nodes import last_name, parameters_of

DEFERS_ANNOTATIONS = sys.version_info >= (3, 14)  # Until something asks for them.

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_RUNNERS = ("run", "run_until_complete")
_INERT = (ast.Constant, ast.Name, ast.Attribute)  # Evaluating one changes nothing.


@expression(ast.Constant)
def _constant(frame: Frame, node: ast.Constant) -> Object:
    value = node.value
    if type(value) is str:
        return literal(value, frame.module, node)
    if type(value) is complex or type(value) is int and value.bit_length() > limits.NUMBER.most:
        return frame.opaque("an unusual number", node)
    return value


@expression(ast.Name)
def _name(frame: Frame, node: ast.Name) -> Object:
    stored = frame.find(node.id)
    kind = type(stored)
    if kind is Assumed or kind is Maybe:
        return frame.run.opened(stored)
    if kind is LateName:
        return stored.resolved(frame, node)
    return missing_name(frame, node) if stored is UNBOUND else stored


@expression(ast.Attribute)
def _attribute(frame: Frame, node: ast.Attribute) -> Object:
    return get(frame.evaluate(node.value), node.attr, frame, node)


@expression(ast.Subscript)
def _subscript(frame: Frame, node: ast.Subscript) -> Object:
    owner = frame.evaluate(node.value)
    is_class = type(owner) is Class and owner.record != "enum"
    if is_class and (hook := owner.find("__class_getitem__")) is not UNBOUND:
        return frame.call(getattr(hook, "function", hook), node, owner, key_in(frame, node))
    if is_class or type(owner) in (Generic, TypeAlias) or _may_be_generic(owner):
        return Generic(owner, _type_arguments(frame, node.slice))
    return get_item(owner, key_in(frame, node), frame, node)


def _may_be_generic(value: Object) -> bool:
    if type(value) is not Foreign or value.owner is not None:
        return False
    is_class = value.name[:1].isupper() and not value.name.isupper()
    return is_class or value.dotted.startswith(("builtins.", "collections."))


def _type_arguments(frame: Frame, inner: ast.expr) -> list[Given]:
    found: list[Given] = []
    for part in inner.elts if isinstance(inner, ast.Tuple) else [inner]:
        is_starred = isinstance(part, ast.Starred)
        given = Given(frame, part, frame.kept(getattr(part, "value") if is_starred else part))
        is_spread = is_starred or part is inner and getattr(given.value, "kind", "") == "tuple"
        if not is_spread:
            found.append(given)
            continue
        try:
            found += map(given.holding, sure(elements(given.value, frame, part), frame.run))
        except NotKnown:
            found.append(given.holding(given.unknown("choices that are computed")))
    return found


@expression(ast.List, ast.Tuple, ast.Set)
def _display(frame: Frame, node: ast.List | ast.Tuple | ast.Set) -> Object:
    items: list[Object] = []
    for part in node.elts:
        if type(part) is ast.Starred:
            value = frame.evaluate(part.value)
            items += elements(value, frame, part, in_order=type(node) is not ast.Set)
        else:
            items.append(frame.evaluate(part))
    if len(items) > limits.CONSTANT.most:
        return frame.opaque("a list that is too long", node)
    if type(node) is ast.Set:
        return List(frame, node, without_repeats(items), "set")
    return List(frame, node, items, "list" if type(node) is ast.List else "tuple")


def without_repeats(items: Sequence[Object]) -> list[Object]:
    """Return the items of a set. One that may equal another need not be there."""
    found: dict[object, Object] = {}
    for item in items:
        try:
            key = key_of(bare(item))
        except NotKnown:
            key, item = id(item), item if type(item) is Maybe or len(items) == 1 else Maybe(item)
        if type(found.setdefault(key, item)) is Maybe:
            found[key] = item
    return list(found.values())


@expression(ast.Dict)
def _dict(frame: Frame, node: ast.Dict) -> Object:
    table = Dict(frame, node)
    for key, value in zip(node.keys, node.values):
        if key is None:
            update(table, frame.evaluate(value), frame, value)
        else:
            put(table, frame.evaluate(key), frame.kept(value), frame)
    return table


@expression(ast.ListComp, ast.SetComp, ast.GeneratorExp)
def _comprehension(frame: Frame, node: ast.ListComp | ast.SetComp | ast.GeneratorExp) -> Object:
    source = frame.evaluate(node.generators[0].iter)

    def produce() -> list[Object]:
        inner, made = frame.inner(node), List(frame, node, [])
        _generate(
            inner, node, 0, source, lambda: extend(made, [inner.evaluate(node.elt)], inner, node)
        )
        return made.items

    if isinstance(node, ast.GeneratorExp):
        return Lazy(frame, node, produce, "generator")
    if isinstance(node, ast.ListComp):
        return List(frame, node, produce())
    return List(frame, node, without_repeats(produce()), "set")


@expression(ast.DictComp)
def _dict_comprehension(frame: Frame, node: ast.DictComp) -> Object:
    source = frame.evaluate(node.generators[0].iter)
    inner, table = frame.inner(node), Dict(frame, node)

    def add() -> None:
        put(table, inner.evaluate(node.key), inner.kept(node.value), inner)

    _generate(inner, node, 0, source, add)
    return table


def _generate(
    frame: Frame, node: Comprehension, depth: int, source: Object, add: Callable[[], None]
) -> None:
    loop, *deeper = node.generators[depth:]

    def go_on() -> Flow | None:
        if deeper:
            _generate(frame, node, depth + 1, frame.evaluate(deeper[0].iter), add)
        else:
            add()
        return None

    def filtered(conditions: Sequence[ast.expr]) -> Flow | None:
        if not conditions:
            return go_on()
        answer, settings = decide(frame, conditions[0])
        return branch(frame, node, answer, settings, lambda: filtered(conditions[1:]), nothing)

    def turn(item: Object) -> Flow | None:
        assign(frame, loop.target, item)
        return filtered(loop.ifs)

    for_each(source, frame, node, turn)


def decide(frame: Frame, condition: ast.expr) -> tuple[Answer, Assumptions]:
    """Return a condition's answer, and the settings on whose defaults that rests."""
    run = frame.run
    outer, run.leaning = run.leaning, NO_ASSUMPTIONS
    answer = test(frame, condition)
    settings, run.leaning = run.leaning, outer
    return answer, settings - run.supplied - run.required


def branch(
    frame: Frame,
    condition: ast.AST,
    answer: Answer,
    settings: Assumptions,
    if_true: Step,
    if_false: Step,
) -> Flow | None:
    if answer is None:
        return fork(frame, condition, [if_true, if_false])
    taken, other = (if_true, if_false) if answer else (if_false, if_true)
    return fork(frame, condition, [taken], [other], settings) if settings else taken()


@expression(ast.IfExp)
def _conditional(frame: Frame, node: ast.IfExp) -> Object:
    answer, settings = decide(frame, node.test)
    arms = [lambda: frame.kept(node.body), lambda: frame.kept(node.orelse)]
    if answer is None:
        return choose(frame, node, arms)
    taken, other = arms if answer else arms[::-1]
    return frame.run.opened(choose(frame, node, [taken], [other] * bool(settings), settings))


@expression(ast.BoolOp)
def _and_or(frame: Frame, node: ast.BoolOp) -> Object:
    stops_at = isinstance(node.op, ast.Or)

    def from_operand(start: int) -> Object:
        for index in range(start, len(node.values) - 1):
            value = frame.evaluate(node.values[index])
            answer = truth(value, frame, node)
            if answer is stops_at:
                return value
            if answer is None:
                if all(isinstance(each, _INERT) for each in node.values[index + 1 :]):
                    return one_of([value, from_operand(index + 1)], frame.place(node))
                return choose(frame, node, [lambda: value, lambda: from_operand(index + 1)])
        return frame.evaluate(node.values[-1])

    return from_operand(0)


@expression(ast.UnaryOp)
def _unary(frame: Frame, node: ast.UnaryOp) -> Object:
    if isinstance(node.op, ast.Not):
        return _as_value(negated(test(frame, node.operand)), frame, node)
    value = frame.evaluate(node.operand)
    if type(value) in (int, float) and not isinstance(node.op, ast.Invert):
        return -value if isinstance(node.op, ast.USub) else value
    frame.run.risks += 1
    return frame.opaque("computed", node)


@expression(ast.BinOp)
def _binary(frame: Frame, node: ast.BinOp) -> Object:
    chain = [node]
    while isinstance(chain[-1].left, ast.BinOp):  # A long sum is no deep one.
        chain.append(chain[-1].left)
    value = frame.evaluate(chain[-1].left)
    for link in reversed(chain):
        value = binary(link.op, value, frame.evaluate(link.right), frame, link)
    return value


@expression(ast.Compare)
def _comparison(frame: Frame, node: ast.Compare) -> Object:
    left, answer = frame.evaluate(node.left), True
    for op, operand in zip(node.ops, node.comparators):
        right = frame.evaluate(operand)
        if (step := compare(op, left, right, frame, node)) is False:
            return False
        left, answer = right, answer and bool(step)
    return answer or frame.opaque("a comparison", node)


def _as_value(answer: Answer, frame: Frame, node: ast.AST) -> Object:
    return frame.opaque("a condition", node) if answer is None else answer


@expression(ast.NamedExpr)
def _walrus(frame: Frame, node: ast.NamedExpr) -> Object:
    stored, owner = frame.kept(node.value), frame
    while owner.parent and isinstance(owner.node, Comprehension):
        owner = owner.parent
    owner.store(node.target.id, stored)
    return frame.run.opened(stored)


@expression(ast.Await)
def _await(frame: Frame, node: ast.Await) -> Object:
    frame.run.awaited = node.value
    return frame.evaluate(node.value)


@expression(ast.Starred)
def _starred(frame: Frame, node: ast.Starred) -> Object:
    return as_unknown(frame.evaluate(node.value), frame, node)


@expression(ast.Yield, ast.YieldFrom)
def _yield(frame: Frame, node: ast.Yield | ast.YieldFrom) -> Object:
    value = frame.evaluate(node.value) if node.value else None
    if frame.yielded:
        items = [value] if isinstance(node, ast.Yield) else elements(value, frame, node)
        extend(frame.yielded, items, frame, node)
        frame.run.heap.pause(frame.yielded)
    return frame.opaque("sent to a generator", node)


@expression(ast.Lambda)
def _lambda(frame: Frame, node: ast.Lambda) -> Object:
    function = make_function(frame, node)
    return frame.run.host.defined(function, frame) if type(node.body) is ast.Call else function


def make_function(
    frame: Frame, node: ast.Lambda | ast.FunctionDef | ast.AsyncFunctionDef
) -> FunctionValue:
    function = FunctionValue(frame, node)
    evaluate_head(function)
    return function


def evaluate_head(function: FunctionValue) -> None:
    """Work out those of its defaults and annotations that are new. Its copies share them."""
    frame, node, known = function.closure, function.node, function.written.copy()
    parts = [*node.args.defaults, *node.args.kw_defaults]
    if not (frame.module.postpones_annotations or DEFERS_ANNOTATIONS):
        parts += (each.annotation for each in parameters_of(node))
        parts.append(getattr(node, "returns", None))
    function.written.clear()
    for each in filter(None, parts):
        function.written[each] = known[each] if each in known else frame.kept(each)


@expression(ast.Call)
def _call(frame: Frame, node: ast.Call) -> Object:
    is_awaited = frame.run.awaited is node
    callee = frame.evaluate(node.func)
    args: list[Object] = []
    kwargs: dict[str, Object] = {}
    call = Call(frame, node, args, kwargs)
    for part in node.args:
        if type(part) is ast.Starred:
            args += elements(frame.evaluate(part.value), frame, part)
            continue
        if type(part) is ast.Call and (is_awaited or last_name(node) in _RUNNERS):
            frame.run.awaited = part  # As by `gather` or `asyncio.run`.
        args.append(frame.kept(part))
    for keyword in node.keywords:
        if keyword.arg:
            kwargs[keyword.arg] = frame.kept(keyword.value)
        else:
            _spread(frame.evaluate(keyword.value), call, kwargs)
    if Maybe in map(type, args):  # Past the first that may be missing, none has a known place.
        start = list(map(type, args)).index(Maybe)
        call.args, call.more = args[:start], args[start:]
        origin = call.result().origin
        call.rest = call.unknown("arguments passed with *", origin).reaching(call.values)
    function = callee.function if type(callee) is Bound else callee
    if is_awaited or type(function) is not FunctionValue or not function.makes_coroutine:
        return call.of(callee)
    with at_some_time(frame, call):
        result = call.of(callee)
    return one_of([result, call.unknown("a coroutine").among((), is_open=False)], call)


def _spread(value: Object, call: Call, kwargs: dict[str, Object]) -> None:
    table, frame = value, call.frame
    if type(value) is not Dict:
        update(table := Dict(frame, call.node), value, frame, call.node)
    for key, stored in entries(table, frame):
        if type(stored) is Maybe:
            with suppress(NotKnown):
                sure([stored], frame.run)
                continue
        if type(key) is Text and key.gap is None:
            kwargs[key.value] = stored
        else:
            call.rest = call.unknown(
                "arguments passed with **", getattr(key, "origin", Provenance.ELSEWHERE)
            )
            call.has_more_keywords = True
