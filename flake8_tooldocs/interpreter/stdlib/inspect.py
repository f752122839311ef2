"""`inspect`."""

from __future__ import annotations

import ast
import inspect
from functools import partial

from flake8_tooldocs.interpreter.attributes import get
from flake8_tooldocs.interpreter.conditions import truth
from flake8_tooldocs.interpreter.containers import as_python, attribute_dict, dict_of, sure
from flake8_tooldocs.interpreter.frames import (
    Call,
    Frame,
    NotKnown,
    attributes_of,
    library_call,
    library_value,
)
from flake8_tooldocs.interpreter.iteration import elements
from flake8_tooldocs.interpreter.modules import ModuleFrame
from flake8_tooldocs.interpreter.parameters import KINDS, ParameterValue, Signature, signature_of
from flake8_tooldocs.interpreter.stdlib.builtins import answered
from flake8_tooldocs.interpreter.stdlib.reflection import names_of
from flake8_tooldocs.interpreter.stdlib.textwrap import rewritten
from flake8_tooldocs.interpreter.values import (
    UNBOUND,
    Bound,
    Class,
    Foreign,
    ForeignObject,
    FunctionValue,
    Given,
    Maybe,
    Native,
    Object,
    Opaque,
    Provenance,
    Partial,
    bare,
)
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.text import Text

_EMPTY = Foreign("inspect._empty")

library_call("inspect.cleandoc")(partial(rewritten, inspect.cleandoc))


@library_call("inspect.currentframe", "sys._getframe")
def _current_frame(call: Call, depth: Object = 0, /) -> Object:
    outer = [each.frame for each in call.frame.run.calls]
    found: Object = call.unknown("a frame")
    if type(depth) is not int or not 0 <= depth <= len(outer):
        return found
    for frame in [*outer, call.frame][: len(outer) + 1 - depth][-2:]:
        back, found = found, call.product("inspect.currentframe")
        found.slots.update(f_globals=attribute_dict(frame.top, frame), f_back=back)
    return found


@library_call("inspect.getmro")
def _getmro(call: Call, cls: Object, /) -> Object:
    return get(cls, "__mro__", call.frame, call.node)


@library_call("inspect.getattr_static")
def _getattr_static(call: Call, /, *_: Object) -> Object:
    return call.result("found by reflection", Provenance.REFLECTION)


@library_value("inspect.Parameter.empty", "inspect.Signature.empty")
def _empty(frame: Frame, node: ast.AST) -> Object:
    return _EMPTY


@library_call("inspect.getdoc")
def _getdoc(call: Call, value: Object, /) -> Object:
    text = get(value, "__doc__", call.frame, call.node)
    cls = value.closure.owner if type(value) is FunctionValue else value
    if text is None and (type(value) is Bound or len(getattr(cls, "lineage", ())) > 1):
        return call.unknown("a docstring that may be inherited")
    return None if text is None else rewritten(inspect.cleandoc, call, text)


@library_call("inspect.signature")
def _signature(call: Call, value: Object, /, *, eval_str: Object = False) -> Object:
    found = signature_of(value)
    if found is None or found.doubt is not None or type(eval_str) is not bool:
        raise NotKnown
    call.frame.run.steps += len(found.parameters)
    if eval_str:
        return found._replace(parameters=[p._replace(is_postponed=False) for p in found.parameters])
    return found


@attributes_of(Signature)
def _of_signature(owner: Signature, name: str, frame: Frame, node: ast.AST) -> Object:
    if name == "parameters":
        names = (Text.placed(each.name, each.place.at) for each in owner.parameters)
        return dict_of(zip(names, owner.parameters), frame, node)
    if name == "return_annotation":
        returns = owner.returns
        return _annotation(returns, bool(returns and returns.module.postpones_annotations))
    own = {"empty": _EMPTY, "replace": Native(_replace_signature, (owner,))}
    return own.get(name, frame.opaque("built by a call", node))


@attributes_of(ParameterValue)
def _of_parameter(owner: ParameterValue, name: str, frame: Frame, node: ast.AST) -> Object:
    if name == "name":
        return Text.placed(owner.name, owner.place.at)
    if name == "kind" or name in KINDS:
        return Foreign(f"inspect.Parameter.{owner.kind if name == 'kind' else name}")
    if name == "default":
        return owner.default.stored if owner.default else _EMPTY
    if name == "annotation":
        return _annotation(owner.annotation, owner.is_postponed)
    own = {"empty": _EMPTY, "replace": Native(_replace_parameter, (owner,))}
    return own.get(name, frame.opaque("built by a call", node))


