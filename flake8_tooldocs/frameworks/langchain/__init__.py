"""LangChain, checked against langchain-core 1.9.6."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterator

from flake8_tooldocs.docstrings.parsed import Parsed
from flake8_tooldocs.frameworks.langchain.docstrings import read_google
from flake8_tooldocs.frameworks.langchain.injection import is_injected_type
from flake8_tooldocs.frameworks.langchain.models import called_class, converted_class
from flake8_tooldocs.frameworks.langchain.runnables import runnable_tool
from flake8_tooldocs.frameworks.shared import converters
from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY, NOTE
from flake8_tooldocs.frameworks.shared.class_tools import HOW_TO_DESCRIBE, METHOD_DOCSTRING, as_call
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first_filled
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.handlers import handled_by, handled_by_argument
from flake8_tooldocs.frameworks.shared.parameters import Published, publish
from flake8_tooldocs.frameworks.shared.parsing import parse, unparsed
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.rewriting import rewritten
from flake8_tooldocs.frameworks.shared.schema_tools import (
    constructed_tool,
    described_tool,
    read_schema,
    schema_tool,
    without_fields,
)
from flake8_tooldocs.frameworks.shared.signatures import (
    mishandled,
    refuse_private_fields,
    swallowed,
    swallowed_private,
)
from flake8_tooldocs.model.data import Table, Value, from_plain
from flake8_tooldocs.model.deviations import Advice, Ground, Handling, Refusal
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import MaybeText, Text, is_absent
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.prose.quoting import quote
from flake8_tooldocs.signatures.annotations import read_annotation
from flake8_tooldocs.signatures.arguments import Arguments, class_in, made_by
from flake8_tooldocs.signatures.functions import Function
from flake8_tooldocs.signatures.models import read_model
from flake8_tooldocs.signatures.parameters import FunctionParameter
from flake8_tooldocs.signatures.schemas import class_schema

LANGCHAIN = Framework(
    "langchain",
    "LangChain",
    imports=["langchain", "langchain_core", "langgraph", "deepagents"],
    describers=["tool_call_schema"],
    worker_keyword="func",
    client_calls=["get_tools", "load_mcp_tools"],
)
_PACKAGES = ("langchain_core", "langchain", "langchain_classic", "langchain_community")
_RESERVED = ("callbacks", "run_manager")
# A parameter of such a name gives way to the field that pydantic keeps for variadics.
_VARIADIC_NAMES: dict[str, dict[str, object]] = {
    "args": {"type": "array", "items": {}},
    "kwargs": {"type": "object", "additionalProperties": True},
}
_WHOLE = Advice(f"{NOTE} or {ARGS_ENTRY}")
_PARSED = Advice(ARGS_ENTRY, "move it above 'Args:', 'Returns:' and 'Example:'")


def _exported(*names: str) -> list[str]:
    return [f"{package}.{name}" for package in _PACKAGES for name in names]


@LANGCHAIN.wraps_function(
    *_exported("tool"),
    keywords=["name_or_callable"],
    takes_models=True,
    makes=_exported("BaseTool"),
)
def read_decorator(declaration: Declaration) -> Tool:
    declaration = declaration.naming("name")
    if declaration.model and (model := read_model(declaration.model)):
        return called_class(declaration, LANGCHAIN.name, model, _schema(declaration))
    is_simple = declaration.flag("infer_schema", True) is False
    if is_simple and not declaration.arguments.given("args_schema"):
        return _single_input(declaration)
    return _structured(declaration, declaration.flag("error_on_invalid_docstring", True))


@LANGCHAIN.wraps_function(
    *_exported("StructuredTool.from_function"),
    keywords=["func", "coroutine"],
    makes=_exported("BaseTool", "StructuredTool"),
)
def read_from_function(declaration: Declaration) -> Tool:
    declaration = declaration.naming("coroutine", "name", "description")
    return _structured(declaration, declaration.flag("error_on_invalid_docstring"))


@LANGCHAIN.lists_functions("*.bind_tools", "*.bind_functions", position=0, takes_models=True)
@LANGCHAIN.wraps_function(
    *_exported("convert_to_openai_tool", "convert_to_openai_function"),
    keywords=["tool", "function"],
    takes_models=True,
)
def read_bound_function(declaration: Declaration) -> Tool:
    """Read a plain function, or a model class, that a chat model is given."""
    if declaration.model and (model := read_model(declaration.model)):
        tool = converted_class(declaration, LANGCHAIN.name, model)
    else:
        parsed = parse(declaration.function, read_google)
        tool = _build(declaration, parsed, parsed.description, _PARSED).altered(spacing="cleaned")
        tool = tool.having(*_refusals(declaration, is_strict=False))
    if "convert_to_openai" not in declaration.symbol or declaration.flag("strict") is not True:
        return tool
    return tool.with_schema(rewritten(tool.schema.table, _closed)).altered(strict=True)


def _closed(table: Table) -> Table:
    if not isinstance(fields := table.entries.get("properties"), Table):
        return table
    required = from_plain(list(fields.entries), table.at)
    return table.updated({"required": required, "additionalProperties": False})


@LANGCHAIN.lists_functions("langgraph.ToolNode", "langchain.ToolNode", position=0, only_runs=True)
@LANGCHAIN.lists_functions("langchain.create_agent", "langgraph.create_react_agent", position=1)
@LANGCHAIN.lists_functions("deepagents.create_deep_agent", "deepagents.SubAgent", position=1)
@LANGCHAIN.lists_functions("deepagents.SubAgentMiddleware", keyword="default_tools")
def read_agent_function(declaration: Declaration) -> Tool:
    """Read a plain function that an agent passes through `tool` with no options."""
    return _structured(declaration, False)


@LANGCHAIN.constructs(*_exported("Tool", "Tool.from_function"))
def read_simple(declaration: Declaration) -> Tool | None:
    is_method = declaration.symbol.endswith("from_function")
    declaration = declaration.naming(
        *(("func", "name") if is_method else ("name", "func")), "description"
    )
    tool = constructed_tool(declaration, LANGCHAIN.name, "args_schema")
    if tool and not declaration.arguments.given("args_schema"):
        return tool.with_added_parameter("__arg1", "string")
    return tool


@LANGCHAIN.constructs(*_exported("StructuredTool"))
def read_structured(declaration: Declaration) -> Tool | None:
    tool = constructed_tool(declaration, LANGCHAIN.name, "args_schema")
    return handled_by_argument(tool, declaration.arguments.given("func", "coroutine"))


@LANGCHAIN.constructs(*_exported("create_retriever_tool"))
def read_retriever(declaration: Declaration) -> Tool | None:
    declaration = declaration.naming("retriever", "name", "description")
    tool = described_tool(declaration, LANGCHAIN.name, lone="query")
    return tool and tool.altered(fillers={"query": "query to look up in retriever"})


@LANGCHAIN.constructs(
    "langchain_core.RunnableLambda().as_tool", keywords=["description", "args_schema", "arg_types"]
)
def read_runnable(declaration: Declaration) -> Tool:
    return runnable_tool(declaration.naming("args_schema"), LANGCHAIN.name, declaration.owner)


@LANGCHAIN.constructs(*_exported("convert_runnable_to_tool"))
def read_converted_runnable(declaration: Declaration) -> Tool:
    declaration = declaration.naming("runnable", "args_schema")
    runnable = declaration.arguments.given("runnable")
    made_with = runnable and made_by(runnable, "langchain_core.RunnableLambda")
    return runnable_tool(declaration, LANGCHAIN.name, made_with or Arguments())


@LANGCHAIN.subclasses(*_exported("BaseTool", "StructuredTool"), takes_fields=True)
def read_subclass(declaration: Declaration) -> Tool | None:
    call = as_call(declaration, "_run")
    if not call:
        return None
    return _build(
        call, METHOD_DOCSTRING, call.text("description"), Advice(NOTE, description=HOW_TO_DESCRIBE)
    )


def _structured(declaration: Declaration, is_strict: bool | Unknown) -> Tool:
    function, parses = declaration.function, declaration.flag("parse_docstring")
    given, model = declaration.text("description"), _schema(declaration)
    is_parsed = parses is True and model is None
    if isinstance(parses, Unknown):
        parsed = Parsed(parses)
    elif is_parsed:
        parsed = parse(function, read_google)
    else:
        parsed = unparsed(function)
    own = None if parses is True and model is not None else parsed.description
    from_model = Schema.of(model, declaration.at).description() if model is not None else None
    advice = _PARSED if parsed.reads_entries else _WHOLE if given is None else Advice(NOTE)
    description = first_filled(given, own, from_model)
    if parses is True and model is not None and is_absent(description):
        advice = Advice(
            NOTE, description="parse_docstring reads the args_schema's docstring; add it"
        )
    tool = _without_config(_build(declaration, parsed, description, advice), function)
    if given is not None or is_parsed:
        tool = tool.altered(spacing="cleaned")
    if is_parsed:
        return tool.having(*_refusals(declaration, is_strict is True))
    return tool


def _without_config(tool: Tool, function: Function) -> Tool:
    """A StructuredTool publishes a parameter named `config`, and keeps its value for itself."""
    published = {parameter.name for parameter in tool.parameters}
    for param in function.named:
        # A type that we cannot read may be an alias of RunnableConfig.
        if param.name == "config" and "config" in published and param.type_schema.rest is None:
            withheld = mishandled(param, Handling.WITHHOLDS_VALUE, "RunnableConfig")
            return tool.altered(plumbing=tool.plumbing | {"config"}).having(withheld)
    return tool


def _single_input(declaration: Declaration) -> Tool:
    docstring = unparsed(declaration.function).description
    description = first_filled(declaration.text("description"), docstring)
    name = declaration.name("name")
    tool = schema_tool(LANGCHAIN.name, declaration.at, name, description, None)
    if isinstance(written := declaration.function.docstring, Text):
        tool = tool.altered(docstring=written, spacing="raw")
    return tool.with_added_parameter("__arg1", "string")


def _schema(declaration: Declaration) -> Value:
    written = declaration.arguments.given("args_schema")
    if not written:
        return declaration.arguments.rest
    schema = read_schema(written)
    if (cls := class_in(written)) and (model := read_model(cls)):
        injected = {f.name for f in model.fields if is_injected_type(read_annotation(f.annotation))}
        schema = without_fields(class_schema(model.cls, by_alias=False), injected)
    return schema


def _build(
    declaration: Declaration, parsed: Parsed, description: MaybeText, advice: Advice
) -> Tool:
    params = declaration.function.params
    published = [param for param in params if not _is_hidden(param)]
    tool = function_tool(
        declaration,
        LANGCHAIN.name,
        advice,
        name=declaration.name("name"),
        description=description,
        parsed=parsed,
        parameters=[_publish(param, parsed) for param in published],
        schema=(schema := _schema(declaration)),
    )
    if schema is not None:
        return handled_by(tool, declaration.function, published)
    for param in (a for a in published if a.name == "runtime" and not a.annotation):
        tool = tool.altered(plumbing=tool.plumbing | {param.name})
        tool = tool.having(mishandled(param, Handling.PUBLISHES_CONTEXT, "ToolRuntime"))
    for param in [a for a in params if a.is_positional_only][:1]:
        names = {"type": "string"}
        tool = tool.with_added_parameter("v__positional_only", "array", items=names, default=None)
        tool = tool.having(mishandled(param, Handling.ADDS_POSITIONAL))
    for param in (a for a in published if a.name in _VARIADIC_NAMES and not a.stars):
        tool = tool.altered(plumbing=tool.plumbing | {f"v__{param.name}"})
        tool = tool.having(mishandled(param, Handling.RENAMES_RESERVED))
    return tool.having(
        *refuse_private_fields(params), *swallowed(params, _RESERVED), *swallowed_private(params)
    )


def _publish(param: FunctionParameter, parsed: Parsed) -> Published:
    annotated = first_filled(*param.annotated_texts)
    texts = parsed.entry(param.name), annotated, param.default_text, param.type_text
    published = publish(param, *texts)._replace(name=param.name)
    if param.name not in _VARIADIC_NAMES or param.stars:
        return published
    schema = converters.schema(param.at, **_VARIADIC_NAMES[param.name])
    return published._replace(
        name=f"v__{param.name}", schema=schema.updated({"default": None}), is_required=False
    )


def _is_hidden(param: FunctionParameter) -> bool:
    if param.name in _RESERVED or param.name.startswith("_") or param.is_a("RunnableConfig"):
        return True
    return bool(param.annotation and is_injected_type(param.annotation))


def _refusals(declaration: Declaration, is_strict: bool) -> list[Refusal]:
    """LangChain splits at empty lines, so white space on one is a cause that nobody can see."""
    docstring = declaration.function.docstring
    if isinstance(docstring, Unknown):
        return []
    written = docstring.value if docstring else ""
    refusals = list(_refusals_of(inspect.cleandoc(written), declaration, is_strict))
    mended = re.sub(r"(?m)^[ \t]+$", "", inspect.cleandoc(written))
    if not docstring or not refusals or any(_refusals_of(mended, declaration, is_strict)):
        return refusals
    heading = re.search(r"\n[ \t]+\n[ \t]*(\w+:)", written)
    at = docstring.position(heading.start(1)) if heading else declaration.at
    where = f"above {quote(heading[1])}" if heading else "in the docstring"
    refused = f"the white space on the blank line {where}"
    return [Refusal(at, refused, "leave that line empty")]


def _refusals_of(docstring: str, declaration: Declaration, is_strict: bool) -> Iterator[Refusal]:
    annotated = {param.name for param in declaration.function.params if param.annotation}
    for name in sorted(read_google(docstring).entries.keys() - annotated - {"return"}):
        refused = f"the entry {quote(name)}, as no annotated parameter has that name"
        yield Refusal(declaration.at, refused, "remove it or annotate one", Ground.STRAY_ENTRY)
        return
    if not is_strict:
        return
    paragraphs = docstring.split("\n\n")
    has_entries = any(paragraph.startswith("Args:") for paragraph in paragraphs[1:])
    if paragraphs == [""] or (annotated - {*_RESERVED, "runtime"} and not has_entries):
        refused = "parse_docstring=True without a summary, a blank line and 'Args:'"
        yield Refusal(declaration.at, refused, "add them", Ground.MISSING_ENTRY)
