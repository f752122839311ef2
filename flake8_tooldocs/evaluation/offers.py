"""The tools that a model is offered, and where each one's texts are written."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from flake8_tooldocs.evaluation.questions import CannotAsk
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import MaybeText, Text, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.wire.definitions import Shape, definition, holds_secret, omissions, string_of


class Spot(NamedTuple):
    path: str
    line: int | None = None  # A live server's tools have none.
    cell: int | None = None  # In a notebook, the line counts from the top of this.

    def __str__(self) -> str:
        cell = f":cell {self.cell}" if self.cell else ""
        return f"{self.path}{cell}:{self.line}" if self.line else self.path


class Offered(NamedTuple):
    definition: dict[str, Any]
    schema: dict[str, Any]
    at: Spot
    description_at: Spot
    parameters_at: dict[str, Spot]


Offer = dict[str, Offered]
Locate = Callable[[Position], Spot]


class Offers(NamedTuple):
    """What one run offers, and what it knows to be missing from that."""

    now: Offer
    left_out: list[str]
    unseen: list[str]  # Places that register tools which source does not show.
    revision: str | None = None
    then: Offer | None = None


def make_offer(tools: Iterable[Tool], locate: Locate, shape: Shape) -> Offer:
    """Refuse rather than leave a tool out unasked: the choice among the rest would be too easy."""
    offer: Offer = {}
    faults: list[str] = []
    for tool in tools:
        name, at = string_of(tool.name) or "", locate(tool.at)
        if fault := next(_faults(tool, at), None):
            faults.append(f"{at}: {fault}")
            continue
        offered = _offered(tool, locate, shape)
        if offer.setdefault(name, offered).definition != offered.definition:
            faults.append(
                f"{at}: {tool.label} is also the name of the tool at {offer[name].at}; "
                f"give only the paths of one server or agent, or add {without(at)}"
            )
    if faults:
        raise CannotAsk(*faults)
    return offer


def without(handle: object) -> str:
    """Return the option that leaves a tool out."""
    return f"--without {shlex.quote(str(handle))}"


def _faults(tool: Tool, at: Spot) -> Iterator[str]:
    unknown = omissions(tool)
    handle = whole(tool.name) or at
    if holds_secret(tool):
        yield (
            f"{tool.label} contains a possible secret, and is not sent; "
            f"remove what 'tooldocs check' reports as TD302, or add {without(handle)}"
        )
    if unknown:
        yield (
            f"{tool.label} is partly unknown ({unknown[0]}), and is not sent; "
            f"list it with --server or from exported JSON, or add {without(handle)}"
        )


def _offered(tool: Tool, locate: Locate, shape: Shape) -> Offered:
    def spot(text: MaybeText, otherwise: Position) -> Spot:
        return locate(text.at if isinstance(text, Text) and not text.is_blank else otherwise)

    return Offered(
        definition(tool, shape),
        definition(tool, "mcp")["inputSchema"],
        locate(tool.at),
        spot(tool.description, tool.at),
        {each.name: spot(tool.text_of(each), each.at) for each in tool.parameters},
    )
