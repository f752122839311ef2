"""The state of a run, and the tables in which the other modules say how each thing is done."""

from __future__ import annotations

import ast
import builtins
import enum
import sys
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

from flake8_tooldocs.interpreter.heap import Heap
from flake8_tooldocs.interpreter.values import (
    ITEMS,
    NO_ASSUMPTIONS,
    SCALARS,
    UNBOUND,
    Assumed,
    Assumptions,
    Class,
    Dict,
    Foreign,
    ForeignObject,
    FunctionValue,
    Given,
    Instance,
    List,
    Maybe,
    Mutable,
    Object,
    Opaque,
    Placed,
    Provenance,
    Scope,
    bare,
    options_of,
)
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.project.tree import Workspace
from flake8_tooldocs.syntax.module import Module
from flake8_tooldocs.syntax.nodes import start_of

Model = TypeVar("Model", bound=Callable[..., Any])
STATEMENTS: dict[str, Callable[..., Any]] = {}
EXPRESSIONS: dict[type, Callable[..., Object]] = {}
CALLERS: dict[type, Callable[..., Object]] = {}
LIBRARY_CALLS: dict[str, Callable[..., Object]] = {}
LIBRARY_VALUES: dict[str, Callable[..., Object]] = {}
METHODS: dict[tuple[type | str, str], Callable[..., Object]] = {}
ATTRIBUTES: dict[type, Callable[..., Object]] = {}

NO_DETOUR = sys.maxsize
MAY_BE_ASSUMED = {*SCALARS, List, Dict, Instance, Class}
_BUILTINS = {name: Foreign(f"builtins.{name}") for name in vars(builtins)}


def _entered_in(table: dict[Any, Any], *keys: Hashable) -> Callable[[Model], Model]:
    def enter(model: Model) -> Model:
        table.update(dict.fromkeys(keys, model))
        return model

    return enter


def statement(*names: str) -> Callable[[Model], Model]:
    """By name, since older Pythons lack some."""
    return _entered_in(STATEMENTS, *names)


def expression(*kinds: type) -> Callable[[Model], Model]:
    return _entered_in(EXPRESSIONS, *kinds)


def calling(*kinds: type) -> Callable[[Model], Model]:
    return _entered_in(CALLERS, *kinds)


def attributes_of(*kinds: type) -> Callable[[Model], Model]:
    return _entered_in(ATTRIBUTES, *kinds)


def library_call(*symbols: str) -> Callable[[Model], Model]:
    return _entered_in(LIBRARY_CALLS, *symbols)


def library_value(*dotted: str) -> Callable[[Model], Model]:
    return _entered_in(LIBRARY_VALUES, *dotted)


def method(kind: type | str, *names: str) -> Callable[[Model], Model]:
    """`kind` is a built-in type, the class of one of our values, or a kind of record."""
    return _entered_in(METHODS, *((kind, name) for name in names))


def with_any_arguments(model: Model) -> Model:
    """Let a model have a call whose `*` or `**` we cannot read. Others are spared it."""
    setattr(model, "takes_any_arguments", True)
    return model


class NotKnown(Exception):
    """A model needs more of a value than is known. It has changed nothing."""


class NotModelled(Exception):
    """A model cannot tell what a call does, so all that the call is given is forgotten."""


class Raised(Exception):
    """The project's code surely raises here."""

    def __init__(self, exception: Object) -> None:
        self.exception = exception


class Host(Protocol):
    """What the interpreter leaves to the code that knows of tools. UNBOUND means "not mine"."""

    def call(self, callee: Object, call: Call) -> Object:
        """Carry out a call of something foreign or unknown, if it is an SDK's."""

    def calling(self, callee: Object, call: Call) -> None:
        """Note any call, if `watched_names` is set."""

    def member(self, foreign: Foreign, frame: Frame, node: ast.AST) -> Object:
        """Return an attribute of a foreign object, or UNBOUND if it surely has none."""

    def is_sdks(self, foreign: Foreign) -> bool:
        """Tell whether a name is that of an SDK's function, class or method."""

    def is_missing(self, dotted: str, others: Sequence[str], path: Path) -> bool | None:
        """Tell whether the project depends on one of the other modules and not on this.

        Return None if they are different SDKs, and it does not say.
        """

    def defined(self, definition: Mutable, frame: Frame) -> Object:
        """Note a function or a class, before its decorators. Return what stands for it."""

    def made(self, value: Mutable, frame: Frame) -> None:
        """Note a dict with a watched key, a new object, or a foreign one that is changed."""

    def named(self, name: str, value: List | Dict, frame: Frame) -> None:
        """Note that a list or a dict is assigned to a variable or an attribute."""

    def escapes(self, value: Mutable) -> None:
        """Note that an object is about to be forgotten."""

    def changed(self, owner: ForeignObject, member: str, why: Opaque) -> None:
        """Note a write inside a member of a foreign object, given by its dotted name."""

    def is_wanted(self, function: FunctionValue) -> bool:
        """Tell whether a function may lead to a tool."""

    def ran_out(self, function: FunctionValue, call: Call) -> None:
        """Note a call that is not followed, as the budget is spent."""

    def looped(self, loop: Placed, fruitful: int, left: Sequence[Object]) -> None:
        """Note how many turns of a loop found something, and where the budget ended it."""

    def failed(self, place: Placed, error: Exception) -> None:
        """Note a bug of ours."""

    @property
    def progress(self) -> int:
        """A number that grows with each thing that is found."""


