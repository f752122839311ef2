"""TD208."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.spelling import close_matches
from flake8_tooldocs.rules.registry import Context, Noqa, rule

# These make the model think before it calls, and no handler has to read them.
_FOR_THINKING = frozenset(
    "explanation intent justification rationale reason reasoning thinking thought thoughts".split()
)


@rule("TD208", "mismatched-handler", Noqa.PARAMETER)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    """A schema and the code that serves it give a parameter different names.

    The call raises, or the model's value is ignored. It takes both a property
    that the handler never uses, and a name that the handler looks for and the
    schema lacks.

    A handler is found by an ``if`` or ``match`` on the tool's name, in a dict of
    functions, or beside the schema, as with ``args_schema``. One that takes
    ``**kwargs``, or hands its arguments to code that we cannot read, is left
    alone.

    Bad::

        from mcp.types import Tool

        NUMBER = {"type": "string", "description": "As on the receipt."}
        FIND_ORDER = Tool(
            name="find_order",
            description="Find one order. Use it for deliveries. Not for refunds.",
            inputSchema={"type": "object", "properties": {"order_id": NUMBER}},
        )

        async def call_tool(name, arguments):
            if name == "find_order":
                return await orders.find(arguments["number"])

    Good::

        from mcp.types import Tool

        NUMBER = {"type": "string", "description": "As on the receipt."}
        FIND_ORDER = Tool(
            name="find_order",
            description="Find one order. Use it for deliveries. Not for refunds.",
            inputSchema={"type": "object", "properties": {"order_id": NUMBER}},
        )

        async def call_tool(name, arguments):
            if name == "find_order":
                return await orders.find(arguments["order_id"])
    """
    if not tool.handler or tool.schema.has_unknown_properties or tool.parameter_doubt is not None:
        return
    known = {parameter.name for parameter in tool.parameters} | context.settings.injected
    lacking = {
        name.value: name for name in reversed(tool.handler.wanted) if name.value not in known
    }
    used = {*tool.handler.taken, *tool.plumbing}
    unused = [parameter for parameter in tool.parameters if parameter.name not in used]
    # The likeliest pairs are made first, and what is left is paired in order.
    for parameter in sorted(unused, key=lambda each: not close_matches(each.name, lacking)):
        if not lacking:
            return
        alike = close_matches(parameter.name, lacking)
        if not alike and parameter.name in _FOR_THINKING:
            continue
        name = lacking.pop(next(iter(alike), [*lacking][-1]))
        handler = f"the handler on {name.at.seen_from(parameter.at)}"
        message = f"{handler} takes {name.value!r}, not {parameter.name!r}"
        yield Problem(parameter.at, f"{message}; give both one name")
