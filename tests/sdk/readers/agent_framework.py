from types import ModuleType

from agent_framework import Agent, FunctionTool

from tests.sdk.readers import from_spec, instances, only
from tests.sdk.recording import Json


def read(module: ModuleType) -> Json:
    tools = (
        instances(module, FunctionTool) or only(instances(module, Agent)).default_options["tools"]
    )
    return from_spec(only(tools).to_json_schema_spec())
