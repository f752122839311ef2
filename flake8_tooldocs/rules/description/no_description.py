"""TD100."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.deviations import Impostor
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import GAP, is_absent
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.quoting import count
from flake8_tooldocs.rules.registry import CALLABLES, Context, Noqa, rule
from flake8_tooldocs.rules.undescribed import belongs_in_docstring, undescribed

_IMPOSTORS = {
    Impostor.F_STRING: "an f-string is not a docstring; use a plain string",
    Impostor.TUPLE: "a tuple is not a docstring; use a plain string",
    Impostor.EXPRESSION: "an expression is not a docstring; use a plain string",
    Impostor.EMPTY_ARGUMENT: "the description that is passed is empty; fill it in",
    Impostor.SEQUENCE_ARGUMENT: "a comma makes it a tuple or list; remove the comma",
}


@rule("TD100", "no-description", Noqa.TOOL, roles=CALLABLES)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''No description reaches the model.

    The model then has only the name to go by. Besides a missing docstring, the
    usual causes are an f-string in the docstring's place, which Python does not
    treat as one, and a stray comma that turns a description into a tuple.

    Bad::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def find_order(order_id: str) -> str:
            f"""Find one order in {SHOP}."""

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
    if is_absent(tool.description) and tool.impostor is Impostor.WRAPPER:
        # It does not name the tool, so that all which share the wrapper give one finding.
        flaw = "this wrapper has no description, and hides the docstring of what it calls"
        yield Problem(tool.at, f"{flaw}; apply functools.wraps", ("TD603",))
    elif is_absent(tool.description) and not _is_stand_in(tool):
        yield Problem(tool.at, f"{tool.label} has no description; {_remedy(tool)}", ("TD603",))


def _is_stand_in(tool: Tool) -> bool:
    """A client writes such a definition for another's tool that it cannot read."""
    return getattr(tool.name, "value", None) == GAP and tool.advice.description is not None


def _remedy(tool: Tool) -> str:
    if tool.impostor:
        return _IMPOSTORS[tool.impostor]
    usual = "start its docstring with a summary" if tool.docstring else "add a docstring"
    if number := sum(belongs_in_docstring(each, tool) for each in undescribed(tool)):
        usual += f", and describe its {count(number, 'parameter')} too"
    return tool.advice.description or usual
