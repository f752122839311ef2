from types import ModuleType

from anthropic.lib.tools import BetaAsyncFunctionTool, BetaFunctionTool

from tests.sdk.readers import from_spec, instances, only
from tests.sdk.recording import Json


def read(module: ModuleType) -> Json:
    found = instances(module, BetaFunctionTool, BetaAsyncFunctionTool)
    # A hand-written definition in a `tools` list has no conversion step.
    spec = only([tool.to_dict() for tool in found] or module.tools)
    return from_spec(spec, "input_schema")
