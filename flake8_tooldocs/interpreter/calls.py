"""Calling: the project's functions, modelled ones, and those that we know nothing of."""

from __future__ import annotations

import ast
import sys
from functools import partial
from itertools import pairwise

from flake8_tooldocs.interpreter.attributes import get
from flake8_tooldocs.interpreter.branches import choose, result_of, run_block
from flake8_tooldocs.interpreter.budget import (
    account_of,
    charge,
    detour_end,
    finished_call,
    note_skipped,
)
from flake8_tooldocs.interpreter.containers import dict_of, key_of
from flake8_tooldocs.interpreter.forgetting import (
    MUTATING_METHODS,
    forget,
    forget_behind,
    forget_call,
    forget_held,
    hold,
    note_change,
)
from flake8_tooldocs.interpreter.frames import (
    LIBRARY_CALLS,
    NO_DETOUR,
    Call,
    Frame,
    NotKnown,
    NotModelled,
    calling,
)
from flake8_tooldocs.interpreter.generators import generator
from flake8_tooldocs.interpreter.iteration import repeatedly
from flake8_tooldocs.interpreter.joins import one_of
from flake8_tooldocs.interpreter.parameters import signature_of
from flake8_tooldocs.interpreter.readers import only_reads
from flake8_tooldocs.interpreter.values import (
    NO_ASSUMPTIONS,
    UNBOUND,
    Bound,
    Class,
    Descriptor,
    Foreign,
    ForeignObject,
    FunctionValue,
    Generic,
    Instance,
    List,
    Maybe,
    Native,
    Object,
    Opaque,
    Oversized,
    Partial,
    Provenance,
    names_a_class,
    options_of,
)
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.syntax.nodes import is_generator, last_name

# Their functions and objects only read what they are given.
_READING_PACKAGES = frozenset("""
    abc argparse asyncio atexit base64 datetime decimal enum hashlib importlib inspect io json
    logging math os pathlib platform pprint re shlex shutil string subprocess sys tempfile textwrap
    time tomllib traceback typing typing_extensions urllib uuid warnings
    aiohttp annotated_types click dotenv httpx jinja2 jsonschema loguru orjson pydantic
    pydantic_settings requests rich structlog tiktoken typer ujson yaml
    """.split())
_READING_METHODS = frozenset(
    "critical debug error exception info log print success warn warning "
    "JSONResponse json_response jsonify".split()
)
# Of the standard library, these may be handed a function in order to run it.
_RUNNING_PACKAGES = ("asyncio", "atexit", "re")
# Their decorators leave a function's parameters, text and result as they are.
_TRANSPARENT = frozenset("""
    abc builtins contextlib functools typing typing_extensions warnings
    aiocache async_lru backoff beartype cachetools deprecated diskcache langfuse logfire
    opentelemetry pydantic ratelimit retry retrying sentry_sdk stamina tenacity typeguard
    """.split())


@calling(FunctionValue)
def call_function(function: FunctionValue, call: Call) -> Object:
    run = call.frame.run
    if function.results is not None and (key := _cache_key(call)) is not None:
        stored = function.results.slots.get(key, UNBOUND)
        if stored is not UNBOUND and len(function.results.slots) <= function.most_results:
            return run.opened(stored)
        result = run.keeping(partial(_call_function, function, call))
        result = result if stored is UNBOUND else one_of([stored, result], call)  # It may be gone.
        run.heap.write(function.results, key, result)
        return run.opened(result)
    result = _call_function(function, call)
    return result if function.doubt is None else one_of([result, function.doubt], call)


def _cache_key(call: Call) -> object:
    try:
        return *map(key_of, call.values), *map(type, call.values), *call.kwargs
    except NotKnown:
        return None


def _call_function(function: FunctionValue, call: Call) -> Object:
    if not is_generator(function.node, function.module):
        return _run_body(function, call, None)
    return generator(call, lambda yielded: _run_body(function, call, yielded))


