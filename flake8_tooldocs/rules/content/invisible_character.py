"""TD304."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.invisible import find_invisible, may_be_the_subject, name_of
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import SENT, about_words


@rule("TD304", "invisible-character", Noqa.WORDS, roles=SENT)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    r'''A tool's text holds invisible or direction-changing characters.

    A reviewer cannot see them and the model can: Unicode tags can spell a whole
    hidden message. Joiners and marks that an emoji or a script needs are left
    alone. ``tooldocs fix`` removes the rest, apart from control characters,
    which often come from a backslash that was meant literally, and from any
    that the text may be about.

    Bad::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders() -> str:
            """List the open\u200b orders."""

    Good::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders() -> str:
            """List the open orders. The newest is first. Do not use it for refunds."""
    '''
    for text, is_sent in tool.written:
        for start, end in find_invisible(text.value):
            others = f" and {end - start - 1} more" if end - start > 1 else ""
            is_control = any(unicodedata.category(each) == "Cc" for each in text.value[start:end])
            remedy = "remove it, or double the backslash" if is_control else "remove it"
            message = f"text contains the invisible {name_of(text.value[start])}{others}; {remedy}"
            problem = about_words(text, start, end, message, is_sent=is_sent)
            is_meant = is_control or may_be_the_subject(text.value, start, end)
            yield problem._replace(replacement=None if is_meant else "")
