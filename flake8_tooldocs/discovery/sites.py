"""Telling from its syntax alone that a piece of code makes tools, or hands them to an SDK."""

from __future__ import annotations

import ast
import enum
import re
from bisect import bisect_left
from collections.abc import Sequence, Set

from flake8_tooldocs.discovery.vocabulary import (
    CALLED_NAMES,
    OTHER_TAKERS,
)
from flake8_tooldocs.frameworks.handwritten import (
    GEMINI_LISTS,
    SCHEMA_KEYS,
    UNAMBIGUOUS_KEYS,
    USUAL_KEYS,
)
from flake8_tooldocs.frameworks.index import NEEDING_TOOLS
from flake8_tooldocs.frameworks.shared.requests import AGENTS, REQUEST_MARKS
from flake8_tooldocs.syntax.module import Module
from flake8_tooldocs.syntax.nodes import (
    DEFINITIONS,
    FunctionNode,
    dotted_name,
    identifiers_in,
    last_name,
    nodes_in,
    parts_of,
    start_of,
)

_SERVER_METHODS = {
    "list_tools",
    "mount",
    "import_server",
    "add_provider",
    "add_transform",
    "add_middleware",
}
_TAKE_ONLY_LISTS = {symbol.rpartition(".")[2] for symbol in NEEDING_TOOLS}
_CALLS = (CALLED_NAMES - _TAKE_ONLY_LISTS | _SERVER_METHODS | {"remove_tool"}) - {"register"}
_TEAMS = sorted({agent.team.keyword for agent in AGENTS.values() if agent.team})
_KEYWORDS = frozenset(
    {*_TEAMS, "tools", "toolConfig", "tool_choice", *UNAMBIGUOUS_KEYS, "args_schema", "mcp_server"}
)
_SCHEMA_WORDS = (*SCHEMA_KEYS, "parameters_schema", "schema", "handler", "fn", "func")
_NAMING = ("name", None)  # What `**` adds may be the name.
# A line of such code has one of these. Each starts with fixed text, which `re` finds fastest.
_SIGNS = (
    r"ool(?:(?<=Tool)|(?<=tool))(?:s?\w*\(|s?[\"']?\]? ?[:=]|Config|_choice|Spec|_plain|$|\)|\[)",
    r"""escription["']?\]? ?[:=]""",
    r"""chema["']?\]? ?[:=]""",
    r"""arameters["']? ?[:=]""",
)
_SIGN_WORDS = (
    *("eclarations", "functions=", "mcp_server=", ".register(", *_TEAMS),
    *(name for name in _CALLS if "ool" not in name),
)
OF_TOOLS = re.compile(r"(?i)(?:\w*_)?tools|\w*tools?_(?:def|desc|dict|list|map|reg|schema|spec)\w*")
_MAKES_A_TOOL = re.compile(
    r"(?:^|_)tool(?:_api|_trigger)?$|Tool$|^(?:tool_from|create_tool|define_tool|register_tool)"
)
# As in `@server.call_tool()`, whose function handles the calls of all tools.
_USES_A_TOOL = re.compile(r"(?:^|_)(?:call|run|invoke|execute|before|after|on)_tool$")
_REGISTERS_A_TOOL = re.compile(r"^tool|Tool$|(?:^|_)(?:add|as|create|define|make|register)_")
_ASKS = re.compile(r"(?:^|_)(?:is|has|detect|find|for)_")


class Evidence(enum.IntEnum):
    """How much a piece of code looks like making a tool."""

    NONE = 0
    FAINT = 1  # As a schema without a name, or a call of `get_tool`.
    CLEAR = 2


def other_takers(module: Module) -> set[str]:
    return {name for name, word in OTHER_TAKERS.items() if all(map(module.mentions, (name, word)))}


def lines_with_signs(module: Module, own_names: Set[str]) -> set[int]:
    words = (word for word in (*_SIGN_WORDS, *own_names) if word in module.text)
    signs = (*_SIGNS, *map(re.escape, words))
    return {line for sign in signs for line in module.lines_matching(f"(?m){sign}")}


def evidence_in(node: ast.AST, lines: Sequence[int], own_names: Set[str]) -> Evidence:
    """Look into the statements at some sorted lines. A function's head runs before it is called."""
    if isinstance(node, FunctionNode) and node.name in ("list_tools", "on_list_tools"):
        return Evidence.CLEAR
    found = Evidence.NONE
    pending: list[ast.AST] = [*node.body] if isinstance(node, FunctionNode) else [node]
    while pending:
        part = pending.pop()
        if isinstance(part, (ast.stmt, ast.Call, ast.Dict)):
            following = bisect_left(lines, start_of(part)[0])
            if following == len(lines) or lines[following] > (part.end_lineno or 0):
                continue
            if _is_site(part, own_names):
                return Evidence.CLEAR
            found = found or Evidence(_is_faint_site(part))
        pending += parts_of(part)
    return found


