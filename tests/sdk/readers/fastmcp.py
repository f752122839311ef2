import asyncio
from types import ModuleType
from typing import Any

from fastmcp import Client, FastMCP

from tests.sdk.readers import from_mcp_tools, instances, only
from tests.sdk.recording import Json


def read(module: ModuleType) -> Json:
    async def list_tools() -> Any:
        async with Client(only(instances(module, FastMCP))) as client:
            return await client.list_tools()

    return from_mcp_tools(asyncio.run(list_tools()))
