"""What expressions evaluate to, besides `Text`, numbers, booleans and None."""

from __future__ import annotations

import ast
import enum
import sys
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.raw_strings import RawString
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.syntax.module import Module
from flake8_tooldocs.syntax.nodes import is_generator, parameters_of

Object = Any  # Any of the values here. An unknown one raises if it is used as a boolean.
Assumptions = frozenset[Hashable]  # Environment variables, and parameters of entry points.
T = TypeVar("T")

UNBOUND: Object = type("Unbound", (), {})()
NO_ASSUMPTIONS: Assumptions = frozenset()
SCALARS = frozenset({type(None), bool, int, float, bytes, type(...), Text})


class Provenance(enum.IntEnum):
    """Where an unknown value comes from. Of several, the greatest tells the most."""

    ELSEWHERE = enum.auto()
    LIBRARY = enum.auto()
    CALLER = enum.auto()
    FILE = enum.auto()
    BUDGET = enum.auto()
    REFLECTION = enum.auto()
    OTHER_TOOLS = enum.auto()  # Another server's, or those that were already read.


class Placed:
    """Something that a piece of source stands for."""

    __slots__ = ("module", "node", "_memo", "_edition")

    def __init__(self, module: Module, node: ast.AST) -> None:
        self.module = module
        self.node = node

    @property
    def at(self) -> Position:
        return self.module.position_of(self.node)

    def unknown(self, what: str, origin: Provenance = Provenance.ELSEWHERE) -> Opaque:
        return Opaque(what, self, origin)

    def once(self, key: Hashable, compute: Callable[[], T], circular: Callable[[], T]) -> T:
        """Work something out once. While that is under way, `circular` stands in for it."""
        if getattr(self, "_edition", None) != self.module.edition:
            self._memo: dict[Hashable, Any] = {}
            self._edition = self.module.edition
        if key not in self._memo:
            self._memo[key] = UNBOUND
            try:
                self._memo[key] = compute()
            except BaseException:
                del self._memo[key]
                raise
        found: T = self._memo[key]
        return circular() if found is UNBOUND else found


class Opaque(Unknown):
    """An unknown value. It may be one of `options`, and any part of what it can `reach`."""

    __slots__ = ("cause", "origin", "options", "is_open", "reach", "names_line", "texts")

    def __init__(
        self, what: str, cause: Placed, origin: Provenance, names_line: bool = True
    ) -> None:
        self.what = what
        self.names_line = names_line
        self.cause = cause
        self.origin = origin
        self.options: Sequence[Object] = ()
        self.is_open = True  # It may be an object that is none of the options.
        self.reach: Sequence[Object] = ()
        self.texts: Sequence[Text] = ()  # If there are any, it is one of them.

    @property
    def reason(self) -> str:
        if not self.names_line:
            return self.what
        line = getattr(self.cause.node, "lineno", 1)
        return f"{self.what} on line {line} of {self.cause.module.file_name}"

    def among(self, options: Iterable[Object], is_open: bool = True) -> Opaque:
        made = Opaque(self.what, self.cause, self.origin, self.names_line)
        made.options, made.is_open, made.reach = tuple(options), is_open, self.reach
        return made

    def reaching(self, values: Iterable[Object]) -> Opaque:
        made = self.among(self.options, self.is_open)
        made.reach = (*self.reach, *(each for each in values if type(each) not in SCALARS))
        return made


class Oversized(Opaque):
    """A value that is past a limit. Its strings are kept, as a secret among them is still sent."""

    __slots__ = ("error", "parts")

    def __init__(self, error: LimitExceeded, cause: Placed, parts: Sequence[Object]) -> None:
        super().__init__(str(error), cause, Provenance.ELSEWHERE, names_line=False)
        self.error = error
        self.parts: Sequence[RawString | Object] = parts


class Assumed(NamedTuple):
    """A stored value that holds while some settings have their defaults."""

    value: Object
    settings: Assumptions


class Maybe(NamedTuple):
    """An element, entry or attribute that need not be there.

    With `unless`, it is not there while those settings have their defaults.
    """

    value: Object
    unless: Assumptions | None = None


class Epoch(NamedTuple):
    """A stretch of the run between two forks. Each import has an era of its own."""

    number: int
    era: object


class Mutable(Placed):
    """An object on the heap. Only `Heap.write` may change its slots once it is made."""

    __slots__ = ("slots", "born")

    def __init__(self, scope: Scope, node: ast.AST, slots: dict[Hashable, Object]) -> None:
        self.module = scope.module
        self.node = node
        self.slots: dict[Any, Any] = slots
        self.born: Epoch = scope.run.heap.now


class Scope(Mutable):
    """The variables of a module, a call, a class's body or a comprehension."""

    __slots__ = ("run", "parent", "top")
    run: Any
    parent: Any
    top: Any  # Its module's.

    def text(self, value: str, node: ast.AST) -> Text:
        """Return a string that the code at a node makes up."""
        module = self.module
        return Text(value, lambda _: module.position_of(node))


