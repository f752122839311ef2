"""TD201."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import is_absent
from flake8_tooldocs.model.tool import Parameter, Tool
from flake8_tooldocs.rules.registry import CALLABLES, Context, Noqa, rule


@rule("TD201", "undescribed-parameter", Noqa.PARAMETER, roles=CALLABLES)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A parameter reaches the model without a description.

    The model has to guess its meaning, unit and format from the name. This
    covers schema properties and the fields of argument models too. Text counts
    wherever the framework delivers it, and that includes an entry in a
    docstring that is sent whole. Injected parameters are left alone; name your
    application's own in ``tooldocs-injected``.

    Bad::

        from anthropic import beta_tool

        @beta_tool
        def find_order(order_id: str) -> str:
            """Find one order by its number."""

    Good::

        from anthropic import beta_tool

        @beta_tool
        def find_order(order_id: str) -> str:
            """Find one order by its number.

            Use it when the customer asks about a delivery.
            Do not use it for refunds.

            Args:
                order_id: Number on the receipt, such as A-1042.
            """
    '''
    if tool.parameter_doubt is not None:
        return
    for parameter in tool.all_parameters:
        is_top_level = parameter.owner.table is tool.schema.table
        if parameter.name in tool.prose_entries or parameter.path in tool.accounted_for:
            continue
        if _is_undescribed(parameter):
            is_field = bool(parameter.owner.table.model)
            advice = tool.how_to_describe_field if is_field else tool.how_to_describe_parameter
            kind = "parameter" if is_top_level else "field"
            message = f"{kind} {parameter.name!r} has no description; {advice}"
            yield Problem(parameter.at, message, unless=("TD100",))


def _is_undescribed(parameter: Parameter) -> bool:
    if "const" in parameter.schema.table.entries:
        return False  # The model has nothing to decide.
    # An object is explained well enough by what its fields say.
    texts = [parameter.schema.description(with_items=True)]
    return all(map(is_absent, [*texts, *(field.description for field in parameter.fields())]))
