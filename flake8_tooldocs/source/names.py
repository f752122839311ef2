"""Following a name or attribute to the things that it may stand for."""

from __future__ import annotations

import ast
import builtins
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from types import UnionType
from typing import NamedTuple

from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.changes import Route, below
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.project import exists, parse_source
from flake8_tooldocs.source.scopes import (
    Binding,
    FunctionNode,
    Scope,
    dotted_name,
    last_name,
    parameters_of,
)
from flake8_tooldocs.source.symbols import Library, vendored

_NEVER_FIRST_PARTY = {"pydantic", "typing_extensions", "annotated_types", "typing", "enum"}
_MOST_ALTERNATIVES = 32


class Package(NamedTuple):
    """A first-party module or package."""

    location: Path
    dotted: str  # What to call it if it turns out not to have the name that is asked for.


class Instance(NamedTuple):
    """Some object of the class that a definition or annotation names."""

    of: Expr


Target = Expr | Library | Package | Instance | Unknown
Class = Expr | Library


def alternatives(expr: Expr) -> list[Target]:
    """Return all that an expression may be: definitions, values and other people's objects."""
    if not isinstance(expr.node, (ast.Name, ast.Attribute, ast.IfExp, ast.BoolOp)):
        return [expr]

    def follow() -> list[Target]:
        found = _with_changes(_follow(expr), expr.changes)
        return list({(type(target), target): target for target in found}.values())

    return expr.once("name", follow, lambda: [expr.unknown("a circular definition")])


def resolve(expr: Expr) -> Target:
    """Return the one thing that an expression is."""
    found = alternatives(expr)
    if len(found) == 1:
        return found[0]
    reasons = [target for target in found if isinstance(target, Unknown)]
    return reasons[0] if reasons else expr.unknown("one of several values")


def symbols(expr: Expr) -> set[str]:
    """Return the symbols of the library objects that an expression may be."""
    return {symbol for target in alternatives(expr) if (symbol := symbol_of(target, expr))}


def symbol_of(target: Target, user: Expr) -> str | None:
    library = vendored(target) if isinstance(target, Expr) else target
    return library.symbol(user.project.libraries) if isinstance(library, Library) else None


def definitions(expr: Expr, kind: type[ast.AST] | UnionType) -> list[Expr]:
    """Return the pieces of source of one kind that an expression may be."""
    return [t for t in alternatives(expr) if isinstance(t, Expr) and isinstance(t.node, kind)]


def elements(expr: Expr) -> Iterator[Expr]:
    """Yield the elements that a list is written with. It may hold others."""

    def collect() -> list[Expr]:
        found: list[Expr] = []
        for target in alternatives(expr):
            if not isinstance(target, Expr):
                continue
            match target.node:
                case ast.List(elts=parts) | ast.Tuple(elts=parts) | ast.Set(elts=parts):
                    for part in parts:
                        is_spread = isinstance(part, ast.Starred)
                        inner = target.sub(getattr(part, "value") if is_spread else part)
                        found += elements(inner) if is_spread else [inner]
                case ast.BinOp(left=left, op=ast.Add(), right=right):
                    found += (*elements(target.sub(left)), *elements(target.sub(right)))
                case ast.Call(func=ast.Name(id="list" | "tuple"), args=[inner_list]):
                    found += elements(target.sub(inner_list))
        return list(dict.fromkeys(found))

    return iter(expr.once("elements", collect, list))


def appended_to(expr: Expr) -> list[Expr]:
    """Return the elements that statements in the same scope add to a list."""
    return [expr.sub(node) for node in expr.scope.appended.get(dotted_name(expr.node), ())]


def unquoted(annotation: Expr) -> Expr:
    """Return the expression inside a quoted annotation."""
    node = annotation.node
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        try:
            inner = getattr(parse_source(node.value.strip(), "eval"), "body")
        except (SyntaxError, ValueError):
            return annotation
        return annotation._replace(node=inner, anchor=annotation.at)
    return annotation


