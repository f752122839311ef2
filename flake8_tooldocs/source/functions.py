"""A function's docstring and signature."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from functools import cached_property

from flake8_tooldocs.model.text import MaybeText, Text
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.formals import Formal
from flake8_tooldocs.source.names import lineage
from flake8_tooldocs.source.scopes import FunctionNode, last_name
from flake8_tooldocs.source.values import docstring_of
from flake8_tooldocs.source.wrappers import Effect, effect_of


class Function:
    """A function as an SDK gets it, after `wrappers`, or else all its decorators, were applied."""

    def __init__(
        self, definition: Expr | Unknown, wrappers: Sequence[ast.expr] | None = None
    ) -> None:
        self.definition = definition if isinstance(definition, Expr) else None
        self.node: FunctionNode | None = getattr(definition, "node", None)
        self._missing = definition if isinstance(definition, Unknown) else None
        own: Sequence[ast.expr] = self.node.decorator_list if self.node else ()
        self.decorators = own if wrappers is None else wrappers

    @property
    def name(self) -> Text | Unknown:
        if self._effect.on_name is not None:
            return self._effect.on_name
        assert self.definition and self.node
        return Text.placed(self.node.name, self.definition.at)

    @cached_property
    def _effect(self) -> Effect:
        if not self.definition:
            return Effect(self._missing, self._missing, self._missing)
        return effect_of(self.definition, self.decorators)

    @property
    def doubt(self) -> Unknown | None:
        """Why the SDK may see other parameters than those that are written."""
        return self._effect.on_signature

    @cached_property
    def docstring(self) -> MaybeText:
        if not self.definition or self._effect.on_docstring is not None:
            return self._effect.on_docstring
        text = docstring_of(self.definition)
        if text is None and self._may_inherit_docstring():
            return self.definition.unknown("perhaps inherited by the method")
        return self.doubt if text is None else text

    @property
    def would_be_docstring(self) -> Expr | None:
        """An expression, such as an f-string, that stands where the docstring should."""
        match self.node and self.node.body[0]:
            case ast.Expr(value=ast.JoinedStr() | ast.BinOp() | ast.Tuple() as node):
                pass
            case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Constant())) as node):
                pass
            case _:
                return None
        return self.definition and self.definition.sub(node)

    @property
    def is_unbound_method(self) -> bool:
        definition = self.definition
        is_method = bool(definition and definition.scope.is_class and not definition.is_bound)
        return is_method and not self.has_decorator("staticmethod", "classmethod")

    @cached_property
    def formals(self) -> list[Formal]:
        if not (self.definition and self.node):
            return []
        args, sub = self.node.args, self.definition.sub
        positional = [*args.posonlyargs, *args.args]
        defaults = [*[None] * (len(positional) - len(args.defaults)), *args.defaults]
        pairs = zip([*positional, *args.kwonlyargs], [*defaults, *args.kw_defaults])
        found = [Formal(sub(node), sub(default) if default else None) for node, default in pairs]
        for formal in found[: len(args.posonlyargs)]:
            formal.is_positional_only = True
        for formal in found[len(positional) :]:
            formal.is_keyword_only = True
        if args.vararg:
            found.insert(len(positional), Formal(sub(args.vararg), stars="*"))
        if args.kwarg:
            found.append(Formal(sub(args.kwarg), stars="**"))
        is_bound = self.definition.is_bound and not self.has_decorator("staticmethod")
        return (
            found[1:] if positional and (is_bound or self.has_decorator("classmethod")) else found
        )

    @property
    def named(self) -> list[Formal]:
        """The parameters other than `*args` and `**kwargs`."""
        return [formal for formal in self.formals if not formal.stars]

    def bound(self) -> Function:
        """Return a method as it is when reached through an instance."""
        if not (self.definition and self.is_unbound_method):
            return self
        return Function(self.definition._replace(is_bound=True), self.decorators)

    @property
    def postponed_annotated(self) -> Formal | None:
        """A parameter with Annotated that `from __future__ import annotations` makes a string."""
        is_postponed = self.definition and self.definition.scope.module.postpones_annotations
        return next((a for a in self.named if a.metadata and is_postponed), None)

    def starred(self, stars: str) -> Formal | None:
        return next((formal for formal in self.formals if formal.stars == stars), None)

    def has_decorator(self, *names: str) -> bool:
        return any(last_name(node) in names for node in getattr(self.node, "decorator_list", ()))

    def _may_inherit_docstring(self) -> bool:
        assert self.definition and self.node
        scope = self.definition.scope
        if not (scope.is_class and scope.parent):
            return False
        ancestors = lineage(self.definition.reach(scope.node, scope.parent))[1:]
        bodies = [each.scope.child(each.node) for each in ancestors if isinstance(each, Expr)]
        return any(self.node.name in body.assigned for body in bodies)
