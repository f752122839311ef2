"""TD501."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.quoting import quote
from flake8_tooldocs.rules.names import refusal_of
from flake8_tooldocs.rules.registry import Context, Noqa, rule


@rule("TD501", "invalid-name", Noqa.TOOL)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''The tool's name is one that a vendor refuses.

    Letters, digits, ``_`` and ``-`` are safe everywhere. Anthropic and Gemini
    allow 128 characters, and so does OpenAI's Responses API, but its chat API
    and Bedrock only 64. Gemini also allows ``.`` and ``:``, and wants a letter
    or ``_`` first. Anthropic's figure is from copies of its manual, whose older
    editions say 64; the others are from the vendors' own packages.

    Where any model may get the tool, the limits of OpenAI's chat API apply. A
    dot is left alone in MCP, which allows it, but OpenAI and Anthropic do not:
    the client has to rewrite such a name.

    Bad::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool(name="Tag order")
        def tag_order() -> str:
            """Tag an order."""

    Good::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool(title="Tag order")
        def tag_order() -> str:
            """Tag an order. Use it to sort the queue. Do not use it for refunds."""
    '''
    name, allowed = whole(tool.name), tool.vendor.tool_names
    if name is not None and allowed and (refusal := refusal_of(name, allowed)):
        # An SDK may strip a name of all that it cannot send.
        written = None if name else whole(getattr(tool.name, "source", None))
        label = f"that is made of {quote(written)}" if written else tool.label
        yield Problem(tool.at, f"the name {label} {refusal}")