def _run_body(function: FunctionValue, call: Call, yielded: List | None) -> Object:
    run, node = call.frame.run, function.node
    if (earlier := finished_call(function, call)) is not None:
        return earlier
    if (end := detour_end(function, call)) is None:
        return _not_followed(function, call)
    frame: Frame = function.closure.inner(node)
    frame.function, frame.yielded = function, yielded
    _bind(function, call, frame)
    run.called[node] = frame
    run.followed.add(call.node)
    if call.args and isinstance(first := call.args[0], (Instance, Class)):
        run.called_on.add((node, first.cls if isinstance(first, Instance) else first))
    run.calls.append(call)
    leaning, outer, steps, progress = run.leaning, run.detour_end, run.steps, run.host.progress
    detour, run.detour = run.detour, function if outer == NO_DETOUR else run.detour
    run.detour_end, result = end, None
    run.running[node] += 1
    try:
        if isinstance(node, ast.Lambda):
            return (result := frame.evaluate(node.body))
        flow = run_block(frame, node.body)
        run.leaning = leaning
        result = result_of(flow, frame, node)
        return None if yielded else result
    except RecursionError:
        return (result := _not_followed(function, call))
    finally:
        run.calls.pop()
        run.running[node] -= 1
        run.detour_end, run.detour = outer, detour
        if run.host.progress == progress:
            charge(function, call, result, run.steps - steps)
        elif run.is_exploring:
            run.finished[account_of(function, call)] = run.calls[:1], result


def _not_followed(function: FunctionValue, call: Call) -> Opaque:
    run, frame = call.frame.run, call.frame
    run.risks += 1
    note_skipped(frame, call.node, function)
    if not run.is_exploring:
        run.host.ran_out(function, call)
    why = call.unknown("a call that is not followed", Provenance.BUDGET)
    values = call.values
    is_method = bool(values) and type(values[0]) is Instance
    forget_call(function, values[0] if is_method else None, frame, why)
    if not only_reads(function):
        forget((each for each in values[is_method:] if type(each) is not Instance), frame, why)
    if run.is_exploring and account_of(function, call) in run.finished:
        # Its tools are not its arguments'.
        return call.unknown("built by a call", Provenance.ELSEWHERE).reaching(values)
    return call.result(
        "built by a call", Provenance.ELSEWHERE if run.is_exploring else Provenance.BUDGET
    )


def _bind(function: FunctionValue, call: Call, frame: Frame) -> None:
    """Give a call's arguments to the parameters. One that it lacks is unknown."""
    spec, slots, given, named = function.node.args, frame.slots, call.args, dict(call.kwargs)
    positional = [*spec.posonlyargs, *spec.args]
    defaults = [*[None] * (len(positional) - len(spec.defaults)), *spec.defaults, *spec.kw_defaults]
    frame.run.steps += len(defaults) // 16 + len(named) // 4
    is_redefined = "__defaults__" in function.slots or "__kwdefaults__" in function.slots
    is_refused = len(given) > len(positional) and not spec.vararg
    for index, (parameter, default) in enumerate(zip((*positional, *spec.kwonlyargs), defaults)):
        name = parameter.arg
        if index < min(len(given), len(positional)):
            slots[name] = given[index]
        elif name in named and index >= len(spec.posonlyargs):
            stored = named.pop(name)
            if type(stored) is Maybe and default:
                stored = one_of([stored.value, function.written[default]], call)
            slots[name] = stored
        elif call.has_more_keywords or call.more and index < len(positional):
            slots[name] = call.rest
        elif name in function.supplied:
            slots[name] = function.supplied[name]
        elif default and not is_redefined:
            slots[name] = function.written[default]
        else:
            slots[name] = frame.opaque(f"the parameter {name!r}", parameter, Provenance.CALLER)
            is_refused = is_refused or not is_redefined
    is_refused = is_refused or not spec.kwarg and any(type(v) is not Maybe for v in named.values())
    if is_refused and frame.run.handlers and function.doubt is None:
        frame.fail(TypeError, call.node)  # A shim tries one signature, and then another.
    if spec.vararg:
        slots[spec.vararg.arg] = call.listing([*given[len(positional) :], *call.more], "tuple")
    if spec.kwarg:
        pairs = [*[(call.rest, call.rest)] * call.has_more_keywords, *named.items()]
        slots[spec.kwarg.arg] = dict_of(pairs, call.frame, call.node)


