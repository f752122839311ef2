from types import ModuleType

from livekit.agents import Agent, FunctionTool
from livekit.agents.llm import RawFunctionTool, ToolContext

from tests.sdk.readers import from_spec, instances, only
from tests.sdk.recording import Json


def read(module: ModuleType) -> Json:
    tools = instances(module, FunctionTool, RawFunctionTool) or only(instances(module, Agent)).tools
    return from_spec(only(ToolContext(tools).parse_function_tools("openai", strict=False)))
