"""Making classes, and their objects."""

from __future__ import annotations

import ast

from flake8_tooldocs.interpreter.attributes import attribute
from flake8_tooldocs.interpreter.branches import run_block
from flake8_tooldocs.interpreter.containers import attribute_dict
from flake8_tooldocs.interpreter.forgetting import forget, forget_call, forget_slot
from flake8_tooldocs.interpreter.frames import (
    METHODS,
    Call,
    Frame,
    calling,
    method,
    with_any_arguments,
)
from flake8_tooldocs.interpreter.joins import one_of
from flake8_tooldocs.interpreter.literals import docstring_of
from flake8_tooldocs.interpreter.records import annotated_in
from flake8_tooldocs.interpreter.values import (
    DOUBT,
    SCALARS,
    UNBOUND,
    Bound,
    Class,
    Dict,
    Foreign,
    FunctionValue,
    Generic,
    Given,
    Instance,
    List,
    Native,
    Object,
    Opaque,
    bare,
)
from flake8_tooldocs.syntax.nodes import last_name

_RECORDS = {
    "typing.NamedTuple": "NamedTuple",
    "typing.TypedDict": "TypedDict",
    "pydantic.BaseModel": "BaseModel",
    "pydantic_settings.BaseSettings": "BaseModel",
    "pydantic.BaseSettings": "BaseModel",
    **{f"enum.{name}": "enum" for name in "Enum StrEnum IntEnum Flag IntFlag".split()},
}
_DATA = {*SCALARS, List, Dict}
_WITHOUT_CONSTRUCTOR = ("builtins.object", "abc.", "typing.")


def define_class(frame: Frame, node: ast.ClassDef) -> Class:
    bases = [_unsubscripted(frame.evaluate(base)) for base in node.bases]
    keywords = {k.arg or "": Given(frame, k.value, frame.kept(k.value)) for k in node.keywords}
    body = frame.inner(node)
    body.annotations = {}
    body.slots["__doc__"] = docstring_of(body)
    run_block(body, node.body)
    cls = make_class(body, node, node.name, bases)
    cls.keywords = keywords
    meta = keywords["metaclass"].value if "metaclass" in keywords else cls.metaclass
    if type(meta) is Class:
        cls.metaclass = meta
    if type(meta) is FunctionValue or type(meta) is Class and meta.has("__prepare__"):
        cls.foreign_bases = [*cls.foreign_bases, why := cls.unknown("made by a metaclass")]
        for name in [key for key, stored in cls.slots.items() if type(bare(stored)) in _DATA]:
            forget_slot(cls, name, frame, why)
    if finish := METHODS.get((cls.record, "<class>")):
        finish(cls, frame)
    _run_hooks(cls, Call(frame, node, (), {k: v.stored for k, v in keywords.items()}))
    return cls


def make_class(body: Frame, node: ast.AST, name: str, bases: list[Object]) -> Class:
    cls = body.owner = Class(body, node, name)
    own = [base for base in bases if type(base) is Class]
    ancestors = [cls, *(each for base in own for each in base.lineage)]
    body.run.steps += len(cls.slots) // 4 + len(ancestors) ** 2 // 64  # Look-ups go through all.
    # Keeping the last mention puts a shared base after all its children.
    cls.lineage = list(reversed(dict.fromkeys(reversed(ancestors))))
    foreign = (each for base in bases for each in getattr(base, "foreign_bases", [base]))
    cls.foreign_bases = list({getattr(each, "dotted", id(each)): each for each in foreign}.values())
    kinds = (_RECORDS.get(getattr(base, "symbol", "")) for base in cls.foreign_bases)
    cls.record = next(filter(None, (*(base.record for base in own), *kinds)), "")
    cls.metaclass = next((base.metaclass for base in own if base.metaclass), None)
    for base in own:
        base.subclasses.append(cls)
    for key in map(str, cls.slots if own else ()):  # Python keeps `__private` names apart.
        if key[:2] == "__" != key[-2:] and any(base.has(key) for base in own):
            either = [cls.slots[key], *(base.find(key) for base in own if base.has(key))]
            cls.slots[key] = one_of(either, cls, "a private name of two classes")
    return cls


def _unsubscripted(base: Object) -> Object:
    if isinstance(base, Opaque) and base.options:
        base = base.options[0]  # As between a base and the stand-in for a missing package.
    return base.head if type(base) is Generic else base


def _run_hooks(cls: Class, call: Call) -> None:
    frame, name = call.frame, call.text(cls.name)
    for key, member in list(cls.slots.items()):
        if (
            type(member) is Instance
            and type(hook := member.cls.find("__set_name__")) is FunctionValue
        ):
            frame.call(hook, call.node, member, cls, call.text(str(key)))
    options = {k: v for k, v in call.kwargs.items() if k != "metaclass"}
    for key in ("__init_subclass__", "__pydantic_init_subclass__"):
        inherited = (each.slots[key] for each in cls.lineage[1:] if key in each.slots)
        if (hook := next(inherited, None)) is not None:
            call.with_arguments([cls], options).of(getattr(hook, "function", hook))
    if meta := cls.metaclass:
        parts = name, call.listing(list(cls.lineage[1:2]), "tuple"), attribute_dict(cls, frame)
        for hook in (meta.find("__new__"), meta.find("__init__")):
            if type(hook) is FunctionValue:  # `super().__new__(cls, ...)` gives the class back.
                frame.call(hook, call.node, cls, *parts)


