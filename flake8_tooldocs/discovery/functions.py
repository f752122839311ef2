"""Functions that become tools: by a decorator, by a call, or by standing in a list."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Set

from flake8_tooldocs.discovery.callees import Callee, identify, owner_arguments
from flake8_tooldocs.discovery.found import Found
from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.registry import FRAMEWORKS, Syntax, form_for
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.settings import Settings
from flake8_tooldocs.source.calls import Arguments
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.functions import Function
from flake8_tooldocs.source.models import read_model
from flake8_tooldocs.source.names import appended_to, definitions, elements
from flake8_tooldocs.source.project import Project
from flake8_tooldocs.source.scopes import FunctionNode, dotted_name, last_name
from flake8_tooldocs.source.sites import Site
from flake8_tooldocs.source.values import evaluate


def by_decorator(
    site: Site, project: Project, names: Set[str], settings: Settings
) -> Iterator[Found]:
    decorators = getattr(site.node, "decorator_list")
    for index, node in enumerate(decorators):
        if last_name(node) in names or "tool" in last_name(node).lower():
            definition = site.expr(project)
            callee, arguments = _read_decorator(definition.sub(node), settings)
            function = Function(definition, decorators[index + 1 :])
            if callee.forms:
                yield _found(site, callee, arguments, function, settings, definition.sub(node))


def by_call(site: Site, project: Project, settings: Settings) -> Iterator[Found]:
    """Read `tool(fn, ...)` and `tool(...)(fn)`."""
    call = site.expr(project)
    inner, given = call.sub(getattr(site.node, "func")), Arguments.of(call)
    callee, options = _read_decorator(inner, settings, given)
    if not callee.forms:
        return
    written = given.expr(*callee.forms[0][1].keywords)
    if not written and given.positional:
        written, given = given.positional[0], given._replace(positional=given.positional[1:])
        if getattr(written.node, "value", 0) is None:
            written = given.expr(*callee.forms[0][1].keywords)
    if not written:
        return
    is_bare = options is None
    arguments = given if options is None else options
    functions = functions_in(written)
    is_described = arguments.expr("description", "description_override", "desc")
    if not functions and is_described and not isinstance(evaluate(written), Text):
        if not all(isinstance(evaluate(part), Unknown) for part in arguments.keywords.values()):
            functions = [Function(written.unknown("a function that is made"))]
    for function in functions:
        found = _found(site, callee, arguments, function, settings, call, is_bare=is_bare)
        # A name that is defined in several branches stands for only one of them.
        yield found._replace(groups=frozenset()) if len(functions) > 1 else found


def by_listing(site: Site, project: Project, settings: Settings) -> Iterator[Found]:
    """Read `Agent(tools=[fn, ...])`."""
    call = site.expr(project)
    callee = identify(call.sub(getattr(site.node, "func")), Syntax.LIST, settings)
    if not callee.forms:
        return
    given, form = Arguments.of(call), callee.forms[0][1]
    by_position = given.positional[form.position : form.position + 1] if form.position >= 0 else ()
    listed = given.expr(*form.keywords) or next(iter(by_position), None)
    if listed:
        yield from _listed(site, listed, callee, settings, given)


def by_name_of_list(site: Site, project: Project, settings: Settings) -> Iterator[Found]:
    """Read `tools = [fn, ...]`, guessing the SDK from the file's imports."""
    takers = [f for each in FRAMEWORKS.values() for f in each.forms if f.syntax is Syntax.LIST]
    takers = list({form.read: form for form in takers}.values())
    # A server's own tools are registered on it, so an import of its SDK says nothing of a list.
    takers = [form for form in takers if "server" not in form.framework.owner_words]
    imported = [form for form in takers if project.checked.imports(*form.framework.imports)]
    forms = imported or [form for form in takers if form_for("*.bind_tools", Syntax.LIST) == form]
    callee = Callee([("", form) for form in forms])
    for found in _listed(site, site.expr(project), callee, settings, Arguments()):
        yield found._replace(is_possible=not imported)


def functions_in(written: Expr) -> list[Function]:
    return [Function(each) for each in definitions(written, FunctionNode)]


def _listed(
    site: Site, listed: Expr, callee: Callee, settings: Settings, owner: Arguments
) -> Iterator[Found]:
    for element in (*elements(listed), *appended_to(listed)):
        for function in functions_in(element):
            # An unknown decorator that speaks of tools has already made one, in its own way.
            if not any("tool" in last_name(node).lower() for node in function.decorators):
                found = _found(site, callee, Arguments(), function, settings, element)
                candidates = [(read, each._replace(owner=owner)) for read, each in found.candidates]
                yield Found(candidates, site, frozenset({listed.node}))
        if callee.forms[0][0] == "*.bind_tools":
            for cls in definitions(element, ast.ClassDef):
                if (model := read_model(cls)) and model.doubt is None:
                    yield Found([(callee.forms[0][1], Declaration(cls, cls.at, settings))], site)


def _read_decorator(
    expr: Expr, settings: Settings, given: Arguments = Arguments()
) -> tuple[Callee, Arguments | None]:
    """Return a decorator's adapters, and its arguments unless it is bare."""
    for call in definitions(expr, ast.Call)[:1]:
        if last_name(call.node) != "partial":
            arguments = Arguments.of(call)
            maker = call.sub(getattr(call.node, "func"))
            callee = identify(maker, Syntax.FUNCTION, settings, arguments)
            if arguments.positional and definitions(arguments.positional[0], FunctionNode):
                return Callee(), None  # It is a finished tool that is being called.
            return callee, arguments
    return identify(expr, Syntax.FUNCTION, settings, given), None


def _found(
    site: Site,
    callee: Callee,
    arguments: Arguments | None,
    function: Function,
    settings: Settings,
    written: Expr,
    *,
    is_bare: bool = False,
) -> Found:
    given, preset = arguments or Arguments(), callee.preset
    merged = Arguments(
        (*preset.positional, *given.positional),
        {**preset.keywords, **given.keywords},
        preset.rest if given.rest is None else given.rest,
    )
    definition = function.definition
    at = definition.at if definition and definition.is_local else written.at
    declaration = Declaration(
        written,
        at,
        settings,
        "",
        merged,
        function,
        is_bare or arguments is None,
        owner_arguments(callee.owner),
    )
    candidates = [(form, declaration._replace(symbol=symbol)) for symbol, form in callee.forms]
    is_server = any("()" in symbol for symbol, _ in callee.forms) and _is_one_server(callee.owner)
    server = (dotted_name(callee.owner.node), written.scope) if callee.owner and is_server else None
    return Found(candidates, site, frozenset({server} if server else ()), is_copy=callee.is_copy)


def _is_one_server(owner: Expr | None) -> bool:
    """Tell whether a name stands for the same server throughout, and its tools stay on it."""
    if not owner or len(definitions(owner, ast.Call)) > 1:
        return False
    return not owner.scope.module.mentions("remove_tool")
