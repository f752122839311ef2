"""A function's name, docstring and signature, at the moment when an SDK is given it."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property

from flake8_tooldocs.interpreter.attributes import attribute
from flake8_tooldocs.interpreter.data import data_of
from flake8_tooldocs.interpreter.iteration import as_unknown
from flake8_tooldocs.interpreter.literals import docstring_of
from flake8_tooldocs.interpreter.modules import LateName
from flake8_tooldocs.interpreter.parameters import (
    ParameterValue,
    signature_of,
    unnoted_signature_of,
)
from flake8_tooldocs.interpreter.values import (
    UNBOUND,
    Bound,
    Class,
    FunctionValue,
    Given,
    Object,
    bare,
)
from flake8_tooldocs.model.deviations import Impostor
from flake8_tooldocs.model.text import MaybeText, Text
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.signatures.fields import as_description
from flake8_tooldocs.signatures.parameters import FunctionParameter
from flake8_tooldocs.syntax.nodes import last_name, nodes_in, parameters_of

_IMPOSTORS: dict[type, Impostor] = {ast.JoinedStr: Impostor.F_STRING, ast.Tuple: Impostor.TUPLE}


class Function:
    def __init__(
        self, given: Given | None = None, *, is_bound: bool = False, is_renewed: bool = False
    ) -> None:
        """With `is_renewed`, its maker sees to it that `forget_source` follows an edit."""
        self._given = given
        self._is_bound = is_bound
        self.value = value = given.value if given else None
        self._signature = signature = (unnoted_signature_of if is_renewed else signature_of)(value)
        # The function that its parameters are written in, which need not be the outermost.
        self.definition = signature.definition if signature else None
        self.doubt: Unknown | None = signature.doubt if signature else None
        if not given or not signature:
            unread = as_unknown(value, given.scope, given.node) if given else None
            self.doubt = Unknown("there is no function") if unread is None else unread
        self._name, self._docstring = map(self._attribute, ("__name__", "__doc__"))

    def _attribute(self, name: str) -> Object:
        if not (self._given and self._signature):
            return self.doubt
        found = attribute(self.value, name, self._given.scope, self._given.node)
        return self.doubt if found is UNBOUND else bare(found)

    def _as_text(self, value: Object) -> MaybeText:
        if not self._given:
            return self.doubt
        return as_description(data_of(self._given.holding(value)), self._given)

    @property
    def name(self) -> Text | Unknown:
        found = self._as_text(self._name)
        return Unknown("it has no name") if found is None else found

    @cached_property
    def docstring(self) -> MaybeText:
        text = self._as_text(self._docstring)
        if text is None and self.definition and self._may_inherit_docstring(self.definition):
            return self.definition.unknown("perhaps inherited by the method")
        return self.doubt if text is None else text

    @property
    def hidden(self) -> set[str]:
        """The parameters that are written, and that a wrapper takes out of the signature."""
        written = parameters_of(self.definition.node) if self.definition else ()
        return {each.arg for each in written} - {each.name for each in self.params}

    @property
    def impostor(self) -> tuple[Impostor, Given] | None:
        """An expression, such as an f-string, that stands where the docstring should."""
        if not self.definition or self._docstring is not None:
            return None
        match self.definition.node.body:
            case [ast.Expr(value=ast.JoinedStr() | ast.BinOp() | ast.Tuple() as node), *_]:
                pass
            case [ast.Expr(value=ast.Call(ast.Attribute(value=ast.Constant())) as node), *_]:
                pass
            case _:
                return None
        kind = _IMPOSTORS.get(type(node), Impostor.EXPRESSION)
        return kind, Given(self.definition.closure, node)

    @property
    def is_async(self) -> bool:
        return bool(self.definition and isinstance(self.definition.node, ast.AsyncFunctionDef))

    @property
    def returns(self) -> Given | None:
        return self._signature.returns if self._signature else None

    @property
    def is_postponed(self) -> bool:
        return bool(self.definition and self.definition.module.postpones_annotations)

    @property
    def is_unbound_method(self) -> bool:
        if not self.definition or self.definition.closure.annotations is None:
            return False
        is_bound = self._is_bound or type(self.value) is Bound or self._lacks_first
        return not is_bound and not self.has_decorator("staticmethod", "classmethod")

    @property
    def _lacks_first(self) -> bool:
        assert self._signature and self.definition
        written = [each.arg for each in parameters_of(self.definition.node)[:1]]
        return written != [each.name for each in self._signature.parameters[:1]]

    @cached_property
    def params(self) -> list[FunctionParameter]:
        if not (self._signature and self.definition):
            return []
        found = list(map(FunctionParameter, self._signature.parameters))
        takes_self = self._is_bound or self.has_decorator("classmethod")
        has_self = takes_self and not self._lacks_first and not self.has_decorator("staticmethod")
        return found[has_self and bool(found) and not found[0].stars :]

    @property
    def named(self) -> list[FunctionParameter]:
        """The parameters other than `*args` and `**kwargs`."""
        return [param for param in self.params if not param.stars]

    @property
    def written(self) -> Sequence[ParameterValue]:
        return self._signature.parameters if self._signature else ()

    def without_parameters(self) -> Function:
        abridged = copy(self)
        abridged.params = []
        return abridged

    def without_texts(self) -> Function:
        abridged = self.without_parameters()
        abridged.docstring = abridged._docstring = Unknown("only its name is read")
        return abridged

    def forget_source(self, has_new_head: bool) -> None:
        if has_new_head and self._signature:
            self._signature = self._signature.renewed()
        for cached in ("params", "docstring"):
            vars(self).pop(cached, None)

    def bound(self) -> Function:
        """Return a method as it is when reached through an instance."""
        if not self.is_unbound_method:
            return self
        method = copy(self)
        vars(method).pop("params", None)
        method._is_bound = True
        return method

    @property
    def _set_on_object(self) -> list[Object]:
        own = getattr(getattr(self.value, "receiver", None), "slots", {})
        return [bare(own.get(name)) for name in ("__name__", "__doc__")]

    def called_as(self, cls: Class, *, prefers_object: bool = False) -> Function:
        """Return a `__call__` under its class's name, with whichever docstring there is."""
        method = copy(self)
        vars(method).pop("docstring", None)
        method._name = Text.placed(cls.name, cls.at)
        if prefers_object:
            name, text = self._set_on_object
            method._name = method._name if name is None else name
            texts = (text, bare(cls.slots.get("__doc__")), self._docstring)
            method._docstring = next((each for each in texts if each is not None), None)
        elif self._docstring is None:
            docstrings = (bare(each.slots.get("__doc__")) for each in cls.lineage)
            method._docstring = next((each for each in docstrings if each is not None), None)
        return method

    @property
    def postponed_annotated(self) -> FunctionParameter | None:
        """A parameter with Annotated that `from __future__ import annotations` makes a string."""
        return next((each for each in self.named if each.metadata and each.is_postponed), None)

    def read_annotations(self) -> None:
        """From Python 3.14 they take the values that their names have when an SDK asks."""
        for each in self.written:
            if each.annotation and not each.is_postponed:
                each.annotation.stored

    @property
    def names_for_type_checkers(self) -> list[tuple[str, Given]]:
        """The names in its parameters' annotations that do not exist at run time."""
        written = (each.annotation.written for each in self.params if each.annotation)
        return [
            (name, each)
            for each in written
            for name in _names_in(each.node)
            if type(found := each.scope.find(name)) is LateName and found.is_for_types
        ]

    def starred(self, stars: str) -> FunctionParameter | None:
        return next((param for param in self.params if param.stars == stars), None)

    def has_decorator(self, *names: str) -> bool:
        return self.decorator(*names) is not None

    def decorator(self, *names: str) -> Given | None:
        if not self.definition:
            return None
        nodes = getattr(self.definition.node, "decorator_list", ())
        found = (Given(self.definition.closure, n) for n in nodes if last_name(n) in names)
        return next(found, None)

    @property
    def hidden_by_wrapper(self) -> list[str]:
        """If it only takes `*args` and `**kwargs`, what the function that it calls requires."""
        if self.named or not self.params or self.doubt is not None or not self.definition:
            return []
        spreading = (c for c in _calls_in(self.definition) if _is_spread(c))
        callees = (
            signature_of(bare(self.definition.closure.find(last_name(c)))) for c in spreading
        )
        inner = next(filter(None, callees), None)
        needed = (FunctionParameter(each) for each in (inner.parameters if inner else ()))
        return [each.name for each in needed if each.is_required]

    @property
    def hides_docstring(self) -> bool:
        """Tell whether it has none, and calls a function with one that its maker was given."""
        maker = self.definition and self.definition.closure.function
        if not (self.definition and maker) or self._docstring is not None:
            return False
        given = {each.arg for each in parameters_of(maker.node)}
        names = (name for each in _calls_in(self.definition) if (name := last_name(each)) in given)
        inner = (bare(self.definition.closure.find(name)) for name in names)
        return any(type(e) is FunctionValue and docstring_of(e) is not None for e in inner)

    @property
    def state(self) -> list[Object]:
        """Two that have the same state look the same."""
        edits = getattr(self.value, "slots", {})
        signature = (edits.get(name) for name in ("__signature__", "__annotations__"))
        texts = self._name, self._docstring, *self._set_on_object
        return [self.definition, *texts, self.doubt is None, *signature]

    def strings(self) -> Iterator[tuple[str, Object]]:
        """Yield the values in which it may send a secret, whatever their size."""
        yield "", self._docstring
        for each in self.written:
            yield from ((each.name, given) for given in (each.default, each.annotation) if given)

    @staticmethod
    def _may_inherit_docstring(definition: FunctionValue) -> bool:
        cls, name = definition.closure.owner, getattr(definition.node, "name", "")
        return bool(cls) and any(name in each.slots for each in cls.lineage[1:])


def _names_in(annotation: ast.AST) -> list[str]:
    if isinstance(annotation, ast.Constant) and isinstance(annotation.value, str):
        return re.findall(r"^\s*(\w+)", annotation.value)
    return [node.id for node in nodes_in(annotation) if isinstance(node, ast.Name)]


def _calls_in(function: FunctionValue) -> Iterator[ast.Call]:
    calls = (node for node in nodes_in(function.node) if isinstance(node, ast.Call))
    return (call for call in calls if isinstance(call.func, ast.Name))


def _is_spread(call: ast.Call) -> bool:
    spreads = any(keyword.arg is None for keyword in call.keywords)
    return spreads or any(isinstance(each, ast.Starred) for each in call.args)
