"""TD401."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.quoting import quote
from flake8_tooldocs.prose.when_not import Wording, find_when_not, forbids_this_tool
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import (
    description_length,
    dropped_section,
    english_description,
    parameter_texts,
)

_SENTENCE_LENGTH = 60  # The room that an answer needs, if it is not to earn TD102.


@rule("TD401", "no-when-not", Noqa.TOOL)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''Nothing says when not to use the tool.

    A model reaches for the nearest tool unless it is told where that tool's job
    ends. Any usual wording counts: a prohibition, "use only when", or a pointer
    to another tool, to a person or to no tool at all. It must name a case, a
    thing or a tool, which "Do not use it for anything else" does not. Promoting
    this tool over another, an order of calls and rules for arguments do not
    count. A doubtful wording is accepted, and text that is not English is left
    alone.

    The message names the tool's rival, if it has one on the same server or list.
    Rivals do the same to the same thing: their names or their summaries differ
    only by a synonym, as ``list_orders`` does from ``search_orders``. A plural, a
    product's prefix or a qualifier, as in ``list_open_orders``, already tells two
    tools apart. With ``tooldocs-when-not = rivals``, only such tools are reported.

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
    filler = None
    for wording in _wordings("\n\n".join(texts), tool, context):
        if wording.names_a_case:
            return
        filler = filler or wording.sentence
    if not any(forbids_this_tool(text.value) for _, text in parameter_texts(tool)):
        yield Problem(tool.description_at, _message(tool, filler, context))


def _wordings(text: str, tool: Tool, context: Context) -> Iterator[Wording]:
    name, parameters = whole(tool.name) or "", {each.name for each in tool.all_parameters}
    siblings = context.catalog.names_near(tool)
    return find_when_not(text, name=name, siblings=siblings, parameters=parameters)


def _message(tool: Tool, filler: str | None, context: Context) -> str:
    problem, sentence = f"{tool.label} does not say when not to use it", "Do not use it for ..."
    if filler:
        problem += f", as {quote(filler)} names no case"
    if rival := context.catalog.rival_of(tool):
        problem += f", and could be taken for {rival.label}"
        sentence = f"For ..., use {whole(rival.name)} instead"
    remedy = f"add a sentence such as '{sentence}'"
    hidden = tool.overridden
    if hidden and any(each.names_a_case for each in _wordings(hidden.prose, tool, context)):
        problem += f"; its docstring does, but {hidden.keyword}= is sent in its place"
        remedy = "copy that sentence there"
    elif section := dropped_section(tool, "raise", "throw", "except"):
        problem += f"; its {section} section may name a case, but is not sent"
    most = context.settings.max_length
    if description_length(tool) + _SENTENCE_LENGTH > most:
        remedy = f"cut other text to stay within {most:,} characters, and {remedy}"
    return f"{problem}; {remedy}"
