"""Registrations whose tools cannot be told from source."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from flake8_tooldocs.discovery.found import Found, Step
from flake8_tooldocs.discovery.origins import Origin, origin_of
from flake8_tooldocs.engine.contents import Contents
from flake8_tooldocs.frameworks.handwritten import HANDWRITTEN
from flake8_tooldocs.frameworks.shared.registry import Syntax
from flake8_tooldocs.model.finding import Blindness, Unseen
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.settings import Settings
from flake8_tooldocs.source.syntax import DEFINITIONS, last_name


def account_for(found: Found, candidates: Sequence[Tool], contents: Contents) -> bool:
    """Record whether a declaration shows a tool or hides some. Return whether to keep its tool."""
    step, tool = found.step, next(iter(candidates), None)
    is_nameless = not tool or whole(tool.name) is None
    is_made_up = found.subject is not None and not (found.function_node or found.declaration.model)
    is_blank = not tool or isinstance(tool.description, Unknown) and (is_nameless or is_made_up)
    if not is_blank:
        contents.reached.add(step.expr.at)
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
    named = set(settings.functions.values())
    left = [u for u in own.unseen if u.cause is Blindness.GENERATED or u.sdk not in named]
    for contents in chain([own], others()) if any(each.sink for each in left) else ():
        left = [
            each
            for each in left
            if each.sink not in contents.reached
            and not (each.takes_tools and contents.has_loose_tools)
        ]
        if not any(each.sink for each in left):
            break
    return list({each.at: each for each in left}.values())


def _note_unseen(found: Found, contents: Contents) -> None:
    step, form, framework = found.step, found.form, found.form.framework
    given = found.declaration.arguments
    parts = [*filter(None, [found.subject]), *given.positional, *given.keywords.values()]
    if not found.subject or found.function_node:
        parts.append(step.expr)
    origin = origin_of(*parts[: 1 if found.subject and not found.function_node else None])
    if origin is Origin.ANOTHER_SERVER:
        contents.reached.add(step.expr.at)
        return
    workspace, is_converter = step.expr.project.workspace, form.syntax is Syntax.CONSTRUCTOR
    serves = step.expr.scope.module.imports(*framework.imports) or workspace.imports_any(
        *framework.imports
    )
    is_own = framework.is_server and (serves or not is_converter)
    if origin is not Origin.REFLECTION and (step.is_followed or not is_own):
        return
    if is_converter and not is_own or origin is Origin.A_CALLER and not _is_used(step):
        return
    cause = Blindness.REFLECTED if origin is Origin.REFLECTION else Blindness.LOST
    cause = Blindness.ASSEMBLED if is_converter else cause
    takes_tools = form.syntax is not Syntax.FUNCTION or (
        framework.adds_tool_objects and last_name(step.site.node).startswith("add_")
    )
    # A helper's other callers say nothing of what this one gives it.
    sink = None if step.is_followed and not takes_tools else step.expr.at
    contents.unseen.append(Unseen(step.origin.at, cause, framework.name, sink, takes_tools))


def _is_used(step: Step) -> bool:
    """Tell whether the project calls the function around a site, as far as we can search it."""
    workspace, scope = step.expr.project.workspace, step.site.scope
    if not workspace.paths:
        return False
    while scope.parent and scope.parent.parent and not scope.own_name:
        scope = scope.parent
    name = getattr(scope.node, "name", "")
    name = getattr(scope.parent and scope.parent.node, "name", name) if name == "__init__" else name
    is_handler = bool(getattr(scope.node, "decorator_list", None)) and not scope.own_name
    uses = len(re.findall(rf"\b{re.escape(name)}\b", scope.module.text))
    return is_handler or uses > 1 or bool(set(workspace.mentioning(name)) - {scope.module.path})
