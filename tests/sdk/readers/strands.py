from types import ModuleType

from strands.tools.registry import ToolRegistry
from strands.types.tools import AgentTool

from tests.sdk.readers import definition, instances, only
from tests.sdk.recording import Json


def read(module: ModuleType) -> Json:
    registry = ToolRegistry()
    registry.process_tools(instances(module, AgentTool))
    spec = only(registry.get_all_tool_specs())
    return definition(spec["name"], spec["description"], spec["inputSchema"]["json"])
