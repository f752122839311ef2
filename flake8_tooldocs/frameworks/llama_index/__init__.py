"""LlamaIndex, checked against llama-index-core 0.14.26."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from flake8_tooldocs.docstrings.libraries import refuse_costly
from flake8_tooldocs.docstrings.parsed import Parsed, as_compiled
from flake8_tooldocs.frameworks.llama_index.signatures import with_signature
from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY, FIELD, NOTE
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.handlers import handled_by
from flake8_tooldocs.frameworks.shared.parameters import Published, publish
from flake8_tooldocs.frameworks.shared.parsing import ParserOutput, first_entry_wins, parse
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.schema_tools import described_tool, read_schema
from flake8_tooldocs.frameworks.shared.signatures import refuse_private
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.deviations import Advice, Ground, Refusal
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.signatures.fields import read_field
from flake8_tooldocs.signatures.functions import Function
from flake8_tooldocs.signatures.parameters import FunctionParameter

LLAMA_INDEX = Framework(
    "llama-index",
    "LlamaIndex",
    imports=["llama_index"],
    describers=["metadata", "get_metadata_from_fn_name", "to_tool_list"],
    context_type="Context",
)
_LONGEST_FOR_OPENAI = 1024
_ENTRY_PATTERNS = (
    r":param (\w+): (.+)",
    r"(?m)^[ \t]*(\w+)[ \t]*\(.*?\):\s*(.+)",
    r"@param (\w+)\s+(.+)",
)


@LLAMA_INDEX.wraps_function("llama_index.FunctionTool.from_defaults", keywords=["fn", "async_fn"])
@LLAMA_INDEX.lists_functions(
    "llama_index.FunctionAgent", "llama_index.ReActAgent", "llama_index.CodeActAgent"
)
@LLAMA_INDEX.lists_functions(
    "llama_index.AgentWorkflow.from_tools_or_functions", keyword="tools_or_functions", position=0
)
@LLAMA_INDEX.subclasses("llama_index.BaseToolSpec", members="spec_functions")
def read(declaration: Declaration) -> Tool | None:
    declaration = declaration.naming("name", "description", "return_direct", "fn_schema")
    if declaration.arguments.given("tool_metadata"):
        return None  # It replaces all that the function would supply.
    function, name = declaration.function, declaration.name("name")
    parsed = parse(function, _read_docstring)._replace(reads_entries=False)
    fixed = declaration.arguments.value("partial_params")
    hidden = {"self", *getattr(fixed, "entries", ())}
    shown = [a for a in function.params if a.name not in hidden and not a.is_a("Context")]
    published = [param for param in shown if not param.stars]
    given, model = declaration.text("description"), declaration.arguments.given("fn_schema")
    tool = function_tool(
        declaration,
        LLAMA_INDEX.name,
        Advice(f"{NOTE} or {ARGS_ENTRY}" if given is None else NOTE),
        name=_sanitised(name),
        description=first(given, parsed.description),
        parsed=parsed,
        parameters=[_publish(param.without_markers(), parsed) for param in published],
        schema=read_schema(model) if model else None,
        doubt=fixed if isinstance(fixed, Unknown) else None,
    )
    tool = handled_by(tool, function, published) if model else tool
    if given is None and isinstance(name, Text) and function.definition:
        # The signature is sent, with the strings in its annotations.
        notes = {a.name: note for a in published for note in (*a.notes, *a.inner_notes)}
        tool = with_signature(tool, name.value, shown, function.returns)
        tool = tool.altered(prose_entries={**notes, **tool.prose_entries})
    tool = tool.having(
        *_refuse_order(published), *(() if model else _refusals(function, published))
    )
    sent = getattr(tool.description, "value", "")
    if given is None and isinstance(function.docstring, Text):
        sent = as_compiled(function.docstring.value).strip()  # Its indentation counts.
    if len(tool.preamble) + len(sent) > _LONGEST_FOR_OPENAI:
        refused = f"over {_LONGEST_FOR_OPENAI:,} characters in to_openai_tool()"
        return tool.having(Refusal(tool.at, refused, "shorten the text", Ground.LONG_DESCRIPTION))
    return tool


@LLAMA_INDEX.constructs("llama_index.ToolMetadata")
def read_metadata(declaration: Declaration) -> Tool | None:
    return _described(declaration.naming("description", "name", "fn_schema"))


@LLAMA_INDEX.constructs("llama_index.QueryEngineTool.from_defaults")
def read_query_engine(declaration: Declaration) -> Tool | None:
    declaration = declaration.naming("query_engine", "name", "description")
    return _described(declaration, "query_engine_tool")


@LLAMA_INDEX.constructs("llama_index.RetrieverTool.from_defaults")
def read_retriever(declaration: Declaration) -> Tool | None:
    declaration = declaration.naming("retriever", "node_postprocessors", "name", "description")
    return _described(declaration, "retriever_tool")


def _described(declaration: Declaration, default_name: str = "") -> Tool | None:
    tool = described_tool(declaration, LLAMA_INDEX.name, "fn_schema", lone="input")
    if tool and default_name and declaration.text("name") is None:
        return tool.altered(name=Text.placed(default_name, declaration.at))
    return tool and tool.altered(name=_sanitised(tool.name))


def _sanitised(name: Text | Unknown) -> Text | Unknown:
    if not isinstance(name, Text) or name.gap is not None:
        return name
    return name.derive(re.sub(r"[^\w-]", "_", name.value, flags=re.A))


def _read_docstring(docstring: str) -> ParserOutput:
    refuse_costly(docstring)
    entries = (entry for pattern in _ENTRY_PATTERNS for entry in re.findall(pattern, docstring))
    return ParserOutput(docstring.rstrip(), first_entry_wins(entries))


def _publish(param: FunctionParameter, parsed: Parsed) -> Published:
    texts = param.default_text, param.leading_text, parsed.entry(param.name), param.type_text
    published = publish(param, *texts, reads_fields=not param.fields)
    if param.default_field:
        published = published._replace(schema=param.default_field.with_default(published.schema))
    leading = read_field(param.metadata[0]) if param.metadata else None
    if leading and isinstance(extra := leading.arguments.value("json_schema_extra"), Table):
        return published._replace(schema=published.schema.updated(extra.entries))
    return published


def _refuse_order(published: Sequence[FunctionParameter]) -> Iterator[Refusal]:
    positional = [param for param in published if not param.is_keyword_only]
    for before, param in zip(positional, positional[1:]):
        if param.default_field and before.default and not before.default_field:
            yield Refusal(param.at, "a Field default after an ordinary one", FIELD)


def _refusals(function: Function, published: Sequence[FunctionParameter]) -> Iterator[Refusal]:
    yield from refuse_private(published)
    if postponed := function.postponed_annotated:
        remedy = "remove 'from __future__ import annotations'"
        yield Refusal(postponed.at, "a postponed Annotated", remedy)
