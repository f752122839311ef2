"""The requests that a module sends, and the agents and servers that it makes."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from flake8_tooldocs.discovery.assignments import later_changes
from flake8_tooldocs.frameworks.handwritten import GEMINI_LISTS
from flake8_tooldocs.frameworks.shared.requests import (
    AGENTS,
    MESSAGE_KEYS,
    PROMPT_ROLES,
    REQUEST_CALLS,
    REQUEST_KEYS,
    REQUEST_MARKS,
    SERVERS,
    may_bring_tools,
)
from flake8_tooldocs.frameworks.shared.served import server_name
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.data import Items, Table, Value
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.source.calls import Arguments
from flake8_tooldocs.source.classes import lineage
from flake8_tooldocs.source.containers import elements, literal_entries, written_entries
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.lookups import (
    alternatives,
    callee_of,
    definitions,
    resolve,
    string_of,
    symbol_of,
    symbols,
)
from flake8_tooldocs.source.sites import Site
from flake8_tooldocs.source.values import evaluate
from flake8_tooldocs.syntax.nodes import last_name

_CHOICE_KEYS = frozenset({"tool_choice", "toolConfig"})
_AGENT_NAMES = frozenset(symbol.rpartition(".")[2] for symbol in AGENTS)
_SERVER_NAMES = frozenset(symbol.rpartition(".")[2] for symbol in SERVERS)


class Sent(NamedTuple):
    """A request or an agent, as it is written."""

    site: Site
    kind: str
    given: Table
    listed: Expr | None = None  # Its `tools`.
    is_closed: bool = False  # No other argument may bring a tool.
    takes_more: bool = False


class Server(NamedTuple):
    at: Position
    name: str
    instructions: Expr | None


def request_at(site: Site, module: Expr) -> Sent | None:
    node, expr = site.node, site.expr(module)
    if (entries := literal_entries(node)) is not None:
        keys = {key for key, _ in entries}
        if keys.isdisjoint(REQUEST_MARKS) or keys.isdisjoint((*_CHOICE_KEYS, "tools")):
            return None
        # Without these it is as likely a configuration, or a record of a request.
        is_whole = None not in keys and not keys.isdisjoint(MESSAGE_KEYS)
        given = {key: expr.sub(value) for key, value in entries if key}
        return _sent(site, expr, "request", given, is_whole and not later_changes(site, expr))
    if not isinstance(node, ast.Call):
        return None
    keywords = {keyword.arg for keyword in node.keywords}
    if _written_names(site) & _AGENT_NAMES and (known := _among(expr, AGENTS.keys())):
        agent, arguments = AGENTS[known], Arguments.of(expr)
        is_named = len(arguments.positional) <= max(len(agent.positional), 1)
        given = {**arguments.named(*agent.positional).keywords}
        sent = _sent(site, expr, "agent", given, is_named and arguments.rest is None)
        return sent._replace(takes_more=agent.takes_more)
    if "modelId" in keywords and "body" in keywords:
        return _invoked(site, expr)
    is_vendors = last_name(node) in REQUEST_CALLS and not keywords.isdisjoint((None, "tools"))
    if is_vendors or not keywords.isdisjoint(_CHOICE_KEYS):
        arguments = Arguments.of(expr)
        is_whole = last_name(node) in REQUEST_CALLS and arguments.rest is None
        return _sent(site, expr, "request", arguments.keywords, is_whole)
    return None


def server_at(site: Site, module: Expr) -> Server | None:
    if not isinstance(site.node, ast.Call):
        return None
    has_text = any(keyword.arg == "instructions" for keyword in site.node.keywords)
    if not (has_text or _written_names(site) & _SERVER_NAMES):
        return None
    call = site.expr(module)
    if known := _among(call, SERVERS.keys(), with_bases=True):
        is_subclass = bool(definitions(callee_of(call), ast.ClassDef))  # Its order is its own.
        given = Arguments.of(call).named(*SERVERS[known][: 1 if is_subclass else None])
        return Server(call.at, server_name(given), given.expr("instructions"))
    return None


def listed_tools(listed: Expr) -> Iterator[Expr]:
    """Yield what a list of tools may hold. Gemini's holds lists of declarations."""
    for element in elements(listed):
        target = resolve(element)
        is_call = isinstance(target, Expr) and isinstance(target.node, ast.Call)
        entries = Arguments.of(target).keywords if isinstance(target, Expr) and is_call else None
        entries = entries or written_entries(element) or {}
        inner = [entries[key] for key in GEMINI_LISTS if key in entries and len(entries) == 1]
        yield from elements(inner[0]) if inner else [element]