@calling(Class)
def instantiate(cls: Class, call: Call) -> Object:
    if (meta := cls.metaclass) and type(hook := meta.find("__call__")) is FunctionValue:
        return call.of(Bound(hook, cls))
    return _instantiate(cls, call)


def _instantiate(cls: Class, call: Call) -> Object:
    frame = call.frame
    if make := METHODS.get((cls.record, "<call>")):
        return call.of(Native(make, (cls,)))
    if frame.run.handlers and _is_abstract(cls):
        frame.fail(TypeError, call.node)
    if (new := cls.find("__new__")) is UNBOUND:
        made = Instance(frame, call.node, cls)
    else:
        made = call.of(Bound(getattr(new, "function", new), cls))
    if type(made) is not Instance:
        return made
    own = next(
        (each for each in cls.lineage if "__init__" in each.slots or _gets_constructor(each)), None
    )
    if own and "__init__" in own.slots:
        call.of(attribute(made, "__init__", frame, call.node))
    elif own and cls.record == "dataclass" and not _has_sdk_base(cls, frame):
        METHODS["dataclass", "<fields>"](made, call)  # Its constructor calls no base's.
    elif call.args and new is UNBOUND and not cls.foreign_bases and frame.run.handlers:
        frame.fail(TypeError, call.node)
    else:
        _initialise(call, made)
    frame.run.host.made(made, frame)
    if type(finalizer := cls.find("__del__")) is FunctionValue:
        forget_call(finalizer, None, frame, call.unknown("changed by a finalizer"))
    if cls.has("__getattribute__") or cls.has("__delattr__"):
        return call.unknown("an object with its own access to attributes").among([made])
    return made


def _is_abstract(cls: Class) -> bool:
    members = (cls.find(name) for each in cls.lineage for name in each.slots)
    nodes = (getattr(getattr(each, "function", each), "node", None) for each in members)
    decorators = (each for node in nodes for each in getattr(node, "decorator_list", ()))
    return cls.inherits("abc.ABC") and "abstractmethod" in map(last_name, decorators)


def _has_sdk_base(cls: Class, frame: Frame) -> bool:
    return any(type(base) is Foreign and frame.run.host.is_sdks(base) for base in cls.foreign_bases)


def _gets_constructor(cls: Class) -> bool:
    return cls.dataclass is not None and cls.dataclass.get("init") is not False


@method(object, "__init__")
@with_any_arguments
def _initialise(call: Call, made: Object, /, *_: Object, **__: Object) -> None:
    """Run the constructor of a record, or of a base that we do not read."""
    if type(made) is not Instance:
        return
    frame, cls = call.frame, made.cls
    if fill := METHODS.get((cls.record, "<fields>")):
        fill(made, call)
    elif not _has_sdk_base(cls, frame):  # A base or a decorator may make fields of its attributes.
        by_position = (field.name for field in annotated_in(cls.lineage)[: len(call.args)])
        for name in (each for each in (*by_position, *call.kwargs) if each not in made.slots):
            if type(bare(cls.find(name))) in _DATA:
                frame.run.heap.write(made, name, call.result("set by a library's constructor"))
    for base in cls.foreign_bases:
        if type(base) is not Foreign:
            forget(call.values, frame, call.unknown("given to a base class"))
            frame.run.heap.write(made, DOUBT, call.unknown("set by a base class"))
        elif not (base.symbol.startswith(_WITHOUT_CONSTRUCTOR) or base.symbol in _RECORDS):
            call.of(Foreign(f"{base.dotted}().__init__", made))
            return


@method(object, "__new__")
@with_any_arguments
def _allocate(call: Call, _: Object, cls: Object, /, *rest: Object, **__: Object) -> Object:
    is_metaclass = len(rest) == 3 and type(cls) is Class and cls.metaclass is not None
    if is_metaclass and type(members := rest[2]) is Dict:
        for name, stored in list(members.slots.items()) if members.slots is not cls.slots else ():
            call.frame.run.heap.write(cls, name, stored)
    if type(cls) is not Class or is_metaclass:
        return cls
    return Instance(call.frame, call.node, cls)


@method(object, "__call__")
@with_any_arguments
def _call_as_type_does(call: Call, cls: Object, /, *_: Object, **__: Object) -> Object:
    return _instantiate(cls, call) if type(cls) is Class else call.result()


@method(object, "__init_subclass__")
@with_any_arguments
def _nothing(call: Call, /, *_: Object, **__: Object) -> None:
    """What `object` does."""


@method("ABCMeta", "register")
def _register(call: Call, cls: Class, virtual: Object, /) -> Object:
    """That of an abstract base, after which its subclasses cannot be told."""
    call.frame.run.heap.write(cls, "__subclasshook__", call.result())
    return virtual


@method(Class, "mro")
def _mro(call: Call, cls: Class) -> Object:
    return call.listing(list(attribute(cls, "__mro__", call.frame, call.node).items))


@method(Class, "__subclasses__")
def _subclasses(call: Call, cls: Class) -> Object:
    return call.listing(list(cls.subclasses))
