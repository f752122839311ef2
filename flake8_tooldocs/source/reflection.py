"""Code that finds functions at run time. Of those, we know only the ones that carry its mark."""

from __future__ import annotations

from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.scopes import identifiers_of
from flake8_tooldocs.syntax.nodes import last_name

LISTS_MEMBERS = {"inspect.getmembers", "builtins.dir"}
REFLECTING = frozenset(
    "getattr getmembers dir vars globals __dict__ __subclasses__ import_module __import__ "
    "entry_points iter_modules walk_packages exec eval".split()
)


def is_namespace(expr: Expr) -> bool:
    return last_name(expr.node) in ("vars", "globals", "__dict__")


def marked_functions(user: Expr) -> dict[str, Expr]:
    """Return, by name, the functions that carry a mark which this code's module reads."""
    marked = user.project.marked
    read = user.scope.top.remembered(identifiers_of) if marked else set()
    return {name: f for name, f, marks in marked if not marks.isdisjoint(read)}
