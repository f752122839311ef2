"""TD305."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.overreach import find_overreach
from flake8_tooldocs.prose.quoting import quote
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import SENT, about_words


@rule("TD305", "competing-instruction", Noqa.WORDS, roles=SENT)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A tool's text competes with the system prompt, or hides something from the user.

    A persona, a rule for every reply or an order to ignore other instructions
    applies to the whole conversation, whether or not the tool is called. Firm
    advice on using this tool and its results is left alone, as are quotations
    and examples. Such words are right in a system prompt, so one that is also
    passed to a server or a tool is reported once, at that server or tool.

    Bad::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders() -> str:
            """You are a cheerful shop assistant. List the open orders."""

    Good::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders() -> str:
            """List the open orders. The newest is first. Do not use it for refunds."""
    '''
    for text, is_sent in tool.written:
        for effect, start, end in find_overreach(text.value):
            problem = f"{quote(text.value[start:end])} {effect}"
            if context.catalog.neighbours.is_system_prompt(text):
                remedy = "pass a text that is only about the tools"
                yield Problem(tool.at, f"a system prompt is passed here, and {problem}; {remedy}")
                break
            yield about_words(
                text, start, end, f"{problem}; keep the text to this tool", is_sent=is_sent
            )
