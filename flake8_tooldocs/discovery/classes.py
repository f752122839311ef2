"""Classes that are tools, that hold tools, or that are shown to an agent."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from flake8_tooldocs.discovery.callees import identify
from flake8_tooldocs.discovery.found import Found
from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.registry import FRAMEWORKS, Form, Syntax, form_for
from flake8_tooldocs.settings import Settings
from flake8_tooldocs.source.calls import Arguments
from flake8_tooldocs.source.functions import Function
from flake8_tooldocs.source.names import lineage, symbol_of
from flake8_tooldocs.source.project import Project
from flake8_tooldocs.source.scopes import last_name
from flake8_tooldocs.source.sites import Site

_TELLTALE_MEMBERS = {"description", "args_schema", "spec_functions", "_run", "_arun"}


def by_class(site: Site, project: Project, settings: Settings) -> Iterator[Found]:
    node = site.node
    assert isinstance(node, ast.ClassDef)
    docstring = ast.get_docstring(node, clean=False) or ""
    for framework in FRAMEWORKS.values():
        for is_marked, marked in framework.marked_classes:
            if is_marked(docstring):
                cls = site.expr(project)
                yield Found([(marked, Declaration(cls, cls.at, settings))], site)
    if not node.bases:
        return
    cls = site.expr(project)
    # Resolving a base may read other files, so first look for a sign that it is worth it.
    members = cls.scope.child(node).assigned
    has_sign = any("Tool" in last_name(base) for base in node.bases) or any(
        binding.value for name in _TELLTALE_MEMBERS for binding in members.get(name, ())
    )
    for base in lineage(cls)[1:] if has_sign else ():
        symbol = symbol_of(base, cls) or ""
        if form := form_for(symbol, Syntax.SUBCLASS):
            yield from _read_subclass(site, Declaration(cls, cls.at, settings, symbol), form)
            return


def by_constructor(site: Site, project: Project, settings: Settings) -> Iterator[Found]:
    call = site.expr(project)
    callee = identify(call.sub(getattr(site.node, "func")), Syntax.CONSTRUCTOR, settings)
    if callee.forms and last_name(site.node) != "__init__":
        declaration = Declaration(call, call.at, settings, arguments=Arguments.of(call))
        candidates = [(form, declaration._replace(symbol=s)) for s, form in callee.forms]
        yield Found(candidates, site)


def _read_subclass(site: Site, declaration: Declaration, form: Form) -> Iterator[Found]:
    if not form.methods:
        yield Found([(form, declaration)], site)
        return
    for method in form.methods(declaration.site):
        function = Function(method)
        yield Found([(form, declaration._replace(at=method.at, function=function))], site)
