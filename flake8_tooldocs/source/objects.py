"""The attributes of modules, classes, functions and objects."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Sequence
from typing import TypeGuard

from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.calls import Arguments, called, is_followed, results
from flake8_tooldocs.source.changes import after, below, changes_to
from flake8_tooldocs.source.classes import (
    class_attribute,
    classes_of,
    enclosing_class,
    is_enum,
    is_subclassed,
    lineage,
    own_lineage,
)
from flake8_tooldocs.source.expr import Change, Class, Expr, Instance, Package, Target, Timing
from flake8_tooldocs.source.flow import reaching, runs
from flake8_tooldocs.source.imports import member
from flake8_tooldocs.source.lookups import (
    alternatives,
    by_default,
    callee_of,
    resolve,
    symbol_of,
    symbols,
    variable,
    with_changes,
)
from flake8_tooldocs.source.mutations import mutations_of
from flake8_tooldocs.source.scopes import Scope
from flake8_tooldocs.source.symbols import Library
from flake8_tooldocs.source.variables import from_bindings
from flake8_tooldocs.syntax.nodes import FunctionNode, last_name, parameters_of, start_of

_PROPERTIES = {"property", "cached_property"}


def attribute(use: Expr, owner: Target, name: str) -> list[Target]:
    if isinstance(owner, Unknown):
        return [Unknown(owner.reason)]
    if isinstance(owner, Library):
        return [Library(f"{owner.dotted}.{name}")]
    if isinstance(owner, Package):
        return member(use, owner, name)

    def at_first() -> list[Target]:
        return _own(use, owner, name) or [use.unknown(f"the attribute {name!r}")]

    return (
        after(owner.changes, f".{name}", at_first, use) if isinstance(owner, Expr) else at_first()
    )


def bound_to(method: Expr, owner: Target) -> Expr:
    """Return a method as it is when reached through an object."""
    first = parameters_of(method.node)[:1] if method.body.own_name else []
    return method.binding(dict.fromkeys(first, owner))._replace(is_bound=True)


def decorated(definition: Expr) -> list[Target] | None:
    """Return what the next decorator makes of a definition, if that is first-party code."""
    decorators = getattr(definition.node, "decorator_list")[definition.peeled :]
    if not decorators:
        return None
    decorator = definition.sub(decorators[0])
    inner = definition._replace(peeled=definition.peeled + 1, changes=())
    return inner.once("decorated", lambda: results(decorator, Arguments([inner]), decorator), list)


def _own(use: Expr, owner: Expr | Instance, name: str) -> list[Target]:
    if isinstance(owner, Instance):
        return [each for cls in classes_of(owner) for each in _of_object(use, owner, cls, name)]
    owner = owner._replace(changes=())
    if isinstance(owner.node, ast.ClassDef):
        found = class_attribute(owner, name) or _inherited(use, owner, f".{name}")
        return [bound_to(t, owner) if _is_a(t, {"classmethod"}) else t for t in found]
    if isinstance(owner.node, FunctionNode):
        return [each for made in decorated(owner) or () for each in attribute(use, made, name)]
    if name == "value" and (cls := enclosing_class(owner)) and is_enum(cls):
        return [owner]
    if last_name(owner.node) == "super" and (scope := owner.scope).own_name:
        me = resolve(owner.sub(ast.copy_location(ast.Name(scope.own_name), owner.node)))
        if isinstance(me, (Expr, Instance)):
            return [each for cls in classes_of(owner) for each in _of_object(use, me, cls, name)]
    return [each for cls in classes_of(owner) for each in _of_object(use, owner, cls, name)]


def _is_a(target: Target, decorators: set[str]) -> TypeGuard[Expr]:
    written = getattr(getattr(target, "node", None), "decorator_list", ())
    return not decorators.isdisjoint(map(last_name, written))


def _inherited(use: Expr, cls: Class, suffix: str) -> list[Target]:
    owner = use.sub(use.node.value) if isinstance(use.node, ast.Attribute) else None
    bases = (base for base in lineage(cls) if isinstance(base, Library))
    return [Library(base.dotted + suffix, owner) for base in bases]


def _of_object(use: Expr, owner: Expr | Instance, cls: Class, name: str) -> list[Target]:
    if isinstance(cls, Library):
        return _inherited(use, cls, f"().{name}")
    members = class_attribute(cls, name) or []
    if members and all(isinstance(getattr(m, "node", None), FunctionNode) for m in members):
        found = [each for m in members if isinstance(m, Expr) for each in _method(use, owner, m)]
        if any(getattr(each, "is_bound", False) for each in found):
            return found
    else:
        is_call = isinstance(owner, Expr) and isinstance(owner.node, ast.Call)
        given = Arguments.of(owner) if isinstance(owner, Expr) and is_call else None
        found = _initialised(use, owner, own_lineage(cls), given, name)
        found = _with_other_methods(use, found, cls, name)
    if all(isinstance(each, Unknown) for each in found):
        inherited, methods = _inherited(use, cls, f"().{name}"), use.project.libraries.symbols
        # Arguments that are passed up with ** may set any attribute, but not an SDK's method.
        if not found or any(symbol_of(each, use) in methods for each in inherited):
            return inherited
    if isinstance(owner, Expr) or owner.is_exact:
        return found
    if not name.isupper() and is_subclassed(cls) and not _has_object(found):
        return [*found, use.unknown(f"the attribute {name!r}, which a subclass may set,")]
    why = use.unknown(f"the attribute {name!r}, which callers may set,")
    return [each for t in found for each in (by_default(t, why) if isinstance(t, Expr) else [t])]


def _has_object(found: Sequence[Target]) -> bool:
    return any(classes_of(target) for target in found)


def _method(use: Expr, owner: Target, method: Expr) -> list[Target]:
    if not _is_a(method, _PROPERTIES):
        return [bound_to(method, owner)]
    return results(bound_to(method, owner), Arguments(), use) or []


def _initialised(
    use: Expr, owner: Expr | Instance, classes: Sequence[Expr], given: Arguments | None, name: str
) -> list[Target]:
    """Return what an attribute is once the constructors of these classes have run."""
    index = next((i for i, cls in enumerate(classes) if "__init__" in cls.body.assigned), None)
    inits = [] if index is None else variable(classes[index], classes[index].body, "__init__")
    init = next((each for each in inits if isinstance(each, Expr)), None)
    if index is None or not init or not isinstance(init.node, FunctionNode):
        return _field(owner, given, name)
    if not is_followed(init, use):
        return [use.unknown(f"the attribute {name!r}")]
    is_made = given is not None or getattr(owner, "is_exact", False)
    init = bound_to(init, owner)
    init = called(init, given, use) if is_made else init
    end = init.inside(init.body.final(init.body.own_name))
    own = init.body.own_attributes.get(name, [])
    live = [b for b in reaching(own, end) if runs(init.inside(b.node)) is not Timing.NEVER]
    found = from_bindings(end, name, live) if live else []
    sure = [start_of(b.node) for b in live if runs(init.inside(b.node)) is Timing.SURELY]
    upward, bases = _call_of_base(init), classes[index + 1 :]
    is_overwritten = upward and any(_is_set_by_init(name, base) for base in bases)
    if sure and not (upward and is_overwritten and start_of(upward.node) > max(sure)):
        return found
    if not upward:
        return [*_field(owner, Arguments(), name), *found]
    passed = Arguments.of(upward)
    if last_name(getattr(callee_of(upward).node, "value")) != "super":
        passed = passed._replace(positional=passed.positional[1:])
    return [*_initialised(use, owner, bases, passed, name), *found]


def _is_set_by_init(name: str, cls: Expr) -> bool:
    inits = (each for each in cls.body.methods if getattr(each.node, "name") == "__init__")
    return any(name in each.own_attributes for each in inits)


def _call_of_base(init: Expr) -> Expr | None:
    for statement in init.body.statements:
        match statement:
            case ast.Expr(value=ast.Call(func=ast.Attribute(attr="__init__")) as call):
                return init.inside(call)
    return None


def _field(owner: Expr | Instance, given: Arguments | None, name: str) -> list[Target]:
    """Read an object whose constructor takes its attributes by name, as a dataclass's does."""
    classes = [ancestor for cls in classes_of(owner)[:1] for ancestor in own_lineage(cls)]
    if given and given.positional:
        statements = (s for cls in reversed(classes) for s in getattr(cls.node, "body"))
        fields = (s for s in statements if isinstance(s, ast.AnnAssign))
        names = (last_name(s.target) for s in fields if last_name(s.annotation) != "ClassVar")
        given = given.named(*dict.fromkeys(names))
    if given and name in given.keywords:
        return alternatives(given.keywords[name])
    if given and given.rest is not None:
        return [given.rest]
    declaring = [cls for cls in classes if name in cls.body.assigned]
    if not declaring:
        return []
    found = class_attribute(declaring[0], name) or variable(declaring[0], declaring[0].body, name)
    return [each for target in found for each in _field_default(target)]


