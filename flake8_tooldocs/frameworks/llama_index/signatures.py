"""The signature that LlamaIndex prints above a docstring."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.formals import Formal
from flake8_tooldocs.source.reprs import Printer


def with_signature(tool: Tool, name: str, formals: Sequence[Formal], definition: Expr) -> Tool:
    printers = {each: Printer() for each in (*(formal.name for formal in formals), "return")}
    parts, returns = ", ".join(_parts(formals, printers)), getattr(definition.node, "returns")
    result = f" -> {printers['return'].annotation(definition.sub(returns))}" if returns else ""
    values = [(owner, value) for owner, each in printers.items() for value in each.values]
    values += (("", text) for each in printers.values() for text in each.prose)
    return replace(
        tool,
        preamble=f"{name}({parts}){result}\n",
        preamble_doubt=next((p.doubt for p in printers.values() if p.doubt is not None), None),
        preamble_values=values,
    )


def _parts(formals: Sequence[Formal], printers: Mapping[str, Printer]) -> Iterator[str]:
    has_star = False
    for formal, following in zip(formals, [*formals[1:], None]):
        if formal.is_keyword_only and not has_star:
            yield "*"
        has_star = has_star or formal.is_keyword_only or bool(formal.stars)
        yield _parameter(formal, printers[formal.name])
        if formal.is_positional_only and not (following and following.is_positional_only):
            yield "/"


def _parameter(formal: Formal, printer: Printer) -> str:
    printed = formal.stars + formal.name
    if formal.annotation:
        printed += f": {printer.annotation(formal.annotation.written)}"
    if formal.default and not formal.default_field:
        printed += (" = " if formal.annotation else "=") + printer.value(formal.default)
    return printed