def is_fixed(listed: Expr) -> bool:
    """Tell whether a list surely holds all that it may hold."""
    match resolve(listed):
        case Expr(node=ast.List(elts=parts) | ast.Tuple(elts=parts), changes=()) as target:
            spread = (part.value for part in parts if isinstance(part, ast.Starred))
            return all(is_fixed(target.sub(each)) for each in spread)
        case Expr(node=ast.BinOp(left=left, op=ast.Add(), right=right), changes=()) as target:
            return is_fixed(target.sub(left)) and is_fixed(target.sub(right))
    return False


def _written_names(site: Site) -> set[str]:
    """Return the name that is called, and those that it is an import or a subclass of."""
    name = last_name(site.node)
    names = {name}
    for binding in site.scope.top.bindings(name):
        names.add(getattr(binding.value, "name", name))
        names.update(map(last_name, getattr(binding.value, "bases", ())))
    return names


def _among(call: Expr, known: Set[str], *, with_bases: bool = False) -> str | None:
    callee = callee_of(call)
    if isinstance(callee.node, ast.Subscript):  # As in `Agent[Context](...)`.
        callee = callee.sub(callee.node.value)
    if call.briefly(lambda: alternatives(callee)) is None:
        return None
    classes = definitions(callee, ast.ClassDef) if with_bases else []
    bases = {symbol_of(base, call) or "" for cls in classes for base in lineage(cls)}
    found = {symbol.removesuffix("().__init__") for symbol in (*symbols(callee), *bases)}
    return min(found & known, default=None)


def _invoked(site: Site, call: Expr) -> Sent | None:
    """Bedrock's `invoke_model` names the model outside the body. Its tools are judged there."""
    given = Arguments.of(call).keywords
    match resolve(given["body"]):
        case Expr(node=ast.Call(args=[dumped, *_])) as body if last_name(body.node) == "dumps":
            entries = written_entries(body.sub(dumped)) or {}
            return _sent(site, call, "request", {**entries, "modelId": given["modelId"]}, False)
    return None


def _sent(site: Site, expr: Expr, kind: str, written: Mapping[str, Expr], is_whole: bool) -> Sent:
    if config := written.get("toolConfig"):
        inner = written_entries(config)
        written, is_whole = {**written, **(inner or {})}, is_whole and inner is not None
    wanted = {key: written[key] for key in REQUEST_KEYS if key in written}
    values = {key: _value(key, each) for key, each in wanted.items()}
    given = Table(expr.at, values, {key: each.at.use for key, each in wanted.items()})
    is_closed = is_whole and not any(map(may_bring_tools, written))
    return Sent(site, kind, given, written.get("tools"), is_closed)


def _value(key: str, written: Expr) -> Value:
    """Prompts are often built by a good deal of code, so each gets a budget."""
    try:
        read = _system_messages if key in MESSAGE_KEYS else evaluate
        return written.briefly(lambda: read(written), limits.HELPER)
    except LimitExceeded:
        return None


def _system_messages(messages: Expr) -> Items:
    entries = ((each, written_entries(each) or {}) for each in elements(messages))
    roles = (
        each for each, keys in entries if "role" in keys and string_of(keys["role"]) in PROMPT_ROLES
    )
    return Items(messages.at, list(map(evaluate, roles)))