def _is_site(node: ast.AST, own_names: Set[str]) -> bool:
    if isinstance(node, ast.Call):
        name, keys = last_name(node), {keyword.arg for keyword in node.keywords}
        if _is_for_the_web(node):
            return False
        is_known = name in _CALLS or name in own_names or dotted_name(node.func) == "self.register"
        is_known = is_known or keys >= {"name", "description", "properties"}
        is_known = (
            is_known or "functions" in keys and (name.endswith("Agent") or "messages" in keys)
        )
        is_known = is_known or speaks_of_tools(name) and bool(_REGISTERS_A_TOOL.search(name))
        is_known = is_known or any(f"{k}".endswith("_tools") for k in keys)
        return is_known or not _KEYWORDS.isdisjoint(keys) or _defines(keys)
    if isinstance(node, ast.Dict):
        keys = {getattr(key, "value", None) for key in node.keys}
        is_request = "tools" in keys and not REQUEST_MARKS.isdisjoint(keys)
        return is_request or _defines(keys)
    if isinstance(node, DEFINITIONS):
        names = set(map(last_name, (*node.decorator_list, *getattr(node, "bases", ()))))
        is_known = not (_CALLS.isdisjoint(names) and own_names.isdisjoint(names))
        return is_known or any(map(speaks_of_tools, names))
    if isinstance(node, ast.Assign) and isinstance(target := node.targets[0], ast.Subscript):
        return getattr(target.slice, "value", None) in ("tools", *UNAMBIGUOUS_KEYS)
    if isinstance(node, ast.Assign) and is_tool_list(last_name(node.targets[0])):
        return any(
            isinstance(e, (ast.Name, ast.Attribute)) for e in getattr(node.value, "elts", ())
        )
    return False


def surely_makes_tools(code: ast.AST) -> bool:
    """A finding may rest on this, so `tools=` or a name such as `Server` is not enough."""
    for node in nodes_in(code):
        if isinstance(node, ast.Dict):
            keys = {getattr(key, "value", None) for key in node.keys}
        else:
            keys = {each.arg for each in getattr(node, "keywords", ())}
        is_record = isinstance(node, ast.Dict) and bool(keys - USUAL_KEYS)  # As for a web page.
        if "name" in keys and _describes_schema(keys - {"parameters"} if is_record else keys):
            return True
        called = [node] if isinstance(node, ast.Call) else getattr(node, "decorator_list", ())
        if any(name in CALLED_NAMES and speaks_of_tools(name) for name in map(last_name, called)):
            return True
    return False


def _is_for_the_web(call: ast.Call) -> bool:
    """Tell whether it is the `mount` of a session or an application, or uvicorn's `Server`."""
    first = getattr(call.args[0], "value", None) if call.args else None
    is_address = isinstance(first, str) and "/" in first
    return last_name(call) == "mount" and is_address or dotted_name(call.func) == "uvicorn.Server"


def _is_faint_site(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        keys: Set[object] = {keyword.arg for keyword in node.keywords}
        name = last_name(node)
        return speaks_of_tools(name) and not _ASKS.search(name) or _describes_schema(keys)
    if isinstance(node, ast.Dict):
        keys = {getattr(key, "value", None) for key in node.keys}
        is_schema = keys >= {"type", "properties"} and "description" in identifiers_in(node)
        return is_schema or _describes_schema(keys)
    return False


def _defines(keys: Set[object]) -> bool:
    if not keys.isdisjoint(GEMINI_LISTS) or "toolSpec" in keys:
        return True
    is_short = len(keys) < 4 and not keys.isdisjoint(_SCHEMA_WORDS)
    return "name" in keys and is_short or _describes_schema(keys) and not keys.isdisjoint(_NAMING)


def _describes_schema(keys: Set[object]) -> bool:
    return "description" in keys and not keys.isdisjoint(_SCHEMA_WORDS)


def is_tool_list(label: str) -> bool:
    return label.strip("_").lower() == "tools"


def speaks_of_tools(name: str) -> bool:
    """Tell whether a library's function may make a tool, as `tool` and `as_tool` do."""
    return bool(_MAKES_A_TOOL.search(name) and not _USES_A_TOOL.search(name))
