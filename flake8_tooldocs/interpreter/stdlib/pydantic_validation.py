"""What pydantic does to the fields of a new object, by their types and by its validators."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from flake8_tooldocs.interpreter.containers import as_python
from flake8_tooldocs.interpreter.forgetting import forget_call, forget_slot
from flake8_tooldocs.interpreter.frames import Call, Raised, library_call
from flake8_tooldocs.interpreter.records import RecordField, record_fields
from flake8_tooldocs.interpreter.values import (
    NO_ASSUMPTIONS,
    Class,
    Dict,
    Foreign,
    ForeignObject,
    FunctionValue,
    Generic,
    Instance,
    List,
    Maybe,
    Native,
    Object,
    TypeAlias,
    bare,
)
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.syntax.nodes import identifiers_in, nodes_in, parameters_of

_VALIDATES = "<validates>"
_RECORD = "<record>"
_CONVERTING = frozenset(
    "AfterValidator BeforeValidator PlainValidator WrapValidator str_to_lower str_to_upper "
    "to_lower to_upper use_enum_values".split()
)
_STRIPPING = frozenset(("str_strip_whitespace", "anystr_strip_whitespace", "strip_whitespace"))
_PARSED = frozenset(("int", "float", "bool", _RECORD))
_CONTAINERS, _COPY = {"dict", "Dict", "list", "List"}, Foreign("copy.copy")


class _Validator(NamedTuple):
    function: FunctionValue
    fields: frozenset[str]  # There are none if it is for the whole object.
    mode: str
    takes_class: bool
    takes_defaults: bool


def _decorator(mode: str, call: Call, /, *fields: Object, **options: Object) -> Object:
    def mark(later: Call, member: Object) -> Object:
        if type(function := getattr(member, "function", member)) is FunctionValue:
            first = [each.arg for each in parameters_of(function.node)[:1]]
            takes_class = function is not member or first == ["cls"]
            validator = _Validator(function, names, mode, takes_class, "always" in options)
            later.frame.run.heap.write(function, _VALIDATES, validator)
        return member

    is_bare = bool(fields) and type(fields[0]) is not Text and mode == "root"
    names = frozenset(as_python(each, call.frame.run) for each in fields[is_bare:])
    mode = "before" if options.get("pre") is True else getattr(options.get("mode"), "value", mode)
    mode = "wrap" if "each_item" in options else mode
    return mark(call, fields[0]) if is_bare else Native(mark)


for _name in ("field_validator", "validator", "model_validator", "root_validator"):
    library_call(f"pydantic.{_name}")(partial(_decorator, "root" if "root" in _name else "after"))


def validate_fields(made: Instance, call: Call, given: set[str]) -> None:
    """`given` are the fields that do not have their defaults."""
    frame, cls = call.frame, made.cls
    validators, configuration = _validators_of(cls), configuration_of(cls)
    why = cls.unknown("set by a validator")
    frame.run.risks += bool(given)
    for field in (each for each in record_fields(cls) if each.name in made.slots):
        name = field.name
        is_given = name in given or "validate_default" in configuration
        own = [v for v in validators if v.fields & {name, "*"} and (is_given or v.takes_defaults)]
        for validator in (each for each in own[::-1] if each.mode != "after"):
            _replace(made, name, validator, call)
        words = words_of_type(field) if is_given else set()
        if is_given and _is_converted(bare(made.slots[name]), words, configuration):
            forget_slot(made, name, frame, why)
        elif type(made.slots[name]) in (List, Dict) and words & _CONTAINERS:
            frame.run.heap.write(made, name, frame.call(_COPY, call.node, made.slots[name]))
        for validator in (each for each in own if each.mode == "after"):
            _replace(made, name, validator, call)
    # These hand all the values to libraries so often that following them would lose each.
    for validator in (each for each in validators if not each.fields and each.mode != "after"):
        forget_call(validator.function, None, frame, why)
        for name in sorted(made.slots.keys() & _keys_and_targets(validator.function.node)):
            forget_slot(made, name, frame, why)


def validate_whole(made: Instance, call: Call) -> None:
    for validator in _validators_of(made.cls):
        if not validator.fields and validator.mode == "after":
            _run(validator, call, made)


def _validators_of(cls: Class) -> list[_Validator]:
    members = {name: each for owner in cls.lineage[::-1] for name, each in owner.slots.items()}
    functions = (getattr(each, "function", each) for each in members.values())
    marks = (each.slots.get(_VALIDATES) for each in functions if type(each) is FunctionValue)
    return [each for each in marks if type(each) is _Validator]


def _replace(made: Instance, name: str, validator: _Validator, call: Call) -> None:
    run, stored = call.frame.run, made.slots[name]
    value = _run(validator, call, *[made.cls] * validator.takes_class, stored)
    run.heap.write(made, name, run.assuming(value, getattr(stored, "settings", NO_ASSUMPTIONS)))


def _run(validator: _Validator, call: Call, *args: Object) -> Object:
    """Whatever else it takes, such as the other values, is unknown."""
    own = Call(call.frame, call.node, args)
    own.rest = call.unknown("given to a validator")
    own.more, own.has_more_keywords = [Maybe(own.rest)], True
    try:
        return own.of(validator.function)
    except Raised:
        return call.frame.fail(ValueError, call.node)


def _is_converted(value: Object, words: set[str], configuration: set[str]) -> bool:
    if (words | configuration) & _CONVERTING:
        return True
    if type(value) is Text:
        is_padded = value.value != value.value.strip()
        is_parsed = "str" not in words and bool(words & _PARSED)
        return is_parsed or is_padded and bool((words | configuration) & _STRIPPING)
    parts = value.slots.values() if type(value) is Dict else getattr(value, "items", ())
    is_plain = type(value) is Dict and not words & _CONTAINERS
    return _RECORD in words and (is_plain or Dict in map(type, map(bare, parts)))


def words_of_type(field: RecordField) -> set[str]:
    """Return the library's names and keywords in a field's type, through any alias."""
    words, pending = set[str](), [field.annotation.value]
    for part in pending:
        if type(part) is Generic and len(pending) < limits.NESTING.most:
            pending += (part.head, *(each.value for each in part.arguments))
        elif type(part) is TypeAlias:
            pending.append(part.aliased.value)
        elif type(part) is Class and part.record in ("BaseModel", "dataclass", "enum"):
            words.add(_RECORD)
        elif type(part) is Foreign or type(part) is ForeignObject:
            words.update((part.dotted.rpartition(".")[2], *getattr(part, "keywords", ())))
    return words


def configuration_of(cls: Class) -> set[str]:
    """Return the words of a model's `model_config`, `Config`, keywords and decorators."""

    def read() -> set[str]:
        parts = (each for owner in cls.lineage for each in ast.iter_child_nodes(owner.node))
        kinds = (ast.Assign, ast.ClassDef, ast.keyword, ast.Call)
        return {word for each in parts if isinstance(each, kinds) for word in identifiers_in(each)}

    return cls.once(configuration_of, read, set)


def _keys_and_targets(function: ast.AST) -> Iterator[str]:
    for node in nodes_in(function):
        if isinstance(node, ast.keyword) and node.arg:
            yield node.arg
        elif isinstance(node, ast.Constant):
            yield str(node.value)
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            yield from identifiers_in(node)
