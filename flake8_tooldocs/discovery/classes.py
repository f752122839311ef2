"""Classes that are tools, that hold tools, or that are shown to an agent."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.discovery.callees import identify
from flake8_tooldocs.discovery.found import Found, Step
from flake8_tooldocs.discovery.vocabulary import CLASS_MEMBERS
from flake8_tooldocs.frameworks.shared.class_tools import states_itself
from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.registry import FRAMEWORKS, Syntax, form_for
from flake8_tooldocs.source.calls import Arguments, without_partials
from flake8_tooldocs.source.classes import class_attribute, lineage
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.functions import Function
from flake8_tooldocs.source.lookups import callee_of, definitions, symbol_of
from flake8_tooldocs.syntax.nodes import last_name


def by_markup(step: Step, settings: Settings) -> Iterator[Found]:
    cls = step.expr
    assert isinstance(cls.node, ast.ClassDef)
    docstring = ast.get_docstring(cls.node, clean=False) or ""
    for framework in FRAMEWORKS.values():
        for words, is_marked, form in framework.marked_classes:
            if any(word in docstring for word in words) and is_marked(docstring):
                yield Found([(form, Declaration(cls, cls.at, settings))], step)


def may_be_tool(cls: Expr) -> bool:
    """Resolving a base may read other files, so first look for a sign that it is worth it."""
    members = (b for name in CLASS_MEMBERS for b in cls.body.bindings(name))
    return states_itself(cls) or any(binding.value for binding in members)


def by_subclass(step: Step, settings: Settings) -> Iterator[Found]:
    cls = step.expr
    bases = [symbol_of(base, cls) or "" for base in lineage(cls)[1:]]
    ready_made = (re.sub(r"\.\w+Tool$", ".*Tool", symbol) for symbol in bases)
    for symbol in (*bases, *ready_made):
        if form := form_for(symbol, Syntax.SUBCLASS):
            declaration = Declaration(cls, cls.at, settings, symbol)
            if not form.methods:
                yield Found([(form, declaration)], step)
            for method in form.methods(cls) if form.methods else ():
                each = declaration._replace(at=method.at, function=Function.defined_by(method))
                yield Found([(form, each)], step)
            return


def by_instance(step: Step, settings: Settings) -> Iterator[Found]:
    """Read `Find(name=..., description=...)`, where the keywords fill a subclass's fields."""
    given = Arguments.of(step.expr)
    is_named = given.keywords.keys() >= {"name", "description"}
    for cls in definitions(callee_of(step.expr), ast.ClassDef) if is_named else ():
        for found in by_subclass(step._replace(expr=cls), settings):
            if found.form.takes_fields and class_attribute(cls, "__init__") is None:
                made = found.amended(lambda d: d._replace(at=step.origin.at.use, arguments=given))
                yield made._replace(step=step)


def by_constructor(step: Step, settings: Settings) -> Iterator[Found]:
    made, given = without_partials(callee_of(step.expr), Arguments.of(step.expr))
    forms = identify(made, Syntax.CONSTRUCTOR).forms
    is_inherited = last_name(made.node) == "__init__" or bool(definitions(made, ast.ClassDef))
    # What a subclass passes up is read with that class.
    forms = [(s, form) for s, form in forms if not (is_inherited and form_for(s, Syntax.SUBCLASS))]
    if forms:
        declaration = Declaration(step.expr, step.origin.at.use, settings, arguments=given)
        yield Found([(form, declaration._replace(symbol=s)) for s, form in forms], step)
