"""How an adapter says what it recognises. Symbols are explained in `symbol_of`."""

from __future__ import annotations

import enum
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from importlib import import_module
from typing import Any, NamedTuple, Protocol, TypeVar

from flake8_tooldocs.frameworks import index
from flake8_tooldocs.frameworks.shared.declaration import Adapter
from flake8_tooldocs.model.vendors import Vendor

T = TypeVar("T")


class Syntax(enum.Enum):
    FUNCTION = enum.auto()  # `@x`, `@x(...)`, `x(fn, ...)` or `x(...)(fn)`.
    CONSTRUCTOR = enum.auto()  # `X(name=..., description=...)`.
    LIST = enum.auto()  # `X(tools=[fn, ...])`.
    SUBCLASS = enum.auto()


class Form(NamedTuple):
    syntax: Syntax
    framework: Framework
    read: Adapter
    keywords: Sequence[str] = ()  # Those that may carry the function or the list.
    position: int = 0  # Where the list stands if it is passed by position.
    members: str = ""  # The attribute that names a subclass's methods, if those are the tools.
    declaring_method: str = ""  # The one that returns a subclass's definition.
    takes_models: bool = False  # A model class may stand in the function's place.
    takes_objects: bool = False  # So may an object with `__call__`, whose class is then the model.
    takes_one: bool = False  # A lone tool may stand in the list's place.
    only_runs: bool = False  # It offers its functions only if nothing else does.
    makes: Sequence[str] = ()  # The classes of what it returns, for `isinstance`.
    hook: str = ""  # A subclass's method that the SDK calls as it makes the object.
    takes_fields: bool = False  # A subclass is a model, so a call's keywords set its attributes.


class Mounting(NamedTuple):
    """How one server takes in another's tools, under a prefix."""

    methods: Sequence[str]
    server: str
    prefixes: Sequence[str]
    separator: str
    prefixes_renamed_since: tuple[int, ...]  # Until that release, a new name is used as it is.


class _OnDemand(Mapping[str, T]):
    """Its keys are known from the index. Asking for a value imports the adapter that has it."""

    def __init__(self, adapters: Mapping[str, str]) -> None:
        self._adapters = adapters
        self.loaded: dict[str, T] = {}

    def __getitem__(self, key: str) -> T:
        if key not in self.loaded:
            import_module(f"flake8_tooldocs.frameworks.{self._adapters[key].replace('-', '_')}")
        return self.loaded[key]

    def __contains__(self, key: object) -> bool:
        return key in self._adapters

    def __iter__(self) -> Iterator[str]:
        return iter(self._adapters)

    def __len__(self) -> int:
        return len(self._adapters)


FORMS: _OnDemand[dict[Syntax, Form]] = _OnDemand(index.SYMBOLS)
FRAMEWORKS: _OnDemand[Framework] = _OnDemand({name: name for name in index.IMPORTS})
AdapterT = TypeVar("AdapterT", bound=Adapter)


class _Register(Protocol):
    def __call__(self, read: AdapterT, /) -> AdapterT: ...


