"""Functions that become tools: by a decorator, by a call, or by standing in a list."""

from __future__ import annotations

import ast
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from fnmatch import fnmatchcase

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.discovery.callees import (
    Callee,
    full_name,
    identify,
    names_an_sdk,
    owner_arguments,
)
from flake8_tooldocs.discovery.found import Found, Step
from flake8_tooldocs.discovery.vocabulary import CALLED_NAMES
from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.registry import (
    FORMS,
    FRAMEWORKS,
    Form,
    Framework,
    Syntax,
    form_for,
)
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.source.calls import Arguments, without_partials
from flake8_tooldocs.source.containers import elements
from flake8_tooldocs.source.expr import Expr, Target
from flake8_tooldocs.source.functions import Function
from flake8_tooldocs.source.lookups import alternatives, callee_of, definitions, is_none, symbols
from flake8_tooldocs.source.models import read_model
from flake8_tooldocs.source.reflection import REFLECTING
from flake8_tooldocs.source.scopes import Scope
from flake8_tooldocs.source.sites import all_sites
from flake8_tooldocs.source.values import evaluate
from flake8_tooldocs.source.wrappers import facades
from flake8_tooldocs.syntax.nodes import DEFINITIONS, dotted_name, last_name

Identify = Callable[[Expr, Arguments], Callee]


def by_sdk(expr: Expr, given: Arguments) -> Callee:
    return identify(expr, Syntax.FUNCTION, given)


def by_application(
    step: Step, applied: Expr, given: Arguments, settings: Settings, recognise: Identify = by_sdk
) -> Iterator[Found]:
    """Read `tool(fn, ...)` and `tool(...)(fn)`. A decorator is a call given a definition."""
    applied, given = without_partials(applied, given)
    for callee, factory, options in _decorators(applied, given, recognise):
        keywords, others = callee.forms[0][1].keywords, given
        subject = given.expr(*keywords)
        if not subject and given.positional:
            subject, others = given.positional[0], given._replace(positional=given.positional[1:])
        if subject and not is_none(subject) and not isinstance(evaluate(subject), Text):
            arguments = options if factory else others
            for found in _found(step, callee, subject, arguments, settings, is_bare=not factory):
                yield found._replace(factory=factory)


def by_listing(step: Step, settings: Settings) -> Iterator[Found]:
    """Read `Agent(tools=[fn, ...])`."""
    made, given = without_partials(callee_of(step.expr), Arguments.of(step.expr))
    callee = identify(made, Syntax.LIST)
    if not callee.forms:
        return
    form = callee.forms[0][1]
    by_position = given.positional[form.position : form.position + 1] if form.position >= 0 else ()
    if listed := given.expr(*form.keywords) or next(iter(by_position), None):
        for found in _listed(step, listed, callee._replace(owner=None), settings):
            yield found.amended(lambda declaration: declaration._replace(owner=given))


def by_name_of_list(step: Step, settings: Settings) -> Iterator[Found]:
    """Read `tools = [fn, ...]` or `tools.append(fn)`, guessing the SDK from the file's imports."""
    takers = {
        f.read: f for each in FRAMEWORKS.values() for f in each.forms if f.syntax is Syntax.LIST
    }
    # A server's own tools are registered on it, so an import of its SDK says nothing of a list.
    agents = (form for form in takers.values() if not form.framework.is_server)
    imported = [form for form in agents if step.expr.scope.module.imports(*form.framework.imports)]
    for_any_owner = (f for s in FORMS if s.startswith("*.") and (f := form_for(s, Syntax.LIST)))
    forms = [("", form._replace(takes_models=False)) for form in imported or for_any_owner]
    listed = step.expr
    if isinstance(listed.node, ast.Call):
        listed = listed.sub(ast.copy_location(ast.Set(listed.node.args), listed.node))
    for found in _listed(step, listed, Callee(forms), settings):
        if found.function_node:
            yield found._replace(is_possible=not imported)


def by_pattern(step: Step, settings: Settings) -> Iterator[Found]:
    """Read a function that `tooldocs-functions` names."""
    definition, name = step.expr, getattr(step.expr.node, "name")
    is_nested = definition.scope.parent and not definition.scope.is_class
    for pattern, framework in () if is_nested else settings.functions.items():
        is_shown = not name.startswith("_") or pattern.rpartition(".")[2] == name
        is_meant = definition.scope.is_class <= (
            f"{getattr(definition.scope.node, 'name', '')}." in pattern
        )
        if is_shown and is_meant and fnmatchcase(full_name(definition) or "", f"*.{pattern}"):
            callee = Callee([("", FRAMEWORKS[framework].decorator_form)])
            method = definition._replace(is_bound=definition.scope.is_class)
            yield from _found(step, callee, method, Arguments(), settings)
            return


def _decorators(
    applied: Expr, given: Arguments, recognise: Identify
) -> Iterator[tuple[Callee, Expr | None, Arguments]]:
    """Yield a decorator's adapters, and unless it is bare, its call and that call's arguments."""
    made = definitions(applied, ast.Call)
    if recognise is not by_sdk and isinstance(applied.node, ast.Call):
        made = [applied]  # It is known by how it is written, whatever it returns.
    for call in made:
        maker, options = without_partials(callee_of(call), Arguments.of(call))
        is_finished = bool(options.positional and facades(options.positional[0]))
        if not is_finished and (callee := recognise(maker, options)).forms:
            yield callee, call, options
            return
    if (callee := recognise(applied, given)).forms:
        yield callee, None, Arguments()


