from types import ModuleType

from haystack.tools import Tool

from tests.sdk.readers import from_spec, instances, only
from tests.sdk.recording import Json


def read(module: ModuleType) -> Json:
    return from_spec(only(instances(module, Tool)).tool_spec)
