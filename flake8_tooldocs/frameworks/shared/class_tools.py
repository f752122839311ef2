"""Tools that are subclasses with `name` and `description` attributes."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable

from flake8_tooldocs.docstrings.parsed import Parsed
from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.calls import Arguments
from flake8_tooldocs.source.classes import class_attribute, is_subclassed, lineage, own_lineage
from flake8_tooldocs.source.expr import Expr, Instance, Supplied, Unset
from flake8_tooldocs.source.functions import Function
from flake8_tooldocs.source.objects import attribute
from flake8_tooldocs.source.scopes import Scope
from flake8_tooldocs.source.sites import all_sites
from flake8_tooldocs.source.symbols import Library
from flake8_tooldocs.source.values import evaluate
from flake8_tooldocs.syntax.nodes import FunctionNode, identifiers_in, last_name

_ATTRIBUTES = ("name", "description", "args_schema", "inputs")
HOW_TO_DESCRIBE = "set its 'description' attribute, as a class's docstring is not sent"
METHOD_DOCSTRING = Parsed(None, reads_entries=False, why_unread="a method's docstring is not sent")


def as_call(declaration: Declaration, *methods: str) -> Declaration | None:
    """Present a subclass as a call with its attributes as arguments and a method as function.

    Return None for a base class, which names no tool.
    """
    cls, given = declaration.site, declaration.arguments.keywords
    if not (given or states_itself(cls)):
        return None
    keywords = {**attributes_of(cls, _ATTRIBUTES), **given}
    if not (_is_filled(keywords.get("name")) or _is_filled(keywords.get("description"))):
        return None
    function = _method(own_lineage(cls), methods)
    computed = {name for ancestor in own_lineage(cls) for name in _set_by_validators(ancestor)}
    if not _is_filled(keywords.get("description")) and (not function.node or _is_completed(cls)):
        computed.add("description")
    if any(isinstance(base, Library) and _is_foreign(base, declaration) for base in lineage(cls)):
        computed |= set(_ATTRIBUTES) - keywords.keys()
    keywords.update(dict.fromkeys(computed, cls.standing_for(cls.unknown("set at run time"))))
    return declaration._replace(arguments=Arguments((), keywords), function=function)


def states_itself(cls: Expr) -> bool:
    """Tell whether a class's own body, or its constructor, gives a name or a description."""
    members = cls.body.assigned
    if any(binding.value for name in _ATTRIBUTES[:2] for binding in members.get(name, ())):
        return True
    words = (identifiers_in(binding.node) for binding in members.get("__init__", ()))
    return any(not each.isdisjoint((*_ATTRIBUTES[:2], "__init__")) for each in words)


def attributes_of(cls: Expr, names: Iterable[str]) -> dict[str, Expr]:
    """Return those of these attributes that an object of a class has by default."""
    found = {}
    for name in names:
        targets = attribute(cls, Instance(cls, is_exact=True), name)
        targets = [each for each in targets if not isinstance(each, Instance)]
        if len(targets) == 1 and isinstance(targets[0], (Expr, Unset)):
            found[name] = cls.standing_for(targets[0])
        elif any(map(_gives(name), own_lineage(cls))) or any(
            isinstance(t, Supplied) for t in targets
        ):
            reasons = (each for each in targets if isinstance(each, Unknown))
            why = next(reasons, cls.unknown(f"the attribute {name!r}"))
            found[name] = cls.standing_for(Unknown(why.reason))
    return found


def _gives(name: str) -> Callable[[Expr], bool]:
    def gives(cls: Expr) -> bool:
        init = (identifiers_in(binding.node) for binding in cls.body.bindings("__init__"))
        return (
            any(binding.value for binding in cls.body.bindings(name))
            or any(name in method.own_attributes for method in cls.body.methods)
            or any(name in words for words in init)
        )

    return gives


def _is_filled(written: Expr | None) -> bool:
    value = evaluate(written) if written else None
    return value is not None and not (isinstance(value, Text) and value.is_blank)


def _is_foreign(base: Library, declaration: Declaration) -> bool:
    symbol = base.symbol(declaration.site.project.libraries)
    is_plain = base.package in ("pydantic", "abc", "typing", "builtins")
    return symbol != declaration.symbol and not is_plain


def _set_by_validators(cls: Expr) -> set[str]:
    found: set[str] = set()
    for method in cls.body.methods:
        decorators = set(map(last_name, getattr(method.node, "decorator_list")))
        if decorators & {"model_validator", "root_validator"}:
            nodes = list(ast.walk(method.node))
            found |= {node.arg for node in nodes if isinstance(node, ast.keyword) and node.arg}
            stores = (n for n in nodes if isinstance(getattr(n, "ctx", None), ast.Store))
            found |= {word for node in stores for word in identifiers_in(node)}
    return found.intersection(_ATTRIBUTES)


def _is_completed(cls: Expr) -> bool:
    """Tell whether a subclass, or a caller in this file, may supply the description."""
    completed = cls.scope.top.remembered(_called_with_description)
    return not completed.isdisjoint((getattr(cls.node, "name"), "cls")) or is_subclassed(cls)


def _called_with_description(top: Scope) -> set[str]:
    calls = (site.node for site in all_sites(top) if isinstance(site.node, ast.Call))
    return {last_name(c) for c in calls if any(k.arg in ("description", None) for k in c.keywords)}


def _method(ancestors: list[Expr], names: tuple[str, ...]) -> Function:
    for name in names:
        for method in class_attribute(ancestors[0], name) or ():
            if isinstance(method, Expr) and isinstance(method.node, FunctionNode):
                if "abstractmethod" not in map(last_name, method.node.decorator_list):
                    return Function.defined_by(method._replace(is_bound=True))
    return Function(ancestors[0].unknown("its method is defined elsewhere than in the class"))
