"""The objects of pydantic's models. It is no part of the standard library, but is as common."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from flake8_tooldocs.interpreter.containers import entries, put
from flake8_tooldocs.interpreter.forgetting import forget_slot
from flake8_tooldocs.interpreter.frames import Call, NotKnown, method
from flake8_tooldocs.interpreter.records import copied, dumped, fill_fields, record_fields
from flake8_tooldocs.interpreter.values import (
    UNBOUND,
    Class,
    Dict,
    Foreign,
    Instance,
    List,
    Object,
    bare,
)
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.syntax.nodes import identifiers_in, last_name

_VALIDATORS = ("field_validator", "validator", "model_validator", "root_validator")
_CONVERTING = frozenset(
    "AfterValidator BeforeValidator PlainValidator WrapValidator str_to_lower str_to_upper "
    "to_lower to_upper".split()
)
_STRIPPING = frozenset(("str_strip_whitespace", "anystr_strip_whitespace", "strip_whitespace"))
_SCALARS = {"int", "float", "bool"}
_CONTAINERS, _COPY = {"dict", "Dict", "list", "List"}, Foreign("copy.copy")
_SETTINGS = ("pydantic_settings.BaseSettings", "pydantic.BaseSettings")


@method("BaseModel", "<fields>")
def fill_model(made: Instance, call: Call) -> None:
    frame, cls = call.frame, made.cls
    fill_fields(made, call, by_position=False, copies=True)
    for field in record_fields(cls):  # Validation makes a new container.
        given = made.slots.get(field.name)
        if type(given) in (List, Dict) and identifiers_in(field.statement.annotation) & _CONTAINERS:
            frame.run.heap.write(made, field.name, frame.call(_COPY, call.node, given))
    if cls.inherits(*_SETTINGS):  # Each may come from the environment.
        for name in made.slots.keys() - call.kwargs.keys():
            settings = frozenset({(cls.node, name)})
            frame.run.heap.write(made, name, frame.run.assuming(made.slots[name], settings))
    configuration = _configuration(cls)
    changed = {*_validated(cls), *_converted(made, configuration)}
    if {"extra", "allow"} <= configuration:
        for name in call.kwargs.keys() - made.slots.keys():
            frame.run.heap.write(made, name, call.kwargs[name])
    elif _may_have_other_names(cls) and call.kwargs.keys() - made.slots.keys():
        changed |= made.slots.keys() - call.kwargs.keys()
    for name in sorted(changed & made.slots.keys()):
        forget_slot(made, name, frame, cls.unknown("set by a validator"))
    if (hook := cls.find("model_post_init")) is not UNBOUND:
        frame.call(hook, call.node, made, None)


def _may_have_other_names(cls: Class) -> bool:
    return any(each.module.mentions("alias_generator", "validation_alias") for each in cls.lineage)


def _converted(made: Instance, configuration: set[str]) -> Iterator[str]:
    """Yield the fields that their type or the model's configuration may change."""
    for field in record_fields(made.cls):
        own, given = identifiers_in(field.statement.annotation), bare(made.slots.get(field.name))
        words, is_text = own | configuration, type(given) is Text
        is_typed = "str" not in own and (own & _SCALARS or type(field.annotation.value) is Class)
        is_padded = is_text and given.value != given.value.strip()
        if is_text and is_typed or is_padded and words & _STRIPPING or words & _CONVERTING:
            yield field.name


def _configuration(cls: Class) -> set[str]:
    """Return the words of a model's `model_config`, `Config` and class keywords."""
    parts = (each for owner in cls.lineage for each in ast.iter_child_nodes(owner.node))
    kinds = (ast.Assign, ast.ClassDef, ast.keyword)
    return {word for each in parts if isinstance(each, kinds) for word in identifiers_in(each)}


def _validated(cls: Class) -> set[str]:
    """Return the names that a validator is for, or that one for the whole model may set."""
    found = set[str]()
    for statement in (each for owner in cls.lineage for each in getattr(owner.node, "body", ())):
        for decorator in getattr(statement, "decorator_list", ()):
            if last_name(decorator) in _VALIDATORS[:2]:
                found |= identifiers_in(decorator)
            elif last_name(decorator) in _VALIDATORS:
                nodes = list(ast.walk(statement))
                found |= {node.arg for node in nodes if isinstance(node, ast.keyword) and node.arg}
                found |= {str(node.value) for node in nodes if isinstance(node, ast.Constant)}
                stores = (n for n in nodes if isinstance(getattr(n, "ctx", None), ast.Store))
                found |= {word for node in stores for word in identifiers_in(node)}
    return found


@method("BaseModel", "model_dump", "dict")
def _dump(
    call: Call, record: Object, /, *, exclude_none: Object = False, mode: Object = None
) -> Object:
    made = dumped(record, call.frame, call.node)
    if type(made) is not Dict or type(exclude_none) is not bool:
        raise NotKnown
    for key, stored in entries(made, call.frame) if exclude_none else ():
        if bare(stored) is None:
            put(made, key, UNBOUND, call.frame)
    return made


@method("BaseModel", "model_copy")
def _copy(call: Call, record: Instance, /, *, update: Object = None) -> Object:
    changes = Dict(call.frame, call.node) if update is None else update
    if type(changes) is not Dict:
        raise NotKnown
    return copied(record, changes, call)


@method("BaseModel", "model_validate")
def _validate(call: Call, cls: Object, table: Object, /) -> Object:
    if type(table) is not Dict or table.has_unknown_keys:
        raise NotKnown
    given = {key: stored for key, stored in table.slots.items() if stored is not UNBOUND}
    return call.with_arguments((), {str(key): each for key, each in given.items()}).of(cls)
