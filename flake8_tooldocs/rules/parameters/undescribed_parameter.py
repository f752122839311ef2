"""TD201."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import is_absent, whole
from flake8_tooldocs.model.tool import Parameter, Tool
from flake8_tooldocs.rules.registry import CALLABLES, Context, Noqa, rule


@rule("TD201", "undescribed-parameter", Noqa.PARAMETER, roles=CALLABLES)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A parameter reaches the model without a description.

    The model has to guess its meaning, unit and format from the name. This
    covers schema properties and the fields of argument models too. Text counts
    wherever the framework delivers it: an entry in a docstring that is sent
    whole, or a sentence that explains the parameter, "the input" or most of its
    choices. A passing use of its name, as in "Get a variable by key", does not.
    Injected parameters are left alone; name your application's own in
    ``tooldocs-injected``. So is every parameter of a tool whose description is
    built at run time.

    Bad::

        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool
        def find_order(order_id: str) -> str:
            """Find one order by its number."""

    Good::

        from fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool
        def find_order(order_id: str) -> str:
            """Find one order by its number.

            Use it when the customer asks about a delivery.
            Do not use it for refunds.

            Args:
                order_id: Number on the receipt, such as A-1042.
            """
    '''
    # A description that is built at run time may explain any of them.
    is_open = not is_absent(tool.description) and whole(tool.description) is None
    if tool.parameter_doubt is not None or is_open:
        return
    # Text that is misspelled or lost is TD202's or TD203's to report, and plumbing TD206's.
    written = {*tool.documented, *tool.plumbing, *(each.meant for each in tool.stray_entries)}
    lost = {name for each in tool.lost for name in each.parameters}
    for parameter in tool.all_parameters:
        is_explained = parameter.name in tool.prose_entries or parameter.path in written
        is_lost = not lost.isdisjoint([parameter.name, parameter.path])
        if not is_explained and not is_lost and _is_undescribed(parameter):
            yield Problem(parameter.at, _message(parameter, tool), unless=("TD100",))


def _message(parameter: Parameter, tool: Tool) -> str:
    model = parameter.owner.table.model
    kind = "parameter" if parameter.owner.table is tool.schema.table else "field"
    owner = f" of {model}" if model.isidentifier() else ""
    advice = tool.advice.field if model else tool.advice.parameter
    return f"{kind} {parameter.name!r}{owner} has no description; {advice}"


def _is_undescribed(parameter: Parameter) -> bool:
    if "const" in parameter.schema.table.entries:
        return False  # The model has nothing to decide.
    # An object is explained well enough by what its fields say.
    if parameter.schema.has_unknown_properties:
        return False
    texts = [parameter.schema.description(with_items=True)]
    return all(map(is_absent, [*texts, *(field.description for field in parameter.fields())]))
