"""Which sites are worth resolving. Resolving reads other files, so this goes by syntax alone."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.discovery.helpers import Helpers
from flake8_tooldocs.discovery.stores import stores_in
from flake8_tooldocs.discovery.vocabulary import CALLED_NAMES
from flake8_tooldocs.frameworks.handwritten import SCHEMA_KEYS, may_be_definition
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.project.text_filter import TextFilter
from flake8_tooldocs.source.containers import literal_entries
from flake8_tooldocs.source.scopes import Binding, Scope
from flake8_tooldocs.source.sites import Site
from flake8_tooldocs.syntax.nodes import FunctionNode, dotted_name, last_name, variables_in

_DEPTH = 3


class Leads:
    def __init__(self, text_filter: TextFilter, settings: Settings) -> None:
        self.has_sign = text_filter.has_sign
        # The collections that reading a site has been seen to look into.
        self.opened_by: dict[Position, set[Position]] = {}
        self._helpers = Helpers(text_filter.workspace, settings)
        self._reads_any_function = bool(settings.functions)
        self._names = {*CALLED_NAMES, *(name.rpartition(".")[2] for name in settings.decorators)}

    def is_worth_reading(self, site: Site) -> bool:
        node, scope = site.node, site.scope
        if isinstance(node, ast.ClassDef):
            return True
        if isinstance(node, FunctionNode):
            return bool(node.decorator_list) or self._reads_any_function
        if (entries := literal_entries(node)) is not None:
            return may_be_definition({key for key, _ in entries})
        if any(each.value and _may_be_function(each.value, scope) for each in stores_in(site)):
            return True
        if not isinstance(node, ast.Call) or is_decorator(site):
            return False
        names = _names_of(node.func, scope)
        if not names.isdisjoint(self._names) or _is_described(node):
            return True
        path = scope.module.path
        if self.is_given_function(site):
            return any(
                self._helpers.may_declare(n, path) or self._helpers.may_store(n, path)
                for n in names
            )
        return any(self._helpers.may_declare(n, path) for n in names) and _may_name_a_tool(
            node, scope
        )

    @staticmethod
    def is_given_function(site: Site) -> bool:
        node = site.node
        if not isinstance(node, ast.Call):
            return isinstance(node, FunctionNode)
        given = (*node.args, *(keyword.value for keyword in node.keywords))
        return any(_may_be_function(each, site.scope) for each in given)

    def may_declare(self, callee: ast.expr, scope: Scope) -> bool:
        """Tell whether what is called may be an SDK's, or a helper that reaches one."""
        names, path = _names_of(callee, scope), scope.module.path
        return any(name in self._names or self._helpers.may_declare(name, path) for name in names)

    def may_store(self, callee: ast.expr, scope: Scope) -> bool:
        return any(self._helpers.may_store(n, scope.module.path) for n in _names_of(callee, scope))


def applications(site: Site) -> list[ast.expr]:
    """Return the expressions that a site calls: a call's function, or a definition's decorators."""
    node = site.node
    return [node.func] if isinstance(node, ast.Call) else getattr(node, "decorator_list", [])


def names_sdk(site: Site) -> bool:
    """Tell whether a site looks like a declaration as it is written."""
    named = (last_name(each) in CALLED_NAMES for each in applications(site))
    return literal_entries(site.node) is not None or any(named)


def is_decorator(site: Site) -> bool:
    return bool(site.parent) and site.node in getattr(
        site.parent and site.parent.node, "decorator_list", ()
    )


def _bindings(name: str, scope: Scope) -> Sequence[Binding]:
    owner = scope.owner_of(name)
    return owner.bindings(name) if owner else scope.top.bindings("*")


def _names_of(callee: ast.AST, scope: Scope, depth: int = 0) -> set[str]:
    """Return what is called as it is written, and the names that this is an alias of."""
    names = {last_name(callee)}
    if last_name(callee) == "partial" and getattr(callee, "args", None):
        return _names_of(getattr(callee, "args")[0], scope, depth + 1)
    while isinstance(callee, ast.Call):
        callee = callee.func
    for binding in _bindings(callee.id, scope)[-4:] if isinstance(callee, ast.Name) else ():
        if isinstance(binding.value, ast.alias):
            names.add(binding.value.name)
        elif isinstance(binding.value, FunctionNode) and binding.scope.parent:
            names.add(binding.scope.outermost_name)  # An inner function goes by what holds it.
        elif isinstance(binding.value, ast.expr) and depth < _DEPTH:
            names |= _names_of(binding.value, binding.scope, depth + 1)
    return names


def _is_described(call: ast.Call) -> bool:
    """Tell whether a call may give a class a name, a description and a schema."""
    keywords = {keyword.arg for keyword in call.keywords}
    has_schema = any(isinstance(each, ast.Dict) for each in call.args[2:])
    return (
        keywords >= {"name", "description"}
        or has_schema
        or "description" in keywords
        and not keywords.isdisjoint(SCHEMA_KEYS)
    )


def _may_name_a_tool(call: ast.Call, scope: Scope) -> bool:
    """Tell whether a call is given text, a loop's element, or nothing but the object it is on."""
    given = (*call.args, *(keyword.value for keyword in call.keywords))
    if not given:
        return isinstance(call.func, ast.Attribute)
    if any(
        isinstance(node, (ast.JoinedStr, ast.Dict)) or isinstance(getattr(node, "value", 0), str)
        for node in given
    ):
        return True
    names = {name for node in given for name in variables_in(node)}
    bindings = (binding for name in names for binding in _bindings(name, scope))
    return any(
        b.is_element or b.scope.parent is None and isinstance(b.value, ast.expr) for b in bindings
    )


def _may_be_function(node: ast.AST, scope: Scope, depth: int = 0) -> bool:
    """Tell whether an argument may be a function that is written somewhere, or hold one."""
    if depth > _DEPTH:
        return False
    parts: Sequence[ast.AST] = ()
    match node:
        case ast.Name(id=name):
            for binding in _bindings(name, scope)[-4:]:
                is_listed = binding.is_element or isinstance(binding.value, (ast.List, ast.Tuple))
                if isinstance(binding.value, (ast.alias, FunctionNode)):
                    return True
                if (
                    is_listed
                    and binding.value
                    and _may_be_function(binding.value, binding.scope, depth + 1)
                ):
                    return True
        case ast.Attribute(attr=name) if owner := dotted_name(node).partition(".")[0]:
            is_imported = any(isinstance(b.value, ast.alias) for b in _bindings(owner, scope))
            return is_imported and not name.isupper() or name in scope.top.remembered(_method_names)
        case ast.List(elts=listed) | ast.Tuple(elts=listed) | ast.Dict(values=listed):
            parts = listed[:6]
        case ast.Starred(value=inner) | ast.BinOp(left=inner):
            parts = [inner]
        case ast.Call(args=given, keywords=named) if last_name(node)[:1].isupper():
            parts = [*given, *(keyword.value for keyword in named)]
        case ast.Call(args=[wrapped, *_]):  # As in `logged(find)`.
            parts = [wrapped]
    return any(_may_be_function(part, scope, depth + 1) for part in parts)


def _method_names(top: Scope) -> set[str]:
    return {getattr(scope.node, "name") for scope in top.descendants() if scope.own_name}