def _field_default(target: Target) -> list[Target]:
    if not (isinstance(target, Expr) and isinstance(target.node, ast.Call)):
        return [target]
    if not symbols(callee_of(target)) & {"dataclasses.field", "pydantic.Field"}:
        return [target]
    given = Arguments.of(target).named("default")
    if (
        "default" in given.keywords
        and getattr(given.keywords["default"].node, "value", 0) is not ...
    ):
        return alternatives(given.keywords["default"])
    if factory := given.expr("default_factory"):
        return alternatives(factory.sub(factory.scope.call_of(factory.node)))
    return [target.unknown("a field with no default")]


def _with_other_methods(use: Expr, found: list[Target], cls: Expr, name: str) -> list[Target]:
    """Add what the methods other than the constructor assign to an attribute, or do to it."""
    changes: list[Change] = []
    for ancestor in own_lineage(cls):
        for scope in ancestor.body.remembered(_methods_by_attribute).get(f".{name}", ()):
            end = ancestor.reach(scope.final(scope.own_name), scope)
            if name in scope.own_attributes and getattr(scope.node, "name") != "__init__":
                found = [*found, *from_bindings(end, name, scope.own_attributes[name])]
            inner = changes_to(scope.own_name, scope, end, within=f".{name}")
            changes += (c._replace(timing=Timing.PERHAPS) for c in below(inner, f".{name}"))
    return with_changes(found, tuple(changes))


def _methods_by_attribute(body: Scope) -> dict[str, list[Scope]]:
    found = defaultdict(list)
    for scope in body.methods:
        changed = {mutation.route[0] for mutation in mutations_of(scope.own_name, scope)}
        for step in changed.union(f".{name}" for name in scope.own_attributes):
            found[step].append(scope)
    return found
