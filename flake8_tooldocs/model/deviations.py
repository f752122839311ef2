"""What goes amiss between the source and the model. Adapters state these, and rules word them."""

from __future__ import annotations

import enum
from collections.abc import Sequence
from typing import NamedTuple

from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import Text


class Advice(NamedTuple):
    """The remedies that an SDK offers."""

    parameter: str = 'add a "description" to its schema'
    prose: str = "move it above the first section"
    description: str | None = None  # None if the docstring is the description.
    field: str = "use Annotated[..., Field(description=...)]"


class Impostor(enum.Enum):
    """What stands where the description should."""

    F_STRING = enum.auto()
    TUPLE = enum.auto()
    EXPRESSION = enum.auto()
    EMPTY_ARGUMENT = enum.auto()
    SEQUENCE_ARGUMENT = enum.auto()
    WRAPPER = enum.auto()  # Of a function that has a docstring.


class Dropped(NamedTuple):
    """Docstring text that reaches the model nowhere."""

    text: Text
    heading: str
    is_prose: bool  # False for return values, exceptions, examples and parameter entries.


class Overridden(NamedTuple):
    """A docstring's prose, in whose place an argument is sent."""

    prose: str
    keyword: str


class StrayEntry(NamedTuple):
    """A docstring entry that names no parameter."""

    name: Text
    meant: str | None
    is_certain: bool = False  # No other parameter can be meant.


class Lost(NamedTuple):
    """Text that is written for some parameters and does not arrive."""

    parameters: Sequence[str]
    at: Position
    cause: str
    remedy: str | None = None  # None if it takes the SDK's usual way to describe a parameter.
    docstring: Text | None = None  # Set if its layout is the cause.
    is_partial: bool = False
    is_in_description: bool = False  # Its section is not parsed, and arrives as mere text.


class Handling(enum.Enum):
    """What an SDK does with a parameter, against its author's intent."""

    PUBLISHES_VARIADIC = enum.auto()
    PUBLISHES_SELF = enum.auto()
    DROPS_NAMES = enum.auto()
    DROPS_STRUCTURE = enum.auto()
    ADDS_POSITIONAL = enum.auto()
    HIDES_RESERVED = enum.auto()
    RENAMES_RESERVED = enum.auto()
    PRUNES_TITLE = enum.auto()
    OMITS_UNTYPED = enum.auto()
    HIDES_PRIVATE = enum.auto()
    TAKES_FOR_CONTEXT = enum.auto()
    IGNORES_MODEL = enum.auto()
    IGNORES_POSTPONED = enum.auto()
    PUBLISHES_CONTEXT = enum.auto()
    PUBLISHES_CALLBACK = enum.auto()
    WITHHOLDS_VALUE = enum.auto()
    HIDDEN_BY_WRAPPER = enum.auto()


class Mishandled(NamedTuple):
    name: str
    at: Position
    handling: Handling
    injected_type: str = ""  # The annotation for which the SDK would supply it instead.


class Ground(enum.Enum):
    """The mistake behind a refusal, where it is one that also shows in the tool itself."""

    NO_DESCRIPTION = enum.auto()
    LONG_DESCRIPTION = enum.auto()
    MISSING_ENTRY = enum.auto()
    STRAY_ENTRY = enum.auto()
    IGNORED_TEXT = enum.auto()
    UNTYPED_PARAMETER = enum.auto()
    NAME = enum.auto()


class Refusal(NamedTuple):
    """Something in a declaration on which the SDK raises."""

    at: Position
    refused: str
    remedy: str
    ground: Ground | None = None