def classes_named(annotation: Expr) -> list[Class]:
    """Return the classes that a base or an annotation names, `X[T]` and `X | None` included."""

    def collect() -> list[Class]:
        found: list[Class] = []
        for target in alternatives(unquoted(annotation)):
            if isinstance(target, Library):
                found.append(target)
            elif isinstance(target, Expr):
                found += _classes_in(target)
        return found

    return annotation.once("classes", collect, list)


def lineage(cls: Class) -> list[Class]:
    """Return a class and its ancestors, nearest first. SDK classes end the search."""
    if isinstance(cls, Library):
        return [cls]
    if copy := vendored(cls):
        return [copy]

    def collect() -> list[Class]:
        found: list[Class] = [cls]
        for base in getattr(cls.node, "bases", ()):
            parents = classes_named(cls.sub(base)) or [Library(f"?.{last_name(base)}")]
            found += (ancestor for parent in parents for ancestor in lineage(parent))
        # Keeping the last mention puts a shared base after all its children.
        return list(reversed(dict.fromkeys(reversed(found))))

    return cls.once("lineage", collect, list)


def own_lineage(cls: Class) -> list[Expr]:
    """Return the part of `lineage` whose source we read."""
    return [ancestor for ancestor in lineage(cls) if isinstance(ancestor, Expr)]


def classes_of(target: Target) -> list[Class]:
    """Return the classes that an object may be an instance of."""
    if isinstance(target, Instance):
        return classes_named(target.of)
    if not (isinstance(target, Expr) and isinstance(target.node, ast.Call)):
        return []
    callee = target.sub(target.node.func)

    def collect() -> list[Class]:
        return [cls for maker in alternatives(callee) for cls in _made_by(maker, callee)]

    return target.once("instance", collect, list)


def class_attribute(cls: Expr, name: str) -> list[Target] | None:
    """Return what a class body, or the nearest first-party ancestor's, assigns to a name."""
    for ancestor in own_lineage(cls):
        bindings = ancestor.scope.child(ancestor.node).bindings(name)
        if any(binding.value for binding in bindings):
            return _from_bindings(ancestor, name, bindings)
    return None


def _follow(expr: Expr) -> list[Target]:
    match expr.node:
        case ast.Name(id=name):
            return _from_name(expr, name)
        case ast.Attribute(value=value, attr=name):
            owners = alternatives(expr.sub(value))
            return [found for owner in owners for found in _attribute(expr, owner, name)]
        case ast.IfExp(body=body, orelse=orelse):
            parts = [body, orelse]
        case _:
            parts = getattr(expr.node, "values")
    return [found for part in parts for found in alternatives(expr.sub(part))]


def _from_name(expr: Expr, name: str) -> list[Target]:
    owner = expr.scope.owner_of(name)
    if owner and owner.is_class and owner.parent and not _is_assigned_above(expr, owner, name):
        owner = owner.parent.owner_of(name)  # As in `date: date` or `NAME = NAME`.
    if owner:
        return _owned(expr, owner, name)
    if hasattr(builtins, name):
        return [Library(f"builtins.{name}")]
    return _from_star_imports(expr, expr.scope.module.scope, name) or [
        expr.unknown(f"the undefined name {name!r}")
    ]


def _is_assigned_above(expr: Expr, owner: Scope, name: str) -> bool:
    first = owner.assigned[name][0]
    return bool(first.value) and getattr(first.node, "end_lineno") < getattr(expr.node, "lineno")


def _owned(user: Expr, owner: Scope, name: str) -> list[Target]:
    found: list[Target] | None = user.project.memo.get((owner, name))
    if found is None:
        found = _from_bindings(user, name, owner.bindings(name))
        if any(isinstance(target, Expr) for target in found):
            found = _with_changes(found, owner.module.changes.to(name, owner))
        # What lies in another file is anchored to each use, and so cannot be shared.
        if all(isinstance(t, Library) or (isinstance(t, Expr) and not t.anchor) for t in found):
            user.project.memo[owner, name] = found
    return found


def _from_bindings(user: Expr, name: str, bindings: Sequence[Binding]) -> list[Target]:
    if len(bindings) > _MOST_ALTERNATIVES:
        return [user.unknown(f"{name!r}, which is assigned many times,")]
    bindings = [binding for binding in bindings if not _is_only_declared(binding)] or bindings
    return [found for binding in bindings for found in _from_binding(user, name, binding)]


