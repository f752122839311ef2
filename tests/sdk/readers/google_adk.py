import asyncio
from types import ModuleType

from tests.sdk.readers import only
from tests.sdk.readers.google_genai import from_declaration
from tests.sdk.recording import Json


def read(module: ModuleType) -> Json:
    tool = only(asyncio.run(module.root_agent.canonical_tools()))
    return from_declaration(tool._get_declaration())
