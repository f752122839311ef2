"""Tools that an SDK or a library makes out of the project's other tools."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from flake8_tooldocs.discovery.functions import Callee, register_function
from flake8_tooldocs.discovery.ledger import Ledger, Registration
from flake8_tooldocs.frameworks.shared.registry import FORMS, Syntax
from flake8_tooldocs.interpreter.branches import choose
from flake8_tooldocs.interpreter.conditions import truth
from flake8_tooldocs.interpreter.containers import dict_of, primitive
from flake8_tooldocs.interpreter.formatting import as_text
from flake8_tooldocs.interpreter.frames import Call
from flake8_tooldocs.interpreter.records import copied
from flake8_tooldocs.interpreter.values import (
    UNBOUND,
    Dict,
    ForeignObject,
    FunctionValue,
    Given,
    Instance,
    Mutable,
    Object,
    bare,
    options_of,
)
from flake8_tooldocs.model.finding import Blindness, Unseen
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.signatures.arguments import Arguments

_FROM_FUNCTION, _MIXIN_MARK = "fastmcp.Tool.from_function", "fastmcp.mcp_tool"
TRANSFORMERS = {f"fastmcp.{each}Tool.from_tool" for each in ("", "Function", "Transformed")}
MODEL_COPIERS = ("model_copy", "copy")
# With the keyword for what stands between the prefix and a name.
MIXIN_METHODS = {
    "fastmcp.MCPMixin().register_all": "tool_separator",
    "fastmcp.MCPMixin().register_tools": "separator",
}


def copy_tool(
    ledger: Ledger, original: Registration, changes: Mapping[str, Object] | None, call: Call
) -> Registration:
    """Register a copy with some other attributes, or with any if `changes` is None.

    A copy of a server's tool takes its place there, as when middleware rewrites a listing.
    """
    made = original.made
    assert made
    if changes is None:
        changes = _unread_changes(ledger, original, call)
    copy = ForeignObject(call.frame, call.node, made.dotted)
    copy.is_sure, copy.origin, copy.keywords = True, made.origin, made.keywords
    copy.slots.update({**made.slots, **changes})
    twin = replace(original, made=copy, copy_of=original, is_sent=False, is_removed=False)
    twin.holders, twin.edits, twin.originals = list(original.holders), {}, dict(original.originals)
    twin.groups, twin.repeated_at = original.groups & {*original.holders}, None
    ledger.registrations.append(twin)
    ledger.by_object[copy] = twin
    ledger.touched.update((twin, original))
    return twin


def _unread_changes(ledger: Ledger, original: Registration, call: Call) -> dict[str, Object]:
    parts = ("description", "parameters", *["name"] * (not original.holders))
    if "name" in parts and not any(tool.parameters for tool in ledger.read(original)):
        ledger.unseen.append(Unseen(call.at, Blindness.LOST, ""))  # No part is left to show.
    return dict.fromkeys(parts, call.unknown("changed in a copy"))


def update_of(call: Call) -> Mapping[str, Object] | None:
    """Return what `model_copy` changes, if that can be read."""
    if (update := bare(call.kwargs.get("update", call.rest))) is None:
        return {}
    return update.slots if type(update) is Dict and not update.has_unknown_keys else None


def copy_object(original: Instance, call: Call) -> Instance:
    """Carry out `model_copy` on an object of the project's subclass of an SDK's tool."""
    if (changes := update_of(call)) is None:
        changes = dict.fromkeys(("description", "args_schema"), call.unknown("changed in a copy"))
    return copied(original, dict_of(changes.items(), call.frame, call.node), call)


def transformed(ledger: Ledger, call: Call) -> Object:
    """Carry out FastMCP's `Tool.from_tool`. Return UNBOUND if it is given no tool of ours."""
    given = Arguments.of(call).named("tool", "name")
    if not (source := given.given("tool")):
        return UNBOUND
    originals = [_tool_of(ledger, source.holding(each), call) for each in options_of(source.value)]
    if not any(originals):
        return UNBOUND
    changes = {k: each.stored for k in ("name", "description") if (each := given.given(k))}
    why = call.unknown("changed by a transform")
    if "description" in given.keywords:
        changes.setdefault("description", why)  # What None means depends on the release.
    if given.given("transform_args", "transform_fn"):
        changes["parameters"] = why
    is_read = call.rest is None and len(call.args) <= 2

    def derive(original: Registration | None) -> Object:
        if original is None:
            return why
        return _apart(copy_tool(ledger, original, changes if is_read else None, call)).made

    return choose(call.frame, call.node, [partial(derive, each) for each in originals])


def _tool_of(ledger: Ledger, source: Given, call: Call) -> Registration | None:
    """A function stands for the tool that a decorator made of it, or else for a new one."""
    value = source.value
    if isinstance(value, Mutable) and (found := ledger.by_object.get(value)):
        return found if found.made else None
    if type(getattr(value, "function", value)) is not FunctionValue:
        return None
    call.frame.run.steps += len(ledger.registrations) // 8
    earlier = (r for r in ledger.registrations if r.subject is value and r.made and not r.copy_of)
    callee = Callee([(_FROM_FUNCTION, FORMS[_FROM_FUNCTION][Syntax.FUNCTION])])
    return next(earlier, None) or register_function(ledger, callee, call, source)


def _apart(copy: Registration) -> Registration:
    copy.holders, copy.groups = [], set()
    return copy


def register_mixin(ledger: Ledger, owner: Instance, separator_keyword: str, call: Call) -> None:
    """Add an `MCPMixin`'s marked methods to a server, under a prefix."""
    given = Arguments.of(call).named("mcp_server", "prefix", separator_keyword)
    server, prefix, separator = (
        each.value if (each := given.given(name)) else given.rest
        for name in ("mcp_server", "prefix", separator_keyword)
    )
    start: list[Text] = []
    if truth(prefix, call.frame, call.node) is not False:
        parts = prefix, call.text("_") if separator is None else separator
        start = [as_text(primitive(each), call.frame, call.node) for each in parts]
    methods = {
        getattr(node, "name", None): node
        for cls in reversed(owner.cls.lineage)
        for node in getattr(cls.node, "body", ())
    }
    call.frame.run.steps += len(ledger.registrations) // 8
    marked = {
        each.definition: each
        for each in ledger.registrations
        if each.declaration.symbol == _MIXIN_MARK and not each.copy_of
    }
    for original in filter(None, map(marked.get, methods.values())):
        names = (tool.name for tool in ledger.read(original) if start)
        own = (each if isinstance(each, Text) else _hole(call) for each in names)
        copy = copy_tool(ledger, original, {"name": Text.join([*start, n]) for n in own}, call)
        copy.is_sent = True
        if isinstance(server, Mutable):
            ledger.hold(copy, server)


def _hole(call: Call) -> Text:
    return as_text(call.unknown("a name that is not known"), call.frame, call.node)


def stands_apart(copy: Registration) -> bool:
    """Tell whether a copy is a tool beside its original, and does not take its place."""
    return bool(copy.copy_of and {*copy.holders}.isdisjoint(copy.copy_of.holders))


def settle_copies(ledger: Ledger) -> None:
    """A tool that is only there to be copied is none. A copy that is put to no use we see is."""
    copies = [each for each in ledger.registrations if each.copy_of]
    originals = {each.copy_of for each in copies}
    for copy in reversed(copies):
        assert copy.copy_of
        if stands_apart(copy) and copy not in originals and copy.copy_of.is_sent:
            copy.is_sent = True
        if (copy.is_sent or copy.is_removed) and not copy.copy_of.is_sent:
            copy.copy_of.is_removed = True
