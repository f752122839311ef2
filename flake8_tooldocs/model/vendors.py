"""What each vendor refuses. Every row has its source, and says how well that confirms it.

No vendor's API was called. The packages are anthropic 2.25.0, openai 3.76.1, google-genai 3.12.0
and botocore 1.45.8, and MCP is revision 2026-07-28.
"""

from __future__ import annotations

import enum
from typing import NamedTuple


class Evidence(enum.Enum):
    PRIMARY = "read in the vendor's page, specification or package"
    MEASURED = "seen by running the vendor's package"
    COPIED = "read in other people's copies of the vendor's page"
    REPORTED = "error texts in bug reports, or another library's source"


class Source(NamedTuple):
    vendor: str  # Who refuses.
    evidence: Evidence
    where: str

    @property
    def refuses(self) -> str:
        """The verb for a message, which claims no more than the evidence does."""
        return "is reported to refuse" if self.evidence is Evidence.REPORTED else "refuses"


class Names(NamedTuple):
    """ASCII letters and digits are allowed everywhere."""

    punctuation: str
    length: int
    source: Source
    starts_with_letter: bool = False  # Or with an underscore.


class Shape(enum.Enum):
    """What a vendor may refuse in a schema, beyond a keyword as such."""

    OPEN_OBJECT = enum.auto()
    OPTIONAL_PROPERTY = enum.auto()
    RECURSION = enum.auto()
    LONG_MINIMUM = "minItems above 1"
    NESTED_ENUM = "objects or arrays in an enum"
    TYPED_UNION = "anyOf beside type or properties"
    OUTSIDE_REFERENCE = "an outside $ref"
    COMPLEX_PATTERN = "look-around, a back-reference or a word boundary"
    CROWDED_REFERENCE = "keywords beside $ref"
    UNTYPED = "a value with no type"


class Refused(NamedTuple):
    what: frozenset[str | Shape]  # A string is a keyword.
    source: Source


class Allowed(NamedTuple):
    """A closed list: all else is refused."""

    words: frozenset[str]
    source: Source


class Counted(enum.Enum):
    # In one request. Parameters are summed over its strict tools.
    TOOLS = "tools"
    STRICT_TOOLS = "strict tools"
    OPTIONAL_PARAMETERS = "optional parameters in strict tools"
    UNION_PARAMETERS = "parameters with a union type in strict tools"
    # In the schema of one strict tool.
    PROPERTIES = "properties"
    DEPTH = "levels of nesting"
    ENUM_VALUES = "enum values"
    CHARACTERS = "characters of names and values"
    LONG_ENUM_CHARACTERS = "characters in one enum of over 250 values"


LONG_ENUM = 250


class Count(NamedTuple):
    counted: Counted
    most: int
    source: Source


class Vendor(NamedTuple):
    name: str
    tool_names: Names | None = None
    property_names: Names | None = None  # At the top level only.
    root_type: Source | None = None  # Set if the root must say "type": "object".
    root_properties: Source | None = None  # Set if an object there must have "properties".
    root_keywords: tuple[Refused, ...] = ()
    strict: tuple[Refused, ...] = ()  # Empty if it has no strict mode.
    strict_formats: Allowed | None = None
    keywords: Allowed | None = None  # Set if its schemas are not JSON Schema.
    counts: tuple[Count, ...] = ()
    gets_schema: bool = True  # False if the project makes another of it first.

    @property
    def has_strict_mode(self) -> bool:
        return bool(self.strict)

    @property
    def refused_keywords(self) -> set[str]:
        """In strict mode."""
        return {each for row in self.strict for each in row.what if isinstance(each, str)}

    def strict_refusal(self, what: str | Shape) -> Source | None:
        return next((row.source for row in self.strict if what in row.what), None)


def _refused(source: Source, keywords: str, *shapes: Shape) -> Refused:
    return Refused(frozenset((*keywords.split(), *shapes)), source)


