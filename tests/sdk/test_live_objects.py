"""`check_tool` judges the objects that the real SDKs make."""

import asyncio
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import pytest
from pydantic import Field

from flake8_tooldocs import check_tool
from tests.sdk.environment import FRAMEWORKS

pytestmark = pytest.mark.usefixtures("no_network")
Declare = Callable[[Callable[..., str]], object]


def find_order(
    order_id: Annotated[str, Field(description="The identifier on the receipt, such as A-1042.")],
) -> str:
    """Look up one order by its identifier.

    Use it when a customer asks where an order is. Do not use it to change or cancel an order.
    """
    return order_id


def cancel_order(order_id: str) -> str:
    """Cancel an order."""
    return order_id


def anthropic_tool(function: Callable[..., str]) -> object:
    from anthropic import beta_tool

    return beta_tool(function)


def anthropic_async_tool(function: Callable[..., str]) -> object:
    from anthropic import beta_async_tool

    @wraps(function)
    async def twin(**arguments: str) -> str:
        return function(**arguments)

    return beta_async_tool(twin)


def listed_tool(server: Any, function: Callable[..., str]) -> object:
    server.add_tool(function)
    [tool] = asyncio.run(server.list_tools())
    return tool


def mcp1_tool(function: Callable[..., str]) -> object:
    from mcp.server.fastmcp import FastMCP

    return listed_tool(FastMCP("shop"), function)


def mcp2_tool(function: Callable[..., str]) -> object:
    from mcp.server import MCPServer

    return listed_tool(MCPServer("shop"), function)


DECLARERS = {
    "anthropic": [anthropic_tool, anthropic_async_tool],
    "mcp1": [mcp1_tool],
    "mcp2": [mcp2_tool],
}


@pytest.fixture(params=[each for name in FRAMEWORKS for each in DECLARERS.get(name, ())])
def declare(request: pytest.FixtureRequest) -> Declare:
    return request.param


def codes(tool: object, **options: Any) -> list[str]:
    return sorted(finding.code for finding in check_tool(tool, **options))


def test_a_good_tool_has_no_findings(declare: Declare) -> None:
    assert check_tool(declare(find_order)) == []


def test_a_one_liner_with_an_undescribed_parameter(declare: Declare) -> None:
    assert codes(declare(cancel_order)) == ["TD101", "TD201", "TD401"]


def test_a_message_names_the_parameter(declare: Declare) -> None:
    messages = {finding.code: finding.message for finding in check_tool(declare(cancel_order))}
    assert "order_id" in messages["TD201"]


def test_ignore(declare: Declare) -> None:
    assert codes(declare(cancel_order), ignore=["TD401"]) == ["TD101", "TD201"]


def test_min_sentences(declare: Declare) -> None:
    assert codes(declare(cancel_order), min_sentences=1) == ["TD201", "TD401"]