def _annotation(given: Given | None, is_postponed: bool) -> Object:
    if given and is_postponed and isinstance(given.node, ast.expr):
        return given.scope.text(ast.unparse(given.node), given.node)
    return given.stored if given else _EMPTY


def _given(call: Call, name: str, value: Object, old: Given | None) -> Given | None:
    if value is UNBOUND:
        return old
    is_empty = type(value) is Foreign and value.dotted == _EMPTY.dotted
    return None if is_empty else call.keywords.get(name, Given(call.frame, call.node, value))


@library_call("inspect.Signature")
def _new_signature(call: Call, /, parameters: Object = None, **options: Object) -> Object:
    listed = call.listing([]) if parameters is None else parameters
    return _replace_signature(call, Signature(()), parameters=listed, **options)


def _replace_signature(
    call: Call,
    old: Signature,
    /,
    *,
    parameters: Object = UNBOUND,
    return_annotation: Object = UNBOUND,
) -> Object:
    listed = old.parameters
    if parameters is not UNBOUND:
        listed = sure(elements(parameters, call.frame, call.node), call.frame.run)
    if any(type(each) is not ParameterValue for each in listed):
        raise NotKnown
    returns = _given(call, "return_annotation", return_annotation, old.returns)
    return old._replace(parameters=listed, returns=returns)


@library_call("inspect.Parameter")
def _new_parameter(call: Call, /, name: Object, kind: Object, **options: Object) -> Object:
    return _replace_parameter(call, ParameterValue("", "", call), name=name, kind=kind, **options)


def _replace_parameter(
    call: Call,
    old: ParameterValue,
    /,
    *,
    name: Object = UNBOUND,
    kind: Object = UNBOUND,
    default: Object = UNBOUND,
    annotation: Object = UNBOUND,
) -> Object:
    if kind is not UNBOUND and (type(kind) is not Foreign or kind.name not in KINDS):
        raise NotKnown
    return ParameterValue(
        old.name if name is UNBOUND else str(as_python(name, call.frame.run)),
        old.kind if kind is UNBOUND else kind.name,
        old.place,
        _given(call, "default", default, old.default),
        _given(call, "annotation", annotation, old.annotation),
        old.is_postponed and annotation is UNBOUND,
    )


@library_call("inspect.getmembers")
def _getmembers(call: Call, owner: Object, /, predicate: Object = None) -> Object:
    frame, node, found = call.frame, call.node, list[Object]()
    is_loaded = getattr(owner, "origin", None) is Provenance.REFLECTION
    if is_loaded and getattr(predicate, "dotted", "") == "inspect.isfunction":
        frame.run.function_loaders[node] = call
    for name in names_of(owner, call):
        if type(name) is Maybe:
            return call.listing([name])
        value = get(owner, name.value, frame, node)
        answer = predicate is None or truth(frame.call(predicate, node, value), frame, node)
        pair = call.listing([name, value], "tuple")
        # What the project has only imported is none of its tools.
        if answer or answer is None and not isinstance(value, (Foreign, ForeignObject)):
            found.append(pair if answer else Maybe(pair))
    return call.listing(found)


def _is_a(kinds: tuple[type, ...], call: Call, value: Object, /) -> Object:
    is_unread = isinstance(value, (Opaque, Foreign, ForeignObject))
    return answered(None if is_unread else isinstance(value, kinds))


for _name, _kinds in {
    "isfunction": (FunctionValue,),
    "ismethod": (Bound,),
    "isroutine": (FunctionValue, Bound, Native),
    "isclass": (Class,),
    "ismodule": (ModuleFrame,),
}.items():
    library_call(f"inspect.{_name}")(partial(_is_a, _kinds))


@library_call("inspect.iscoroutinefunction", "asyncio.iscoroutinefunction")
def _iscoroutinefunction(call: Call, value: Object, /) -> Object:
    while type(value) is Bound or type(value) is Partial:
        value = value.function
    if type(value) is FunctionValue and value.doubt is None:
        return isinstance(value.node, ast.AsyncFunctionDef)
    return answered(
        None if isinstance(value, (FunctionValue, Opaque, Foreign, ForeignObject)) else False
    )


@library_call("inspect.unwrap")
def _unwrap(call: Call, value: Object, /) -> Object:
    for _ in range(limits.NESTING.most):
        if type(value) is not FunctionValue or "__wrapped__" not in value.slots:
            return value
        value = bare(value.slots["__wrapped__"])
    raise NotKnown
