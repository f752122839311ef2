"""Functions that are put into a collection, or marked, for a loop to register later."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from flake8_tooldocs.discovery.found import Found, Step
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.source.classes import classes_of
from flake8_tooldocs.source.containers import literal_entries
from flake8_tooldocs.source.expr import Change, Expr, Project, Timing
from flake8_tooldocs.source.lookups import definitions, string_of
from flake8_tooldocs.source.mutations import Mutation, mutations_by
from flake8_tooldocs.source.scopes import Scope, identifiers_of
from flake8_tooldocs.source.sites import Site
from flake8_tooldocs.source.wrappers import facades
from flake8_tooldocs.syntax.nodes import (
    DEFINITIONS,
    FunctionNode,
    dotted_name,
    holds,
    identifiers_in,
    last_name,
)

_LOOKS = {
    ".__name__",
    ".__qualname__",
    ".__doc__",
    ".__signature__",
    ".__annotations__",
    ".__wrapped__",
}
_OF_ANY_COLLECTION = {*dir(dict), *dir(list), *dir(set)}
_RECORD_DEPTH = 3


def stores_in(site: Site) -> Iterator[Mutation]:
    """Yield what a statement stores in anything that outlives its function."""
    statement = site.parent.node if site.parent and isinstance(site.node, ast.Call) else site.node
    if isinstance(statement, ast.Assign) and statement is not site.node:
        return
    if statement is site.node or isinstance(statement, ast.Expr):
        for mutation in mutations_by(statement, site.scope):
            if mutation.value and mutation.route and _is_kept(mutation):
                yield mutation


class Stores:
    """What one module's helpers have put aside, and which modules may pick it up."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.origins: dict[ast.AST, Step] = {}  # By the definition of each function.
        self.filled: set[Position] = set()  # The collections that they are in.
        self._marked: set[ast.AST] = set()
        self._words: dict[Path, set[str]] = defaultdict(set)
        self._mark_words: set[str] = set()

    def note(self, step: Step) -> None:
        for mutation in stores_in(step.site):
            subject = step.expr.sub(mutation.subject)
            if mutation.route[0].startswith("."):
                self._note_mark(step, mutation, subject)
            elif step.is_followed or _is_imported(subject):
                self._note_addition(step, mutation, subject)

    def bound(self, found: Found) -> Found:
        """Reflection finds a marked method on an object."""
        if found.function_node not in self._marked:
            return found
        return found.amended(lambda each: each._replace(function=each.function.bound()))

    def readers(self) -> list[Path]:
        """Return the modules that may loop over what was stored, nearest first."""
        workspace, found = self._project.workspace, list(self._words)
        for path, words in self._words.items():
            above = {each for level in islice(workspace.upstream(path), 3) for each in level}
            found += (p for word in sorted(words) for p in workspace.mentioning(word) if p in above)
        found += (path for word in sorted(self._mark_words) for path in workspace.mentioning(word))
        return list(dict.fromkeys(found))[: limits.RELATED_FILES.most]

    def may_be_read_in(self, scope: Scope) -> bool:
        """Tell whether a function, or a module's top level, speaks of what was stored."""
        spoken = scope.remembered(_words_of_own_statements)
        return any(not spoken.isdisjoint(w) for w in (self._mark_words, *self._words.values()))

    def _note_addition(self, step: Step, mutation: Mutation, subject: Expr) -> None:
        assert mutation.value
        value = step.expr.sub(mutation.value)
        functions = list(functions_in(value))
        for container in definitions(subject, ast.expr) if functions else ():
            key = step.expr.sub(mutation.key) if mutation.key else None
            change = Change(mutation.route, Timing.PERHAPS, value, key)
            self._project.stored.setdefault(container.node, []).append(change)
            self.origins.update(dict.fromkeys(functions, step))
            self.filled.add(container.scope.module.position_of(container.node))
            words = self._words[container.scope.module.path]
            words |= _names_for(last_name(mutation.subject), container.scope.top, step.site.scope)

    def _note_mark(self, step: Step, mutation: Mutation, subject: Expr) -> None:
        scope, name = step.site.scope, getattr(subject.node, "id", "")
        if not step.is_followed or name not in scope.assigned:
            return
        key = step.expr.sub(mutation.key) if mutation.key else None
        marks = (
            {string_of(key) or "", last_name(key.node)} - {""} if key else {mutation.route[0][1:]}
        )
        function = subject.sub(scope.final(name))
        for facade in facades(function)[:1]:
            self._project.marked.append((getattr(facade.definition.node, "name"), function, marks))
            self.origins[facade.definition.node] = step
            self._marked.add(facade.definition.node)
            self._mark_words |= marks
            self._words[scope.module.path] |= {
                word for mark in marks for word in _names_for(mark, scope.top, scope)
            }


