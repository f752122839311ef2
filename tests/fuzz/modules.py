"""Tool-shaped modules. Random Python would rarely reach an adapter."""

from textwrap import indent

from hypothesis import strategies as st

from tests.support import SECRET

_PREAMBLE = """\
from typing import Annotated, Literal, Optional
from pydantic import BaseModel, Field
import agents, agno.tools, anthropic, crewai.tools, fastmcp, haystack.tools, mcp.server
import langchain_core.tools, pydantic_ai, semantic_kernel.functions, smolagents, statek, strands
server, standalone, agent = mcp.server.MCPServer(), fastmcp.FastMCP(), pydantic_ai.Agent()
class Query(BaseModel):
    text: str
    more: list["Query"] = Field([], description="Further queries.")
"""
_DECORATORS = (
    *("anthropic.beta_tool", "anthropic.beta_tool(strict=True)", "server.tool()", "unknown.tool()"),
    *("server.tool(description='Find. TODO: more')", "standalone.tool", "agents.function_tool"),
    *("agent.tool_plain", "langchain_core.tools.tool(parse_docstring=True)", "statek.tool"),
    *("strands.tool", "smolagents.tool", "agno.tools.tool", "crewai.tools.tool('A b')"),
    *("haystack.tools.tool", "semantic_kernel.functions.kernel_function"),
)
_TYPES = (
    *("", ": str", ": Query", ": 'Query | None'", ": Literal['a', 'b'] = 'c'", ": Optional[list]"),
    *(": Annotated[int, 'Text.']", ": int = Field(9, le=3, description='Defaults to 2.')"),
    *(": dict[str, other.Thing] = make()", f": str = '{SECRET}'"),
)
FOR_DEVELOPERS = ("TODO: add paging\nand sorting.", "TODO:\n- add caching")
_AROUND_AN_EDIT = (
    *("Always confirm first.", "Returns:\n    str: The nearest match."),
    "Args:\ncity: One of these:\nasc: oldest\ndays: How many.",
)
_BLOCKS = (
    *FOR_DEVELOPERS,
    *_AROUND_AN_EDIT,
    *(
        "Find a city.",
        "Do not use it for rivers.",
        "Déjà vu 😀. 注文を探します。",
        f"Use {SECRET}.",
    ),
    *("FIXME: slow. Ask twice.", "Slow.  # type: ignore", "A\u200b b\\u202e \\x1b \\ud800"),
    *("Note:\n    It is slow.", "Not for:\n    - rivers", "Returns:\n    str: A city.", ": : odd"),
    *("Example:\n    ```\n    find()\n    ```", "Raises:\n    it fails", "VARIANTS/:A./TOOL:B/c:d"),
    *(
        ":param city: Its name.\n:returns: A city.",
        "Parameters\n----------\ndays : int\n    Count.",
    ),
)
_ENTRIES = (
    *("city: Its name.", "cty (str): Its name.", "- days: How many.", "days - How many.", "days:"),
    *("`city`: One of 'a' or 'z'.", "city, days: Both.", "    It goes on.", "It goes on.", ""),
)


def _section(heading, depth, entries):
    return "\n".join([heading, *(indent(entry, "    " * depth) for entry in entries)])


_sections = st.builds(
    _section,
    st.sampled_from(["Args:", "Args:\n", "args:", "Keyword Args:"]),
    st.sampled_from([1, 1, 0]),
    st.lists(st.sampled_from(_ENTRIES), max_size=4),
)
_noise = st.text("ab :-()[]`*#{}.\n", max_size=20).map(lambda text: text.replace("  ", " "))


@st.composite
def _tools(draw):
    blocks = draw(st.lists(st.sampled_from(_BLOCKS) | _sections | _noise, max_size=5))
    text = "".join(block + draw(st.sampled_from(["\n\n", "\n"])) for block in blocks)
    opening = draw(st.sampled_from(['"""', '"""\n', 'r"""']))
    city, days = draw(st.sampled_from(_TYPES)), draw(st.sampled_from(_TYPES))
    signature = f"*, city{city}, days{days}{draw(st.sampled_from(['', ', **kwargs']))}"
    body = indent(f'{opening}{text}"""\nreturn 1\n', "    ")
    decorator, number = draw(st.sampled_from(_DECORATORS)), draw(st.integers(0, 3))
    return f"@{decorator}\ndef find_{number}({signature}):\n{body}"


modules = st.lists(_tools(), min_size=1, max_size=3).map(lambda tools: _PREAMBLE + "".join(tools))

# Few parts and no secret, so that most of these get an edit.
_parts = st.sampled_from([*FOR_DEVELOPERS, *_AROUND_AN_EDIT])
repairable_modules = st.builds(
    lambda decorator, parts, gap: (
        f"{_PREAMBLE}@{decorator}\ndef find(city: str, days: int):\n"
        + indent(f'"""Find a city.\n\n{gap.join(parts)}\n"""\n', "    ")
    ),
    st.sampled_from(_DECORATORS),
    st.lists(_parts, min_size=1, max_size=3, unique=True),
    st.sampled_from(["\n", "\n\n"]),
)
