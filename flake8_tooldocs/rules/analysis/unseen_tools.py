"""TD802."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Blindness, Problem, Unseen
from flake8_tooldocs.rules.registry import Context, Noqa, rule

_NAME_THEM = (
    "name them in tooldocs-functions as MODULE.*={framework}, or their decorator or base class in "
    "tooldocs-decorators"
)
_EXPORT = "list them with 'tooldocs check --server COMMAND', or save them as JSON to check"
_EITHER = f"{_NAME_THEM}, or use 'tooldocs check --server'"
_MESSAGES = {
    Blindness.GENERATED: f"the tools that are generated here are not checked; {_EXPORT}",
    Blindness.LOADED: "the tools that are loaded here are not checked; name their file, as JSON, "
    "to 'tooldocs check'",
    Blindness.REFLECTED: f"the tools that reflection finds here are not checked; {_EITHER}",
    Blindness.LOST: f"the tools that are registered here cannot be told from source; {_EITHER}",
    Blindness.UNFOLLOWED: "this set-up code is too long or too deep to follow, so tools that it "
    f"registers are not checked; {_EXPORT}",
    Blindness.ASSEMBLED: "the tools that are put together here cannot be told from source; name "
    f"their decorator or base class in tooldocs-decorators, or {_EXPORT}",
}


@rule("TD802", "unseen-tools", Noqa.REPORTED, subject=Unseen)
def check(unseen: Unseen, context: Context) -> Iterator[Problem]:
    '''The project declares tools that cannot be seen in source.

    They are generated from an API's description, loaded from a data file, found
    by reflection, or passed along in a way that cannot be followed, so a green
    run would say nothing of them. Name the functions in ``tooldocs-functions``,
    or what marks them in ``tooldocs-decorators``, and the finding goes. Generated
    and loaded tools can be checked with ``tooldocs check --server`` or as JSON;
    then silence it. A client or proxy that passes on another server's tools is
    left alone, as is a converter that nothing calls and a registration whose
    tools were found.

    Bad::

        from importlib.metadata import entry_points
        from mcp.server import MCPServer

        mcp = MCPServer("shop")
        for entry in entry_points(group="shop.tools"):
            mcp.add_tool(entry.load())

    Good::

        from mcp.server import MCPServer

        def list_orders() -> str:
            """List the open orders. The newest is first. Do not use it for refunds."""

        mcp = MCPServer("shop")
        for function in [list_orders]:
            mcp.add_tool(function)
    '''
    yield Problem(unseen.at, _MESSAGES[unseen.cause].format(framework=unseen.sdk))
