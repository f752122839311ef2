"""Reading what an MCP SDK is told of a tool for its client's sake."""

from __future__ import annotations

import ast
from dataclasses import replace

from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.model.data import Table, Value
from flake8_tooldocs.model.served import Served
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.source.calls import Arguments
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.lookups import callee_of, resolve, symbols
from flake8_tooldocs.source.values import evaluate


def as_served(tool: Tool, declaration: Declaration) -> Tool:
    given = declaration.arguments
    written = given.expr("annotations")
    annotations = _annotations(written) if written else given.rest
    if annotations is None and not declaration.symbol:
        annotations = declaration.site.unknown("left to the decorator")
    server = server_name(declaration.owner)
    return replace(tool, served=Served.of(annotations, given.value("title"), server))


def server_name(made_with: Arguments) -> str:
    name = made_with.named("name").value("name")
    return (isinstance(name, Text) and whole(name)) or ""


def _annotations(written: Expr) -> Value:
    call = resolve(written)
    if not (isinstance(call, Expr) and isinstance(call.node, ast.Call) and not call.changes):
        return evaluate(written)
    if not any(symbol.endswith(".ToolAnnotations") for symbol in symbols(callee_of(call))):
        return evaluate(written)
    given = Arguments.of(call)
    entries = {name: evaluate(value) for name, value in given.keywords.items()}
    positions = {name: value.at for name, value in given.keywords.items()}
    return Table(call.at, entries, positions, given.rest)
