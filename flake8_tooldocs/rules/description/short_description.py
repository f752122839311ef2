"""TD101."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import filterfalse

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import is_absent, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.filler import is_filler
from flake8_tooldocs.prose.quoting import count
from flake8_tooldocs.prose.sentences import split_sentences
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import dropped_section, unless_unwritten


@rule("TD101", "short-description", Noqa.TOOL)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''The description is a line or two.

    A model picks among tools by their descriptions. Three sentences have room
    for what the tool does, when to use it and when not to. Sentences are
    counted in the text as it is delivered, in any script. A list item is one.
    Parameter entries are none, nor is a repeat, or filler that is true of any
    tool, such as "Use it when needed". The message points to a ``Returns:`` or
    ``Raises:`` section that the SDK drops. The threshold is
    ``tooldocs-min-sentences``.

    Bad::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def find_order(order_id: str) -> str:
            """Find an order."""

    Good::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def find_order(order_id: str) -> str:
            """Find one order by its number.

            Use it when the customer asks about a delivery.
            Do not use it for refunds.

            Args:
                order_id: Number on the receipt, such as A-1042.
            """
    '''
    prose, least = whole(tool.prose), context.settings.min_sentences
    if prose is None or is_absent(tool.description) or tool.listing:
        return
    sentences = split_sentences(prose)
    if (found := _telling(sentences)) >= least:
        return
    message = f"{tool.label} is described in {count(found, 'sentence')}"
    remedy = f"aim for at least {least}"
    if found < len(sentences):
        message += ", apart from filler and repeats"
    if (hidden := tool.overridden) and _telling(split_sentences(hidden.prose)) >= least:
        message += f", as {hidden.keyword}= is sent in place of its docstring"
        remedy = f"copy the docstring's sentences there, and {remedy}"
    elif section := dropped_section(tool, "return", "yield", "raise"):
        message += f", and its {section} section is not sent"
        remedy = f"say that in a sentence above the sections, and {remedy}"
    unless = unless_unwritten(prose)
    dropped = "\n\n".join(each.text.value for each in tool.dropped if each.is_prose)
    if _telling([*sentences, *split_sentences(dropped)]) >= least:
        unless += ("TD103",)
    yield Problem(tool.description_at, f"{message}; {remedy}", unless)


def _telling(sentences: list[str]) -> int:
    """The summary counts whatever its words, since "Run a job" may be just what a tool does."""
    return len({*sentences[:1], *filterfalse(is_filler, sentences)})
