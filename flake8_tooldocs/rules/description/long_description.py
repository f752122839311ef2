"""TD102."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.quoting import count
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import description_length


@rule("TD102", "long-description", Noqa.TOOL)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''The description is too long.

    It is sent with every request, and some clients cut it without warning:
    Claude Code did so at 2,048 characters, and from 2.1.296 does at 4,096, or
    at 16,384 under tool search, going by copies of its manual. Source
    indentation is not counted. The threshold is ``tooldocs-max-length``. The
    message names the sections that make it long. Entries for parameters lose
    nothing by a move into the schema.

    Bad::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")
        MANUAL = "Orders pass through many stages. " * 50

        @mcp.tool(description=MANUAL)
        def find_order() -> str: ...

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
    most = context.settings.max_length
    if (length := description_length(tool)) <= most:
        return
    problem = f"{tool.label} is described in {count(length, 'character')}"
    remedy, unless = f"cut it to {most:,} or fewer", tuple[str, ...]()
    sizes = Counter(tool.section_sizes)
    if length - (entries := sizes["parameters"]) <= most:
        problem += f", {entries:,} of them in its parameters' entries"
        remedy += _without_entries(tool)
        # They leave the description once the SDK can parse them.
        unless = ("TD203",) if any(each.is_in_description for each in tool.lost) else ()
    elif length - sizes.total() <= max(most, length / 2):
        topics = " and ".join(topic for topic, _ in sizes.most_common())
        problem += f", {sizes.total():,} of them in sections on {topics}"
    yield Problem(tool.description_at, f"{problem}; {remedy}", unless)


def _without_entries(tool: Tool) -> str:
    # Not every SDK has a place for a parameter's text besides the docstring.
    way = tool.advice.parameter.partition(" or ")[0]
    if tool.parameters and all(isinstance(each.description, Text) for each in tool.parameters):
        return " by merging those into the texts that its schema already has"
    is_movable = "Annotated" in way or tool.definition is not None
    return f" by moving each to its parameter: {way}" if is_movable else ""
