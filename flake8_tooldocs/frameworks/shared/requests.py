"""What requests, agents and servers are given besides their tools.

The signatures are those of the versions that the adapters name.
"""

from __future__ import annotations

import enum
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from flake8_tooldocs.model.data import Items, Table, Value
from flake8_tooldocs.model.guidance import system_prompt
from flake8_tooldocs.model.request import Forcing, Request, Toolset
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.vendors import Vendor
from flake8_tooldocs.prose.spelling import words_of


class Team(NamedTuple):
    """The argument that lists other agents, and the symbol that makes a tool of each."""

    keyword: str
    symbol: str


class Delivery(enum.Enum):
    """How a model gets the tools that an agent or a request is given."""

    DEFINITION = enum.auto()
    REWRITTEN = enum.auto()  # No vendor gets a LangChain tool's definition as it is.
    TEXT = enum.auto()  # In a prompt and without a schema. The model answers with one string.


class Agent(NamedTuple):
    positional: Sequence[str] = ()
    takes_more: bool = False  # Its methods register further tools.
    team: Team | None = None
    delivery: Delivery = Delivery.DEFINITION


_CLASSIC_AGENTS = {
    "initialize_agent": Agent(("tools", "llm", "agent"), delivery=Delivery.TEXT),
    "create_structured_chat_agent": Agent(("llm", "tools"), delivery=Delivery.REWRITTEN),
    **{
        f"create_{kind}_agent": Agent(("llm", "tools"), delivery=Delivery.TEXT)
        for kind in ("react", "xml", "json_chat")
    },
    **{
        f"create_{kind}_agent": Agent(("llm", "tools", "prompt"))
        for kind in ("tool_calling", "openai_tools", "openai_functions")
    },
}
AGENTS = {
    **dict.fromkeys(
        "agno.Agent autogen_agentchat.AssistantAgent "
        "google.Agent google.LlmAgent google.GenerateContentConfig google.LiveConnectConfig "
        "haystack.Agent llama_index.FunctionAgent llama_index.ReActAgent strands.Agent".split(),
        Agent(),
    ),
    **dict.fromkeys(
        ("agents.Agent", "agents.RealtimeAgent"), Agent(team=Team("handoffs", "agents.handoff"))
    ),
    **{
        f"{package}.{name}": agent
        for package in ("langchain", "langchain_classic")
        for name, agent in _CLASSIC_AGENTS.items()
    },
    **{
        f"{package}.render_text_description{more}": Agent(("tools",), delivery=Delivery.REWRITTEN)
        for package in ("langchain", "langchain_core")
        for more in ("", "_and_args")
    },
    "crewai.Agent": Agent(delivery=Delivery.REWRITTEN),
    "langchain.create_agent": Agent(("model", "tools")),
    "langgraph.create_react_agent": Agent(("model", "tools")),
    "llama_index.AgentWorkflow.from_tools_or_functions": Agent(("tools",)),
    "pydantic_ai.Agent": Agent(("model",), takes_more=True),
    **dict.fromkeys(
        ("smolagents.CodeAgent", "smolagents.ToolCallingAgent"),
        Agent(("tools", "model"), team=Team("managed_agents", "smolagents.ManagedAgent")),
    ),
}
# An agent's members that add tools, as a pattern.
ADDS_LATER = r"tools\b|toolset|tool_registry|add_(?:tool|mcp)|set_tools|mcp_|handoffs|sub_agents"
# The methods of the vendors' clients, and LiteLLM's functions.
REQUEST_CALLS = frozenset(
    "create stream parse tool_runner converse converse_stream completion acompletion".split()
)
# The servers that take `instructions`, and the arguments that come before it in every release.
SERVERS: dict[str, Sequence[str]] = {
    "fastmcp.FastMCP": ("name", "instructions"),
    "mcp.FastMCP": ("name", "instructions"),
    "mcp.MCPServer": ("name", "title", "description", "instructions"),
    "mcp.Server": ("name", "version", "instructions"),
    "mcp.InitializationOptions": (),
}
SERVER_SIGNS = (("instructions", "mcp.server"), ("instructions", "FastMCP"))

