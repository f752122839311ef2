import asyncio
from types import ModuleType

from google.adk.agents import LlmAgent

from tests.sdk.readers import from_spec, instances, only
from tests.sdk.recording import Json


def read(module: ModuleType) -> Json:
    tool = only(asyncio.run(only(instances(module, LlmAgent)).canonical_tools()))
    return from_spec(tool._get_declaration().model_dump(), "parameters_json_schema")
