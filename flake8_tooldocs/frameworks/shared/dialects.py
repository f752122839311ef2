"""How each SDK spells what it derives from source. The model learns the same either way.

Checked against the schemas in `tests/sdk/schemas`, which the SDKs themselves wrote.
"""

from __future__ import annotations

from typing import Literal, NamedTuple

from flake8_tooldocs.model.tool import Tool


class Dialect(NamedTuple):
    # What becomes of a docstring that is sent whole: `inspect.getdoc`, `__doc__` or its `strip()`.
    docstring: Literal["cleaned", "raw", "stripped"] = "cleaned"
    # Where a model or an enum stands in `$defs`, and is referred to. Strict mode takes no keyword
    # beside `$ref`, so there it may have to be alone.
    refers: Literal["never", "always", "below the top", "if alone"] = "never"
    # Which objects get `"additionalProperties": false`.
    closes: Literal["none", "root", "signature", "all"] = "none"
    # What stands for None in a union: a branch, nothing, or `"nullable"` on what has a default.
    null: Literal["branch", "nothing", "nullable"] = "branch"
    # What `*args` and `**kwargs` become, if they are published.
    variadics: Literal["required", "collections", "null collections"] = "required"
    describes_root: bool = True  # A model that gives the parameters keeps its docstring.
    describes_by_name: bool = False  # A tool with no description gets its name for one.
    requires_all: bool = False
    keeps_empty_required: bool = False
    unmatched: str = ""  # What it writes in a way of its own, which we do not copy.


_COMPOUND = "unions, containers and classes"
_PYDANTIC = Dialect(refers="always")
_OPENAI = Dialect(refers="if alone", variadics="collections")
_DIALECTS = {
    "agno": Dialect(null="nothing", keeps_empty_required=True, unmatched=_COMPOUND),
    "anthropic": _PYDANTIC,
    "autogen": Dialect("raw", closes="root", keeps_empty_required=True),
    "claude-agent-sdk": Dialect(null="nothing", keeps_empty_required=True),
    "crewai": Dialect(
        "raw", closes="all", describes_root=False, requires_all=True, keeps_empty_required=True
    ),
    "dspy": Dialect("raw", keeps_empty_required=True),
    "fastmcp": Dialect(closes="root"),
    "fastmcp 2": Dialect(),
    "google-adk": _PYDANTIC,
    "google-genai": Dialect(refers="below the top", keeps_empty_required=True),
    "haystack": Dialect("raw", "always"),
    "langchain": Dialect("stripped", variadics="null collections", describes_root=False),
    "llama-index": Dialect("stripped", "always", unmatched="the signature in a description"),
    "mcp": Dialect("raw", "always"),
    "openai": _OPENAI,
    "openai-agents": _OPENAI,
    "pydantic-ai": Dialect(refers="always", closes="signature", variadics="collections"),
    "semantic-kernel": Dialect(
        "raw", null="nothing", keeps_empty_required=True, unmatched=_COMPOUND
    ),
    "smolagents": Dialect(null="nullable", keeps_empty_required=True),
    "statek": Dialect(null="nothing", unmatched=_COMPOUND),
    "strands": Dialect(
        refers="always", null="nothing", describes_by_name=True, keeps_empty_required=True
    ),
}


def dialect_of(tool: Tool) -> Dialect:
    major = tool.sdk.version.partition(".")[0]
    return _DIALECTS.get(f"{tool.framework} {major}") or _DIALECTS.get(tool.framework, _PYDANTIC)
