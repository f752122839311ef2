"""Functions that an SDK calls with the properties of a schema that is written apart."""

from __future__ import annotations

from collections.abc import Sequence

from flake8_tooldocs.interpreter.values import Given
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Handler, Tool
from flake8_tooldocs.signatures.functions import Function
from flake8_tooldocs.signatures.parameters import FunctionParameter


def handled_by(tool: Tool, function: Function, published: Sequence[FunctionParameter]) -> Tool:
    """`published` are the parameters that the SDK does not supply itself."""
    if function.doubt is not None or any(param.stars for param in function.params):
        return tool
    needed_first = sorted(published, key=lambda param: not param.is_required)
    wanted = [Text.placed(param.name, param.at) for param in needed_first]
    return tool.altered(handler=Handler(frozenset(f.name for f in function.params), wanted))


def handled_by_argument(tool: Tool | None, given: Given | None) -> Tool | None:
    """Read the function that a constructor is given beside the schema."""
    if not (tool and given):
        return tool
    function = Function(given)
    # One with a default may be for the SDK, or the application, to supply.
    return handled_by(tool, function, [param for param in function.named if param.is_required])
