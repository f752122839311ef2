"""What later statements do to a dict or a tool object, through the variable that holds it."""

from __future__ import annotations

import ast
from dataclasses import replace

from flake8_tooldocs.discovery.found import Step
from flake8_tooldocs.frameworks.handwritten import SCHEMA_KEYS
from flake8_tooldocs.frameworks.shared.schema_tools import redescribed
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.changes import Changes, after, below, changes_to
from flake8_tooldocs.source.containers import literal_entries
from flake8_tooldocs.source.expr import Expr, Timing
from flake8_tooldocs.source.mutations import ANY, MODIFIED, mutations_of
from flake8_tooldocs.source.sites import Site
from flake8_tooldocs.source.values import evaluate
from flake8_tooldocs.syntax.nodes import DEFINITIONS, dotted_name

_SCHEMA_ROUTES = {(f".{key}",) for key in (*SCHEMA_KEYS, "args_schema")}


def later_changes(site: Site, expr: Expr) -> Changes:
    steps: list[str] = []
    if isinstance(site.node, DEFINITIONS):
        dotted = site.node.name
    else:
        while site.parent and isinstance(site.parent.node, (ast.expr, ast.keyword)):
            if isinstance(site.parent.node, (ast.List, ast.Tuple)):
                steps.append(ANY)
            elif holder_of(site):
                steps.append(site.label or ANY)
            site = site.parent
        statement = site.parent.node if site.parent else None
        target = getattr(statement, "target", None) or getattr(statement, "targets", [None])[0]
        dotted = dotted_name(target) if isinstance(target, (ast.Name, ast.Attribute)) else ""
    name, *attributes = dotted.split(".")
    owner = site.scope.owner_of(name)
    if not owner or not mutations_of(name, owner):
        return ()
    changes = changes_to(name, owner, expr.reach(owner.final(name), owner))
    if len(owner.bindings(name)) > 1:  # They may be meant for another of its values.
        changes = tuple(change._replace(timing=Timing.PERHAPS) for change in changes)
    for attribute in attributes:  # A change with no route left is the assignment itself.
        changes = tuple(change for change in below(changes, f".{attribute}") if change.route)
    for step in reversed(steps):
        changes = below(changes, step)
    return changes


def as_assigned(tool: Tool, step: Step) -> Tool:
    """Apply what is done to a tool object's name, description or schema after it is made."""
    changes = later_changes(step.site, step.expr)
    if any(each.route[:1] in _SCHEMA_ROUTES for each in changes):
        tool = replace(tool, parameter_doubt=step.expr.unknown(MODIFIED))
    for part in ("name", "description") if changes else ():
        first = step.expr.unknown(MODIFIED)
        found = after(changes, f".{part}", lambda: [first], step.expr)
        if found != [first]:
            value = evaluate(step.expr.standing_for(found[0])) if len(found) == 1 else first
            text = value if isinstance(value, (Text, Unknown)) else first
            tool = replace(tool, name=text) if part == "name" else redescribed(tool, text)
    return tool


def holder_of(site: Site) -> Site | None:
    """Return the dict that this is a value in."""
    parent = site.parent
    if parent and isinstance(parent.node, ast.keyword):
        parent = parent.parent
    return parent if parent and literal_entries(parent.node) is not None else None
