from types import ModuleType

from agents import CustomTool, FunctionTool, Handoff, handoff
from agents.models.chatcmpl_converter import Converter

from tests.sdk.readers import from_spec, instances, only
from tests.sdk.recording import Json


def read(module: ModuleType) -> Json:
    # Definitions for the plain OpenAI SDK, which sends them as they are.
    if hasattr(module, "tools"):
        return from_spec(only(module.tools))
    if hasattr(module, "manager"):
        given = only(module.manager.handoffs)
        transfer = given if isinstance(given, Handoff) else handoff(given)
        return from_spec(dict(Converter.convert_handoff_tool(transfer)))
    tool = only(instances(module, FunctionTool, CustomTool))
    is_custom = isinstance(tool, CustomTool)
    return from_spec(dict(tool.tool_config if is_custom else Converter.tool_to_openai(tool)))
