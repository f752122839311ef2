"""Return annotations, and the fields that each SDK's callers get for them.

`PYTHON -m tests.sdk.outputs SDK` records them again, with the SDK that PYTHON has.
"""

from pathlib import Path

RECORDING = Path(__file__).with_name("recording.json")
# The import and the server's class, and the requirement that goes with them.
SERVERS = {
    "mcp==1.30.0": "from mcp.server.fastmcp import FastMCP as Server, Image",
    "mcp==2.4.1": "from mcp.server.mcpserver import MCPServer as Server, Image",
    "fastmcp==2.14.7": "from fastmcp import FastMCP as Server\n"
    "from fastmcp.utilities.types import Image",
    "fastmcp==4.2.10": "from fastmcp import FastMCP as Server\n"
    "from fastmcp.utilities.types import Image",
}
TYPES = """
from dataclasses import dataclass
from datetime import date
from enum import Enum
from typing import Annotated, Any, Dict, List, Literal, Optional, Union
from mcp.types import TextContent
from pydantic import BaseModel, Field
from typing_extensions import NotRequired, TypedDict

class Line(BaseModel):
    sku: str = Field(alias="SKU")
    count: int = 1

class Order(BaseModel):
    lines: list[Line]
    day: date | None

class Tree(BaseModel):
    size: int
    parent: Optional["Tree"]

class Keys(TypedDict):
    code: str
    note: NotRequired[str]

@dataclass
class Point:
    x: float

class Plain:
    name: str

class Empty:
    pass

class State(str, Enum):
    OPEN = "open"
    PAID = "paid"

server = Server("shop")
"""
RETURNS = """
    str; int; bytes; None; Any; dict; list; tuple; Dict; List; date; list[str]; list[Any];
    List[int]; tuple[int, ...]; set[int]; dict[str, Any]; dict[str, int]; Dict[str, Any];
    dict[int, str]; dict[str, Line]; str | None; Optional[int]; Union[str, dict];
    Literal["a", "b"]; Annotated[str, "A note"]; Order; list[Order]; Order | None; Tree; Keys;
    Point; Plain; Empty; State; Image; list[TextContent]
"""
ANNOTATIONS = [each.strip() for each in RETURNS.split(";")]


def source(requirement):
    tools = (
        f"@server.tool()\ndef tool_{index}() -> {annotation}: ...\n"
        for index, annotation in enumerate(ANNOTATIONS)
    )
    return SERVERS[requirement] + TYPES + "".join(tools)
