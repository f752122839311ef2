"""Reading and changing the object that an SDK makes of a tool."""

from __future__ import annotations

import re

from flake8_tooldocs.discovery.copies import MODEL_COPIERS, copy_tool, stands_apart, update_of
from flake8_tooldocs.discovery.ledger import Ledger, Registration
from flake8_tooldocs.frameworks.handwritten import SCHEMA_KEYS
from flake8_tooldocs.frameworks.shared.schema_tools import read_schema, redescribed
from flake8_tooldocs.interpreter.attributes import attribute
from flake8_tooldocs.interpreter.containers import copy_of
from flake8_tooldocs.interpreter.data import snapshot, thawed
from flake8_tooldocs.interpreter.forgetting import MUTATING_METHODS
from flake8_tooldocs.interpreter.frames import Call, Frame, with_any_arguments
from flake8_tooldocs.interpreter.joins import one_of
from flake8_tooldocs.interpreter.values import (
    UNBOUND,
    Dict,
    Foreign,
    ForeignObject,
    Given,
    Maybe,
    Mutable,
    Native,
    Object,
    Opaque,
    Provenance,
    bare,
)
from flake8_tooldocs.model.data import Table, Value, is_known, plain
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool, Written
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.signatures.fields import as_description

_SCHEMAS = (*SCHEMA_KEYS, "params_json_schema", "args_schema")
_FUNCTIONS = ("fn", "func", "function", "coroutine", "handler", "__wrapped__")
_CONVERSIONS = re.compile(r"to_\w+|model_dump|dict")
_DERIVATIONS = re.compile(r"(?:with|as|clone|copy|replace|rename|evolve|wrap)(?:_\w+)?")


def member_of(ledger: Ledger, registration: Registration, found: Foreign, frame: Frame) -> Object:
    made, name = found.owner, found.dotted.partition("().")[2]
    ledger.touched.add(registration)
    if name in ("__replace__", "__deepcopy__"):
        return Native(_replace, (ledger, registration, name == "__deepcopy__"))
    if name in getattr(made, "keywords", ()):
        return made.keywords[name].stored
    if name in _FUNCTIONS and registration.definition:
        return registration.subject
    if name in ("__name__", "__doc__") and registration.definition:
        return attribute(registration.subject, name, frame, made.node)
    if name not in ("name", "description", *SCHEMA_KEYS, "params_json_schema"):
        return found
    own: Value = ledger.read_name(registration) if name == "name" else None
    if own is None:
        if not (tools := ledger.read(registration)):
            return made.unknown("a part of a tool", Provenance.OTHER_TOOLS)
        own = getattr(tools[0], name) if name in ("name", "description") else tools[0].schema.table
    if isinstance(value := thawed(own, frame, made), Opaque):
        value = value.among(value.options, value.is_open)  # The tool keeps its own cause.
        value.origin = Provenance.OTHER_TOOLS
    made.slots[name] = registration.originals[name] = value
    return value


@with_any_arguments
def _replace(
    call: Call, ledger: Ledger, original: Registration, is_deep: bool, /, *_: Object, **__: Object
) -> Object:
    """Carry out `copy.replace(tool, ...)` and its like."""
    assert original.made
    own = original.made.slots.items() if is_deep else ()
    changes = {**{name: snapshot(stored, call.frame) for name, stored in own}, **call.kwargs}
    return copy_tool(ledger, original, changes if call.rest is None else None, call).made


def call_method(ledger: Ledger, registration: Registration, callee: Foreign, call: Call) -> Object:
    made = callee.owner
    if _CONVERSIONS.fullmatch(callee.name):
        return made
    if callee.name in MODEL_COPIERS:
        return copy_tool(ledger, registration, update_of(call), call).made
    is_inner_edit = callee.name in MUTATING_METHODS and "." in callee.dotted.partition("().")[2]
    if _may_rewrite(callee.name, call) and not is_inner_edit:
        return copy_tool(ledger, registration, None, call).made
    return call.unknown("built by a call", Provenance.OTHER_TOOLS)


def call_library(ledger: Ledger, name: str, call: Call) -> Object:
    """Take `library.wrap(tool, description=...)` for a copy that we cannot read. Else UNBOUND."""
    first = bare(call.args[0]) if call.args else None
    original = ledger.by_object.get(first) if type(first) is ForeignObject else None
    if original and original.made and _may_rewrite(name, call):
        return copy_tool(ledger, original, None, call).made
    return UNBOUND


def rewritten_by_library(ledger: Ledger, sent: ForeignObject) -> Registration | None:
    """What a library makes of a tool and some text, as in `rename(tool, "b")`, is such a copy."""
    given = [each.value for each in (*sent.positional, *sent.keywords.values())]
    originals = (ledger.by_object.get(each) for each in given if isinstance(each, Mutable))
    original = next(filter(None, originals), None)
    if not (original and original.made and any(type(each) in (Text, Dict) for each in given)):
        return None
    ledger.by_object[sent] = copy = copy_tool(ledger, original, None, Call(sent.scope, sent.node))
    return copy


