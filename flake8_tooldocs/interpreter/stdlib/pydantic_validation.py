"""What pydantic does to the fields of a new object, by their types and by its validators."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from flake8_tooldocs.interpreter.forgetting import forget, forget_slot
from flake8_tooldocs.interpreter.frames import Call, Raised, library_call, with_any_arguments
from flake8_tooldocs.interpreter.records import RecordField, field_options, record_fields
from flake8_tooldocs.interpreter.values import (
    NO_ASSUMPTIONS,
    Assumed,
    Class,
    Descriptor,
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
_RECORD, _ENUM = "<record>", "<enum>"
_CONVERTING = frozenset(
    "AfterValidator BeforeValidator PlainValidator WrapValidator str_to_lower str_to_upper "
    "to_lower to_upper".split()
)
_STRIPPING = frozenset(("str_strip_whitespace", "anystr_strip_whitespace", "strip_whitespace"))
_PARSED = frozenset(("int", "float", "bool", _RECORD))
_CONTAINERS, _COPY = {"dict", "Dict", "list", "List"}, Foreign("copy.copy")


class _Validator(NamedTuple):
    function: FunctionValue
    fields: frozenset[str]  # There are none if it is for the whole object.
    mode: str
    takes_class: bool
    may_take_defaults: bool


def _decorator(mode: str, call: Call, /, *fields: Object, **options: Object) -> Object:
    def mark(_: Call, member: Object) -> Object:
        if type(function := getattr(member, "function", member)) is not FunctionValue:
            return member
        first = [each.arg for each in parameters_of(function.node)[:1]]
        takes_class = type(member) is Descriptor or first == ["cls"]
        made = function.copy()  # Several models may use one function.
        made.slots[_VALIDATES] = _Validator(made, names, mode, takes_class, "always" in options)
        return Descriptor("classmethod", made) if takes_class else made

    is_bare = mode == "root" and bool(fields)
    given = [each.value if type(each) is Text else None for each in fields[is_bare:]]
    is_vague = call.rest is not None or None in given
    names = frozenset(["*"] if is_vague else map(str, given))
    mode = "before" if options.get("pre") is True else getattr(options.get("mode"), "value", mode)
    mode = "wrap" if is_vague or "each_item" in options else mode
    return mark(call, fields[0]) if is_bare else Native(mark)


for _name in ("field_validator", "validator", "model_validator", "root_validator"):
    _model = partial(_decorator, "root" if "root" in _name else "after")
    library_call(f"pydantic.{_name}")(with_any_arguments(_model))


def validate_fields(made: Instance, call: Call, given: set[str]) -> None:
    """`given` are the fields that do not have their defaults."""
    frame, validators = call.frame, _validators_of(made.cls)
    why = made.cls.unknown("set by a validator")
    frame.run.risks += bool(given)
    for field in (each for each in record_fields(made.cls) if each.name in made.slots):
        own = [each for each in validators if each.fields & {field.name, "*"}]
        if field.name in given and all(each.mode in ("before", "after") for each in own):
            _validate_field(made, field, own, call)
        elif field.name in given or _may_validate_default(field, own, made.cls):
            forget([each.function for each in own], frame, why)
            forget_slot(made, field.name, frame, why)
    # These hand all the values to libraries so often that following them would lose each.
    for validator in (each for each in validators if not each.fields and each.mode != "after"):
        forget([validator.function], frame, why)
        names = set(_keys_and_targets(validator.function.node))
        for name in sorted(made.slots.keys() & (names | given if "*" in names else names)):
            forget_slot(made, name, frame, why)


def validate_whole(made: Instance, call: Call) -> None:
    for validator in _validators_of(made.cls):
        if not validator.fields and validator.mode == "after":
            result = _run(validator, made.cls, made, call)
            if type(result) is Instance and result is not made:  # It may take the object's place.
                forget([made], call.frame, made.cls.unknown("set by a validator"))


def _validators_of(cls: Class) -> list[_Validator]:
    """A method that overrides a validator is one too."""
    found: dict[str, _Validator] = {}
    for name, member in (each for owner in cls.lineage[::-1] for each in owner.slots.items()):
        if type(function := getattr(member, "function", member)) is FunctionValue:
            if validator := function.slots.get(_VALIDATES, found.get(name)):
                found[name] = validator._replace(function=function)
    return list(found.values())


def _may_validate_default(field: RecordField, own: Sequence[_Validator], cls: Class) -> bool:
    options = field_options(field.default.value) if field.default else None
    words = {*words_of_type(field), *configuration_of(cls), *(options or ())}
    is_asked = "validate_default" in words or any(each.may_take_defaults for each in own)
    return is_asked and bool(own or words & {*_CONVERTING, "use_enum_values"})


def _validate_field(
    made: Instance, field: RecordField, own: Sequence[_Validator], call: Call
) -> None:
    frame, name, words = call.frame, field.name, words_of_type(field)

    def apply(validator: _Validator) -> None:
        stored = made.slots[name]
        value = _run(validator, made.cls, stored, call)
        settings = stored.settings if type(stored) is Assumed else NO_ASSUMPTIONS
        frame.run.heap.write(made, name, frame.run.assuming(value, settings))

    for validator in (each for each in own[::-1] if each.mode == "before"):
        apply(validator)
    if _is_converted(bare(made.slots[name]), words, configuration_of(made.cls)):
        forget_slot(made, name, frame, made.cls.unknown("set by a validator"))
    elif type(made.slots[name]) in (List, Dict) and words & _CONTAINERS:
        frame.run.heap.write(made, name, frame.call(_COPY, call.node, made.slots[name]))
    for validator in (each for each in own if each.mode == "after"):
        apply(validator)


def _run(validator: _Validator, cls: Class, value: Object, call: Call) -> Object:
    """Whatever else it takes, such as the other values, is unknown."""
    own = Call(call.frame, call.node, [cls, value] if validator.takes_class else [value])
    own.rest = call.unknown("given to a validator")
    own.more, own.has_more_keywords = [Maybe(own.rest)], True
    try:
        return own.of(validator.function)
    except Raised:
        call.frame.run.risks += 1
        return call.unknown("refused by a validator")


def _is_converted(value: Object, words: set[str], configuration: set[str]) -> bool:
    if (
        (words | configuration) & _CONVERTING
        or _ENUM in words
        and "use_enum_values" in configuration
    ):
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
    if type(pending[0]) is Text:  # It is in quotes.
        words.update(re.findall(r"\w+", pending[0].value), [_RECORD, _ENUM])
    for part in islice(pending, limits.NESTING.most):
        if type(part) is Generic:
            pending += (part.head, *(each.value for each in part.arguments))
        elif type(part) is TypeAlias:
            pending.append(part.aliased.value)
        elif type(part) is Class and part.record in ("BaseModel", "dataclass", "enum"):
            words.update([_RECORD, _ENUM] if part.record == "enum" else [_RECORD])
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
    """A star stands for any key."""
    for node in nodes_in(function):
        if isinstance(node, ast.keyword) and node.arg:
            yield node.arg
        elif isinstance(node, ast.DictComp):
            yield "*"
        elif isinstance(node, ast.Constant):
            yield str(node.value)
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            yield from identifiers_in(node)
