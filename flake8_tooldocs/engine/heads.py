"""Giving a kept run the new parameters of a function, or the new keywords of its decorator.

Python evaluates them when the function is defined. We may do that later if the result is the same
at any time, and has no effect on the rest of the run.
"""

from __future__ import annotations

import ast
from collections.abc import Sequence

from flake8_tooldocs.discovery.definitions import WATCHED_KEYS
from flake8_tooldocs.discovery.ledger import Registration
from flake8_tooldocs.discovery.observer import Observer
from flake8_tooldocs.frameworks.shared.registry import FORMS
from flake8_tooldocs.interpreter.expressions import evaluate_head
from flake8_tooldocs.interpreter.frames import LIBRARY_CALLS, LIBRARY_VALUES, Frame
from flake8_tooldocs.interpreter.modules import ModuleFrame
from flake8_tooldocs.interpreter.values import (
    SCALARS,
    UNBOUND,
    Class,
    Foreign,
    ForeignObject,
    FunctionValue,
    Generic,
    Given,
    Instance,
    Mutable,
    Object,
    Opaque,
    TypeAlias,
)
from flake8_tooldocs.signatures.arguments import Arguments
from flake8_tooldocs.syntax.edits import Head, expressions_of
from flake8_tooldocs.syntax.module import Module
from flake8_tooldocs.syntax.nodes import last_name, parts_of

_COMPOSITE = (
    *(ast.Constant, ast.Tuple, ast.List, ast.Set, ast.Subscript),
    *(ast.BinOp, ast.UnaryOp, ast.JoinedStr, ast.FormattedValue),
)
_DESCRIBING = ("pydantic.", "annotated_types.", "typing.", "mcp.ToolAnnotations")
_UNSURE = object()


def can_renew(head: Head, edited: Module, observer: Observer) -> bool:
    """The function must be one that the run has neither called nor wanted to."""
    functions, ledger = _functions_of(head, observer), observer.ledger
    if observer.wanted.may_lead_to_tool(edited, [part for _, part in head.changed]):
        return False
    is_cut_short = ledger.unfollowed or any(ledger.cut_loops.values())
    if any(each.date is None or is_cut_short and each.closure.parent for each in functions):
        return False  # Its steps count against the code around it.
    if isinstance(head.old, ast.Call):
        parts = [part for _, part in head.changed]
        is_free = _only_adapters_read_keywords(head, functions, observer)
        return is_free and all(_is_inert(part, each) for part in parts for each in functions)
    roles = [*expressions_of(head.old).items(), *head.changed]
    kept = set(head.kept.values())
    return head.old not in observer.machine.inspected and all(
        _is_inert(part, each)
        for each in functions
        for role, part in roles
        if not (part in kept and part in each.written)
        and not (edited.postpones_annotations and not role.endswith("="))
    )


def renew(head: Head, observer: Observer) -> None:
    """Its nodes have been edited by now."""
    with observer.machine.apart():
        if not isinstance(head.old, ast.Call):
            for function in _functions_of(head, observer):
                evaluate_head(function)
            return
        for made in _made_by(head.old, observer):
            old, frame = made.declaration.arguments, getattr(made.declaration.site, "frame")
            kept = {each.node: each for each in old.keywords.values()}
            keywords = {
                name: kept.get(node) or Given(frame, node, frame.kept(node))
                for name, node in expressions_of(head.old).items()
            }
            given = Arguments(old.positional, keywords)
            made.candidates = [(f, each._replace(arguments=given)) for f, each in made.candidates]


def _functions_of(head: Head, observer: Observer) -> list[FunctionValue]:
    return [each for each in observer.functions if each.node is head.function]


def _made_by(decorator: ast.AST, observer: Observer) -> list[Registration]:
    return [m for m in observer.ledger.registrations if m.declaration.site.node is decorator]


