"""A tool as the model gets it, and what became of the text that its author wrote."""

from __future__ import annotations

import enum
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from flake8_tooldocs.model.data import Items, Table, Value, from_plain, is_known, paths_in
from flake8_tooldocs.model.deviations import (
    Advice,
    Dropped,
    Impostor,
    Lost,
    Mishandled,
    Overridden,
    Refusal,
    StrayEntry,
)
from flake8_tooldocs.model.listing import Listing
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.served import Served
from flake8_tooldocs.model.text import MaybeText, Text
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.model.vendors import OPEN, Vendor

# What becomes of a docstring that is sent whole: `inspect.getdoc`, `__doc__`, its `strip()`, or
# that after `textwrap.dedent`.
Spacing = Literal["cleaned", "raw", "stripped", "dedented"]
_OF_THE_SCHEMA = ("parameters", "all_parameters", "schemas", "schema_paths")


class Role(enum.Enum):
    TOOL = "tool"
    POSSIBLE = "possible tool"  # In a list called `tools` that no known SDK is given.
    UNREAD = "tool of another SDK"  # One that has no adapter.
    APP_ONLY = "tool of an app"  # An MCP host keeps it from the model, for an app's interface.
    CLASS = "class"
    METHOD = "method"
    GUIDANCE = "guidance"  # No tool, but a text such as a server's instructions.


class Parameter(NamedTuple):
    """A parameter, or a field at any depth inside one."""

    name: str
    at: Position
    schema: Schema
    required: bool | None
    owner: Schema

    @property
    def description(self) -> MaybeText:
        return self.schema.description()

    @property
    def path(self) -> str:
        return self.schema.path

    def fields(self) -> list[Parameter]:
        return fields_of(self.schema)


class Written(NamedTuple):
    text: Text
    is_sent: bool


class Handler(NamedTuple):
    """What the code that serves a tool does with the model's arguments."""

    taken: frozenset[str]
    wanted: Sequence[Text]  # The names that it looks for, most needed first.


class Sdk(NamedTuple):
    title: str = "the SDK"
    version: str = ""  # Empty if what it sends does not depend on it.
    why: str = ""  # Why that version was assumed.
    sends_defaults: bool = True


class Place(NamedTuple):
    """What tells whether two tools are offered together."""

    groups: frozenset[Hashable] = frozenset()  # The servers and lists that hold the tool.
    branch: tuple[Hashable, ...] = ()  # The arms of `if` and `try` around it.
    server: Position | None = None  # Where the server or agent that it is registered on is made.
    repeated_at: Position | None = None  # A list that holds it twice, as a factory made it twice.
    other_uses: frozenset[Position] = frozenset()  # Where it is registered besides.
    parts_at: Sequence[Position] = ()  # Where a definition is put together, and its text.
    described_at: Position | None = None  # The argument that gives its description.
    is_async: bool = False
    is_versioned: bool = False  # Other versions of it may share its name.

    def coexists_with(self, other: Place) -> bool:
        # Not even a tool outside the `if` is sure to be: the branch may return.
        return self.branch == other.branch

    def excludes(self, other: Place) -> bool:
        """Tell whether the two stand in different arms of one `if` or `try`."""
        fork = next((arms for arms in zip(self.branch, other.branch) if arms[0] != arms[1]), ())
        statements = [arm[0] for arm in fork if isinstance(arm, tuple)]
        return len(statements) == 2 and statements[0] is statements[1]


