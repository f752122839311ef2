"""A function's docstring and signature."""

from __future__ import annotations

import ast
from functools import cached_property

from flake8_tooldocs.model.text import MaybeText, Text
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.classes import lineage
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.formals import FunctionParameter
from flake8_tooldocs.source.wrappers import Facade, facades
from flake8_tooldocs.syntax.nodes import FunctionNode, last_name


class Function:
    """A function as an SDK gets it."""

    def __init__(self, facade: Facade | Unknown) -> None:
        self._facade = facade
        self.definition = None if isinstance(facade, Unknown) else facade.definition
        self.node: FunctionNode | None = getattr(self.definition, "node", None)

    @classmethod
    def defined_by(cls, definition: Expr) -> Function:
        return cls(next(iter(facades(definition)), definition.unknown("a wrapped function")))

    @property
    def name(self) -> Text | Unknown:
        return self._facade if isinstance(self._facade, Unknown) else self._facade.name

    @property
    def doubt(self) -> Unknown | None:
        """Why the SDK may see other parameters than those that are written."""
        return self._facade if isinstance(self._facade, Unknown) else self._facade.doubt

    @property
    def hidden(self) -> frozenset[str]:
        """The parameters that a wrapper takes out of its signature."""
        return frozenset() if isinstance(self._facade, Unknown) else self._facade.hidden

    @cached_property
    def docstring(self) -> MaybeText:
        if isinstance(self._facade, Unknown):
            return self._facade
        text = self._facade.docstring
        if text is None and self._may_inherit_docstring():
            return self._facade.definition.unknown("perhaps inherited by the method")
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
    def params(self) -> list[FunctionParameter]:
        if not (self.definition and self.node):
            return []
        args, sub = self.node.args, self.definition.sub
        positional = [*args.posonlyargs, *args.args]
        defaults = [*[None] * (len(positional) - len(args.defaults)), *args.defaults]
        pairs = zip([*positional, *args.kwonlyargs], [*defaults, *args.kw_defaults])
        found = [
            FunctionParameter(sub(node), sub(default) if default else None)
            for node, default in pairs
        ]
        for param in found[: len(args.posonlyargs)]:
            param.is_positional_only = True
        for param in found[len(positional) :]:
            param.is_keyword_only = True
        if args.vararg:
            found.insert(len(positional), FunctionParameter(sub(args.vararg), stars="*"))
        if args.kwarg:
            found.append(FunctionParameter(sub(args.kwarg), stars="**"))
        is_bound = self.definition.is_bound and not self.has_decorator("staticmethod")
        has_self = bool(positional) and (is_bound or self.has_decorator("classmethod"))
        return [param for param in found[has_self:] if param.name not in self.hidden]

    @property
    def named(self) -> list[FunctionParameter]:
        """The parameters other than `*args` and `**kwargs`."""
        return [param for param in self.params if not param.stars]

    def bound(self) -> Function:
        """Return a method as it is when reached through an instance."""
        if isinstance(self._facade, Unknown) or not self.is_unbound_method:
            return self
        method = self._facade.definition._replace(is_bound=True)
        return Function(self._facade._replace(definition=method))

    @property
    def postponed_annotated(self) -> FunctionParameter | None:
        """A parameter with Annotated that `from __future__ import annotations` makes a string."""
        is_postponed = self.definition and self.definition.scope.module.postpones_annotations
        return next((a for a in self.named if a.metadata and is_postponed), None)

    def starred(self, stars: str) -> FunctionParameter | None:
        return next((param for param in self.params if param.stars == stars), None)

    def has_decorator(self, *names: str) -> bool:
        return any(last_name(node) in names for node in getattr(self.node, "decorator_list", ()))

    def _may_inherit_docstring(self) -> bool:
        assert self.definition and self.node
        scope = self.definition.scope
        if not (scope.is_class and scope.parent):
            return False
        ancestors = lineage(self.definition.reach(scope.node, scope.parent))[1:]
        bodies = [each.body for each in ancestors if isinstance(each, Expr)]
        return any(self.node.name in body.assigned for body in bodies)
