"""Running the rules on a file's tools."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.model.contents import Contents
from flake8_tooldocs.model.finding import Failure, Finding, Problem, Unseen
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.request import Request, Toolset
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.quoting import printable
from flake8_tooldocs.prose.secrets import redact
from flake8_tooldocs.rules import enabled_rules
from flake8_tooldocs.rules.catalog import Catalog
from flake8_tooldocs.rules.registry import Context, Rule
from flake8_tooldocs.rules.secrecy import Redactor

_LONGEST_MESSAGE = 400


# A tool's candidates, the stand-in for a tool that could not be read, or something else.
Subject = Sequence[Tool] | Tool | Request | Toolset | Failure | Unseen


def judge(contents: Contents, settings: Settings, *, names_tools: bool = False) -> list[Problem]:
    """With `names_tools`, every message says which tool it is about."""
    judged = Judge(contents, settings, names_tools)
    return [problem for subject in subjects_of(contents) for problem in judged(subject)]


def subjects_of(contents: Contents) -> list[Subject]:
    return [
        *contents.tools,
        *([each] for each in contents.guidance),
        *contents.stand_ins,
        *contents.requests,
        *contents.toolsets,
        *contents.failures,
        *contents.unseen,
    ]


class Judge:
    """Finds the problems of one thing at a time, of those that a file declares."""

    def __init__(self, contents: Contents, settings: Settings, names_tools: bool = False) -> None:
        self._contents, self._names_tools = contents, names_tools
        tools = [each[0] for each in contents.tools]
        self._context = Context(settings, Catalog(tools, contents.names, contents.neighbours))

    @cached_property
    def _rules(self) -> list[Rule]:
        return enabled_rules(self._context.settings)

    def __call__(self, subject: Subject) -> list[Problem]:
        contents, rules, context = self._contents, self._rules, self._context
        if isinstance(subject, (Failure, Unseen)):
            return list(_judge_other(subject, rules, context))
        if isinstance(subject, Tool):
            return self._secrets_of([subject])
        found: list[Problem] = []
        failures = len(contents.failures)
        if isinstance(subject, (Request, Toolset)):
            with contents.containing(subject.at, "these tools"):
                found += _judge_other(subject, rules, context)
        else:
            with contents.containing(subject[0].at, subject[0].label):
                for versions in zip(*(tool.family() for tool in subject)):
                    found += _judge_tool(versions, rules, context, self._names_tools)
            if len(contents.failures) > failures:
                found += self._secrets_of(subject[0].family())
        return found + [problem for each in contents.failures[failures:] for problem in self(each)]

    def _secrets_of(self, tools: Iterable[Tool]) -> list[Problem]:
        """Whatever kept us from judging a tool, its secret is still sent."""
        secrecy, found = [rule for rule in self._rules if rule.code == "TD302"], []
        for tool in tools:
            with suppress(Exception):  # Its TD801 stands for this failure too.
                found += _judge_tool([tool], secrecy, self._context, self._names_tools)
        return found


def once_each(problems: Iterable[Problem]) -> list[Problem]:
    """Sort problems. Tools that share a function, a constant or a model share its findings too."""
    first: dict[Hashable, Tool | None] = {}
    unique: dict[Finding, Problem] = {}
    for each in problems:
        name = whole(each.tool.name) if each.tool else None
        # Another SDK's remedy for the same fault is worded differently.
        if first.setdefault((_source(each), each.code, name), each.tool) is each.tool:
            unique.setdefault(each.finding, each)
    return sorted(unique.values(), key=lambda each: (each.at.start, each.code))


def _source(problem: Problem) -> Position:
    """A problem with a whole description stands at its text or its tool, by where that tool is."""
    tool = problem.tool
    if tool and isinstance(tool.description, Text) and problem.at == tool.description_at:
        return tool.description.at
    return problem.at


def naming_distant_tool(problem: Problem) -> Problem:
    """Say which tool a problem is about, if it stands in another file than that tool."""
    tool = problem.tool
    if tool is None or problem.at.path == tool.at.path:
        return problem
    is_named = whole(tool.name) is not None
    if is_named and tool.label in problem.message:
        return problem
    label = tool.label if is_named else f"the tool on {tool.at.seen_from(problem.at)}"
    message = f"in {Redactor(tool)(label)}: {problem.message}"
    return _stamped(problem.code, problem._replace(message=message), tool)


def _judge_tool(
    candidates: Sequence[Tool], rules: Sequence[Rule], context: Context, names_tools: bool
) -> list[Problem]:
    tool = candidates[0]
    problems = _problems(tool, rules, context)
    for other in candidates[1:]:  # Only what holds under every candidate is reported.
        theirs = {(code, _place(p, other)) for code, p in _problems(other, rules, context)}
        problems = [(code, p) for code, p in problems if (code, _place(p, tool)) in theirs]
    return _worded(problems, tool, context, names_tools) if problems else []


def _place(problem: Problem, tool: Tool) -> Position:
    return tool.at if problem.at == tool.description_at else problem.at


def _judge_other(subject: object, rules: Sequence[Rule], context: Context) -> Iterator[Problem]:
    """Judge something other than a tool. A problem in a tool's text says which tool that is."""
    for rule in (rule for rule in rules if isinstance(subject, rule.subject)):
        for problem in rule.check(subject, context):
            if problem.tool:
                yield from _worded([(rule.code, problem)], problem.tool, context, False)
            else:
                yield _stamped(rule.code, problem)


def _worded(
    problems: Sequence[tuple[str, Problem]], tool: Tool, context: Context, names_tools: bool
) -> list[Problem]:
    hide = Redactor(tool)
    found = []
    # A string that is joined from several places may seem to surround these.
    in_code = {tool.at, *(parameter.at for parameter in tool.parameters)}
    for code, problem in problems:
        may_print_string = context.settings.shows_source and problem.at not in in_code
        if may_print_string and hide.shares_source(problem.at):
            continue  # flake8 would print the whole string, and the secret with it.
        message = problem.message
        if names_tools and tool.label not in message:
            message = f"in {tool.label}: {message}"
        found.append(_stamped(code, problem._replace(message=hide(message)), tool))
    return found


def _problems(tool: Tool, rules: Sequence[Rule], context: Context) -> list[tuple[str, Problem]]:
    applying = (
        rule for rule in rules if isinstance(tool, rule.subject) and tool.role in rule.roles
    )
    found = [(rule.code, problem) for rule in applying for problem in rule.check(tool, context)]
    codes = {code for code, _ in found}
    return [
        (code, problem)
        for code, problem in found
        if not any(other.startswith(problem.unless) for other in codes - {code})
    ]


def _stamped(code: str, problem: Problem, tool: Tool | None = None) -> Problem:
    # python-lsp-server takes `a.py:3:4: ` inside a message for the start of another finding.
    message = re.sub(r"(:\d+:\d+): ", r"\1 ", printable(redact(problem.message)))
    if len(message) > _LONGEST_MESSAGE:
        message = f"{message[: _LONGEST_MESSAGE // 2]} ... {message[-_LONGEST_MESSAGE // 2 :]}"
    return problem._replace(message=message, code=code, tool=tool)
