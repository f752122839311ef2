from types import ModuleType

from dspy import Tool

from tests.sdk.readers import definition, instances, only
from tests.sdk.recording import Json


def read(module: ModuleType) -> Json:
    tool = only(instances(module, Tool)).as_function_tool()
    return definition(tool.name, tool.description, tool.parameters)
