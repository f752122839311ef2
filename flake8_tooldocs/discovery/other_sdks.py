"""Functions that are given as tools to code that we cannot read, such as an SDK with no adapter."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from flake8_tooldocs.discovery.functions import Callee, register_function
from flake8_tooldocs.discovery.ledger import Ledger
from flake8_tooldocs.discovery.other_definitions import (
    as_unread,
    is_unrelated,
    speaks_of_models,
    take_constructed,
    take_listed,
)
from flake8_tooldocs.discovery.sites import speaks_of_tools
from flake8_tooldocs.discovery.vocabulary import OTHER_TAKERS
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.parameters import as_type_adapter_does
from flake8_tooldocs.frameworks.shared.parsing import unparsed
from flake8_tooldocs.frameworks.shared.registry import OTHER_SDK, Form, Syntax
from flake8_tooldocs.interpreter.frames import Call, Frame
from flake8_tooldocs.interpreter.literals import docstring_of
from flake8_tooldocs.interpreter.parameters import is_function
from flake8_tooldocs.interpreter.values import (
    Dict,
    Foreign,
    ForeignObject,
    FunctionValue,
    Given,
    List,
    Object,
    bare,
    options_of,
)
from flake8_tooldocs.model.deviations import Advice
from flake8_tooldocs.model.finding import Blindness, Unseen
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.signatures.arguments import Arguments
from flake8_tooldocs.syntax.nodes import dotted_name, last_name

_FUNCTION_KEYWORDS = ("func", "function", "fn", "callable")
_TOOLSET = r"Tool(?:s|[sS]et|kit|Registry)"
_OF_A_TOOLSET = re.compile(
    rf"(?:{_TOOLSET}\(\)|\(\)\.tools|Agent\(\)\.functions|Declaration)\.\w+$"
)
_ADDS = re.compile(r"add|append|register|(?:add|register|\w*from)_func(?:tion)?")
_HOLDS_TOOLS = re.compile(rf"\.(?:\w*Agent|create_\w*agent|{_TOOLSET})$")
# Not those that only wrap a tool, such as `@log_tool` and `@require_tool`.
_OWN_DECORATOR = re.compile(
    r"(?:.*\.)?_?(?:(?:register|define|create|make|add|as|function|agent|llm|ai|mcp)_\w*)?"
    r"(?<![a-z])tool|.*(?i:tools|tool_?registry)\.register"
)


def _read(declaration: Declaration) -> Tool:
    """Only what any SDK would send, or might."""
    function, parsed = declaration.function, unparsed(declaration.function)
    tool = function_tool(
        declaration,
        "",
        Advice(),
        name=declaration.name("name"),
        description=first(declaration.text("description"), parsed.description),
        parsed=parsed,
        parameters=list(map(as_type_adapter_does, function.named)),
    )
    return as_unread(tool, declaration.symbol)


_FORM = Form(Syntax.FUNCTION, OTHER_SDK, _read)


def note_call(ledger: Ledger, callee: Object, call: Call) -> None:
    """Read `@lib.tool`, `@lib.tool(...)`, `lib.add_tool(fn)` and `lib.Agent(tools=[fn])`."""
    dotted = getattr(callee, "dotted", "")
    name = dotted.rpartition(".")[2] or last_name(call.node)
    if "description" in call.kwargs:
        take_constructed(ledger, callee, call)
    if bare(call.kwargs.get("mcp_server")) is True:  # As Gradio serves its functions.
        ledger.unseen.append(Unseen(call.at, Blindness.GENERATED, "", is_served=True))
    is_for_tools = bool(dotted) and speaks_of_tools(name) or OTHER_TAKERS.get(name) == ""
    if is_for_tools or name in OTHER_TAKERS or _OF_A_TOOLSET.search(dotted):
        given = Arguments.of(call)
        options = _options(Arguments.of_object(callee) if type(callee) is ForeignObject else given)
        subject, is_told = _function_in(given), bool(options.given("description"))
        if _OF_A_TOOLSET.search(dotted):
            is_for_tools = is_for_tools or is_told or bool(_ADDS.fullmatch(name))
        elif name in OTHER_TAKERS:
            is_for_tools = is_for_tools or is_told and call.module.mentions(OTHER_TAKERS[name])
        if subject and is_for_tools:
            take(ledger, callee, call, subject, options)
    for listed in _lists_in(call, dotted or name, is_for_tools):
        for value in _items_of(listed.value):
            take(ledger, callee, call, listed.holding(value))
            take_listed(ledger, callee, call, value)


def note_attributes(ledger: Ledger, made: ForeignObject, frame: Frame) -> None:
    """Read `agent.tools = [fn]`."""
    lists = {key: made.slots[key] for key in ("tools", "functions") if key in made.slots}
    if lists and speaks_of_models(made.dotted):
        note_call(ledger, Foreign(made.dotted), Call(frame, made.node, (), lists))


def _lists_in(call: Call, callee: str, is_for_tools: bool) -> Iterator[Given]:
    for key in call.kwargs:
        if key == "tools" or key.endswith("_tools"):
            yield call.keywords[key]
        elif key == "functions" and (is_for_tools or speaks_of_models(callee, *call.kwargs)):
            yield call.keywords[key]
        elif key == "subagents":
            lists = (each.slots.get("tools") for each in subagents_in(call))
            yield from map(call.keywords[key].holding, lists)
    if _HOLDS_TOOLS.search(callee) or is_for_tools and "Function" in callee:
        yield from call.positional


def subagents_in(call: Call) -> list[Dict]:
    return [each for each in _items_of(bare(call.kwargs.get("subagents"))) if type(each) is Dict]


def take(
    ledger: Ledger, callee: Object, call: Call, subject: Given, given: Arguments = Arguments()
) -> None:
    """`subject` is a function, or what a library has made of one."""
    if type(made := subject.value) is ForeignObject and made not in ledger.by_object:
        callee, given = made, Arguments.of_object(made)
        inner = _function_in(given)  # A bare lambda is a factory, as of a client's connection.
        is_lambda = isinstance(getattr(inner, "node", None), ast.Lambda)
        if inner and not (is_lambda and not _options(given).given("name", "description")):
            subject = inner
    held = (each.value for each in given.keywords.values())
    if any(type(each) is ForeignObject and each in ledger.by_object for each in held):
        return  # It comes with a definition that we read.
    package = getattr(callee, "dotted", "").partition(".")[0]
    if is_function(subject.value) and not is_unrelated(package):
        options = given._replace(positional=())
        if found := register_function(ledger, Callee([(package, _FORM)]), call, subject, options):
            found.is_guess = found.is_guess or found.form is _FORM


def take_marked(ledger: Ledger, functions: Iterable[FunctionValue]) -> None:
    """Take what the project's own `@tool` marks, if we lost it on its way to a model."""
    taken = {made.definition for made in ledger.registrations}
    marked = {
        each.node: (each, decorator)
        for each in functions
        for decorator in getattr(each.node, "decorator_list", ())
        if _OWN_DECORATOR.fullmatch(dotted_name(getattr(decorator, "func", decorator)))
        and each.node not in taken
    }
    names = _known_names(ledger) if marked else set()
    for function, decorator in marked.values():
        with ledger.failed.containing(function.at), ledger.machine.apart():
            options = _options(_as_written(function, decorator))
            own = getattr(options.value("name"), "value", None), getattr(function.node, "name")
            is_described = options.given("description") or docstring_of(function) is not None
            if is_described and names.isdisjoint(own):  # Else it handles a tool that we know.
                subject = Given(function.closure, function.node, function)
                take(ledger, None, Call(function.closure, decorator), subject, options)


