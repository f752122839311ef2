"""What a run has found so far."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Container, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.discovery.releases import Releases
from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.registry import Form
from flake8_tooldocs.frameworks.shared.requests import Delivery
from flake8_tooldocs.frameworks.shared.served import server_name
from flake8_tooldocs.interpreter.containers import primitive
from flake8_tooldocs.interpreter.data import raw_strings_in
from flake8_tooldocs.interpreter.frames import Call, Frame, Machine
from flake8_tooldocs.interpreter.values import (
    NO_ASSUMPTIONS,
    Assumptions,
    Class,
    Dict,
    ForeignObject,
    Instance,
    List,
    Mutable,
    Object,
    Opaque,
    Placed,
    bare,
)
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.contents import Contents
from flake8_tooldocs.model.coverage import unread_part
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.finding import Unseen
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.raw_strings import RawString
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Sdk, Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.signatures.arguments import Arguments
from flake8_tooldocs.syntax.module import Module

_STEPS_OF_A_TOOL = 100  # About what reading it costs.
_ANSWERS = ("response_schema", "response_model", "response_format")
_DEEPEST_SHAPE, _WIDEST_SHAPE = 2, 20  # Larger arguments are read each time.


@dataclass(eq=False, repr=False)
class Registration:
    """One time that the project's code makes a tool, with a candidate for each SDK it may be."""

    candidates: Sequence[tuple[Form, Declaration]]
    subject: Object  # The function, dict or object that the tool is made of.
    calls: Sequence[Call]  # Those that were under way, outermost first.
    branch: tuple[Hashable, ...]
    holders: list[Object] = field(default_factory=list)  # Its servers, agents and toolsets.
    groups: set[Hashable] = field(default_factory=set)
    made: ForeignObject | None = None  # The SDK's object for it.
    edits: dict[str, Object] = field(default_factory=dict)  # To that object's attributes.
    originals: dict[str, Object] = field(default_factory=dict)  # Those that were read from it.
    copy_of: Registration | None = None
    repeated_at: Position | None = None  # A list that holds it twice.
    other_uses: set[Position] = field(default_factory=set)  # Of those that it stands for.
    needed_settings: Assumptions = NO_ASSUMPTIONS  # With their defaults, it is not made.
    is_undecided: bool = False  # A condition that is not known leads to it.
    answers: Sequence[Class] = ()  # The models that calls under way want the answer to fit.
    deliveries: set[Delivery] = field(default_factory=set)  # By the takers that we know.
    is_sent: bool = False
    is_removed: bool = False
    is_hidden: bool = False  # Only an app's interface may call it.
    is_copy: bool = False  # Its SDK is vendored.
    is_borrowed: bool = False  # A library has made it, and the project only describes it.
    is_possible: bool = False  # It only stands in a list called `tools`.
    is_guess: bool = False  # It counts only if nothing else makes a tool of its function.
    is_configured: bool = False  # The settings name it.
    tools: Sequence[Tool] | None = None

    @property
    def form(self) -> Form:
        return self.candidates[0][0]

    @property
    def declaration(self) -> Declaration:
        return self.candidates[0][1]

    @property
    def name(self) -> Object:
        """What stands under "name" in its dict or object, or in the call that makes it."""
        names = getattr(self.subject, "slots", None) or self.declaration.arguments.keywords
        found = bare(names.get("name"))
        return bare(getattr(found, "stored", found))

    @property
    def definition(self) -> ast.AST | None:
        found = self.declaration.function.definition
        return found.node if found else None


class UnknownTool(NamedTuple):
    """Something unknown that is given to an SDK in a tool's place."""

    site: Placed
    at: Position
    why: Opaque
    form: Form
    is_offered: bool = True  # Otherwise its list goes to something that only looks like an SDK.
    is_served: bool = False  # A low-level server lists it.


class Draft(NamedTuple):
    """An object that may turn out to define a tool, with the state in which it was made."""

    calls: Sequence[Call]
    branch: tuple[Hashable, ...]
    frame: Frame


