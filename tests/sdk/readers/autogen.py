from types import ModuleType

from autogen_agentchat.agents import AssistantAgent
from autogen_agentchat.base import Handoff
from autogen_core.tools import BaseTool

from tests.sdk.readers import from_spec, instances, only
from tests.sdk.recording import Json


def read(module: ModuleType) -> Json:
    held = [tool for agent in instances(module, AssistantAgent) for tool in agent._tools]
    held += (each.handoff_tool for each in instances(module, Handoff))
    return from_spec(only(held or instances(module, BaseTool)).schema)
