"""What an ADK agent is called, how it is described and what it takes."""

from __future__ import annotations

from flake8_tooldocs.frameworks.shared.schema_tools import read_schema
from flake8_tooldocs.interpreter.data import data_of
from flake8_tooldocs.interpreter.iteration import elements
from flake8_tooldocs.interpreter.joins import one_of
from flake8_tooldocs.interpreter.values import UNBOUND, Given, Instance, Maybe
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.data import Value
from flake8_tooldocs.signatures.arguments import Arguments

LLM_AGENTS = ("google.Agent", "google.LlmAgent")
# Other agents, such as a remote one, may fill in what they are not given.
_PLAIN_AGENTS = {
    *LLM_AGENTS,
    *(f"google.{kind}Agent" for kind in ("Base", "Sequential", "Parallel", "Loop")),
}


def text_of(agent: Given, name: str) -> Value:
    written = _setting(agent, name)
    return data_of(written) if written else None


def input_schema(agent: Given) -> Value:
    """Return the schema of an agent's input. One that runs others takes what the first does."""
    for _ in range(limits.NESTING.most):
        if not _bases(agent).isdisjoint(LLM_AGENTS):
            written = _setting(agent, "input_schema")
            return read_schema(written) if written else None
        listed = _setting(agent, "sub_agents")
        if not listed:
            return None
        if not (items := elements(listed.value, listed.scope, listed.node)):
            return None
        agent = listed.holding(
            one_of([items[0].value, None], listed) if type(items[0]) is Maybe else items[0]
        )
    return agent.unknown("the input of the agent")


def _bases(agent: Given) -> set[str]:
    made = agent.value
    bases = made.cls.foreign_bases if type(made) is Instance else [made]
    return {getattr(base, "symbol", "?") for base in bases}


def _setting(agent: Given, name: str) -> Given | None:
    """Return an attribute of an agent, or None if it surely has its empty default."""
    given = Arguments.of_object(agent.value).named("name")
    if name in given.keywords:
        return given.given(name)
    if type(made := agent.value) is Instance and (own := made.cls.find(name)) is not UNBOUND:
        return agent.holding(own) if own is not None else None
    is_plain = given.rest is None and _bases(agent) <= _PLAIN_AGENTS
    return None if is_plain else agent.holding(agent.unknown(f"the agent's {name}"))