def take_quoted(ledger: Ledger, registries: Mapping[List | Dict, Frame]) -> None:
    """Take the functions in the project's `TOOLS`, if code beside it reads docstrings."""
    machine = ledger.machine
    taken = {made.definition for made in ledger.registrations if not made.is_possible}
    names = cache(lambda: _known_names(ledger))
    for held, frame in registries.items():
        paths = (frame.module.path, *machine.workspace.graph.importers[frame.module.path])
        frames = filter(None, map(machine.modules.get, paths))
        if not any(each.module.mentions(".__doc__", "getdoc(") for each in frames):
            continue
        for key, stored in enumerate(held.items) if isinstance(held, List) else held.slots.items():
            function = bare(stored)
            if type(function) is not FunctionValue or function.node in taken:
                continue
            own = key, getattr(function.node, "name", "")
            if docstring_of(function) is not None and names().isdisjoint(own):
                taken.add(function.node)
                with ledger.failed.containing(function.at), machine.apart():
                    take(ledger, None, Call(frame, held.node), Given(frame, held.node, function))


def _known_names(ledger: Ledger) -> set[str | None]:
    sure = (made for made in ledger.registrations if not made.is_possible)
    return {whole(tool.name) for made in sure for tool in ledger.read(made)} - {None}


def _as_written(function: FunctionValue, decorator: ast.expr) -> Arguments:
    written = decorator if isinstance(decorator, ast.Call) else ast.Call(decorator, [], [])
    keywords = {each.arg: function.given(each.value) for each in written.keywords if each.arg}
    return Arguments(list(map(function.given, written.args)), keywords)


def _options(given: Arguments) -> Arguments:
    """A text that is given by position is a description if it has several words."""
    texts = (each for each in given.positional if type(each.value) is Text)
    named = {"description" if " " in each.value.value else "name": each for each in texts}
    return Arguments((), {**named, **given.keywords}, given.rest)


def _function_in(given: Arguments) -> Given | None:
    subject = given.given(*_FUNCTION_KEYWORDS) or next(iter(given.positional), None)
    return subject if subject and is_function(subject.value) else None


def _items_of(listed: Object) -> Iterator[Object]:
    for each in (one for one in options_of(listed) if type(one) is List):
        yield from (option for item in each.items for option in options_of(bare(item)))
