"""The arguments of a call."""

from __future__ import annotations

import ast
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from flake8_tooldocs.model.data import Value
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.names import resolve
from flake8_tooldocs.source.scopes import last_name
from flake8_tooldocs.source.values import evaluate


class Arguments(NamedTuple):
    """If `rest` is set, a `*` or `**` that we cannot read may supply any other argument."""

    positional: Sequence[Expr] = ()
    keywords: Mapping[str, Expr] = {}
    rest: Unknown | None = None

    @classmethod
    def of(cls, call: Expr) -> Arguments:
        assert isinstance(call.node, ast.Call)
        positional, keywords, rest = [], {}, None
        for node in call.node.args:
            if isinstance(node, ast.Starred):
                rest = call.unknown("arguments passed with *")
                break
            positional.append(call.sub(node))
        for keyword in call.node.keywords:
            value = call.sub(keyword.value)
            given = {keyword.arg: value} if keyword.arg else written_entries(value)
            if given is None:
                rest = call.unknown("arguments passed with **")
            keywords.update(given or {})
        return cls(positional, keywords, rest)

    def named(self, *names: str) -> Arguments:
        """Give the positional arguments these names."""
        return Arguments((), {**dict(zip(names, self.positional)), **self.keywords}, self.rest)

    def expr(self, *names: str) -> Expr | None:
        """Return the first of these arguments that is given, and is not a literal None."""
        given = (self.keywords[name] for name in names if name in self.keywords)
        return next((expr for expr in given if getattr(expr.node, "value", 0) is not None), None)

    def value(self, *names: str, default: Value = None) -> Value:
        if expr := self.expr(*names):
            return evaluate(expr)
        return default if self.rest is None else self.rest


def written_entries(expr: Expr) -> dict[str, Expr] | None:
    """Return the unevaluated values of a dict, or None unless all its keys are known."""
    target = resolve(expr)
    if not isinstance(target, Expr) or target.changes:
        return None

    def read() -> dict[str, Expr] | None:
        entries = {}
        for key, value in literal_entries(target.node) or ():
            inner = {key: target.sub(value)} if key else written_entries(target.sub(value))
            if inner is None:
                return None
            entries.update(inner)
        return None if literal_entries(target.node) is None else entries

    return target.once("entries", read, lambda: None)


def literal_entries(node: ast.AST) -> list[tuple[str | None, ast.expr]] | None:
    """Return the keys and values of `{...}` or `dict(...)`. A spread has the key None."""
    if isinstance(node, ast.Dict):
        keys = (key.value if isinstance(key, ast.Constant) else None for key in node.keys)
        return [(k if isinstance(k, str) else None, value) for k, value in zip(keys, node.values)]
    if isinstance(node, ast.Call) and last_name(node.func) == "dict":
        spreads: list[tuple[str | None, ast.expr]] = [(None, value) for value in node.args]
        return spreads + [(keyword.arg, keyword.value) for keyword in node.keywords]
    return None
