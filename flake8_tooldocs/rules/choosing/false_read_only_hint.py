"""TD404."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.effects import harmful_verb
from flake8_tooldocs.rules.registry import Context, Noqa, rule


@rule("TD404", "false-read-only-hint", Noqa.TOOL)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''An MCP tool is marked read-only, and its name says that it deletes, overwrites or sends.

    A client may run a read-only tool without asking the user. Verbs that may
    only compute, such as create, build and plan, are left alone. So are a
    preview, and a tool whose description starts with a verb that only reads.

    Bad::

        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool(annotations={"readOnlyHint": True})
        def delete_basket() -> str:
            """Delete the basket. It cannot be undone. Do not use it for orders."""

    Good::

        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool(annotations={"destructiveHint": True})
        def delete_basket() -> str:
            """Delete the basket. It cannot be undone. Do not use it for orders."""
    '''
    if tool.served and tool.served.hint("readOnlyHint") is True:
        if verb := harmful_verb(whole(tool.name) or "", getattr(tool.prose, "value", "")):
            message = f"{tool.label} is marked read-only, though its name says {verb!r}"
            yield Problem(tool.at, f"{message}; drop the hint, or clients may run it unasked")
