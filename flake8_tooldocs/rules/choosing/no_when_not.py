"""TD401."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.placeholders import is_unwritten
from flake8_tooldocs.prose.when_not import find_when_not, forbids_this_tool
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import english_description, parameter_texts


@rule("TD401", "no-when-not", Noqa.TOOL)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''Nothing says when not to use the tool.

    A model reaches for the nearest tool unless it is told where that tool's job
    ends. Any usual wording counts: a prohibition, "use only when", or a pointer
    to another tool, to a person or to no tool at all. Promoting this tool over
    another, an order of calls and rules for arguments do not. A doubtful wording
    is accepted, and text that is not English is left alone.

    Bad::

        from anthropic import beta_tool

        @beta_tool
        def list_orders() -> str:
            """List the open orders. The newest is first. Each has its total."""

    Good::

        from anthropic import beta_tool

        @beta_tool
        def list_orders() -> str:
            """List the open orders. The newest is first.

            For orders that have shipped, use search_archive.
            """
    '''
    description = english_description(tool)
    if description is None:
        return
    # Guidance that is written and lost is TD103's to report.
    texts = [description, *(each.text.value for each in tool.dropped if each.is_prose)]
    if find_when_not(
        "\n\n".join([*texts, *(text.value for text in tool.misplaced)]),
        name=whole(tool.name) or "",
        siblings=context.catalog.names,
        parameters={parameter.name for parameter in tool.all_parameters},
    ):
        return
    if not any(forbids_this_tool(text.value) for _, text in parameter_texts(tool)):
        message = f"{tool.label} does not say when not to use it"
        remedy = "add a sentence such as 'Do not use it for ...'"
        unless = ("TD307",) if is_unwritten(description) else ()
        yield Problem(tool.description_at, f"{message}; {remedy}", unless)