@dataclass(eq=False, repr=False)
class Framework:
    """All that we know of one SDK. Its methods decorate the functions that read declarations."""

    name: str
    title: str
    _: KW_ONLY
    # The modules that a file which uses it imports.
    imports: Sequence[str] = ()
    # Set if what it sends depends on its version: the last of each minor series, and each release
    # next to a change.
    releases: Sequence[str] = ()
    distribution: str = ""  # What requirements call it, if that is not its name.
    description_keyword: str = "description"
    context_type: str = ""  # Set if it tells the context from a parameter by this annotation.
    sends_defaults: bool = True  # They stand in the schema that it derives.
    reads_docstrings: bool = True  # Otherwise a function alone tells nothing of its tool.
    reads_docstring_late: bool = False  # From the tool's object, whenever it is offered.
    reads_field_defaults: bool = True  # `bed: str = Field(...)` is required for it.
    describers: Sequence[str] = ()  # The members from which it takes a tool's definition.
    worker_keyword: str = ""  # A tool that is given there only does the work of the one it is in.

    # Where a method's owner cannot be followed: words in that owner's name, and the keywords
    # that its `tool` methods take. Any other keyword suggests a home-made method.
    owner_words: Sequence[str] = ()
    owner_options: Sequence[str] = ()
    # Its decorators that leave a function as it is.
    markers: Sequence[str] = ()
    # If its package's name is an ordinary word, the names that only this SDK defines.
    landmarks: Sequence[str] = ()
    aliases: Mapping[str, str] = field(default_factory=dict)  # Other packages for its objects.
    brings: Mapping[str, tuple[int, ...]] = field(default_factory=dict)  # SDKs, until a release.

    vendor: Vendor | None = None  # Set if it is the client of one, whatever a dict's shape.
    is_server: bool = False  # What is registered with it is this project's own tool.
    generators: Sequence[str] = ()  # Symbols that make tools from something other than source.
    client_calls: Sequence[str] = ()  # Functions that fetch another server's tools.
    removers: Sequence[str] = ()  # Methods that free a tool's name.
    hiders: Sequence[str] = ()  # Symbols that keep a tool from the model, unless it says otherwise.
    mounting: Mounting | None = None

    forms: list[Form] = field(default_factory=list)
    marked_classes: list[tuple[Sequence[str], Callable[[str], bool], Form]] = field(
        default_factory=list
    )

    def __post_init__(self) -> None:
        self.distribution = self.distribution or self.name
        if self.name:
            FRAMEWORKS.loaded[self.name] = self

    @property
    def decorator_form(self) -> Form:
        """The form that home-made decorators follow: the first that is registered for one."""
        return next(form for form in self.forms if form.syntax is Syntax.FUNCTION)

    def wraps_function(
        self, *symbols: str, keywords: Sequence[str] = (), **details: bool | Sequence[str]
    ) -> _Register:
        """Register a decorator or call. `keywords` may carry the function."""
        return self._add(symbols, Syntax.FUNCTION, keywords=keywords, **details)

    def constructs(self, *symbols: str, keywords: Sequence[str] = ()) -> _Register:
        """Register a call. One of `keywords` tells its method from another SDK's of that name."""
        return self._add(symbols, Syntax.CONSTRUCTOR, keywords=keywords)

    def lists_functions(
        self, *symbols: str, keyword: str = "tools", position: int = -1, **details: bool
    ) -> _Register:
        """Register a call whose `tools` may hold plain functions.

        `*.name` is a method of anything, and `package.*` is any call into that package.
        """
        return self._add(symbols, Syntax.LIST, keywords=(keyword,), position=position, **details)

    def subclasses(self, *symbols: str, **details: str | bool) -> _Register:
        """Register a base class. `details` are fields of `Form`."""
        return self._add(symbols, Syntax.SUBCLASS, **details)

    def marks_classes(self, words: Sequence[str], is_marked: Callable[[str], bool]) -> _Register:
        """Register a test of a class's docstring, which is run if that holds one of the words."""

        def register(read: AdapterT) -> AdapterT:
            self.marked_classes.append((words, is_marked, Form(Syntax.SUBCLASS, self, read)))
            return read

        return register

    def _add(self, symbols: Sequence[str], syntax: Syntax, **details: Any) -> _Register:
        def register(read: AdapterT) -> AdapterT:
            form = Form(syntax, self, read, **details)
            self.forms.append(form)
            for symbol in symbols:
                FORMS.loaded.setdefault(symbol, {})[syntax] = form
            return read

        return register


OTHER_SDK = Framework("", "its SDK")  # One that has no adapter.


def form_for(symbol: str, syntax: Syntax) -> Form | None:
    return FORMS[symbol].get(syntax) if symbol in FORMS else None
