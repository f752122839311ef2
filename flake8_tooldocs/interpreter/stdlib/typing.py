"""`typing` and `types`."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain

from flake8_tooldocs.interpreter.classes import make_class
from flake8_tooldocs.interpreter.containers import as_python, dict_of, key_of
from flake8_tooldocs.interpreter.frames import (
    Call,
    Frame,
    Machine,
    NotKnown,
    library_call,
    library_value,
    method,
    with_any_arguments,
)
from flake8_tooldocs.interpreter.parameters import signature_of
from flake8_tooldocs.interpreter.records import copied, annotated_in, fill_fields
from flake8_tooldocs.interpreter.values import (
    SCALARS,
    Bound,
    Class,
    Foreign,
    ForeignObject,
    Generic,
    Given,
    Instance,
    Object,
    Opaque,
    TypeAlias,
)
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.syntax.parsing import parse_source

_ORIGINS = {
    name: f"builtins.{name.lower()}" for name in "List Dict Set FrozenSet Tuple Type".split()
}


@library_value("typing.TYPE_CHECKING")
def _type_checking(frame: Frame, node: ast.AST) -> Object:
    return False


@library_value("types.NoneType")
def _none_type(frame: Frame, node: ast.AST) -> Object:
    return Foreign("builtins.NoneType")


@library_call("typing.cast")
def _cast(call: Call, cls: Object, value: Object, /) -> Object:
    is_unread = isinstance(value, Opaque) and not value.options
    if is_unread and type(cls) is Foreign and call.frame.run.host.is_sdks(cls):
        return ForeignObject(call.frame, call.node, cls.dotted)
    return value


@library_call("types.MappingProxyType")
def _read_only(call: Call, table: Object, /) -> Object:
    return table


@library_call("types.SimpleNamespace")
def _namespace(call: Call, /, **_: Object) -> Object:
    body = call.frame.inner(call.node)
    body.annotations = {}
    made = Instance(call.frame, call.node, make_class(body, call.node, "SimpleNamespace", []))
    made.slots.update(call.kwargs.items())
    call.frame.run.host.made(made, call.frame)
    return made


@library_call("types.MethodType")
def _method(call: Call, function: Object, receiver: Object, /) -> Object:
    return Bound(function, receiver)


@method("TypedDict", "<call>")
@with_any_arguments
def _typed_dict(call: Call, /, *_: Object, **__: Object) -> Object:
    return call.of(Foreign("builtins.dict"))


@library_call("typing.is_typeddict")
def _is_typeddict(call: Call, value: Object, /) -> bool:
    if type(value) is Class and value.record == "TypedDict":
        return True
    if type(value) is Generic or _is_plain(value):
        return False
    raise NotKnown


@method("NamedTuple", "<fields>")
def _fill(made: Instance, call: Call) -> None:
    fill_fields(made, call, by_position=True)


@method("NamedTuple", "_replace")
def _replace(call: Call, record: Instance, /, **changes: Object) -> Object:
    return copied(record, dict_of(changes.items(), call.frame, call.node), call)


@method("NamedTuple", "_asdict")
def _asdict(call: Call, record: Instance, /) -> Object:
    return dict_of(record.slots.items(), call.frame, call.node)


@library_call("collections.namedtuple")
def _namedtuple(call: Call, name: Object, fields: Object, /) -> Object:
    names = as_python(fields, call.frame.run)
    body = call.frame.inner(call.node)
    untyped = ast.AnnAssign(ast.Name(""), ast.Constant(None), None, 1)
    listed = names.replace(",", " ").split() if isinstance(names, str) else names
    body.annotations = dict.fromkeys(listed, (Given(body, call.node, call.result()), untyped))
    return make_class(
        body, call.node, str(as_python(name, call.frame.run)), [Foreign("typing.NamedTuple")]
    )


@library_call("typing.get_type_hints")
def _get_type_hints(
    call: Call, value: Object, /, *_: Object, include_extras: Object = False, **__: Object
) -> Object:
    if type(value) is Class:
        hints = {field.name: field.annotation for field in annotated_in(value.lineage)}
    elif (found := signature_of(value)) and found.doubt is None and found.definition:
        inner = signature_of(found.definition) or found
        every = {
            **{each.name: each.annotation for each in inner.parameters},
            "return": inner.returns,
        }
        hints = {name: given for name, given in every.items() if given}
    else:
        raise NotKnown
    types = ((name, _resolved(given, include_extras is True)) for name, given in hints.items())
    return dict_of(types, call.frame, call.node)


def _resolved(given: Given, keeps_extras: bool) -> Object:
    value = as_type(given).value
    while (
        not keeps_extras
        and type(value) is Generic
        and getattr(value.head, "name", "") == "Annotated"
    ):
        value = as_type(value.arguments[0]).value
    return Foreign("builtins.NoneType") if value is None else value


def as_type(given: Given) -> Given:
    """Return what an annotation stands for, if it is in quotes."""
    text = given.value
    if type(text) is not Text:
        return given

    def evaluate() -> Given:
        try:
            tree = parse_source(text.value.strip(), "eval")
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return given.holding(given.unknown("a type that does not parse"))
        for node in ast.walk(tree):
            ast.copy_location(node, given.node)
        return as_type(Given(given.scope, getattr(tree, "body")))

    return given.once("type", evaluate, lambda: given.holding(given.unknown("a recursive type")))


def _parts(value: Generic, run: Machine) -> tuple[Object, list[Object]]:
    """Return what `get_origin` and `get_args` do. A union is flat."""
    head, parts = value.head, [each.value for each in value.arguments]
    name, run.steps = getattr(head, "name", ""), run.steps + len(parts)
    if run.steps > run.deadline:
        raise NotKnown
    if head is not None and name not in ("Union", "Optional"):
        if type(head) is Generic or isinstance(head, (Opaque, TypeAlias)):
            raise NotKnown
        if name == "Literal":
            nested = (_parts(each, run)[1] if type(each) is Generic else [each] for each in parts)
            parts = _distinct(chain.from_iterable(nested))
        return Foreign(_ORIGINS[name]) if name in _ORIGINS else head, parts
    members, is_typings = list[Object](), head is not None
    for part in [*parts, *[None] * (name == "Optional")]:
        origin, inner = _parts(part, run) if type(part) is Generic else (None, [])
        is_union = getattr(origin, "name", "") in ("Union", "UnionType")
        is_typings |= getattr(getattr(part, "head", None), "dotted", "").startswith("typing")
        members += inner if is_union else [Foreign("builtins.NoneType") if part is None else part]
    return Foreign("typing.Union" if is_typings else "types.UnionType"), _distinct(members)


def _distinct(parts: Iterable[Object]) -> list[Object]:
    def identity(part: Object) -> object:
        with suppress(NotKnown):
            return type(part), key_of(part)
        return id(part)

    return list({identity(each): each for each in parts}.values())


def _generic_or_plain(value: Object, run: Machine) -> tuple[Object, list[Object]]:
    if type(value) is Generic:
        return _parts(value, run)
    if _is_plain(value):
        return None, []
    raise NotKnown


def _is_plain(value: Object) -> bool:
    """Tell whether we know all that `typing` can ask about a value."""
    if type(value) is Foreign:
        return value.dotted.startswith(("builtins.", "inspect.", "typing.Any"))
    return type(value) is Class or type(value) in SCALARS


@library_call("typing.get_origin")
def _get_origin(call: Call, value: Object, /) -> Object:
    return _generic_or_plain(value, call.frame.run)[0]


@library_call("typing.get_args")
def _get_args(call: Call, value: Object, /) -> Object:
    return call.listing(_generic_or_plain(value, call.frame.run)[1], "tuple")
