"""TD401."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.when_not import find_when_not, forbids_this_tool
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import description_length, english_description, parameter_texts

_SENTENCE_LENGTH = 60  # The room that an answer needs, if it is not to earn TD102.


@rule("TD401", "no-when-not", Noqa.TOOL)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''Nothing says when not to use the tool.

    A model reaches for the nearest tool unless it is told where that tool's job
    ends. Any usual wording counts: a prohibition, "use only when", or a pointer
    to another tool, to a person or to no tool at all. Promoting this tool over
    another, an order of calls and rules for arguments do not. A doubtful wording
    is accepted, and text that is not English is left alone.

    The message names the tool's rival, if its file has one on the same server
    or list: both read or both write, and their names and first sentences share
    most of their words. With ``tooldocs-when-not = rivals``, only such tools are
    reported.

    Bad::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders() -> str:
            """List the open orders. The newest is first. Each has its total."""

    Good::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders() -> str:
            """List the open orders. The newest is first.

            For orders that have shipped, use search_archive.
            """
    '''
    description = english_description(tool)
    if description is None:
        return
    if context.settings.when_not == "rivals" and not context.catalog.rival_of(tool):
        return
    # Guidance that is written and lost is TD103's to report.
    texts = [description, *(each.text.value for each in tool.dropped if each.is_prose)]
    texts += (text.value for text in tool.misplaced)
    if _guides("\n\n".join(texts), tool, context):
        return
    if not any(forbids_this_tool(text.value) for _, text in parameter_texts(tool)):
        yield Problem(tool.description_at, _message(tool, context))


def _guides(text: str, tool: Tool, context: Context) -> bool:
    name, parameters = whole(tool.name) or "", {each.name for each in tool.all_parameters}
    siblings = context.catalog.names
    return bool(find_when_not(text, name=name, siblings=siblings, parameters=parameters))


def _message(tool: Tool, context: Context) -> str:
    problem, sentence = f"{tool.label} does not say when not to use it", "Do not use it for ..."
    if rival := context.catalog.rival_of(tool):
        problem += f", and could be taken for {rival.label}"
        sentence = f"For ..., use {whole(rival.name)} instead"
    remedy = f"add a sentence such as '{sentence}'"
    if (hidden := tool.overridden) and _guides(hidden.prose, tool, context):
        problem += f"; its docstring does, but {hidden.keyword}= is sent in its place"
        remedy = "copy that sentence there"
    most = context.settings.max_length
    if description_length(tool) + _SENTENCE_LENGTH > most:
        remedy = f"cut other text to stay within {most:,} characters, and {remedy}"
    return f"{problem}; {remedy}"
