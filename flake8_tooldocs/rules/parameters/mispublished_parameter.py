"""TD206."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.deviations import Handling
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.rules.registry import CALLABLES, Context, Noqa, rule

_MESSAGES = {
    Handling.PUBLISHES_VARIADIC: "{name} is published as an argument; list the parameters by name",
    Handling.PUBLISHES_SELF: "{name} is published as an argument; register the bound method, "
    "or remove it",
    Handling.DROPS_NAMES: "{name} is positional, so no name is published; use named parameters",
    Handling.DROPS_STRUCTURE: "{sdk} publishes {name} without its choices or fields; "
    "name them in its entry, or pass the tool as a dict",
    Handling.ADDS_POSITIONAL: "{name} is positional, so {sdk} publishes an extra list; drop '/'",
    Handling.HIDES_RESERVED: "{sdk} keeps the name {name} for itself and hides it; rename it",
    Handling.RENAMES_RESERVED: "{sdk} keeps the name {name} for itself and publishes a stand-in "
    "that the function cannot take; rename it",
    Handling.PRUNES_TITLE: "this release of {sdk} drops {name} beside a name such as 'type'; "
    "rename it, or upgrade",
    Handling.OMITS_UNTYPED: "this release of {sdk} leaves out the untyped {name}; annotate it",
    Handling.HIDES_PRIVATE: "{sdk} hides the required {name} for its underscore; rename it, "
    "or remove it if it is unused",
    Handling.PUBLISHES_CALLBACK: "{name} is published as an argument, but no model can send a "
    "function; take it out of the signature",
    Handling.TAKES_FOR_CONTEXT: "'.tool' takes {name} for the context; use '.tool_plain'",
    Handling.IGNORES_MODEL: "{sdk} publishes no parameters for a model; pass its JSON Schema",
    Handling.IGNORES_POSTPONED: "{sdk} publishes no parameters when Annotated is postponed; "
    "remove 'from __future__ import annotations'",
    Handling.PUBLISHES_CONTEXT: "{name} is published as an argument, as {sdk} knows the context "
    "by its type; annotate it with {type}",
    Handling.HIDDEN_BY_WRAPPER: "a wrapper that takes *args and **kwargs hides {name}, so no "
    "parameter is published; decorate the wrapper with functools.wraps",
    Handling.WITHHOLDS_VALUE: "{sdk} publishes {name} and never passes its value on; rename it, "
    "or annotate it with {type}",
}


@rule("TD206", "mispublished-parameter", Noqa.PARAMETER, roles=CALLABLES)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''The model is shown a parameter that is not one, or is not shown one that is.

    Several SDKs publish ``self``, ``*args`` or ``**kwargs`` as an ordinary
    argument. Others keep certain names for themselves, so that a parameter such
    as ``files`` in Agno disappears, and LangChain sends ``v__args`` for one
    called ``args``. ``*args`` is left alone where the SDK supports it and it is
    described.

    An SDK that injects its context by type publishes a ``ctx`` or a ``runtime``
    that has no annotation. Most publish an untyped callback. LangChain
    publishes a function's ``config`` unless it is a ``RunnableConfig``, and
    then drops the value that the model gives. Ollama publishes no choices or
    fields of a type, so the text has to name them.

    Bad::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def find_order(**filters: str) -> str:
            """Find one order."""

    Good::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def find_order(order_id: str) -> str:
            """Find one order by its number.

            Use it when the customer asks about a delivery.
            Do not use it for refunds.

            Args:
                order_id: Number on the receipt, such as A-1042.
            """
    '''
    refused = {each.at for each in tool.refusals if each.ground is None}
    for name, at, handling, kind in tool.mishandled if tool.parameter_doubt is None else ():
        if not (handling is Handling.PUBLISHES_VARIADIC and at in refused):
            message = _MESSAGES[handling].format(name=repr(name), sdk=tool.sdk.title, type=kind)
            yield Problem(at, message)
