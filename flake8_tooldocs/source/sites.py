"""One pass over a module for the places where a tool may be declared."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.scopes import Scope
from flake8_tooldocs.syntax.nodes import COMPREHENSIONS, DEFINITIONS, PARTS, last_name

_LEAVES = {ast.Name, ast.Constant, ast.Load, ast.Store, ast.Import, ast.JoinedStr, str, type(None)}
_SITES = {ast.Call, ast.Dict, ast.List, ast.Tuple, ast.Assign, *DEFINITIONS}
_SKIPPED_FIELDS = {"annotation", "returns", "names", "targets"}
_FIELDS = {
    kind: tuple(name for name in reversed(names) if name not in _SKIPPED_FIELDS)
    for kind, names in PARTS.items()
}


class Site(NamedTuple):
    """A node, and the chain of nodes around it."""

    node: ast.AST
    parent: Site | None
    scope: Scope

    def outward(self) -> Iterator[tuple[ast.AST, ast.AST]]:
        """Yield each enclosing node with its child on the way here, nearest first."""
        site = self
        while site.parent:
            yield site.parent.node, site.node
            site = site.parent

    def expr(self, within: Expr) -> Expr:
        """Return it as a part of the module or function that `within` is."""
        crossed, frame = within.imports_crossed, within.frame
        return Expr(self.node, self.scope, within.project, within.anchor, crossed, frame)

    @property
    def branch(self) -> tuple[Hashable, ...]:
        """The arms of `if`, `try` and `match` that lead here, outermost first."""
        arms: list[Hashable] = []
        for outer, child in self.outward():
            if isinstance(outer, ast.If):
                other = outer.orelse[0].lineno if outer.orelse else None
                arms.append((outer, bool(other and getattr(child, "lineno") >= other)))
            elif isinstance(outer, ast.IfExp):
                arms.append((outer, child is outer.orelse))
            elif isinstance(outer, ast.match_case):
                arms.append(outer)
            elif isinstance(outer, ast.Try):
                arms.append((outer, child if isinstance(child, ast.ExceptHandler) else None))
        return tuple(reversed(arms))

    @property
    def label(self) -> str:
        """The variable, keyword or key that this expression is the value of."""
        match self.parent and self.parent.node:
            case ast.Assign(targets=[target, *_]) | ast.AnnAssign(target=target):
                if isinstance(target, ast.Subscript):
                    return str(getattr(target.slice, "value", ""))
                return last_name(target)
            case ast.AugAssign(target=target):
                return last_name(target)
            case ast.keyword(arg=str(name)):
                return name
            case ast.Dict(keys=keys, values=values) if len(keys) < 100:
                named = (key for key, value in zip(keys, values) if value is self.node)
                return str(getattr(next(named, None), "value", ""))
            case ast.Call(func=ast.Attribute(value=owner, attr="extend")):
                return last_name(owner)
            case ast.BinOp() | ast.IfExp() if self.parent:
                return self.parent.label
        return ""


def sites_in(scope: Scope) -> list[Site]:
    """Return the definitions, calls, displays and assignments that a scope runs, in order."""
    return sites_by_scope(scope.top).get(scope, [])


def all_sites(top: Scope) -> list[Site]:
    return [site for sites in sites_by_scope(top).values() for site in sites]


def sites_by_scope(top: Scope) -> dict[Scope, list[Site]]:
    return top.remembered(_by_scope)


def _by_scope(top: Scope) -> dict[Scope, list[Site]]:
    found = defaultdict(list)
    pending = [(Site(top.node, None, top), top)]
    while pending:
        site, runner = pending.pop()
        node, scope = site.node, site.scope
        kind = type(node)
        if kind in _SITES:
            found[runner].append(site)
        elif kind is ast.Lambda or kind in COMPREHENSIONS:
            scope = scope.child(node)
        for name in _FIELDS.get(kind, ()):
            inner = scope.child(node) if name == "body" and kind in DEFINITIONS else None
            value: Any = getattr(node, name, None)
            for child in value[::-1] if type(value) is list else (value,):
                if type(child) not in _LEAVES:
                    pending.append((Site(child, site, inner or scope), inner or runner))
    return found
