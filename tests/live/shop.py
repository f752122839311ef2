"""A real server, on either major of the SDK: shop.py for stdio, or shop.py FD for HTTP."""

import socket
import sys

import uvicorn

try:
    from mcp.server import MCPServer
except ImportError:
    from mcp.server.fastmcp import FastMCP as MCPServer

mcp = MCPServer("shop", instructions="Serve the customer. TODO: say how.", log_level="ERROR")


@mcp.tool()
def find_order(order_id: str) -> str:
    """Find an order."""
    raise SystemExit("a tool was called")


if __name__ == "__main__" and sys.argv[1:]:
    configuration = uvicorn.Config(mcp.streamable_http_app(), log_level="error")
    uvicorn.Server(configuration).run([socket.socket(fileno=int(sys.argv[1]))])
elif __name__ == "__main__":
    mcp.run()