def _only_adapters_read_keywords(
    head: Head, functions: list[FunctionValue], observer: Observer
) -> bool:
    """Tell whether the decorator was surely an SDK's own, each time that it ran."""
    registrations, machine = _made_by(head.old, observer), observer.machine
    frames = {getattr(made.declaration.site, "frame", None) for made in registrations}
    if machine.watched_names or head.old in machine.followed:
        return False
    for made in registrations:
        declaration, form = made.declaration, made.form
        is_direct = declaration.symbol in FORMS and last_name(head.old) in declaration.symbol
        is_guessed = not all(isinstance(each, Mutable) for each in made.holders)
        if (
            is_guessed
            or made.is_removed
            or made in observer.ledger.names
            or not (is_direct and made.definition)
        ):
            return False
        if list(declaration.arguments.keywords) != list(expressions_of(head.old)):
            return False
        for keyword, part in head.changed:
            # A template stands where its caller gives it a name or a text.
            is_telling = keyword in ("name", form.framework.description_keyword)
            is_passed_in = functions[0].closure.parent and not isinstance(part, ast.Constant)
            if keyword in ("**", "meta", *form.keywords) or is_telling and is_passed_in:
                return False
    return frames == {each.closure for each in functions}


def _is_inert(node: ast.AST, function: FunctionValue) -> bool:
    if isinstance(node, (ast.Name, ast.Attribute)):
        return _is_settled(_named(node, function))
    if isinstance(node, ast.Call):
        callee = _named(node.func, function)
        keys: list[object] = [each.arg for each in node.keywords]
        parts: Sequence[ast.AST] = [*node.args, *(each.value for each in node.keywords)]
        if not (type(callee) is Foreign and _only_describes(callee)):
            return False
    elif isinstance(node, ast.Dict):
        keys = [each.value if isinstance(each, ast.Constant) else None for each in node.keys]
        parts = node.values
    else:
        keys, parts = [] if isinstance(node, _COMPOSITE) else [None], parts_of(node)
    is_unwatched = None not in keys and WATCHED_KEYS.isdisjoint(keys)
    return is_unwatched and all(_is_inert(each, function) for each in parts)


def _named(node: ast.AST, function: FunctionValue) -> Object:
    """Return what a dotted name has stood for ever since a function was defined."""
    scope: Frame = function.closure
    if isinstance(node, ast.Name):
        owners: list[Object] = [scope]
        name, found = node.id, scope.find(node.id)
        while outer := owners[-1].parent:
            owners.append(outer)
        if found is UNBOUND and type(scope.top) is ModuleFrame and scope.top.stars:
            return _UNSURE
    elif not isinstance(node, ast.Attribute):
        return _UNSURE
    elif type(owner := _named(node.value, function)) is Foreign and _is_settled(owner):
        return Foreign(f"{owner.dotted}.{node.attr}")
    elif type(owner) is ModuleFrame or type(owner) is Class and _is_settled(owner):
        owners, name, found = [owner], node.attr, owner.slots.get(node.attr, _UNSURE)
    else:
        return owner if owner is UNBOUND else _UNSURE
    has_changed = any(scope.run.heap.has_changed(o, name, function.date or 0) for o in owners)
    return _UNSURE if has_changed else found


def _is_settled(value: Object) -> bool:
    """Tell whether no operator can change a value, run the project's code, or see a change."""
    if type(value) is Foreign:
        return value.owner is None and value.dotted not in LIBRARY_VALUES
    if type(value) is ForeignObject:
        return _only_describes(value) and not value.slots
    if type(value) is Opaque:
        return not (value.options or value.reach)
    if type(value) is Instance:
        methods = (each for cls in value.cls.lineage for each in cls.slots.values())
        return value.cls.record == "enum" and FunctionValue not in map(type, methods)
    if type(value) is Class:
        return not (value.metaclass or value.has("__class_getitem__"))
    return value is UNBOUND or type(value) in (*SCALARS, Generic, TypeAlias)


def _only_describes(value: Foreign | ForeignObject) -> bool:
    return value.symbol.startswith(_DESCRIBING) and value.symbol not in LIBRARY_CALLS