class Imports(enum.Enum):
    """When the project's other modules are run."""

    AT_ONCE = enum.auto()
    ON_USE = enum.auto()  # What they do to one another is then missed.
    NEVER = enum.auto()


class Arm(NamedTuple):
    """One way through one fork."""

    fork: object
    number: int


class Machine:
    """What all the frames of one project share."""

    def __init__(self, workspace: Workspace, host: Host) -> None:
        self.workspace = workspace
        self.host = host
        self.watched_keys: Set[str] = frozenset()  # A dict that gets one is noted.
        self.watched_names = False
        self.imports = Imports.AT_ONCE
        self.heap = Heap(is_dated=workspace.is_in_editor)
        self.modules: dict[Path, Frame] = {}
        self.imported: set[tuple[Path, Path]] = set()  # Each importer, with what it has loaded.
        self.function_loaders: dict[ast.AST, Call] = {}  # They list unknown modules' functions.
        self.names_module: dict[ast.AST, bool] = {}  # Whether an import by name was always known.
        self.locations: dict[tuple[str, Path], list[Path]] = {}  # Of a name, seen from a folder.
        self.calls: list[Call] = []  # Those of the project's functions that are under way.
        self.arms: tuple[Arm, ...] = ()
        self.loading: list[Frame] = []
        self.steps = self.deadline = 0
        self.detour_end = NO_DETOUR  # Where a call that has no known bearing on tools must end.
        self.detour: FunctionValue | None = None  # The outermost such call's function.
        self.reserve = limits.RESERVE.most
        self.grace = 0  # Up to here, a detour that has just found a tool goes on.
        self.running: Counter[ast.AST] = Counter()
        self.is_exploring = False  # In an entry point, much of the code has no bearing on tools.
        self.called: dict[ast.AST, Frame] = {}  # Each function's latest call.
        self.inspected: set[ast.AST] = set()  # The functions whose signatures were looked at.
        self.late: list[Given] = []  # Those that were evaluated on demand.
        self.called_on: set[tuple[ast.AST, Class]] = set()  # A method, with its object's class.
        self.finished: dict[Hashable, tuple[Sequence[Call], Object]] = {}  # Calls that found tools.
        self.marks: set[str] = set()  # The attributes that the project sets on its functions.
        self.spent: Counter[Hashable] = Counter()  # By function, the steps that found nothing.
        self.fruitless: Counter[ast.AST] = Counter()  # The same, with no discount.
        self.followed: set[ast.AST] = set()  # The calls of the project's own functions.
        self.skipped: dict[ast.AST, ast.AST] = {}  # Calls that were not, with their functions.
        self.needed: Set[ast.AST] = frozenset()  # For lack of these, an earlier run lost a tool.
        self.times_forgotten: Counter[Mutable] = Counter()
        self.held: dict[Mutable, list[Object]] = {}  # What a library's object has been given.
        self.ruled_out: set[ast.AST] = set()  # Statements that a known condition went past.
        self.leaning = NO_ASSUMPTIONS  # What the expression under way has assumed.
        self.supplied = NO_ASSUMPTIONS  # These cannot have their defaults on the way to here.
        self.is_undecided = False  # A condition on the way to here is not known.
        self.required = NO_ASSUMPTIONS  # The project raises unless these are supplied.
        self.risks = 0  # How many steps might have raised.
        self.handlers: tuple[Object, ...] = ()  # The exception classes that are being caught.
        self.raised: Object = None  # The latest exception.
        self.awaited: ast.AST | None = None  # A coroutine that this call makes is run at once.
        self.is_repeating = False  # In a loop whose turns cannot be counted.

    @property
    def is_spent(self) -> bool:
        return (
            self.steps > self.deadline or self.steps > self.detour_end and self.steps > self.grace
        )

    @property
    def date(self) -> int | None:
        """The heap's. There is none where one more step, or one that may raise, could matter."""
        return None if self.handlers or self.detour_end != NO_DETOUR else self.heap.date

    def earn(self, steps: int) -> None:
        self.deadline += steps
        self.grace = self.steps + steps

    @contextmanager
    def apart(self, most: int = limits.SEARCH.most) -> Iterator[None]:
        """Give some work a budget of its own, whatever has been spent."""
        outer = self.steps, self.deadline, self.detour_end, self.grace
        self.steps, self.deadline, self.detour_end, self.grace = 0, most, NO_DETOUR, 0
        try:
            yield
        finally:
            self.steps, self.deadline, self.detour_end, self.grace = outer

    @contextmanager
    def drawing_on_reserve(self, own: int, most: int = limits.RESERVE.most) -> Iterator[None]:
        """Give some of the project's code its own steps, and up to half of those that all share."""
        self.reserve -= (lent := min(self.reserve // 2, most))
        with self.apart(own + lent):
            try:
                yield
            finally:
                self.reserve += min(lent, max(self.deadline - self.steps, 0))

    def editable(self, target: List) -> list[Object]:
        """Return a list's items, to be changed in place. The heap's log keeps the old ones."""
        if target.copied is not self.heap.now:
            self.heap.write(target, ITEMS, target.items.copy())
            target.copied = self.heap.now
            self.steps += len(target.items) // 32
        return target.items

    def opened(self, stored: Object) -> Object:
        """Return a stored value, and note what it assumes."""
        if type(stored) is Maybe:
            stored = stored.value
        if type(stored) is not Assumed:
            return stored
        value, settings = stored
        if settings.isdisjoint(self.supplied) and settings.isdisjoint(self.required):
            self.leaning |= settings
            return value
        if type(value) not in SCALARS and not _is_flat(value):
            return value
        if parameters := [each for each in settings if isinstance(each, Placed)]:
            first = min(parameters, key=lambda each: (each.module.name, start_of(each.node)))
            return first.unknown("a parameter", Provenance.CALLER).reaching([value])
        module = self.loading[-1] if self.loading else next(iter(self.modules.values()))
        return Opaque(
            "a setting that is supplied", module, Provenance.ELSEWHERE, names_line=False
        ).reaching([value])

    def is_absent(self, stored: Object) -> bool:
        """Tell whether nothing is stored, at least in the default configuration."""
        if type(stored) is not Maybe or not stored.unless:
            return stored is UNBOUND
        if stored.unless.isdisjoint(self.supplied) and stored.unless.isdisjoint(self.required):
            self.leaning |= stored.unless
            return True
        return False

    def assuming(self, value: Object, settings: Assumptions) -> Object:
        """Return a value as it is stored."""
        if type(value) is Assumed:
            value, settings = value.value, settings | value.settings
        settings = settings - self.supplied - self.required
        return Assumed(value, settings) if settings and type(value) in MAY_BE_ASSUMED else value

    def keeping(self, compute: Callable[[], Object]) -> Object:
        """Return a result as it is stored, with what it assumes."""
        outer, self.leaning = self.leaning, NO_ASSUMPTIONS
        value = compute()
        leaning, self.leaning = self.leaning, outer
        return self.assuming(value, leaning)


def _is_flat(container: Object) -> bool:
    """Tell whether it is mere data, which another setting would replace."""
    if not isinstance(container, (List, Dict)):
        return type(container) is Instance and container.cls.record == "enum"
    parts = container.items if isinstance(container, List) else container.slots.values()
    return all(type(bare(each)) in SCALARS for each in parts)


class Frame(Scope):
    __slots__ = ("function", "outer_names", "yielded", "annotations", "owner")
    run: Machine
    parent: Frame | None
    top: Frame

    def __init__(self, run: Machine, module: Module, node: ast.AST, parent: Frame | None) -> None:
        self.run = run
        self.module = module
        self.node = node
        self.slots = {}
        self.born = run.heap.now
        self.parent = parent
        self.top = parent.top if parent else self
        self.function: FunctionValue | None = None
        self.outer_names: Mapping[str, Frame] = {}  # Those declared `global` or `nonlocal`.
        self.yielded: List | None = None
        self.annotations: dict[str, tuple[Given, ast.AnnAssign]] | None = None  # A class's.
        self.owner: Class | None = None  # The class whose body this is.

    def inner(self, node: ast.AST) -> Frame:
        return Frame(self.run, self.module, node, self)

    def evaluate(self, node: ast.expr) -> Object:
        self.run.steps += 1
        return EXPRESSIONS.get(type(node), _unmodelled)(self, node)

    def evaluate_late(self, node: ast.expr) -> Object:
        """Evaluate an annotation that Python puts off."""
        with suppress(Raised), self.run.apart():
            return self.evaluate(node)
        return self.opaque("a step that fails", node)

    def kept(self, node: ast.expr) -> Object:
        """Evaluate something that is to be stored, with what it assumes."""
        run = self.run
        outer, run.leaning = run.leaning, NO_ASSUMPTIONS
        run.steps += 1
        value = EXPRESSIONS.get(type(node), _unmodelled)(self, node)
        leaning, run.leaning = run.leaning, outer
        return run.assuming(value, leaning) if leaning else value

    def execute(self, node: ast.stmt) -> Any:
        self.run.steps += 1
        return STATEMENTS[type(node).__name__](self, node)

    def call(self, callee: Object, node: ast.AST, /, *args: Object, **kwargs: Object) -> Object:
        return Call(self, node, args, kwargs).of(callee)

    def find(self, name: str) -> Object:
        """Return what is stored under a name that is visible here."""
        stored = self.slots.get(name, UNBOUND)
        frame = self.outer_names.get(name, self.parent) if stored is UNBOUND else None
        while frame:
            if frame.annotations is None:
                if (stored := frame.slots.get(name, UNBOUND)) is not UNBOUND:
                    return stored
            frame = frame.parent
        return _BUILTINS.get(name, UNBOUND) if stored is UNBOUND else stored

    def store(self, name: str, value: Object) -> None:
        self.run.heap.write(self.outer_names.get(name, self), name, value)

    def place(self, node: ast.AST) -> Placed:
        return Placed(self.module, node)

    def opaque(self, what: str, node: ast.AST, origin: Provenance = Provenance.ELSEWHERE) -> Opaque:
        return Placed(self.module, node).unknown(what, origin)

    def fail(self, error: type[Exception], node: ast.AST) -> Opaque:
        """Raise what Python would, if the code expects it. Otherwise the mistake is likely ours."""
        names = {f"builtins.{cls.__name__}" for cls in error.__mro__[:-3]}
        if any(type(each) is Foreign and each.dotted in names for each in self.run.handlers):
            raise Raised(_BUILTINS[error.__name__])
        self.run.risks += 1
        return self.opaque("a step that fails", node)


def _unmodelled(frame: Frame, node: ast.expr) -> Object:
    return frame.opaque("computed", node)


class Call(Placed):
    """Arguments as they are stored. `rest` is set if there may be others."""

    __slots__ = ("frame", "args", "kwargs", "rest", "more", "has_more_keywords")

    def __init__(
        self,
        frame: Frame,
        node: ast.AST,
        args: Sequence[Object] = (),
        kwargs: Mapping[str, Object] = {},
    ) -> None:
        self.module = frame.module
        self.node = node
        self.frame = frame
        self.args = args
        self.kwargs = kwargs
        self.rest: Opaque | None = None
        self.more: Sequence[Object] = ()  # Further positional ones, which start with a Maybe.
        self.has_more_keywords = False

    def of(self, callee: Object) -> Object:
        if self.frame.run.watched_names:
            self.frame.run.host.calling(callee, self)
        return CALLERS.get(type(callee), CALLERS[object])(callee, self)

    def with_arguments(self, args: Sequence[Object], kwargs: Mapping[str, Object]) -> Call:
        made = Call(self.frame, self.node, args, kwargs)
        made.rest, made.more, made.has_more_keywords = self.rest, self.more, self.has_more_keywords
        return made

    @property
    def values(self) -> list[Object]:
        return [bare(each) for each in (*self.args, *self.more, *self.kwargs.values())]

    @property
    def positional(self) -> list[Given]:
        nodes = getattr(self.node, "args", None)
        if type(nodes) is not list or len(nodes) != len(self.args):
            nodes = [self.node] * len(self.args)
        return [Given(self.frame, node, value) for node, value in zip(nodes, self.args)]

    @property
    def keywords(self) -> dict[str, Given]:
        nodes = {each.arg: each.value for each in getattr(self.node, "keywords", ())}
        return {k: Given(self.frame, nodes.get(k, self.node), v) for k, v in self.kwargs.items()}

    def result(
        self, what: str = "built by a call", origin: Provenance = Provenance.ELSEWHERE
    ) -> Opaque:
        """Return an unknown value that may be made of the arguments, and has their origin."""
        return self.unknown(what, self._origin(origin)).reaching(self.values)

    def _origin(self, least: Provenance) -> Provenance:
        sources = (o for each in self.values if type(each) not in SCALARS for o in options_of(each))
        owners = (each.owner if type(each) is Foreign else each for each in sources)
        return max([least, *(e.origin for e in owners if isinstance(e, (Opaque, ForeignObject)))])

    def product(self, dotted: str) -> ForeignObject:
        made = ForeignObject(self.frame, self.node, dotted)
        made.positional, made.keywords, made.rest = self.positional, self.keywords, self.rest
        made.origin = self._origin(made.origin)
        return made

    def text(self, value: str) -> Text:
        return self.frame.text(value, self.node)

    def listing(self, items: list[Object], kind: str = "list") -> List:
        self.frame.run.steps += len(items) // 8
        return List(self.frame, self.node, items, kind)
