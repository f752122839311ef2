"""What each vendor refuses in a tool definition, and how well that is sourced.

Anthropic, verified: platform.claude.com/docs, "Define tools" and "Structured outputs: schema
rules". OpenAI's names, verified: `FunctionDefinition` in the openai 3.76.1 package. OpenAI's
strict mode: its SDK closes every object and requires every property; the refused keywords are
quoted from its "Structured outputs" guide and are unconfirmed. Gemini, verified:
`FunctionDeclaration` in googleapis/python-genai. MCP, verified: revision 2026-07-28, "Tools".
"""

from __future__ import annotations

from typing import NamedTuple


class Vendor(NamedTuple):
    name: str
    name_punctuation: str = "_-"
    name_length: int = 64
    name_starts_with_letter: bool = False
    has_strict_mode: bool = False
    # The rest holds in strict mode only.
    requires_every_property: bool = False
    refused_keywords: frozenset[str] = frozenset()
    has_simple_grammar: bool = False  # No recursion, look-around, outside $ref or rare format.


ANTHROPIC = Vendor(
    "Anthropic",
    name_length=128,
    has_strict_mode=True,
    refused_keywords=frozenset(
        "oneOf not minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength "
        "maxLength maxItems uniqueItems".split()
    ),
    has_simple_grammar=True,
)
ANTHROPIC_FORMATS = frozenset(
    "date-time time date duration email hostname uri ipv4 ipv6 uuid".split()
)
OPENAI = Vendor(
    "OpenAI",
    has_strict_mode=True,
    requires_every_property=True,
    refused_keywords=frozenset("allOf not if then else dependentRequired dependentSchemas".split()),
)
# The Responses API states 128 for a function in a namespace, and no limit for any other.
OPENAI_RESPONSES = OPENAI._replace(name_length=128)
GEMINI = Vendor("Gemini", "_-.:", 128, name_starts_with_letter=True)
BEDROCK = Vendor("Bedrock")

# Any model may get these, so they are held to what a major vendor is known to refuse.
OPEN = Vendor("OpenAI")
MCP = Vendor("OpenAI", "_-.")

# Reported to answer 400 when a request forces a tool; unconfirmed.
MODELS_REFUSING_FORCED_TOOLS = frozenset({"claude-opus-5-5", "claude-sonnet-5-5"})
