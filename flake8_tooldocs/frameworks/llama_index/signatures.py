"""The signature that LlamaIndex prints above a docstring."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.formals import Formal
from flake8_tooldocs.source.reprs import Printer


def signature(name: str, formals: Sequence[Formal], definition: Expr) -> tuple[str, Unknown | None]:
    """Return its line, and why a part of it may be printed otherwise."""
    printer, returns = Printer(), getattr(definition.node, "returns")
    parts = ", ".join(_parts(formals, printer))
    result = f" -> {printer.annotation(definition.sub(returns))}" if returns else ""
    return f"{name}({parts}){result}\n", printer.doubt


def _parts(formals: Sequence[Formal], printer: Printer) -> Iterator[str]:
    has_star = False
    for formal, following in zip(formals, [*formals[1:], None]):
        if formal.is_keyword_only and not has_star:
            yield "*"
        has_star = has_star or formal.is_keyword_only or bool(formal.stars)
        yield _parameter(formal, printer)
        if formal.is_positional_only and not (following and following.is_positional_only):
            yield "/"


def _parameter(formal: Formal, printer: Printer) -> str:
    printed = formal.stars + formal.name
    if formal.annotation:
        printed += f": {printer.annotation(formal.annotation.written)}"
    if formal.default and not formal.default_field:
        printed += (" = " if formal.annotation else "=") + printer.value(formal.default)
    return printed
