"""The environment, which is taken to be empty and is never read."""

from __future__ import annotations

import ast

from flake8_tooldocs.interpreter.frames import Call, Frame, library_call, library_value, method
from flake8_tooldocs.interpreter.iteration import elements
from flake8_tooldocs.interpreter.values import Object, bare
from flake8_tooldocs.model.text import Text


class Environment:
    """`os.environ`."""


@library_value("os.environ")
def _environ(frame: Frame, node: ast.AST) -> Object:
    return Environment()


@library_call("os.getenv")
def _getenv(call: Call, /, key: Object, default: Object = None) -> Object:
    run = call.frame.run
    is_named = type(key) is Text and key.gap is None
    if not is_named or key.value in run.supplied or key.value in run.required:
        return call.unknown("an environment variable")
    run.leaning |= {key.value}
    return default


@method(Environment, "get")
def _get(call: Call, _: Environment, /, key: Object, default: Object = None) -> Object:
    return _getenv(call, key, default)


@method(Environment, "__contains__")
def _contains(call: Call, _: Environment, key: Object, /) -> Object:
    return _getenv(call, key, False)


@method(Environment, "__setitem__", "setdefault")
def _set(call: Call, _: Environment, key: Object, value: Object = None, /) -> Object:
    """A variable that the project sets is no longer unset."""
    if type(key) is Text:
        call.frame.run.required |= {key.value}
    return call.unknown("an environment variable")


@method(Environment, "update")
def _update(
    call: Call, environment: Environment, source: Object = None, /, **named: Object
) -> None:
    for key in (*elements(source, call.frame, call.node), *map(call.text, named)):
        _set(call, environment, bare(key))


@method(Environment, "__ior__")
def _update_in_place(call: Call, environment: Environment, source: Object, /) -> Object:
    _update(call, environment, source)
    return environment