@calling(Bound)
def _call_method(method: Bound, call: Call) -> Object:
    return call.with_arguments([method.receiver, *call.args], call.kwargs).of(method.function)


@calling(Partial)
def _call_partial(fixed: Partial, call: Call) -> Object:
    kept = {name: stored for name, stored in fixed.kwargs.items() if stored is not UNBOUND}
    whole = call.with_arguments([*fixed.args, *call.args], {**kept, **call.kwargs})
    return whole.of(fixed.function)


@calling(Descriptor, Generic)
def _call_inner(callee: Descriptor | Generic, call: Call) -> Object:
    return call.of(callee.function if isinstance(callee, Descriptor) else callee.head)


@calling(Instance)
def _call_object(callee: Instance, call: Call) -> Object:
    if (result := call.frame.run.host.call(callee, call)) is not UNBOUND:
        return result
    return call.of(get(callee, "__call__", call.frame, call.node))


@calling(Native)
def call_native(native: Native, call: Call) -> Object:
    run = call.frame.run
    args = [*native.args, *map(run.opened, call.args)]
    try:
        if call.rest is not None or Maybe in map(type, call.kwargs.values()):
            if not getattr(native.model, "takes_any_arguments", False):
                raise NotModelled
        return native.model(call, *args, **{k: run.opened(v) for k, v in call.kwargs.items()})
    except NotKnown:
        run.risks += 1
        return call.with_arguments(args, call.kwargs).result()
    except LimitExceeded as error:
        return Oversized(error, call, args)
    except TypeError as error:
        if error.__traceback__ and error.__traceback__.tb_next:
            raise
    except NotModelled:
        pass
    return _lost_to(call.with_arguments(args, call.kwargs))


@calling(Foreign)
def _call_foreign(callee: Foreign, call: Call) -> Object:
    run, frame = call.frame.run, call.frame
    if model := LIBRARY_CALLS.get(callee.symbol):
        return call_native(Native(model), call)
    if callee.name == "read_text":
        return call.unknown("read from a file", Provenance.FILE)
    if callee.name in MUTATING_METHODS:
        note_change(callee, frame, call.unknown("modified"))
    if (result := run.host.call(callee, call)) is not UNBOUND:
        return result
    package = callee.dotted.partition(".")[0]
    if callee.name not in _READING_METHODS and package != "logging":
        run.risks += 1
    if callee.name == "__init__" and type(callee.owner) is Instance:
        return _lost_to(call) if package not in _READING_PACKAGES else None
    is_exception = package == "builtins" and callee.name[:1].isupper()
    is_reading = package in _READING_PACKAGES or callee.name in _READING_METHODS or is_exception
    is_keeping = not is_reading and package in sys.stdlib_module_names
    if package in _RUNNING_PACKAGES:
        forget(
            (each for each in call.values if type(each) in (FunctionValue, Bound)),
            frame,
            _why(call),
        )
    elif not is_reading:
        is_changing = callee.name in MUTATING_METHODS or is_keeping
        _call_back(call)
        _forget_named_attributes(call)
        forget([*call.values, callee.owner if is_changing else None], frame, _why(call))
    owner, _, name = callee.dotted.rpartition(".")
    is_constructor = name.startswith(("from_", "as_")) and ")" not in owner
    made = call.product(owner if is_constructor and names_a_class(owner) else callee.dotted)
    made.maker = callee.owner
    if is_keeping:
        hold(callee.owner or made, call.values, frame)
    return made