def _listed(step: Step, listed: Expr, callee: Callee, settings: Settings) -> Iterator[Found]:
    # What is appended, or stands in one of several lists, may be an alternative to its namesake.
    found_in = listed.briefly(lambda: elements(listed), limits.HELPER) or ()
    lists = definitions(listed, ast.AST) if found_in else []
    is_certain = len(lists) == 1 and not lists[0].changes
    for element in found_in:
        element.project.lookups = 0
        # What a library's call returns is most likely a tool of that library's making.
        calls = (c for c in definitions(element, ast.Call) if last_name(c.node) not in REFLECTING)
        if not any(symbols(callee_of(call)) for call in calls):
            for found in _found(step, callee, element, Arguments(), settings, written=element):
                yield found._replace(groups=frozenset({listed.node} if is_certain else ()))


def _found(
    step: Step,
    callee: Callee,
    subject: Expr,
    arguments: Arguments,
    settings: Settings,
    *,
    is_bare: bool = True,
    written: Expr | None = None,
) -> Iterator[Found]:
    form = callee.forms[0][1]
    written = written if written and not step.is_followed else step.origin
    declaration = Declaration(
        step.expr,
        written.at.use,
        settings,
        "",
        arguments,
        is_bare=is_bare,
        owner=owner_arguments(callee.owner),
    )
    variants = list(_variants(declaration, subject, form, step))
    is_method = any("()" in symbol for symbol, _ in callee.forms)
    server = callee.owner if is_method else _added_to(step)
    # A name that is defined in several branches stands for only one of them.
    groups = _groups(server, form.framework) if server and len(variants) == 1 else frozenset()
    for each in variants:
        candidates = [(form, each._replace(symbol=symbol)) for symbol, form in callee.forms]
        yield Found(candidates, step, groups, server, subject, is_copy=callee.is_copy)


def _added_to(step: Step) -> Expr | None:
    """Return the server that a tool object is given to as it is made."""
    outer = step.site.parent
    if not (outer and isinstance(outer.node, ast.Call) and last_name(outer.node) in CALLED_NAMES):
        return None
    callee = identify(step.expr.sub(outer.node.func), Syntax.FUNCTION)
    return callee.owner if any("()" in symbol for symbol, _ in callee.forms) else None


def _variants(
    declaration: Declaration, subject: Expr, form: Form, step: Step
) -> Iterator[Declaration]:
    """Yield a declaration for each function or model that the subject may be."""
    given, functions = declaration.arguments, facades(subject)
    is_renamed = bool(given.positional or given.expr("name", form.framework.description_keyword))
    is_decorator = isinstance(step.site.node, DEFINITIONS)
    for facade in {each.definition.node: each for each in functions}.values():
        if is_decorator or is_renamed or not facade.is_tool:
            at = _position(facade.definition, declaration, form)
            yield declaration._replace(at=at, function=Function(facade))
    for cls in definitions(subject, ast.ClassDef) if form.takes_models else ():
        is_made = not is_decorator and any(
            map(names_an_sdk, map(cls.sub, getattr(cls.node, "decorator_list")))
        )
        if (model := read_model(cls)) and model.doubt is None and not is_made:
            yield declaration._replace(
                at=_position(cls, declaration, form), model=cls._replace(peeled=0)
            )
    if not functions and not any(map(_is_settled, alternatives(subject))):
        yield declaration._replace(function=Function(subject.unknown("a function that is made")))


def _position(definition: Expr, declaration: Declaration, form: Form) -> Position:
    """A tool is at its definition, unless that is a template which each caller gives its text."""
    described = declaration.arguments.expr(form.framework.description_keyword)
    if definition.depth and described and not isinstance(described.node, ast.Constant):
        return declaration.at
    return definition.at if definition.is_local else replace(definition.at, used_at=declaration.at)


def _is_settled(target: Target) -> bool:
    """Tell whether this is something other than a function that we failed to find."""
    if not isinstance(target, Expr):
        return False
    if isinstance(target.node, ast.Call):
        return names_an_sdk(target)
    return isinstance(target.node, (ast.ClassDef, ast.Dict, ast.Constant))


def _groups(server: Expr, framework: Framework) -> frozenset[Hashable]:
    """Name a server, if it is the same one throughout and its tools stay on it."""
    made = definitions(server, ast.Call)
    if len(made) > 1 or server.scope.top.remembered(_called_names).intersection(framework.removers):
        return frozenset()
    if server.depth:  # In a helper, only an object that is made once can be told from others.
        return frozenset(call.node for call in made if not call.depth)
    is_made_once = bool(made) and not made[0].depth
    return frozenset({made[0].node if is_made_once else (dotted_name(server.node), server.scope)})


def _called_names(top: Scope) -> set[str]:
    return {last_name(site.node) for site in all_sites(top) if isinstance(site.node, ast.Call)}
