"""How an adapter says what it recognises. Symbols are explained in `source/symbols.py`."""

from __future__ import annotations

import enum
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from flake8_tooldocs.frameworks.shared.declaration import Declaration, Reader
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.source.expr import Expr


class Syntax(enum.Enum):
    FUNCTION = enum.auto()  # `@x`, `@x(...)`, `x(fn, ...)` or `x(...)(fn)`.
    CONSTRUCTOR = enum.auto()  # `X(name=..., description=...)`.
    LIST = enum.auto()  # `X(tools=[fn, ...])`.
    SUBCLASS = enum.auto()


class Form(NamedTuple):
    syntax: Syntax
    framework: Framework
    read: Reader
    keywords: Sequence[str] = ()  # Those that may carry the function or the list.
    position: int = 0  # Where the list stands if it is passed by position.
    methods: Callable[[Expr], Iterable[Expr]] | None = None

    def read_as(self, declaration: Declaration) -> Tool | None:
        keyword = self.framework.description_keyword
        return self.read(declaration._replace(description_keyword=keyword))


FORMS: dict[str, dict[Syntax, Form]] = {}
FRAMEWORKS: dict[str, Framework] = {}
ReaderT = TypeVar("ReaderT", bound=Reader)


class _Register(Protocol):
    def __call__(self, read: ReaderT, /) -> ReaderT: ...


class Framework:
    """One SDK. Its methods are decorators for the functions that read its declarations.

    `imports` and `owner_words` suggest it where a server's class cannot be found: the modules
    that such a file imports, and words in the server's variable name. `markers` are its
    other decorators that leave a function's signature and docstring as they are.
    """

    def __init__(
        self,
        name: str,
        title: str,
        *,
        imports: Sequence[str] = (),
        owner_words: Sequence[str] = (),
        markers: Sequence[str] = (),
        versions: Sequence[int] = (),
        description_keyword: str = "description",
    ) -> None:
        self.name = name
        self.title = title
        self.description_keyword = description_keyword
        self.imports = imports
        self.owner_words = owner_words
        self.markers = markers
        self.versions = versions
        self.forms: list[Form] = []
        self.marked_classes: list[tuple[Callable[[str], bool], Form]] = []
        FRAMEWORKS[name] = self

    @property
    def decorator_form(self) -> Form:
        """The form that home-made decorators follow: the first that is registered for one."""
        return next(form for form in self.forms if form.syntax is Syntax.FUNCTION)

    def wraps_function(self, *symbols: str, keywords: Sequence[str] = ()) -> _Register:
        """Register a decorator or call. `keywords` may carry the function."""
        return self._add(symbols, lambda read: Form(Syntax.FUNCTION, self, read, keywords))

    def constructs(self, *symbols: str) -> _Register:
        return self._add(symbols, lambda read: Form(Syntax.CONSTRUCTOR, self, read))

    def lists_functions(self, *symbols: str, position: int = -1) -> _Register:
        """Register a call whose `tools` may hold plain functions. `*.name` is any method."""
        return self._add(symbols, lambda read: Form(Syntax.LIST, self, read, ("tools",), position))

    def subclasses(
        self, *symbols: str, methods: Callable[[Expr], Iterable[Expr]] | None = None
    ) -> _Register:
        """Register a base class. With `methods`, those are the tools and the class is not."""
        return self._add(symbols, lambda read: Form(Syntax.SUBCLASS, self, read, methods=methods))

    def marks_classes(self, is_marked: Callable[[str], bool]) -> _Register:
        """Register a test of a class's docstring, for classes that need no base."""

        def register(read: ReaderT) -> ReaderT:
            self.marked_classes.append((is_marked, Form(Syntax.SUBCLASS, self, read)))
            return read

        return register

    def _add(self, symbols: Sequence[str], make: Callable[[Reader], Form]) -> _Register:
        def register(read: ReaderT) -> ReaderT:
            form = make(read)
            self.forms.append(form)
            for symbol in symbols:
                FORMS.setdefault(symbol, {})[form.syntax] = form
            return read

        return register


def form_for(symbol: str, syntax: Syntax) -> Form | None:
    return FORMS.get(symbol, {}).get(syntax)
