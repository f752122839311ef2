"""Classes whose objects are made from their fields: dataclasses, named tuples and models."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from flake8_tooldocs.interpreter.containers import dict_of, like
from flake8_tooldocs.interpreter.data import snapshot
from flake8_tooldocs.interpreter.frames import Call, Frame
from flake8_tooldocs.interpreter.joins import one_of
from flake8_tooldocs.interpreter.values import (
    DOUBT,
    UNBOUND,
    Class,
    Dict,
    ForeignObject,
    FunctionValue,
    Given,
    Instance,
    List,
    Maybe,
    Object,
    bare,
)
from flake8_tooldocs.model import limits
from flake8_tooldocs.syntax.nodes import last_name

MAKER = "<maker>"  # Among a dataclass's options, the package of its decorator.
_FIELD_MAKERS = ("Field", "FieldInfo", "PrivateAttr", "field", "ib", "attrib")
_SERIALIZERS = ("computed_field", "field_serializer", "model_serializer")


class RecordField(NamedTuple):
    name: str
    annotation: Given
    statement: ast.AnnAssign
    owner: Class
    is_keyword_only: bool

    @property
    def default(self) -> Given | None:
        """What the class's body assigns to it."""
        node, stored = self.statement.value, self.owner.body.slots.get(self.name, UNBOUND)
        return Given(self.owner.body, node, stored) if node and stored is not UNBOUND else None


def record_fields(cls: Class) -> list[RecordField]:
    """Of a dataclass's relatives, only those that are decorated themselves add fields."""
    owners = (c for c in cls.lineage if cls.record != "dataclass" or c.dataclass is not None)
    return annotated_in(list(owners))


def is_made_by(cls: Class, package: str) -> bool:
    makers = (each.dataclass[MAKER] for each in cls.lineage if each.dataclass)
    return bool(next(makers, "").startswith(package))


def annotated_in(lineage: Sequence[Class]) -> list[RecordField]:
    return list({f.name: f for each in lineage[::-1] for f in _own_fields(each)}.values())


def _own_fields(cls: Class) -> Iterator[RecordField]:
    is_keyword_only = bool(cls.dataclass and cls.dataclass.get("kw_only") is True)
    for name, (annotation, statement) in cls.body.annotations.items():
        kind = last_name(statement.annotation)
        is_keyword_only = is_keyword_only or kind == "KW_ONLY"
        if kind not in ("ClassVar", "KW_ONLY") and name != "model_config":
            yield RecordField(name, annotation, statement, cls, is_keyword_only)


def field_options(default: Object) -> dict[str, Object] | None:
    """Return the arguments of a default that is `Field(...)` or the like."""
    if type(default) is not ForeignObject or default.dotted.rpartition(".")[2] not in _FIELD_MAKERS:
        return None
    options = {name: given.stored for name, given in default.keywords.items()}
    return {**{"default": given.stored for given in default.positional[:1]}, **options}


def fill_fields(made: Instance, call: Call, *, by_position: bool, copies: bool = False) -> set[str]:
    """Set an object's fields from a call or else from their defaults. Return those of the call."""
    frame, positional, given = call.frame, list(call.args) if by_position else [], set[str]()
    for field in record_fields(made.cls):
        frame.run.steps += 1
        default = (field.owner if made.cls.record == "dataclass" else made.cls).find(field.name)
        options = field_options(default)
        alias = getattr(bare((options or {}).get("alias")), "value", None)
        keys = (alias, field.name.lstrip("_") if is_made_by(made.cls, "attr") else field.name)
        given.add(field.name)
        key = next((each for each in keys if each in call.kwargs), None)
        is_by_position = not options or {"init", "kw_only"}.isdisjoint(options)
        if positional and is_by_position and not field.is_keyword_only:
            stored = positional.pop(0)
        elif key:
            stored = call.kwargs[key]
        elif call.rest is not None:
            stored = call.rest
        else:
            given.remove(field.name)
            stored = default if options is None else _default_of(options, call)
            stored = snapshot(stored, frame) if copies else stored
            stored = UNBOUND if made.cls.has(DOUBT) else stored
        if stored is UNBOUND and by_position and is_by_position:
            frame.fail(TypeError, call.node)
        if stored is UNBOUND or type(stored) is Maybe or "converter" in (options or ()):
            stored = call.unknown(f"the field {field.name!r}").reaching([bare(stored)])
        is_set = by_position and last_name(field.statement.annotation) != "InitVar"
        if is_set and type(hook := made.cls.find("__setattr__")) is FunctionValue:
            frame.call(hook, call.node, made, call.text(field.name), stored)
        else:
            frame.run.heap.write(made, field.name, stored)
    return given


def _default_of(options: dict[str, Object], call: Call) -> Object:
    if (factory := options.get("default_factory", options.get("factory"))) is not None:
        return call.frame.run.keeping(lambda: call.frame.call(factory, call.node))
    default = options.get("default", UNBOUND)
    return UNBOUND if default is ... else default


def copied(original: Instance, changes: Dict, call: Call) -> Instance:
    made = Instance(call.frame, call.node, original.cls)
    made.slots.update(original.slots)
    made.copy_of = (original,)
    call.frame.run.steps += len(made.slots) // 8
    for name, stored in changes.slots.items():
        is_sure = isinstance(name, str) and type(stored) is not Maybe
        if not is_sure and stored is not UNBOUND:
            why = call.unknown("it may be replaced")
            made.slots.update({key: one_of([v, why], call) for key, v in made.slots.items()})
        elif is_sure:
            made.slots[name] = stored
    call.frame.run.host.made(made, call.frame)
    return made


def _has_serializer(cls: Class) -> bool:
    members = (each for owner in cls.lineage for each in getattr(owner.node, "body", ()))
    decorators = (d for each in members for d in getattr(each, "decorator_list", ()))
    return any(last_name(each) in _SERIALIZERS for each in decorators)


def _is_excluded(field: RecordField) -> bool:
    options = field_options(field.default.value) if field.default else None
    return options is not None and options.get("exclude") is True


def dumped(stored: Object, frame: Frame, node: ast.AST, depth: int = 0) -> Object:
    """Return a deep copy in which each record is a dict."""
    value = bare(stored)
    frame.run.steps += 1
    if depth > limits.NESTING.most or frame.run.is_spent:
        return frame.opaque("built by a call", node)

    def inner(part: Object) -> Object:
        return like(
            part, dumped(part.value if type(part) is Maybe else part, frame, node, depth + 1)
        )

    if type(value) is List:
        return List(frame, node, list(map(inner, value.items)), value.kind)
    if type(value) is Dict:
        held = (each for each in value.slots.items() if each[1] is not UNBOUND)
        made = dict_of(((value.keys.get(key, key), inner(part)) for key, part in held), frame, node)
        made.schema, made.copy_of = value.schema, (value,)
        return made
    if type(value) is Instance and value.cls.record in ("dataclass", "BaseModel"):
        if _has_serializer(value.cls):
            return frame.opaque("made by a serializer", node)
        fields = {field.name: field for field in record_fields(value.cls)}
        names = [name for name in fields if name in value.slots and not _is_excluded(fields[name])]
        if value.cls.record == "BaseModel":  # It may allow others.
            others = (n for n in value.slots if type(n) is str and n[:1].isalpha())
            names += (n for n in others if n not in fields and not value.cls.has(n))
        made = dict_of(((name, inner(value.slots[name])) for name in names), frame, node)
        made.copy_of = (value,)
        return made
    return stored
