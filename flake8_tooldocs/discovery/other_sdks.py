"""Functions that are given as tools to code that we cannot read, such as an SDK with no adapter."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator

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
from flake8_tooldocs.interpreter.frames import Call
from flake8_tooldocs.interpreter.literals import docstring_of
from flake8_tooldocs.interpreter.parameters import signature_of
from flake8_tooldocs.interpreter.values import (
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
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.signatures.arguments import Arguments
from flake8_tooldocs.syntax.nodes import dotted_name, last_name

_FUNCTION_KEYWORDS = ("func", "function", "fn", "callable")
_OF_A_TOOLSET = re.compile(r"Tool(?:s|[sS]et|kit|Registry)\(\)\.\w+$")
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
    is_made = type(callee) is ForeignObject
    name = getattr(callee, "dotted", "").rpartition(".")[2] or last_name(call.node)
    is_for_tools = isinstance(callee, (Foreign, ForeignObject)) and speaks_of_tools(name)
    lists = [call.keywords[key] for key in call.kwargs if key == "tools" or key.endswith("_tools")]
    if "functions" in call.kwargs and (is_for_tools or speaks_of_models(name)):
        lists.append(call.keywords["functions"])
    if "description" in call.kwargs:
        take_constructed(ledger, callee, call)
    is_toolset = is_made and _OF_A_TOOLSET.search(callee.dotted)
    if is_for_tools or is_toolset or name in OTHER_TAKERS:
        given = Arguments.of(call)
        options = _options(Arguments.of_object(callee) if is_made else given)
        if is_toolset or OTHER_TAKERS.get(name):  # Its name alone says too little.
            is_meant = is_toolset or OTHER_TAKERS[name] in call.module.source
            is_for_tools = is_for_tools or bool(is_meant and options.given("description"))
        if (is_for_tools or OTHER_TAKERS.get(name) == "") and (subject := _function_in(given)):
            take(ledger, callee, call, subject, options)
    for listed in lists:
        for value in _items_of(listed.value):
            take(ledger, callee, call, listed.holding(value))
            take_listed(ledger, callee, call, value)


def take(
    ledger: Ledger, callee: Object, call: Call, subject: Given, given: Arguments = Arguments()
) -> None:
    """`subject` is a function, or what a library has made of one."""
    if type(made := subject.value) is ForeignObject and made not in ledger.by_object:
        callee, given = made, Arguments.of_object(made)
        subject = _function_in(given) or subject
    package = getattr(callee, "dotted", "").partition(".")[0]
    if signature_of(subject.value) and not is_unrelated(package):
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
    found = ledger.registrations if marked else ()
    names = {whole(tool.name) for made in found for tool in ledger.read(made)} - {None}
    for function, decorator in marked.values():
        with ledger.failed.containing(function.at), ledger.machine.apart():
            options = _options(_as_written(function, decorator))
            own = getattr(options.value("name"), "value", None), getattr(function.node, "name")
            is_described = options.given("description") or docstring_of(function) is not None
            if is_described and names.isdisjoint(own):  # Else it handles a tool that we know.
                subject = Given(function.closure, function.node, function)
                take(ledger, None, Call(function.closure, decorator), subject, options)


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
    return subject if subject and signature_of(subject.value) else None


def _items_of(listed: Object) -> Iterator[Object]:
    for each in (one for one in options_of(listed) if type(one) is List):
        yield from (option for item in each.items for option in options_of(bare(item)))
