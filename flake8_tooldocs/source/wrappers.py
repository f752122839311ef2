"""How a function looks from outside, once decorators, wrappers and assignments have had it."""

from __future__ import annotations

import ast
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from flake8_tooldocs.model.text import MaybeText, Text
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.calls import HARMLESS_PACKAGES, Arguments
from flake8_tooldocs.source.classes import classes_of
from flake8_tooldocs.source.expr import Expr, Target, Timing
from flake8_tooldocs.source.injection import injects_arguments, read_signature
from flake8_tooldocs.source.lookups import alternatives, callee_of, definitions, symbols
from flake8_tooldocs.source.mutations import MODIFIED, is_appending
from flake8_tooldocs.source.objects import decorated
from flake8_tooldocs.source.strings import literal
from flake8_tooldocs.syntax.nodes import FunctionNode, last_name, parameters_of


class Facade(NamedTuple):
    definition: Expr  # The function whose parameters it shows.
    name: Text | Unknown
    docstring: MaybeText
    hidden: frozenset[str] = frozenset()  # Parameters that a wrapper takes out of the signature.
    doubt: Unknown | None = None  # Set if it may show other parameters than those.
    is_tool: bool = False  # An SDK has already made a tool of it.


def facades(expr: Expr) -> list[Facade]:
    """Return the functions that an expression may be."""

    def collect() -> list[Facade]:
        targets = (target for target in alternatives(expr) if isinstance(target, Expr))
        return [facade for target in targets for facade in _facades(target)]

    return expr.once("facades", collect, list)


def docstring_of(definition: Expr) -> Text | None:
    match getattr(definition.node, "body"):
        case [ast.Expr(value=ast.Constant(value=str(value)) as node), *_]:
            return literal(definition.sub(node), value)
    return None


def _facades(target: Expr) -> list[Facade]:
    node, bare = target.node, target._replace(changes=())
    if target.changes:
        return [_changed(facade, target) for facade in facades(bare)]
    if isinstance(node, FunctionNode):
        if target.peeled == len(node.decorator_list):
            return [Facade(target, Text.placed(node.name, target.at), docstring_of(target))]
        inner = target._replace(peeled=target.peeled + 1)
        decorator = target.sub(node.decorator_list[target.peeled])
        made = decorated(target)
        return _by_library(decorator, inner) if made is None else _by_helper(decorator, inner, made)
    if isinstance(node, ast.Call) and node.args:
        first, *others = map(target.sub, node.args)
        known = symbols(callee_of(target))
        if "functools.update_wrapper" in known and others:
            return _wrapping(first, others[0])
        if "functools.partial" in known:
            why = target.unknown("made by partial")
            return [Facade(each.definition, why, why, doubt=why) for each in facades(first)]
        if not classes_of(target) or known & target.project.libraries.symbols:
            return _by_library(callee_of(target), first)
    return []


def _by_library(decorator: Expr, inner: Expr) -> list[Facade]:
    calls = definitions(decorator, ast.Call)
    known = symbols(callee_of(calls[0]) if calls else decorator)
    given = Arguments.of(calls[0]) if calls else Arguments()
    if "functools.wraps" in known and given.positional:
        return _wrapping(inner, given.positional[0])
    libraries = decorator.project.libraries
    if known & libraries.symbols:
        return [each._replace(is_tool=not known <= libraries.markers) for each in facades(inner)]
    is_harmless = known and all(symbol.startswith(HARMLESS_PACKAGES) for symbol in known)
    if is_harmless or is_appending(decorator.node):
        return facades(inner)
    why = decorator.unknown(f"wrapped by {last_name(decorator.node) or 'a decorator'}")
    is_described = "description" in given.keywords
    return [_doubted(each, why, is_described) for each in facades(inner)]


