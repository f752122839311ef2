"""Dicts that define a tool, or that force the use of one."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Set

from flake8_tooldocs.discovery.found import Found
from flake8_tooldocs.frameworks.handwritten import (
    ENVELOPES,
    GEMINI_LISTS,
    SCHEMA_KEYS,
    may_be_definition,
    read_definition,
)
from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.registry import FRAMEWORKS, Form, Syntax
from flake8_tooldocs.frameworks.shared.schema_tools import read_schema
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Request, Tool
from flake8_tooldocs.settings import Settings
from flake8_tooldocs.source.calls import literal_entries
from flake8_tooldocs.source.changes import ANY, Route, below
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.project import Project
from flake8_tooldocs.source.scopes import dotted_name, last_name
from flake8_tooldocs.source.sites import Site
from flake8_tooldocs.source.values import evaluate


def by_dict(
    site: Site, project: Project, listed: Set[ast.AST], settings: Settings
) -> Iterator[Found]:
    """`listed` holds the expressions that stand in a list of tools."""
    entries = literal_entries(site.node) or []
    keys = {key for key, _ in entries}
    if not may_be_definition(keys) or site.label == "properties":
        return
    envelope = site.label if site.label in ENVELOPES and _holder(site) else ""
    outer = (envelope and _holder(site)) or site
    if outer.parent and outer.parent.label in GEMINI_LISTS:
        envelope = outer.parent.label
    is_listed = outer.node in listed
    if not (is_listed or envelope or "type" in keys or keys.intersection(SCHEMA_KEYS)):
        return

    def read(declaration: Declaration) -> Tool | None:
        written = evaluate(declaration.site._replace(changes=_changes(site, declaration.site)))
        if not isinstance(written, Table):  # It is modified in ways that we cannot follow.
            written = evaluate(declaration.site)
            assert isinstance(written, Table)
            why = declaration.site.unknown("modified after it is defined")
            written = written.updated({key: why for key in written.entries if key != "name"})
        for key, value in entries:
            if key and isinstance(value, ast.Call) and last_name(value).endswith("schema"):
                written = written.updated({key: read_schema(declaration.site.sub(value))})
        written = Table(declaration.at, written.entries, written.key_positions, written.rest)
        return read_definition(
            written, is_listed=is_listed, envelope=envelope, injected=settings.injected
        )

    yield Found(
        [
            (
                Form(Syntax.CONSTRUCTOR, FRAMEWORKS["anthropic"], read),
                Declaration(site.expr(project), outer.expr(project).at, settings),
            )
        ],
        outer,
    )


def forced_choice(site: Site, project: Project) -> Request | None:
    """Read a call, or a dict of its arguments, with a literal `model` and a `tool_choice`."""
    keywords = getattr(site.node, "keywords", ())
    given = dict(literal_entries(site.node) or [(k.arg, k.value) for k in keywords])
    if "tool_choice" not in given or "model" not in given:
        return None
    call = site.expr(project)
    model, choice = (evaluate(call.sub(given[key])) for key in ("model", "tool_choice"))
    kind = choice.string("type") if isinstance(choice, Table) else None
    if isinstance(model, Text) and kind in ("any", "tool"):
        return Request(call.sub(given["tool_choice"]).at, model.value, kind)
    return None


def _holder(site: Site) -> Site | None:
    """Return the dict that this is a value in."""
    parent = site.parent
    if parent and isinstance(parent.node, ast.keyword):
        parent = parent.parent
    return parent if parent and literal_entries(parent.node) is not None else None


def _changes(site: Site, expr: Expr) -> frozenset[Route]:
    """Return what later statements modify in a dict, through the variable that holds it."""
    steps: list[str] = []
    while site.parent and isinstance(site.parent.node, (ast.expr, ast.keyword)):
        if isinstance(site.parent.node, (ast.List, ast.Tuple)):
            steps.append(ANY)
        elif _holder(site):
            steps.append(site.label or ANY)
        site = site.parent
    statement = site.parent.node if site.parent else None
    target = getattr(statement, "target", None) or getattr(statement, "targets", [None])[0]
    if not isinstance(target, (ast.Name, ast.Attribute)):
        return frozenset()
    name, *attributes = dotted_name(target).split(".")
    owner = expr.scope.owner_of(name)
    changes = owner.module.changes.to(name, owner) if owner else frozenset()
    for attribute in attributes:
        changes = below(changes, f".{attribute}") - {()}  # That is the assignment itself.
    for step in reversed(steps):
        changes = below(changes, step)
    return changes
