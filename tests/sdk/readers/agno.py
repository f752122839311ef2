from types import ModuleType

from agno.agent import Agent
from agno.agent._tools import parse_tools
from agno.models.openai import OpenAIChat

from tests.sdk.readers import from_spec, instances, only
from tests.sdk.recording import Json


def read(module: ModuleType) -> Json:
    agent = only(instances(module, Agent))
    # The model object is only asked about its capabilities.
    tools = parse_tools(agent, agent.tools, OpenAIChat())
    if agent.tools and not tools:
        raise ValueError("Agno logs a warning and leaves the tool out")
    return from_spec(only(tools).to_dict())
