"""TD307."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.placeholders import find_placeholders
from flake8_tooldocs.prose.quoting import quote
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import SENT, sent_texts


@rule("TD307", "placeholder", Noqa.WORDS, roles=SENT)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A placeholder stands where the words should be.

    The model is sent ``...``, ``<meaning>``, ``TBD`` or an editor's
    ``_description_``, which tell it nothing and satisfy the rules that only ask
    for some text. A string gets one finding, at its first placeholder. An
    ellipsis in a series, markup, examples and a format such as
    ``<first>-<last>`` are left alone.

    Bad::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders() -> str:
            """List the open orders. The newest is first. Do not use it for ..."""

    Good::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders() -> str:
            """List the open orders. The newest is first. Do not use it for refunds."""
    '''
    parameters = {parameter.name for parameter in tool.all_parameters}
    by_string: dict[object, list[Text]] = {}
    for text in sent_texts(tool):
        for start, end in find_placeholders(text.value, parameters):
            by_string.setdefault(text.root, []).append(text.cut(start, end))
    for placeholders in by_string.values():
        first, *others = {each.at: each for each in placeholders}.values()
        more = f", with {len(others)} more after it" if others else ""
        message = f"{quote(first.value)} is a placeholder{more}; write the words that it stands for"
        yield Problem(first.at, message)
