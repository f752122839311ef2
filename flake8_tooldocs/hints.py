"""A quick look at a file's text, which rules out most files and lines without the engine.

A test holds that every name which an adapter registers leaves one of these clues.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from flake8_tooldocs.settings import Settings

_DECLARING = r"(?:(?<=\Wtool)|(?<=beta_tool)|(?<=async_tool)|(?<=function_tool)|(?<=\.add_tool))"
_TOOLS = r"tools(?<![^\W_]tools)(?<![^\W_]_tools)"
_TYPE = r"(?:: [^=\n]{1,80})?"
_ALIAS = r" as \w+ *[,)#\n]"
_DISPLAY = r"[\[(](?![\])])"
# Each pattern starts with fixed text, which `re` finds far faster than anything else. It is only
# compiled for a file that holds the word beside it.
_CLUES = (
    ("ool", r"@[\w.]{0,99}(?<!func)[Tt]ool"),
    ("tool", rf"tool{_DECLARING}(?:(?<!def tool)(?:_plain)?\(|{_ALIAS}|(?<=[._]tool)[,\n])"),
    ("tool", r"tool_(?:from_function\(|choice[\"']? ?[=:] ?(?:\{|dict|[A-Z_]{3}))"),
    ("Tool", rf"Tool(?:Param|Node|set|kit)?(?:[(\[]|\.from_|{_ALIAS})"),
    ("Tool", r"class \w{1,99}(?:(?<=Tool)|\([^)]{0,200}Tool(?!Error))"),
    ("tools", rf"{_TOOLS}(?:=(?!None)|\.append\(|\.extend\(\[)"),
    (
        "tools",
        rf"{_TOOLS}[\"'\]]{{0,2}}{_TYPE} ?\+?[=:] ?{_DISPLAY}",
    ),
    (
        "TOOLS",
        rf"{_TOOLS.replace('tools', 'TOOLS')}(?:{_TYPE} ?\+?= ?{_DISPLAY}|\.append\()",
    ),
    ("name", r"parameters(?<=[\"']parameters)(?:_json_schema)?[\"'] ?:"),
    ("dict(", r"parameters(?<!\wparameters)(?:_json_schema)?="),
    ("description", r"function(?:[\"']|=dict)[^}]{0,200}description"),
    ("    name: str = ", r"description: str = "),
    ("description", r"def (?:_run|_arun|forward)\("),
)
_WORDS = (
    *("input_schema", "inputSchema", "toolSpec", "args_schema", "spec_functions"),
    *("function_declarations", "functionDeclarations", "kernel_function", ".add_function("),
    *(".bind_tools(", "convert_to_openai_tool(", "convert_to_openai_function(", "_or_functions("),
    *("create_agent(", "create_react_agent(", "ReAct(", "CodeAct(", "subtask(", "@subtask"),
    *("create_retriever_tool(", ".as_tool(", "mcp_tool(", "ToolMetadata(", "FunctionDefinition("),
    *("statek", "Statek", "STATEK", "VARIANTS/"),
)


def may_hold_tools(source: str, settings: Settings) -> bool:
    return next(clues(source, settings), None) is not None


def clues(source: str, settings: Settings) -> Iterator[int]:
    """Yield the offsets of text that may be part of a tool's declaration, in no order."""
    for word, pattern in _CLUES:
        if word in source:
            yield from (match.start() for match in re.finditer(pattern, source))
    for word in (*_WORDS, *(name.rpartition(".")[2] for name in settings.decorators)):
        if word in source:
            yield from (match.start() for match in re.finditer(re.escape(word), source))
