"""What each kind of statement does, apart from assignments, imports and `match`."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from functools import partial

from flake8_tooldocs.interpreter.assignments import assign
from flake8_tooldocs.interpreter.attributes import attribute
from flake8_tooldocs.interpreter.branches import (
    BREAK,
    CONTINUE,
    RETURN,
    Course,
    Flow,
    Step,
    nothing,
    run_block,
)
from flake8_tooldocs.interpreter.calls import decorate
from flake8_tooldocs.interpreter.classes import define_class
from flake8_tooldocs.interpreter.conditions import any_of, test, truth
from flake8_tooldocs.interpreter.expressions import branch, decide, make_function
from flake8_tooldocs.interpreter.forgetting import forget_held
from flake8_tooldocs.interpreter.frames import Frame, Raised, statement
from flake8_tooldocs.interpreter.handlers import guarded
from flake8_tooldocs.interpreter.iteration import elements, for_each, repeatedly
from flake8_tooldocs.interpreter.joins import one_of
from flake8_tooldocs.interpreter.modules import bind_late
from flake8_tooldocs.interpreter.postponed import finish
from flake8_tooldocs.interpreter.values import (
    NO_ASSUMPTIONS,
    SCALARS,
    UNBOUND,
    Assumed,
    ForeignObject,
    Instance,
    Lazy,
    Object,
    bare,
)
from flake8_tooldocs.syntax.nodes import last_name

_BREAKS, _CONTINUES = Flow(BREAK), Flow(CONTINUE)


@statement("Pass", "Assert")
def _assert(frame: Frame, node: ast.stmt) -> None:
    """An assertion is taken to hold, unless the code expects otherwise."""
    if isinstance(node, ast.Assert):
        frame.run.risks += test(frame, node.test) is not True


@statement("Expr")
def _expression(frame: Frame, node: ast.Expr) -> None:
    if type(node.value) is not ast.Constant:
        frame.run.leaning = NO_ASSUMPTIONS
        frame.evaluate(node.value)


@statement("Return")
def _return(frame: Frame, node: ast.Return) -> Flow:
    frame.run.awaited = node.value  # That is left to the caller.
    return Flow(RETURN, frame.kept(node.value) if node.value else None)


@statement("Break", "Continue")
def _jump(frame: Frame, node: ast.stmt) -> Flow:
    return _BREAKS if isinstance(node, ast.Break) else _CONTINUES


@statement("Raise")
def _raise(frame: Frame, node: ast.Raise) -> None:
    """Unless something may catch it, only the class matters."""
    raised = node.exc
    if isinstance(raised, ast.Call) and not frame.run.handlers:
        raised = raised.func
    frame.run.raised = frame.evaluate(raised) if raised else frame.opaque("raised again", node)
    raise Raised(frame.run.raised)


@statement("FunctionDef", "AsyncFunctionDef", "ClassDef")
def _definition(frame: Frame, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> None:
    date = frame.run.date
    decorators = [frame.evaluate(each) for each in node.decorator_list]
    if isinstance(node, ast.ClassDef):
        made: Object = define_class(frame, node)
    else:
        made = make_function(frame, node)
        made.date = date
    value = frame.run.host.defined(made, frame)
    for decorator, written in zip(decorators[::-1], node.decorator_list[::-1]):
        value = decorate(decorator, value, frame, written) if value is not None else None
    frame.store(node.name, value)


def block(frame: Frame, statements: Sequence[ast.stmt]) -> Step:
    return partial(run_block, frame, statements) if statements else nothing


@statement("If")
def _if(frame: Frame, node: ast.If) -> Flow | None:
    if last_name(node.test) == "TYPE_CHECKING":
        bind_late(frame, node.body, is_for_types=True)
        frame.run.ruled_out.update(node.body)
        return run_block(frame, node.orelse)
    answer, settings = decide(frame, node.test)
    if answer is not None and not settings:
        frame.run.ruled_out.update(node.orelse if answer else node.body)
    return branch(frame, node, answer, settings, block(frame, node.body), block(frame, node.orelse))


@statement("For", "AsyncFor")
def _for(frame: Frame, node: ast.For | ast.AsyncFor) -> Flow | None:
    stored = frame.kept(node.iter)
    settings = stored.settings if type(stored) is Assumed else NO_ASSUMPTIONS

    def turn(item: Object) -> Flow | None:
        is_setting = bool(settings) and type(item) in SCALARS
        assign(frame, node.target, frame.run.assuming(item, settings) if is_setting else item)
        return run_block(frame, node.body)

    return _with_else(for_each(frame.run.opened(stored), frame, node, turn), frame, node)


@statement("While")
def _while(frame: Frame, node: ast.While) -> Flow | None:
    run, course = frame.run, Course(frame, node)

    def body() -> Flow | None:
        flow = run_block(frame, node.body)
        return flow and flow.without(CONTINUE)

    def tested_body() -> Flow | None:
        frame.evaluate(node.test)
        return body()

    def turns() -> None:
        is_counted = True
        while (answer := decide(frame, node.test)[0]) is not False:
            if answer is None or not is_counted or run.is_spent:
                course.goes_on(repeatedly(frame, node, tested_body))
                return
            risks, flow = run.risks, body()
            if not course.goes_on(flow):
                return
            # What waits on the outside world may go on for any number of turns.
            is_counted = flow is None and (
                run.risks == risks or type(node.test) is not ast.Constant
            )

    return _with_else(course.run(turns), frame, node)


def _with_else(
    flow: Flow | None, frame: Frame, node: ast.For | ast.AsyncFor | ast.While
) -> Flow | None:
    if node.orelse:
        course, first = Course(frame, node), flow
        flow = course.run(
            lambda: course.goes_on(first) and course.goes_on(run_block(frame, node.orelse))
        )
    return flow and flow.without(BREAK)


@statement("With", "AsyncWith")
def _with(frame: Frame, node: ast.With | ast.AsyncWith) -> Flow | None:
    prefix = "__a" if isinstance(node, ast.AsyncWith) else "__"
    managers, suppressed = list[Object](), list[Object]()
    for item in node.items:
        value = manager = frame.evaluate(item.context_expr)
        if type(manager) is Lazy:  # A generator under `contextmanager`.
            manager.pending = {}
            managers.append(manager)
            value = one_of(
                [*map(bare, elements(manager, frame, node))] or [None], frame.place(node)
            )
        elif type(manager) is Instance and manager.cls.find(f"{prefix}enter__") is not UNBOUND:
            value = frame.call(bare(attribute(manager, f"{prefix}enter__", frame, node)), node)
            managers.append(manager)
        elif type(manager) is ForeignObject and manager.symbol == "contextlib.suppress":
            suppressed += (each.value for each in manager.positional)
        elif type(manager) is ForeignObject:
            managers.append(manager)
        if item.optional_vars:
            assign(frame, item.optional_vars, value)

    def leave(manager: Object, error: Object) -> Object:
        if type(manager) is Lazy:
            finish(manager.pending or {}, frame, frame.place(node))
            return error  # It may catch what is raised.
        if type(manager) is ForeignObject:
            return forget_held(manager, frame, frame.opaque("changed by a context manager", node))
        method = bare(attribute(manager, f"{prefix}exit__", frame, node))
        return frame.call(method, node, error, error, error)

    try:
        flow = guarded(frame, node, node.body, [(suppressed, nothing)] if suppressed else ())
    except Raised:
        answers = [leave(each, frame.opaque("an exception", node)) for each in managers[::-1]]
        if (is_swallowed := any_of(truth(each, frame, node) for each in answers)) is False:
            raise
        frame.run.risks += is_swallowed is None
        return None
    for manager in reversed(managers):
        leave(manager, None)
    return flow
