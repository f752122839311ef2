"""What `inspect.signature` makes of something that can be called."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from flake8_tooldocs.interpreter.values import (
    UNBOUND,
    Bound,
    Descriptor,
    Dict,
    FunctionValue,
    Given,
    Maybe,
    Object,
    Opaque,
    Partial,
    Placed,
    bare,
)
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.text import Text

POSITIONAL_ONLY, POSITIONAL_OR_KEYWORD, VAR_POSITIONAL, KEYWORD_ONLY, VAR_KEYWORD = KINDS = (
    "POSITIONAL_ONLY POSITIONAL_OR_KEYWORD VAR_POSITIONAL KEYWORD_ONLY VAR_KEYWORD".split()
)


class ParameterValue(NamedTuple):
    name: str
    kind: str
    place: Placed
    default: Given | None = None
    annotation: Given | None = None
    is_postponed: bool = False  # At run time, its annotation is a string.


class Signature(NamedTuple):
    parameters: Sequence[ParameterValue]
    returns: Given | None = None
    definition: FunctionValue | None = None  # The function that they are written in.
    doubt: Opaque | None = None  # Set if it may have other parameters than these.
    receivers: int = 0  # How many objects it is bound to.

    def bound(self) -> Signature:
        is_taken = bool(self.parameters) and self.parameters[0].kind in KINDS[:2]
        return self._replace(parameters=self.parameters[is_taken:], receivers=self.receivers + 1)

    def renewed(self) -> Signature:
        """Take in an edit of its definition, which must not have been inspected."""
        function = self.definition
        assert function
        made = Signature(list(_written(function)), _returns(function), function, self.doubt)
        for _ in range(self.receivers):
            made = made.bound()
        return made


def is_function(value: Object) -> bool:
    return unnoted_signature_of(value) is not None


def signature_of(value: Object) -> Signature | None:
    """Return None for what is no function of the project's."""
    if (found := unnoted_signature_of(value)) and found.definition:
        found.definition.note_inspected()
    return found


def unnoted_signature_of(value: Object, depth: int = 0) -> Signature | None:
    """The same, for a caller on whom an edit of it has no bearing, or who has it `renewed`."""
    if depth > limits.NESTING.most:
        return None
    if type(value) is Descriptor:
        return unnoted_signature_of(value.function, depth + 1)
    if type(value) is Bound:
        whole = unnoted_signature_of(value.function, depth + 1)
        return whole and whole.bound()
    if type(value) is not FunctionValue and type(value) is not Partial:
        return None
    given, wrapped = (bare(value.slots.get(key)) for key in ("__signature__", "__wrapped__"))
    inner = value.function if type(value) is Partial else None
    found = unnoted_signature_of(inner if wrapped in (None, UNBOUND) else wrapped, depth + 1)
    if type(value) is FunctionValue and found is None:
        doubt = None if wrapped in (None, UNBOUND) else value.unknown("copied by wraps")
        found = Signature(list(_written(value)), _returns(value), value, doubt)
    if found is None:
        return None
    if found.definition and (given is not None or "__annotations__" in value.slots):
        found.definition.note_inspected()
    if type(given) is Signature:
        found = given._replace(definition=given.definition or found.definition)
    elif given not in (None, UNBOUND):
        found = found._replace(doubt=value.unknown("a signature that is computed"))
    elif type(value) is Partial:
        found = found._replace(doubt=value.unknown("made by partial"))
    elif wrapped in (None, UNBOUND):
        found = _as_edited(found, value)
    doubt = getattr(value, "doubt", None)
    return found if doubt is None else found._replace(doubt=doubt)


def _returns(function: FunctionValue) -> Given | None:
    node = getattr(function.node, "returns", None)
    return function.given(node) if node else None


def _written(function: FunctionValue) -> Iterator[ParameterValue]:
    spec = function.node.args
    positional = [*spec.posonlyargs, *spec.args]
    defaults: dict[ast.arg, ast.expr | None] = dict(zip(positional[::-1], spec.defaults[::-1]))
    defaults.update(zip(spec.kwonlyargs, spec.kw_defaults))
    groups = spec.posonlyargs, spec.args, _listed(spec.vararg), spec.kwonlyargs, _listed(spec.kwarg)
    for kind, group in zip(KINDS, groups):
        for node in group:
            default, annotation = defaults.get(node), node.annotation
            yield ParameterValue(
                node.arg,
                kind,
                Placed(function.module, node),
                function.given(default) if default else None,
                function.given(annotation) if annotation else None,
                function.module.postpones_annotations,
            )


def _as_edited(signature: Signature, function: FunctionValue) -> Signature:
    """Apply what the project has done to a function's `__annotations__` and defaults."""
    why = function.unknown("modified after it is defined")
    if not function.slots.keys().isdisjoint(("__defaults__", "__kwdefaults__", "__code__")):
        return signature._replace(doubt=why)
    if (table := bare(function.slots.get("__annotations__"))) is None:
        return signature
    if type(table) is not Dict or Maybe in map(type, table.slots.values()):
        return signature._replace(doubt=why)

    def edited(parameter: ParameterValue) -> ParameterValue:
        value, written = table.slots.get(parameter.name, UNBOUND), parameter.annotation
        if value is UNBOUND:
            return parameter._replace(annotation=None)
        if written and (
            parameter.is_postponed and isinstance(value, Text) or value is written.stored
        ):
            return parameter
        return parameter._replace(
            annotation=Given(function.closure, parameter.place.node, value), is_postponed=False
        )

    return signature._replace(parameters=list(map(edited, signature.parameters)))


def _listed(node: ast.arg | None) -> list[ast.arg]:
    return [node] if node else []
