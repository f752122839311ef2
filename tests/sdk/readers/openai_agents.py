from types import ModuleType

from agents import FunctionTool
from agents.models.chatcmpl_converter import Converter

from tests.sdk.readers import from_spec, instances, only
from tests.sdk.recording import Json


def read(module: ModuleType) -> Json:
    if hasattr(
        module, "tools"
    ):  # Definitions for the plain OpenAI SDK, which sends them as they are.
        return from_spec(only(module.tools))
    return from_spec(dict(Converter.tool_to_openai(only(instances(module, FunctionTool)))))
