"""TD302."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.secrecy import find_leaks


@rule("TD302", "secret", Noqa.TOOL, roles=tuple(Role))
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A tool's text or a value in it holds something that looks like a secret.

    It goes to the model's vendor with every request, and the model may repeat
    it. Known key shapes, private keys, JWTs, bearer tokens, passwords in
    addresses and credentials set to real-looking values are reported.
    Placeholders, variable names, UUIDs and hashes are not, nor is ``test123``,
    or any word with ``123`` as the password of an example. The finding is on the
    tool's line, so that ``--show-source`` does not print the docstring, and no
    message repeats the secret. Defaults, choices, ``examples`` and
    ``input_examples`` are read at any depth, and so are the strings of a tool
    that gets TD801.

    Bad::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")
        PASSWORD = "Tr1cky" + "Pony77"

        @mcp.tool(description=f"List orders. Log in with password={PASSWORD}")
        def list_orders() -> str: ...

    Good::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders() -> str:
            """List the open orders. The newest is first. Do not use it for refunds."""
    '''
    seen = set()
    for leak in find_leaks(tool):
        if (leak.words.value, leak.at.line) in seen or leak.is_made_up:
            continue
        seen.add((leak.words.value, leak.at.line))
        # In another file the finding is on the secret's own line, which must not be printed.
        at = tool.at if context.settings.shows_source else tool.line_for(leak.at)
        message = f"{leak.holder} contains a possible {leak.kind} on {leak.at.seen_from(at)}"
        yield Problem(at, f"{message}; remove it")
