"""LlamaIndex, checked against llama-index-core 0.14.26."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence

from flake8_tooldocs.assembly.advice import ARGS_ENTRY, FIELD, NOTE, Advice
from flake8_tooldocs.assembly.declaration import Declaration, first
from flake8_tooldocs.assembly.function_tools import function_tool
from flake8_tooldocs.assembly.parameters import Published, publish, refuse, refuse_private
from flake8_tooldocs.assembly.parsed import Parsed, Reading, first_entry_wins, parse
from flake8_tooldocs.assembly.registry import Framework
from flake8_tooldocs.assembly.schema_tools import described_tool, read_schema
from flake8_tooldocs.docstrings.libraries import refuse_costly
from flake8_tooldocs.model.data import Items
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.arguments import Argument
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.functions import Function
from flake8_tooldocs.source.names import class_attribute
from flake8_tooldocs.source.scopes import FunctionNode
from flake8_tooldocs.source.values import evaluate

LLAMA_INDEX = Framework("llama-index", imports=["llama_index"])
_LONGEST_FOR_OPENAI = 1024
_ENTRY_PATTERNS = (
    r":param (\w+): (.+)",
    r"(?m)^[ \t]*(\w+)[ \t]*\(.*?\):\s*(.+)",
    r"@param (\w+)\s+(.+)",
)


def _spec_functions(cls: Expr) -> Iterator[Expr]:
    for listed in class_attribute(cls, "spec_functions") or ():
        names = evaluate(listed) if isinstance(listed, Expr) else None
        for name in names.values if isinstance(names, Items) else ():
            name = name.values[0] if isinstance(name, Items) and name.values else name
            for method in class_attribute(cls, getattr(name, "value", "")) or ():
                if isinstance(method, Expr) and isinstance(method.node, FunctionNode):
                    yield method._replace(is_bound=True)


@LLAMA_INDEX.wraps_function("llama_index.FunctionTool.from_defaults", keywords=["fn", "async_fn"])
@LLAMA_INDEX.lists_functions(
    "llama_index.FunctionAgent", "llama_index.ReActAgent", "llama_index.CodeActAgent"
)
@LLAMA_INDEX.lists_functions("llama_index.AgentWorkflow.from_tools_or_functions", position=0)
@LLAMA_INDEX.subclasses("llama_index.BaseToolSpec", methods=_spec_functions)
def read(declaration: Declaration) -> Tool | None:
    declaration = declaration.naming("name", "description", "return_direct", "fn_schema")
    if declaration.arguments.expr("tool_metadata"):
        return None  # It replaces all that the function would supply.
    function, name = declaration.function, declaration.name("name")
    parsed = parse(function, _read_docstring)._replace(reads_entries=False)
    fixed = declaration.arguments.value("partial_params")
    hidden = {"self", *getattr(fixed, "entries", ())}
    shown = [a for a in function.arguments if a.name not in hidden and not a.is_a("Context")]
    published = [argument for argument in shown if not argument.stars]
    given, model = declaration.text("description"), declaration.arguments.expr("fn_schema")
    tool = function_tool(
        declaration,
        LLAMA_INDEX.name,
        Advice(f"{NOTE} or {ARGS_ENTRY}" if given is None else NOTE),
        name=(
            name.derive(re.sub(r"[^\w-]", "_", name.value, flags=re.A))
            if isinstance(name, Text) and name.gap is None
            else name
        ),
        description=first(given, parsed.description),
        parsed=parsed,
        parameters=[_publish(argument, parsed) for argument in published],
        schema=read_schema(model) if model else None,
    )
    if given is None and isinstance(name, Text) and function.node:
        tool.preamble = _signature(name.value, shown, function.node)
        tool.accounted_for |= {a.name for a in published if a.notes or a.inner_notes}
    if isinstance(fixed, Unknown):
        tool.parameter_doubt = fixed
    tool.refusals = [*_refuse_order(published), *(() if model else _refusals(function, published))]
    if len(tool.preamble) + len(getattr(tool.description, "value", "")) > _LONGEST_FOR_OPENAI:
        message = "LlamaIndex's to_openai_tool() refuses over 1,024 characters; shorten the text"
        tool.refusals = [*tool.refusals, refuse(declaration, message, "TD102")]
    return tool


@LLAMA_INDEX.constructs(
    "llama_index.ToolMetadata",
    "llama_index.QueryEngineTool.from_defaults",
    "llama_index.RetrieverTool.from_defaults",
)
def read_described(declaration: Declaration) -> Tool | None:
    return described_tool(declaration, LLAMA_INDEX.name)


def _read_docstring(docstring: str) -> Reading:
    refuse_costly(docstring)
    entries = (entry for pattern in _ENTRY_PATTERNS for entry in re.findall(pattern, docstring))
    return Reading(docstring.rstrip(), first_entry_wins(entries))


def _publish(argument: Argument, parsed: Parsed) -> Published:
    texts = argument.default_text, argument.leading_text, parsed.entry(argument), argument.type_text
    return publish(argument, *texts, reads_fields=not argument.fields)


def _signature(name: str, arguments: Sequence[Argument], node: FunctionNode) -> str:
    parts = [argument.render(with_default=not argument.default_field) for argument in arguments]
    result = f" -> {ast.unparse(node.returns)}" if node.returns else ""
    return f"{name}({', '.join(parts)}){result}\n"


def _refuse_order(published: Sequence[Argument]) -> Iterator[Problem]:
    positional = [argument for argument in published if not argument.is_keyword_only]
    for before, argument in zip(positional, positional[1:]):
        if argument.default_field and before.default and not before.default_field:
            message = "LlamaIndex refuses a Field default after an ordinary one"
            yield refuse(argument, f"{message}; {FIELD}")


def _refusals(function: Function, published: Sequence[Argument]) -> Iterator[Problem]:
    yield from refuse_private(published, "LlamaIndex")
    if postponed := function.postponed_annotated:
        message = "LlamaIndex cannot read a postponed Annotated"
        yield refuse(postponed, f"{message}; remove 'from __future__ import annotations'")
