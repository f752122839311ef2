"""TD904."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.spelling import words_of
from flake8_tooldocs.prose.topics import changing_verb, mentions
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import english_description


@rule("TD904", "no-confirmation", Noqa.TOOL)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A tool that changes, sends or spends says nothing of confirmation.

    The model will otherwise call it as freely as one that only reads. The verb
    is taken from the start of the name or of the description.

    Bad::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def delete_basket() -> str:
            """Delete the customer's basket."""

    Good::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def delete_basket() -> str:
            """Delete the customer's basket.

            Ask the customer to confirm first. Do not use it for placed orders.
            """
    '''
    description = english_description(tool)
    if description and not mentions(description, "confirmation"):
        if verb := changing_verb([*words_of(whole(tool.name) or "")[:1], *description.split()[:1]]):
            message = f"{tool.label} can {verb} and does not mention confirmation"
            yield Problem(tool.description_at, f"{message}; say whether to ask the user first")