def _may_rewrite(name: str, call: Call) -> bool:
    is_renamed = "name" in call.kwargs and bool(_DERIVATIONS.fullmatch(name))
    return is_renamed or "description" in call.kwargs


def note_inner_edit(registration: Registration, dotted: str, why: Opaque) -> None:
    """An edit as of `tool.metadata.description` leaves unknown what that member may describe."""
    member = dotted.partition("().")[2].partition(".")[0].removeprefix("_")
    if member in registration.form.framework.describers:
        registration.edits.update(description=why, parameters=why)
    elif member.endswith("_schema") and not member.startswith("output"):
        registration.edits.update(parameters=why)


def keep_edits(registration: Registration) -> None:
    """Note the attributes of a tool's object, before an entry point's writes are taken back."""
    made = registration.made
    if made and "__doc__" in made.slots and registration.form.framework.reads_docstring_late:
        why = made.unknown("its docstring is replaced")
        registration.edits.update(description=why, parameters=why)
    for name in ("name", "description", *_SCHEMAS) if made else ():
        assert made
        stored = made.slots.get(
            name, made.keywords[name].stored if name in made.keywords else UNBOUND
        )
        if stored is not UNBOUND:
            is_perhaps = type(stored) is Maybe and not stored.unless
            stored = made.unknown("it may be replaced") if is_perhaps else stored
            if type(stored) is not Maybe:
                registration.edits[name] = snapshot(stored, made.scope)


def doubt_edits(copy: Registration) -> None:
    """Where a copy may be sent or else its original, what sets them apart is unknown."""
    assert copy.made and copy.copy_of and copy.copy_of.made
    for name, stored in [] if stands_apart(copy) else list(copy.made.slots.items()):
        either = _either(stored, copy.copy_of.made.slots.get(name, UNBOUND), copy.made)
        copy.made.slots[name] = copy.edits[name] = either


def _either(one: Object, other: Object, made: ForeignObject, depth: int = 0) -> Object:
    if one is other or type(one) is not Dict or type(other) is not Dict or depth > 2:
        return one_of([one, other], made, "it may be changed")
    table = copy_of(other, made.scope, made.node)
    for key in one.slots.keys() | other.slots.keys():
        pair = [each.slots.get(key, UNBOUND) for each in (one, other)]
        is_in_both = not any(each is UNBOUND for each in pair)
        table.slots[key] = _either(pair[0], pair[1], made, depth + 1) if is_in_both else Maybe(None)
    return table


def as_edited(tool: Tool, registration: Registration) -> Tool:
    """Apply what was done to a tool object's name, description or schema after it was made."""
    made, unedited = registration.made, tool
    for name, stored in registration.edits.items():
        if not made:  # It is an object of the project's class, which only has doubts.
            is_text = name == "description"
            tool = redescribed(tool, stored) if is_text else tool.altered(parameter_doubt=stored)
            continue
        given = made.keywords.get(name)
        if bare(stored) is registration.originals.get(name, given.value if given else UNBOUND):
            continue
        value = read_schema(Given(made.scope, made.node, stored))
        if given and name in _SCHEMAS and _is_alike(value, read_schema(given)):
            continue
        if name in _SCHEMAS:
            why = Opaque("its schema is modified", made, Provenance.ELSEWHERE, names_line=False)
            tool = _with_schema(tool, value, why)
        elif name == "description":
            text = as_description(value, made)
            tool = redescribed(tool, Text.placed("", made.at) if text is None else text)
        elif isinstance(value, (Text, Unknown)):
            tool = tool.altered(name=value)
    if made and stands_apart(registration) and _is_rewritten(tool, unedited):
        return tool.altered(at=made.at)
    return tool


def _is_rewritten(tool: Tool, before: Tool) -> bool:
    parts = ("description", "schema", "parameter_doubt")
    is_changed = any(getattr(tool, part) is not getattr(before, part) for part in parts)
    return is_changed or isinstance(tool.name, Unknown)


def _with_schema(tool: Tool, schema: Value, why: Unknown) -> Tool:
    if not isinstance(schema, Table) or schema.rest is not None and tool.schema.table.rest is None:
        return tool.altered(parameter_doubt=why)
    if _is_alike(schema, tool.schema.table):
        return tool
    changed, old = tool.with_schema(schema), {each.text for each in tool.written}
    texts = (each.table.entries.get("description") for each in changed.schemas)
    new = [Written(text, True) for text in texts if isinstance(text, Text) and text not in old]
    return changed.altered(written=[*tool.written, *new], lost=(), parameter_doubt=None)


def _is_alike(one: Value, other: Value) -> bool:
    return plain(one) == plain(other) and is_known(one) == is_known(other)
