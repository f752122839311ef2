"""The signature that LlamaIndex prints above a docstring."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from flake8_tooldocs.interpreter.values import Given
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.signatures.parameters import FunctionParameter
from flake8_tooldocs.signatures.reprs import Printer


def with_signature(
    tool: Tool, name: str, params: Sequence[FunctionParameter], returns: Given | None
) -> Tool:
    printers = {each: Printer() for each in (*(param.name for param in params), "return")}
    parts = ", ".join(_parts(params, printers))
    result = f" -> {printers['return'].annotation(returns)}" if returns else ""
    values = [(owner, value) for owner, each in printers.items() for value in each.values]
    values += (("", text) for each in printers.values() for text in each.prose)
    return tool.altered(
        preamble=f"{name}({parts}){result}\n",
        preamble_doubt=next((p.doubt for p in printers.values() if p.doubt is not None), None),
        preamble_values=values,
    )


def _parts(params: Sequence[FunctionParameter], printers: Mapping[str, Printer]) -> Iterator[str]:
    has_star = False
    for param, following in zip(params, [*params[1:], None]):
        if param.is_keyword_only and not has_star:
            yield "*"
        has_star = has_star or param.is_keyword_only or bool(param.stars)
        yield _parameter(param, printers[param.name])
        if param.is_positional_only and not (following and following.is_positional_only):
            yield "/"


def _parameter(param: FunctionParameter, printer: Printer) -> str:
    printed = param.stars + param.name
    if param.annotation:
        printed += f": {printer.annotation(param.annotation.written)}"
    if param.default and not param.default_field:
        printed += (" = " if param.annotation else "=") + printer.value(param.default)
    return printed
