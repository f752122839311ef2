"""A quick look at a file's text that rules out most files without importing the engine."""

from __future__ import annotations

from flake8_tooldocs.settings import Settings

_OTHER_TOOLS = ("functools", "itertools", "setuptools")
_WORDS = ("Tool", "TOOL", "kernel_function", "statek", "STATEK", "VARIANTS/", "dspy", "_agent(")
_SCHEMAS = ("input_schema", "inputSchema", '"parameters', "'parameters", "parameters=")
_BESIDE_DESCRIPTION = (
    "def _run",
    "def _arun",
    "def forward",
    "args_schema",
    '"function"',
    "'function'",
)


def may_hold_tools(source: str, settings: Settings) -> bool:
    return (
        source.count("tool") > sum(map(source.count, _OTHER_TOOLS))
        or any(word in source for word in (*_WORDS, *_SCHEMAS, "spec_functions"))
        or ("description" in source and any(word in source for word in _BESIDE_DESCRIPTION))
        or any(name.rpartition(".")[2] in source for name in settings.decorators)
    )
