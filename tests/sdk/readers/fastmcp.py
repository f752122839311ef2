import asyncio
from types import ModuleType
from typing import Any

from fastmcp import Client, FastMCP

from tests.sdk.readers import from_mcp_tools, instances, only
from tests.sdk.recording import Json


def listed_tools(module: ModuleType) -> Any:
    async def list_tools() -> Any:
        async with Client(only(instances(module, FastMCP))) as client:
            return await client.list_tools()

    return asyncio.run(list_tools())


def read(module: ModuleType) -> Json:
    return from_mcp_tools(listed_tools(module))


def read_with_required(module: ModuleType) -> Json:
    tools = listed_tools(module)
    schema = only(tools).model_dump(by_alias=True)["inputSchema"]
    return {**from_mcp_tools(tools), "required": schema.get("required", [])}