def _is_only_declared(binding: Binding) -> bool:
    if isinstance(binding.node, FunctionNode):
        return any(last_name(decorator) == "overload" for decorator in binding.node.decorator_list)
    return False


def _from_binding(user: Expr, name: str, binding: Binding) -> list[Target]:
    node, scope = binding.node, binding.scope
    here = user.reach(binding.value or node, scope)
    if isinstance(binding.value, ast.alias):
        return _imported(here._replace(anchor=user.at.use), node, binding.value)
    if binding.is_element:
        each = [found for element in elements(here) for found in alternatives(element)]
        return [*each, here.unknown(f"the loop variable {name!r}")]
    if binding.value:
        found = alternatives(here)
        if binding.annotation and _is_opaque(found):
            return [*found, Instance(here.sub(binding.annotation))]
        return found
    is_parameter = isinstance(node, ast.arg)
    unknown = here.unknown(f"the {'parameter' if is_parameter else 'variable'} {name!r}")
    outer = scope.parent if is_parameter and scope.parent else scope
    if binding.annotation:
        return [unknown, Instance(here.reach(binding.annotation, outer))]
    if is_parameter and outer.is_class and outer.parent and node is parameters_of(scope.node)[0]:
        return [Instance(here.reach(outer.node, outer.parent))] if name != "_" else [unknown]
    return [unknown]


def _is_opaque(found: Sequence[Target]) -> bool:
    """Tell whether only its annotation can say what a variable is."""
    match found:
        case [Expr(node=ast.Call(func=callee))]:
            return last_name(callee).startswith(("get", "create", "build", "make", "load"))
        case [Unknown()] | [Library()]:
            return True
    return False


def _with_changes(found: Iterable[Target], changes: frozenset[Route]) -> list[Target]:
    if not changes:
        return list(found)
    return [t._replace(changes=t.changes | changes) if isinstance(t, Expr) else t for t in found]


def _attribute(expr: Expr, owner: Target, name: str) -> list[Target]:
    if isinstance(owner, Unknown):
        return [owner]
    if isinstance(owner, Library):
        return [Library(f"{owner.dotted}.{name}")]
    if isinstance(owner, Package):
        return _member(expr, owner, name)
    changes = below(owner.changes, f".{name}") if isinstance(owner, Expr) else frozenset()
    if isinstance(owner, Expr) and isinstance(owner.node, ast.ClassDef):
        found = class_attribute(owner, name) or _inherited(owner, f".{name}")
    else:
        found = [each for cls in classes_of(owner) for each in _of_instance(expr, cls, name)]
    return _with_changes(found, changes) or [expr.unknown(f"the attribute {name!r}")]


def _inherited(cls: Class, suffix: str) -> list[Target]:
    return [Library(base.dotted + suffix) for base in lineage(cls) if isinstance(base, Library)]


def _of_instance(expr: Expr, cls: Class, name: str) -> list[Target]:
    found: list[Target] = []
    if isinstance(cls, Expr) and not vendored(cls):
        for ancestor in own_lineage(cls):
            body = ancestor.scope.child(ancestor.node)
            declared = [binding for binding in body.bindings(name) if not binding.value]
            assigned = body.instance_attributes.get(name, [])
            found += _from_bindings(ancestor, name, [*declared, *assigned])
        for member in class_attribute(cls, name) or ():
            is_method = isinstance(member, Expr) and isinstance(member.node, FunctionNode)
            found += _bound(member) if isinstance(member, Expr) and is_method else [member]
    if not found:
        return _inherited(cls, f"().{name}")
    if name.isupper() or all(isinstance(t, Expr) and t.is_bound for t in found):
        return found
    return [*found, expr.unknown(f"the attribute {name!r}, which callers may set,")]


def _bound(method: Expr) -> list[Target]:
    decorators = set(map(last_name, getattr(method.node, "decorator_list")))
    if decorators & {"property", "cached_property", "abstractmethod"}:
        returns = getattr(method.node, "returns")
        return [method.unknown("computed"), *([Instance(method.sub(returns))] if returns else [])]
    return [method._replace(is_bound=True)]


