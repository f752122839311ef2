"""What a variable or parameter holds where it is used."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Sequence

from flake8_tooldocs.source.callers import is_overridden
from flake8_tooldocs.source.changes import changes_to
from flake8_tooldocs.source.classes import classes_of, enclosing_class
from flake8_tooldocs.source.containers import elements, unpacked
from flake8_tooldocs.source.copies import as_library
from flake8_tooldocs.source.expr import Expr, Instance, Supplied, Target
from flake8_tooldocs.source.flow import is_reached, reaching
from flake8_tooldocs.source.imports import from_star_imports, imported
from flake8_tooldocs.source.lookups import alternatives, by_default, with_changes
from flake8_tooldocs.source.scopes import Binding, Final, Scope
from flake8_tooldocs.source.symbols import Library
from flake8_tooldocs.syntax.nodes import (
    DEFINITIONS,
    FunctionNode,
    default_of,
    last_name,
    start_of,
    takes_effect,
)

_MOST_ASSIGNMENTS = 200


def named(use: Expr, name: str) -> list[Target]:
    owner = use.scope.owner_of(name)
    if owner and owner.is_class and owner.parent and not _is_assigned_above(use, owner, name):
        owner = owner.parent.owner_of(name)  # As in `date: date` or `NAME = NAME`.
    if owner:
        found = from_bindings(use, name, owner.assigned[name])
        for binding in owner.assigned_from_inside(name):
            found += _from_binding(use, name, binding)
        if name == owner.own_name or not any(isinstance(target, Expr) for target in found):
            return found  # What methods do to `self` is read with its attributes.
        return with_changes(found, changes_to(name, owner, use))
    if hasattr(builtins, name):
        return [Library(f"builtins.{name}")]
    found = from_star_imports(use, use.scope.top, name)
    return found or [use.unknown(f"the undefined name {name!r}")]


def from_bindings(use: Expr, name: str, bindings: Sequence[Binding]) -> list[Target]:
    """Return the values that some bindings of one scope may have given at a use."""
    if len(bindings) > _MOST_ASSIGNMENTS:
        return [use.unknown(f"{name!r}, which is assigned many times,")]
    giving = [binding for binding in bindings if not _is_only_declared(binding)] or bindings
    found = [each for b in reaching(giving, use) for each in _from_binding(use, name, b)]
    declared = next((binding for binding in bindings if binding.annotation), None)
    if declared and declared.annotation and not any(map(_has_class, found)):
        is_parameter = isinstance(declared.node, ast.arg) and declared.scope.parent
        found.append(Instance(use.reach(declared.annotation, is_parameter or declared.scope)))
    return found


def _is_assigned_above(use: Expr, owner: Scope, name: str) -> bool:
    first = next((binding for binding in owner.assigned[name] if binding.value), None)
    is_above = first and takes_effect(first.node) <= start_of(use.node)
    return isinstance(use.node, Final) or bool(is_above)


def _is_only_declared(binding: Binding) -> bool:
    if isinstance(binding.node, FunctionNode):
        return any(last_name(decorator) == "overload" for decorator in binding.node.decorator_list)
    return isinstance(binding.node, ast.AnnAssign) and not binding.value


def _has_class(target: Target) -> bool:
    """Tell whether a value says more than its variable's annotation would."""
    if isinstance(target, Expr) and isinstance(target.node, ast.Call):
        return bool(classes_of(target))
    return isinstance(target, (Expr, Instance))


def _from_binding(use: Expr, name: str, binding: Binding) -> list[Target]:
    node = binding.node
    here = use.reach(binding.value or node, binding.scope)
    if use.frame and node in use.frame.values:
        bound = use.frame.values[node]
        return unpacked(
            alternatives(bound) if isinstance(bound, Expr) else [bound], binding.path, here
        )
    if isinstance(binding.value, ast.alias):
        return imported(here._replace(anchor=use.use), node, binding.value)
    if isinstance(node, DEFINITIONS):
        return [as_library(here) or here]
    if binding.is_element:
        each = [found for element in elements(here) for found in alternatives(element)]
        return [*unpacked(each, binding.path, here), here.unknown(f"the loop variable {name!r}")]
    if binding.value:
        return list(unpacked(alternatives(here), binding.path, here))
    if isinstance(node, ast.arg):
        return _parameter(use, here, node)
    return [here.unknown(f"the variable {name!r}")]


def _parameter(use: Expr, here: Expr, node: ast.arg) -> list[Target]:
    function, why = here.scope, here.unknown(f"the parameter {node.arg!r}")
    if node.arg == function.own_name and (cls := enclosing_class(here)):
        return [Instance(cls)]
    default = default_of(node, getattr(function.node, "args"))
    # In code that its default never reaches, a parameter has some other value.
    if default and function.parent and is_reached(use) and not is_overridden(here, default):
        return by_default(here.reach(default, function.parent), why)
    return [Supplied(why.reason)]