@calling(Opaque, Oversized)
def _call_unknown(callee: Opaque, call: Call) -> Object:
    run = call.frame.run
    if not callee.options:
        if (result := run.host.call(callee, call)) is not UNBOUND:
            return result
        name = last_name(call.node)
        if name in _READING_METHODS:
            return callee
        if name == "read_text":
            return call.unknown("read from a file", Provenance.FILE)
        is_named = isinstance(getattr(call.node, "func", None), ast.Attribute)
        if name in MUTATING_METHODS or not is_named and callee.origin is Provenance.REFLECTION:
            forget(callee.reach, call.frame, _why(call))
        result = _lost_to(call)
        result.origin = max(result.origin, callee.origin)
        return result.reaching(callee.reach) if callee.reach else result
    options = options_of(callee)
    if len(options) > limits.CALLEES.most and call.values:  # A table of handlers, most likely.
        wanted = (
            o
            for o in options
            if (found := signature_of(o))
            and found.definition
            and run.host.is_wanted(found.definition)
        )
        options = [*wanted, callee.among(())]
    return choose(call.frame, call.node, [partial(call.of, each) for each in options])


@calling(object)
def _call_other(callee: Object, call: Call) -> Object:
    if (result := call.frame.run.host.call(callee, call)) is not UNBOUND:
        return result
    forget_held(callee, call.frame, _why(call))
    return _lost_to(call)


def _why(call: Call) -> Opaque:
    return call.unknown(f"given to {last_name(call.node) or 'a call'}()", Provenance.LIBRARY)


def _lost_to(call: Call) -> Opaque:
    call.frame.run.risks += 1
    _call_back(call)
    _forget_named_attributes(call)
    forget(call.values, call.frame, _why(call))
    return call.result()


def _forget_named_attributes(call: Call) -> None:
    """A class, a function or a module is left as it is, unless as in `patch(owner, "name")`."""
    for owner, name in pairwise(call.values):
        if type(name) is Text and isinstance(owner, (Class, FunctionValue, Frame)):
            forget_behind(owner, name.value, call.frame, _why(call))


def _call_back(call: Call) -> None:
    """Code that we cannot read may call the functions that it is given, with any arguments."""
    run = call.frame.run
    for value in () if run.is_exploring else call.values:
        function = getattr(value, "function", value)
        if type(function) is FunctionValue and not run.host.is_wanted(function):
            if (
                not isinstance(function.node, ast.AsyncFunctionDef)
                and not run.running[function.node]
            ):
                blind = Call(call.frame, call.node)
                blind.rest = why = _why(call).reaching(call.values)
                blind.more, blind.has_more_keywords = [Maybe(why)], True
                repeatedly(call.frame, call.node, partial(_ignoring_result, blind, value))


def _ignoring_result(call: Call, callee: Object) -> None:
    call.of(callee)


def decorate(decorator: Object, decorated: Object, frame: Frame, node: ast.expr) -> Object:
    """Apply a decorator. One that we cannot read is taken to leave something like the original."""
    run, call = frame.run, Call(frame, node, [decorated])
    run.leaning = NO_ASSUMPTIONS
    is_foreign = type(decorator) is Foreign and decorator.symbol not in LIBRARY_CALLS
    is_unknown = (
        isinstance(decorator, Opaque)
        and all(type(each) is Foreign for each in decorator.options)
        and not any(map(run.host.is_sdks, decorator.options))
    )
    if is_foreign or is_unknown or type(decorator) is ForeignObject:
        run.host.calling(decorator, call)
        if (result := run.host.call(decorator, call)) is UNBOUND:
            return doubted(decorated, decorator, call)
    else:
        result = call.of(decorator)
    if (
        isinstance(result, Opaque)
        and not result.options
        and result.origin != Provenance.OTHER_TOOLS
    ):
        return doubted(decorated, decorator, call)
    return result


def doubted(decorated: Object, decorator: Object, call: Call) -> Object:
    dotted = getattr(decorator, "dotted", "")
    if type(decorated) is not FunctionValue or dotted.partition(".")[0] in _TRANSPARENT:
        return decorated
    made = decorated.copy()
    place = decorator if isinstance(decorator, ForeignObject) else call.product(dotted)
    made.doubt = place.unknown(f"wrapped by {last_name(call.node) or 'a decorator'}")
    if "description" in getattr(decorator, "keywords", ()) or isinstance(
        decorator, (FunctionValue, Bound)
    ):
        made.slots["__doc__"] = made.doubt
    return made
