from types import ModuleType

from smolagents import Tool
from smolagents.models import get_tool_json_schema

from tests.sdk.readers import from_spec, instances, only
from tests.sdk.recording import Json


def read(module: ModuleType) -> Json:
    tools = instances(module, Tool) or list(module.manager.managed_agents.values())
    return from_spec(get_tool_json_schema(only(tools)))
