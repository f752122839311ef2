"""TD104."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.quoting import count
from flake8_tooldocs.prose.spelling import words_of
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import unless_unwritten


@rule("TD104", "duplicate-description", Noqa.TOOL)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''Two tools with different names have the same description.

    The model cannot choose between them, and one is usually a copy that was
    never edited. Alternatives in ``if``/``else`` or ``try``/``except`` are left
    alone, as are sync and async twins. One text that many tools are given is
    reported once.

    Bad::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def open_ticket() -> str:
            """Open a support ticket."""

        @mcp.tool()
        def close_ticket() -> str:
            """Open a support ticket."""

    Good::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def open_ticket() -> str:
            """Open a ticket. It goes to the support desk. Do not use it for sales."""

        @mcp.tool()
        def close_ticket() -> str:
            """Close a ticket. Its author is told. Do not use it if a reply is due."""
    '''
    for other in context.catalog.earlier_with_description(tool):
        if whole(tool.name) and whole(other.name) and not _are_twins(tool, other):
            sharing = context.catalog.described_with(tool)
            first = next((each for each in sharing[:2] if each is not other), tool)
            if first.description_at != tool.description_at:
                return  # Findings of one wording in one place are merged.
            more = len(sharing) - 1 - any(each is other for each in sharing[:2])
            subject = f"and {count(more, 'more tool')} have" if more > 0 else "has"
            message = f"{first.label} {subject} the same description as {other.label}"
            unless = unless_unwritten(whole(tool.description) or "")
            yield Problem(tool.description_at, f"{message}; say how they differ", unless)
            return


def _are_twins(tool: Tool, other: Tool) -> bool:
    mine, theirs = (
        "".join(
            word
            for word in words_of(whole(each.name) or "")
            if word not in ("async", "sync", "aio")
        )
        for each in (tool, other)
    )
    is_prefixed = mine == f"a{theirs}" or theirs == f"a{mine}"
    return mine == theirs or (is_prefixed and (tool.place.is_async or other.place.is_async))