class Ledger:
    def __init__(self, machine: Machine, settings: Settings) -> None:
        self.machine = machine
        self.settings = settings
        self.program: Hashable = None  # The module or entry point that the run started from.
        self.entry: Call | None = None
        self.registrations: list[Registration] = []
        self.classes: list[Class] = []
        self.objects: dict[Class, list[Instance]] = defaultdict(list)
        self.by_object: dict[Mutable, Registration] = {}
        self.by_holder: dict[Hashable, list[Registration]] = defaultdict(list)
        self.touched: set[Registration] = set()  # Their objects may have been changed.
        self.names: dict[Registration, Text | Unknown | None] = {}  # Those that the run asked for.
        self.drafts: dict[Mutable, Draft] = {}
        self.unknown_tools: list[UnknownTool] = []
        self.unseen: list[Unseen] = []
        self.missed: set[ast.AST] = set()  # Functions that were not followed, and so hid tools.
        self.cut_loops: dict[ast.AST, Placed | None] = {}  # None if one found tools, and ended.
        self.filters: set[ast.AST] = set()  # Loops that were cut while they went through tools.
        self.fed: set[Position] = set()  # The converters that got what their annotations name.
        self.unfollowed: dict[Position, ast.AST] = {}  # Calls, with their functions.
        self.reached: dict[Module, set[int]] = defaultdict(set)  # The lines of calls that ran.
        self.failed = Contents()
        self.found: set[Hashable] = set()
        self._read_before: dict[Hashable, Registration] = {}
        self._paid_for: set[Hashable] = set()
        self.release = Releases(machine.workspace, settings).of

    def draft(self, frame: Frame) -> Draft:
        return Draft(tuple(self.machine.calls), (self.program, *self.machine.arms), frame)

    def reach(self, call: Call) -> None:
        self.reached[call.module].add(getattr(call.node, "lineno", 0))

    def register(
        self, candidates: Sequence[tuple[Form, Declaration]], subject: Object, draft: Draft
    ) -> Registration:
        made = Registration(candidates, subject, draft.calls, draft.branch)
        made.needed_settings, made.is_undecided = self.machine.supplied, self.machine.is_undecided
        if made.definition is None and not made.form.framework.is_server:
            frames = (draft.frame, *(call.frame for call in draft.calls))
            given = (bare(f.slots.get(name)) for f in frames if f.function for name in _ANSWERS)
            made.answers = [each for each in given if type(each) is Class]
        self.registrations.append(made)
        self.machine.steps += _STEPS_OF_A_TOOL
        self.note_found(made.declaration.site.node, made.definition, made.name)
        return made

    def note_found(self, site: ast.AST, definition: ast.AST | None, name: Object) -> None:
        """Each function or literal that turns out to be a tool's earns the run some more steps."""
        text = name if type(name := primitive(bare(name))) is Text else None
        self.found.add((site, definition, text and text.value))
        written = definition or text and text.at
        # An object earns again when it is converted, as that may take more than making it did.
        if written and (key := (written, type(site) is ast.ClassDef)) not in self._paid_for:
            self._paid_for.add(key)
            self.machine.earn(limits.STEPS_PER_TOOL.most)

    def hold(self, registration: Registration, holder: Hashable) -> None:
        if holder not in registration.holders:
            registration.holders.append(holder)
            registration.groups.add(holder)
            self.by_holder[holder].append(registration)

    def read(self, registration: Registration, *, is_whole: bool = True) -> Sequence[Tool]:
        """Return what each candidate's adapter makes of it. One that fails spoils no other."""
        if registration.tools is None:
            registration.tools = ()
            if (key := _likeness(registration)) and (
                twin := self._read_before.setdefault((key, is_whole), registration)
            ) is not registration:
                registration.tools = self.read(twin)
                return registration.tools
            declaration = registration.declaration
            name = getattr(registration.definition or declaration.site.node, "name", None)
            label, strings = repr(name) if name else "this tool", _strings_of(registration)
            with self.failed.containing(declaration.at, label, strings), self.machine.apart():
                read = (self._read(*candidate) for candidate in registration.candidates)
                registration.tools = [t for t in read if t and not _is_answer(t, registration)]
        return registration.tools

    def read_abridged(self, made: Registration) -> Sequence[Tool]:
        """Read it without its parameters, unless more than those would then be missing."""
        function = made.declaration.function.without_parameters()
        candidates = [(form, each._replace(function=function)) for form, each in made.candidates]
        tools = self.read(replace(made, candidates=candidates), is_whole=False)
        if len(tools) != 1 or tools[0].parameter_doubt is not None or unread_part(tools[0]):
            return self.read(made)
        return [tools[0].altered(unabridged=lambda: self.read(made))]

    def read_name(self, made: Registration) -> Text | Unknown | None:
        """Look at no more than that takes, so that an editor's run outlasts edits of the rest."""
        if made not in self.names:
            function = made.declaration.function.without_texts()
            candidates = [
                (form, each._replace(function=function, arguments=_undescribed(each, form)))
                for form, each in made.candidates
            ]
            tools = self.read(replace(made, candidates=candidates) if made.definition else made)
            self.names[made] = tools[0].name if tools else None
        return self.names[made]

    def forget_tools(self, registrations: Iterable[Registration], heads: Container[object]) -> None:
        """Have them read again, as their source has changed. Some functions have new `heads`."""
        self._read_before.clear()
        for made in registrations:
            made.tools = None
            made.declaration.function.forget_source(made.definition in heads)

    def _read(self, form: Form, declaration: Declaration) -> Tool | None:
        framework = form.framework
        assumed = self.release(framework, Path(declaration.at.use.path))
        keyword = framework.description_keyword
        declaration = declaration._replace(release=assumed.release, description_keyword=keyword)
        tool = form.read(declaration)
        if tool and self.settings.is_comparing:
            from flake8_tooldocs.frameworks.shared.outputs import with_output

            tool = with_output(tool, declaration)
        sdk = Sdk(framework.title, assumed.version, assumed.why, framework.sends_defaults)
        return tool and tool.altered(sdk=sdk)


