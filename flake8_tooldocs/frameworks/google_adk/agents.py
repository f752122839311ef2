"""What an ADK agent takes."""

from __future__ import annotations

from flake8_tooldocs.frameworks.shared.agents import bases_of, setting_of
from flake8_tooldocs.frameworks.shared.schema_tools import read_schema
from flake8_tooldocs.interpreter.iteration import elements
from flake8_tooldocs.interpreter.joins import one_of
from flake8_tooldocs.interpreter.values import Given, Maybe
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.data import Value

LLM_AGENTS = ("google.Agent", "google.LlmAgent")
PLAIN_AGENTS = {
    *LLM_AGENTS,
    *(f"google.{kind}Agent" for kind in ("Base", "Sequential", "Parallel", "Loop")),
}


def input_schema(agent: Given) -> Value:
    """Return the schema of an agent's input. One that runs others takes what the first does."""
    for _ in range(limits.NESTING.most):
        if not bases_of(agent).isdisjoint(LLM_AGENTS):
            written = setting_of(agent, "input_schema", PLAIN_AGENTS)
            return read_schema(written) if written else None
        listed = setting_of(agent, "sub_agents", PLAIN_AGENTS)
        if not listed:
            return None
        if not (items := elements(listed.value, listed.scope, listed.node)):
            return None
        agent = listed.holding(
            one_of([items[0].value, None], listed) if type(items[0]) is Maybe else items[0]
        )
    return agent.unknown("the input of the agent")
