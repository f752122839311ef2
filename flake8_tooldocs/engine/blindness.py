"""Registrations whose tools cannot be told from source."""

from __future__ import annotations

import ast
from collections.abc import Mapping

from flake8_tooldocs.discovery.ledger import Registration, UnknownTool
from flake8_tooldocs.discovery.observer import Observer
from flake8_tooldocs.discovery.places import path_to
from flake8_tooldocs.discovery.vocabulary import CALLED_NAMES
from flake8_tooldocs.engine.identity import Found
from flake8_tooldocs.frameworks.shared.registry import Syntax
from flake8_tooldocs.interpreter.frames import Call
from flake8_tooldocs.interpreter.values import Provenance
from flake8_tooldocs.model.finding import Blindness, Unseen
from flake8_tooldocs.project.imports import under
from flake8_tooldocs.project.tree import is_test
from flake8_tooldocs.syntax.nodes import FunctionNode, nodes_in

_CAUSES = {
    Provenance.FILE: Blindness.LOADED,
    Provenance.REFLECTION: Blindness.REFLECTED,
    Provenance.BUDGET: Blindness.UNFOLLOWED,
}


def unseen_tools(observer: Observer, found: Mapping[Registration, Found]) -> list[Unseen]:
    ledger = observer.ledger
    fruitful = {made.declaration.site.node for made in found}
    has_loose_tools = any(not made.is_sent for made in found)
    spots = list(ledger.unknown_tools)
    for made in ledger.registrations:
        is_assembled = made.form.syntax is Syntax.CONSTRUCTOR and made.form.framework.is_server
        if is_assembled and not made.is_removed and made not in found and made.tools == []:
            given = made.declaration.arguments
            call = made.declaration.site
            assert isinstance(call, Call)
            why = call.result(origin=getattr(given.rest, "origin", Provenance.ELSEWHERE))
            spots.append(
                UnknownTool(call, call.at, why, made.form, isinstance(made.branch[0], Call))
            )
    unseen = list(ledger.unseen)
    for spot in spots:
        origin, framework = spot.why.origin, spot.form.framework
        is_explained = spot.site.node in fruitful and origin is Provenance.CALLER
        if origin is Provenance.OTHER_TOOLS or is_explained or not _is_used(spot, observer):
            continue
        if spot.form.syntax is Syntax.CONSTRUCTOR:
            is_served = under(
                observer.machine.workspace.imported | spot.site.module.imported, framework.imports
            )
            is_hidden = is_served and not has_loose_tools and spot.site.node not in fruitful
            cause = Blindness.ASSEMBLED if is_hidden else None
        else:
            cause = _CAUSES.get(origin, Blindness.LOST if framework.is_server else None)
        if cause and (
            cause is Blindness.LOADED or framework.name not in ledger.settings.functions.values()
        ):
            is_loaded = cause is Blindness.LOADED and spot.why.cause.module is spot.site.module
            is_cut = cause is Blindness.UNFOLLOWED and isinstance(spot.site.node, ast.Call)
            if cause is Blindness.LOADED or framework.name or is_cut:
                unseen.append(
                    Unseen(spot.why.cause.at if is_loaded else spot.at, cause, framework.name)
                )
    return list({(each.at.path, each.at.start): each for each in unseen}.values())


def _is_used(spot: UnknownTool, observer: Observer) -> bool:
    """A helper that nothing calls hides no tool, nor does a stand-in for an SDK's method."""
    if spot.why.origin is not Provenance.CALLER:
        return True
    module, workspace = spot.why.cause.module, observer.machine.workspace
    functions = [n for n in path_to(module, spot.why.cause.at) if isinstance(n, FunctionNode)]
    if not functions or functions[0].decorator_list:
        return bool(functions)
    name = functions[0].name
    if (
        name in CALLED_NAMES
        or len(functions) > 1
        and functions[0] in observer.machine.called
        and _is_patch(functions[0])
    ):
        return False
    others = {path for path in workspace.mentioning(name) if not is_test(path, workspace)} - {
        module.path
    }
    return bool(workspace.paths) and (len(module.lines_with(name)) > 1 or bool(others))


def _is_patch(function: ast.AST) -> bool:
    """Tell whether it assigns something as in `server.tool = function`."""
    stores = (
        n
        for n in nodes_in(function)
        if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store)
    )
    return any(node.attr in CALLED_NAMES for node in stores)
