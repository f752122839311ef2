"""Running the rules on a file's tools."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.model.contents import Contents
from flake8_tooldocs.model.finding import Finding, Problem
from flake8_tooldocs.model.request import Request, Toolset
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.quoting import printable
from flake8_tooldocs.prose.secrets import redact
from flake8_tooldocs.rules import enabled_rules
from flake8_tooldocs.rules.catalog import Catalog
from flake8_tooldocs.rules.registry import Context, Rule
from flake8_tooldocs.rules.secrecy import Redactor

_LONGEST_MESSAGE = 400


def judge(contents: Contents, settings: Settings, *, names_tools: bool = False) -> list[Problem]:
    """With `names_tools`, every message says which tool it is about."""
    texts = (*contents.tools, *([each] for each in contents.guidance))
    if not (
        texts or contents.requests or contents.toolsets or contents.failures or contents.unseen
    ):
        return []
    rules = enabled_rules(settings)
    tools = [each[0] for each in contents.tools]
    context = Context(settings, Catalog(tools, contents.names, contents.neighbours))
    found: list[Problem] = []
    unjudged = list(contents.stand_ins)
    for candidates in texts:
        failures = len(contents.failures)
        with contents.containing(candidates[0].at, candidates[0].label):
            for versions in zip(*(tool.family() for tool in candidates)):
                found += _judge_tool(versions, rules, context, names_tools)
        if len(contents.failures) > failures:
            unjudged += candidates[0].family()
    # Whatever kept us from judging a tool, its secret is still sent.
    secrecy = [rule for rule in rules if rule.code == "TD302"]
    for tool in unjudged:
        with suppress(Exception):  # Its TD801 stands for this failure too.
            found += _judge_tool([tool], secrecy, context, names_tools)
    groups: list[Request | Toolset] = [*contents.requests, *contents.toolsets]
    for group in groups:
        with contents.containing(group.at, "these tools"):
            found += _judge_other(group, rules, context)
    for subject in (*contents.failures, *contents.unseen):
        found += _judge_other(subject, rules, context)
    return found


def once_each(problems: Iterable[Problem]) -> list[Problem]:
    """Sort problems. Tools that share a function, a constant or a model share its findings too."""
    first: dict[Hashable, Tool | None] = {}
    unique: dict[Finding, Problem] = {}
    for each in problems:
        name = whole(each.tool.name) if each.tool else None
        # Another SDK's remedy for the same fault is worded differently.
        if first.setdefault((each.at, each.code, name), each.tool) is each.tool:
            unique.setdefault(each.finding, each)
    return sorted(unique.values(), key=lambda each: (each.at.start, each.code))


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
        theirs = {(code, p.at) for code, p in _problems(other, rules, context)}
        problems = [(code, p) for code, p in problems if (code, p.at) in theirs]
    return _worded(problems, tool, context, names_tools) if problems else []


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
