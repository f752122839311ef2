"""TD301."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.prose.notes import find_notes
from flake8_tooldocs.prose.quoting import quote
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import SENT, about_words, subjects


@rule("TD301", "developer-note", Noqa.WORDS, roles=(*SENT, Role.UNREAD))
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A developer's note stands in a tool's text.

    The model reads TODO, FIXME, XXX, HACK and WIP as part of its instructions.
    A tool that is about to-do items, a quoted ``'TODO'`` and a mask such as
    ``XXX-XXX`` are left alone. ``tooldocs fix`` moves a note that has its own
    lines to a comment.

    Bad::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders() -> str:
            """List the open orders.

            TODO: add paging.
            """

    Good::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders() -> str:
            """List the open orders. The newest is first. Do not use it for refunds."""
            # TODO: add paging.
    '''
    for text, is_sent in tool.written:
        if not any(find_notes(text.value)):
            continue
        for start, end in find_notes(text.value, subjects(tool)):
            fate = "is sent to the model" if is_sent else "stands in the tool's docstring"
            message = f"{quote(text.value[start:end])} {fate}; move it to a comment"
            yield about_words(text, start, end, message, is_sent=is_sent)
