"""An expression together with all that is needed to understand it, and what it may stand for."""

from __future__ import annotations

import ast
import enum
from collections.abc import Callable, Hashable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

from flake8_tooldocs.model import limits
from flake8_tooldocs.model.data import Value
from flake8_tooldocs.model.limits import Limit
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.project.tree import Workspace
from flake8_tooldocs.source.mutations import Route
from flake8_tooldocs.source.scopes import Scope
from flake8_tooldocs.source.symbols import Libraries, Library

T = TypeVar("T")
_NOT_YET: Any = object()


class Project(Protocol):
    """What the reading of one module shares.

    Names, calls and values are defined in terms of one another. They recur through here, so that
    their modules need not import each other.
    """

    checked: Scope
    workspace: Workspace
    libraries: Libraries
    memo: dict[Hashable, Any]
    active: set[Hashable]
    lookups: int
    patience: int  # The count of lookups at which the innermost brief attempt is given up.
    # What the checked module puts into other code's collections, and the functions that it marks.
    stored: dict[ast.AST, list[Change]]
    marked: list[tuple[str, Expr, set[str]]]
    opened: dict[ast.AST, Scope]  # The collections that were looked into.

    def module_at(self, path: Path) -> Scope | None: ...

    def follow(self, expr: Expr) -> list[Target]: ...

    def evaluate(self, expr: Expr) -> Value: ...


class _OutOfPatience(Exception):
    pass


class Frame:
    """What parameters and loop variables hold in one call, or one turn of a loop."""

    __slots__ = ("values", "depth")

    def __init__(self, outer: Frame | None, values: Mapping[ast.AST, Target], depth: int = 0):
        self.values: Mapping[ast.AST, Target] = {**outer.values, **values} if outer else values
        self.depth: int = max(depth, outer.depth if outer else 0)


class Timing(enum.Enum):
    """Whether a statement has run, in the default configuration, when a value is used."""

    SURELY = enum.auto()
    PERHAPS = enum.auto()
    LATER = enum.auto()
    NEVER = enum.auto()


class Change(NamedTuple):
    """A modification of a part of an object. `value` is None unless it is stored outright."""

    route: Route
    timing: Timing
    value: Expr | None = None
    key: Expr | None = None


class Ready(ast.expr):
    """A node for something that is already worked out, in a call or display that we make up."""

    _fields = ()
    target: Target


class Expr(NamedTuple):
    node: ast.AST
    scope: Scope  # Where its names are looked up.
    project: Project
    # In another file, where the checked one uses it. In its own, a stand-in for its position.
    anchor: Position | None = None
    imports_crossed: int = 0
    frame: Frame | None = None
    changes: tuple[Change, ...] = ()
    is_bound: bool = False  # A method that was reached through an instance.
    peeled: int = 0  # How many of a definition's outer decorators have yet to be applied.

    @property
    def at(self) -> Position:
        if self.anchor and self.is_pinned:
            return self.anchor
        return self.scope.module.position_of(self.node, self.anchor)

    @property
    def use(self) -> Position:
        """The place in the checked file that leads here. It costs less than `at.use`."""
        if self.anchor is None:
            return self.scope.module.position_of(self.node)
        return self.anchor.use if self.is_pinned else self.anchor

    @property
    def is_pinned(self) -> bool:
        return self.anchor is not None and self.anchor.path == self.scope.module.name

    @property
    def is_local(self) -> bool:
        return self.scope.top is self.project.checked

    @property
    def depth(self) -> int:
        return self.frame.depth if self.frame else 0

    def sub(self, node: ast.AST) -> Expr:
        """Return a part of this expression."""
        if isinstance(node, Ready) and isinstance(node.target, Expr):
            return node.target
        return Expr(node, self.scope, self.project, self.anchor, self.imports_crossed, self.frame)

    def reach(self, node: ast.AST, scope: Scope) -> Expr:
        """Return what this expression refers to, which may be in another file."""
        is_near = scope.top is self.scope.top
        frame = self.frame if self.frame and is_near and scope.varies_at(node) else None
        if scope.top is self.project.checked:
            return Expr(node, scope, self.project, frame=frame)
        limits.IMPORT_DEPTH.enforce(crossed := self.imports_crossed + (not is_near))
        return Expr(node, scope, self.project, self.use, crossed, frame)

    def inside(self, node: ast.AST) -> Expr:
        """Return something in the body of this class or function."""
        return self.sub(node)._replace(scope=self.body)

    @property
    def body(self) -> Scope:
        return self.scope.child(self.node)

    def binding(self, values: Mapping[ast.AST, Target], depth: int = 0) -> Expr:
        return self._replace(frame=Frame(self.frame, values, depth))

    def ready(self, target: Target) -> Ready:
        """Return a node that stands for a target, at this expression's position."""
        node = ast.copy_location(Ready(), self.node)
        node.target = target
        return node

    def standing_for(self, target: Target) -> Expr:
        return self.sub(self.ready(target))

    def unknown(self, what: str) -> Unknown:
        file = "" if self.is_local else f" of {self.scope.module.path.name}"
        return Unknown(f"{what} on line {self.at.line}{file}")

    def briefly(self, compute: Callable[[], T], limit: Limit = limits.GLANCE) -> T | None:
        """Try something that may lead into any amount of ordinary code. Return None if it does."""
        project = self.project
        outer = project.patience
        project.patience = min(outer, project.lookups + limit.most)
        try:
            return compute()
        except _OutOfPatience:
            if project.lookups > outer:
                raise
            return None
        finally:
            project.patience = outer

    def once(self, purpose: Hashable, compute: Callable[[], T], if_circular: Callable[[], T]) -> T:
        """Work something out about this expression, with a memo and guards against runaways."""
        project, key = self.project, (purpose, self)
        project.lookups += 1
        if project.lookups > project.patience or project.lookups > limits.LOOKUPS.most:
            limits.LOOKUPS.enforce(project.lookups)
            raise _OutOfPatience
        result: T = project.memo.get(key, _NOT_YET)
        if result is not _NOT_YET:
            return result
        step = purpose, self.node, self.frame, self.peeled, bool(self.changes)
        if step in project.active:
            return if_circular()
        if len(project.active) >= limits.NESTING.most:
            if project.patience <= limits.LOOKUPS.most:
                raise _OutOfPatience
            limits.NESTING.enforce(len(project.active))
        project.active.add(step)
        try:
            result = project.memo[key] = compute()
        finally:
            project.active.remove(step)
        return result


class Package(NamedTuple):
    """A first-party module or package."""

    location: Path
    dotted: str  # What to call it if it turns out not to have the name that is asked for.


class Instance(NamedTuple):
    """An object, whose making we did not see, of the class that `of` defines or names."""

    of: Expr
    is_exact: bool = False  # It is not of a subclass, and was made with no arguments.


class Supplied(Unknown):
    """A parameter of a function whose caller we have not seen."""

    __slots__ = ()


class Unset(Unknown):
    """An option that is empty by default.

    That decides a condition and adds nothing to a text. By itself it only says that someone else
    supplies the value.
    """

    __slots__ = ("default",)

    def __init__(self, why: Unknown, default: Expr) -> None:
        super().__init__(why.reason)
        self.default = default


Target = Expr | Library | Package | Instance | Unknown
Class = Expr | Library
