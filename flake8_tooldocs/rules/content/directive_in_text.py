"""TD306."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.directives import find_directives, is_about_linting, may_be_shown
from flake8_tooldocs.prose.quoting import quote
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import SENT, sent_texts, subjects


@rule("TD306", "directive-in-text", Noqa.TOOL, roles=SENT)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A linter directive is sent to the model.

    Inside the quotes, a comment is part of the prompt. The finding is on the
    tool's line, because the directive could otherwise silence its own report. A
    tool that is about such directives is left alone. ``tooldocs fix`` moves the
    directive behind the closing quotes, unless it is in an example or ends a
    sentence about it.

    Bad::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders() -> str:
            """List the open orders.  # type: ignore
            """

    Good::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders() -> str:
            """List the open orders. The newest is first. Do not use it for refunds.
            """  # type: ignore
    '''
    found = [(text, span) for text in sent_texts(tool) for span in find_directives(text.value)]
    if found and not is_about_linting(f"{' '.join(subjects(tool))} {whole(tool.prose)}"):
        for text, (start, end) in found:
            words = text.cut(start, end)
            at = tool.line_for(words.at)
            message = f"{quote(words.value)} on {words.at.seen_from(at)} is sent to the model"
            remedy = "move it after the closing quotes"
            replacement = None if may_be_shown(text.value, start) else ""
            yield Problem(at, f"{message}; {remedy}", words=words, replacement=replacement)
