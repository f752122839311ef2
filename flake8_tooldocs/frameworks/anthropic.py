"""Anthropic's SDK, checked against anthropic 2.25.0."""

from __future__ import annotations


from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY
from flake8_tooldocs.frameworks.shared.declaration import Declaration, first_filled
from flake8_tooldocs.frameworks.shared.function_tools import function_tool, with_other_keys
from flake8_tooldocs.frameworks.shared.handlers import handled_by
from flake8_tooldocs.frameworks.shared.parameters import as_type_adapter_does
from flake8_tooldocs.frameworks.shared.parsing import (
    ParserOutput,
    first_entry_wins,
    parse,
    read_any_style,
)
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.frameworks.shared.schema_tools import constructed_tool, read_schema
from flake8_tooldocs.frameworks.shared.signatures import (
    made_an_array,
    refuse_omitted,
    refuse_required_after_optional,
)
from flake8_tooldocs.model.deviations import Advice
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.vendors import ANTHROPIC
from flake8_tooldocs.signatures.bodies import yielded
from flake8_tooldocs.signatures.functions import Function

ANTHROPIC_SDK = Framework("anthropic", "Anthropic's SDK", imports=["anthropic"])
_ADVICE = Advice(ARGS_ENTRY)


@ANTHROPIC_SDK.wraps_function(
    "anthropic.beta_tool",
    "anthropic.beta_async_tool",
    "anthropic.BetaFunctionTool",
    "anthropic.BetaAsyncFunctionTool",
    keywords=["func"],
)
def read(declaration: Declaration) -> Tool:
    function = _yielded(declaration.function)
    declaration = declaration._replace(function=function)
    parsed = parse(function, _read_docstring, raw=True)
    given_schema = declaration.arguments.given("input_schema")
    positional = made_an_array(function.params)
    published = [] if positional else function.named
    tool = function_tool(
        declaration,
        ANTHROPIC_SDK.name,
        _ADVICE,
        name=declaration.name("name"),
        description=first_filled(declaration.text("description"), parsed.description),
        parsed=parsed,
        parameters=[as_type_adapter_does(param, parsed.entry(param.name)) for param in published],
        schema=read_schema(given_schema) if given_schema else declaration.arguments.rest,
        vendor=ANTHROPIC,
    )
    if given_schema:
        tool = handled_by(tool, function, published)
    else:
        tool = with_other_keys(tool, function)
    tool = _with_examples(tool, declaration)
    return tool.altered(strict=declaration.flag("strict") is True).having(
        *(() if given_schema else positional),
        *refuse_omitted(() if given_schema else published),
        *refuse_required_after_optional(function.named),
    )


@ANTHROPIC_SDK.constructs("anthropic.ToolParam", "anthropic.BetaToolParam")
def read_typed_dict(declaration: Declaration) -> Tool | None:
    tool = constructed_tool(declaration, ANTHROPIC_SDK.name, "input_schema", vendor=ANTHROPIC)
    return tool and _with_examples(tool, declaration)


def _with_examples(tool: Tool, declaration: Declaration) -> Tool:
    examples = declaration.arguments.value("input_examples")
    return tool.altered(other_values=[("input_examples", examples)])


def _read_docstring(docstring: str) -> ParserOutput:
    description, entries = read_any_style(docstring, "\n\n")
    return ParserOutput(
        description, first_entry_wins((name, text) for name, _, text in entries if text)
    )


def _yielded(function: Function) -> Function:
    """Over a context manager, the tool is the function that it yields."""
    is_manager = function.has_decorator("contextmanager", "asynccontextmanager")
    return Function(yielded(function)) if is_manager else function
