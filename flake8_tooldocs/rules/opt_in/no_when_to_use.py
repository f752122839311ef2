"""TD901."""

from __future__ import annotations

import re
from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.topics import mentions
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import english_description


@rule("TD901", "no-when-to-use", Noqa.TOOL)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''Nothing says when to use the tool.

    What a tool does is not always enough for the model to match it to a
    request.

    Bad::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders() -> str:
            """List the open orders."""

    Good::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders() -> str:
            """List the open orders.

            Use it when the customer asks what is on its way. Not for refunds.
            """
    '''
    if description := english_description(tool):
        positive = re.sub(r"(?i)(?:not|n't|never)\s+(?:use|call)", "", description)
        if not mentions(positive, "when to use"):
            yield Problem(
                tool.description_at,
                f"{tool.label} does not say when to use it; add 'Use it when ...'",
            )
