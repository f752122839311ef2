"""The inputs that the benchmark runs on."""

import json
import random

from tests.published.download import FOLDER, PINS, SERVERS, download
from tests.support import tooldocs

WITHOUT_SDK = "rich==13.9.4"
# Another module registers its tools, in a server of 104 files.
REGISTERED_ELSEWHERE = "pagerduty-mcp==1.1.0/pagerduty_mcp/tools/teams.py"
_SERVERS = {
    "mcp": 'from mcp.server import MCPServer\n\nserver = MCPServer("shop")\n',
    "anthropic": "from anthropic import beta_tool\n",
    "fastmcp": 'from fastmcp import FastMCP\n\nserver = FastMCP("shop")\n',
}
_TOOL = '''

@{decorator}
def find_{name}(
    city: str,
    limit: int = 10,
) -> list[str]:
    """Find the {name} shops in a city.

    Use it when the customer asks where to collect an order.
    For opening hours, use find_{other} instead.

    Args:
        city: Its name, such as 'Leeds'.
        limit: Most shops to list. Defaults to 10.

    Returns:
        Addresses, the nearest first.
    """
    shops = []
    for number in range(limit):
        if number % 2:
            shops.append(f"{{number}} High Street, {{city}}")
    return shops
'''
FRAMEWORKS = tuple(_SERVERS)


def server_with(tools, framework="mcp"):
    """Return a module of 25 lines a tool, in which each tool refers to another."""
    decorator = "beta_tool" if framework == "anthropic" else "server.tool()"
    names = [
        "".join(random.Random(n).choices("abcdefghijklmnopqrstuvwxyz", k=8)) for n in range(tools)
    ]
    parts = (_TOOL.format(decorator=decorator, name=a, other=b) for a, b in zip(names, names[::-1]))
    return _SERVERS[framework] + "".join(parts)


def packages():
    return download([*PINS, *SERVERS])


def files_with_tools(package):
    shown = json.loads(tooldocs("show", "--isolated", "--format=json", package, cwd=FOLDER).stdout)
    return sorted({tool["path"] for tool in shown})
