"""What an ADK agent is called, how it is described and what it takes."""

from __future__ import annotations

import ast

from flake8_tooldocs.frameworks.shared.schema_tools import read_schema
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.data import Value
from flake8_tooldocs.source.calls import Arguments
from flake8_tooldocs.source.changes import after
from flake8_tooldocs.source.classes import classes_of, lineage
from flake8_tooldocs.source.containers import elements
from flake8_tooldocs.source.expr import Expr, Target
from flake8_tooldocs.source.lookups import alternatives, callee_of, is_none, resolve, symbol_of
from flake8_tooldocs.source.objects import attribute
from flake8_tooldocs.source.symbols import Library
from flake8_tooldocs.source.values import evaluate

LLM_AGENTS = ("google.Agent", "google.LlmAgent")
# Other agents, such as a remote one, may fill in what they are not given.
_PLAIN_AGENTS = {
    *LLM_AGENTS,
    *(f"google.{kind}Agent" for kind in ("Base", "Sequential", "Parallel", "Loop")),
}


def text_of(agent: Expr, name: str) -> Value:
    written = _setting(agent, name)
    return evaluate(written) if written else None


def input_schema(agent: Expr) -> Value:
    """Return the schema of an agent's input. One that runs others takes what the first does."""
    for _ in range(limits.CALL_DEPTH.most):
        if not _bases(agent).isdisjoint(LLM_AGENTS):
            written = _setting(agent, "input_schema")
            return read_schema(written) if written else None
        listed = _setting(agent, "sub_agents")
        if not listed:
            return None
        if not (first := next(iter(elements(listed)), None)):
            break
        agent = first
    return agent.unknown("the input of the agent")


def _bases(agent: Expr) -> set[str | None]:
    ancestors = (base for cls in classes_of(resolve(agent)) for base in lineage(cls))
    return {symbol_of(base, agent) for base in ancestors if isinstance(base, Library)}


def _setting(agent: Expr, name: str) -> Expr | None:
    """Return an attribute of an agent, or None if it surely has its empty default."""
    made = resolve(agent)
    unknown = agent.standing_for(agent.unknown(f"the agent's {name}"))
    if not (isinstance(made, Expr) and isinstance(made.node, ast.Call)):
        return unknown
    is_plain = bool(bases := _bases(agent)) and bases <= _PLAIN_AGENTS
    if isinstance(resolve(callee_of(made)), Library):
        found = after(made.changes, f".{name}", lambda: _given(made, name), agent)
    else:
        found = [each for each in attribute(agent, made, name) if not isinstance(each, Library)]
    if not found:
        return None if is_plain else unknown
    written = agent.standing_for(found[0]) if len(found) == 1 else unknown
    return None if isinstance(found[0], Expr) and len(found) == 1 and is_none(found[0]) else written


def _given(call: Expr, name: str) -> list[Target]:
    given = Arguments.of(call).named("name")
    if name in given.keywords:
        return alternatives(given.keywords[name])
    return [] if given.rest is None else [given.rest]