@dataclass(frozen=True, eq=False, repr=False)
class Tool:
    framework: str
    at: Position
    name: Text | Unknown
    description: MaybeText
    schema: Schema
    role: Role = Role.TOOL
    sdk: Sdk = Sdk()
    vendor: Vendor = OPEN
    strict: bool = False
    place: Place = Place()
    advice: Advice = Advice()
    served: Served | None = None  # Set for an MCP tool.
    # Set if the SDK only writes the tool into a prompt: its name in an export or in `eval`.
    function_name: Text | Unknown | None = None

    # What the SDK puts before the description, such as a signature.
    preamble: str = ""
    preamble_doubt: Unknown | None = None  # Set if we cannot tell that exactly.
    # The constants that are printed in it, each with the name that it is a value of, if any.
    preamble_values: Sequence[tuple[str, Value]] = ()
    postscript: str = ""  # What it adds below the description.
    # What becomes of a docstring's white space, if that is not as usual in its SDK.
    spacing: Spacing | None = None
    # The description less its parameter entries and anything that the SDK adds.
    prose: MaybeText = None
    # What the description says of each parameter.
    prose_entries: Mapping[str, Text] = field(default_factory=dict)
    # How many of its characters are in sections on "parameters", "results" and so on.
    section_sizes: Mapping[str, int] = field(default_factory=dict)
    # What the SDK makes up for parameters that have no description.
    fillers: Mapping[str, str] = field(default_factory=dict)
    # Parameters that carry no data of their own: variadics, `self`, and those that the SDK adds.
    plumbing: frozenset[str] = frozenset()
    # Set if something may add, hide or describe parameters at run time.
    parameter_doubt: Unknown | None = None
    framework_doubt: Unknown | None = None
    description_doubt: Unknown | None = None  # A condition may pick another.

    definition: Table | None = None  # The keys that are written as data, as they are sent.
    docstring: Text | None = None
    documented: frozenset[str] = frozenset()  # Names that it has an entry for, read or not.
    written: Sequence[Written] = ()
    replaced: Sequence[Text] = ()  # Text that is for developers only.
    misplaced: Sequence[Text] = ()  # Prose that arrives, but not in the description.
    other_values: Sequence[tuple[str, Value]] = ()  # What else is sent, such as `input_examples`.

    impostor: Impostor | None = None
    overridden: Overridden | None = None
    dropped: Sequence[Dropped] = ()
    stray_entries: Sequence[StrayEntry] = ()
    lost: Sequence[Lost] = ()
    mishandled: Sequence[Mishandled] = ()
    refusals: Sequence[Refusal] = ()

    handler: Handler | None = None  # Set if it is written apart from the schema, and is all known.
    listing: Listing | None = None
    classes: Sequence[Tool] = ()  # Classes that its parameters expose.
    methods: Sequence[Tool] = ()
    # Set if it was read without its parameters, as it stands in no file that is checked.
    unabridged: Callable[[], Sequence[Tool]] | None = None

    @property
    def label(self) -> str:
        if not isinstance(self.name, Text):
            return "this tool"
        return self.name.value if self.role is Role.GUIDANCE else repr(self.name.value)

    @cached_property
    def parameters(self) -> list[Parameter]:
        return fields_of(self.schema)

    @cached_property
    def all_parameters(self) -> list[Parameter]:
        """The parameters and their fields. A model that is used twice is listed once."""
        found, pending, seen = [], self.parameters[::-1], set()
        while pending:
            parameter = pending.pop()
            key = (parameter.owner.table.entries["properties"], parameter.name)
            if key not in seen:
                seen.add(key)
                found.append(parameter)
                pending += reversed(parameter.fields())
        return found

    @cached_property
    def schemas(self) -> list[Schema]:
        return list(self.schema.walk())

    @cached_property
    def schema_paths(self) -> set[str]:
        return paths_in([self.schema.table])

    @cached_property
    def description_at(self) -> Position:
        """Where findings about the description as a whole go."""
        return self.line_for(self.description.at) if isinstance(self.description, Text) else self.at

    def line_for(self, text_at: Position) -> Position:
        """Return the tool's own position, unless a text of it is edited in another file."""
        if text_at.path == self.at.path:
            return self.at
        is_at_registration = text_at.path == self.at.use.path
        return self.at.use if is_at_registration else replace(text_at, used_at=self.at.use)

    def visible_to(self, audiences: Value) -> Tool:
        """Apply the `visibility` of MCP Apps. Unless it is all known, the model may be in it."""
        if not (isinstance(audiences, Items) and is_known(audiences)):
            return self
        is_for_model = any(getattr(each, "value", None) == "model" for each in audiences.values)
        return self if is_for_model else self.altered(role=Role.APP_ONLY)

    def altered(self, **changes: Any) -> Tool:
        """Do as `dataclasses.replace`, but quickly, and keep what was worked out of the schema."""
        assert changes.keys() <= Tool.__dataclass_fields__.keys()
        made = object.__new__(Tool)
        vars(made).update(vars(self), **changes)
        for cached in ("description_at", *(_OF_THE_SCHEMA if "schema" in changes else ())):
            vars(made).pop(cached, None)
        return made

    def with_schema(self, table: Table) -> Tool:
        return self.altered(schema=Schema.of(table, self.at))

    def with_added_parameter(self, name: str, kind: str | None, **keywords: object) -> Tool:
        """Add a parameter that the SDK makes up, and that the author cannot describe."""
        properties = self.schema.table.get("properties")
        rest = properties if isinstance(properties, Unknown) else None
        known = properties if isinstance(properties, Table) else Table(self.at, {}, rest=rest)
        typed = {"type": kind, **keywords} if kind else keywords
        added = known.updated({name: from_plain(typed, self.at)})
        tool = self.with_schema(self.schema.table.updated({"properties": added}))
        return tool.altered(plumbing=self.plumbing | {name})

    def having(self, *deviations: Lost | Mishandled | Refusal) -> Tool:
        if not deviations:
            return self
        return self.altered(
            lost=[*self.lost, *(m for m in deviations if isinstance(m, Lost))],
            mishandled=[*self.mishandled, *(m for m in deviations if isinstance(m, Mishandled))],
            refusals=[*self.refusals, *(m for m in deviations if isinstance(m, Refusal))],
        )

    def text_of(self, parameter: Parameter) -> Text | None:
        """Return what the model reads about a parameter, in its schema or in the description."""
        description = parameter.description
        if isinstance(description, Text) and not description.is_blank:
            return description
        return self.prose_entries.get(parameter.name)

    def family(self) -> Iterator[Tool]:
        yield self
        for relative in (*self.classes, *self.methods):
            yield from relative.family()


def fields_of(schema: Schema) -> list[Parameter]:
    fields = []
    for form in schema.forms(with_items=True):
        if "properties" not in form.table.entries:
            continue
        listed = form.table.get("required")
        names = listed.values if isinstance(listed, Items) else ()
        required = {name.value for name in names if isinstance(name, Text)}
        is_complete = listed is None
        if isinstance(listed, Items):
            is_complete = is_known(listed)
        for name, child in form.named():
            is_required = name in required or (False if is_complete else None)
            fields.append(Parameter(name, child.at, child, is_required, form))
        if fields and form is schema:
            break  # Beside `properties`, combinators only add constraints.
    return fields
