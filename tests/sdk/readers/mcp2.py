import asyncio
from types import ModuleType

from mcp import Client
from mcp.server import MCPServer, Server

from tests.sdk.readers import from_mcp_tools, instances, only
from tests.sdk.recording import Json


def read(module: ModuleType) -> Json:
    async def list_tools(server: Server) -> list[object]:
        async with Client(server) as client:
            return (await client.list_tools()).tools

    server = only(instances(module, MCPServer, Server))
    listing = list_tools(server) if isinstance(server, Server) else server.list_tools()
    return from_mcp_tools(asyncio.run(listing))
