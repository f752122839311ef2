"""What a project's own calls pass to a function, told from their text so that no file is parsed."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from contextlib import suppress

from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.parsing import parse_source
from flake8_tooldocs.syntax.nodes import parameters_of

_ARGUMENTS = r"\((?:[^()]|\([^()]{0,500}\)){0,1000}\)"
_MOST_CALLERS = 5


def is_overridden(parameter: Expr, default: ast.AST) -> bool:
    """Tell whether each call of a top-level function gives another constant than its default."""
    function = parameter.scope
    is_top_level = function.parent is function.top and not isinstance(function.node, ast.Lambda)
    if not (is_top_level and isinstance(default, ast.Constant)):
        return False
    index = parameters_of(function.node).index(getattr(parameter, "node"))
    given = [_argument(call, index, getattr(parameter.node, "arg")) for call in _calls(parameter)]
    return bool(given) and all(
        isinstance(each, ast.Constant) and each.value != default.value for each in given
    )


def _calls(inside: Expr) -> Iterator[ast.Call]:
    name, own = getattr(inside.scope.node, "name"), inside.scope.module
    workspace = inside.project.workspace
    users = (workspace.searched_text(path) for path in workspace.graph.importers[own.path])
    texts = [text for text in (own.text, *users) if f"{name}(" in text]
    for text in texts if len(texts) <= _MOST_CALLERS else ():
        for match in re.finditer(rf"{name}(?<!\w{name})(?<!def {name}){_ARGUMENTS}", text):
            with suppress(SyntaxError, ValueError):  # It may stand in a comment.
                yield getattr(parse_source(match[0], "eval"), "body")


def _argument(call: ast.Call, index: int, name: str) -> ast.expr | None:
    named = (each.value for each in call.keywords if each.arg == name)
    return next(named, call.args[index] if index < len(call.args) else None)