def _words_of_own_statements(scope: Scope) -> set[str]:
    """A function's words include those of its inner ones. A module's and a class's do not."""
    if isinstance(scope.node, FunctionNode):
        return scope.remembered(identifiers_of)
    body = (each for each in getattr(scope.node, "body") if not isinstance(each, DEFINITIONS))
    return {word for statement in body for word in identifiers_in(statement)}


def _is_kept(mutation: Mutation) -> bool:
    scope, name = mutation.scope, dotted_name(mutation.subject).partition(".")[0]
    if mutation.route[0].startswith("."):
        is_own = name == scope.own_name or not isinstance(mutation.subject, ast.Name)
        return not is_own and mutation.route[0] not in _LOOKS
    is_local = (
        isinstance(mutation.subject, ast.Name) and scope.parent and scope.owner_of(name) is scope
    )
    return not is_local


def _is_imported(subject: Expr) -> bool:
    name = dotted_name(subject.node).partition(".")[0]
    owner = subject.scope.owner_of(name)
    return (
        bool(owner) and any(isinstance(b.value, ast.alias) for b in owner.bindings(name))
        if owner
        else False
    )


def functions_in(value: Expr, depth: int = 0) -> Iterator[ast.AST]:
    """Yield the definitions of the functions that a value is, or holds as a record does."""
    found = facades(value)
    yield from (facade.definition.node for facade in found)
    for target in definitions(value, ast.expr) if not found and depth < _RECORD_DEPTH else ():
        for part in _record_parts(target):
            yield from functions_in(target.sub(part), depth + 1)


def _record_parts(record: Expr) -> Sequence[ast.expr]:
    match record.node:
        case ast.List(elts=parts) | ast.Tuple(elts=parts) | ast.Dict(values=parts):
            return parts
        case ast.Call(args=given, keywords=named) if classes_of(record) or literal_entries(
            record.node
        ):
            return [*given, *(keyword.value for keyword in named)]
    return ()


def _names_for(collection: str, top: Scope, storer: Scope) -> set[str]:
    """Return a collection's name, and those of the other functions in its module that use it."""
    users = top.remembered(_users).get(collection, ())
    others = (scope for scope in users if not holds(scope.node, storer.node))
    return {collection, *(name for scope in others for name in _signs_of_use(scope))}


def _signs_of_use(function: Scope) -> Iterator[str]:
    """A method such as `get` or `__iter__` is told by its object, as its name says nothing."""
    name, owner = getattr(function.node, "name"), function.parent
    if not (owner and owner.is_class and name in _OF_ANY_COLLECTION):
        yield name
    elif name != "__init__":
        yield (cls := getattr(owner.node, "name"))
        made = function.top.assigned.items()
        yield from (variable for variable, each in made if last_name(each[-1].value) == cls)


def _users(top: Scope) -> dict[str, list[Scope]]:
    found = defaultdict(list)
    for scope in (each for each in top.descendants() if isinstance(each.node, FunctionNode)):
        for word in scope.remembered(identifiers_of):
            found[word].append(scope)
    return found
