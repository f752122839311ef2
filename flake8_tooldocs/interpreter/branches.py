"""Running every arm of a condition that is not known, and going on from what they leave.

An arm that the default configuration does not take still runs, for its tools. What else it writes
is dropped.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from flake8_tooldocs.interpreter.frames import Arm, Call, Frame, Raised, with_any_arguments
from flake8_tooldocs.interpreter.heap import Mark, Writes
from flake8_tooldocs.interpreter.joins import beside, join, keep_additions, one_of
from flake8_tooldocs.interpreter.literals import docstring_of
from flake8_tooldocs.interpreter.values import (
    NO_ASSUMPTIONS,
    UNBOUND,
    Assumptions,
    Foreign,
    FunctionValue,
    Native,
    Object,
    bare,
)
from flake8_tooldocs.syntax.nodes import is_no_op

NEXT, RETURN, BREAK, CONTINUE, RAISE = (1 << bit for bit in range(5))


class Flow(NamedTuple):
    """How some statements may end. None stands for simply going on."""

    ways: int
    result: Object = UNBOUND
    other_ways: int = 0  # Those that only another configuration takes.
    other_result: Object = UNBOUND
    settings: Assumptions = NO_ASSUMPTIONS  # Those that make the difference.

    def without(self, ways: int) -> Flow | None:
        """Return how it ends once a loop or a handler has taken these ways for going on."""

        def left(own: int) -> int:
            return own & ~ways | NEXT if own & ways else own

        flow = self._replace(ways=left(self.ways), other_ways=left(self.other_ways))
        return None if flow.ways | flow.other_ways == NEXT else flow


GOES_ON, MAY_RAISE = Flow(NEXT), Flow(NEXT | RAISE)
Outcome = tuple[Flow, Writes]
Step = Callable[[], Flow | None]


def nothing() -> None:
    """The arm that an `if` without `else` lacks."""


def fork(
    frame: Frame,
    node: ast.AST,
    arms: Sequence[Step],
    others: Sequence[Step] = (),
    settings: Assumptions = NO_ASSUMPTIONS,
) -> Flow | None:
    """Run `arms`, any of which may be the one, and `others`, which need these settings changed."""
    run, token, error = frame.run, object(), None
    outer, supplied, is_undecided = run.arms, run.supplied, run.is_undecided
    outcomes: tuple[list[Outcome], list[Outcome]] = [], []
    for number, step in enumerate((*arms, *others)):
        is_other = number >= len(arms)
        if step is nothing:
            outcomes[is_other].append((GOES_ON, {}))
            continue
        mark, flow = run.heap.mark(), None
        run.arms = (*outer, Arm(token, number))
        run.supplied = supplied | settings if is_other else supplied
        run.is_undecided = is_undecided or len(arms) > 1
        try:
            flow = step() or GOES_ON
        except Raised as raised:
            error = error or raised
            if run.handlers and not is_other and len(arms) > 1:
                flow, run.risks = Flow(RAISE), run.risks + 1
        finally:
            run.arms, run.supplied, run.is_undecided = outer, supplied, is_undecided
            writes = run.heap.undo(mark)
        if flow:
            outcomes[is_other].append((flow, writes))
    return _merged(frame, node, *outcomes, settings, error)


def choose(
    frame: Frame,
    node: ast.AST,
    arms: Sequence[Callable[[], Object]],
    others: Sequence[Callable[[], Object]] = (),
    settings: Assumptions = NO_ASSUMPTIONS,
) -> Object:
    """Fork inside an expression."""

    def returning(compute: Callable[[], Object]) -> Step:
        return lambda: Flow(RETURN, compute())

    if len(arms) == 1 and not others:
        return arms[0]()
    flow = fork(frame, node, list(map(returning, arms)), list(map(returning, others)), settings)
    return result_of(flow, frame, node)


def result_of(flow: Flow | None, frame: Frame, node: ast.AST) -> Object:
    """Return the value of a function that ends in this way."""
    if flow is None:
        return None
    result = flow.result if flow.ways & RETURN else None
    if flow.ways & RETURN and flow.ways & NEXT:
        result = one_of([result, None], frame.place(node))
    if flow.other_ways:
        gate = _gate(result, flow.other_result, flow.settings, frame)
        result = gate or beside(result, flow.other_result, flow.settings, frame)
    return frame.run.opened(result)


def _gate(default: Object, other: Object, settings: Assumptions, frame: Frame) -> Native | None:
    """Return a decorator that does nothing by default, and may register under other settings."""
    default, other, host = bare(default), bare(other), frame.run.host
    if type(default) is not FunctionValue or not is_no_op(default.node):
        return None
    is_sdks = type(other) is Native or type(other) is Foreign and host.is_sdks(other)
    is_own = type(other) is FunctionValue and host.is_wanted(other)
    if not (is_sdks or is_own and docstring_of(default) is None):  # With one, it may be a tool.
        return None

    def either(call: Call, /, *_: Object, **__: Object) -> Object:
        arms = [partial(call.of, default)], [partial(call.of, other)]
        return choose(call.frame, call.node, *arms, settings)

    return Native(with_any_arguments(either))


def _merged(
    frame: Frame,
    node: ast.AST,
    real: Sequence[Outcome],
    other: Sequence[Outcome],
    settings: Assumptions,
    error: Raised | None,
) -> Flow | None:
    run, place = frame.run, frame.place(node)
    if not real:
        if not other:
            assert error
            raise error
        if run.handlers:  # The code may well have a way of doing without.
            run.risks += 1
        run.required |= settings
        real, other = other, ()
    flows, other_flows = [flow for flow, _ in real], [flow for flow, _ in other]
    ways = other_ways = 0
    for flow in flows:
        ways, other_ways = ways | flow.ways, other_ways | flow.other_ways
        settings |= flow.settings
    for flow in other_flows:
        other_ways |= flow.ways | flow.other_ways
    staying = [writes for flow, writes in real if flow.ways != RETURN]
    leaving = [writes for flow, writes in real if flow.ways == RETURN]
    # A variable that only the default arm sets keeps its old value under another setting.
    slots = (slot for writes in staying for slot in writes if slot[0] is frame) if other else ()
    before = {slot: frame.slots.get(slot[1], UNBOUND) for slot in slots}
    join(frame, place, staying or leaving, leaving if staying else ())
    for flow, writes in other:
        if before and flow.ways & NEXT:
            writes = {**before, **writes}
        if not staying and flow.ways & NEXT:  # Only this arm goes on to use the variables.
            join(frame, place, [{slot: v for slot, v in writes.items() if slot[0] is frame}], ())
        gates = {
            (target, key): gate
            for (target, key), value in writes.items()
            if (gate := _gate(target.slots.get(key), value, settings, frame))
        }
        keep_additions(frame, writes, settings)
        for (target, key), gate in gates.items():
            run.heap.write(target, key, gate)
    if ways | other_ways == NEXT:
        return None
    results = [flow.result for flow in flows if flow.ways & RETURN]
    rare = [flow.other_result for flow in (*flows, *other_flows)]
    rare = [each for each in (*rare, *(flow.result for flow in other_flows)) if each is not UNBOUND]
    result = one_of(results, place) if results else UNBOUND
    return Flow(ways, result, other_ways, one_of(rare, place) if rare else UNBOUND, settings)


class Course:
    """Steps in a row, any of which may leave. What follows such a step is an arm."""

    def __init__(self, frame: Frame, node: ast.AST) -> None:
        self._frame = frame
        self._node = node
        self._open: list[tuple[Flow, Mark, Assumptions, bool]] = []
        self._last: Flow | None = None

    def goes_on(self, flow: Flow | None) -> bool:
        """Take the end of one step, and tell whether the next one runs."""
        if flow is None:
            return True
        if not (flow.ways | flow.other_ways) & NEXT:
            self._last = flow
            return False
        run = self._frame.run
        self._open.append((flow, run.heap.mark(), run.supplied, run.is_undecided))
        if not flow.ways & NEXT:
            run.supplied |= flow.settings
        elif flow.ways & ~(NEXT | RAISE):
            run.is_undecided = True
        return True

    def run(self, steps: Callable[[], object]) -> Flow | None:
        """`steps` reports to `goes_on`. Return how they end together."""
        error = None
        try:
            steps()
        except Raised as raised:
            error = raised
        except BaseException:
            if self._open:
                self._frame.run.supplied, self._frame.run.is_undecided = self._open[0][2:]
            raise
        flow = self._last
        while self._open:
            try:
                flow, error = self._close(flow, error), None
            except Raised as raised:
                error = raised
        if error:
            raise error
        return flow

    def _close(self, rest: Flow | None, error: Raised | None) -> Flow | None:
        run = self._frame.run
        flow, mark, run.supplied, run.is_undecided = self._open.pop()
        writes = run.heap.undo(mark)
        real: list[Outcome] = []
        other: list[Outcome] = []
        if ways := flow.ways & ~NEXT:
            real.append((Flow(ways, flow.result), {}))
        if ways := flow.other_ways & ~NEXT:
            other.append((Flow(ways, flow.other_result), {}))
        if error is None:
            (real if flow.ways & NEXT else other).append((rest or GOES_ON, writes))
        elif run.handlers and real and flow.ways & NEXT:
            real.append((Flow(RAISE), writes))
            run.risks += 1
        return _merged(self._frame, self._node, real, other, flow.settings, error)


def run_block(frame: Frame, statements: Sequence[ast.stmt]) -> Flow | None:
    pending = iter(statements)
    for statement in pending:
        flow: Flow | None = frame.execute(statement)
        if flow is not None:
            break
    else:
        return None
    if statement is statements[-1]:
        return flow
    course = Course(frame, statement)
    if not course.goes_on(flow):
        frame.run.ruled_out.update(pending)
        return flow
    return course.run(lambda: all(course.goes_on(frame.execute(each)) for each in pending))
