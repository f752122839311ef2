"""TD201."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Parameter, Tool
from flake8_tooldocs.rules.registry import CALLABLES, Context, Noqa, rule
from flake8_tooldocs.rules.undescribed import belongs_in_docstring, undescribed


@rule("TD201", "undescribed-parameter", Noqa.PARAMETER, roles=CALLABLES)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A parameter reaches the model without a description.

    The model has to guess its meaning, unit and format from the name. This
    covers schema properties and the fields of argument models too.

    Any delivered text that speaks of the parameter is enough: by its name, its
    words, a plural or a short form, most of its choices, or a value in an
    example. Where a tool needs only one, so are words on what to send, such as
    "by title or author". So is prose in another language that is long enough to
    explain them all. A passing use that tells no more than the signature is not:
    "Get a variable by key", a bare list of names, an empty entry, or text about
    the result.

    Values need no name beside them if it is plain whose they may be: "csv, tsv
    or json" for ``format``, or "YYYY-MM-DD" for ``start``. A field needs no text
    if the tool describes another of the same name and type.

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
    for parameter in undescribed(tool):
        # The docstring that TD100 asks for describes the parameters too.
        unless = ("TD100",) if belongs_in_docstring(parameter, tool) else ()
        yield Problem(parameter.at, _message(parameter, tool), unless)


def _message(parameter: Parameter, tool: Tool) -> str:
    model = parameter.owner.table.model
    kind = "parameter" if parameter.owner.table is tool.schema.table else "field"
    owner = f" of {model}" if model.isidentifier() else ""
    advice = tool.advice.field if model else tool.advice.parameter
    return f"{kind} {parameter.name!r}{owner} has no description; {advice}"
