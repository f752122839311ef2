from types import ModuleType

from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from tests.sdk.readers import from_spec, instances, only
from tests.sdk.recording import Json


def read(module: ModuleType) -> Json:
    if agent := vars(module).get("agent"):  # It has tools of its own too.
        tool = agent.nodes["tools"].bound.tools_by_name["water_bed"]
        return from_spec(convert_to_openai_tool(tool))
    # `bind_tools` also takes plain functions and models, given here in `tools`.
    return from_spec(convert_to_openai_tool(only(instances(module, BaseTool) or module.tools)))
