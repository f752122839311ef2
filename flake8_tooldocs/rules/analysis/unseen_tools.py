"""TD802."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.coverage import unread_part
from flake8_tooldocs.model.finding import Blindness, Problem, Unseen
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.prose.quoting import count
from flake8_tooldocs.rules.registry import Context, Noqa, rule

_NAME_THEM = (
    "name them in tooldocs-functions as MODULE.*={}, or their decorator or base class in "
    "tooldocs-decorators; if they are others' plug-ins, add a noqa"
)
_ASK_SERVER = "check the running server with 'tooldocs check --server COMMAND', and add a noqa"
_SAVE_REQUEST = "save a request as JSON, check that file, and add a noqa"
_WHAT = {
    Blindness.GENERATED: "the tools that are generated here are not checked",
    Blindness.LOADED: "the tools that are loaded here are not checked",
    Blindness.REFLECTED: "the tools that reflection finds here are not checked",
    Blindness.LOST: "the tools that are given here cannot be told from source",
    Blindness.ASSEMBLED: "the tools that are put together here cannot be told from source",
    Blindness.UNFOLLOWED: "the set-up of these tools is too long or too deep to follow",
}


@rule("TD802", "unseen-tools", Noqa.REPORTED, subject=Unseen)
def check(unseen: Unseen, context: Context) -> Iterator[Problem]:
    '''The project offers tools that could not be checked.

    Either source does not show which tools there are, as they are generated,
    loaded or found by reflection. Or nothing is known of a tool's name, of its
    description or of its parameters. Or they go to an SDK that has no adapter,
    where only notes, secrets and misspelled entries are looked for. One cause
    gives one finding, with the number of tools behind it.

    Functions can be named in ``tooldocs-functions``, or what marks them in
    ``tooldocs-decorators``, and the finding goes once that finds some. Under an
    SDK with no adapter, name one that sends the same text. Other tools can be
    checked with ``tooldocs check --server`` or as JSON; then silence it. Tools
    that a library made, or that a client passes on, are left alone, as is a
    converter that nothing calls.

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
    if unseen.tools:
        yield Problem(unseen.at, _about_tools(unseen))
    elif unseen.cause in _WHAT:
        yield Problem(unseen.at, f"{_WHAT[unseen.cause]}; {_remedy(unseen)}")


def _remedy(unseen: Unseen) -> str:
    if unseen.cause is Blindness.LOADED:
        return "name their file, as JSON, to 'tooldocs check', and add a noqa"
    if unseen.sdk and unseen.cause in (Blindness.REFLECTED, Blindness.LOST):
        return _NAME_THEM.format(unseen.sdk)
    return _ASK_SERVER if unseen.is_served else _SAVE_REQUEST


def _about_tools(unseen: Unseen) -> str:
    tool, *others = unseen.tools
    if whole(tool.name):
        whose = f"{tool.label} and {count(len(others), 'more tool')}" if others else tool.label
    else:
        whose = count(len(unseen.tools), "tool") if others else "a tool"
    remedy = _ASK_SERVER if tool.served else _SAVE_REQUEST
    if (unread := unread_part(tool)) is None:
        taker = repr(unseen.sdk) if unseen.sdk else "this code"
        if unseen.like:
            remedy = (
                "if it sends whole docstrings, name the functions in tooldocs-functions as "
                f"MODULE.NAME={unseen.like}; or else {remedy}"
            )
        return (
            f"what {taker} sends for {whose} is not known, so only notes, secrets and misspelled "
            f"entries are checked; {remedy}"
        )
    # A function's parameters are written out already. Something after that hides them.
    if unread.part != "parameters" or not tool.parameters:
        remedy = f"give it as a constant, or {remedy}"
    return f"the {unread.part} of {whose} could not be checked ({unread.why.reason}); {remedy}"
