"""`match`."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from functools import partial

from flake8_tooldocs.interpreter.attributes import attribute
from flake8_tooldocs.interpreter.branches import Flow, fork, run_block
from flake8_tooldocs.interpreter.conditions import (
    Answer,
    all_of,
    any_of,
    equal,
    identical,
    is_instance,
    test,
)
from flake8_tooldocs.interpreter.containers import look_up
from flake8_tooldocs.interpreter.frames import Frame, statement
from flake8_tooldocs.interpreter.iteration import as_unknown
from flake8_tooldocs.interpreter.values import (
    NO_ASSUMPTIONS,
    SCALARS,
    UNBOUND,
    Dict,
    Foreign,
    List,
    Maybe,
    Object,
)

Captures = dict[str, Object]


@statement("Match")
def _match(frame: Frame, node: ast.Match) -> Flow | None:
    frame.run.ruled_out.update(each for case in node.cases for each in case.body)
    return _first_of(node.cases, frame.kept(node.subject), frame)


def _first_of(cases: Sequence[ast.match_case], stored: Object, frame: Frame) -> Flow | None:
    run = frame.run
    for index, case in enumerate(cases):
        run.leaning, captures = NO_ASSUMPTIONS, Captures()
        subject = run.opened(stored)
        answer = _matches(case.pattern, subject, captures, frame)
        if answer is not False:
            unknown = as_unknown(subject, frame, case.pattern).reaching([subject])
            for name in _captured_by(case.pattern):
                frame.store(name, captures.get(name, unknown))
            answer = all_of([answer, test(frame, case.guard)]) if case.guard else answer
        settings = run.leaning - run.supplied - run.required
        body = partial(run_block, frame, case.body)
        others = partial(_first_of, cases[index + 1 :], stored, frame)
        if answer is None:
            return fork(frame, case.pattern, [body, others])
        if settings:
            taken, other = (body, others) if answer else (others, body)
            return fork(frame, case.pattern, [taken], [other], settings)
        if answer:
            return body()
    return None


def _captured_by(pattern: ast.pattern) -> list[str]:
    names = (
        getattr(each, "name", None) or getattr(each, "rest", None) for each in ast.walk(pattern)
    )
    return [name for name in names if name]


def _matches(pattern: ast.pattern, value: Object, captures: Captures, frame: Frame) -> Answer:
    def inner(part: ast.pattern, stored: Object) -> Answer:
        if stored is UNBOUND or type(stored) is Maybe:
            return False if stored is UNBOUND else None
        return _matches(part, frame.run.opened(stored), captures, frame)

    is_known = type(value) in SCALARS or type(value) in (List, Dict)
    match pattern:
        case ast.MatchValue():
            return equal(value, frame.evaluate(pattern.value), frame)
        case ast.MatchSingleton():
            return identical(value, pattern.value, frame)
        case ast.MatchAs():
            captures[pattern.name or ""] = value
            return inner(pattern.pattern, value) if pattern.pattern else True
        case ast.MatchOr():
            return any_of(inner(each, value) for each in pattern.patterns)
        case ast.MatchMapping() if type(value) is Dict:
            found = (look_up(value, frame.evaluate(key), frame, key) for key in pattern.keys)
            return all_of(map(inner, pattern.patterns, found))
        case ast.MatchSequence() if type(value) is List and value.kind in ("list", "tuple"):
            if Maybe in map(type, value.items):
                return None
            parts, items = _paired(pattern.patterns, value, captures, frame)
            return len(parts) == len(items) and all_of(map(inner, parts, items))
        case ast.MatchClass():
            cls = frame.evaluate(pattern.cls)
            if not (answer := is_instance(value, cls, frame)):
                return answer
            if pattern.patterns and not (type(cls) is Foreign and is_known):
                return None
            found = (attribute(value, name, frame, pattern) for name in pattern.kwd_attrs)
            whole = (inner(each, value) for each in pattern.patterns)
            return all_of([*whole, *map(inner, pattern.kwd_patterns, found)])
    return False if is_known else None


def _paired(
    patterns: Sequence[ast.pattern], value: List, captures: Captures, frame: Frame
) -> tuple[Sequence[ast.pattern], Sequence[Object]]:
    """Take out a starred pattern, and the items that it captures."""
    items = value.items
    for index, star in enumerate(patterns):
        if isinstance(star, ast.MatchStar) and len(items) >= len(patterns) - 1:
            end = len(items) - len(patterns) + index + 1
            captures[star.name or ""] = List(frame, star, items[index:end])
            return [*patterns[:index], *patterns[index + 1 :]], [*items[:index], *items[end:]]
    return patterns, items