def _by_helper(decorator: Expr, inner: Expr, made: Sequence[Target]) -> list[Facade]:
    """Return what a first-party decorator returns, if each of its ways gives the same."""
    outcomes = [facades(each) if isinstance(each, Expr) else [] for each in made]
    found = [facade for outcome in outcomes for facade in outcome]
    why = decorator.unknown(f"wrapped by {last_name(decorator.node) or 'a decorator'}")
    if found and all(outcomes) and len({_looks(each) for each in found}) == 1:
        doubt = next((each.doubt for each in found if each.doubt is not None), None)
        own = {each.definition.node for each in facades(inner)}
        if found[0].definition.node in own:
            return [found[0]._replace(doubt=doubt, is_tool=any(each.is_tool for each in found))]
        # It is another function, which may have been given this one's name and text by hand.
        text = why if found[0].docstring is None else found[0].docstring
        return [f._replace(name=found[0].name, docstring=text, doubt=why) for f in facades(inner)]
    texts = {getattr(each.docstring, "root", None) for each in (*found, *facades(inner))}
    is_object = any(classes_of(each) for each in made)
    return [_doubted(each, why, len(texts) > 1 or is_object) for each in facades(inner)]


def _looks(facade: Facade) -> Hashable:
    texts = (getattr(text, "value", type(text)) for text in (facade.name, facade.docstring))
    return facade.definition.node, facade.hidden, tuple(map(str, texts))


def _doubted(facade: Facade, why: Unknown, may_change_text: bool) -> Facade:
    return facade._replace(doubt=why, docstring=why if may_change_text else facade.docstring)


def _wrapping(wrapper: Expr, wrapped: Expr) -> list[Facade]:
    """Return a function once `functools.wraps` has given it the looks of another."""
    own = [each.definition for each in facades(wrapper)]
    why = wrapped.unknown("copied by wraps")
    copied = facades(wrapped) or [Facade(each, why, why, doubt=why) for each in own[:1]]
    if any(each.is_bound for each in own):
        copied = [
            each._replace(definition=each.definition._replace(is_bound=True)) for each in copied
        ]
    if any(injects_arguments(each, last_name(wrapped.node)) for each in own):
        return [
            each._replace(doubt=wrapper.unknown("a wrapper that supplies arguments"))
            for each in copied
        ]
    return copied


def _changed(facade: Facade, target: Expr) -> Facade:
    why = target.unknown(MODIFIED)
    for route, when, value, _ in target.changes:
        stored = value if when is Timing.SURELY and len(route) == 1 else None
        if route[:1] == (".__wrapped__",):
            wrapped = _wrapping(facade.definition, stored) if stored else []
            facade = wrapped[0] if len(wrapped) == 1 else _doubted(facade, why, True)
        elif route[:1] in ((".__doc__",), (".__name__",)):
            text = target.project.evaluate(stored) if stored else why
            text = text if isinstance(text, (Text, Unknown)) else why
            is_name = route[0] == ".__name__"
            facade = facade._replace(name=text) if is_name else facade._replace(docstring=text)
        elif route[:1] == (".__signature__",):
            facade = _showing(facade, stored) or facade._replace(doubt=why)
        elif route[:1] == (".__annotations__",) and not _keeps_types(stored, facade):
            facade = facade._replace(doubt=why)
    return facade


def _showing(facade: Facade, signature: Expr | None) -> Facade | None:
    """Return a function with another's signature, or a part of that."""
    narrowed = signature and read_signature(signature)
    sources = facades(narrowed.function) if narrowed else []
    if not narrowed or len(sources) != 1:
        return None
    definition, hidden = sources[0].definition, sources[0].hidden
    names = [each.arg for each in parameters_of(definition.node)[definition.is_bound :]]
    shown = [name for name in names if name not in hidden]
    hidden = hidden.union(shown[: narrowed.leading], narrowed.names)
    return facade._replace(definition=definition, hidden=hidden, doubt=sources[0].doubt)


def _keeps_types(annotations: Expr | None, facade: Facade) -> bool:
    """Tell whether new annotations are a copy, or only follow a signature that was narrowed."""
    return bool(facade.hidden or annotations and last_name(annotations.node) == "__annotations__")
