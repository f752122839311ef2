"""Getting and setting attributes."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Sequence
from functools import partial

from flake8_tooldocs.interpreter.containers import attribute_dict, dict_of, like, primitive
from flake8_tooldocs.interpreter.forgetting import (
    MUTATING_METHODS,
    forget,
    forget_behind,
    note_change,
)
from flake8_tooldocs.interpreter.frames import (
    ATTRIBUTES,
    LIBRARY_VALUES,
    METHODS,
    Frame,
    NotModelled,
    attributes_of,
)
from flake8_tooldocs.interpreter.joins import one_of
from flake8_tooldocs.interpreter.literals import docstring_of
from flake8_tooldocs.interpreter.values import (
    DOUBT,
    UNBOUND,
    Bound,
    Class,
    Descriptor,
    Dict,
    Foreign,
    ForeignObject,
    FunctionValue,
    Generic,
    Instance,
    Lazy,
    List,
    Maybe,
    Mutable,
    Native,
    Object,
    Opaque,
    Oversized,
    Partial,
    Provenance,
    Super,
    bare,
    names_a_class,
    options_of,
)
from flake8_tooldocs.model.text import Text

# These add no attribute that a project would ask for, other than the few below.
_CLOSED_BASES = ("builtins.object", "abc.", "typing.", "enum.", "pydantic.BaseModel")
_MEMBER_OF_RECORDS = re.compile(r"__\w+__|_\w+_|_fields|_make|model_\w+|json|construct|parse_\w+")
_PYTHON_TYPES = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}
_LONGEST_NAME = 300


def attribute(owner: Object, name: str, frame: Frame, node: ast.AST) -> Object:
    """Return what is stored: UNBOUND if there surely is nothing, a Maybe if there may be."""
    if reader := ATTRIBUTES.get(type(owner)):
        return reader(owner, name, frame, node)
    if model := METHODS.get((type(owner), name)):
        return Native(model, (owner,))
    if owner is None or type(owner) in (bool, int, float):
        if not hasattr(owner, name):
            return UNBOUND
    return Maybe(frame.opaque(f"the attribute {name!r}", node))


def get(owner: Object, name: str, frame: Frame, node: ast.AST) -> Object:
    stored = attribute(owner, name, frame, node)
    return frame.fail(AttributeError, node) if stored is UNBOUND else frame.run.opened(stored)


def set_attribute(owner: Object, name: str, stored: Object, frame: Frame, node: ast.AST) -> None:
    """Set an attribute, or delete it with UNBOUND."""
    run = frame.run
    if type(owner) is ForeignObject and not names_a_class(owner.dotted):
        forget_behind(owner, name, frame, frame.opaque("modified", node))
    if isinstance(owner, Opaque):
        forget_behind(owner.among(()), name, frame, frame.opaque("modified", node))
        for option in (each for each in owner.options if isinstance(each, Mutable)):
            old = option.slots.get(name, UNBOUND)
            if len(options_of(owner)) == 1:
                set_attribute(option, name, stored, frame, node)
            elif old is not UNBOUND and stored is not UNBOUND:
                run.heap.write(option, name, like(old, one_of([bare(old), stored], option)))
            else:
                run.heap.write(option, name, frame.opaque("it may have been set", node))
        forget(owner.reach, frame, frame.opaque("modified", node))
        owner.reach = (*owner.reach, bare(stored)) if owner.reach else ()
    elif type(owner) is Instance and type(found := owner.cls.find(name)) is Descriptor:
        if found.setter is not None:
            frame.call(found.setter, node, owner, stored)
        elif found.kind == "property":
            frame.fail(AttributeError, node)
        else:
            run.heap.write(owner, name, stored)
    elif type(owner) is Instance and type(found) is Instance and found.cls.has("__set__"):
        frame.call(found.cls.find("__set__"), node, found, owner, stored)
    elif type(owner) is Instance and name in ("__class__", "__dict__"):
        forget([owner], frame, frame.opaque("modified", node))
    elif type(owner) is Instance and type(hook := owner.cls.find("__setattr__")) is FunctionValue:
        frame.call(hook, node, owner, frame.text(name, node), stored)
    elif type(owner) is Instance and run.handlers and _refuses(owner.cls, name):
        frame.fail(AttributeError, node)
    elif type(owner) is Class and owner.metaclass and owner.metaclass.has("__setattr__"):
        frame.call(owner.metaclass.find("__setattr__"), node, owner, frame.text(name, node), stored)
    elif type(owner) is Class and name == "__bases__":
        owner.lineage, owner.foreign_bases = (owner,), [frame.opaque("modified", node)]
    elif isinstance(owner, Mutable) and not isinstance(owner, (List, Dict)):
        run.heap.write(owner, name, stored)
        if type(owner) is ForeignObject:
            run.host.made(owner, frame)
        elif type(owner) is FunctionValue and not hasattr(set_attribute, name):
            run.marks.add(name)
    elif type(owner) is Foreign and isinstance(owner.owner, Mutable):
        note_change(owner, frame, frame.opaque("modified", node))
        run.heap.write(owner.owner, owner.dotted.rpartition("().")[2] + f".{name}", stored)


def _refuses(cls: Class, name: str) -> bool:
    """Tell whether the objects of a class are frozen, or have no slot for a name."""
    if cls.record == "NamedTuple" or (cls.dataclass or {}).get("frozen") is True:
        return True
    slots: list[Object] = [each.slots.get("__slots__") for each in cls.lineage]
    if cls.foreign_bases or any(type(each) is not List for each in slots):
        return False
    names = {getattr(each, "value", "__dict__") for own in slots for each in own.items}
    return names.isdisjoint((name, "__dict__"))


@attributes_of(Opaque, Oversized)
def _of_unknown(owner: Opaque, name: str, frame: Frame, node: ast.AST) -> Object:
    if not owner.options:
        return Maybe(owner)
    found = [attribute(each, name, frame, node) for each in options_of(owner)]
    present = [each for each in found if each is not UNBOUND]
    if not present:
        return UNBOUND
    value = one_of([frame.run.opened(each) for each in present], frame.place(node))
    is_sure = len(present) == len(found) and Maybe not in map(type, present)
    return value if is_sure else Maybe(value)


@attributes_of(Text, List, Lazy, Dict)
def _of_builtin(owner: Text | List | Dict, name: str, frame: Frame, node: ast.AST) -> Object:
    kind = _PYTHON_TYPES.get(owner.kind, object) if isinstance(owner, List) else None
    kind = kind or (str if type(owner) is Text else dict)
    if name == "__class__":
        return Foreign(f"builtins.{kind.__name__}")
    if model := METHODS.get((kind, name)):
        return Native(model, (owner,))
    if name in MUTATING_METHODS and hasattr(kind, name):
        return Native(_not_modelled, (owner,))
    if hasattr(kind, name) or kind is object:
        return frame.opaque("built by a call", node).reaching([owner])
    return UNBOUND


def _not_modelled(*_: Object, **__: Object) -> None:
    raise NotModelled


@attributes_of(Foreign)
def _of_foreign(owner: Foreign, name: str, frame: Frame, node: ast.AST) -> Object:
    if name in ("__name__", "__qualname__") and owner.dotted.startswith("builtins."):
        return frame.text(owner.name, node)
    if owner.dotted in ("builtins.int", "builtins.str") and name in ("__origin__", "__args__"):
        return UNBOUND
    if len(owner.dotted) > _LONGEST_NAME:
        return Maybe(frame.opaque("a value from elsewhere", node, Provenance.LIBRARY))
    return foreign_named(f"{owner.dotted}.{name}", owner.owner, frame, node)


def foreign_named(dotted: str, owner: Object, frame: Frame, node: ast.AST) -> Object:
    if model := LIBRARY_VALUES.get(dotted):
        return model(frame, node)
    found = Foreign(dotted, owner)
    if owner is None:
        return found
    stored = owner.slots.get(dotted.rpartition("().")[2], UNBOUND)
    return frame.run.host.member(found, frame, node) if stored is UNBOUND else stored


@attributes_of(ForeignObject)
def _of_foreign_object(owner: ForeignObject, name: str, frame: Frame, node: ast.AST) -> Object:
    if len(owner.dotted) > _LONGEST_NAME:
        return Maybe(frame.opaque("a value from elsewhere", node, Provenance.LIBRARY))
    return foreign_named(f"{owner.dotted}().{name}", owner, frame, node)


@attributes_of(FunctionValue)
def _of_function(owner: FunctionValue, name: str, frame: Frame, node: ast.AST) -> Object:
    stored = owner.slots.get(name, UNBOUND)
    return _over(stored, partial(_built_into_function, owner, name, frame, node), frame, node)


def _over(stored: Object, beneath: Callable[[], Object], frame: Frame, node: ast.AST) -> Object:
    """Return an attribute, or what it hides if it need not be there."""
    if frame.run.is_absent(stored):
        return beneath()
    if type(stored) is not Maybe or (hidden := beneath()) is UNBOUND:
        return stored
    either = one_of([stored, hidden], frame.place(node))
    return Maybe(either) if type(hidden) is Maybe else either


def _in_lineage(lineage: Sequence[Class], name: str, frame: Frame, node: ast.AST) -> Object:
    for index, cls in enumerate(lineage):
        if (stored := cls.slots.get(name, UNBOUND)) is not UNBOUND:
            beneath = partial(_in_lineage, lineage[index + 1 :], name, frame, node)
            return _over(stored, beneath, frame, node)
    return UNBOUND


def _built_into_function(owner: FunctionValue, name: str, frame: Frame, node: ast.AST) -> Object:
    if name in ("__name__", "__qualname__"):
        is_nested = name == "__qualname__" and owner.closure.parent is not None
        own = owner.closure.text(getattr(owner.node, "name", "<lambda>"), owner.node)
        return owner.unknown("a qualified name") if is_nested else own
    if name == "__doc__":
        return docstring_of(owner) if owner.doubt is None else docstring_of(owner) or owner.doubt
    if name == "__module__":
        return owner.closure.top.slots.get("__name__")
    if name == "__dict__":
        return attribute_dict(owner, frame)
    if name in ("__annotations__", "__defaults__", "__kwdefaults__", "__code__"):
        owner.note_inspected()
    if name == "__annotations__":
        made = dict_of(((key, each.stored) for key, each in owner.annotations.items()), frame, node)
        frame.run.heap.write(owner, name, made)
        return made
    if name == "__globals__":
        return attribute_dict(owner.closure.top, frame)
    if name == "__closure__":
        return frame.opaque("a closure", node).reaching([attribute_dict(owner.closure, frame)])
    if name == "cache_clear" and owner.results is not None:
        return Native(METHODS[dict, "clear"], (owner.results,))
    if name == "__call__":
        return owner
    if hasattr(_of_function, name) or owner.doubt is not None:
        defaults = owner.written.values() if name.endswith("defaults__") else ()
        return Maybe(frame.opaque(f"the attribute {name!r}", node).reaching(map(bare, defaults)))
    return UNBOUND


@attributes_of(Bound)
def _of_method(owner: Bound, name: str, frame: Frame, node: ast.AST) -> Object:
    own = {"__self__": owner.receiver, "__func__": owner.function}
    return own[name] if name in own else attribute(owner.function, name, frame, node)


@attributes_of(Descriptor)
def _of_descriptor(owner: Descriptor, name: str, frame: Frame, node: ast.AST) -> Object:
    if name == "setter":
        return Native(lambda _, setter: owner._replace(setter=setter))
    is_own = name in ("__func__", "fget", "func")
    return owner.function if is_own else attribute(owner.function, name, frame, node)


@attributes_of(Partial)
def _of_partial(owner: Partial, name: str, frame: Frame, node: ast.AST) -> Object:
    if name in owner.slots or name == "func":
        return owner.slots.get(name, owner.function)
    if name == "keywords":
        table = attribute_dict(owner, frame)
        table.slots = owner.kwargs
        return table
    if name == "args":
        return List(frame, node, list(map(bare, owner.args)), "tuple")
    is_own = name in ("__doc__", "__dict__", "__class__", "__call__")
    return frame.opaque("made by partial", node) if is_own else UNBOUND


@attributes_of(Generic)
def _of_generic(owner: Generic, name: str, frame: Frame, node: ast.AST) -> Object:
    if type(owner.head) is Class:
        return attribute(owner.head, name, frame, node)
    return Maybe(frame.opaque("a part of a type", node))


@attributes_of(Class)
def _of_class(owner: Class, name: str, frame: Frame, node: ast.AST) -> Object:
    if name in ("__name__", "__qualname__") and name not in owner.slots:
        return owner.body.text(owner.name, owner.node)
    if name == "__dict__":
        return attribute_dict(owner, frame)
    is_made_up = owner.dataclass is not None or owner.record == "NamedTuple"
    if name == "__doc__" and is_made_up and owner.slots.get(name) is None:
        return owner.unknown("the docstring that Python makes up")
    if name in ("__mro__", "__bases__"):
        ancestors = [*owner.lineage, *owner.foreign_bases, Foreign("builtins.object")]
        order = List(frame, node, ancestors, "tuple")
        return order if name == "__mro__" else owner.unknown(name).reaching([order])
    stored = _in_lineage(owner.lineage, name, frame, node)
    if (meta := owner.metaclass) and (shared := meta.find(name)) is not UNBOUND:
        is_missing = stored is UNBOUND and not hasattr(object, name)
        if is_missing or getattr(shared, "kind", "") == "property":
            return _bound(shared, meta, owner, frame, node)
    if stored is not UNBOUND:
        return _bound(stored, owner, None, frame, node)
    return _inherited(owner, owner, name, frame, node)


@attributes_of(Instance)
def _of_instance(owner: Instance, name: str, frame: Frame, node: ast.AST) -> Object:
    stored = owner.slots.get(name, UNBOUND)
    return _over(stored, partial(_from_its_class, owner, name, frame, node), frame, node)


def _from_its_class(owner: Instance, name: str, frame: Frame, node: ast.AST) -> Object:
    cls, doubt = owner.cls, owner.slots.get(DOUBT)
    if (stored := _in_lineage(cls.lineage, name, frame, node)) is not UNBOUND:
        if doubt is None or type(stored) in (FunctionValue, Descriptor):
            return _bound(stored, cls, owner, frame, node, name)
        return one_of([stored, bare(doubt)], owner)
    if name in ("__class__", "__dict__"):
        return cls if name == "__class__" else attribute_dict(owner, frame)
    if (hook := cls.find("__getattr__")) is not UNBOUND:
        return Maybe(frame.call(hook, node, owner, frame.text(name, node)))
    if (value := primitive(owner)) is not owner:
        return attribute(value, name, frame, node)
    stored = _inherited(cls, owner, name, frame, node)
    return Maybe(bare(doubt)) if stored is UNBOUND and doubt is not None else stored


@attributes_of(Super)
def _of_super(owner: Super, name: str, frame: Frame, node: ast.AST) -> Object:
    receiver = owner.receiver
    cls = receiver.cls if type(receiver) is Instance else receiver
    cls = cls if type(cls) is Class and owner.after in cls.lineage else owner.after
    for ancestor in cls.lineage[cls.lineage.index(owner.after) + 1 :]:
        if (stored := ancestor.slots.get(name, UNBOUND)) is not UNBOUND:
            return _bound(stored, cls, None if receiver is cls else receiver, frame, node)
    if model := METHODS.get((object, name)):
        return Native(model, (receiver,))
    if not isinstance(receiver, Mutable):
        return Maybe(frame.opaque("an inherited member", node))
    return _inherited(cls, receiver, name, frame, node)


def _bound(
    stored: Object, cls: Class, instance: Object, frame: Frame, node: ast.AST, name: str = ""
) -> Object:
    """Return a member of a class as it is when it is taken from that class, or from an object."""
    if type(stored) is FunctionValue:
        return stored if instance is None else Bound(stored, instance)
    if isinstance(stored, Opaque) and stored.options:
        return stored.among([_bound(o, cls, instance, frame, node) for o in stored.options])
    if type(stored) is Instance and (getter := stored.cls.find("__get__")) is not UNBOUND:
        return frame.call(getter, node, stored, instance, cls)
    if type(stored) is not Descriptor:
        return stored
    if stored.kind in ("staticmethod", "classmethod"):
        return stored.function if stored.kind == "staticmethod" else Bound(stored.function, cls)
    if instance is None:
        return stored
    value = frame.run.keeping(lambda: frame.call(stored.function, node, instance))
    if stored.kind == "cached_property" and name:
        frame.run.heap.write(instance, name, value)
    return value


def _inherited(cls: Class, owner: Mutable, name: str, frame: Frame, node: ast.AST) -> Object:
    """Return what a base that we do not read may supply."""
    if model := METHODS.get((cls.record, name)) or METHODS.get((type(owner), name)):
        return Native(model, (owner,))
    for base in cls.foreign_bases:
        if type(base) is not Foreign:
            return Maybe(frame.opaque(f"the attribute {name!r}", node))
        if not base.symbol.startswith(_CLOSED_BASES) or _MEMBER_OF_RECORDS.fullmatch(name):
            found = Foreign(f"{base.dotted}{'()' * (owner is not cls)}.{name}", owner)
            return frame.run.host.member(found, frame, node)
    metaclass = cls.keywords["metaclass"].value if "metaclass" in cls.keywords else None
    is_abstract = cls.inherits("abc.ABC") or metaclass == Foreign("abc.ABCMeta")
    if owner is cls and is_abstract and (model := METHODS.get(("ABCMeta", name))):
        return Native(model, (owner,))
    return Maybe(frame.opaque(f"the attribute {name!r}", node)) if hasattr(type, name) else UNBOUND
