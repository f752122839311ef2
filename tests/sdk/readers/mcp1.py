import asyncio
from types import ModuleType

from mcp.server import Server
from mcp.server.fastmcp import FastMCP
from mcp.shared.memory import create_connected_server_and_client_session

from tests.sdk.readers import from_mcp_tools, instances, only
from tests.sdk.recording import Json


def read(module: ModuleType) -> Json:
    async def list_tools(server: Server) -> list[object]:
        async with create_connected_server_and_client_session(server) as client:
            return (await client.list_tools()).tools

    server = only(instances(module, FastMCP, Server))
    listing = list_tools(server) if isinstance(server, Server) else server.list_tools()
    return from_mcp_tools(asyncio.run(listing))
