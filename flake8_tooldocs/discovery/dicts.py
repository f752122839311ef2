"""Dicts that define a tool."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Set

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.discovery.assignments import holder_of, later_changes
from flake8_tooldocs.discovery.found import Found, Step
from flake8_tooldocs.frameworks.handwritten import (
    ENVELOPES,
    GEMINI_LISTS,
    HANDWRITTEN,
    SCHEMA_KEYS,
    UNAMBIGUOUS_KEYS,
    Surroundings,
    may_be_definition,
    read_definition,
)
from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.registry import Form, Syntax
from flake8_tooldocs.frameworks.shared.schema_tools import read_schema
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.prose.spelling import words_of
from flake8_tooldocs.source.containers import literal_entries
from flake8_tooldocs.source.sites import Site
from flake8_tooldocs.source.values import evaluate
from flake8_tooldocs.syntax.nodes import last_name

_TOOL_WORDS = frozenset("tool tools toolkit toolset functions llm agent".split())
_MOST_SIBLINGS = 20


def by_dict(step: Step, listed: Set[ast.AST], settings: Settings) -> Iterator[Found]:
    """`listed` holds the expressions that stand in a list of tools."""
    site = step.site
    entries = literal_entries(site.node) or []
    keys = {key for key, _ in entries}
    if not may_be_definition(keys) or site.label == "properties":
        return
    envelope = _envelope_of(site)
    outer = (envelope and holder_of(site)) or site
    if outer.parent and outer.parent.label in GEMINI_LISTS:
        envelope = outer.parent.label
    is_listed = outer.node in listed
    if not (is_listed or envelope or "type" in keys or keys.intersection(SCHEMA_KEYS)):
        return

    def read(declaration: Declaration) -> Tool | None:
        changes = later_changes(site, step.expr)
        written = evaluate(declaration.site._replace(changes=changes))
        if not isinstance(written, Table):  # It is modified in ways that we cannot follow.
            written = evaluate(declaration.site)
            assert isinstance(written, Table)
            why = declaration.site.unknown("modified after it is defined")
            written = written.updated({key: why for key in written.entries if key != "name"})
        for key, value in entries:
            if key in SCHEMA_KEYS and isinstance(written.get(key), Unknown) and not changes:
                written = written.updated({str(key): read_schema(declaration.site.sub(value))})
        written = Table(declaration.at, written.entries, written.key_positions, written.rest)
        around = Surroundings(is_listed, envelope, is_listed and _is_beside_definition(outer))
        around = around._replace(is_among_tools=_is_among_tools(site))
        return read_definition(written, around, settings.injected)

    at = (step.origin if step.is_followed else outer.expr(step.expr)).at.use
    form = Form(Syntax.CONSTRUCTOR, HANDWRITTEN, read)
    yield Found([(form, Declaration(step.expr, at, settings))], step._replace(site=outer))


def _envelope_of(site: Site) -> str:
    holder = holder_of(site) if site.label in ENVELOPES else None
    if holder and site.label == "custom":  # A common word, so the tag must be there too.
        tag = dict(literal_entries(holder.node) or ()).get("type")
        return site.label if getattr(tag, "value", None) == "custom" else ""
    return site.label if holder else ""


def _is_beside_definition(site: Site) -> bool:
    """Tell whether its list holds a dict with a key that only a tool's definition has."""
    siblings = getattr(site.parent and site.parent.node, "elts", ())[:_MOST_SIBLINGS]
    keys = {key for each in siblings for key, _ in literal_entries(each) or ()}
    return not keys.isdisjoint(UNAMBIGUOUS_KEYS)


def _is_among_tools(site: Site) -> bool:
    """Tell whether its file, or a name or key around it, speaks of tools."""
    names = [*site.scope.module.path.parts[-2:]]
    around: Site | None = site
    while around:
        names += around.label, getattr(around.node, "name", None) or last_name(around.node)
        around = around.parent
    return any(not _TOOL_WORDS.isdisjoint(words_of(name)) for name in names)
