"""How each SDK spells what it derives from source. The model learns the same either way.

Checked against the schemas in `tests/sdk/schemas`, which the SDKs themselves wrote.
"""

from __future__ import annotations

from typing import Literal, NamedTuple

from flake8_tooldocs.model.tool import Spacing, Tool


class Dialect(NamedTuple):
    docstring: Spacing = "cleaned"
    # Where a model or an enum stands in `$defs`, and is referred to. Strict mode takes no keyword
    # beside `$ref`, so there it may have to be alone.
    refers: Literal["never", "always", "below the top", "if alone"] = "never"
    # Which schemas get `"additionalProperties": false` at their top.
    closes: Literal["none", "root", "signature"] = "none"
    # What `*args` and `**kwargs` become, if they are published.
    variadics: Literal["required", "collections", "null collections"] = "required"
    describes_root: bool = True  # A model that gives the parameters keeps its docstring.
    describes_by_name: bool = False  # A tool with no description gets its name for one.
    describes_branches: bool = False  # A union's text stands in each of its branches.
    is_strict: bool = False  # It always asks for strict mode, and requires every parameter.
    keeps_empty_required: bool = False  # At the top of the schema.


_PYDANTIC = Dialect(refers="always")
_OPENAI = Dialect(refers="if alone", closes="signature", variadics="collections")
_DIALECTS = {
    "agent-framework": Dialect("raw", "always"),
    "agno": Dialect(keeps_empty_required=True),
    "anthropic": _PYDANTIC,
    "autogen": Dialect("raw", closes="root", keeps_empty_required=True),
    "claude-agent-sdk": Dialect(keeps_empty_required=True),
    "crewai": Dialect("raw", describes_root=False, is_strict=True),
    "dspy": Dialect("raw", keeps_empty_required=True),
    "fastmcp": Dialect(closes="root"),
    "fastmcp 2": Dialect(),
    "google-adk": _PYDANTIC,
    "google-genai": Dialect(refers="below the top", keeps_empty_required=True),
    "haystack": Dialect("raw", "always"),
    "langchain": Dialect("dedented", variadics="null collections", describes_root=False),
    "llama-index": Dialect("stripped", "always", describes_root=False),
    "mcp": Dialect("raw", "always"),
    "ollama": Dialect(keeps_empty_required=True),
    "openai": _OPENAI,
    "openai-agents": _OPENAI,
    "pydantic-ai": Dialect(refers="always", closes="signature", variadics="collections"),
    "semantic-kernel": Dialect("raw", describes_branches=True, keeps_empty_required=True),
    "smolagents": Dialect(keeps_empty_required=True),
    "statek": Dialect(),
    "strands": Dialect(refers="always", describes_by_name=True, keeps_empty_required=True),
}


def dialect_of(tool: Tool) -> Dialect:
    major = tool.sdk.version.partition(".")[0]
    return _DIALECTS.get(f"{tool.framework} {major}") or _DIALECTS.get(tool.framework, _PYDANTIC)