def _allowed(source: Source, words: str) -> Allowed:
    return Allowed(frozenset(words.split()), source)


_PRIMARY, _MEASURED, _COPIED, _REPORTED = Evidence
_CLAUDE_DOCS = "platform.claude.com/docs/en"
_A_SCHEMA = Source(
    "Anthropic", _PRIMARY, f"{_CLAUDE_DOCS}/build-with-claude/structured-outputs/schema-rules"
)
_A_STRICT = Source("Anthropic", _COPIED, f"{_CLAUDE_DOCS}/build-with-claude/structured-outputs")
_A_SDK = Source("Anthropic", _PRIMARY, "InputSchemaTyped in the anthropic package")
_CLAUDE_CODE = Source("Anthropic", _COPIED, "code.claude.com/docs/en/mcp")
_O_SDK = Source("OpenAI", _PRIMARY, "FunctionDefinition and lib/_pydantic.py in the openai package")
_O_SPEC = Source("OpenAI", _PRIMARY, "FunctionToolParam in openai/openai-openapi")
_O_STRICT = Source("OpenAI", _COPIED, "developers.openai.com/api/docs/guides/structured-outputs")
_O_ERRORS = Source("OpenAI", _REPORTED, "zed-industries/zed#42393")
_G_SDK = Source("Gemini", _PRIMARY, "FunctionDeclaration, Schema and Tool in google/genai/types.py")
_B_SDK = Source("Bedrock", _PRIMARY, "ToolSpecification in botocore's bedrock-runtime model")
_B_STRICT = Source(
    "Bedrock", _PRIMARY, "docs.aws.amazon.com/bedrock/latest/userguide/structured-output.html"
)
_MCP_SPEC = Source("MCP", _PRIMARY, "schema.ts in modelcontextprotocol/modelcontextprotocol")

_FORMATS = "date-time time date duration email hostname ipv4 ipv6 uuid"
_BOUNDS = "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength"
_BEYOND_A_SIMPLE_GRAMMAR = (
    Shape.OPEN_OBJECT,
    Shape.RECURSION,
    Shape.LONG_MINIMUM,
    Shape.NESTED_ENUM,
    Shape.OUTSIDE_REFERENCE,
)

