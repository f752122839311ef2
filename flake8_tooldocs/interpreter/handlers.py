"""`try`: which handler runs, or may run, and what holds afterwards."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from functools import partial

from flake8_tooldocs.interpreter.branches import (
    MAY_RAISE,
    NEXT,
    RAISE,
    Course,
    Flow,
    Step,
    fork,
    run_block,
)
from flake8_tooldocs.interpreter.conditions import any_of, is_subclass
from flake8_tooldocs.interpreter.frames import Frame, Raised, statement
from flake8_tooldocs.interpreter.iteration import repeatedly
from flake8_tooldocs.interpreter.modules import imported_modules
from flake8_tooldocs.interpreter.values import Foreign, ForeignObject, Instance, List, Object

Handler = tuple[Sequence[Object], Step]  # The classes that it catches, and its body.
_IMPORT_ERROR = Foreign("builtins.ImportError")
_OF_IMPORTS = ("builtins.ImportError", "builtins.ModuleNotFoundError")


@statement("Try", "TryStar")
def _try(frame: Frame, node: ast.Try) -> Flow | None:
    def handle(handler: ast.ExceptHandler) -> Flow | None:
        if handler.name:
            raised = frame.run.raised
            frame.store(handler.name, frame.opaque("an exception", handler).reaching([raised]))
        return run_block(frame, handler.body)

    handlers = [(_caught_by(each, frame), partial(handle, each)) for each in node.handlers]
    if type(node) is not ast.Try:  # Any number of `except*` may each take a part of a group.
        each_one = partial(fork, frame, node, [step for _, step in handlers])
        handlers = [([frame.opaque("a group", node)], partial(repeatedly, frame, node, each_one))]
    frame.run.ruled_out.update(each for handler in node.handlers for each in handler.body)
    others = imported_modules(each for handler in node.handlers for each in handler.body)
    tried = imported_modules(node.body) if others else ()
    is_missing = any_of(frame.run.host.is_missing(m, others, frame.module.path) for m in tried)
    steps = [] if is_missing is False else _handler_for(_IMPORT_ERROR, handlers, frame)[:1]
    try:
        if not steps:
            flow = guarded(frame, node, node.body, handlers, node.orelse)
        elif is_missing:
            frame.run.ruled_out.update(node.body)
            flow = steps[0]()
        else:
            flow = fork(
                frame, node, [partial(run_block, frame, [*node.body, *node.orelse]), *steps]
            )
    except Raised:
        run_block(frame, node.finalbody)
        raise
    last = run_block(frame, node.finalbody)
    return flow if last is None or last.ways & NEXT else last


def _caught_by(handler: ast.ExceptHandler, frame: Frame) -> Sequence[Object]:
    caught = frame.evaluate(handler.type) if handler.type else Foreign("builtins.BaseException")
    return caught.items if type(caught) is List else [caught]


def guarded(
    frame: Frame,
    node: ast.AST,
    body: Sequence[ast.stmt],
    handlers: Sequence[Handler],
    orelse: Sequence[ast.stmt] = (),
) -> Flow | None:
    run, course = frame.run, Course(frame, node)
    if not handlers:
        return run_block(frame, body)
    caught = [cls for classes, _ in handlers for cls in classes]
    is_for_imports = all(getattr(cls, "dotted", "") in _OF_IMPORTS for cls in caught)

    def attempt() -> None:
        for each in body:
            risks = run.risks
            flow = frame.execute(each)
            if run.risks > risks and not is_for_imports:
                flow = flow._replace(ways=flow.ways | RAISE) if flow else MAY_RAISE
            if not course.goes_on(flow):
                return

    outer, run.handlers = run.handlers, (*run.handlers, *caught)
    try:
        flow = course.run(attempt)
    except Raised as raised:
        run.handlers = outer
        if not (steps := _handler_for(raised.exception, handlers, frame)):
            raise
        return steps[0]() if len(steps) == 1 else fork(frame, node, steps)
    finally:
        run.handlers = outer
    return _afterwards(flow, frame, node, handlers, orelse, bool(imported_modules(body)))


def _afterwards(
    flow: Flow | None,
    frame: Frame,
    node: ast.AST,
    handlers: Sequence[Handler],
    orelse: Sequence[ast.stmt],
    has_imports: bool,
) -> Flow | None:
    """A package is taken to be installed, so the handler of its import is off by default."""
    may_raise = flow is not None and bool(flow.ways & RAISE)
    if flow is not None:
        flow = flow._replace(ways=flow.ways & ~RAISE, other_ways=flow.other_ways & ~RAISE)

    def succeeded() -> Flow | None:
        course = Course(frame, node)
        if not orelse:
            return flow
        return course.run(lambda: course.goes_on(flow) and course.goes_on(run_block(frame, orelse)))

    if may_raise:
        own = [succeeded] if flow and flow.ways | flow.other_ways else []
        return fork(frame, node, [*own, *(step for _, step in handlers)])
    if has_imports and (others := _handler_for(_IMPORT_ERROR, handlers, frame)):
        return fork(frame, node, [succeeded], others, frozenset({node}))
    return succeeded()


def _handler_for(exception: Object, handlers: Sequence[Handler], frame: Frame) -> list[Step]:
    """Return the handlers that may take an exception, up to the first that surely does."""
    if type(exception) is Instance:
        exception = exception.cls
    elif type(exception) is ForeignObject:
        exception = Foreign(exception.dotted)
    found: list[Step] = []
    for classes, step in handlers:
        answer = any_of(is_subclass(exception, cls, frame) for cls in classes)
        found += [step] * (answer is not False)
        if answer:
            break
    return found