def _classes_in(expr: Expr) -> list[Class]:
    match expr.node:
        case ast.ClassDef():
            return [expr]
        case ast.BinOp(left=left, op=ast.BitOr(), right=right):
            parts = [left, right]
        case ast.Subscript(value=head, slice=inner):
            arguments = inner.elts if isinstance(inner, ast.Tuple) else [inner]
            if last_name(head) in ("Optional", "Union"):
                parts = arguments
            else:
                parts = arguments[:1] if last_name(head) in ("Annotated", "Final") else [head]
        case _:
            return []
    return [cls for part in parts for cls in classes_named(expr.sub(part))]


def _made_by(maker: Target, callee: Expr) -> list[Class]:
    if isinstance(maker, Library):
        if maker.dotted == "builtins.super":
            return _parents_of_enclosing_class(callee)
        return list(filter(None, [maker.constructed]))
    if not isinstance(maker, Expr):
        return []
    if isinstance(maker.node, FunctionNode):
        if maker.node.returns and (declared := classes_named(maker.sub(maker.node.returns))):
            return declared
        body = maker.scope.child(maker.node).statements
        results = [s.value for s in body if isinstance(s, ast.Return) and s.value]
        return [c for r in results for t in alternatives(maker.inside(r)) for c in classes_of(t)]
    return _classes_in(maker)


def _parents_of_enclosing_class(expr: Expr) -> list[Class]:
    owner = expr.scope.parent
    if not (owner and owner.is_class and owner.parent):
        return []
    cls = expr.reach(owner.node, owner.parent)
    return [
        parent for base in getattr(cls.node, "bases") for parent in classes_named(cls.sub(base))
    ]


def _imported(here: Expr, statement: ast.AST, alias: ast.alias) -> list[Target]:
    if isinstance(statement, ast.ImportFrom):
        return _from_module(here, statement, alias.name)
    return _module_named(here, alias.name if alias.asname else alias.name.partition(".")[0])


def _from_module(here: Expr, statement: ast.ImportFrom, name: str) -> list[Target]:
    dotted = statement.module or ""
    if statement.level:
        folders = here.scope.module.path.parents
        base = folders[min(statement.level, len(folders)) - 1]
        owners: list[Target] = [Package(base.joinpath(*dotted.split(".")), f".{dotted}")]
    else:
        owners = _module_named(here, dotted)
    return [found for owner in owners for found in _attribute(here, owner, name)]


def _module_named(here: Expr, dotted: str) -> list[Target]:
    top, *rest = dotted.split(".")
    if top not in _NEVER_FIRST_PARTY and top not in sys.stdlib_module_names:
        for root in here.project.locations(top, here.scope.module):
            location = root.joinpath(*rest)
            if exists(location) and Path(f"{location}.py") != here.scope.module.path:
                return [Package(location, dotted)]
    return [Library(dotted)]


def _member(user: Expr, package: Package, name: str) -> list[Target]:
    dotted = f"{package.dotted}.{name}"
    module = user.project.module_at(package.location)

    def look_inside() -> list[Target]:
        if module and name in module.scope.assigned:
            return _owned(user, module.scope, name)
        if module and not exists(package.location / name):
            return _from_star_imports(user, module.scope, name)
        return []

    # `from . import name` in a package's own __init__ comes back here, and means the submodule.
    found: list[Target] = user.once(("member", package.location, name), look_inside, list)
    if not found and exists(package.location / name):
        return [Package(package.location / name, dotted)]
    return found or [Library(dotted)]


def _from_star_imports(user: Expr, top: Scope, name: str) -> list[Target]:
    guesses: list[Target] = []
    for binding in reversed(top.assigned.get("*", ())):
        if isinstance(binding.node, ast.ImportFrom):
            here = user.reach(binding.node, top)._replace(anchor=user.at.use)
            found = _from_module(here, binding.node, name)
            if not all(isinstance(target, Library) for target in found):
                return found
            guesses += found
    return guesses
