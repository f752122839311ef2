"""One pass over the checked file for the places where a tool may be declared."""

from __future__ import annotations

import ast
from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.project import Project
from flake8_tooldocs.source.scopes import DEFINITIONS, last_name

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_LEAVES = {ast.Name, ast.Constant, ast.Load, ast.Store, ast.Import, ast.JoinedStr, str, type(None)}
_SITES = {ast.Call, ast.Dict, ast.List, ast.Tuple, ast.ImportFrom, ast.Assign, *DEFINITIONS}
_SKIPPED_FIELDS = {"ctx", "op", "ops", "annotation", "returns", "type_comment", "names", "targets"}
_FIELDS = {
    kind: tuple(name for name in reversed(kind._fields) if name not in _SKIPPED_FIELDS)
    for kind in vars(ast).values()
    if isinstance(kind, type) and issubclass(kind, ast.AST)
}


class Site(NamedTuple):
    """A node, and the chain of nodes around it."""

    node: ast.AST
    parent: Site | None

    def outward(self) -> Iterator[tuple[ast.AST, ast.AST]]:
        """Yield each enclosing node with its child on the way here, nearest first."""
        site = self
        while site.parent:
            yield site.parent.node, site.node
            site = site.parent

    def expr(self, project: Project) -> Expr:
        scope = project.checked.scope
        for outer, child in reversed(list(self.outward())):
            is_body = isinstance(outer, DEFINITIONS) and isinstance(child, ast.stmt)
            if is_body or isinstance(outer, (ast.Lambda, *_COMPREHENSIONS)):
                scope = scope.child(outer)
        return Expr(self.node, scope, project)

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


def find_sites(tree: ast.AST, lines: Sequence[int] | None = None) -> list[Site]:
    """Return the definitions, calls, displays, imports and assignments, in source order.

    Given sorted `lines`, enter only the statements that touch one, or whose class starts on one.
    """
    found = []
    pending = [(Site(tree, None), lines)]
    while pending:
        site, wanted = pending.pop()
        node = site.node
        if type(node) in _SITES:
            found.append(site)
        if wanted is not None and isinstance(node, ast.ClassDef):
            header_end = node.body[0].lineno - 1
            wanted = None if _touches(wanted, node.lineno, header_end) else wanted
        for name in _FIELDS.get(type(node), ()):
            value: Any = getattr(node, name, None)
            for child in value[::-1] if type(value) is list else (value,):
                if type(child) not in _LEAVES and (wanted is None or _is_wanted(child, wanted)):
                    pending.append((Site(child, site), wanted))
    return found


def _is_wanted(node: ast.AST, lines: Sequence[int]) -> bool:
    if not isinstance(node, ast.stmt) or isinstance(node, ast.ClassDef):
        return True
    first = (getattr(node, "decorator_list", None) or [node])[0].lineno
    return _touches(lines, first, node.end_lineno or first)


def _touches(lines: Sequence[int], first: int, last: int) -> bool:
    index = bisect_left(lines, first)
    return index < len(lines) and lines[index] <= last
