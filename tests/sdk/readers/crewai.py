from types import ModuleType

from crewai.tools import BaseTool
from crewai.utilities.agent_utils import convert_tools_to_openai_schema

from tests.sdk.readers import from_spec, instances, only
from tests.sdk.recording import Json


def read(module: ModuleType) -> Json:
    return from_spec(only(convert_tools_to_openai_schema(instances(module, BaseTool))[0]))