class Given(Placed):
    """A value, with the place that gives it: an argument, an annotation or a default."""

    __slots__ = ("_value", "scope")

    def __init__(self, scope: Scope, node: ast.AST, value: Object = UNBOUND) -> None:
        """Without a value, the node is evaluated when it is first asked for."""
        self.module = scope.module
        self.node = node
        self.scope: Any = scope
        self._value = value

    @property
    def stored(self) -> Object:
        if self._value is UNBOUND:
            assert isinstance(self.node, ast.expr)
            self._value = self.scope.evaluate_late(self.node)
            self.scope.run.late.append(self)
        return self._value

    def forget_value(self) -> None:
        self._value = UNBOUND

    @property
    def value(self) -> Object:
        return bare(self.stored)

    def holding(self, value: Object) -> Given:
        return Given(self.scope, self.node, value)


ITEMS, DOUBT, STARTED = "<items>", "<doubt>", "<started>"


class List(Mutable):
    """A list, a tuple or a set. Some of its items may be `Maybe`."""

    __slots__ = ("kind", "copied", "settings")

    def __init__(
        self, scope: Scope, node: ast.AST, items: list[Object], kind: str = "list"
    ) -> None:
        super().__init__(scope, node, {ITEMS: items})
        self.kind = kind
        self.copied = self.born  # In this epoch, the items may be changed in place.
        self.settings = NO_ASSUMPTIONS  # Under others, other items would have been added.

    @property
    def items(self) -> list[Object]:
        found: list[Object] = self.slots[ITEMS]
        return found


class Lazy(List):
    """A generator or another iterator, which is used up, or else a view of a dict."""

    __slots__ = ("produce", "pending")

    def __init__(
        self, scope: Scope, node: ast.AST, produce: Callable[[], list[Object]], kind: str
    ) -> None:
        super().__init__(scope, node, [], kind)
        self.produce = produce
        self.pending: dict[Any, Any] | None = None  # Under `with`: its writes after the `yield`.

    @property
    def has_started(self) -> bool:
        return STARTED in self.slots


class Dict(Mutable):
    """Its slots are its entries, by `key_of`. One that was deleted is UNBOUND."""

    __slots__ = ("keys", "has_unknown_keys", "factory", "copy_of", "schema")

    def __init__(self, scope: Scope, node: ast.AST) -> None:
        super().__init__(scope, node, {})
        self.keys: dict[Hashable, Object] = {}  # As they were written.
        self.has_unknown_keys = False
        self.factory: Object = None  # A defaultdict's.
        self.copy_of: Sequence[Dict | Instance] = ()
        self.schema: Any = None  # The Table of a schema that a library derived.


class FunctionValue(Mutable):
    """Its slots are its attributes. `written` has its defaults and annotations, by their node."""

    __slots__ = ("closure", "written", "doubt", "results", "most_results", "supplied", "date")
    node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda

    def __init__(self, scope: Scope, node: ast.AST) -> None:
        super().__init__(scope, node, {})
        self.closure: Any = scope
        self.written: dict[ast.AST, Object] = {}
        self.doubt: Opaque | None = None  # Set once a decorator that we cannot read has had it.
        self.results: Dict | None = None  # Set if they are cached.
        self.most_results = sys.maxsize
        self.supplied: Mapping[str, Object] = {}  # The arguments that a command line gives it.
        self.date: int | None = None  # The run's, when its `def` began.

    def note_inspected(self) -> None:
        self.closure.run.inspected.add(self.node)

    def copy(self) -> FunctionValue:
        made = FunctionValue(self.closure, self.node)
        made.slots.update(self.slots)
        made.written, made.doubt, made.supplied = self.written, self.doubt, self.supplied
        return made

    @property
    def makes_coroutine(self) -> bool:
        return type(self.node) is ast.AsyncFunctionDef and not is_generator(self.node, self.module)

    def given(self, node: ast.expr) -> Given:
        """Return a default or an annotation. One that is postponed is evaluated on demand."""
        return Given(self.closure, node, self.written.get(node, UNBOUND))

    @property
    def annotations(self) -> dict[str, Given]:
        """As `__annotations__` has them, so that a postponed one is a string."""
        nodes = {each.arg: each.annotation for each in parameters_of(self.node)}
        nodes["return"] = getattr(self.node, "returns", None)
        return {name: self.as_kept(node) for name, node in nodes.items() if node}

    def as_kept(self, annotation: ast.expr) -> Given:
        if not self.module.postpones_annotations:
            return self.given(annotation)
        printed = self.closure.text(ast.unparse(annotation), annotation)
        return Given(self.closure, annotation, printed)


