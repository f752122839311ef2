"""What a first-party function does with what it is given, worked out once for each function.

A summary lists the sites in the function's body that hand a parameter to an SDK, put it into a
collection, mark it, or pass it to another such function. A call binds its arguments to those.
"""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Set

from flake8_tooldocs.discovery.callees import names_an_sdk
from flake8_tooldocs.discovery.leads import Leads, applications, is_decorator
from flake8_tooldocs.discovery.stores import functions_in, stores_in
from flake8_tooldocs.discovery.vocabulary import CALLED_NAMES, CARRYING_KEYWORDS, LISTING_NAMES
from flake8_tooldocs.frameworks.handwritten import ENVELOPES, SCHEMA_KEYS, may_be_definition
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.classes import class_attribute
from flake8_tooldocs.source.containers import literal_entries
from flake8_tooldocs.source.expr import Expr, Instance
from flake8_tooldocs.source.lookups import alternatives, definitions
from flake8_tooldocs.source.mutations import mutations_by
from flake8_tooldocs.source.objects import bound_to
from flake8_tooldocs.source.scopes import Scope
from flake8_tooldocs.source.sites import Site, sites_in
from flake8_tooldocs.syntax.nodes import (
    DEFINITIONS,
    FunctionNode,
    dotted_name,
    last_name,
    parameters_of,
    start_of,
    variables_in,
)


def declaring_sites(function: Expr, leads: Leads) -> list[Site]:
    """Return the sites that hand something made of a function's parameters to an SDK."""
    definition = Expr(function.node, function.scope, function.project)

    def work_out() -> list[Site]:
        sites = function.body.remembered(_given_a_parameter)
        return [site for site in sites if _declares(site, definition, leads)]

    return definition.once("declaring sites", work_out, list)


def storing_sites(helper: Expr, leads: Leads) -> list[Site]:
    """Return the sites of a helper, as it is called, that may put a function aside."""

    def may_store(site: Site) -> bool:
        is_passed_on = any(leads.may_store(each, site.scope) for each in applications(site))
        return is_passed_on and not is_decorator(site) or any(stores_in(site))

    sites = list(filter(may_store, helper.body.remembered(_given_a_parameter)))
    bound = helper.frame.values.items() if helper.frame and sites else ()
    holding = {
        parameter.arg
        for parameter, value in bound
        if isinstance(parameter, ast.arg) and parameter.arg != helper.body.own_name
        if isinstance(value, Expr) and _holds_function(value)
    }
    return _given(_derived_from(holding, helper.body), sites) if holding else []


def _holds_function(value: Expr) -> bool:
    if isinstance(value.node, FunctionNode):
        return True
    return bool(value.briefly(lambda: any(functions_in(value)), limits.CONDITION))


def helpers_called(callee: Expr) -> list[Expr]:
    """Return the first-party functions that a call runs: for a class, its constructor."""
    if callee.briefly(lambda: alternatives(callee)) is None:
        return []
    found = definitions(callee, FunctionNode | ast.Lambda)
    for cls in definitions(callee, ast.ClassDef):
        inits = (each for each in class_attribute(cls, "__init__") or () if isinstance(each, Expr))
        found += (
            bound_to(init, Instance(cls)) for init in inits if isinstance(init.node, FunctionNode)
        )
    return found


def _declares(site: Site, function: Expr, leads: Leads) -> bool:
    if (entries := literal_entries(site.node)) is not None:
        keys = {key for key, _ in entries}
        return may_be_definition(keys) and (
            site.label in ENVELOPES or not keys.isdisjoint(SCHEMA_KEYS)
        )
    callees = () if is_decorator(site) else applications(site)
    likely = (each for each in callees if leads.may_declare(each, site.scope))
    return any(_is_declaring(site.expr(function).sub(each), leads) for each in likely)


def _is_declaring(callee: Expr, leads: Leads) -> bool:
    has_room = len(callee.project.active) * 2 < limits.NESTING.most
    targets = callee.briefly(lambda: alternatives(callee)) if has_room else None
    if not targets:
        return False
    if any(map(names_an_sdk, (callee, *definitions(callee, ast.Call)))):
        return True
    if helpers := helpers_called(callee):
        return any(declaring_sites(helper, leads) for helper in helpers)
    # What it is a method of is only known once the call is.
    return all(isinstance(target, Unknown) for target in targets)


def _given_a_parameter(scope: Scope) -> list[Site]:
    return _given(scope.remembered(_derived_names), sites_in(scope))


def _given(names: Set[str], sites: Iterable[Site]) -> list[Site]:
    return [
        site
        for site in sites
        if any(not names.isdisjoint(variables_in(part)) for part in _carrying_parts(site))
    ]


def _carrying_parts(site: Site) -> Iterator[ast.AST]:
    """Yield the parts of a site from which a tool's function or name may come."""
    node = site.node
    if (entries := literal_entries(node)) is not None:
        yield from (value for key, value in entries if key in ("name", None))
    elif isinstance(node, ast.Assign):
        yield from (*node.targets, node.value)
    for applied in [node] if isinstance(node, ast.Call) else applications(site):
        if last_name(applied) in LISTING_NAMES and isinstance(applied, ast.Call):
            yield from (each.value for each in applied.keywords if each.arg in ("tools", None))
            continue
        is_sdk_name = last_name(applied) in CALLED_NAMES - {"__init__"}
        if isinstance(node, DEFINITIONS) and not is_sdk_name or _is_added_to_anything(site):
            yield applied
        while isinstance(applied, ast.Call):
            yield from applied.args
            for keyword in applied.keywords:
                if not is_sdk_name or _carries(keyword.arg):
                    yield keyword.value
            applied = applied.func


def _is_added_to_anything(site: Site) -> bool:
    """Only a caller can tell whose `add_tool` this is, if its owner has no annotation."""
    match site.node:
        case ast.Call(func=ast.Attribute(value=ast.Name(id=owner), attr=method)):
            is_untyped = any(not each.annotation for each in site.scope.bindings(owner))
            return is_untyped and method.startswith("add_") and method in CALLED_NAMES
    return False


def _carries(keyword: str | None) -> bool:
    return keyword is None or keyword in CARRYING_KEYWORDS or "name" in keyword.split("_")


def _derived_names(scope: Scope) -> set[str]:
    """Return the parameters of a function and of those around it, and what is made from them."""
    outer = (
        scope.parent.remembered(_derived_names) if scope.parent and scope.parent.parent else set()
    )
    return _derived_from({*outer, *(each.arg for each in parameters_of(scope.node))}, scope)


def _derived_from(sources: Set[str], scope: Scope) -> set[str]:
    names = set(sources)
    for name, used in scope.remembered(_steps):
        if not names.isdisjoint(used):
            names.add(name)
    return names


def _steps(scope: Scope) -> list[tuple[str, set[str]]]:
    """List, in order, each name that takes a value, with the words that the value is made of."""
    steps = [(name, b.value) for name, each in scope.assigned.items() for b in each if b.value]
    for statement in scope.statements:
        changed = mutations_by(statement, scope)
        steps += ((dotted_name(m.subject).partition(".")[0], m.value) for m in changed if m.value)
    loops = {n for s in sites_in(scope) for n in getattr(s.scope.node, "generators", ())}
    steps += ((name, loop.iter) for loop in loops for name in variables_in(loop.target))
    steps.sort(key=lambda step: start_of(step[1]))
    return [(name, variables_in(value)) for name, value in steps]