MESSAGE_KEYS = ("messages", "input")
PROMPT_ROLES = ("system", "developer")
_PROMPT_KEYS = (
    *("system", "system_prompt", "system_message", "system_instruction", "systemInstruction"),
    *("instructions", "instruction", "static_instruction", "prompt"),
)
# Bedrock's are the second spellings.
_MODEL_KEYS = ("model", "modelId")
REQUEST_MARKS = frozenset({*_MODEL_KEYS, "messages", "anthropic_version"})
_EXTRA_FIELDS = "additionalModelRequestFields"
REQUEST_KEYS = (
    *(*_PROMPT_KEYS, *MESSAGE_KEYS, *_MODEL_KEYS),
    *("tool_choice", "toolChoice", "thinking", _EXTRA_FIELDS),
)
_SOURCES_OF_TOOLS = frozenset(
    "agentic agents body capabilities container directory executor filesystem functions handoffs "
    "history knowledge learning mcp memory middleware plugins retriever sandbox search skills "
    "tasks tools toolsets workbench".split()
)
_FORCING = ("any", "tool")


def delivery_by(agent: Agent, kind: str) -> Delivery:
    """`kind` is the name or the value of the `AgentType` that `initialize_agent` is given."""
    if agent.delivery is Delivery.TEXT and "openai" in kind.lower():
        return Delivery.DEFINITION
    return Delivery.REWRITTEN if "structured" in kind.lower() else agent.delivery


def as_delivered(tool: Tool, deliveries: Set[Delivery]) -> Tool:
    if not deliveries or Delivery.DEFINITION in deliveries or tool.framework != "langchain":
        return tool
    tool = tool.altered(vendor=Vendor(tool.vendor.name))
    if deliveries == {Delivery.TEXT} and len(tool.parameters) == 1:
        return tool.altered(plumbing=tool.plumbing | {tool.parameters[0].name})
    return tool


def may_bring_tools(keyword: str) -> bool:
    """Tell whether an argument, such as `mcp_servers`, may add to the list of tools."""
    return keyword != "tools" and not _SOURCES_OF_TOOLS.isdisjoint(words_of(keyword))


def read_request(given: Table, offer: Toolset | None) -> Request | None:
    """Read the `REQUEST_KEYS` of a request or an agent, unless no rule has a use for them."""
    extra = given.get(_EXTRA_FIELDS)
    thinking = (extra if isinstance(extra, Table) else given).get("thinking")
    is_stored = isinstance(given.get("prompt"), Table)  # OpenAI keeps it, with tools of its own.
    request = Request(
        given.at,
        model=next(filter(None, map(given.string, _MODEL_KEYS)), ""),
        forcing=_forcing(given),
        is_thinking=isinstance(thinking, Table) and thinking.string("type") == "enabled",
        prompts=[system_prompt(text, given.at) for text in prompts_of(given)],
        offer=None if is_stored else offer,
    )
    return request if request.forcing or request.offer else None


def prompts_of(given: Table) -> Iterator[Text]:
    for key in _PROMPT_KEYS:
        yield from _texts(given.get(key))
    for messages in map(given.get, MESSAGE_KEYS):
        for message in messages.values if isinstance(messages, Items) else ():
            if isinstance(message, Table) and message.string("role") in PROMPT_ROLES:
                yield from _texts(message.get("content"))


def _texts(content: Value) -> Iterator[Text]:
    """A prompt is a string, or a list of strings or of blocks."""
    if isinstance(content, Text):
        yield content
    elif isinstance(content, Items):
        yield from (text for each in content.values for text in _texts(each))
    elif isinstance(content, Table):
        yield from _texts(content.entries.get("text", content.entries.get("parts")))


def _forcing(given: Table) -> Forcing | None:
    choice, bedrocks = given.get("tool_choice"), given.get("toolChoice")
    if isinstance(choice, Table) and (kind := choice.string("type")) in _FORCING:
        return Forcing(given.position_of("tool_choice"), str(kind))
    kinds = (kind for kind in _FORCING if isinstance(bedrocks, Table) and kind in bedrocks.entries)
    return next((Forcing(given.position_of("toolChoice"), kind) for kind in kinds), None)
