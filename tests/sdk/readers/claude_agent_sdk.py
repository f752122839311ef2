import asyncio
from types import ModuleType
from typing import Any

from claude_agent_sdk import SdkMcpTool, create_sdk_mcp_server
from mcp import Client

from tests.sdk.readers import from_mcp_tools, instances
from tests.sdk.recording import Json


def read(module: ModuleType) -> Json:
    config = create_sdk_mcp_server("cases", tools=instances(module, SdkMcpTool))

    async def list_tools() -> Any:
        async with Client(config["instance"]) as client:
            return (await client.list_tools()).tools

    return from_mcp_tools(asyncio.run(list_tools()))