ANTHROPIC = Vendor(
    "Anthropic",
    tool_names=Names("_-", 128, _CLAUDE_CODE),
    property_names=Names("_-.", 64, _CLAUDE_CODE),
    root_type=_A_SDK,
    root_keywords=(_refused(_CLAUDE_CODE, "anyOf oneOf allOf"),),
    strict=(
        _refused(_A_SCHEMA, f"oneOf not {_BOUNDS} maxItems uniqueItems", *_BEYOND_A_SIMPLE_GRAMMAR),
        _refused(_A_SCHEMA, "", Shape.TYPED_UNION, Shape.COMPLEX_PATTERN),
    ),
    strict_formats=_allowed(_A_SCHEMA, f"{_FORMATS} uri"),
    counts=(
        Count(Counted.STRICT_TOOLS, 20, _A_STRICT),
        Count(Counted.OPTIONAL_PARAMETERS, 24, _A_STRICT),
        Count(Counted.UNION_PARAMETERS, 16, _A_STRICT),
    ),
)
# The Responses API states 128 for a function in a namespace, and no limit for any other.
OPENAI_RESPONSES = Vendor(
    "OpenAI",
    tool_names=Names("_-", 128, _O_SPEC),
    root_properties=Source("OpenAI", _REPORTED, "the error 'object schema missing properties'"),
    root_keywords=(_refused(_O_STRICT, "anyOf"), _refused(_O_ERRORS, "oneOf allOf enum not")),
    strict=(
        _refused(_O_STRICT, "", Shape.OPEN_OBJECT, Shape.OPTIONAL_PROPERTY),
        _refused(_O_STRICT, "allOf not if then else dependentRequired dependentSchemas"),
        _refused(Source("OpenAI", _PRIMARY, "openai/openai-agents-python#1884"), "oneOf"),
        _refused(_O_SDK, "", Shape.CROWDED_REFERENCE),
        _refused(Source("OpenAI", _REPORTED, "error texts in bug reports"), "uniqueItems"),
        _refused(Source("OpenAI", _REPORTED, "pydantic/pydantic-ai#4425"), "", Shape.UNTYPED),
    ),
    strict_formats=_allowed(_O_STRICT, _FORMATS),
    counts=(
        Count(Counted.PROPERTIES, 5_000, _O_STRICT),
        Count(Counted.DEPTH, 10, _O_STRICT),
        Count(Counted.ENUM_VALUES, 1_000, _O_STRICT),
        Count(Counted.CHARACTERS, 120_000, _O_STRICT),
        Count(Counted.LONG_ENUM_CHARACTERS, 15_000, _O_STRICT),
    ),
)
# For when it may be either API.
_O_NAMES = Names("_-", 64, _O_SDK)
OPENAI = OPENAI_RESPONSES._replace(tool_names=_O_NAMES)
OPENAI_CHAT = OPENAI._replace(counts=(*OPENAI.counts, Count(Counted.TOOLS, 128, _O_ERRORS)))
GEMINI = Vendor(
    "Gemini",
    tool_names=Names("_-.:", 128, _G_SDK, starts_with_letter=True),
    counts=(Count(Counted.TOOLS, 512, _G_SDK),),
)
# Under `parameters`, as against `parameters_json_schema`, it takes a subset of OpenAPI.
GEMINI_SUBSET = GEMINI._replace(
    property_names=Names("_", 64, _G_SDK, starts_with_letter=True),
    keywords=_allowed(
        Source("Gemini", _MEASURED, "Schema in google/genai/types.py"),
        "additionalProperties anyOf default defs description enum example format items maxItems "
        "maxLength maxProperties maximum minItems minLength minProperties minimum nullable pattern "
        "properties propertyOrdering ref required title type",
    ),
)
BEDROCK_NAMES = Names("_-", 64, _B_SDK)
BEDROCK = Vendor(
    "Bedrock",
    tool_names=BEDROCK_NAMES,
    property_names=ANTHROPIC.property_names,
    root_type=_B_SDK,
    strict=(_refused(_B_STRICT, _BOUNDS, *_BEYOND_A_SIMPLE_GRAMMAR),),
    strict_formats=_allowed(_B_STRICT, f"{_FORMATS} uri"),
)

# Any model may get these, so they are held to what a major vendor is known to refuse.
OPEN = Vendor(
    "a vendor",
    tool_names=_O_NAMES,
    property_names=ANTHROPIC.property_names,
    root_keywords=(*ANTHROPIC.root_keywords, *OPENAI.root_keywords),
)
MCP = OPEN._replace(tool_names=_O_NAMES._replace(punctuation="_-."), root_type=_MCP_SPEC)

# These refuse a `tool_choice` of type `any` or `tool`.
_A_MODELS = Source("Anthropic", _PRIMARY, f"{_CLAUDE_DOCS}/models, each model's what's-new page")
_PROFILES = Source("Anthropic", _REPORTED, "profiles/anthropic.py in pydantic-ai")
MODELS_REFUSING_FORCED_TOOLS = {
    **dict.fromkeys(("claude-opus-5-5", "claude-sonnet-5-5", "claude-fable-5-1"), _A_MODELS),
    **dict.fromkeys(("claude-mythos-5-1", "claude-fable-5-2", "claude-mythos-5-2"), _PROFILES),
}
# So does any of Anthropic's models, beside `thinking={"type": "enabled"}`.
THINKING_REFUSES_FORCED_TOOLS = Source("Anthropic", _COPIED, "anthropics/claude-code#19414")
