from types import ModuleType

from llama_index.core.agent.workflow import AgentWorkflow
from llama_index.core.tools import BaseTool
from llama_index.core.tools.tool_spec.base import BaseToolSpec

from tests.sdk.readers import from_spec, instances, only
from tests.sdk.recording import Json


def read(module: ModuleType) -> Json:
    tools = instances(module, BaseTool)
    tools += [tool for spec in instances(module, BaseToolSpec) for tool in spec.to_tool_list()]
    flows = instances(module, AgentWorkflow)
    tools += [tool for flow in flows for agent in flow.agents.values() for tool in agent.tools]
    return from_spec(only(tools).metadata.to_openai_tool())