class Class(Mutable):
    """Under DOUBT, its slots say why its fields may not be those that its body has."""

    def __init__(self, body: Scope, node: ast.AST, name: str) -> None:
        super().__init__(body, node, dict(body.slots))
        self.name = name
        self.body: Any = body
        self.lineage: Sequence[Class] = (self,)  # Itself, then the ancestors that we can read.
        self.foreign_bases: Sequence[Object] = ()  # The others.
        self.keywords: Mapping[str, Given] = {}
        self.metaclass: Class | None = None  # If it is the project's own.
        self.record = ""  # "dataclass", "NamedTuple", "TypedDict", "BaseModel" or "enum".
        self.dataclass: Mapping[str, Object] | None = None  # Its own decorator's options.
        self.members: Sequence[Instance] = ()  # An enum's.
        self.subclasses: list[Class] = []

    def inherits(self, *symbols: str) -> bool:
        return any(getattr(base, "symbol", "") in symbols for base in self.foreign_bases)

    def has(self, name: str) -> bool:
        return self.find(name) is not UNBOUND

    def find(self, name: str) -> Object:
        """Return what it or its nearest ancestor has under a name."""
        for each in self.lineage:
            if (found := each.slots.get(name, UNBOUND)) is not UNBOUND:
                return found
        return UNBOUND


class Instance(Mutable):
    """Under DOUBT, its slots say why it may have attributes that we did not see set."""

    __slots__ = ("cls", "copy_of")

    def __init__(self, scope: Scope, node: ast.AST, cls: Class) -> None:
        super().__init__(scope, node, {})
        self.cls = cls
        self.copy_of: Sequence[Dict | Instance] = ()


class Foreign(NamedTuple):
    """Something in code that we do not read, by name. A method is `mcp.FastMCP().tool`."""

    dotted: str
    owner: Object = None  # The object that it was taken from.

    @property
    def name(self) -> str:
        return self.dotted.rpartition(".")[2]

    @property
    def symbol(self) -> str:
        return symbol_of(self.dotted)


class ForeignObject(Mutable):
    """What calling a `Foreign` gave. Its slots are the attributes that the project has set."""

    __slots__ = (
        "scope",
        "dotted",
        "positional",
        "keywords",
        "rest",
        "is_sure",
        "origin",
        "maker",
        "classes",
    )

    def __init__(self, scope: Scope, node: ast.AST, dotted: str) -> None:
        super().__init__(scope, node, {})
        self.scope: Any = scope
        self.dotted = dotted
        self.positional: Sequence[Given] = ()
        self.keywords: Mapping[str, Given] = {}
        self.rest: Opaque | None = None
        self.maker: Object = None  # The object whose method gave it.
        self.is_sure = False  # It is an object of that class, and true.
        self.classes: Sequence[str] = ()  # Others of which it is surely an object.
        self.origin = Provenance.LIBRARY  # Of whatever is taken from it.

    @property
    def symbol(self) -> str:
        return symbol_of(self.dotted)


class Generic(NamedTuple):
    """A type with its arguments. `A | B` has no head."""

    head: Object
    arguments: Sequence[Given]


class TypeAlias(NamedTuple):
    """What a `type` statement makes."""

    name: str
    aliased: Given


class Bound(NamedTuple):
    function: Object
    receiver: Object


class Partial(Mutable):
    __slots__ = ("function", "args", "kwargs")
    function: Object
    args: Sequence[Object]
    kwargs: dict[str, Object]


class Descriptor(NamedTuple):
    kind: str  # "staticmethod", "classmethod", "property" or "cached_property".
    function: Object
    setter: Object = None


class Native(NamedTuple):
    """A function or method whose effect is modelled. It is given the call, then the arguments."""

    model: Callable[..., Object]
    args: Sequence[Object] = ()


class Super(NamedTuple):
    after: Class
    receiver: Object


@lru_cache(4096)
def symbol_of(dotted: str) -> str:
    """Return a top-level package and a public name, without the modules between them.

    `langchain_core.tools.structured.StructuredTool.from_function` has the symbol
    `langchain_core.StructuredTool.from_function`.
    """
    parts = dotted.split(".")
    start = next((i for i, part in enumerate(parts) if i and part[:1].isupper()), -1)
    package = "pydantic" if "pydantic_v1" in parts else parts[0]
    return f"{package.replace('typing_extensions', 'typing')}.{'.'.join(parts[start:])}"


def names_a_class(dotted: str) -> bool:
    return dotted.rpartition(".")[2][:1].isupper()


def bare(stored: Object) -> Object:
    """Return a stored value without what is noted about it."""
    while type(stored) is Maybe or type(stored) is Assumed:
        stored = stored.value
    return stored


def options_of(value: Object) -> Sequence[Object]:
    """Return what a value may be. An unknown one is among them unless its options are all."""
    if not isinstance(value, Opaque) or not value.options:
        return (value,)
    return (*value.options, value.among(())) if value.is_open else value.options
