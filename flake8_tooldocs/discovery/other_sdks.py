"""Functions that are given as tools to a package for which there is no adapter."""

from __future__ import annotations

import re
from collections.abc import Iterator

from flake8_tooldocs.discovery.functions import Callee, register_function
from flake8_tooldocs.discovery.ledger import Ledger
from flake8_tooldocs.discovery.other_definitions import as_unread, is_unrelated, take_listed
from flake8_tooldocs.discovery.sites import speaks_of_tools
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.parameters import as_type_adapter_does
from flake8_tooldocs.frameworks.shared.parsing import unparsed
from flake8_tooldocs.frameworks.shared.registry import OTHER_SDK, Form, Syntax
from flake8_tooldocs.interpreter.frames import Call
from flake8_tooldocs.interpreter.parameters import signature_of
from flake8_tooldocs.interpreter.values import (
    Foreign,
    ForeignObject,
    Given,
    List,
    Object,
    bare,
    options_of,
)
from flake8_tooldocs.model.deviations import Advice
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.signatures.arguments import Arguments
from flake8_tooldocs.syntax.nodes import last_name

_FUNCTION_KEYWORDS = ("func", "function", "fn", "callable")
_OF_A_TOOLSET = re.compile(r"Tool(?:s|[sS]et|kit|Registry)\(\)\.\w+$")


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
    if is_for_tools and "functions" in call.kwargs:
        lists.append(call.keywords["functions"])
    if is_made and _OF_A_TOOLSET.search(callee.dotted):  # As in `@tools.action(description=...)`.
        is_for_tools = is_for_tools or "description" in callee.keywords
    if name == "register_function":  # Others of that name take no description.
        is_for_tools = "description" in call.kwargs
    if is_for_tools and (subject := _function_in(given := Arguments.of(call))):
        options = Arguments.of_object(callee) if is_made else given
        take(ledger, callee, call, subject, options._replace(positional=()))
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


def _function_in(given: Arguments) -> Given | None:
    subject = given.given(*_FUNCTION_KEYWORDS) or next(iter(given.positional), None)
    return subject if subject and signature_of(subject.value) else None


def _items_of(listed: Object) -> Iterator[Object]:
    for each in (one for one in options_of(listed) if type(one) is List):
        yield from (option for item in each.items for option in options_of(bare(item)))
