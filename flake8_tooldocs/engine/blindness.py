"""Registrations whose tools cannot be told from source."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterable, Sequence, Set
from itertools import chain

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.discovery.found import Found, Step
from flake8_tooldocs.discovery.origins import Origin, origin_of
from flake8_tooldocs.discovery.vocabulary import CALLED_NAMES
from flake8_tooldocs.frameworks.handwritten import HANDWRITTEN
from flake8_tooldocs.frameworks.shared.registry import Syntax
from flake8_tooldocs.model.contents import Contents
from flake8_tooldocs.model.finding import Blindness, Unseen
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.project.imports import under
from flake8_tooldocs.source.scopes import Scope
from flake8_tooldocs.syntax.nodes import DEFINITIONS, last_name


def account_for(
    found: Found, candidates: Sequence[Tool], contents: Contents, named: Set[ast.AST | None]
) -> bool:
    """Record whether a declaration shows a tool or hides some. Return whether to keep its tool.

    `named` holds the functions that some declaration makes a tool of, under a known name.
    """
    step, tool = found.step, next(iter(candidates), None)
    is_nameless = not tool or whole(tool.name) is None
    if found.factory:  # By itself, `tool(name)` looks as if it were given a function.
        contents.reached.add(found.factory.at)
    if found.is_collected and found.function_node in named:
        contents.collecting.update(call.at for call in (step.expr, found.factory) if call)
        if is_nameless:
            return False  # The loop only carries out what the function's decorator said.
    is_made_up = found.subject is not None and not (found.function_node or found.declaration.model)
    is_blank = not tool or isinstance(tool.description, Unknown) and (is_nameless or is_made_up)
    if not is_blank:
        if not is_nameless:
            contents.reached.add(step.expr.at)
        contents.reached.add(step.origin.at)
        is_data = found.form.framework is HANDWRITTEN or found.form.syntax is Syntax.SUBCLASS
        is_marked = not found.server and isinstance(step.site.node, DEFINITIONS)
        contents.has_loose_tools |= is_data or is_marked
    elif found.subject or found.form.syntax is Syntax.CONSTRUCTOR:
        _note_unseen(found, contents)
    if not tool:
        return False
    # A helper's own tool is read where it is defined, unless its caller names it.
    is_helpers = not found.subject or bool(
        getattr(found.declaration.function.definition, "depth", 1)
    )
    if step.is_followed and is_helpers and is_nameless:
        return False
    has_data = any(parameter.name not in tool.plumbing for parameter in tool.parameters)
    return not is_blank or not is_nameless or has_data


def still_unseen(
    own: Contents, others: Callable[[], Iterable[Contents]], settings: Settings
) -> list[Unseen]:
    """Return those of a module's blind spots that no tool, there or in `others`, accounts for."""
    generated = [u for u in own.unseen if u.cause in (Blindness.GENERATED, Blindness.LOADED)]
    named = set(settings.functions.values())
    left = [u for u in dict.fromkeys(own.unseen) if u not in generated and u.sdk not in named]
    for contents in chain([own], others()) if left else ():
        left = [
            each
            for each in left
            if each.at not in contents.reached or each.cause is Blindness.REFLECTED
            if each.sdk_call not in contents.collecting
            if not (each.takes_tools and contents.has_loose_tools)
        ]
        if not left:
            break
    return list({each.at.start: each for each in (*left, *generated)}.values())


def _note_unseen(found: Found, contents: Contents) -> None:
    step, form, framework = found.step, found.form, found.form.framework
    origin = _origin(found)
    if origin is Origin.ANOTHER_SERVER:
        contents.reached.add(step.expr.at)
    elif cause := _cause(found, origin):
        adds_objects = framework.adds_tool_objects and last_name(step.site.node).startswith("add_")
        takes_tools = form.syntax is not Syntax.FUNCTION or adds_objects
        unseen = Unseen(step.origin.at, cause, framework.name, takes_tools, step.expr.at)
        contents.unseen.append(unseen)


def _origin(found: Found) -> Origin:
    call = found.step.origin if found.step.is_followed else None
    if found.subject and not found.function_node:
        return origin_of(found.subject, call=call)
    given = found.declaration.arguments
    return origin_of(
        *given.positional, *given.keywords.values(), found.subject or found.step.expr, call=call
    )


def _cause(found: Found, origin: Origin) -> Blindness | None:
    """Return why tools are unseen, or None if this may well declare none."""
    step, framework = found.step, found.form.framework
    if origin is Origin.A_CALLER and (step.is_followed or not _is_used(step)):
        return None  # That is for the helper's own line to say, if anything calls it.
    if origin is Origin.A_CALLER and _is_override(step):
        return None  # It stands in for the SDK's method, and its callers are read as the SDK's.
    if found.form.syntax is Syntax.CONSTRUCTOR:
        imported = {*step.expr.scope.module.imported, *step.expr.project.workspace.imported}
        is_served = framework.is_server and under(imported, framework.imports)
        return Blindness.ASSEMBLED if is_served and not step.is_followed else None
    if origin is Origin.REFLECTION:
        return Blindness.REFLECTED
    return Blindness.LOST if framework.is_server else None


def _is_override(step: Step) -> bool:
    node, scope = step.site.node, step.site.scope
    owner = getattr(getattr(node, "func", None), "value", None)
    is_inherited = last_name(owner) == "super" and last_name(node) == scope.outermost_name
    return is_inherited or _is_patched_in(scope)


def _is_patched_in(function: Scope) -> bool:
    """Tell whether this or a function around it is assigned as in `server.tool = function`."""
    if not function.parent:
        return False
    for statement in function.parent.statements:
        match statement:
            case ast.Assign(targets=[ast.Attribute(attr=method)], value=ast.Name(id=name)):
                if method in CALLED_NAMES and name == getattr(function.node, "name", None):
                    return True
    return _is_patched_in(function.parent)


def _is_used(step: Step) -> bool:
    """Tell whether the project calls the function around a site, as far as we can search it."""
    workspace, scope = step.expr.project.workspace, step.site.scope
    if not workspace.paths:
        return False
    name = scope.outermost_name
    defined = (binding.node for binding in scope.top.bindings(name))
    is_handler = any(getattr(node, "decorator_list", None) for node in defined)
    uses = len(re.findall(rf"\b{re.escape(name)}\b", scope.module.text))
    return is_handler or uses > 1 or bool(set(workspace.mentioning(name)) - {scope.module.path})
