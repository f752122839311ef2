"""Definitions that are written out: dicts, and the SDKs' objects that hold the same."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import NamedTuple

from flake8_tooldocs.discovery.functions import Callee, tool_object
from flake8_tooldocs.discovery.ledger import Ledger, Registration
from flake8_tooldocs.discovery.places import path_to
from flake8_tooldocs.discovery.sites import is_tool_list
from flake8_tooldocs.frameworks.handwritten import (
    ENVELOPES,
    GEMINI_LISTS,
    HANDWRITTEN,
    SCHEMA_KEYS,
    Surroundings,
    may_be_definition,
    read_definition,
)
from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.registry import Form, Syntax
from flake8_tooldocs.frameworks.shared.schema_tools import schema_of_model
from flake8_tooldocs.interpreter.data import data_of, snapshot
from flake8_tooldocs.interpreter.frames import Call, Frame
from flake8_tooldocs.interpreter.values import (
    UNBOUND,
    Class,
    Dict,
    ForeignObject,
    Given,
    List,
    Object,
    Opaque,
    Placed,
    bare,
    options_of,
)
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.spelling import words_of
from flake8_tooldocs.signatures.arguments import Arguments
from flake8_tooldocs.syntax.module import Module
from flake8_tooldocs.syntax.nodes import last_name

WATCHED_KEYS = frozenset(
    {"name", *SCHEMA_KEYS, "tools", "toolConfig", "tool_choice", *ENVELOPES, *GEMINI_LISTS}
    | {"fn", "func", "handler"}
)
_TOOL_WORDS = frozenset("tool tools toolkit toolset functions llm agent".split())


def construct(ledger: Ledger, callee: Callee, call: Call, cls: Class | None = None) -> Object:
    """Carry out `Tool(name=..., description=...)`."""
    given = Arguments.of(call).frozen()
    owner = Arguments.of_object(callee.holder)
    declaration = Declaration(call, call.at, ledger.settings, "", given, owner=owner, model=cls)
    candidates = [(form, declaration._replace(symbol=symbol)) for symbol, form in callee.forms]
    made = ledger.register(candidates, None, ledger.draft(call.frame))
    made.is_copy = callee.is_copy
    made.subject = made.made = tool_object(ledger, made, call, callee.forms[0][0])
    made.made.positional, made.made.keywords, made.made.rest = given  # type: ignore[assignment]
    return made.made


def definitions_in(value: Object, envelope: str = "") -> Iterator[tuple[Object, Dict | None, str]]:
    """Yield what an element of a list of tools holds, with its outer dict and its key there."""
    slots = value.slots if type(value) is Dict else {}
    if type(value) is ForeignObject:
        slots = {key: each.value for key, each in value.keywords.items()}
    for key in GEMINI_LISTS:
        if type(listed := bare(slots.get(key))) is List:
            yield from ((bare(each), None, key) for each in listed.items)
            return
    for key in ENVELOPES:
        inner, tag = bare(slots.get(key)), getattr(bare(slots.get("type")), "value", None)
        # "custom" is a common word, so its tag must be there too.
        if isinstance(inner, (Dict, ForeignObject, Opaque)) and (key != "custom" or tag == key):
            yield from ((each, value, key) for each in options_of(inner))
            return
    yield value, None, envelope


def register_dict(
    ledger: Ledger, written: Dict, outer: Object, around: Surroundings, frame: Frame
) -> Registration | None:
    """Take a dict as it is now. Whether it is a tool's definition is told when it is read."""
    keys = {
        key if isinstance(key, str) else None
        for key, v in written.slots.items()
        if v is not UNBOUND
    }
    if not may_be_definition(keys) and not (around.is_listed and "name" in keys):
        return None
    draft = ledger.drafts.get(written) or ledger.draft(frame)
    frozen = Given(frame, written.node, snapshot(written, frame))
    is_own = isinstance(outer, Placed) and outer.at.holds(written.at)
    at = (outer if is_own else written).at

    def read(declaration: Declaration) -> Tool | None:
        table = data_of(frozen, schema_of_model)
        assert isinstance(table, Table)
        table = Table(at, table.entries, table.key_positions, table.rest)
        return read_definition(table, around, ledger.settings.injected)

    declaration = Declaration(written, at, ledger.settings, arguments=Arguments([frozen]))
    made = ledger.register(
        [(Form(Syntax.CONSTRUCTOR, HANDWRITTEN, read), declaration)], written, draft
    )
    ledger.by_object.setdefault(written, made)
    return made


class Unsent:
    """The dicts that no request was seen to get. One with a schema, or a vendor's tag, counts."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._wrappers: dict[Dict, tuple[Object, str]] = {}
        self._pending: list[Dict | ForeignObject] = []

    def note(self, holder: Dict | ForeignObject) -> None:
        keys = holder.keywords if isinstance(holder, ForeignObject) else holder.slots
        if not keys.keys().isdisjoint((*ENVELOPES, *GEMINI_LISTS)):
            self._pending.append(holder)

    def read(self, table: Dict) -> None:
        """Read a dict before it is forgotten, or when the run is over."""
        while self._pending:
            for inner, outer, key in definitions_in(self._pending.pop()):
                if key and type(inner) is Dict:
                    self._wrappers[inner] = outer, key
        ledger, (outer, envelope) = self._ledger, self._wrappers.get(table, (None, ""))
        has_schema = not table.slots.keys().isdisjoint(SCHEMA_KEYS)
        if table in ledger.by_object or not (has_schema or envelope or "type" in table.slots):
            return
        if not (has_schema or "description" in table.slots):
            return
        nodes = path_to(table.module, table.at)
        holder = next(
            (n for n in nodes[-2::-1] if not isinstance(n, (ast.Dict, ast.keyword))), None
        )
        is_in_list = isinstance(holder, (ast.List, ast.Tuple))
        named = labels_around(table)
        if named[-1:] == ["properties"]:
            return
        is_listed = is_in_list and has_schema and any(is_tool_list(each) for each in named[-2:])
        words = (
            word for name in (*table.module.path.parts[-2:], *named) for word in words_of(name)
        )
        around = Surroundings(is_listed, envelope, is_among_tools=not _TOOL_WORDS.isdisjoint(words))
        if made := register_dict(ledger, table, outer, around, ledger.drafts[table].frame):
            made.groups.update([WrittenList(table.module, holder)] if holder and is_in_list else ())


class WrittenList(NamedTuple):
    """A list in the source, which groups the definitions that are written in it."""

    module: Module
    node: ast.AST


def labels_around(value: Placed) -> list[str]:
    """Return the names and keys under which it is written, outermost first."""
    nodes = path_to(value.module, value.at)
    return list(filter(None, map(label_of, nodes, nodes[1:])))


def label_of(node: ast.AST, child: ast.AST) -> str:
    """Return the name or the key that a node gives its child."""
    if isinstance(node, ast.Dict):
        keys = (key for key, value in zip(node.keys, node.values) if value is child)
        return str(getattr(next(keys, None), "value", ""))
    if isinstance(node, (ast.Assign, ast.AnnAssign, ast.AugAssign)):
        return last_name(node.targets[0] if isinstance(node, ast.Assign) else node.target)
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        return last_name(node.func.value if node.func.attr in ("append", "extend") else node)
    return getattr(node, "name", None) or getattr(node, "arg", None) or last_name(node)
