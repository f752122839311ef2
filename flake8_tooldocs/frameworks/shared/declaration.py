"""A place in the source that makes a tool, in one shape whatever its syntax."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.interpreter.values import Class, Placed
from flake8_tooldocs.model.data import Value
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import MaybeText, Text, is_absent
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.signatures.arguments import Arguments
from flake8_tooldocs.signatures.fields import as_description
from flake8_tooldocs.signatures.functions import Function

NO_FUNCTION = Function()


class Declaration(NamedTuple):
    site: Placed  # The decorator, call, class or dict.
    at: Position  # Where findings about the whole tool go.
    settings: Settings
    symbol: str = ""  # What it was recognised by. Empty for a home-made decorator.
    arguments: Arguments = Arguments()
    function: Function = NO_FUNCTION
    is_bare: bool = False  # `@tool` or `tool(fn)`, and not `@tool()` or `tool()(fn)`.
    owner: Arguments = Arguments()  # The arguments that its server or toolset was made with.
    description_keyword: str = "description"
    model: Class | None = None  # A class in the function's place, or the subclass that it is.
    release: tuple[int, ...] = ()  # Of its SDK, if that matters.

    def naming(self, *names: str) -> Declaration:
        """Give these names to the positional arguments after the function."""
        return self._replace(arguments=self.arguments.named(*names))

    def text(self, *names: str) -> MaybeText:
        """Return a string argument."""
        return as_description(self.arguments.value(*names), self.site)

    @property
    def given_description(self) -> Value:
        return self.arguments.value(self.description_keyword)

    def flag(self, name: str, default: bool = False) -> bool | Unknown:
        value = self.arguments.value(name, default=default)
        return value if isinstance(value, Unknown) else bool(value)

    def name(self, *keywords: str) -> Text | Unknown:
        """Return the name given by one of these arguments, or else the function's."""
        given = first_filled(self.text(*keywords), self.function.name)
        assert given is not None
        return given


Adapter = Callable[[Declaration], Tool | None]


def first(*texts: MaybeText) -> MaybeText:
    """Return the first text that is given, even if it is empty."""
    return next((text for text in texts if text is not None), None)


def first_filled(*texts: MaybeText) -> MaybeText:
    """Return the first text that is neither missing nor empty."""
    return next((text for text in texts if not is_absent(text)), first(*texts))
