"""Classes of the project's own whose objects have a name, a description and an input schema."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import replace

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.discovery.callees import configured
from flake8_tooldocs.discovery.found import Found, Step
from flake8_tooldocs.frameworks.handwritten import (
    HANDWRITTEN,
    SCHEMA_KEYS,
    UNAMBIGUOUS_KEYS,
    definition_tool,
)
from flake8_tooldocs.frameworks.shared.class_tools import attributes_of
from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.registry import Form, Framework, Syntax
from flake8_tooldocs.frameworks.shared.schema_tools import read_schema
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.text import Text, is_absent
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.calls import Arguments
from flake8_tooldocs.source.classes import is_subclassed, own_lineage
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.fields import as_description
from flake8_tooldocs.source.lookups import callee_of, definitions
from flake8_tooldocs.source.objects import attribute
from flake8_tooldocs.syntax.nodes import FunctionNode

_SCHEMA_NAMES = (*SCHEMA_KEYS, "args_schema", "parameters_schema", "schema")
_PARTS = ("name", "description", *_SCHEMA_NAMES)


def by_own_class(step: Step, settings: Settings) -> Iterator[Found]:
    cls = step.expr
    bases = (each.sub(base) for each in own_lineage(cls) for base in getattr(each.node, "bases"))
    framework = next(filter(None, (configured(base, settings) for base in bases)), None)
    if "description" in cls.scope.module.text or framework:
        yield from _found(step, Arguments((), attributes_of(cls, _PARTS)), framework, settings)


def by_own_constructor(step: Step, settings: Settings) -> Iterator[Found]:
    call, maker = step.expr, callee_of(step.expr)
    framework = configured(maker, settings)
    if not (framework or definitions(maker, ast.ClassDef)):
        return
    given = dict(Arguments.of(call).keywords)
    for name in (name for name in _PARTS if name not in given and getattr(call.node, "args")):
        match attribute(call, call, name):
            case [Expr() as value] if not isinstance(value.node, FunctionNode):
                given[name] = value
    if "description" in given:
        yield from _found(step, Arguments((), given), framework, settings)


def _found(
    step: Step, given: Arguments, framework: Framework | None, settings: Settings
) -> Iterator[Found]:
    name, description = given.value("name"), given.value("description")
    key = next((key for key in _SCHEMA_NAMES if given.expr(key)), None)
    if not isinstance(name, Text) or name.is_blank or not (key or framework):
        return
    schema = read_schema(given.keywords[key]) if key else None
    # A model under a name such as `schema` may be anything's; a JSON Schema is surely a tool's.
    is_written = isinstance(schema, Table) and not schema.model and "properties" in schema.entries
    is_sure = key in UNAMBIGUOUS_KEYS and isinstance(schema, (Table, Unknown))
    if not (
        framework or isinstance(description, Text) and (is_sure or is_written and key != "schema")
    ):
        return
    if (
        is_absent(as_description(description, step.expr))
        and isinstance(step.expr.node, ast.ClassDef)
        and is_subclassed(step.expr)
    ):
        return
    at = step.origin.at.use
    schema_key = key if key in SCHEMA_KEYS else "parameters"
    table = Table(at, {"name": name, "description": description, schema_key: schema})

    def read(declaration: Declaration) -> Tool:
        tool = definition_tool(table, injected=settings.injected)
        return replace(tool, framework=framework.name) if framework else tool

    yield Found(
        [(Form(Syntax.CONSTRUCTOR, HANDWRITTEN, read), Declaration(step.expr, at, settings))], step
    )