def _undescribed(declaration: Declaration, form: Form) -> Arguments:
    given, texts = declaration.arguments, (form.framework.description_keyword, "annotations")
    return given._replace(keywords={k: v for k, v in given.keywords.items() if k not in texts})


def _is_answer(tool: Tool, registration: Registration) -> bool:
    parts = [each for each in (tool.name, tool.schema.table) if isinstance(each, (Text, Table))]
    return any(cls.at.holds(part.at) for cls in registration.answers for part in parts)


def _likeness(registration: Registration) -> Hashable:
    """Return what registrations share that an adapter cannot tell apart, or else None."""
    declaration = registration.declaration
    given, function = declaration.arguments, declaration.function
    values = [
        *(each.value for each in (*given.positional, *given.keywords.values())),
        *function.state,
    ]
    if not function.definition:
        return None
    forms = tuple((form.read, each.symbol) for form, each in registration.candidates)
    parts = tuple(_shape(each, _DEEPEST_SHAPE) for each in values)
    return (
        forms,
        declaration.at,
        declaration.site.node,
        tuple(given.keywords),
        parts,
        server_name(declaration.owner),
    )


def _shape(stored: Object, depth: int) -> object:
    """Return what two values share if one piece of code has made both alike."""
    value, parts = bare(stored), list[Any]()
    if type(value) is Text:
        return value.value
    if type(value) is List:
        parts += enumerate(value.items)
    elif type(value) is Dict or type(value) is ForeignObject:
        parts += value.slots.items()
    else:
        return id(value)
    if type(value) is ForeignObject:
        given = (*enumerate(value.positional), *value.keywords.items())
        parts += (*((key, each.stored) for key, each in given), ("**", value.rest))
    if not depth or len(parts) > _WIDEST_SHAPE:
        return object()
    shapes = tuple((key, type(each), _shape(each, depth - 1)) for key, each in parts)
    return value.node, getattr(value, "dotted", ""), shapes


def _strings_of(registration: Registration) -> Iterator[RawString]:
    declaration = registration.declaration
    given = declaration.arguments
    parts = [*given.keywords.items(), *(("", each) for each in given.positional)]
    parts += declaration.function.strings()
    yield from raw_strings_in([*parts, ("", declaration.model), ("", registration.subject)])
