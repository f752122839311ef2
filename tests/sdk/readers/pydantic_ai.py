import asyncio
from types import ModuleType
from typing import Any

from pydantic_ai import Agent, FunctionToolset
from pydantic_ai.messages import ModelResponse, TextPart
from pydantic_ai.models.function import AgentInfo, FunctionModel

from tests.sdk.readers import definition, instances, only
from tests.sdk.recording import Json


def read(module: ModuleType) -> Json:
    offered: list[Any] = []

    def capture(_messages: object, info: AgentInfo) -> ModelResponse:
        offered.extend(info.function_tools)
        return ModelResponse(parts=[TextPart("done")])

    agents = instances(module, Agent) or [Agent(toolsets=instances(module, FunctionToolset))]
    asyncio.run(only(agents).run("hello", model=FunctionModel(capture)))
    tool = only(offered)
    return definition(tool.name, tool.description, tool.parameters_json_schema)
