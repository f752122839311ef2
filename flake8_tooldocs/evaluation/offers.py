"""The tools that a model is offered, and where each one's texts are written."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import MaybeText, Text
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.model.vendors import ANTHROPIC, OPENAI
from flake8_tooldocs.wire.definitions import Shape, definition, examples_of


class Spot(NamedTuple):
    path: str
    line: int | None = None  # A live server's tools have none.
    cell: int | None = None  # In a notebook, the line counts from the top of this.

    def __str__(self) -> str:
        cell = f":cell {self.cell}" if self.cell else ""
        return f"{self.path}{cell}:{self.line}" if self.line else self.path


class Offered(NamedTuple):
    definition: dict[str, Any]  # As the API gets it.
    plain: dict[str, Any]  # In MCP's shape, and under the tool's own name.
    written: Tool  # Where the texts are, even if an export gave the definition.
    at: Spot
    description_at: Spot
    parameters_at: dict[str, Spot]

    @property
    def schema(self) -> dict[str, Any]:
        return dict(self.plain["inputSchema"])

    @property
    def sent_name(self) -> str:
        return str(self.definition.get("function", self.definition)["name"])


class Offer(NamedTuple):
    tools: dict[str, Offered]
    system: str | None  # The system prompt, with any instructions of the server.

    @property
    def content(self) -> object:
        return self.system, {name: tool.definition for name, tool in self.tools.items()}

    def subset(self, names: Collection[str]) -> dict[str, Offered]:
        return {name: tool for name, tool in self.tools.items() if not names or name in names}

    def in_order_of(self, other: Offer) -> Offer:
        """A tool's place in the list sways a model, and is not what is compared."""
        order = [name for name in {**other.tools, **self.tools} if name in self.tools]
        return self._replace(tools={name: self.tools[name] for name in order})


class Offers(NamedTuple):
    """What one run offers, and what it knows to be missing from that."""

    now: Offer
    left_out: list[str]
    unseen: list[str]  # Places that register tools which source does not show.
    notices: list[str]  # How the requests differ from those of the real program.
    revision: str | None = None
    then: Offer | None = None


def offered(
    tool: Tool, written: Tool, locate: Callable[[Position], Spot], shape: Shape
) -> tuple[Offered, list[str]]:
    """Fit a tool to an API as a client would, and say in which ways."""

    def spot(text: MaybeText, otherwise: Position) -> Spot:
        return locate(text.at if isinstance(text, Text) and not text.is_blank else otherwise)

    sent, changes = definition(tool, shape), []
    inner, vendor = sent.get("function", sent), ANTHROPIC if shape == "anthropic" else OPENAI
    if (name := re.sub(r"[.:/]", "_", inner["name"])) != inner["name"]:
        inner["name"] = name
        changes.append("Named with '_' for punctuation that the API refuses")
    if inner.get("strict") and tool.vendor.name != vendor.name:
        del inner["strict"]
        inner |= {"strict": False} if shape == "responses" else {}
        changes.append("Not strict, since each vendor's strict mode has its own rules")
    if tool.vendor.name != vendor.name and isinstance(schema := inner.get("parameters"), dict):
        schema.setdefault("properties", {})
    if examples_of(tool) is not None and "input_examples" not in inner:
        changes.append("Sent without input_examples, which are unknown or not in this API")
    description_at = spot(written.description, written.at)
    parameters_at = {each.name: spot(written.text_of(each), each.at) for each in written.parameters}
    own = definition(tool, "mcp")
    return Offered(sent, own, written, locate(written.at), description_at, parameters_at), changes
